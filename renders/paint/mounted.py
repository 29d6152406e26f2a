"""Horses, camels, chariots and elephants."""

from renders.paint import foot
from renders.paint.palette import Livery
from renders.paint.pen import Pen

_HORSE = (
    "-25,-24 ~-24,-32 -14,-31 ~-4,-28 6,-31 ~13,-41 22,-44 23,-49 27,-43 ~31,-40 37,-32 ~37,-28 33,-29"
    " 25,-33 ~21,-29 20,-22 ~18,-14 9,-15 ~-2,-13 -11,-17 ~-24,-13 -25,-24"
)
_GALLOP = ("-19,-20 -28,-12 -39,-7", "-15,-19 -20,-10 -29,-2", "15,-19 28,-19 37,-12", "13,-18 23,-11 18,-4")
_TROT = ("-20,-20 -25,-11 -28,-1", "-16,-19 -16,-10 -10,-1", "15,-19 27,-17 25,-8", "12,-18 11,-10 10,-1")
_REARING = ("-20,-20 -27,-13 -33,-5", "-15,-19 -16,-11 -19,-3", "15,-19 28,-21 30,-12", "13,-18 23,-13 20,-5")


def horse(pen: Pen, livery: Livery, legs: tuple[str, ...] = _GALLOP) -> None:
    for leg in legs:
        pen.line(leg, livery.figure, 3.2)
        pen.line(leg.rpartition(" ")[0], livery.figure, 4.8)
    streaming = "-23,-29 ~-32,-35 -44,-26 ~-35,-21 -30,-26 -24,-25"
    hanging = "-23,-29 ~-35,-31 -35,-11 ~-28,-16 -28,-24 -24,-25"
    pen.shape(streaming if legs is _GALLOP else hanging, livery.figure)
    pen.shape(_HORSE, livery.figure)


def _rider(pen: Pen, livery: Livery, *arms: str, crest: bool = False, seat: complex = -3 - 28j) -> None:
    rider = pen.at(seat + 15j, 0.8)
    rider.line("0,-18 7,-10 4,0", livery.cloth, 7.5)
    rider.line("0,-20 7,-10 4,0", livery.figure, 4.6)
    foot.torso(rider, livery, *arms, crest=crest)


def _scales(pen: Pen, livery: Livery, outline: str, rows: tuple[tuple[int, int, int], ...]) -> None:
    """A coat of armour, with rows of scales each given by its y and its first and last x."""
    pen.shape(outline, livery.figure, livery.cloth, 1.2)
    for y, first, last in rows:
        for x in range(first, last + 1, 6):
            pen.at(complex(x, y)).line("-2.4,-1 0,1.6 2.4,-1", livery.trim, 1.7)


def light_horse(pen: Pen, livery: Livery) -> None:
    horse(pen, livery)
    _rider(pen, livery, "-4,-34 -13,-36 -16,-47", "4,-34 13,-27")
    foot.spear(pen, livery, -36 - 48j, 18 - 56j)


def horse_archer(pen: Pen, livery: Livery) -> None:
    """He shoots over the horse's tail."""
    pen = pen.at(5 + 1j, 0.95)
    horse(pen, livery)
    _rider(pen, livery, "-4,-35 -26,-38", "4,-34 12,-39 2,-38")
    foot.bow(pen.at(-25 - 45j, 0.68, turn=8, mirror=True), livery)


def medium_horse(pen: Pen, livery: Livery) -> None:
    horse(pen, livery, _TROT)
    _rider(pen, livery, "4,-34 14,-33")
    foot.spear(pen, livery, 8 - 28j, 11 - 58j)
    foot.round_shield(pen, livery, -8 - 34j, 8.5)


def heavy_horse(pen: Pen, livery: Livery) -> None:
    rearing = pen.at(3 - 1j, turn=-11)
    horse(rearing, livery, _REARING)
    rearing.shape("-14,-30 5,-30 7,-16 -14,-16", livery.trim, livery.cloth, 1)
    pen.shape("-7,-42 ~-20,-48 -36,-42 -29,-38 -33,-33 ~-18,-31 -8,-35", livery.trim)
    _rider(pen, livery, "4,-34 12,-38 15,-45", crest=True)
    pen.shape("8,-50 26,-58 31,-57 27,-54 10,-47", livery.figure)


def cataphract(pen: Pen, livery: Livery) -> None:
    horse(pen, livery, _TROT)
    coat = "-26,-26 ~-24,-33 -14,-32 6,-32 ~12,-40 19,-43 25,-32 ~22,-26 24,-8 -28,-8"
    _scales(pen, livery, coat, ((-25, -20, 18), (-19, -23, 19), (-13, -20, 18), (-32, 14, 20)))
    _rider(pen, livery, "4,-34 10,-28")
    pen.shape("-6,-49 -2,-57 2,-49", livery.figure)
    foot.spear(pen, livery, -42 - 28j, 44 - 57j)


