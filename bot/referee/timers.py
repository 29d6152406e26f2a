"""What happens because time has passed. Each timer fires in the transaction that removes it."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from functools import cache
from typing import Any, TypeAlias

from sqlalchemy import Select
from sqlmodel import Session, col, select

from bot.referee import flow
from bot.referee.dossier import Dossier, Timer, preferences_of
from bot.referee.faults import Fault
from bot.referee.office import Desk, Office, Shard
from bot.referee.post import Kind
from bot.referee.values import Ending
from bot.store.tables import PostRow, TimerRow
from engine.spelling import counted

MAX_REMINDERS = 3

Key: TypeAlias = tuple[int, int, str]
"""A timer's battle, side and kind."""


class Timers(Desk):
    def run(self, limit: int = 100) -> int:
        """Fire this shard's due timers, and say how many there were. Call it every half minute or so."""
        return sum(map(self._fire, due(self.office, FIRE, limit)))

    def next_due(self) -> datetime | None:
        """When this shard next has a post, a timer or a computer's turn to see to."""
        with self.office.read() as session:
            times = session.connection().execute(_earliest(self.office.shard)).one()
        return min(filter(None, [*times, self.office.arrears.next_due()]), default=None)

    def _fire(self, key: Key) -> bool:
        try:
            with self.office.write() as session:
                if held := hold(self.office, session, key):
                    dossier, timer = held
                    FIRE[Timer(timer.kind)](dossier, timer)
                return bool(held)
        except Fault:  # Logged. It stays due, and the others go on.
            return False


def due(office: Office, kinds: Collection[Timer], limit: int) -> Sequence[Key]:
    """This shard's timers that are due, the oldest first."""
    with office.read() as session:
        return session.exec(
            select(TimerRow.battle_id, TimerRow.side, TimerRow.kind)
            .where(col(TimerRow.kind).in_(kinds), TimerRow.due_at <= office.clock())
            .where(office.shard.holds(TimerRow.guild_id))
            .order_by(col(TimerRow.due_at))
            .limit(limit)
        ).all()


def hold(office: Office, session: Session, key: Key) -> tuple[Dossier, TimerRow] | None:
    """Lock a timer's battle, and give both unless a player or another process came first."""
    dossier = office.fetch(session, key[0], lock=True)
    timer = session.get(TimerRow, tuple(key))
    return (dossier, timer) if dossier and timer and timer.due_at <= dossier.now else None


@cache
def _earliest(shard: Shard) -> Select[Any]:
    """The first post, and the first timer of each kind, since that is how they are indexed."""
    posts = select(PostRow.due_at).where(col(PostRow.due_at).is_not(None), shard.holds(PostRow.guild_id))
    timers = select(TimerRow.due_at).where(shard.holds(TimerRow.guild_id)).order_by(col(TimerRow.due_at))
    queues: list[Select[Any]] = [posts.order_by(col(PostRow.due_at))]
    queues += [timers.where(TimerRow.kind == kind) for kind in Timer]
    return Select(*(queue.limit(1).scalar_subquery() for queue in queues))


def _remind(dossier: Dossier, timer: TimerRow) -> None:
    """Each wait is twice the last, and the third reminder is the last."""
    hours = preferences_of(dossier.session, dossier.seats[timer.side].user_id).reminder_hours
    if hours and not dossier.row.parked:
        dossier.owe(Kind.REMINDER, timer.side, ping=[timer.side])
    timer.fired += 1
    if hours and timer.fired < MAX_REMINDERS:
        timer.due_at = dossier.now + timedelta(hours=hours * 2**timer.fired)
    else:
        dossier.session.delete(timer)


def _overdue(dossier: Dossier, timer: TimerRow) -> None:
    dossier.session.delete(timer)
    other = dossier.seats[1 - timer.side]
    dossier.owe(Kind.OVERDUE, timer.side, ping=[timer.side] if other.waiting else [timer.side, other.side])


def _lapse(dossier: Dossier, timer: TimerRow) -> None:
    days = counted(dossier.limits.challenge_days, "day")
    flow.cancel(dossier, Ending.LAPSED, f"Nobody took the challenge up in {days}.")


def _discard(dossier: Dossier, timer: TimerRow) -> None:
    dossier.session.delete(dossier.row)


FIRE = {Timer.REMIND: _remind, Timer.DEADLINE: _overdue, Timer.LAPSE: _lapse, Timer.DISCARD: _discard}
