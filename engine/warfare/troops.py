"""What never changes about a unit or a general (W-5, W-12)."""

from dataclasses import dataclass
from typing import cast

from engine.game import Side
from engine.hexes import Area, Hex
from engine.spelling import title
from engine.warfare.numbers import GRADES, RANGES, RATES, WEAPONS, Gait, Rate, Weapon
from engine.warfare.paces import ROAD_FACTOR, paces
from engine.warfare.scenario import TroopType, WarfareScenario


@dataclass(frozen=True, slots=True)
class General:
    id: int
    side: Side
    name: str
    orders: int
    starts_with: int


class Troop:
    """A unit's entry in the order of battle, with the scenario's numbers looked up."""

    def __init__(
        self, id_: int, side: Side, key: str, battle: WarfareScenario, *, general: int, zone: Area, start: Hex
    ) -> None:
        host = battle.sides[battle.side_ids[side]]
        entry = host.units[key]
        kind, numbers = battle.troops[entry.type], battle.numbers
        self.id, self.side, self.name = id_, side, entry.name or title(key)
        self.type = entry.type
        self.type_name = kind.name or title(entry.type)
        self.code = kind.code or entry.type.replace("-", "")[:3].upper()
        self.figure: str = kind.figure or _figure(kind)

        self.arm, self.order = kind.arm, kind.order
        self.formed = kind.order != "skirmish"
        self.gait = _gait(kind)
        rates = {**RATES, **numbers.rates}
        self.rate: Rate = rates[self.gait]
        self.column_rate = in_column = rates["loose-foot"] if self.gait == "close-foot" else self.rate
        self.paces = (
            paces(self.rate.tactical, self.rate.strategic, 1),
            paces(in_column.tactical, in_column.strategic, ROAD_FACTOR if self.arm == "foot" else 1),
        )
        """In line and in column (W-15)."""

        self.stands = entry.stands or kind.stands
        self.strength, self.armour, self.points = kind.strength, kind.armour, kind.points
        self.figures = self.stands * self.strength
        self.grade = entry.grade or kind.grade
        self.morale = {**GRADES, **numbers.grades}[self.grade]
        """The least roll that passes a test."""
        self.weapon_id = kind.weapon
        self.weapon: Weapon = {**WEAPONS, **numbers.weapons}[kind.weapon]
        self.missile = kind.missile
        self.range = {**RANGES, **numbers.ranges}[kind.missile] if kind.missile else 0
        self.roman_order = kind.roman_order

        self.general = general
        self.zone_id, self.zone, self.start = entry.zone, zone, start
        self.starts_in_column = self.formed and host.zones[entry.zone].column


def _gait(kind: TroopType) -> Gait:
    if kind.arm == "cavalry":
        return "skirmish-cavalry" if kind.order == "skirmish" else "heavy-cavalry"
    return "elephant" if kind.arm == "elephant" else cast(Gait, f"{kind.order}-foot")


def _figure(kind: TroopType) -> str:
    if kind.arm == "elephant":
        return "elephant"
    if kind.arm == "cavalry":
        light = "light-bow-cavalry" if kind.missile == "bow" else "light-cavalry"
        return light if kind.order == "skirmish" else "heavy-cavalry"
    if kind.order == "skirmish":
        return f"light-{kind.missile}" if kind.missile in ("bow", "sling") else "light-infantry"
    by_weapon = {"pike": "phalanx", "pilum": "legionary", "spear": "spearman"}
    return by_weapon.get(kind.weapon, "heavy-infantry" if kind.order == "close" else "auxilia")
