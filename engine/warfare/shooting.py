"""Who can shoot at whom, and with what chance (W-22)."""

from typing import NamedTuple

from engine.hexes import Hex
from engine.warfare.field import Field
from engine.warfare.position import Position, Unit


class Volley(NamedTuple):
    dice: int
    needs: int
    """The least D10 that hits."""
    halved: bool
    """Whether disorder halved the dice."""
    armour: int
    """What the target's armour added to the roll needed."""

    @property
    def expected(self) -> float:
        return self.dice * (11 - self.needs) / 10


def volley(position: Position, unit: Unit, target: Unit) -> Volley:
    dice = (unit.stands + 1) // 2 if unit.disorder else unit.stands
    needs = min(10, position.field.numbers.missiles_hit_on + target.troop.armour)
    return Volley(dice, needs, bool(unit.disorder), target.troop.armour)


def in_sight(field: Field, a: Hex, b: Hex) -> bool:
    """Whether hexes at most two apart see each other, past any ground that is higher than both."""
    neighbours, eye = field.grid.neighbours, max(field.heights[a], field.heights[b])
    return b in neighbours[a] or any(
        field.heights.get(hex_, 0) <= eye for hex_ in neighbours[a] if hex_ in neighbours[b]
    )


def targets(position: Position, unit: Unit) -> list[Unit]:
    """The enemies that the unit can shoot from where it is: nearest first, then least armoured."""
    if not unit.troop.range or unit.foes:
        return []
    field = position.field
    if not (near := position.near(unit.at, unit.troop.range, 1 - unit.side)):
        return []
    seen = [enemy for enemy in near if not enemy.foes and in_sight(field, unit.at, enemy.at)]
    if len(seen) > 1:
        seen.sort(key=lambda enemy: (field.distance(unit.at, enemy.at), enemy.troop.armour))
    return seen
