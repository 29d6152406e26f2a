"""The HTTP API, as far as the bot uses it."""

import asyncio
import json
import re
import socket
import struct
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from secrets import token_urlsafe
from time import monotonic
from typing import Any, NamedTuple, TypeAlias

from aiohttp import web

from benchmarks.loopback import limits
from benchmarks.loopback.world import (
    BOT_ID,
    EPHEMERAL,
    RATE_LIMIT,
    TOO_LATE,
    Bar,
    Channel,
    Fate,
    Interaction,
    Json,
    Kind,
    Message,
    Mishap,
    Route,
    user,
)

DEFER, DEFER_EDIT, CHOICES = 5, 6, 8
BUCKET = {"X-RateLimit-Limit": "5", "X-RateLimit-Remaining": "4", "X-RateLimit-Reset-After": "1"}


class Refused(Exception):
    def __init__(self, status: int, code: int = 0) -> None:
        self.status, self.code = status, code


class Call(NamedTuple):
    request: web.Request
    body: Any
    files: dict[str, bytes]


Endpoint: TypeAlias = Callable[[Call], object]


@dataclass
class Rest:
    token: str = field(default_factory=lambda: f"secret-{token_urlsafe(40)}")
    deadline: float | None = None
    """Seconds allowed for an acknowledgement. With none, a slow machine is no fault."""
    channels: dict[int, Channel] = field(default_factory=dict)
    interactions: dict[str, Interaction] = field(default_factory=dict)
    """By token."""
    nonces: dict[str, Message] = field(default_factory=dict)
    """Discord forgets them within minutes. Here, clear them to let that time pass."""
    repeats: int = 0
    """The posts that only their nonces kept from being doubled."""
    commands: list[Json] = field(default_factory=list)
    syncs: int = 0
    sessions_left: int = 1000
    injected: Counter[str] = field(default_factory=Counter)
    offences: list[str] = field(default_factory=list)
    """Limits broken, and answers given in public."""
    before: Callable[[Route], Awaitable[object]] | None = None
    after: Callable[[Route], Awaitable[object]] | None = None
    """These two are awaited on either side of a request's effect, to hold it up or to kill its sender."""

    def routes(self) -> list[web.RouteDef]:
        table: list[tuple[str, str, Endpoint, Route | None]] = [
            ("GET", "users/@me", lambda _: user(BOT_ID), None),
            ("GET", "oauth2/applications/@me", self._application, None),
            ("GET", "gateway/bot", self._gateway, None),
            ("PUT", "applications/{application}/commands", self._sync, None),
            ("POST", "channels/{channel}/threads", self._open_thread, None),
            ("POST", "channels/{channel}/messages", self._post, "post"),
            ("GET", "channels/{channel}/messages", self._history, "history"),
            ("PATCH", "channels/{channel}/messages/{message}", self._edit, None),
            ("POST", "interactions/{id}/{token}/callback", self._acknowledge, "acknowledge"),
            ("PATCH", "webhooks/{application}/{token}/messages/@original", self._rewrite, "answer"),
            ("POST", "webhooks/{application}/{token}", self._follow_up, "answer"),
            ("*", "{other:.*}", self._unknown, None),
        ]
        return [web.route(method, f"/api/v10/{path}", self._handler(end, route)) for method, path, end, route in table]

    def _handler(self, endpoint: Endpoint, route: Route | None) -> Callable[[web.Request], Awaitable[web.Response]]:
        async def handle(request: web.Request) -> web.Response:
            try:
                call = Call(request, *_unpack(request.content_type, await request.read()))
            except ConnectionError:  # Its sender was killed, and half a request does nothing.
                return web.Response(status=400)
            if "token" not in request.match_info and request.headers.get("Authorization") != f"Bot {self.token}":
                return _failure(401)
            if route and self.before:
                await self.before(route)
            if route and (mishap := self._mishap(call, route)):
                if mishap.takes_effect:
                    with suppress(Refused):
                        endpoint(call)
                return _suffer(request, mishap)
            try:
                response = _json(endpoint(call), headers=BUCKET)
            except Refused as refused:
                response = _failure(refused.status, refused.code)
            if route and self.after:
                await self.after(route)
            return response

        return handle

    def _mishap(self, call: Call, route: Route) -> Mishap | None:
        interaction = self.interactions.get(call.request.match_info.get("token", ""))
        waiting = (interaction.channel if interaction else self._channel(call)).mishaps[route]
        if not waiting or (interaction and route in interaction.struck):
            return None
        mishap = waiting.popleft()
        self.injected[f"{route}: {mishap.name}"] += 1
        if interaction:
            interaction.struck.add(route)
            if mishap.code or interaction.kind is Kind.AUTOCOMPLETE:  # Neither is worth a second attempt.
                interaction.settle(Fate.FAILED if route == "acknowledge" else Fate.UNANSWERED)
        return mishap

    def _channel(self, call: Call) -> Channel:
        return self.channels[int(call.request.match_info["channel"])]

    def _interaction(self, call: Call) -> Interaction:
        return self.interactions[call.request.match_info["token"]]

    def _enforce(self, broken: Iterable[str]) -> None:
        if found := list(broken):
            self.offences += found
            raise Refused(400, 50035)

    def _write(self, message: Message, call: Call) -> Json:
        self._enforce(limits.in_message(call.body, call.files))
        message.body |= call.body
        if "attachments" in call.body:  # A picture's signature is enough to know it by.
            message.files = {name: data[:8] if name.endswith(".png") else data for name, data in call.files.items()}
        return message.payload()

    def _unknown(self, call: Call) -> None:
        self._enforce([f"an unknown request: {call.request.method} {call.request.path}"])

    def _application(self, call: Call) -> Json:
        names = {"id": str(BOT_ID), "name": "Hexarch", "description": "", "icon": None, "verify_key": ""}
        return names | {"bot_public": True, "bot_require_code_grant": False, "owner": user(1), "flags": 0}

    def _gateway(self, call: Call) -> Json:
        sessions = {"total": 1000, "remaining": self.sessions_left, "reset_after": 1000, "max_concurrency": 1}
        return {"url": f"ws://{call.request.host}/gateway", "shards": 1, "session_start_limit": sessions}

    def _sync(self, call: Call) -> list[Json]:
        self._enforce(limits.in_commands(call.body))
        self.commands, self.syncs = call.body, self.syncs + 1
        return []

    def _open_thread(self, call: Call) -> Json:
        parent = self._channel(call)
        thread = Channel(parent.guild_id, parent.id)
        self.channels[thread.id] = thread
        return thread.payload()

    def _post(self, call: Call) -> Json:
        channel, nonce = self._channel(call), call.body.get("nonce")
        if channel.bar:
            channel.refusals += 1
            raise Refused(*channel.bar.value)
        if call.body.get("enforce_nonce") and nonce in self.nonces:
            self.repeats += 1
            return self.nonces[nonce].payload()
        message = Message(channel)
        payload = self._write(message, call)
        self.nonces[nonce], channel.archived = message, False
        channel.posts.append(message)
        return payload

    def _history(self, call: Call) -> list[Json]:
        channel, query = self._channel(call), call.request.query
        if channel.bar in (Bar.HIDDEN, Bar.DELETED):
            raise Refused(*channel.bar.value)
        later = [post for post in channel.posts if post.id > int(query["after"]) and not post.deleted]
        return [post.payload() for post in reversed(later[: int(query["limit"])])]

    def _edit(self, call: Call) -> Json:
        channel, wanted = self._channel(call), int(call.request.match_info["message"])
        if channel.bar:
            raise Refused(*channel.bar.value)
        if channel.archived:
            raise Refused(400, 50083)
        for post in channel.posts:
            if post.id == wanted and not post.deleted:
                return self._write(post, call)
        raise Refused(404, 10008)

    def _acknowledge(self, call: Call) -> Json:
        interaction, kind, data = self._interaction(call), call.body["type"], call.body.get("data") or {}
        if interaction.acknowledged_at:
            raise Refused(400, 40060)
        if interaction.fate.done() or (self.deadline and monotonic() - interaction.sent_at > self.deadline):
            interaction.settle(Fate.FAILED)
            raise Refused(TOO_LATE.status, TOO_LATE.code)
        interaction.acknowledged_at = monotonic()
        if kind == CHOICES:
            self._enforce(limits.in_choices(data["choices"]))
            interaction.choices = data["choices"]
            interaction.settle(Fate.ANSWERED)
        elif kind == DEFER_EDIT:
            interaction.original = interaction.tapped
        else:
            interaction.original = _reply_to(interaction, data)
            if kind != DEFER:
                self._answer(interaction, interaction.original, call._replace(body=data))
        return {"interaction": {"id": str(interaction.id), "type": interaction.kind.value}}

    def _rewrite(self, call: Call) -> Json:
        interaction = self._interaction(call)
        return self._answer(interaction, interaction.original, call)

    def _follow_up(self, call: Call) -> Json:
        interaction = self._interaction(call)
        original = interaction.original
        # The first follow-up fills the placeholder, whatever its own flags say.
        return self._answer(
            interaction, _reply_to(interaction, call.body) if original and original.body else original, call
        )

    def _answer(self, interaction: Interaction, message: Message | None, call: Call) -> Json:
        if message is None:
            raise Refused(404, 10015)
        if message.reader != interaction.user_id:
            self.offences.append(f"an answer in public to {interaction.data}")
        payload = self._write(message, call)
        interaction.answer = message
        interaction.settle(Fate.ANSWERED)
        return payload


