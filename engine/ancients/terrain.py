"""The kinds of terrain (TER-1 to TER-15)."""

from dataclasses import dataclass, replace

from engine.ancients.units import ANY, FOOT, LIGHT_FOOT, MOUNTED, PIECES, UNITS, Types

CLOCK = (1, 3, 5, 7, 9, 11)
"""The six edges of a hex, in the order of ``Grid.steps``."""


@dataclass(frozen=True, slots=True)
class Terrain:
    id: str
    look: str
    """The kind that the map draws."""
    barred: Types = frozenset()
    stops: Types = frozenset()
    no_battle: Types = frozenset()
    """Who may not attack or fire in the turn of entering."""
    blocks_sight: bool = False
    plateau: str = ""
    """Joined hexes of one such name are a single height, which those on it see across."""
    attack_in: int = ANY
    """The most close combat dice against a piece here."""
    attack_out: int = ANY
    mounted_attack_out: int = ANY
    fire_in: int = ANY
    fire_out: int = ANY
    high: bool = False
    """Whether ``attack_in`` spares a roller who stands as high."""
    dice_lost: int = 0
    shelters: Types = FOOT
    swords_ignored: int = 0
    flags_ignored: int = 0
    edges: tuple[int, ...] = CLOCK
    """The edges across which it shelters."""
    covers: frozenset[str] = frozenset()
    """Kinds in the same hex that it cancels."""
    advance_out: bool = False
    """Whether a unit that it stopped may still advance."""
    slow: bool = False
    """A move that starts here is one hex."""
    mire: bool = False
    """A piece that enters rolls for a loss."""
    wall: bool = False
    """Entered only by a first step, and its defender strikes first."""

    @property
    def name(self) -> str:
        return self.id.replace("-", " ")


_HILL = Terrain(
    "hill",
    "hill",
    blocks_sight=True,
    plateau="hill",
    attack_in=2,
    attack_out=3,
    mounted_attack_out=2,
    high=True,
)
_RAMPART = Terrain("rampart", "rampart", swords_ignored=1, flags_ignored=1, edges=(11, 1))
_MACHINES = frozenset({"war-machine"})

_TABLE = (
    Terrain("clear", "clear"),
    _HILL,
    replace(_HILL, id="steep-hill", look="steep-hill", barred=PIECES),
    Terrain(
        "forest", "forest", stops=PIECES, no_battle=UNITS - LIGHT_FOOT - {"warriors"}, blocks_sight=True,
        attack_in=2, attack_out=2, fire_in=1,
    ),
    Terrain(
        "broken-ground", "broken-ground", barred=_MACHINES, stops=MOUNTED | {"leader"}, no_battle=MOUNTED,
        attack_in=2, attack_out=2,
    ),
    Terrain("river", "river", barred=PIECES),
    Terrain("lake", "lake", barred=PIECES),
    Terrain("seacoast", "seacoast", barred=PIECES),
    Terrain(
        "ford", "ford", stops=PIECES, attack_in=2, attack_out=2, fire_out=1, covers=frozenset({"river"}),
        advance_out=True,
    ),
    Terrain(
        "marsh", "marsh", barred=_MACHINES, stops=PIECES, attack_in=2, attack_out=2, fire_out=1, slow=True,
        mire=True,
    ),
    Terrain(
        "bridge", "bridge", attack_in=2, attack_out=2, fire_out=1, flags_ignored=1,
        covers=frozenset({"river", "ford", "marsh", "lake"}),
    ),
    Terrain("camp", "camp", blocks_sight=True, dice_lost=1, swords_ignored=1, flags_ignored=1),
    _RAMPART,
    replace(_RAMPART, id="rampart-down", edges=(5, 7)),
    Terrain(
        "scalable-wall", "scalable-wall", barred=MOUNTED | _MACHINES, stops=PIECES, blocks_sight=True,
        plateau="wall", attack_in=2, attack_out=2, swords_ignored=1, flags_ignored=1, slow=True, wall=True,
    ),
    Terrain("city-wall", "city-wall", barred=PIECES, blocks_sight=True, attack_in=0, fire_in=0),
)  # fmt: skip

TERRAINS = {terrain.id: terrain for terrain in _TABLE}
LOOKS = (*dict.fromkeys(terrain.look for terrain in _TABLE), "rough-ground", "ditch")
