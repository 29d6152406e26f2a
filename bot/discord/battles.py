"""Replies about a battle as a whole: its state, and all that is settled outside the rules."""

from bot.discord import panel, wording
from bot.discord.messages import Key, Message, lines, mention
from bot.discord.visit import Visit
from bot.discord.wording import army
from bot.referee.values import Offer, Status
from engine.game import SIDES


def status(visit: Visit) -> Message:
    battle = visit.referee.play.battle(visit.caller)
    body = [wording.line_up(battle), wording.state(battle)]
    for side in SIDES:
        commander = battle.commanders[side]
        if commander.waiting_since:
            due = f" Deadline: {wording.when(commander.deadline_at)}." if commander.deadline_at else ""
            body.append(f"The wait for {army(battle, side)} began {wording.when(commander.waiting_since)}.{due}")
        if commander.substitute_id:
            body.append(f"{mention(commander.substitute_id)} has been asked to take over {army(battle, side)}.")
        if battle.offered_by == side:
            body.append(f"{army(battle, side)} has offered a {battle.offer}. `/battle {battle.offer}` agrees to it.")
    keys = {
        Status.CHALLENGE: [Key("Accept", "accept", battle.id, style="good"), Key("Briefing", "briefing", battle.id)],
        Status.PAUSED: [Key("Resume", "resume", battle.id, style="primary"), Key("Map", "map", battle.id)],
        Status.OVER: wording.ending_keys(battle),
        Status.CANCELLED: [],
    }.get(battle.status, wording.turn_keys(battle))
    return Message(f"### {wording.link(battle)}", body, f"-# {wording.terms(battle)}", rows=[keys])


def listing(visit: Visit) -> Message:
    battles, user = visit.referee.people.battles(visit.caller), visit.caller.user_id
    if not battles:
        return Message("You have no battle in this server. Start one with `/battle new`.")
    entries = []
    for battle in battles:
        other = battle.commanders[1 - (battle.side_of(user) or 0)]
        mark = "🔔 **Your move** · " if battle.awaits(user) else ""
        entries.append(
            lines(f"{mark}{wording.link(battle)} against {wording.player(other)}", f"-# {wording.state(battle)}")
        )
    return Message("### Your battles", entries)


def resign(visit: Visit) -> Message:
    visit.referee.conduct.resign(visit.caller)
    return Message("You have resigned.")


def ask_close(visit: Visit) -> Message:
    battle = visit.referee.play.battle(visit.caller)
    if not visit.caller.moderator or battle.status in (Status.OVER, Status.CANCELLED):
        return close(visit)  # For the referee to refuse.
    warning = "Closing it ends it for good, with no result."
    key = Key("Close the battle", "close", battle.id, style="danger")
    return Message(wording.link(battle), [wording.line_up(battle), wording.state(battle)], warning, rows=[[key]])


def close(visit: Visit) -> Message:
    visit.referee.conduct.close(visit.caller)
    return Message("The battle is closed, with no result.")


def propose(visit: Visit, offer: Offer) -> Message:
    battle = visit.referee.conduct.offer(visit.caller, offer)
    if battle.offer:
        return Message(f"You have offered a {offer}. It stands until your opponent answers or ends a turn.")
    return Message(wording.state(battle))


def ask_draw(visit: Visit) -> Message:
    battle = visit.referee.play.seat(visit.caller).battle
    keys = [
        Key("Agree to a draw", "agree", battle.id, Offer.DRAW, "danger"),
        Key("Play on", "refuse", battle.id, Offer.DRAW),
    ]
    return Message("A draw ends the battle for good.", rows=[keys])


def answer(visit: Visit, offer: Offer, *, accept: bool) -> Message:
    battle = visit.referee.conduct.answer(visit.caller, offer, accept)
    return Message(wording.state(battle) if accept else f"You have declined the {offer}.")


def resume(visit: Visit) -> Message:
    visit.referee.conduct.resume(visit.caller)
    return panel.reopen(visit)


def extend(visit: Visit, hours: int | None = None) -> Message:
    battle = visit.referee.conduct.extend(visit.caller, hours)
    due = max(commander.deadline_at for commander in battle.commanders if commander.deadline_at)
    return Message(f"Your opponent's turn is now due {wording.when(due)}.")


def ask_claim(visit: Visit) -> Message:
    battle = visit.referee.play.battle(visit.caller)
    keys = [Key("Claim the win", "claim", battle.id, style="danger"), Key("Give more time", "extend", battle.id)]
    return Message("Claiming the win ends the battle for good.", rows=[keys])


def claim(visit: Visit) -> Message:
    return Message(wording.result(visit.referee.conduct.claim(visit.caller)))


def offer_seat(visit: Visit, user_id: int | None) -> Message:
    visit.referee.conduct.offer_seat(visit.caller, user_id)
    if user_id is None:
        return Message("Your seat is not on offer.")
    return Message(f"{mention(user_id)} has been asked. If they take over, the battle is no longer rated.")


def answer_seat(visit: Visit, *, accept: bool) -> Message:
    visit.referee.conduct.answer_seat(visit.caller, accept)
    return panel.reopen(visit).under("You are in command.") if accept else Message("You have declined the command.")


def follow(visit: Visit, stop: bool) -> Message:
    visit.referee.people.follow(visit.caller, not stop)
    return Message("You no longer follow this battle." if stop else "You will be pinged when this battle ends.")
