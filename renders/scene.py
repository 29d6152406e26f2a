"""What a map shows, in terms that no rule set owns. Presenters make scenes, and painters draw them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from engine.game import Side
from engine.hexes import Hex


class Ground(NamedTuple):
    """One hex of the board. It is a tuple, since every picture hashes hundreds."""

    at: Hex
    terrain: tuple[str, ...] = ()
    """Kinds of terrain, lowest first; none for open ground."""
    height: int = 0
    slope: bool = False
    ramparts: tuple[int, ...] = ()
    """The protected edges, as places in ``Grid.steps``."""


@dataclass(frozen=True)
class Board:
    """The part of a map that seldom changes. It is hashable, so that its picture can be kept."""

    rows: int
    columns: int
    ground: tuple[Ground, ...]
    """Every hex in play."""
    roads: tuple[tuple[Hex, ...], ...] = ()
    dividers: tuple[int, ...] = ()
    """Lines between sections, in half hexes from the left."""
    sections: tuple[str, ...] = ()
    """The names of the sections, from the left of whoever is looking."""


@dataclass(frozen=True)
class Counter:
    """A unit."""

    at: Hex
    side: Side
    figure: str
    """Which drawing stands for it."""
    code: str
    """Up to four letters for its type."""
    weight: Literal["light", "medium", "heavy"]
    strength: int
    """Blocks or stands left."""
    full_strength: int
    special: str = ""
    """The name of special troops, such as ``Levy``."""
    facing: int | None = None
    """The corner that it faces, by the clock."""
    column: bool = False
    disorder: int = 0
    frenzied: bool = False


@dataclass(frozen=True)
class Standard:
    """A leader or a general, alone or with the unit in his hex."""

    at: Hex
    side: Side
    name: str


@dataclass(frozen=True)
class Arrow:
    path: tuple[Hex, ...]
    side: Side
    kind: Literal["move", "charge", "attack", "fire", "retreat", "plan"]


@dataclass(frozen=True)
class Loss:
    at: Hex
    side: Side
    count: int
    destroyed: bool = False


@dataclass(frozen=True)
class Objective:
    hexes: tuple[Hex, ...]
    name: str
    holder: Side | None = None


@dataclass(frozen=True)
class Mark:
    """A hex pointed out to the player who is choosing."""

    at: Hex
    kind: Literal["selected", "ordered", "option", "target"]


@dataclass(frozen=True)
class Tally:
    """A side's corner of the heading."""

    name: str
    points: int
    target: int | None = None
    """Banners needed, which are drawn one by one. With none, the points are shown as a number."""
    note: str = ""


@dataclass(frozen=True)
class Scene:
    board: Board
    title: str
    caption: str
    """The turn and the card played, or the result."""
    tallies: tuple[Tally, Tally]
    counters: Sequence[Counter] = ()
    standards: Sequence[Standard] = ()
    arrows: Sequence[Arrow] = ()
    losses: Sequence[Loss] = ()
    objectives: Sequence[Objective] = ()
    marks: Sequence[Mark] = ()
    crop: bool = False
    """Show only the part of the board where something is."""
    seat: Side = 0
    """The side whose edge is at the bottom of the picture."""

    def __hash__(self) -> int:
        """So that a picture can be kept. Presenters give lists, but never change them afterwards."""
        return hash((self.caption, self.tallies, self.seat, *self.arrows, *self.marks))


@dataclass(frozen=True)
class CardFace:
    """A command card, as it is drawn in a hand."""

    title: str
    text: str
    kind: Literal["section", "troop", "leadership", "tactic"]
    emblem: str = ""
    """The card's id, which picks its drawing."""
    sections: tuple[int, int, int] = (0, 0, 0)
    """Orders for the left, center and right."""
    note: str = ""
    """What it could order just now."""
