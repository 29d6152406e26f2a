"""What is on the table. Once the armies have appeared, all of it is public."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

from pydantic import Field as Stored
from pydantic import InstanceOf

from engine.game import Outcome, Side
from engine.hexes import Area, Hex, lying_in
from engine.storage import from_data, to_data
from engine.warfare.field import FORWARD, Aspect, Field
from engine.warfare.paces import Pace
from engine.warfare.troops import Troop

GOOD, DISORDERED, FRAGMENTED, ROUTED = range(4)
STATES = ("good", "disordered", "fragmented", "routed")


@dataclass(slots=True, eq=False)
class Unit:
    troop: Annotated[InstanceOf[Troop], Stored(exclude=True)]
    id: int
    side: Side
    at: Hex
    facing: int
    column: bool
    figures: int
    disorder: int = GOOD
    frenzied: bool = False
    impetus: Literal["", "charging", "following up"] = ""
    """What it brings to its next round of combat."""
    foes: tuple[int, ...] = ()
    """The enemies that it is in combat with."""
    fought: tuple[int, ...] = ()
    """Those of them against whom the first round is over."""

    @property
    def stands(self) -> int:
        return -(-self.figures // self.troop.strength)

    @property
    def value(self) -> int:
        """The army points of its surviving stands."""
        return self.stands * self.troop.points

    @property
    def pace(self) -> Pace:
        """Its tactical move."""
        return self.troop.paces[self.column]["advance"]

    def copy(self) -> "Unit":
        return Unit(
            self.troop,
            self.id,
            self.side,
            self.at,
            self.facing,
            self.column,
            self.figures,
            self.disorder,
            self.frenzied,
            self.impetus,
            self.foes,
            self.fought,
        )


@dataclass(slots=True)
class _Saved:
    turn: int
    units: list[Unit]
    generals: list[tuple[int, int]]
    outcome: Outcome | None


class Position:
    """Change where units are and how they face only through the methods, which keep the indexes right."""

    __slots__ = (
        "_armies",
        "_clear_of_enemy",
        "_clear_of_fronts",
        "at",
        "field",
        "formed",
        "generals",
        "held",
        "outcome",
        "turn",
        "units",
    )

    def __init__(
        self, field: Field, turn: int, units: list[Unit], generals: dict[int, int], outcome: Outcome | None
    ) -> None:
        self.field, self.turn, self.outcome = field, turn, outcome
        self.units = {unit.id: unit for unit in units}
        """The units on the table. One that is missing has routed, or on turn 0 is hidden."""
        self.generals = generals
        """The unit that each general rides with. One who is missing has fallen, or is hidden."""
        self.at: dict[Hex, Unit] = {}
        self.held: list[Area] = [0, 0]
        """The hexes of each side's units."""
        self.formed: list[Area] = [0, 0]
        """The same, without skirmishers."""
        self._armies: list[tuple[Unit, ...] | None] = [None, None]
        self._clear_of_fronts: list[Area | None] = [None, None]
        self._clear_of_enemy: list[Area | None] = [None, None]
        for unit in units:
            self.at[unit.at] = unit
            self._flip(unit, 1 << unit.at)

    @classmethod
    def start(cls, field: Field) -> Self:
        units = [Unit(t, t.id, t.side, t.start, FORWARD[t.side], t.starts_in_column, t.figures) for t in field.troops]
        return cls(field, 0, units, {general.id: general.starts_with for general in field.generals}, None)

    @classmethod
    def load(cls, field: Field, data: dict[str, Any]) -> Self:
        units = [{**unit, "troop": field.troops[unit["id"]]} for unit in data["units"]]
        saved = from_data(_Saved, {**data, "units": units})
        return cls(field, saved.turn, saved.units, dict(saved.generals), saved.outcome)

    def dump(self) -> dict[str, Any]:
        return to_data(_Saved(self.turn, [*self.units.values()], [*self.generals.items()], self.outcome))

    def copy(self) -> "Position":
        units = [unit.copy() for unit in self.units.values()]
        return Position(self.field, self.turn, units, dict(self.generals), self.outcome)

    def only(self, side: Side | None) -> "Position":
        """One army alone, as it is seen from behind the screen."""
        units = [unit.copy() for unit in self.units.values() if unit.side == side]
        generals = {id_: unit for id_, unit in self.generals.items() if self.units[unit].side == side}
        return Position(self.field, self.turn, units, generals, None)

    def army(self, side: Side) -> tuple[Unit, ...]:
        if (army := self._armies[side]) is None:
            army = self._armies[side] = tuple([unit for unit in self.units.values() if unit.side == side])
        return army

    def near(self, hex_: Hex, distance: int, side: Side) -> list[Unit]:
        """The side's units within so many hexes."""
        hexes = self.field.within(hex_, distance) & self.held[side]
        return lying_in(hexes, self.at) if hexes else []

    def label(self, unit: Unit) -> str:
        return f"{unit.troop.name} ({self.field.names[unit.at]})"

    def is_led(self, unit: Unit) -> bool:
        return unit.id in self.generals.values()

    def aspect(self, unit: Unit, neighbour: Hex) -> Aspect:
        """What the unit shows to an adjacent hex. Skirmishers face all ways (W-7)."""
        return self.field.aspects[unit.facing][neighbour - unit.at] if unit.troop.formed else "front"

    def clear_of_fronts(self, side: Side) -> Area:
        """The hexes that are not in front of a formed enemy of the side's (W-20)."""
        if (hexes := self._clear_of_fronts[side]) is None:
            fronts, hexes = self.field.fronts, 0
            for unit in self.army(1 - side):
                if unit.troop.formed:
                    hexes |= fronts[unit.facing][unit.at]
            hexes = self._clear_of_fronts[side] = self.field.table ^ hexes
        return hexes

    def clear_of_enemy(self, side: Side) -> Area:
        """The hexes that are far enough from the enemy for the side's units to march (W-14)."""
        if (hexes := self._clear_of_enemy[side]) is None:
            field = self.field
            near = field.spread(self.formed[1 - side], field.numbers.march_distance - 1) | self.held[1 - side]
            hexes = self._clear_of_enemy[side] = field.table & ~field.grow(near)
        return hexes

    def may_march(self, unit: Unit) -> bool:
        return self.clear_of_enemy(unit.side) & self.field.bits[unit.at] > 0

    def face(self, unit: Unit, facing: int) -> None:
        unit.facing = facing
        self._clear_of_fronts[1 - unit.side] = None

    def move(self, unit: Unit, to: Hex) -> None:
        bits, origin = self.field.bits, unit.at
        self._flip(unit, bits[origin] ^ bits[to])
        unit.at = to
        self.at[to] = self.at.pop(origin)

    def swap(self, unit: Unit, other: Unit) -> None:
        both = 1 << unit.at | 1 << other.at
        unit.at, other.at = other.at, unit.at
        for one in (unit, other):
            self.at[one.at] = one
            self._flip(one, both)

    def remove(self, unit: Unit) -> None:
        self.disengage(unit, unit.foes)
        self._flip(unit, 1 << unit.at)
        del self.at[unit.at], self.units[unit.id]
        self._armies[unit.side] = None

    def engage(self, unit: Unit, enemy: Unit) -> None:
        unit.foes += (enemy.id,)
        enemy.foes += (unit.id,)

    def disengage(self, unit: Unit, foes: tuple[int, ...]) -> None:
        for foe in foes:
            for one, other in ((unit, foe), (self.units[foe], unit.id)):
                one.foes = tuple(id_ for id_ in one.foes if id_ != other)
                one.fought = tuple(id_ for id_ in one.fought if id_ != other)

    def part(self, unit: Unit) -> None:
        """End the unit's combats with enemies that it no longer touches (W-23)."""
        touching = self.field.grid.neighbours[unit.at]
        self.disengage(unit, tuple([foe for foe in unit.foes if self.units[foe].at not in touching]))

    def _flip(self, unit: Unit, hexes: Area) -> None:
        """Note that the unit has entered or left each of these hexes."""
        side = unit.side
        self.held[side] ^= hexes
        if unit.troop.formed:
            self.formed[side] ^= hexes
        self._clear_of_fronts[1 - side] = self._clear_of_enemy[1 - side] = None
