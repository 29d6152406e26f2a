"""The connection to Discord: start-up, the events that matter, and a graceful end."""

import asyncio
import json
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from time import monotonic
from typing import Any, NoReturn

import discord
from discord import app_commands

from bot.discord import commands, replies
from bot.discord.buttons import Tap
from bot.discord.errands import Errands
from bot.discord.faults import FAULTS, describe
from bot.discord.lanes import Lanes
from bot.discord.permissions import INVITE
from bot.discord.visit import Visit
from bot.referee import Referee
from bot.referee.faults import trace
from engine.game import Refusal
from engine.spelling import counted

DRAIN_SECONDS = 5
"""Well inside the ten that Docker allows before it kills."""
MAX_ANSWERING = 400
"""Replies under way at once. They are several seconds' work, and each holds some memory."""
WARNING_SECONDS = 60
SYNC_RETRY_SECONDS = 300
FEW_SESSIONS, SPARE_SESSIONS = 200, 20

log = logging.getLogger("hexarch.discord")


class Tree(app_commands.CommandTree["Hexarch"]):
    async def on_error(self, interaction: replies.Interaction, error: app_commands.AppCommandError, /) -> None:
        """Our commands answer for their own errors, so this is one that never reached them."""
        log.warning("A command could not be run: %s", type(error).__name__)

        def refuse(visit: Visit) -> NoReturn:
            raise Refusal("That command, or one of its options, is out of date. Reload Discord and try again.")

        await replies.answer(interaction, refuse)


class Hexarch(discord.Client):
    """The bot, for the referee's one shard. It needs no privileged intent."""

    def __init__(self, referee: Referee, *, workers: int = 1) -> None:
        shard = referee.office.shard
        sharding: dict[str, Any] = {"shard_id": shard.id, "shard_count": shard.of} if shard.of > 1 else {}
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=30,
            **sharding,
        )
        self.referee = referee
        self.connected = asyncio.Event()
        self.stopping = False
        self.lanes = Lanes()
        self.tree = Tree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        for command in commands.ALL:
            self.tree.add_command(command)
        self._errands = Errands(self, referee, self.lanes, workers)
        self._answering: set[asyncio.Task[Any]] = set()
        self._warn_again_at = monotonic()
        self._syncing: asyncio.Task[None] | None = None

    async def setup_hook(self) -> None:
        assert self.application_id
        log.info("Invite the bot to a server: %s", discord.utils.oauth_url(self.application_id, permissions=INVITE))
        self.add_dynamic_items(Tap)
        await self._errands.start()
        if not self.shard_id:
            self._syncing = asyncio.create_task(self._sync_commands())

    async def connect(self, *, reconnect: bool = True) -> None:
        await self._spare_sessions()
        try:
            await super().connect(reconnect=reconnect)
        except AttributeError:
            if self.ws is None:  # discord.py 2.7.1 tries to resume a session that never began.
                raise discord.GatewayNotFound from None
            raise

    async def _spare_sessions(self) -> None:
        """Discord resets the token of a bot that uses up its day's sessions, as one restarted in a loop could."""
        *_, sessions = await self.http.get_bot_gateway()
        if (left := sessions["remaining"]) < FEW_SESSIONS:
            seconds = sessions["reset_after"] / 1000 / max(left - SPARE_SESSIONS, 1)
            log.warning("Discord allows only %d more connections today, so this one waits %.0f s.", left, seconds)
            await asyncio.sleep(seconds)

    async def _sync_commands(self) -> None:
        """Tell Discord of the commands, but only when they have changed: it rations new ones."""
        notes, key = self.referee.housekeeping, f"commands {self.application_id}"
        defined = json.dumps([command.to_dict(self.tree) for command in self.tree.get_commands()], sort_keys=True)
        digest = sha256(defined.encode()).hexdigest()
        with suppress(Refusal):  # Logged, and tried again at the next start.
            while await asyncio.to_thread(notes.note, key) != digest:
                try:
                    await self.tree.sync()
                except FAULTS as error:
                    log.warning("The slash commands could not be updated, and will be tried again: %s", describe(error))
                    await asyncio.sleep(SYNC_RETRY_SECONDS)
                else:
                    log.info("The slash commands were updated.")
                    await asyncio.to_thread(notes.set_note, key, digest)

    @contextmanager
    def busy(self) -> Iterator[None]:
        """Mark the current task as one that :meth:`drain` waits for."""
        task = asyncio.current_task()
        assert task
        self._answering.add(task)
        try:
            yield
        finally:
            self._answering.discard(task)

    def excuse(self) -> str:
        """Why no more work can be taken on, if that is so."""
        if self.stopping:
            return replies.STOPPING
        if len(self._answering) <= MAX_ANSWERING:
            return ""
        if monotonic() >= self._warn_again_at:
            self._warn_again_at = monotonic() + WARNING_SECONDS
            log.warning("Requests are being turned away, with %d under way. More shards would help.", MAX_ANSWERING)
        return replies.SWAMPED

    async def drain(self) -> None:
        """Give the answers and posts under way a moment to finish. Whatever is left is safe in the database."""
        self.stopping = True
        with suppress(TimeoutError):
            async with asyncio.timeout(DRAIN_SECONDS):
                while tasks := self._errands.stop() | self._answering:
                    await asyncio.wait(tasks)

    async def on_ready(self) -> None:
        log.info("Ready as %s, in %s.", self.user, counted(len(self.guilds), "server"))
        await asyncio.to_thread(self.referee.housekeeping.reconcile, [guild.id for guild in self.guilds])

    async def on_connect(self) -> None:
        self.connected.set()

    async def on_resumed(self) -> None:
        self.connected.set()

    async def on_disconnect(self) -> None:
        self.connected.clear()

    async def on_guild_join(self, guild: discord.Guild) -> None:
        log.info("Added to server %d.", guild.id)
        await asyncio.to_thread(self.referee.housekeeping.joined, guild.id)
        await self._release_posts(guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        log.info("Removed from server %d.", guild.id)
        await asyncio.to_thread(self.referee.housekeeping.left, guild.id)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await asyncio.to_thread(self.referee.housekeeping.channel_deleted, channel.guild.id, channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await asyncio.to_thread(self.referee.housekeeping.channel_deleted, event.guild_id, event.thread_id)

    async def on_guild_channel_update(self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel) -> None:
        await self._release_posts(after.guild.id, after.id)

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if not event.data["thread_metadata"].get("locked"):
            await self._release_posts(event.guild_id, event.thread_id)

    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        if before.permissions != after.permissions and after in after.guild.me.roles:
            await self._release_posts(after.guild.id)

    async def on_member_update(self, before: discord.Member, after: discord.Member) -> None:
        """With no members intent, Discord tells only of the bot's own changes."""
        if before.roles != after.roles:
            await self._release_posts(after.guild.id)

    async def _release_posts(self, guild_id: int, channel_id: int | None = None) -> None:
        """A permission may have been given back, or a thread unlocked."""
        await asyncio.to_thread(self.referee.outbox.release, guild_id, channel_id)

    async def on_error(self, event_method: str, /, *args: Any, **kwargs: Any) -> None:
        if (error := sys.exception()) and not isinstance(error, Refusal):
            log.error("%s failed: %s", event_method, trace(error))
