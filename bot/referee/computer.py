"""The computer's turns, which are rows like any other timer, and its advice to learners."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from hashlib import blake2b
from threading import Semaphore
from typing import Self

from sqlmodel import col, update

from bot.referee import flow
from bot.referee.arrears import LEASE, doubling
from bot.referee.dossier import Dossier, Timer
from bot.referee.faults import Fault, Unreadable, log
from bot.referee.office import Desk
from bot.referee.thinking import Answer, NoAnswer, Question, Thinkers
from bot.referee.timers import due, hold
from bot.referee.values import Caller, Status, Suggestion
from bot.store.tables import SeatRow, TimerRow
from engine.game import Event, Refusal
from engine.players import ADVISER

LONGEST_WAIT = timedelta(hours=1)
MAX_AWAITED = 4
"""Suggestions and answers that people wait for at once. Each holds a thread, and taps must always find one free."""


@dataclass(frozen=True)
class Task:
    """One of the computer's decisions."""

    battle_id: int
    revision: int
    question: Question

    @classmethod
    def of(cls, dossier: Dossier, seat: SeatRow, attempt: int = 1) -> Self:
        return cls(dossier.row.id, seat.revision, _question(dossier, seat, _level(seat, attempt)))

    def is_due(self, dossier: Dossier) -> bool:
        """Not if the battle has moved on."""
        return dossier.row.status == Status.PLAYING and dossier.seats[self.question.side].revision == self.revision

    def carry_out(self, dossier: Dossier, answer: Answer, *, awaited: bool = False) -> list[Event]:
        """*awaited* is as for :func:`flow.take`."""
        seat, events = dossier.seats[self.question.side], list[Event]()
        for order in answer.orders:
            try:
                if commit := flow.take(dossier, seat, order, awaited=awaited):
                    events += commit.events
            except Refusal:
                raise _Refused from None
            if not seat.waiting:
                break
        flow.set_thinking(dossier, seat, awaited=awaited and seat is flow.asked_computer(dossier))
        return events


@dataclass
class Computer(Desk):
    thinkers: Thinkers
    _awaited: Semaphore = field(default_factory=lambda: Semaphore(MAX_AWAITED))

    def play(self) -> bool:
        """Make the next decision that is due, and say whether there was one. It blocks while it thinks.

        Call it from as many threads as there are workers, until it says no.
        """
        self.office.arrears.catch_up()
        found, task = self._claim()
        if task:
            try:
                self._carry_out(task, self.thinkers.ask(task.question))
            except NoAnswer as error:
                log.warning("The computer will think again in battle %d. %s", task.battle_id, error)
                self.office.arrears.settle(lambda: self._put_off(task))
            except Fault:
                self.office.arrears.settle(lambda: self._put_off(task))
        return found

    def recover(self) -> None:
        """At start-up, take back the decisions that this shard's last process died thinking about."""
        with self.office.write() as session:
            mine = update(TimerRow).where(col(TimerRow.kind) == Timer.THINK, self.office.shard.holds(TimerRow.guild_id))
            session.exec(mine.values(due_at=self.office.clock(), fired=0))

    def answer(self, task: Task) -> Answer | None:
        """For a person who waits. With none, the task's timer sees to it."""
        if not self._awaited.acquire(blocking=False):
            return None
        try:
            return self.thinkers.ask(task.question)
        except NoAnswer as error:
            log.warning("The computer will answer later in battle %d. %s", task.battle_id, error)
            return None
        finally:
            self._awaited.release()

    def suggest(self, caller: Caller) -> Suggestion:
        """What the computer would do next in the caller's place, after the draft so far."""
        if not self._awaited.acquire(blocking=False):
            raise Refusal("The computer is busy with other players. Ask again in a moment.")
        try:
            return self._suggest(caller)
        finally:
            self._awaited.release()

    def _suggest(self, caller: Caller) -> Suggestion:
        with self.office.consult(caller) as dossier:
            seat = dossier.seat_of(caller)
            dossier.require(Status.PLAYING)
            if dossier.row.rated:
                raise Refusal("Suggestions are given only in unrated battles.")
            if not seat.waiting:
                raise Refusal("The battle is not waiting for you.")
            self.office.spend(caller.user_id, "suggestions")
            question, revision = _question(dossier, seat, ADVISER), seat.revision
        try:
            return Suggestion(*self.thinkers.ask(question), revision)
        except NoAnswer as error:
            log.warning("A suggestion failed. %s", error)
            raise Fault("The computer could not think of a suggestion. Try again.") from None

    def _claim(self) -> tuple[bool, Task | None]:
        if not (keys := due(self.office, [Timer.THINK], 1)):
            return False, None
        with self.office.write() as session:
            if held := hold(self.office, session, keys[0]):
                dossier, timer = held
                seat = dossier.seats[timer.side]
                timer.due_at, timer.fired = dossier.now + LONGEST_WAIT, timer.fired + 1
                with suppress(Unreadable):
                    task = Task.of(dossier, seat, timer.fired)
                    timer.due_at = dossier.now + LEASE
                    return True, task
        return True, None

    def _carry_out(self, task: Task, answer: Answer) -> None:
        with self.office.write() as session:
            if (dossier := self.office.fetch(session, task.battle_id, lock=True)) and task.is_due(dossier):
                task.carry_out(dossier, answer)

    def _put_off(self, task: Task) -> None:
        with self.office.write() as session:
            dossier = self.office.fetch(session, task.battle_id, lock=True)
            timer = session.get(TimerRow, (task.battle_id, task.question.side, Timer.THINK))
            if dossier and timer:
                timer.due_at = dossier.now + doubling(timer.fired, LONGEST_WAIT)


class _Refused(Exception):
    """The computer gave an illegal order, which is our fault, and which no log may quote."""


def _level(seat: SeatRow, attempt: int) -> str:
    """A level that keeps failing gives way to a simpler one for this decision, so that no game stalls."""
    return "random" if attempt > 4 else "easy" if attempt > 3 else str(seat.computer)


def _question(dossier: Dossier, seat: SeatRow, level: str) -> Question:
    row = dossier.row
    # A hash of its own, one way from the secret: it says nothing of the dice, and no player can guess it.
    seed = blake2b(f"{row.secret} {seat.side} {seat.revision}".encode(), person=b"computer").digest()
    view = dossier.match.view(seat.side).dump()
    return Question(row.scenario_hash, dossier.scenario.dump(), view, seat.side, level, seed)