def _reply_to(interaction: Interaction, body: Json) -> Message:
    return Message(interaction.channel, interaction.user_id if body.get("flags", 0) & EPHEMERAL else None)


def _unpack(content_type: str, raw: bytes) -> tuple[Any, dict[str, bytes]]:
    """A request's JSON and files. aiohttp's own multipart reader would cost more than the bot's writing it."""
    if not content_type.startswith("multipart/"):
        return json.loads(raw or "{}"), {}
    body, files = {}, {}
    for part in raw.split(raw[: raw.index(b"\r\n")])[1:-1]:
        headers, _, content = part.partition(b"\r\n\r\n")
        if name := re.search(rb'filename="([^"]*)"', headers):
            files[name[1].decode()] = content[:-2]
        else:
            body = json.loads(content)
    return body, files


def _json(data: object, status: int = 200, headers: dict[str, str] | None = None) -> web.Response:
    # With a charset in the type, discord.py would take the body for text.
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers, content_type="application/json")


def _failure(status: int, code: int = 0) -> web.Response:
    return _json({"message": "Refused", "code": code}, status)


def _suffer(request: web.Request, mishap: Mishap) -> web.Response:
    if mishap is RATE_LIMIT:
        return _json({"message": "Slow down", "retry_after": 0.1, "global": False}, 429, {"Via": "1.1 google"})
    if not mishap.status and isinstance(transport := request.transport, asyncio.Transport):
        # Lingering for no time makes the close a reset.
        transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        transport.abort()
    return _failure(mishap.status or 500, mishap.code)
