"""The battle die and the table of unit types (DICE-1, UNIT-1, UNIT-2)."""

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

Face: TypeAlias = Literal["light", "medium", "heavy", "helmet", "flag", "swords"]
FACES: tuple[Face, ...] = ("light", "medium", "heavy", "helmet", "flag", "swords")

Types: TypeAlias = frozenset[str]

ANY = 99
"""A limit that nothing reaches."""

LONGEST_REACH = 3
"""The farthest that a scenario may let a leader's help be felt."""

LIGHT_FOOT = frozenset({"light-infantry", "light-sling", "light-bow", "auxilia"})
INFANTRY = LIGHT_FOOT | {"medium-infantry", "warriors", "heavy-infantry"}
FOOT = INFANTRY | {"war-machine"}
CAVALRY = frozenset({"light-cavalry", "light-bow-cavalry", "medium-cavalry", "heavy-cavalry", "cataphract-cavalry"})
CHARIOTS = frozenset({"barbarian-chariot", "heavy-chariot"})
CAMELS = frozenset({"camel", "cataphract-camel"})
HORSES = CAVALRY | CHARIOTS
MOUNTED = HORSES | CAMELS | {"elephant"}
HEAVY_MOUNTED = frozenset({"heavy-cavalry", "cataphract-cavalry", "heavy-chariot", "elephant"})
UNITS = FOOT | MOUNTED
PIECES = UNITS | {"leader"}


@dataclass(frozen=True, slots=True)
class Profile:
    """What a piece can do: a row of the unit table, with a scenario's changes."""

    type: str
    label: str
    code: str
    symbol: Face
    """The face that hits it, which is also its class."""
    blocks: int
    move: int
    dice: int
    battle_back_dice: int
    retreat: int
    """Hexes for each flag."""
    charge: int = 0
    """How far it may move when it then attacks."""
    attack_after: int = ANY
    """The most hexes that it may move and still attack in close combat."""
    fire_after: int = ANY
    range: int = 0
    fire_dice: int = 2
    moving_fire_dice: int = 1
    swords_hit: bool = True
    swords_ignored: int = 0
    fierce: bool = False
    """One more die, and one flag to ignore, while at full strength."""
    evades: Types = frozenset()
    advances: bool = True
    bonus_combat: Literal["always", "with-leader", "never"] = "always"
    rallies: bool = True
    banners: int = 1
    """What the enemy scores for eliminating it."""
    retreat_to: Literal["bottom", "top"] | None = None
    destroyed_at_edge: bool = False
    """Whether a retreat that the board's edge cuts short costs every block."""

    helmets: int = ANY
    """For a leader, the most helmets that hit in one roll by his help."""
    reach: int = 1
    """For a leader, how many hexes away his help with helmets is felt."""
    helps: Types = UNITS - {"elephant"}
    supports: bool = True


_LIGHT_FOOT = Profile(
    "light-infantry", "Light infantry", "LI", "light", blocks=4, move=2, dice=2, battle_back_dice=2, retreat=2,
    range=2, swords_hit=False, evades=UNITS, bonus_combat="with-leader",
)  # fmt: skip
_LIGHT_HORSE = Profile(
    "light-cavalry", "Light cavalry", "LC", "light", blocks=3, move=4, dice=2, battle_back_dice=2, retreat=4,
    range=2, swords_hit=False, evades=UNITS,
)  # fmt: skip
_HEAVY_HORSE = Profile(
    "heavy-cavalry", "Heavy cavalry", "HC", "heavy", blocks=3, move=2, dice=4, battle_back_dice=4, retreat=2,
    evades=FOOT | {"elephant"},
)  # fmt: skip
_CAMEL = Profile(
    "camel", "Camels", "CAM", "medium", blocks=3, move=3, dice=3, battle_back_dice=2, retreat=3,
    evades=FOOT | HEAVY_MOUNTED,
)  # fmt: skip

_TABLE = (
    _LIGHT_FOOT,
    replace(_LIGHT_FOOT, type="light-sling", label="Slingers", code="LS", range=3),
    replace(_LIGHT_FOOT, type="light-bow", label="Archers", code="LB", range=3),
    Profile(
        "auxilia", "Auxilia", "AX", "light", blocks=4, move=2, dice=3, battle_back_dice=3, retreat=1,
        attack_after=1, fire_after=1, range=2, bonus_combat="with-leader",
    ),
    Profile(
        "medium-infantry", "Medium infantry", "MI", "medium", blocks=4, move=1, dice=4, battle_back_dice=4,
        retreat=1, bonus_combat="with-leader",
    ),
    Profile(
        "warriors", "Warriors", "WA", "medium", blocks=4, move=1, dice=3, battle_back_dice=3, retreat=2,
        charge=2, fierce=True,
    ),
    Profile(
        "heavy-infantry", "Heavy infantry", "HI", "heavy", blocks=4, move=1, dice=5, battle_back_dice=5,
        retreat=1, bonus_combat="with-leader",
    ),
    Profile(
        "war-machine", "War machine", "WM", "heavy", blocks=2, move=1, dice=2, battle_back_dice=2, retreat=1,
        attack_after=0, fire_after=0, range=6, swords_hit=False, evades=UNITS, advances=False,
        bonus_combat="never",
    ),
    _LIGHT_HORSE,
    replace(_LIGHT_HORSE, type="light-bow-cavalry", label="Horse archers", code="LBC", range=3),
    Profile(
        "medium-cavalry", "Medium cavalry", "MC", "medium", blocks=3, move=3, dice=3, battle_back_dice=3,
        retreat=3, evades=FOOT | HEAVY_MOUNTED,
    ),
    _HEAVY_HORSE,
    replace(_HEAVY_HORSE, type="cataphract-cavalry", label="Cataphract cavalry", code="HCC", swords_ignored=1),
    _CAMEL,
    replace(_CAMEL, type="cataphract-camel", label="Cataphract camels", code="CCAM", swords_ignored=1),
    Profile(
        "barbarian-chariot", "Barbarian chariots", "BCH", "light", blocks=3, move=3, dice=2,
        battle_back_dice=2, retreat=3, swords_ignored=1, fierce=True, evades=UNITS, rallies=False,
    ),
    Profile(
        "heavy-chariot", "Heavy chariots", "HCH", "heavy", blocks=2, move=2, dice=4, battle_back_dice=3,
        retreat=2, swords_ignored=1, evades=FOOT | {"elephant"}, rallies=False,
    ),
    # An elephant rolls its opponent's dice (ELE-1), so these are what another elephant rolls at it.
    Profile(
        "elephant", "Elephants", "EL", "heavy", blocks=2, move=2, dice=3, battle_back_dice=3, retreat=1,
        swords_ignored=ANY, rallies=False,
    ),
    Profile("leader", "Leader", "LDR", "helmet", blocks=1, move=3, dice=0, battle_back_dice=0, retreat=0),
)  # fmt: skip

PROFILES = {profile.type: profile for profile in _TABLE}

GROUPS: dict[str, Types] = {
    "all": PIECES,
    "units": UNITS,
    "foot": FOOT,
    "infantry": INFANTRY,
    "light-foot": LIGHT_FOOT,
    "mounted": MOUNTED,
    "cavalry": CAVALRY,
    "chariots": CHARIOTS,
    "camels": CAMELS,
    "heavy-mounted": HEAVY_MOUNTED,
    **{face: frozenset(p.type for p in _TABLE if p.symbol == face) for face in FACES[:3]},
    **{type_: frozenset({type_}) for type_ in PROFILES},
}
"""Each word that a scenario may use for one or more types of piece."""
