"""The whole of our Discord, and what its users and moderators can do."""

import asyncio
import socket
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple, Self

from aiohttp import web

from benchmarks.loopback.gateway import Gateway
from benchmarks.loopback.launch import LOOPBACK
from benchmarks.loopback.rest import Rest
from benchmarks.loopback.world import (
    BOT_ID,
    PATIENCE,
    Bar,
    Channel,
    Fate,
    Interaction,
    Json,
    Kind,
    Message,
    everyone,
    snowflake,
    until,
    user,
)

SUBCOMMAND, USER = 1, 6


class Discord:
    def __init__(self, shards: int, port: int) -> None:
        self.port = port
        self.rest = Rest()
        self.gateway = Gateway(shards, self._guilds)

    @classmethod
    @asynccontextmanager
    async def running(cls, shards: int = 1) -> AsyncIterator[Self]:
        with socket.create_server((LOOPBACK, 0), backlog=1024) as listener:
            discord = cls(shards, listener.getsockname()[1])
            app = web.Application(client_max_size=25 << 20)
            app.add_routes([web.get("/gateway", discord.gateway.serve), *discord.rest.routes()])
            runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
            await runner.setup()
            try:
                await web.SockSite(runner, listener, backlog=1024).start()
                yield discord
            finally:
                await runner.cleanup()

    def _guilds(self) -> list[Json]:
        guilds = defaultdict[int, list[Channel]](list)
        for channel in self.rest.channels.values():
            guilds[channel.guild_id] += [channel] * (channel.bar is not Bar.DELETED and not channel.archived)
        return [
            {
                "id": str(guild_id),
                "name": "Wargamers",
                "unavailable": False,
                "roles": [everyone(guild_id)],
                "members": [{"user": user(BOT_ID), "roles": [], "flags": 0}],
                "channels": [each.payload() for each in channels if not each.parent_id],
                "threads": [each.payload() for each in channels if each.parent_id],
            }
            for guild_id, channels in guilds.items()
        ]

    def add(self, channel: Channel) -> Channel:
        """A channel in a new server must be added before the bot connects."""
        self.rest.channels[channel.id] = channel
        return channel

    async def open_thread(self, parent: Channel) -> Channel:
        thread = self.add(Channel(parent.guild_id, parent.id))
        await self.gateway.dispatch(thread.guild_id, "THREAD_CREATE", thread.payload())
        return thread

    async def set_thread(self, thread: Channel, *, bar: Bar | None = None, archived: bool = False) -> None:
        thread.bar, thread.archived = bar, archived
        await self.gateway.dispatch(thread.guild_id, "THREAD_UPDATE", thread.payload())

    async def delete(self, channel: Channel, *, announce: bool = True) -> None:
        for each in self.rest.channels.values():
            if channel.id in (each.id, each.parent_id):
                each.bar = Bar.DELETED
        if announce:
            event = "THREAD_DELETE" if channel.parent_id else "CHANNEL_DELETE"
            await self.gateway.dispatch(channel.guild_id, event, channel.payload())

    def abandon(self, shard: int) -> None:
        """The shard's process has ended, so nothing that it was sent will be answered."""
        self.gateway.sessions.pop(shard, None)
        for interaction in self.rest.interactions.values():
            if self.gateway.shard_of(interaction.channel.guild_id) == shard:
                interaction.settle(Fate.UNANSWERED if interaction.acknowledged_at else Fate.FAILED)

    async def interact(self, who: "Member", kind: Kind, data: Json, tapped: Message | None = None) -> Interaction:
        """Wait for the bot to be online, send it an interaction, and wait until its fate is known."""
        guild_id = who.channel.guild_id
        await until(lambda: self.gateway.is_up(self.gateway.shard_of(guild_id)), "the bot to connect")
        interaction = Interaction(kind, who.channel, who.id, data, tapped, who.permissions)
        self.rest.interactions[interaction.token] = interaction
        await self.gateway.dispatch(guild_id, "INTERACTION_CREATE", interaction.payload())
        if not (await asyncio.wait([interaction.fate], timeout=PATIENCE))[0]:
            raise TimeoutError(f"The bot never answered {data}.")
        return interaction

    def member(self, channel: Channel, permissions: int = 0) -> "Member":
        return Member(self, channel, snowflake(), permissions)


class Member(NamedTuple):
    """A user, looking at one channel."""

    discord: Discord
    channel: Channel
    id: int
    permissions: int = 0

    async def slash(self, command: str, **options: object) -> Interaction:
        return await self.discord.interact(self, Kind.COMMAND, self._invocation(command, options))

    async def complete(self, command: str, focused: str, **options: object) -> Interaction:
        data = self._invocation(command, {focused: ""} | options, focused)
        return await self.discord.interact(self, Kind.AUTOCOMPLETE, data)

    async def tap(self, message: Message, label: str) -> Interaction:
        return await self.press(message, message.button(label))

    async def press(self, message: Message, custom_id: str) -> Interaction:
        return await self.discord.interact(self, Kind.TAP, {"component_type": 2, "custom_id": custom_id}, message)

    def _invocation(self, command: str, options: dict[str, object], focused: str = "") -> Json:
        """As a client makes it, from the commands that the bot has synced."""
        name, *subcommand = command.split()
        declared = {"options": self.discord.rest.commands}
        for word in command.split():
            declared = next(each for each in declared["options"] if each["name"] == word)
        types = {each["name"]: each["type"] for each in declared.get("options", [])}
        given: list[Json] = [
            {"name": key, "type": types[key], "value": str(value) if types[key] == USER else value}
            | ({"focused": True} if key == focused else {})
            for key, value in options.items()
        ]
        users = {each["value"]: user(int(each["value"])) for each in given if each["type"] == USER}
        if subcommand:
            given = [{"name": subcommand[0], "type": SUBCOMMAND, "options": given}]
        return {"id": "1", "name": name, "type": 1, "options": given, "resolved": {"users": users}}
