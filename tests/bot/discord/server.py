"""A simulated Discord server with the real bot in it, and people who use it."""

from contextlib import asynccontextmanager
from datetime import timedelta
from random import Random

import discord
import simcord

from bot.discord.client import Hexarch
from bot.referee import Referee
from bot.referee.values import Caller
from renders import pictures
from tests.bot.discord import limits


class Reply:
    """What one person sees after a command or a tap."""

    def __init__(self, message):
        self.message = message

    @property
    def text(self):
        return "\n".join([self.message.content, *(embed.description or "" for embed in self.message.embeds)])

    @property
    def buttons(self):
        rows = [row if isinstance(row, dict) else row.to_dict() for row in self.message.components]
        return [button for row in rows for button in row["components"] if not button.get("disabled")]

    @property
    def labels(self):
        return [button["label"] for button in self.buttons]

    @property
    def files(self):
        return {attachment.filename: attachment for attachment in self.message.attachments}


class Person:
    def __init__(self, server, name, **permissions):
        guild = server.guild
        roles = [guild.create_role(name, permissions=discord.Permissions(**permissions))] if permissions else []
        self.server, self.actor = server, guild.add_member(server.env.create_user(name), roles=roles)
        self.id = self.actor.id

    async def slash(self, command, /, *, where=None, **options):
        options = {name: value.actor if isinstance(value, Person) else value for name, value in options.items()}
        return await self.server.answered(self.actor.slash(where or self.server.channel, command, **options))

    async def tap(self, shown, button):
        """Tap a button, given as itself or by the start of its label."""
        if isinstance(button, str):
            fitting = [each for each in shown.buttons if each["label"].startswith(button)]
            assert fitting, f"No {button!r} among {shown.labels}"
            button = fitting[0]
        return await self.server.answered(self.actor.click(shown.message, custom_id=button["custom_id"]))

    async def choices(self, command, option, typed="", **filled):
        """The autocomplete's values, by their labels."""
        found = await self.actor.autocomplete(self.server.channel, command, option, typed, **filled)
        return {choice["name"]: choice["value"] for choice in found}

    @property
    def seat(self):
        """The referee's own account of this player, to check Discord's against."""
        return self.server.referee.play.seat(Caller(self.server.guild.id, self.server.channel.id, self.id))


class Server:
    def __init__(self, folder):
        self._url, self._chance = f"sqlite:///{folder}/hexarch.db", Random(1)
        self._mark = None
        self.expected_errors = 0

    @classmethod
    @asynccontextmanager
    async def running(cls, folder):
        self = cls(folder)
        self.env = simcord.Env(self._new_bot())
        await self.env.start()
        try:
            self.guild = self.env.create_guild()
            self.channel = self.guild.create_text_channel("battles")
            self.ann, self.bob, self.eve = (Person(self, name) for name in ("Ann", "Bob", "Eve"))
            self.admin = Person(self, "Admin", manage_guild=True)
            yield self
        finally:
            await self.env.shutdown()
            self.referee.close()
        self.env.raise_errors()

    def _new_bot(self):
        self.referee = Referee.open(self._url, workers=0, clock=self.now, chance=self._chance)
        return Hexarch(self.referee)

    def now(self):
        return self.env.now()

    async def restart(self):
        """A new process: only the database and Discord's own side are left."""
        old = self.referee
        await self.env.restart_bot(self._new_bot())
        old.close()

    async def wait(self, **span):
        await self.env.advance_time(timedelta(**span).total_seconds())

    async def answered(self, action):
        self._mark = len(self.env.http_requests)
        try:
            result = await action
        finally:
            self._mark = None
        assert result.acknowledged
        message = result.followups[-1] if result.followups else result.response
        assert message.ephemeral
        assert not message.flags.loading
        return Reply(message)

    def watch_painting(self, monkeypatch):
        """Simcord's three seconds ignore real work, so see that no picture is made before the acknowledgement."""

        def after_acknowledging(paint):
            def checked(subject):
                if self._mark is not None:
                    assert self.env.http_requests[self._mark].path.endswith("/callback")
                picture = paint(subject)
                assert len(picture) < 10 * 2**20
                return picture

            return checked

        for name in ("map_png", "hand_png", "legend_png", "replay_gif"):
            monkeypatch.setattr(pictures, name, after_acknowledging(getattr(pictures, name)))

    def check_requests(self):
        for request in self.env.http_requests:
            limits.check_request(request)

    def posts(self, where=None):
        """The channel as everybody sees it."""
        return [Reply(message) for message in (where or self.channel).history() if not message.flags.ephemeral]

    @property
    def last_post(self):
        return self.posts()[-1]

    def sends(self):
        """The body of every attempt to post, failed ones included."""
        requests = self.env.http_requests
        return [each.json for each in requests if each.method == "POST" and each.path.endswith("/messages")]

    @property
    def last_pinged(self):
        return limits.pings(self.sends()[-1])

    def fail_posts(self, status, code=0, times=1):
        self.env.inject_error("POST", "/channels/*/messages", status=status, code=code, times=times)

    def mend(self):
        self.env.backend.faults.clear()

    async def upload(self, name, text):
        return await self.admin.slash("scenario upload", file=(f"{name}.toml", text.encode()))

    async def begin(self, scenario, side, **terms):
        """Ann challenges Bob, who accepts."""
        await self.ann.slash("battle new", scenario=scenario, side=side, opponent=self.bob, **terms)
        await self.bob.tap(self.last_post, "Accept")

    @property
    def battle(self):
        return self.referee.play.battle(Caller(self.guild.id, self.channel.id, self.eve.id))

    @property
    def to_move(self):
        users = [self.battle.commanders[side].user_id for side in self.battle.waiting_for]
        return [person for person in (self.ann, self.bob) if person.id in users]
