"""What the referee is told, and what it tells. None of it can reach the database."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum, auto
from typing import Any

from engine.game import Event, Game, Score, Side
from engine.scenario import Scenario


@dataclass(frozen=True)
class Caller:
    """Who asks, and where. Only Discord's own word belongs here, apart from *battle_id*."""

    guild_id: int
    channel_id: int
    user_id: int
    interaction_id: int = 0
    """Goes into the seed, when the call is a challenge or accepts one."""
    battle_id: int | None = None
    """The battle that a button names. With none, the channel's latest is meant."""
    parent_id: int | None = None
    """The channel that holds this thread."""
    moderator: bool = False
    """May close a battle."""
    manager: bool = False
    """Has Manage Server."""


@dataclass(frozen=True)
class Terms:
    """What a challenger proposes."""

    scenario: str
    side: str
    """A side's id or name, or ``random``."""
    opponent_id: int | None = None
    computer: str | None = None
    """A level. With neither this nor an opponent, anybody may accept."""
    options: Sequence[str] = ()
    live: bool = False
    """Defenders are asked, instead of being answered for."""
    deadline_hours: int | None = None
    rated: bool = True


class Status(StrEnum):
    CHALLENGE = auto()
    PLAYING = auto()
    PAUSED = auto()
    OVER = auto()
    CANCELLED = auto()
    """A challenge that never became a game."""


class Ending(StrEnum):
    PLAYED = auto()
    RESIGNED = auto()
    AGREED = auto()
    CLAIMED = auto()
    CLOSED = auto()
    DECLINED = auto()
    WITHDRAWN = auto()
    LAPSED = auto()


class Offer(StrEnum):
    DRAW = auto()
    PAUSE = auto()


@dataclass(frozen=True)
class Commander:
    """Who holds a side, as everybody may know it."""

    name: str
    """The army's name, as plain text."""
    user_id: int | None
    """None for a computer, an open seat or a forgotten user."""
    computer: str | None
    substitute_id: int | None
    """Who has been asked to take the seat over."""
    waiting: bool
    waiting_since: datetime | None
    deadline_at: datetime | None
    score: Score
    rating_change: float | None


@dataclass(frozen=True)
class Battle:
    """The public facts of a challenge or a game. They can be read even when its state cannot."""

    id: int
    guild_id: int
    channel_id: int
    status: Status
    scenario_id: str
    title: str
    rules: str
    options: tuple[str, ...]
    live: bool
    deadline_hours: int | None
    rated: bool
    commitment: str
    """The hash of the dice's secret."""
    contributions: tuple[str, ...]
    """What the players' interactions added to the seed."""
    challenger: Side
    commanders: tuple[Commander, ...]
    """By side."""
    turn: int
    offer: Offer | None
    offered_by: Side | None
    ending: Ending | None
    winner: Side | None
    reason: str
    """Why it ended, as a sentence of plain text."""
    is_rematch: bool
    message_id: int | None
    """The last message posted."""
    parked: str | None
    """Why Discord refuses its posts, until one gets through."""

    @property
    def waiting_for(self) -> tuple[Side, ...]:
        return tuple(side for side, commander in enumerate(self.commanders) if commander.waiting)

    def side_of(self, user_id: int) -> Side | None:
        users = [commander.user_id for commander in self.commanders]
        return users.index(user_id) if user_id in users else None

    def awaits(self, user_id: int) -> bool:
        """Whether that user owes orders, or an answer to the challenge."""
        side = self.side_of(user_id)
        if self.status == Status.CHALLENGE:
            return side == 1 - self.challenger
        return self.status == Status.PLAYING and side in self.waiting_for


@dataclass(frozen=True)
class Preferences:
    reminder_hours: int = 24
    """The wait before a first reminder; 0 for none."""
    own_side_up: bool = False
    """Draw my private maps with my own edge at the bottom."""
    text_board: bool = False
    """Add the map as text, for a screen reader."""


@dataclass(frozen=True)
class Seat:
    """What one player sees. It is private."""

    battle: Battle
    side: Side
    revision: int
    """Goes into buttons, and comes back with a tap."""
    focus: str = field(repr=False)
    view: Game[Any] = field(repr=False)
    """With the draft carried out."""
    draft: tuple[str, ...] = field(repr=False)
    """The steps that undo takes back one by one."""
    events: Sequence[Event] = field(repr=False)
    """This turn's so far, the draft's included."""
    last_events: Sequence[Event] = field(repr=False)
    """The turn before's, while this one has none."""
    preferences: Preferences


@dataclass(frozen=True)
class Refused:
    number: int
    """The order's place in the batch, from 1."""
    order: str = field(repr=False)
    reason: str = field(repr=False)


@dataclass(frozen=True)
class Batch:
    """What came of some orders. Those taken are on disk; those after a refused one were not tried."""

    seat: Seat
    taken: tuple[str, ...] = field(default=(), repr=False)
    refused: Refused | None = None
    untried: tuple[str, ...] = field(default=(), repr=False)
    events: Sequence[Event] = ()
    """What became final."""
    stale: bool = False
    """The tap came from an out-of-date panel, and changed nothing."""


@dataclass(frozen=True)
class Position:
    """A spectator's view at the end of a turn, or now, with the events that led to it."""

    turn: int
    view: Game[Any] = field(repr=False)
    events: Sequence[Event] = field(repr=False)


@dataclass(frozen=True)
class Pair:
    """A battle and its rematch added up, by each player's side in the rematch."""

    scores: tuple[Score, ...]
    winner: Side | None


@dataclass(frozen=True)
class Standing:
    user_id: int
    rank: int
    rating: int
    wins: int
    losses: int
    draws: int


@dataclass(frozen=True)
class Career:
    standing: Standing | None
    """None before a first rated game."""
    recent: Sequence[Battle]


@dataclass(frozen=True)
class Entry:
    """A scenario that a server can play."""

    id: str
    title: str
    rules: str
    options: Mapping[str, str]
    uploaded: bool


@dataclass(frozen=True)
class Uploaded:
    entry: Entry
    scenario: Scenario = field(repr=False)
    warnings: tuple[str, ...]
    replaced: bool


@dataclass(frozen=True)
class Suggestion:
    orders: tuple[str, ...] = field(repr=False)
    reason: str = field(repr=False)
    revision: int
    """The seat's revision that it was made for."""
