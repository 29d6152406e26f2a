"""What the bot does unasked: sending posts, firing timers and making the computer's moves.

All of it is owed in the database, so a restart drops nothing. No task waits here for work: the referee
rings when there is some, and an alarm is set for the next thing due.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass
from typing import Any

import discord

from bot.discord import courier
from bot.discord.lanes import Lanes
from bot.referee import Referee
from bot.referee.faults import trace
from bot.referee.post import Post
from engine.game import Refusal

MAX_SENDING = 32
SHORTEST_NAP = 0.1
PLAN_DELAY = 0.25
"""So that a busy bot plans once for many posts."""
NAP_WHEN_STUCK = 3
LONGEST_NAP = 3600
LONGEST_SHARDED_NAP = 60
"""Another process can leave work for this one, as when it forgets a user, and cannot ring."""

log = logging.getLogger("hexarch.errands")


@dataclass
class Chore:
    """A job to be repeated for as long as it says that there may be more."""

    job: Callable[[], Awaitable[bool]]
    hands: int = 1
    """How many may be at it at once."""
    running: int = 0
    wanted: bool = False


class Errands:
    def __init__(self, client: discord.Client, referee: Referee, lanes: Lanes, workers: int) -> None:
        self._client, self._referee, self._lanes = client, referee, lanes
        self._posts = Chore(self._send_posts)
        self._moves = Chore(lambda: asyncio.to_thread(referee.computer.play), hands=workers)
        self._timers = Chore(lambda: asyncio.to_thread(self._fire_timers))
        self._planning = Chore(self._plan)
        self._tasks: set[asyncio.Task[None]] = set()
        self._sending = 0
        self._crowded = False
        self._alarm: asyncio.TimerHandle | None = None
        self._next_plan: asyncio.TimerHandle | None = None
        self._stopped = False

    async def start(self) -> None:
        loop = asyncio.get_running_loop()

        def wake(thinking: bool) -> None:
            if not self._stopped:
                loop.call_soon_threadsafe(self._begin, self._posts, *[self._moves] * thinking)

        self._referee.office.wake = wake
        await asyncio.to_thread(self._referee.recover)
        self._ring()

    def stop(self) -> set[asyncio.Task[None]]:
        """Begin nothing more, and give what is under way."""
        self._stopped = True
        if self._alarm:
            self._alarm.cancel()
        return set(self._tasks)

    def _ring(self) -> None:
        self._alarm = None
        self._begin(self._timers, self._posts, self._moves)

    def _set_alarm(self, seconds: float) -> None:
        if self._alarm:
            self._alarm.cancel()
        if not self._stopped:
            self._alarm = asyncio.get_running_loop().call_later(seconds, self._ring)

    def _look_again_soon(self) -> None:
        """It never puts an alarm off, or a busy bot would never come to its timers."""
        if not self._alarm or self._alarm.when() > asyncio.get_running_loop().time() + NAP_WHEN_STUCK:
            self._set_alarm(NAP_WHEN_STUCK)

    def _begin(self, *chores: Chore) -> None:
        for chore in chores:
            chore.wanted = True
            if chore.running < chore.hands and not self._stopped:
                chore.running += 1
                self._spawn(self._work_at(chore))

    async def _work_at(self, chore: Chore) -> None:
        try:
            while chore.wanted and not self._stopped:
                chore.wanted = False
                if await chore.job():
                    self._begin(chore)
        finally:
            chore.running -= 1
        if chore is not self._planning:
            self._plan_soon()

    def _plan_soon(self) -> None:
        def plan() -> None:
            self._next_plan = None
            self._begin(self._planning)

        self._next_plan = self._next_plan or asyncio.get_running_loop().call_later(PLAN_DELAY, plan)

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            if not isinstance(error, Refusal):  # The referee has logged its own.
                log.error("An errand failed: %s", trace(error))
            self._look_again_soon()

    async def _plan(self) -> bool:
        office = self._referee.office
        longest = LONGEST_NAP if office.shard.of == 1 else LONGEST_SHARDED_NAP
        due = await asyncio.to_thread(self._referee.timers.next_due)
        wait = (due - office.clock()).total_seconds() if due else longest
        if wait > 0:
            self._set_alarm(min(max(wait, SHORTEST_NAP), longest))
        else:  # Either it is in hand, and there will be a new plan when it is done, or it keeps failing.
            self._look_again_soon()
        return False

    def _fire_timers(self) -> bool:
        return bool(self._referee.timers.run() or self._referee.housekeeping.purge())

    async def _send_posts(self) -> bool:
        room = MAX_SENDING - self._sending
        posts = await asyncio.to_thread(self._referee.outbox.claim, room) if room else []
        self._crowded = len(posts) == room
        for post in posts:
            self._sending += 1
            self._spawn(self._send(post))
        return False

    async def _send(self, post: Post) -> None:
        try:
            delivered = await courier.deliver(self._client, self._referee, self._lanes, post)
        finally:
            self._sending -= 1
        if self._crowded:  # The referee rings for a battle's next post, but not for one that found no room.
            self._begin(self._posts)
        elif not delivered:
            self._begin(self._planning)
