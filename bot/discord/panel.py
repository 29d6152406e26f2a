"""A player's private panel: the presenter's page, with the map, the hand and the referee's row of keys."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from zlib import crc32

from bot.discord import wording
from bot.discord.messages import Key, Message, Upload, clip, excerpt, lines
from bot.discord.uploads import hand_upload, map_upload
from bot.discord.visit import Visit
from bot.match import JOIN, split_orders
from bot.referee.values import Batch, Seat, Status
from engine.game import Refusal
from renders.markdown import escape
from renders.presenter import Button, presenter
from renders.scene import Mark

STALE = "-# That button was out of date, so nothing changed. This is how things stand."
MORE_IN_LOG = "-# /log has the rest."
MAX_STORY = 1000
SUGGESTED = re.compile(r"^```\n(.*?)\n```$", re.MULTILINE | re.DOTALL)


def reopen(visit: Visit) -> Message:
    """The panel where the player left it, under what has happened since their last turn."""
    seat, news = visit.referee.play.catch_up(visit.caller)
    tell, story = presenter(seat.battle.rules), []
    for position in news:
        # The post that was tapped is right above the panel, and need not be told twice.
        unread = [told for told in tell.report(position.view, position.events) if told not in visit.tapped]
        story += [tell.headline(position.view, position.events), *unread]
    return show(visit, seat, story)


def tap(visit: Visit, detail: str) -> Message:
    """A presenter's button. Its orders may be too long for its id, so its page is made again to find them."""
    revision, index, check, page = detail.split(":", 3)
    seat = visit.referee.play.recall(visit.caller, int(revision))
    if seat.revision == int(revision):
        panel = presenter(seat.battle.rules).panel(seat.view, seat.side, page)
        buttons = [button for row in panel.rows for button in row]
        for button in buttons[int(index) :][:1]:
            if _check(button) == check:
                return _after(visit, _give(visit, button.orders, seat.revision, button.focus))
    return show(visit, seat).under(STALE)


def undo(visit: Visit, revision: str) -> Message:
    return _after(visit, visit.referee.play.give(visit.caller, "undo", revision=int(revision)))


def turn_to(visit: Visit, page: str) -> Message:
    return _after(visit, _give(visit, "", None, page))


def hand(visit: Visit) -> Message:
    seat = visit.referee.play.seat(visit.caller)
    tell, battle = presenter(seat.battle.rules), seat.battle
    if not tell.deals_cards:
        return show(visit, seat)
    cards = tell.hand(seat.view, seat.side)
    titles = " · ".join(f"**{escape(card.title)}**" for card in cards) or "no cards"
    keys = [Key("Take turn" if seat.side in battle.waiting_for else "My panel", "open", battle.id, style="primary")]
    texts = [f"{escape(card.title)}: {escape(card.text)}" for card in cards if seat.preferences.text_board]
    uploads = [hand_upload(cards)] if cards else []
    return Message(f"Your hand: {titles}", texts, tell.notice(seat.view, seat.side), uploads, [keys])


def suggest(visit: Visit) -> Message:
    """The computer's plan in the player's place, which one more tap carries out."""
    suggestion = visit.referee.computer.suggest(visit.caller)
    seat = visit.referee.play.seat(visit.caller)
    if seat.revision != suggestion.revision:
        return show(visit, seat).under(STALE)
    orders = JOIN.join(suggestion.orders)
    shown = clip(orders, 1300)
    keys = [Key("Do it", "adopt", seat.battle.id, str(suggestion.revision), "good", disabled=shown != orders)]
    keys.append(Key("Back", "open", seat.battle.id))
    text = f"💡 {escape(clip(suggestion.reason, 400)) or 'The computer would do this.'}\n```\n{shown}\n```"
    note = "-# **Do it** gives these orders. What is rolled, drawn or sealed last cannot be undone."
    view, events = presenter(seat.battle.rules).rehearsed(seat.view, seat.side, suggestion.orders)
    picture = _map(visit, replace(seat, view=view, events=[*seat.events, *events]))
    return Message(text, foot=note, uploads=[picture], rows=[keys])


def adopt(visit: Visit, revision: str) -> Message:
    """Give the orders that the tapped suggestion shows, just as if the player had typed them."""
    if not (found := SUGGESTED.search(visit.tapped)):
        raise Refusal("That suggestion is gone. Ask for another.")
    return _after(visit, _give(visit, found[1], int(revision)))


def doctrine(visit: Visit, topic: str | None, choice: str | None, unit: str | None) -> Message:
    """Change a standing order if one is given in full, and show them all."""
    seat = visit.referee.play.seat(visit.caller)
    if (topic and choice) or not _has_doctrine(seat):
        return command(visit, "doctrine", *filter(None, (topic, choice, unit)), page="doctrine")
    unfinished = "-# Nothing changed: a standing order needs both a topic and a choice."
    return turn_to(visit, "doctrine").under(unfinished if topic or choice or unit else "")


def command(visit: Visit, name: str, *given: str, page: str = "") -> Message:
    """A slash command that stands for orders."""
    seat = visit.referee.play.recall(visit.caller)
    orders = presenter(seat.battle.rules).orders_for(seat.view, seat.side, name, given)
    batch = _give(visit, orders, seat.revision, page)
    if batch.stale:
        raise Refusal("The battle moved on just as you sent that, so nothing changed. Send it again.")
    return _receipt(visit, batch)


