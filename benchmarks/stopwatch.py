"""People who use the real bot in simcord's imitation of Discord, with a stopwatch on its handlers."""

from asyncio import to_thread
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator
from time import thread_time
from typing import Any, ParamSpec, TypeVar

import discord
import simcord

from bot.discord.visit import Visit
from bot.referee import Referee
from bot.referee.values import Caller
from engine.game import Refusal

P = ParamSpec("P")
T = TypeVar("T")


class Club:
    """One channel. Each request that is granted adds its milliseconds to :attr:`times`."""

    def __init__(self, env: simcord.Env, referee: Referee) -> None:
        self.env, self.referee, self.guild = env, referee, env.create_guild()
        self.channel = self.guild.create_text_channel("battles")
        self.times: dict[str, list[float]] = defaultdict(list)
        self._spent, self._refused = 0.0, False

    async def to_thread(self, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Stands in for asyncio's. A handler does its work there, on a :class:`Visit`; the bot's posts have none."""

        def watched() -> T:
            start = thread_time()
            try:
                return job(*args, **kwargs)
            except Refusal:
                self._refused = True
                raise
            finally:
                self._spent += 1000 * (thread_time() - start)

        if any(isinstance(given, Visit) for given in args):
            return await to_thread(watched)
        return await to_thread(job, *args, **kwargs)

    async def timed(self, what: str, request: Awaitable[T]) -> T:
        self._spent, self._refused = 0, False
        result = await request
        if self._spent and not self._refused:
            self.times[what].append(self._spent)
        return result


class Person:
    def __init__(self, club: Club, name: str) -> None:
        role = club.guild.create_role(name, permissions=discord.Permissions(manage_guild=True))
        self.club, self.actor = club, club.guild.add_member(club.env.create_user(name), roles=[role])
        self.caller = Caller(club.guild.id, club.channel.id, self.actor.id)
        self._shown: Any = None

    async def slash(self, command: str, /, **options: Any) -> None:
        self._see(await self.club.timed(f"/{command}", self.actor.slash(self.club.channel, command, **options)))

    async def choices(self, command: str, option: str, /, **filled: str) -> list[str]:
        request = self.actor.autocomplete(self.club.channel, command, option, "", **filled)
        return [choice["value"] for choice in await self.club.timed(f"autocomplete /{command} {option}", request)]

    def buttons(self, verb: str) -> list[str]:
        """The ids of those with this verb in the person's last reply."""
        return list(_buttons(self._shown, verb)) if self._shown else []

    async def tap(self, id_: str, message: Any = None) -> None:
        request = self.actor.click(message or self._shown, custom_id=id_)
        self._see(await self.club.timed(f"button {id_.partition(':')[0]}", request))

    async def press(self, verb: str) -> None:
        """Tap such a button, if the last reply or one of the latest posts has one."""
        posts = [post for post in self.club.channel.history() if not post.flags.ephemeral]
        for message in filter(None, [self._shown, *posts[:-4:-1]]):
            for id_ in _buttons(message, verb):
                return await self.tap(id_, message)
        return None

    def _see(self, result: Any) -> None:
        self._shown = result.followups[-1] if result.followups else result.response


def _buttons(message: Any, verb: str) -> Iterator[str]:
    for row in message.components:
        for button in (row if isinstance(row, dict) else row.to_dict())["components"]:
            if button["custom_id"].startswith(f"{verb}:") and not button.get("disabled"):
                yield button["custom_id"]
