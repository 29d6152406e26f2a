"""A player at the table: reading the seat, and giving orders."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.match import JOIN, split_orders
from bot.referee import flow
from bot.referee.computer import Computer, Task
from bot.referee.dossier import Dossier, preferences_of
from bot.referee.history import news_for
from bot.referee.office import Desk
from bot.referee.thinking import Answer
from bot.referee.values import Batch, Battle, Caller, Position, Refused, Seat, Status
from bot.store.fetching import borrow
from bot.store.tables import SeatRow
from engine.game import Event, Refusal
from engine.spelling import slug

MAX_FOCUS = 100
MOVED_ON = "The battle moved on while the computer thought."


class _Sent(NamedTuple):
    orders: tuple[str, ...]
    focus: str
    as_one: bool


@dataclass
class Play(Desk):
    computer: Computer

    def battle(self, caller: Caller) -> Battle:
        """The public facts, for anybody in the channel."""
        with self.office.consult(caller) as dossier:
            return dossier.facts()

    def seat(self, caller: Caller) -> Seat:
        """The caller's own view."""
        with self._seated(caller) as (_, seat):
            return seat

    def catch_up(self, caller: Caller) -> tuple[Seat, list[Position]]:
        """The seat, and what has happened since the caller's last turn, unless this one is begun or the battle over."""
        with self._seated(caller) as (dossier, seat):
            told = seat.draft or seat.battle.status == Status.OVER
            return seat, [] if told else news_for(dossier, dossier.seats[seat.side])

    @contextmanager
    def _seated(self, caller: Caller) -> Iterator[tuple[Dossier, Seat]]:
        # Taken first: if the battle changes during the reading, this is forgotten with all that is put in it.
        kept = self.office.seats.get(caller.channel_id, dict)
        with self.office.consult(caller) as dossier:
            row = dossier.seat_of(caller)
            dossier.require_begun()
            seat = _describe(dossier, row)
            yield dossier, seat
        _keep(kept, caller, seat)

    def recall(self, caller: Caller, revision: int | None = None) -> Seat:
        """The seat, from memory if it is there at that revision. Autocomplete asks at every key.

        It may miss what another process or thread has done, so orders made from it must be given with its revision.
        """
        seat = self.office.seats.get(caller.channel_id, dict).get((caller.guild_id, caller.user_id))
        if seat and caller.battle_id in (None, seat.battle.id) and revision in (None, seat.revision):
            return replace(seat, view=seat.view.copy())
        return self.seat(caller)

    def give(
        self, caller: Caller, text: str, *, revision: int | None = None, focus: str = "", as_one: bool = False
    ) -> Batch:
        """Take orders up to the first that is refused, and open the panel's page *focus* if none is.

        A tap passes the *revision* that its button was made at, and *as_one*, so that one undo takes
        all of it back. With no text, only the page turns.

        If an order asks the computer a question, the call waits for the answer and goes on in another transaction.
        """
        sent, task = _Sent(self._split(text), focus[:MAX_FOCUS], as_one), None
        with self.office.amend(caller, borrow) as dossier:
            seat = dossier.seat_of(caller)
            dossier.require_begun()
            if revision not in (None, seat.revision):
                batch = Batch(_describe(dossier, seat), untried=sent.orders, stale=True)
            else:
                _require_play(dossier, seat, sent.orders)
                deciding, batch = seat.waiting, self._give(dossier, seat, sent)
                task = _asked(dossier) if deciding else None
        _keep(self.office.seats.get(caller.channel_id, dict), caller, batch.seat)
        with suppress(Refusal):  # What has been taken stands, and must be told.
            while task and (answer := self.computer.answer(task)):
                batch, task = self._go_on(replace(caller, battle_id=task.battle_id), sent, batch, task, answer)
        return batch

    def _go_on(
        self, caller: Caller, sent: _Sent, batch: Batch, task: Task, answer: Answer
    ) -> tuple[Batch, Task | None]:
        """Take the computer's answer, and then the orders that the *batch* did not reach. They may ask it again."""
        with self.office.amend(caller) as dossier:
            seat = dossier.seat_of(caller)
            if not task.is_due(dossier):  # The rest of the orders were meant for a position that is past.
                refused = batch.refused and replace(batch.refused, reason=MOVED_ON)
                return replace(batch, seat=_describe(dossier, seat), refused=refused), None
            events = [*batch.events, *task.carry_out(dossier, answer, awaited=True)]
            batch = self._give(dossier, seat, sent, done=len(batch.taken))
            return replace(batch, events=[*events, *batch.events]), _asked(dossier)

    def _give(self, dossier: Dossier, seat: SeatRow, sent: _Sent, done: int = 0) -> Batch:
        """So many of the orders are *done* already."""
        orders = sent.orders
        events, refused = self._take(dossier, seat, orders, sent.as_one, done)
        if refused:
            taken, untried = orders[: refused.number - 1], orders[refused.number :]
            return Batch(_describe(dossier, seat), taken, refused, untried, events)
        seat.focus = sent.focus
        return Batch(_describe(dossier, seat), orders, events=events)

    def _split(self, text: str) -> tuple[str, ...]:
        limits = self.office.limits
        if len(text) > limits.order_characters:
            raise Refusal(f"Send at most {limits.order_characters:,} characters of orders. None was taken.")
        if len(orders := split_orders(text)) > limits.orders_per_batch:
            raise Refusal(f"Send at most {limits.orders_per_batch} orders at once. None was taken.")
        return tuple(orders)

    def _take(
        self, dossier: Dossier, seat: SeatRow, orders: tuple[str, ...], as_one: bool, done: int
    ) -> tuple[list[Event], Refused | None]:
        match = dossier.match  # An unreadable battle is refused here, and not blamed on an order.
        events: list[Event] = []
        refused, older_steps = None, len(seat.draft)
        for number, order in enumerate(orders[done:], start=done + 1):
            sealed = not seat.waiting and seat.last_turn == dossier.row.turn
            try:
                _require_room_in_draft(dossier, seat, order)
                if commit := flow.take(dossier, seat, order):
                    events += commit.events
            except Refusal as refusal:
                refused = Refused(number, order, str(refusal))
                break
            older_steps = min(older_steps, len(seat.draft))
            if sealed and seat.waiting and seat.user_id:  # Refusing this undoes the whole batch.
                self.office.spend(seat.user_id, "changes_of_mind")
        if as_one and (added := len(seat.draft) - older_steps) > 1:
            match.bundle(seat.side, added)
            seat.draft = list(match.drafts[seat.side])
        return events, refused


