"""What a player can do. ``language`` turns these to and from typed orders."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from engine.ancients.pieces import PieceId
from engine.hexes import Hex


@dataclass(frozen=True, slots=True)
class Play:
    card: str


@dataclass(frozen=True, slots=True)
class Call:
    """Give up a card for reinforcements."""

    card: str


@dataclass(frozen=True, slots=True)
class Place:
    piece: PieceId
    at: Hex


@dataclass(frozen=True, slots=True)
class Pick:
    """One more of the card's orders, or one block under Rally. It may come between moves, but before any roll."""

    piece: PieceId


@dataclass(frozen=True, slots=True)
class Order:
    """All the rest of the card's orders, or of Rally's blocks."""

    pieces: tuple[PieceId, ...]


@dataclass(frozen=True, slots=True)
class Move:
    piece: PieceId
    to: Hex
    """``OFF`` for an exit."""
    via: tuple[Hex, ...] = ()
    """Every hex on the way; with none, the shortest path."""


@dataclass(frozen=True, slots=True)
class Attack:
    unit: PieceId
    target: PieceId


@dataclass(frozen=True, slots=True)
class Advance:
    extra: Hex | None = None
    """Where cavalry goes on to."""


@dataclass(frozen=True, slots=True)
class Evade:
    to: Hex | None = None


@dataclass(frozen=True, slots=True)
class Ignore:
    flags: int


@dataclass(frozen=True, slots=True)
class Retreat:
    path: tuple[Hex, ...]


@dataclass(frozen=True, slots=True)
class Doctrine:
    topic: str
    choice: str
    unit: PieceId | None = None


@dataclass(frozen=True, slots=True)
class Word:
    """An order that is a single word."""

    word: Literal["end", "hold", "stand", "first-strike", "battle-back"]


EVADE = Evade()
END = Word("end")
HOLD = Word("hold")
STAND = Word("stand")
FIRST_STRIKE = Word("first-strike")
BATTLE_BACK = Word("battle-back")

Action: TypeAlias = (
    Play | Call | Place | Pick | Order | Move | Attack | Advance | Evade | Ignore | Retreat | Doctrine | Word
)
