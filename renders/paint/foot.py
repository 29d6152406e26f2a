"""Men on foot. Each kind has an outline of its own, since little else shows in a small preview."""

from renders.paint.palette import Livery
from renders.paint.pen import Pen, polar

_STANDING = ("-1,-20 -5,-11 -8,-2 -5,-2", "1,-20 6,-12 6,-2 10,-2")
_LUNGING = ("-1,-20 -9,-12 -18,-2 -15,-2", "1,-20 11,-15 13,-2 18,-2")
_RUNNING = ("-1,-20 -8,-10 -20,-13 -22,-9", "1,-20 12,-16 11,-2 16,-2")


def torso(pen: Pen, livery: Livery, *arms: str, crest: bool = False) -> None:
    """A man from the hips at y = -20 to the crown at -48, with shoulders at -34."""
    pen.shape("-6,-36 ~0,-39 6,-36 4,-25 7,-17 -7,-17 -4,-25", livery.figure)
    pen.line("0,-36 1,-41", livery.figure, 3.6)
    pen.disc(1 - 43j, 4.9, livery.figure)
    for arm in arms:
        pen.line(arm, livery.figure, 4)
    if crest:
        pen.shape("7,-51 ~0,-57 -7,-50 ~-10,-45 -10,-39 ~-5,-43 -4,-47 ~0,-51 5,-48", livery.figure)


def man(pen: Pen, livery: Livery, legs: tuple[str, str], *arms: str, crest: bool = False) -> None:
    for leg in legs:
        pen.line(leg, livery.figure, 5)
    torso(pen, livery, *arms, crest=crest)


def spear(pen: Pen, livery: Livery, butt: complex, tip: complex) -> None:
    along = (tip - butt) / abs(tip - butt)
    pen.line([butt, tip - 4 * along], livery.figure, 2.2)
    pen.shape([tip + along * point for point in (0, -7 + 2.8j, -11, -7 - 2.8j)], livery.figure)


def round_shield(pen: Pen, livery: Livery, at: complex, radius: float) -> None:
    pen.disc(at, radius, livery.figure, livery.cloth, 1.3)
    pen.disc(at, radius - 2.2, livery.trim)
    pen.disc(at, radius / 3.6, livery.figure)


def bow(pen: Pen, livery: Livery) -> None:
    """A drawn bow and its arrow, with the grip at the origin."""
    pen.line("-5,-22 ~-8,-18 -4,-14 ~3,-8 0,0 ~3,8 -4,14 ~-8,18 -5,22", livery.figure, 3.2)
    pen.line("-7,-19 -22,0 -7,19", livery.figure, 1.2)
    spear(pen, livery, -22, 15)


def _long_shield(pen: Pen, livery: Livery) -> None:
    pen.plate((-8.5, -15, 8.5, 15), 3, livery.figure, livery.cloth, 1.4)
    pen.line("0,-11 0,11", livery.trim, 2)
    pen.disc(0, 3.4, livery.trim)


def javelinman(pen: Pen, livery: Livery) -> None:
    man(pen, livery, _RUNNING, "-4,-34 -13,-35 -17,-45", "4,-34 12,-30 21,-33")
    spear(pen, livery, -40 - 42j, 34 - 55j)
    spear(pen, livery, 19 - 20j, 25 - 47j)


def slinger(pen: Pen, livery: Livery) -> None:
    pen = pen.at(10)
    man(pen, livery, _LUNGING, "-4,-34 -11,-40 -12,-49", "4,-34 13,-34 22,-38")
    pen.line("-12,-49 ~-24,-54 -36,-46 ~-24,-46 -12,-49", livery.figure, 1.6)
    pen.disc(-37 - 45j, 4.6, livery.figure)
    pen.line("-42,-37 ~-45,-22 -30,-19", livery.trim, 2.4)
    pen.line("-35,-35 ~-36,-27 -27,-26", livery.trim, 2)
    pen.disc(31 - 48j, 2.8, livery.figure)


def archer(pen: Pen, livery: Livery) -> None:
    pen = pen.at(-7)
    man(pen, livery, _LUNGING, "-4,-34 -14,-36 -2,-33", "4,-34 25,-33")
    pen.line("-7,-24 -16,-20", livery.trim, 5)
    bow(pen.at(26 - 32j, 1.1), livery)


def peltast(pen: Pen, livery: Livery) -> None:
    man(pen, livery, _LUNGING, "-4,-34 -12,-27 -20,-31")
    pen.shape("-4,-45 ~-3,-55 5,-54 ~8,-52 4,-50 6,-45", livery.figure)
    spear(pen, livery, -21 + 0j, -21 - 56j)
    crescent = "9,-44 ~33,-42 30,-24 ~26,-8 7,-12 ~18,-19 16,-28 ~17,-37 9,-44"
    pen.line("4,-33 10,-27 18,-28", livery.figure, 4)
    pen.shape(crescent, livery.figure, livery.cloth, 1.2)
    pen.line("19,-37 ~29,-28 19,-17", livery.trim, 2.2)


