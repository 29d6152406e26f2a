"""What every part of the referee shares: the database, the clock, and the way to a battle."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from random import Random, SystemRandom
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, true
from sqlmodel import Session, col
from sqlmodel.sql.expression import SelectOfScalar

from bot.referee import queries
from bot.referee.aftermath import Aftermath
from bot.referee.arrears import Arrears
from bot.referee.cache import Recent
from bot.referee.dossier import Dossier
from bot.referee.faults import NoBattle, guarded
from bot.referee.limits import Allowance, Costly, Limits
from bot.referee.unpacked import Unpacked
from bot.referee.values import Caller, Seat
from bot.store import Database
from bot.store.fetching import Fetch, peek, watch
from bot.store.tables import BattleRow

MAX_ID = 2**63 - 1
KEPT_CHANNELS = 512


class Shard(NamedTuple):
    """The share of servers that one process serves, by Discord's own formula."""

    id: int = 0
    of: int = 1

    def holds(self, guild_id: Any) -> ColumnElement[bool]:
        return true() if self.of == 1 else col(guild_id) // 2**22 % self.of == self.id


def utc_now() -> datetime:
    return datetime.now(UTC)


@dataclass
class Office:
    database: Database
    limits: Limits = field(default_factory=Limits)
    shard: Shard = field(default_factory=Shard)
    clock: Callable[[], datetime] = utc_now
    chance: Random = field(default_factory=SystemRandom)
    """Draws ids and secrets. Only a test may seed it."""
    wake: Callable[[bool], None] = lambda thinking: None
    """Called, from any thread, once there is a new post or timer. It is told whether a computer must think."""

    def __post_init__(self) -> None:
        self.unpacked = Unpacked()
        self.seats = Recent[int, dict[tuple[int, int], Seat]](KEPT_CHANNELS)
        """By channel, then by server and user: each as last read, unless this process has since changed the battle."""
        self.arrears = Arrears(self.clock)
        self._allowance = Allowance(self.limits)

    def spend(self, user_id: int, what: Costly) -> None:
        self._allowance.spend(user_id, what, self.clock())

    @contextmanager
    def read(self) -> Iterator[Session]:
        with guarded(), self.database.read() as session:
            yield session

    @contextmanager
    def write(self) -> Iterator[Session]:
        with guarded(), self.database.write() as session:
            yield session
        aftermath = Aftermath.of(session)
        for channel_id in aftermath.channels:
            self.seats.forget(channel_id)
        if aftermath.wake:
            self.wake(aftermath.thinking)

    @contextmanager
    def consult(self, caller: Caller) -> Iterator[Dossier]:
        """The caller's battle, to read."""
        with self.read() as session:
            yield self.find(session, caller)

    @contextmanager
    def amend(self, caller: Caller, fetch: Fetch = watch) -> Iterator[Dossier]:
        """The caller's battle, locked. Somebody is at the table, so parked posts are tried again."""
        with self.write() as session:
            dossier = self.find(session, caller, fetch)
            dossier.unpark()
            yield dossier

    def find(self, session: Session, caller: Caller, fetch: Fetch = peek) -> Dossier:
        """The only way from a user to a battle. It never leads out of the caller's channel.

        Any way to *fetch* it but ``peek`` locks it, so that it can be changed.
        """
        query = queries.battle(by_id=caller.battle_id is not None, in_channel=True, lock=fetch is not peek)
        battle_id = max(-1, min(caller.battle_id or 0, MAX_ID))
        wanted = {"guild": caller.guild_id, "channel": caller.channel_id, "battle": battle_id}
        if dossier := self._first(session, query, wanted, fetch):
            return dossier
        if caller.battle_id is None:
            raise NoBattle("There is no battle in this channel. Start one with /battle new.")
        raise NoBattle("That battle is not in this channel, or is no longer kept.")

    def fetch(self, session: Session, battle_id: int, lock: bool = False) -> Dossier | None:
        """A battle by an id that the database gave, never one from a user."""
        query = queries.battle(by_id=True, in_channel=False, lock=lock)
        return self._first(session, query, {"battle": battle_id}, watch if lock else peek)

    def _first(
        self, session: Session, query: SelectOfScalar[BattleRow], wanted: dict[str, int], fetch: Fetch
    ) -> Dossier | None:
        rows = fetch(session, query, wanted)
        return self.dossier(session, rows[0], fetch) if rows else None

    def dossier(self, session: Session, row: BattleRow, fetch: Fetch = watch) -> Dossier:
        Aftermath.of(session).channels.add(row.channel_id)
        return Dossier(session, row, self.clock(), self.limits, self.unpacked, fetch)


@dataclass
class Desk:
    """One job of the referee. Its calls block, make each change in one transaction, and raise only a ``Refusal``."""

    office: Office
