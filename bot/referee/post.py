"""A post that a channel is owed, with all that is needed to write it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum, auto
from typing import Any

from bot.referee.values import Battle, Pair
from engine.game import Event, Game, Side


class Kind(StrEnum):
    """What a post is for. "The side" is :attr:`Post.side`."""

    CHALLENGE = auto()
    """The side challenges. It must show the commitment."""
    CANCELLED = auto()
    OPENING = auto()
    """The battle begins. Against a computer it is the first post, and must show the commitment."""
    TURN = auto()
    """A turn has ended."""
    WAITING = auto()
    """Within a turn, the side asked or answered a question, or sealed or unsealed."""
    FINAL = auto()
    REMINDER = auto()
    OVERDUE = auto()
    """The side has missed its deadline, and the other may claim or extend."""
    EXTENDED = auto()
    """The side has been given more time."""
    DRAW_OFFERED = auto()
    PAUSE_OFFERED = auto()
    OFFER_DECLINED = auto()
    PAUSED = auto()
    RESUMED = auto()
    SEAT_OFFERED = auto()
    """The side's player asks a substitute to take over."""
    SEAT_DECLINED = auto()
    SEAT_TAKEN = auto()


@dataclass(frozen=True)
class Post:
    """A post that one process has claimed. It holds nothing that a spectator may not see."""

    battle: Battle
    """As it is now, which can be later than the post."""
    number: int
    kind: Kind
    nonce: str
    side: Side | None
    ping: tuple[int, ...]
    """User ids."""
    pinged_sides: tuple[Side, ...]
    attempt: int
    """From 1."""
    tried_at: datetime | None
    """When an earlier attempt began. If there was one, look in the channel before sending again."""
    turn: int
    """The turn that the events belong to."""
    view: Game[Any] | None = field(default=None, repr=False)
    """The position then. None for a challenge or a notice, or when the battle cannot be read."""
    events: Sequence[Event] = field(default=(), repr=False)
    """Those that no earlier post has told."""
    turn_events: Sequence[Event] = field(default=(), repr=False)
    """The whole turn's so far, for the headline and the arrows."""
    all_events: Sequence[Event] = field(default=(), repr=False)
    """The whole game's, in a final post."""
    record: bytes | None = field(default=None, repr=False)
    checksum: str = ""
    """The record's. Shown in the final post, it ties the file to the game."""
    pair: Pair | None = None
