"""The public facts of a card game, from which every report, arrow and replay is made."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from engine.ancients.pieces import PieceId
from engine.ancients.scoring import Scoring
from engine.ancients.units import Face
from engine.game import Event, Side
from engine.hexes import Hex

RollKind: TypeAlias = Literal["attack", "battle-back", "first-strike", "fire"]
MoveKind: TypeAlias = Literal["move", "advance", "retreat", "evade", "flight"]
Cause: TypeAlias = Literal["hits", "retreat", "marsh", "rampage", "crushed", "check", "escape", "trapped"]


@dataclass(slots=True)
class CardPlayed(Event):
    side: Side
    turn: int
    card: str
    acting: str
    """What it does: itself, the card that it copies, ``one-unit`` or ``nothing``."""
    free: bool = False
    """Given by the scenario, not from the hand."""


@dataclass(slots=True)
class CommandRolled(Event):
    """The dice of Rally or I Am Spartacus."""

    side: Side
    faces: tuple[Face, ...]


@dataclass(slots=True)
class Rallied(Event):
    """One block back."""

    unit: PieceId
    at: Hex


@dataclass(slots=True)
class Called(Event):
    side: Side
    card: str


@dataclass(slots=True)
class Placed(Event):
    piece: PieceId
    at: Hex


@dataclass(slots=True)
class Moved(Event):
    piece: PieceId
    kind: MoveKind
    path: tuple[Hex, ...]
    """From the hex that it left."""


@dataclass(slots=True)
class Left(Event):
    """A piece goes out of play without being eliminated."""

    piece: PieceId
    at: Hex
    kind: MoveKind


@dataclass(slots=True)
class Declared(Event):
    unit: PieceId
    origin: Hex
    target: PieceId
    at: Hex
    fire: bool
    bonus: bool
    """A bonus close combat, or a second shot."""


@dataclass(slots=True)
class Answered(Event):
    """A defender's choice. Standing is told only when the unit could have evaded."""

    unit: PieceId
    choice: Literal["stand", "evade", "first-strike", "wall", "no-battle-back"]


@dataclass(slots=True)
class Rolled(Event):
    kind: RollKind
    roller: PieceId
    origin: Hex
    target: PieceId
    at: Hex
    scoring: Scoring
    reasons: tuple[str, ...]
    faces: tuple[Face, ...]
    """Those past ``scoring.dice`` are re-rolls."""
    saves: tuple[int, ...]
    ignored: int
    """Symbols and swords that the target ignored."""
    saved: int
    hits: int
    flags: int


@dataclass(slots=True)
class Risked(Event):
    """A roll that only a piece's own symbol can make hurt: a leader's check or escape, marsh or rampage."""

    piece: PieceId
    at: Hex
    cause: Cause
    faces: tuple[Face, ...]
    hits: int


@dataclass(slots=True)
class FlagsIgnored(Event):
    """The choice of a unit that could ignore flags, even if it ignored none."""

    unit: PieceId
    ignored: int
    flags: int
    reasons: tuple[str, ...]


@dataclass(slots=True)
class Rampaged(Event):
    unit: PieceId
    at: Hex


@dataclass(slots=True)
class Lost(Event):
    """Blocks removed, or a leader killed."""

    piece: PieceId
    at: Hex
    cause: Cause
    blocks: int
    left: int
    banners: int
    """What the enemy scores for it."""


@dataclass(slots=True)
class Scored(Event):
    """Banners won or lost by a special rule."""

    side: Side
    banners: int
    special: str


@dataclass(slots=True)
class ChanceRolled(Event):
    special: str
    faces: tuple[Face, ...]
    counts: bool


@dataclass(slots=True)
class Happened(Event):
    """An event of a special rule."""

    special: str


@dataclass(slots=True)
class HandChanged(Event):
    side: Side
    size: int
    discarded: tuple[str, ...]


@dataclass(slots=True)
class TerrainChanged(Event):
    at: Hex
    before: tuple[str, ...]
    after: tuple[str, ...]


@dataclass(slots=True)
class Reshuffled(Event):
    pass


@dataclass(slots=True)
class TurnEnded(Event):
    side: Side


EVENTS = (
    CardPlayed, CommandRolled, Rallied, Called, Placed, Moved, Left, Declared, Answered, Rolled, Risked,
    FlagsIgnored, Rampaged, Lost, Scored, ChanceRolled, Happened, HandChanged, TerrainChanged, Reshuffled,
    TurnEnded,
)  # fmt: skip
