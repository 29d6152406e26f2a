"""How much one user or one server may ask of the bot."""

from collections import deque
from datetime import datetime, timedelta
from math import ceil
from threading import Lock
from typing import Annotated, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, PositiveInt

from engine.game import Refusal
from engine.spelling import counted

HOUR = timedelta(hours=1)

Costly: TypeAlias = Literal[
    "challenges", "computer_games", "offers", "replays", "suggestions", "uploads", "changes_of_mind"
]
Days: TypeAlias = Annotated[int, Field(ge=1, le=36_500)]


class Limits(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    games_per_user: PositiveInt = 25
    """Unfinished ones, in all servers."""
    games_per_server: PositiveInt = 500
    uploads_per_server: PositiveInt = 100
    followers_per_game: PositiveInt = 50
    order_characters: PositiveInt = 6000
    orders_per_batch: PositiveInt = 200
    orders_per_draft: PositiveInt = 400

    # These are for each user in each hour.
    challenges: PositiveInt = 30
    computer_games: PositiveInt = 10
    offers: PositiveInt = 20
    replays: PositiveInt = 10
    suggestions: PositiveInt = 240
    uploads: PositiveInt = 30
    changes_of_mind: PositiveInt = 20
    """Taking back sealed orders, each of which is a post."""

    challenge_days: Days = 7
    """An unanswered challenge lapses after this."""
    keep_finished_days: Days = 365
    keep_after_leaving_days: Days = 30


class Allowance:
    """Counts costly requests over the last hour. It lives in memory, and so is one process's."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._spent: dict[tuple[int, Costly], deque[datetime]] = {}
        self._lock = Lock()

    def spend(self, user_id: int, what: Costly, now: datetime) -> None:
        """:raises Refusal: when the user has had the hour's share."""
        limit = getattr(self._limits, what)
        with self._lock:
            self._forget_idle(now)
            times = self._spent.get((user_id, what), deque(maxlen=limit))
            if len(times) == limit and times[0] + HOUR > now:
                minutes = ceil((times[0] + HOUR - now) / timedelta(minutes=1))
                raise Refusal(
                    f"You have reached the limit on {what.replace('_', ' ')}, which is {limit} an hour. "
                    f"Try again in {counted(minutes, 'minute')}."
                )
            times.append(now)
            self._spent.pop((user_id, what), None)  # Keep the entries in order of last use.
            self._spent[user_id, what] = times

    def _forget_idle(self, now: datetime) -> None:
        while self._spent and self._spent[oldest := next(iter(self._spent))][-1] + HOUR <= now:
            del self._spent[oldest]
