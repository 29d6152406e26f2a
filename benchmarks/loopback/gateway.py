"""The gateway: a session for each shard, which can be dropped and resumed."""

import asyncio
import json
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from secrets import token_hex
from typing import Literal, TypeAlias, get_args

from aiohttp import WSMsgType, web

from benchmarks.loopback.world import BOT_ID, Json, user

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 7, 9, 10, 11

Drop: TypeAlias = Literal["asked to reconnect", "closed", "cut", "session invalidated"]
DROPS: tuple[Drop, ...] = get_args(Drop)


@dataclass
class Session:
    id: str = field(default_factory=token_hex)
    sequence: int = 0
    sent: deque[tuple[int, str]] = field(default_factory=lambda: deque(maxlen=500))
    socket: web.WebSocketResponse | None = None
    transport: asyncio.Transport | None = None

    async def dispatch(self, event: str, data: Json) -> None:
        """If the connection is down, the event waits for the session to resume."""
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.sent.append((self.sequence, frame))
        if self.socket is not None:
            with suppress(ConnectionError):
                await self.socket.send_str(frame)


class Gateway:
    def __init__(self, shards: int, guilds: Callable[[], list[Json]]) -> None:
        self.shards, self._guilds = shards, guilds
        self.sessions: dict[int, Session] = {}
        self.identified = self.resumed = 0
        self.out_of_service = False

    def shard_of(self, guild_id: int) -> int:
        return (guild_id >> 22) % self.shards

    def is_up(self, shard: int) -> bool:
        return shard in self.sessions and self.sessions[shard].socket is not None

    async def dispatch(self, guild_id: int, event: str, data: Json) -> None:
        """A shard with no session never hears of it."""
        if session := self.sessions.get(self.shard_of(guild_id)):
            await session.dispatch(event, data)

    async def drop(self, shard: int, how: Drop) -> None:
        session = self.sessions[shard]
        socket, session.socket = session.socket, None
        assert socket is not None
        assert session.transport
        if how == "cut":
            session.transport.abort()
        elif how == "closed":
            await socket.close(code=4000)
        elif how == "asked to reconnect":
            await socket.send_json({"op": RECONNECT, "d": None})
        else:
            del self.sessions[shard]
            await socket.send_json({"op": INVALID_SESSION, "d": False})

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        if self.out_of_service:
            raise web.HTTPServiceUnavailable
        socket = web.WebSocketResponse(compress=False)
        with suppress(ConnectionError):  # The bot may be killed at any point.
            await socket.prepare(request)
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
            async for frame in socket:
                said: Json = frame.json() if frame.type is WSMsgType.TEXT else {"op": None}
                if said["op"] == HEARTBEAT:
                    await socket.send_json({"op": HEARTBEAT_ACK})
                elif said["op"] == IDENTIFY:
                    await self._identify(request, socket, *said["d"].get("shard", (0, 1)))
                elif said["op"] == RESUME:
                    await self._resume(request, socket, said["d"]["session_id"], said["d"]["seq"])
        for session in self.sessions.values():
            if session.socket is socket:
                session.socket = None
        return socket

    async def _identify(self, request: web.Request, socket: web.WebSocketResponse, shard: int, of: int) -> None:
        if of != self.shards:
            await socket.close(code=4011 if of < self.shards else 4010)
            return
        self.identified += 1
        session = Session(socket=socket, transport=request.transport)
        guilds = [guild for guild in self._guilds() if self.shard_of(int(guild["id"])) == shard]
        ready = {
            "user": user(BOT_ID),
            "guilds": [{"id": guild["id"], "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": f"ws://{request.host}/gateway",
            "application": {"id": str(BOT_ID), "flags": 0},
            "shard": [shard, of],
        }
        await session.dispatch("READY", ready)
        for guild in guilds:
            await session.dispatch("GUILD_CREATE", guild)
        self.sessions[shard] = session

    async def _resume(self, request: web.Request, socket: web.WebSocketResponse, name: str, heard: int | None) -> None:
        session = next((each for each in self.sessions.values() if each.id == name), None)
        if session is None:
            await socket.send_json({"op": INVALID_SESSION, "d": False})
            return
        self.resumed += 1
        for frame in [frame for number, frame in session.sent if number > (heard or 0)]:
            await socket.send_str(frame)
        session.socket, session.transport = socket, request.transport
        await session.dispatch("RESUMED", {})
