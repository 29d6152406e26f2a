"""All that the bot does, apart from speaking Discord. It knows neither rule set.

Every call blocks, is safe from any thread, and checks the caller's server, channel and seat itself.
It either takes effect on disk, together with the posts that it owes, or raises a ``Refusal`` whose
plain text is for the user.
"""

from collections.abc import Callable
from datetime import datetime
from random import Random, SystemRandom
from typing import Self

from bot.referee.computer import Computer
from bot.referee.conduct import Conduct
from bot.referee.history import History
from bot.referee.housekeeping import Housekeeping
from bot.referee.library import Library
from bot.referee.limits import Limits
from bot.referee.lobby import Lobby
from bot.referee.office import Office, Shard, utc_now
from bot.referee.outbox import Outbox
from bot.referee.people import People
from bot.referee.play import Play
from bot.referee.thinking import Thinkers
from bot.referee.timers import Timers
from bot.store import Database

__all__ = ["Limits", "Referee", "Shard"]


class Referee:
    def __init__(self, office: Office, workers: int) -> None:
        self.office = office
        self.lobby = Lobby(office)
        self.computer = Computer(office, Thinkers(workers))
        self.play = Play(office, self.computer)
        self.conduct = Conduct(office)
        self.history = History(office)
        self.people = People(office)
        self.library = Library(office)
        self.outbox = Outbox(office)
        self.timers = Timers(office)
        self.housekeeping = Housekeeping(office)

    @classmethod
    def open(
        cls,
        url: str,
        *,
        limits: Limits | None = None,
        shard: Shard | None = None,
        workers: int = 1,
        clock: Callable[[], datetime] = utc_now,
        chance: Random | None = None,
    ) -> Self:
        """Open the database, creating or migrating it. See :class:`Office` for the arguments.

        :param workers: the processes that computers think in. With 0 they think in the calling thread.
        :raises StoreError: when the database cannot be used.
        """
        database = Database.open(url)
        office = Office(database, limits or Limits(), shard or Shard(), clock, chance or SystemRandom())
        return cls(office, workers)

    def recover(self) -> None:
        """Take up at once what this shard's last process left half done, instead of after its leases."""
        self.outbox.recover()
        self.computer.recover()

    def close(self) -> None:
        self.computer.thinkers.close()
        self.office.database.close()
