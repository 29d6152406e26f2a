"""Replies about a player: ratings, a record, settings, and being forgotten."""

from bot.discord import wording
from bot.discord.messages import Key, Message, mention
from bot.discord.visit import Visit
from bot.referee.values import Battle, Ending, Standing
from engine.spelling import counted


def _tally(standing: Standing) -> str:
    return f"**{standing.rating}** · won {standing.wins}, lost {standing.losses}, drawn {standing.draws}"


def ratings(visit: Visit) -> Message:
    table = visit.referee.people.standings(visit.caller)
    rows = [f"`{each.rank:>2}` {mention(each.user_id)} {_tally(each)}" for each in table]
    return Message("### Ratings in this server", rows or ["Nobody has finished a rated battle here yet."])


def career(visit: Visit, user_id: int) -> Message:
    found = visit.referee.people.career(visit.caller, user_id)
    rating = f"Rank {found.standing.rank} · {_tally(found.standing)}" if found.standing else "No rated battle here yet."
    return Message(f"### The record of {mention(user_id)}", [rating, *(_game(each, user_id) for each in found.recent)])


def _game(battle: Battle, user_id: int) -> str:
    side = battle.side_of(user_id) or 0
    undecided = "Closed" if battle.ending == Ending.CLOSED else "Drew"
    verdict = undecided if battle.winner is None else "Won" if battle.winner == side else "Lost"
    against = wording.player(battle.commanders[1 - side])
    return f"- **{verdict}** {wording.link(battle)} against {against} · {wording.score(battle)}"


def settings(visit: Visit, reminder_hours: int | None, own_side_up: bool | None, text_board: bool | None) -> Message:
    now = visit.referee.people.prefer(
        visit.caller, reminder_hours=reminder_hours, own_side_up=own_side_up, text_board=text_board
    )
    reminders = f"after {wording.span(now.reminder_hours)}, then less often" if now.reminder_hours else "none"
    body = [
        f"Reminders: **{reminders}**",
        f"/map: **{'seen from your own side' if now.own_side_up else 'as the channel sees it'}**",
        f"The map as text too: **{'yes' if now.text_board else 'no'}**",
    ]
    return Message("### Your settings, in every server", body)


def ask_to_forget(visit: Visit) -> Message:
    text = (
        "This erases your id, ratings, settings and doctrine in **every** server, and resigns your unfinished "
        "battles. It cannot be undone. Messages already posted stay in their channels."
    )
    return Message(text, rows=[[Key("Forget me", "forget", style="danger")]])


def forget(visit: Visit) -> Message:
    ended = visit.referee.people.forget(visit.caller.user_id)
    return Message("You are forgotten." + f" That ended {counted(ended, 'battle')}." * bool(ended))
