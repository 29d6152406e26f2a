"""Writes that end a lease, kept while the database refuses them.

Without them nothing is lost, but a battle would stand still until its lease ran out.
"""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta

from bot.referee.faults import Fault

LEASE = timedelta(minutes=3)
"""How long a post or a computer's turn belongs to the process that claimed it."""
PAUSE = timedelta(seconds=2)


def doubling(attempts: int, longest: timedelta) -> timedelta:
    """The wait after so many failures, from one second."""
    return min(timedelta(seconds=2 ** min(attempts - 1, 20)), longest)


class Arrears:
    def __init__(self, clock: Callable[[], datetime]) -> None:
        self._clock = clock
        self._owed: deque[tuple[Callable[[], object], datetime]] = deque()

    def settle(self, write: Callable[[], object]) -> bool:
        """Make the write now and say so, or else make it at a later :meth:`catch_up`. It must be safe to repeat."""
        return self._attempt(write, self._clock() + LEASE)

    def catch_up(self) -> None:
        with suppress(IndexError):  # Another thread has taken the rest.
            for _ in range(len(self._owed)):
                self._attempt(*self._owed.popleft())

    def next_due(self) -> datetime | None:
        return self._clock() + PAUSE if self._owed else None

    def _attempt(self, write: Callable[[], object], pointless_at: datetime) -> bool:
        try:
            write()
        except Fault:
            if self._clock() < pointless_at:
                self._owed.append((write, pointless_at))
            return False
        return True
