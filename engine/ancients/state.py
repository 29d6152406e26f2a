"""Everything that changes during a card game, as plain data."""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Literal, Self

from engine.ancients.pieces import PieceId
from engine.ancients.units import Face
from engine.game import Outcome, Side
from engine.hexes import Hex

HIDDEN = ""
"""A card that a view does not show."""


@dataclass(slots=True)
class Turn:
    """One player-turn. Its fields are replaced and never changed in place, so a shallow copy is enough."""

    side: Side
    card: str = ""
    """The card from the hand, once it is played."""
    acting: str = ""
    """The card that is carried out, which differs under Counter Attack."""
    changes: tuple[int, ...] = ()
    """Which of the battle's card rules apply to it."""
    fallback: bool = False
    sections: tuple[int, ...] = (0, 1, 2)
    """Where a copied Leadership Any Section must start (CARD-X2)."""
    limit: int = 0
    """The most orders."""
    faces: tuple[Face, ...] = ()
    origins: tuple[Hex, ...] = ()
    """Where each piece stood when the card was played, which is what orders go by (ORD-3)."""
    eligible: tuple[PieceId, ...] = ()

    picks: tuple[PieceId, ...] = ()
    """The card's orders so far. Under Rally a unit stands once for each block."""
    ordered: tuple[PieceId, ...] = ()
    ordering: bool = True
    """Whether more orders may be given."""
    step: Literal["move", "battle", "second-move"] = "move"

    moved: tuple[PieceId, ...] = ()
    spent: tuple[PieceId, ...] = ()
    """Pieces with no move left in this step."""
    halted: tuple[PieceId, ...] = ()
    """Pieces that terrain stopped."""
    charging: tuple[PieceId, ...] = ()
    no_attack: tuple[PieceId, ...] = ()
    no_fire: tuple[PieceId, ...] = ()
    battled: tuple[PieceId, ...] = ()

    momentum: tuple[PieceId, Hex, bool] | None = None
    """A unit that may advance, where to, and whether from its first attack."""
    again: PieceId | None = None
    """A unit that may now make a bonus close combat, or take its second shot."""

    def copy(self) -> Self:
        return type(self)(*_turn_values(self))


_turn_values = attrgetter(*(field.name for field in fields(Turn)))


@dataclass(slots=True)
class State:
    """Lists hold a value for each piece, or for each side."""

    at: list[Hex]
    blocks: list[int]
    hands: list[tuple[str, ...]]
    hand_sizes: list[int]
    deck: tuple[str, ...]
    """In no order that matters: each draw is a fresh chance."""
    turn: Turn
    discards: tuple[str, ...] = ()
    doctrines: list[dict[str, str]] = field(default_factory=lambda: [{}, {}])
    number: int = 0
    """The player-turn, counted over both sides."""
    turns: list[int] = field(default_factory=lambda: [0, 0])
    """How many turns each side has begun."""
    last_card: str = ""
    """What a Counter Attack would now carry out."""
    last_sections: tuple[int, ...] = (0, 1, 2)

    banners: list[int] = field(default_factory=lambda: [0, 0])
    losses: list[int] = field(default_factory=lambda: [0, 0])
    outcome: Outcome | None = None

    whole: tuple[PieceId, ...] = ()
    """The units in this combat that began it at full strength (UNIT-5)."""
    checked: tuple[PieceId, ...] = ()
    """The leaders who have had this combat's casualty check (LDR-5)."""

    gone: tuple[PieceId, ...] = ()
    """Pieces that are out of play for good."""
    reserves: tuple[PieceId, ...] = ()
    """Pieces that are due, and wait to be placed."""
    arrived: tuple[PieceId, ...] = ()
    """Pieces placed since their side's last turn ended."""
    happened: tuple[str, ...] = ()
    cue_counts: dict[int, int] = field(default_factory=dict)
    """How often each of the battle's triggers has had its cue."""
    taken: dict[str, tuple[int, ...]] = field(default_factory=dict)
    """By objective and side: the hexes captured, or the pieces that left."""
    scored: dict[str, int] = field(default_factory=dict)
    """By objective and side: the banners that it now gives."""
    terrain: tuple[tuple[Hex, tuple[str, ...]], ...] = ()
    """The hexes whose terrain has changed."""