def _camel(pen: Pen, livery: Livery) -> None:
    for leg in ("-22,-24 -26,-12 -27,-1", "-18,-23 -17,-12 -13,-1", "5,-23 4,-12 2,-1", "8,-23 14,-13 15,-1"):
        pen.line(leg, livery.figure, 3.2)
        pen.line(leg.rpartition(" ")[0], livery.figure, 4.4)
    pen.shape("-28,-24 ~-28,-31 -20,-34 ~-9,-50 2,-35 ~12,-32 13,-24 ~6,-16 -8,-19 ~-26,-17 -28,-24", livery.figure)
    pen.line("9,-26 ~28,-19 28,-43", livery.figure, 6.5)
    pen.shape("24,-50 28,-48 39,-46 ~42,-42 38,-41 26,-40", livery.figure)
    pen.line("-27,-27 ~-33,-25 -32,-16", livery.figure, 2)


def camel(pen: Pen, livery: Livery) -> None:
    _camel(pen, livery)
    _rider(pen.at(-9 - 38j, 0.8), livery, "4,-34 16,-30", seat=0)
    pen.line("2,-48 ~14,-38 26,-43", livery.trim, 1.4)


def armoured_camel(pen: Pen, livery: Livery) -> None:
    _camel(pen, livery)
    coat = "-29,-26 ~-27,-32 -20,-35 ~-9,-49 2,-36 ~13,-33 14,-26 15,-10 -30,-10"
    _scales(pen, livery, coat, ((-28, -22, 8), (-22, -25, 11), (-16, -22, 8)))
    _rider(pen.at(-9 - 38j, 0.8), livery, "4,-34 14,-31", seat=0)
    foot.spear(pen, livery, -40 - 38j, 40 - 56j)


def light_chariot(pen: Pen, livery: Livery) -> None:
    horse(pen.at(21, 0.76), livery)
    pen.line("-28,-14 6,-17", livery.figure, 2.4)
    foot.torso(pen.at(-30 - 4j, 0.88), livery, "4,-34 16,-30", "-4,-34 -11,-38 -12,-47")
    pen.line("-15,-30 ~10,-26 34,-30", livery.trim, 1.4)
    foot.spear(pen, livery, -48 - 46j, -8 - 55j)
    pen.line("-42,-16 ~-36,-30 -30,-17 ~-22,-30 -17,-16 -42,-16", livery.figure, 2.4)
    foot.wheel(pen, livery, -30 - 11j, 10.5, 4)


def heavy_chariot(pen: Pen, livery: Livery) -> None:
    horse(pen.at(15 - 8j, 0.8), livery._replace(figure=livery.trim), _REARING)
    horse(pen.at(21, 0.8), livery, _REARING)
    for x in (-36, -23):
        foot.torso(pen.at(x - 10j, 0.82), livery, "4,-34 13,-33", crest=True)
    pen.line("-28,-15 6,-18", livery.figure, 3)
    pen.shape("-45,-13 -45,-27 ~-30,-28 -22,-34 ~-10,-36 -12,-13", livery.figure, livery.cloth, 1.2)
    foot.wheel(pen, livery, -29 - 12j, 12, 8)
    pen.shape("-29,-15 ~-10,-10 4,-2 ~-14,-2 -29,-9", livery.figure, livery.cloth, 0.8)


def elephant(pen: Pen, livery: Livery) -> None:
    for leg in ("-26,-22 -28,-4", "-16,-22 -15,-4", "0,-22 -1,-4", "9,-24 13,-13 12,-4"):
        pen.line(leg, livery.figure, 8.5)
    pen.oval(-9 - 27j, 25, 15, livery.figure)
    pen.line("-33,-30 ~-39,-26 -38,-15", livery.figure, 2)
    pen.disc(20 - 33j, 11.5, livery.figure)
    pen.line("26,-32 ~34,-25 32,-15", livery.figure, 7.5)
    pen.line("32,-15 ~32,-8 39,-9", livery.figure, 4.6)
    pen.line("24,-25 ~35,-20 44,-29", livery.cloth, 5)
    pen.line("23,-26 ~35,-20 44,-29", livery.figure, 2.6)
    pen.line("16,-41 ~4,-44 6,-30 ~9,-20 17,-27", livery.cloth, 1.6)
    pen.disc(24 - 35j, 1.4, livery.cloth)
    pen.shape("-20,-41 0,-41 0,-24 -20,-24", livery.trim, livery.cloth, 1)
    tower = "-21,-42 -21,-56 -16,-56 -16,-52 -12,-52 -12,-56 -8,-56 -8,-52 -4,-52 -4,-56 1,-56 1,-42"
    pen.shape(tower, livery.figure)
