"""Replies about making a battle: a challenge, and the answers to it."""

from dataclasses import replace

from bot.discord import wording
from bot.discord.battles import answer, answer_seat, resign
from bot.discord.messages import Key, Message
from bot.discord.visit import Visit
from bot.discord.wording import army
from bot.referee.values import Battle, Status, Terms


def challenge(visit: Visit, terms: Terms) -> Message:
    return _opened(visit, visit.referee.lobby.challenge(visit.caller, terms))


def challenge_in_thread(visit: Visit, terms: Terms, thread_id: int) -> Message:
    caller = replace(visit.caller, channel_id=thread_id, parent_id=visit.caller.channel_id)
    visit.referee.lobby.challenge(caller, terms)
    return Message(f"Your battle is in <#{thread_id}>.")


def rematch(visit: Visit) -> Message:
    """When both players ask for it, the second accepts the first's challenge."""
    latest = visit.referee.play.battle(replace(visit.caller, battle_id=None))
    if latest.is_rematch and latest.status == Status.CHALLENGE and latest.awaits(visit.caller.user_id):
        return accept(replace(visit, caller=replace(visit.caller, battle_id=latest.id)))
    return _opened(visit, visit.referee.lobby.rematch(visit.caller))


def _opened(visit: Visit, battle: Battle) -> Message:
    own = army(battle, battle.challenger)
    if battle.status == Status.CHALLENGE:
        return Message(
            f"Your challenge is made. You will command {own}.", rows=[[Key("Withdraw", "withdraw", battle.id)]]
        )
    return Message(f"The battle begins. You command {own}.", rows=[wording.turn_keys(battle)])


def accept(visit: Visit) -> Message:
    battle = visit.referee.lobby.accept(visit.caller)
    return Message(f"The battle begins. You command {army(battle, 1 - battle.challenger)}.")


def join(visit: Visit) -> Message:
    """Accept a challenge, or a seat that is on offer."""
    commanders = visit.referee.play.battle(visit.caller).commanders
    asked = any(commander.substitute_id == visit.caller.user_id for commander in commanders)
    return answer_seat(visit, accept=True) if asked else accept(visit)


def decline(visit: Visit) -> Message:
    visit.referee.lobby.decline(visit.caller)
    return Message("You have declined the challenge.")


def withdraw(visit: Visit) -> Message:
    visit.referee.lobby.withdraw(visit.caller)
    return Message("Your challenge is withdrawn.")


def say_no(visit: Visit) -> Message:
    """Decline whatever waits for the caller's answer, or take back their own challenge."""
    battle, user = visit.referee.play.battle(visit.caller), visit.caller.user_id
    if any(commander.substitute_id == user for commander in battle.commanders):
        return answer_seat(visit, accept=False)
    if battle.offer:
        return answer(visit, battle.offer, accept=False)
    return withdraw(visit) if battle.side_of(user) == battle.challenger else decline(visit)


def give_up(visit: Visit) -> Message:
    """To resign before the battle begins is to say no to it."""
    return say_no(visit) if visit.referee.play.battle(visit.caller).status == Status.CHALLENGE else resign(visit)
