"""The figure on each kind of counter. It faces right, stands on y = 0, and fills about 96 x 56."""

from collections.abc import Callable

from renders.paint import foot, mounted
from renders.paint.palette import Livery
from renders.paint.pen import Pen

FIGURES: dict[str, Callable[[Pen, Livery], None]] = {
    "light-infantry": foot.javelinman,
    "light-sling": foot.slinger,
    "light-bow": foot.archer,
    "auxilia": foot.peltast,
    "medium-infantry": foot.hoplites,
    "warriors": foot.warrior,
    "heavy-infantry": foot.shield_wall,
    "war-machine": foot.catapult,
    "phalanx": foot.phalanx,
    "legionary": foot.legionary,
    "spearman": foot.spearman,
    "light-cavalry": mounted.light_horse,
    "light-bow-cavalry": mounted.horse_archer,
    "medium-cavalry": mounted.medium_horse,
    "heavy-cavalry": mounted.heavy_horse,
    "cataphract-cavalry": mounted.cataphract,
    "camel": mounted.camel,
    "cataphract-camel": mounted.armoured_camel,
    "barbarian-chariot": mounted.light_chariot,
    "heavy-chariot": mounted.heavy_chariot,
    "elephant": mounted.elephant,
}
WIDE = frozenset({"phalanx", "barbarian-chariot", "heavy-chariot", "cataphract-cavalry", "light-cavalry"})
"""The figures that need all of that width."""


def draw(pen: Pen, figure: str, livery: Livery) -> None:
    """Troops that have no figure of their own get a helmet."""
    if figure in FIGURES:
        FIGURES[figure](pen, livery)
    else:
        helmet(pen.at(-27j, 0.85), livery)


def helmet(pen: Pen, livery: Livery) -> None:
    """A crested helmet, about 56 high, around its middle."""
    crest = "19,-22 ~2,-35 -16,-24 ~-30,-12 -25,8 ~-24,16 -28,22 ~-17,17 -18,2 ~-19,-14 -4,-18 ~5,-19 12,-14"
    pen.shape(crest, livery.figure)
    bowl = "-14,19 ~-9,12 -12,3 ~-15,-13 1,-14 ~15,-14 17,0 20,12 16,11 14,3 ~7,0 2,4 ~6,9 12,9"
    pen.shape(f"{bowl} 18,29 ~5,25 0,15 ~-6,19 -14,19", livery.figure)
