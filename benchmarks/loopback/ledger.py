"""The bot's database, as an auditor with the host's keys reads it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

from sqlmodel import Session

from benchmarks.loopback.world import Channel
from bot.match import Commit
from bot.referee.dossier import Dossier
from bot.referee.faults import NoBattle
from bot.referee.office import Office
from bot.referee.values import Battle, Caller
from bot.store import Database
from bot.store.fetching import peek, watch


class Stored(NamedTuple):
    battle: Battle
    commits: list[Commit]
    drafts: list[list[str]]
    posts_unsent: int


class Ledger:
    def __init__(self, url: str) -> None:
        self._office = Office(Database(url))

    @contextmanager
    def session(self, *, write: bool = False) -> Iterator[Session]:
        """It leaves no connection open, which would spare SQLite its recovery after a kill."""
        with closing(self._office.database) as database, database.write() if write else database.read() as session:
            yield session

    @contextmanager
    def dossier(self, channel: Channel, *, write: bool = False) -> Iterator[Dossier]:
        with self.session(write=write) as session:
            yield self._office.find(session, Caller(channel.guild_id, channel.id, user_id=0), watch if write else peek)

    def battle(self, channel: Channel) -> Battle | None:
        try:
            with self.dossier(channel) as dossier:
                return dossier.facts()
        except NoBattle:
            return None

    def stored(self, channel: Channel, after: int = 0) -> Stored:
        """With the commits that follow the first *after*."""
        with self.dossier(channel) as dossier:
            row, drafts = dossier.row, [seat.draft for seat in dossier.seats]
            return Stored(dossier.facts(), dossier.commits(after, row.commits), drafts, row.posts_owed - row.posts_sent)

    @contextmanager
    def spoiled(self, channel: Channel) -> Iterator[None]:
        """Damage a battle's state, and put it back afterwards as a host would from a backup."""
        with self.dossier(channel, write=True) as dossier:
            state, dossier.row.state = dossier.row.state, (dossier.row.state or b"")[:40]
        try:
            yield
        finally:
            with self.dossier(channel, write=True) as dossier:
                dossier.row.state = state
