"""The keys of a ``warfare`` scenario file."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal, TypeAlias

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field

from engine.scenario import Army, Id, Loose, Name, Problem, Scenario, Several, Table
from engine.warfare.checks import problems
from engine.warfare.numbers import Grade, Missile, Numbers, Stands, WeaponId

MAX_UNITS = 40

Arm: TypeAlias = Annotated[Literal["foot", "cavalry", "elephant"], Loose]
Density: TypeAlias = Annotated[Literal["close", "loose", "skirmish"], Loose]
Figure: TypeAlias = Annotated[
    Literal[
        "light-infantry",
        "light-sling",
        "light-bow",
        "auxilia",
        "medium-infantry",
        "warriors",
        "heavy-infantry",
        "light-cavalry",
        "light-bow-cavalry",
        "medium-cavalry",
        "heavy-cavalry",
        "cataphract-cavalry",
        "camel",
        "heavy-chariot",
        "elephant",
        "phalanx",
        "legionary",
        "spearman",
    ],
    Loose,
]
HexName: TypeAlias = Annotated[str, Field(max_length=20)]
RowLetter: TypeAlias = Annotated[
    str, Field(pattern="^[A-Z]$"), BeforeValidator(lambda letter: str(letter).strip().upper())
]
Row: TypeAlias = Annotated[str, Field(max_length=200), AfterValidator(lambda row: "".join(row.lower().split()))]
Symbol: TypeAlias = Annotated[str, Field(pattern="^[a-z0-9]$"), Loose]


class Ground(Table):
    height: Annotated[int, Field(ge=0, le=4)] = 0
    """0 for the plain, up to 4 for a summit."""
    slope: bool = False
    """Whether it is light delaying terrain."""


class Head(Table):
    name: Name
    summit: Annotated[Several[HexName], Field(min_length=1, max_length=12)]
    """The hexes on which troops claim it."""
    points: Annotated[int, Field(ge=0, le=10_000)] = 100
    """What it is worth when the game ends."""


class TroopType(Table):
    name: Name | None = None
    """The name in reports. The default is the type's id."""
    code: Annotated[str, Field(pattern="^[A-Za-z0-9]{1,4}$")] | None = None
    """Up to four letters for the map. The default is the start of the id."""
    figure: Figure | None = None
    """The drawing on the map. The default follows from the arm, order and weapons."""
    arm: Arm = "foot"
    order: Density
    """How closely the men stand. Cavalry that are not skirmishers are heavy cavalry."""
    stands: Stands
    strength: Annotated[int, Field(ge=1, le=6)]
    """Figures in a stand."""
    armour: Annotated[int, Field(ge=0, le=3)] = 0
    grade: Grade = "average"
    """Morale."""
    weapon: WeaponId = "sidearm"
    """What it fights with in close combat."""
    missile: Missile | None = None
    """What it shoots, if anything."""
    points: Annotated[int, Field(ge=1, le=1000)]
    """The value of one stand."""
    roman_order: bool = False
    """Whether it can relieve, and be relieved by, another such unit."""


class UnitEntry(Table):
    name: Name | None = None
    """The name in orders and reports. The default is the unit's id."""
    type: Id
    """One of the battle's ``troops``."""
    general: Id
    """Whose orders it takes."""
    zone: Id
    """Where it is deployed."""
    stands: Stands | None = None
    """Replaces the type's."""
    grade: Grade | None = None
    """Replaces the type's."""


class GeneralEntry(Table):
    name: Name | None = None
    """The name in orders and reports. The default is his id."""
    orders: Annotated[int, Field(ge=3, le=6)]
    """Orders a turn."""
    with_: Id
    """The unit that he starts with."""


class Zone(Table):
    hexes: Several[HexName]
    """Hexes, or runs along a row such as ``C4-C9``."""
    column: bool = False
    """Whether formed units here must start in road column."""


class Host(Army):
    generals: Annotated[Mapping[Id, GeneralEntry], Field(min_length=1, max_length=8)]
    units: Annotated[Mapping[Id, UnitEntry], Field(min_length=1, max_length=MAX_UNITS)]
    zones: Annotated[Mapping[Id, Zone], Field(min_length=1, max_length=MAX_UNITS)]
    deployment: Annotated[Mapping[Id, HexName], Field(max_length=MAX_UNITS)]
    """Each unit's hex, unless its player chooses another in its zone."""


class WarfareScenario(Scenario):
    """A battle under the ``warfare`` rules."""

    model_config = ConfigDict(title="Battle")

    turns: Annotated[int, Field(ge=1, le=50)] = 14
    """The game ends after this turn."""
    map: Annotated[Mapping[RowLetter, Row], Field(min_length=2)]
    """Each row of the table from its hex 1, a symbol to a hex, with ``-`` for no hex."""
    ground: Annotated[Mapping[Symbol, Ground], Field(max_length=20)] = {}
    """More symbols for the map, each a letter or a digit."""
    roads: Annotated[tuple[Several[HexName], ...], Field(max_length=10)] = ()
    """Each road's hexes, from one end to the other."""
    heads: Annotated[tuple[Head, ...], Field(max_length=10)] = ()
    """The hills that are worth points."""
    troops: Annotated[Mapping[Id, TroopType], Field(max_length=2 * MAX_UNITS)]
    """The types of unit."""
    numbers: Numbers = Numbers()
    sides: Mapping[Id, Host]

    def own_problems(self) -> Iterator[Problem]:
        return problems(self)
