"""What Discord keeps: channels, messages and interactions, and the faults that lie in wait for them."""

import asyncio
from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import count
from secrets import token_urlsafe
from time import monotonic, time
from typing import Any, Literal, NamedTuple, TypeAlias

Json: TypeAlias = dict[str, Any]
Route: TypeAlias = Literal["post", "history", "acknowledge", "answer"]

BOT_ID = 1 << 50
EPHEMERAL = 64
MAY_POST = 309237763072
"""The permissions that the invitation asks for."""
EPOCH = 1420070400000
SOME_TIME = "2026-01-01T00:00:00+00:00"
PATIENCE = 120
"""Seconds. Only a fault makes anything wait so long, however slow the machine."""

_serial = count()


def snowflake() -> int:
    return (int(time() * 1000) - EPOCH) << 22 | next(_serial) % (1 << 22)


def user(user_id: int) -> Json:
    name = f"user{user_id % 10_000}"
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None, "bot": user_id == BOT_ID}


def everyone(guild_id: int, permissions: int = 0) -> Json:
    """The role that every member has."""
    return {"id": str(guild_id), "name": "@everyone", "permissions": str(permissions)}


async def until(condition: Callable[[], object], what: str) -> None:
    """:raises TimeoutError: naming what never happened."""
    began = monotonic()
    while not condition():
        if (waited := monotonic() - began) > PATIENCE:
            raise TimeoutError(f"Waited in vain for {what}.")
        await asyncio.sleep(min(0.01 + waited / 8, 0.25))


class Mishap(NamedTuple):
    """What one request meets in place of its answer."""

    name: str
    status: int = 0
    """With none, the connection is reset."""
    code: int = 0
    takes_effect: bool = False
    """Whether only the answer is lost."""


RATE_LIMIT = Mishap("429", 429)
PASSING = (
    RATE_LIMIT,
    Mishap("429 from the edge", 429),
    Mishap("500", 500),
    Mishap("503", 503),
    Mishap("reset"),
    Mishap("accepted, then 502", 502, takes_effect=True),
    Mishap("accepted, then 503", 503, takes_effect=True),
    Mishap("accepted, then reset", takes_effect=True),
)
TOO_LATE = Mishap("interaction expired", 404, 10062)
TAKEN = Mishap("acknowledged by another process", 400, 40060)
TOKEN_EXPIRED = Mishap("token expired", 401, 50027)
AUTOMOD = Mishap("blocked by AutoMod", 400, 200000)


class Bar(Enum):
    """A lasting reason for which a channel refuses the bot, as a status and a code."""

    HIDDEN = 403, 50001
    MUTED = 403, 50013
    LOCKED = 403, 160005
    DELETED = 404, 10003


@dataclass(eq=False)
class Message:
    channel: "Channel" = field(repr=False)
    reader: int | None = None
    """The one user who can see it, if it is ephemeral."""
    id: int = field(default_factory=snowflake)
    body: Json = field(default_factory=dict)
    """As the bot sent it, with its edits."""
    files: dict[str, bytes] = field(default_factory=dict, repr=False)
    deleted: bool = False
    sent_at: float = field(default_factory=monotonic)

    @property
    def buttons(self) -> list[Json]:
        return [button for row in self.body.get("components", []) for button in row["components"]]

    @property
    def text(self) -> str:
        """All of its words: in the content, embeds, buttons, alt text and text files."""
        described = [*self.body.get("embeds", []), *self.body.get("attachments", [])]
        parts = [self.body.get("content") or "", *(each.get("description", "") for each in described)]
        parts += [button["label"] for button in self.buttons]
        return "\n".join([*parts, self.files.get("text.txt", b"").decode()])

    def button(self, label: str) -> str:
        """The id of the first button whose label starts so."""
        for button in self.buttons:
            if button["label"].startswith(label):
                return str(button["custom_id"])
        raise LookupError(f"There is no button {label!r} in: {self.text}")

    def payload(self) -> Json:
        files = [
            {"id": str(self.id), "filename": name, "size": len(data), "url": "", "proxy_url": ""}
            for name, data in self.files.items()
        ]
        return {
            "id": str(self.id),
            "type": 0,
            "channel_id": str(self.channel.id),
            "author": user(BOT_ID),
            "content": self.body.get("content") or "",
            "embeds": self.body.get("embeds", []),
            "components": self.body.get("components", []),
            "attachments": files,
            "flags": EPHEMERAL if self.reader else 0,
        }


@dataclass(eq=False)
class Channel:
    guild_id: int
    parent_id: int | None = None
    """A thread has one."""
    id: int = field(default_factory=snowflake)
    bar: Bar | None = None
    archived: bool = False
    posts: list[Message] = field(default_factory=list, repr=False)
    """All that everybody could ever see here, deleted messages included."""
    mishaps: defaultdict[Route, deque[Mishap]] = field(default_factory=lambda: defaultdict(deque), repr=False)
    """What the next requests of each kind will meet."""
    refusals: int = 0
    """The posts that a bar has turned away."""

    def payload(self) -> Json:
        common = {"id": str(self.id), "guild_id": str(self.guild_id), "name": "battles"}
        if self.parent_id is None:
            return common | {"type": 0, "position": 0}
        state = {"archived": self.archived, "locked": self.bar is Bar.LOCKED}
        return common | {
            "type": 11,
            "parent_id": str(self.parent_id),
            "owner_id": str(BOT_ID),
            "message_count": len(self.posts),
            "member_count": 3,
            "thread_metadata": state | {"auto_archive_duration": 10080, "archive_timestamp": SOME_TIME},
        }


class Kind(Enum):
    COMMAND = 2
    TAP = 3
    AUTOCOMPLETE = 4


class Fate(Enum):
    ANSWERED = auto()
    UNANSWERED = auto()
    """The user was not told what came of it, so it may or may not have taken effect."""
    FAILED = auto()
    """Discord told the user that it had failed, so it must not take effect."""


@dataclass(eq=False)
class Interaction:
    kind: Kind
    channel: Channel
    user_id: int
    data: Json
    tapped: Message | None = None
    permissions: int = 0
    id: int = field(default_factory=snowflake)
    token: str = field(default_factory=lambda: f"secret-{token_urlsafe(24)}", repr=False)
    sent_at: float = field(default_factory=monotonic)
    acknowledged_at: float | None = None
    settled_at: float | None = None
    original: Message | None = None
    """The message that the acknowledgement made, or undertook to edit."""
    answer: Message | None = None
    choices: list[Json] = field(default_factory=list)
    struck: set[Route] = field(default_factory=set)
    """Each of its requests meets at most one mishap."""
    fate: asyncio.Future[Fate] = field(default_factory=asyncio.Future)

    def settle(self, fate: Fate) -> None:
        if not self.fate.done():
            self.settled_at = monotonic()
            self.fate.set_result(fate)

    @property
    def shown(self) -> Message:
        if self.answer is None:
            raise LookupError("The interaction was not answered.")
        return self.answer

    def payload(self) -> Json:
        member = {"user": user(self.user_id), "roles": [], "flags": 0, "permissions": str(self.permissions)}
        return {
            "id": str(self.id),
            "application_id": str(BOT_ID),
            "type": self.kind.value,
            "token": self.token,
            "version": 1,
            "guild_id": str(self.channel.guild_id),
            "channel": self.channel.payload(),
            "member": member,
            "data": self.data,
            "app_permissions": str(0 if self.channel.bar in (Bar.HIDDEN, Bar.MUTED) else MAY_POST),
            "attachment_size_limit": 10 << 20,
        } | ({"message": self.tapped.payload()} if self.tapped else {})
