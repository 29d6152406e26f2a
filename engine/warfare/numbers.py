"""The figures that are our own design. A scenario's ``[numbers]`` table can change any of them."""

from collections.abc import Mapping
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from engine.scenario import Loose, Table

Gait: TypeAlias = Annotated[
    Literal["close-foot", "loose-foot", "skirmish-foot", "elephant", "heavy-cavalry", "skirmish-cavalry"],
    Loose,
]
WeaponId: TypeAlias = Annotated[
    Literal["pike", "pilum", "spear", "cavalry-spear", "javelin", "elephant", "sidearm"], Loose
]
Missile: TypeAlias = Annotated[Literal["javelin", "sling", "bow"], Loose]
Grade: TypeAlias = Annotated[Literal["elite", "veteran", "average", "poor"], Loose]

Inches: TypeAlias = Annotated[int, Field(ge=1, le=40)]
Stands: TypeAlias = Annotated[int, Field(ge=1, le=12)]
Bonus: TypeAlias = Annotated[int, Field(ge=-5, le=5)]
D10: TypeAlias = Annotated[int, Field(ge=1, le=10)]


class Rate(Table):
    tactical: Inches
    """Inches in a move under orders."""
    strategic: Inches
    """Inches in a march."""


class Weapon(Table):
    stands: tuple[Stands, Stands, Stands]
    """How many stands fight in good order, disordered and fragmented."""
    later_stands: Stands = 12
    """The most that fight after the first round."""
    bonus: tuple[Bonus, Bonus]
    """What it adds to the chance in a first round, and in later ones."""
    dice: Annotated[int, Field(ge=1, le=3)] = 1
    """Dice for each stand."""


RATES: dict[Gait, Rate] = {
    "close-foot": Rate(tactical=5, strategic=10),
    "loose-foot": Rate(tactical=10, strategic=15),
    "skirmish-foot": Rate(tactical=10, strategic=15),
    "elephant": Rate(tactical=10, strategic=15),
    "heavy-cavalry": Rate(tactical=15, strategic=20),
    "skirmish-cavalry": Rate(tactical=20, strategic=25),
}
WEAPONS: dict[WeaponId, Weapon] = {
    "pike": Weapon(stands=(8, 5, 2), bonus=(0, 0)),
    "pilum": Weapon.model_validate({"stands": (4, 4, 4), "later-stands": 3, "bonus": (2, 1)}),
    "spear": Weapon(stands=(4, 4, 4), bonus=(1, 1)),
    "cavalry-spear": Weapon(stands=(3, 3, 3), bonus=(1, 1)),
    "javelin": Weapon(stands=(3, 3, 3), bonus=(1, 0)),
    "elephant": Weapon(stands=(2, 2, 2), bonus=(3, 3), dice=2),
    "sidearm": Weapon(stands=(2, 2, 2), bonus=(0, 0)),
}
RANGES: dict[Missile, int] = {"javelin": 1, "sling": 2, "bow": 2}
GRADES: dict[Grade, int] = {"elite": 2, "veteran": 3, "average": 4, "poor": 6}


class Numbers(Table):
    rates: Mapping[Gait, Rate] = {}
    """Movement allowances that replace the usual ones."""
    weapons: Mapping[WeaponId, Weapon] = {}
    """Weapons that replace the usual ones."""
    ranges: Mapping[Missile, Annotated[int, Field(ge=1, le=2)]] = {}
    """Missile ranges, in hexes, that replace the usual ones."""
    grades: Mapping[Grade, D10] = {}
    """The least roll that passes a morale test, where it is not the usual one."""
    command_range: Annotated[int, Field(ge=1, le=10)] = 3
    """How far a general's order reaches at the cost of one."""
    march_distance: Annotated[int, Field(ge=1, le=10)] = 3
    """No unit marches this near to a formed enemy."""
    missiles_hit_on: D10 = 7
    """The least roll that hits an unarmoured target."""
    situation_bonus: Bonus = 1
    """For each of charging, following up, higher ground, a general and frenzy."""
    flank_bonus: Bonus = 2
    """Against a flank or rear."""
    break_percent: Annotated[int, Field(ge=1, le=100)] = 40
    """An army breaks on losing this share of its formed units."""