def typed(visit: Visit, text: str) -> Message:
    def give(seat: Seat, revision: int | None) -> Batch:
        orders = presenter(seat.battle.rules).as_meant(seat.view, seat.side, split_orders(text))
        return visit.referee.play.give(visit.caller, JOIN.join(orders), revision=revision)

    seat = visit.referee.play.recall(visit.caller)
    if (batch := give(seat, seat.revision)).stale:
        batch = give(batch.seat, None)
    if not (batch.taken or batch.refused):
        raise Refusal("There are no orders in that. Separate them with semicolons; /help shows some.")
    return _receipt(visit, batch)


def _receipt(visit: Visit, batch: Batch) -> Message:
    """Says exactly which orders were taken."""
    taken = f"-# Taken: {_listed(batch.taken)}" if batch.taken else ""
    if not (refused := batch.refused):
        return _after(visit, batch).under(taken)
    if not batch.taken and not batch.untried:
        raise Refusal(refused.reason)
    number = refused.number - sum(order.startswith("pick ") for order in batch.taken)  # As the player counts them.
    told = lines(
        taken or "-# No order was taken.",
        f"⛔ Order {number}, “{escape(clip(refused.order, 80))}”, was refused. {escape(refused.reason)}",
        f"-# Not tried: {_listed(batch.untried)}" if batch.untried else "",
    )
    return _after(visit, replace(batch, refused=None)).under(told)


def _listed(orders: Sequence[str]) -> str:
    return escape(JOIN.join(orders))


def _give(visit: Visit, orders: str, revision: int | None, page: str = "") -> Batch:
    """Orders that came of one tap or one command, which one Undo takes back."""
    return visit.referee.play.give(visit.caller, orders, revision=revision, focus=page, as_one=True)


def _after(visit: Visit, batch: Batch) -> Message:
    """The panel, under what the orders caused."""
    seat = batch.seat
    message = show(visit, seat, presenter(seat.battle.rules).report(seat.view, batch.events) if batch.events else [])
    return message.under(STALE if batch.stale else f"⛔ {escape(batch.refused.reason)}" if batch.refused else "")


def show(visit: Visit, seat: Seat, story: list[str] | None = None) -> Message:
    battle, tell, page = seat.battle, presenter(seat.battle.rules), seat.focus
    body = [_quoted(excerpt(story, MAX_STORY, MORE_IN_LOG))] if story else []
    if seat.preferences.text_board:
        body.append(escape(tell.board_text(seat.view)))
    if battle.status != Status.PLAYING:
        resume = [Key("Resume", "resume", battle.id, style="primary")]
        keys = wording.ending_keys(battle) if battle.status == Status.OVER else resume
        return Message("", body, wording.state(battle), [_map(visit, seat)], [keys])
    panel, numbers = tell.panel(seat.view, seat.side, page), count()
    rows = [[_key(seat, button, next(numbers), page) for button in row] for row in panel.rows]
    rows.append(_own_keys(seat, page, hand_shown=panel.shows_hand))
    cards = tell.hand(seat.view, seat.side) if panel.shows_hand else []
    uploads = [_map(visit, seat, marks=panel.marks)]  # After the words, since other work begins while it is packed.
    if cards:
        uploads.append(hand_upload(cards, framed=True))
        body.append(tell.notice(seat.view, seat.side))
    return Message("", body, panel.text, uploads, rows)


def _map(visit: Visit, seat: Seat, marks: Sequence[Mark] = ()) -> Upload:
    """Seen from the player's own side, like the buttons. It shows the last turn until this one has begun."""
    scene = presenter(seat.battle.rules).scene(seat.view, seat.events or seat.last_events)
    return map_upload(replace(scene, marks=[*scene.marks, *marks], seat=seat.side))


def _key(seat: Seat, button: Button, index: int, page: str) -> Key:
    return Key(button.label, "tap", seat.battle.id, f"{seat.revision}:{index}:{_check(button)}:{page}", button.style)


def _check(button: Button) -> str:
    """Keeps a tap from meaning something else after a release that rearranges the page."""
    return f"{crc32(f'{button.orders}|{button.focus}'.encode()):x}"


def _own_keys(seat: Seat, page: str, *, hand_shown: bool) -> list[Key]:
    battle, keys = seat.battle, []
    deciding = seat.side in battle.waiting_for
    if seat.draft:
        keys.append(Key("Undo", "undo", battle.id, str(seat.revision)))
    if not deciding:
        keys.append(Key("Refresh", "open", battle.id))
    if page.startswith("doctrine"):
        return keys
    if presenter(battle.rules).deals_cards and not hand_shown:
        keys.append(Key("Hand", "hand", battle.id))
    if _has_doctrine(seat):
        keys.append(Key("Doctrine", "page", battle.id, "doctrine"))
    if deciding and not battle.rated:
        keys.append(Key("Suggest", "suggest", battle.id))
    return keys


def _has_doctrine(seat: Seat) -> bool:
    return bool(presenter(seat.battle.rules).complete(seat.view, seat.side, "doctrine", []))


def _quoted(text: str) -> str:
    return "".join(f"> {line}\n" for line in text.split("\n"))