def _asked(dossier: Dossier) -> Task | None:
    seat = flow.asked_computer(dossier)
    return Task.of(dossier, seat) if seat else None


def _keep(kept: dict[tuple[int, int], Seat], caller: Caller, seat: Seat) -> None:
    if seat.battle.status != Status.OVER:  # So it is the channel's latest battle.
        kept[caller.guild_id, caller.user_id] = replace(seat, view=seat.view.copy())


def _require_play(dossier: Dossier, seat: SeatRow, orders: tuple[str, ...]) -> None:
    if orders and not (dossier.row.status == Status.PAUSED and _are_standing(dossier, seat, orders)):
        dossier.require(Status.PLAYING)


def _are_standing(dossier: Dossier, seat: SeatRow, orders: tuple[str, ...]) -> bool:
    game, _ = dossier.match.drafted(seat.side)
    try:
        return all(game.is_standing(game.read(seat.side, order)) for order in orders)
    except Refusal:
        return False


def _require_room_in_draft(dossier: Dossier, seat: SeatRow, order: str) -> None:
    limit = dossier.limits.orders_per_draft
    if sum(step.count(JOIN) + 1 for step in seat.draft) >= limit and slug(order) != "undo":
        raise Refusal(f"Your draft holds {limit} orders, which is the limit. Undo some.")


def _describe(dossier: Dossier, seat: SeatRow) -> Seat:
    row, match = dossier.row, dossier.match
    match.drafts[seat.side] = list(seat.draft)  # The end of a battle empties it.
    game, drafted = match.drafted(seat.side)
    events = dossier.events(row.turn_began, row.commits) + drafted
    return Seat(
        battle=dossier.facts(),
        side=seat.side,
        revision=seat.revision,
        focus=seat.focus,
        view=game.view(seat.side),
        draft=tuple(match.drafts[seat.side]),
        events=events,
        last_events=[] if events else dossier.turn_events(row.turn - 1),
        preferences=preferences_of(dossier.session, seat.user_id),
    )