def hoplites(pen: Pen, livery: Livery) -> None:
    for x in (-22, 15):
        each = pen.at(x)
        man(each, livery, _STANDING, crest=True)
        spear(each, livery, 14 - 1j, 19 - 56j)
        round_shield(each, livery, 2 - 25j, 12)


def warrior(pen: Pen, livery: Livery) -> None:
    pen = pen.at(2)
    man(pen, livery, _LUNGING, "-4,-34 -13,-35 -16,-44", "4,-34 17,-29")
    for horn in ("-2,-46 ~-8,-48 -6,-55", "4,-46 ~10,-48 8,-55"):
        pen.line(horn, livery.figure, 2.4)
    pen.shape("-18,-47 -39,-56 -46,-55 -41,-51 -20,-42", livery.figure)
    pen.line("-17,-50 -22,-39", livery.figure, 2.4)
    shield = pen.at(21 - 29j, turn=-12)
    shield.shape("-4,-20 4,-20 9,0 4,20 -4,20 -9,0", livery.figure, livery.cloth, 1.3)
    shield.line("0,-15 ~7,-7 0,0 ~-7,7 0,15", livery.trim, 2.2)


def shield_wall(pen: Pen, livery: Livery) -> None:
    for x in (-29, -4, 21):
        each = pen.at(x)
        man(each, livery, _STANDING, crest=True)
        spear(each, livery, 12 - 20j, 13 - 57j)
    for x in (-27, -2, 23):
        _long_shield(pen.at(x - 22j, 1.2).at(0, 0.88), livery)


def phalanx(pen: Pen, livery: Livery) -> None:
    for x, tip in ((-36, -8 - 57j), (-20, 32 - 56j), (-4, 49 - 43j)):
        each = pen.at(x, 0.84)
        man(each, livery, _STANDING, crest=True)
        spear(pen, livery, x - 20j, tip)
        round_shield(each, livery, 3 - 26j, 8.5)
    spear(pen, livery, 6 - 19j, 50 - 28j)
    spear(pen, livery, 4 - 14j, 50 - 14j)


def legionary(pen: Pen, livery: Livery) -> None:
    pen = pen.at(-7)
    man(pen, livery, _LUNGING, "-4,-34 -14,-29 -8,-25")
    for plume in ("-1,-47 -4,-55", "1,-47 1,-56", "3,-47 6,-55"):
        pen.line(plume, livery.figure, 2)
    pen.shape("20,-32 39,-34 46,-31 39,-28 20,-27", livery.figure)
    _long_shield(pen.at(15 - 25j, 1.25, turn=5), livery)


def spearman(pen: Pen, livery: Livery) -> None:
    """He kneels behind his shield, with the butt of his spear in the ground."""
    pen = pen.at(-10 + 9j)
    man(pen, livery, ("-1,-20 -6,-11 -19,-11", "1,-21 12,-23 12,-11"), "-4,-34 -9,-26 -2,-25", crest=True)
    spear(pen, livery, -26 - 10j, 54 - 60j)
    pen.oval(17 - 26j, 9.5, 17, livery.figure, livery.cloth)
    pen.line("17,-38 17,-14", livery.trim, 2)
    pen.disc(17 - 26j, 3.4, livery.trim)


def wheel(pen: Pen, livery: Livery, at: complex, radius: float, spokes: int) -> None:
    pen.disc(at, radius, livery.figure, livery.cloth, 1.3)
    pen.disc(at, radius - 2.8, livery.cloth)
    for n in range(spokes):
        pen.line([at, at + polar(radius - 2, 360 * n / spokes)], livery.figure, 1.8)
    pen.disc(at, 2.8, livery.figure)


def catapult(pen: Pen, livery: Livery) -> None:
    pen.line("-36,-12 36,-12", livery.figure, 6.5)
    pen.line("10,-12 10,-42 32,-13", livery.figure, 5)
    pen.line("5,-43 13,-43", livery.figure, 7)
    pen.line("4,-14 -28,-42", livery.figure, 4.5)
    pen.line("-19,-34 -33,-14", livery.trim, 1.8)
    pen.shape("-41,-47 ~-38,-35 -24,-41", livery.figure)
    pen.disc(-30 - 50j, 5, livery.trim)
    for x in (-23, 17):
        wheel(pen, livery, x - 9j, 8.5, 4)
