"""What happens, in the order that it happens. Nothing is told until both sides have sealed.

A unit or a general is its place in ``Field.troops`` or ``Field.generals``, which outlive it.
"""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from engine.game import Event, Side
from engine.hexes import Hex
from engine.warfare.combat import Blow
from engine.warfare.field import Aspect
from engine.warfare.orders import Kind

How: TypeAlias = Literal[
    "advance",
    "charge",
    "relieve",
    "deploy",
    "retreat",
    "march",
    "run",  # skirmish foot, from formed troops
    "fall-back",  # relieved by Roman Order
    "push-back",
    "follow-up",
    "pursuit",
]
Cause: TypeAlias = Literal[
    "slope",
    "passing-through",
    "leaving-combat",
    "combat",
    "hemmed-in",  # beaten, with an enemy in the way back
    "morale",
    "missiles",
    "dispersed",  # skirmish foot with nowhere to run
]
Shock: TypeAlias = Literal["friend-routed", "general-fell", "flank-charge", "missiles", "relieved"]
Why: TypeAlias = Literal[
    "attacked",  # ``other`` reached it before it could act
    "fell-short",  # it did not reach ``other``
    "blocked",  # it could get no nearer
    "enemy-near",  # the march was stopped, or never began
    "target-gone",  # ``other`` had routed
    "target-escaped",  # ``other`` retreated from the charge
    "no-combat",  # ``other`` no longer needed relief
    "no-shot",  # ``other`` was out of range, out of sight or in combat
]


@dataclass(slots=True)
class Deployed(Event):
    """The screen is lifted."""


@dataclass(slots=True)
class TurnBegan(Event):
    turn: int
    orders: list[tuple[int, Kind]]
    """The orders turned face up. Where each unit was bound stays secret."""


@dataclass(slots=True)
class Initiative(Event):
    rolls: list[tuple[int, int]]
    """The bottom and top sides' D6, rolled until they differ."""
    winner: Side
    first: Side


@dataclass(slots=True)
class GeneralMoved(Event):
    general: int
    unit: int
    origin: Hex
    at: Hex
    fled: bool = False


@dataclass(slots=True)
class Moved(Event):
    unit: int
    how: How
    path: tuple[Hex, ...]
    """From the hex that it left."""
    charge_die: int = 0
    """Inches added."""
    slope_die: int = 0
    """Inches lost."""
    road: bool = False


@dataclass(slots=True)
class Reformed(Event):
    """A Deploy order was carried out."""

    unit: int
    at: Hex
    facing: int
    column: bool
    changed_formation: bool


@dataclass(slots=True)
class Engaged(Event):
    unit: int
    target: int
    at: Hex
    target_at: Hex
    aspect: Aspect
    charged: bool
    countered: bool
    """Whether the target counts as charging too."""


@dataclass(slots=True)
class Relieved(Event):
    """Roman Order: *unit* has taken the place of *friend*."""

    unit: int
    friend: int
    at: Hex


@dataclass(slots=True)
class Overtaken(Event):
    """An order that could not be carried out as written."""

    unit: int
    at: Hex
    order: Kind | Literal["shoot"]
    why: Why
    other: int | None = None


@dataclass(slots=True)
class Frenzied(Event):
    unit: int
    at: Hex


@dataclass(slots=True)
class Shot(Event):
    unit: int
    target: int
    at: Hex
    target_at: Hex
    needs: int
    rolls: tuple[int, ...]
    hits: int
    expected: float


@dataclass(slots=True)
class Strike:
    """One unit's part in a round of combat."""

    unit: int
    target: int
    at: Hex
    target_at: Hex
    blow: Blow
    die: int
    """Its opposed D6."""
    edge: int
    """What that added to the chance."""
    needs: int
    rolls: tuple[int, ...]
    hits: int
    expected: float
    """The hits to be expected before any die was rolled."""


@dataclass(slots=True)
class Fought(Event):
    """One round among units that are in combat with one another. Its results follow."""

    strikes: list[Strike]
    losers: list[int]


@dataclass(slots=True)
class Lost(Event):
    unit: int
    at: Hex
    figures: int
    stands: int


@dataclass(slots=True)
class Disordered(Event):
    unit: int
    at: Hex
    disorder: int
    """1 or 2. A third is told as :class:`Routed`."""
    cause: Cause


@dataclass(slots=True)
class Routed(Event):
    unit: int
    at: Hex
    cause: Cause
    stands: int
    """The stands that went with it: none if it was destroyed to the last figure."""


@dataclass(slots=True)
class Stood(Event):
    """A loser with no room to give ground, or a winner that did not follow."""

    unit: int
    at: Hex
    why: Literal["no-room", "level-top", "defending", "still-fighting"]


@dataclass(slots=True)
class MoraleTested(Event):
    unit: int
    at: Hex
    shock: Shock
    needs: int
    roll: int
    passed: bool


@dataclass(slots=True)
class GeneralRisked(Event):
    general: int
    at: Hex
    falls_on: int
    """He falls on this or less, or with no unit left to flee to."""
    roll: int
    fell: bool


@dataclass(slots=True)
class Recovered(Event):
    unit: int
    at: Hex
    disorder: int


@dataclass(slots=True)
class HeadChanged(Event):
    head: int
    """Its place in ``Field.heads``."""
    holder: Side | None
    former: Side | None


@dataclass(slots=True)
class TurnEnded(Event):
    turn: int
    scores: tuple[int, int]
    broken: tuple[Side, ...]


EVENTS = (
    Deployed,
    TurnBegan,
    Initiative,
    GeneralMoved,
    Moved,
    Reformed,
    Engaged,
    Relieved,
    Overtaken,
    Frenzied,
    Shot,
    Fought,
    Lost,
    Disordered,
    Routed,
    Stood,
    MoraleTested,
    GeneralRisked,
    Recovered,
    HeadChanged,
    TurnEnded,
)
