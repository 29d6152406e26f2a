"""How each kind of terrain is drawn, around the centre of a hex."""

from collections.abc import Callable
from typing import NamedTuple
from zlib import crc32

from renders.paint import palette as p
from renders.paint import waters, works
from renders.paint.layout import CORNERS
from renders.paint.palette import Colour, mix
from renders.paint.pen import Pen, polar
from renders.scene import Ground

STILL_WATER = frozenset({"lake", "seacoast"})
_RUNNING_WATER = frozenset({"river", "ford", "bridge"})
_WALLS = frozenset({"scalable-wall", "city-wall"})
FAMILIES = {
    **dict.fromkeys(_RUNNING_WATER, _RUNNING_WATER | STILL_WATER),
    **dict.fromkeys(STILL_WATER, STILL_WATER),
    **dict.fromkeys(_WALLS, _WALLS),
    "ditch": frozenset({"ditch"}),
}
"""What each kind joins up with in the next hex."""

# Little but the colour shows round a counter, so each kind has its own.
_COLOURS = {
    "hill": p.OCHRE,
    "steep-hill": p.CLAY,
    "forest": p.MOSS,
    "broken-ground": p.CHALK,
    "rough-ground": p.STONE,
    "marsh": p.FEN,
    "lake": p.WATER,
    "seacoast": p.DEEP,
    "camp": p.SAND,
}
_RIMS = {"hill": p.BRONZE, "forest": p.PINE, "broken-ground": p.STONE, "rough-ground": p.SLATE, "marsh": p.DEEP}


class Layer(NamedTuple):
    """One drawing on a hex."""

    kind: str
    links: tuple[int, ...] = ()
    """The edges that it reaches or lies along. For a slope, the hour that it falls toward."""
    variant: int = 0
    tint: Colour = p.GRASS


def variant(ground: Ground) -> int:
    """One of four looks for a hex, scattered so that no pattern shows."""
    return crc32(str(ground.at**3).encode()) % 4


def colour(ground: Ground) -> Colour:
    for kind in ground.terrain:
        if kind in _COLOURS:
            return _COLOURS[kind]
    if ground.height:
        return p.HEIGHTS[min(ground.height, len(p.HEIGHTS) - 1)]
    return p.MEADOW if variant(ground) == 0 else p.GRASS


def rim(ground: Ground) -> Colour | None:
    """The colour of a band round a hex that troops may stand in, which shows even when they do."""
    return next((_RIMS[kind] for kind in ground.terrain if kind in _RIMS), None)


def draw(pen: Pen, layer: Layer) -> None:
    if layer.kind in _JOINED:
        _JOINED[layer.kind](pen, layer.links)
    elif layer.kind in _SCATTERED:
        _SCATTERED[layer.kind](pen.at(0, mirror=bool(layer.variant)))
    elif layer.kind == "rim":
        pen.line([*CORNERS, CORNERS[0]], layer.tint, 10)
    elif layer.kind == "open":
        _open(pen, layer.variant, layer.tint)
    elif layer.kind == "slope":
        _slope(pen, layer.links, layer.tint)
    else:
        _unknown(pen, layer.kind)


def _tuft(pen: Pen, shade: Colour) -> None:
    for blade in ("-2,0 -5,-5", "0,0 0,-7", "2,0 5,-5"):
        pen.line(blade, shade, 1.4)


def _open(pen: Pen, look: int, tint: Colour) -> None:
    spots = ((-30 - 8j, 22 + 30j), (34 - 12j, -12 + 38j, -2 + 2j), (-36 + 22j, 18 - 14j), (26 + 18j,))[look]
    grassy = tint in (p.GRASS, p.MEADOW)
    for spot in spots:
        if tint == p.GRASS:
            pen.oval(spot - 1j, 19, 6, p.MEADOW)
            pen.oval(spot + 8 + 5j, 15, 4, p.MEADOW)
        _tuft(pen.at(spot), p.TUFT if grassy else mix(tint, p.EARTH, 1 / 3))
    if grassy and look == 3:
        for flower in (-28 - 8j, -20 - 12j, -22 - 3j):
            pen.disc(flower, 1.7, p.IVORY)


def _slope(pen: Pen, downhill: tuple[int, ...], tint: Colour) -> None:
    """Hachures, thick at the top of the slope. They fall all ways from a crest."""
    shade = mix(tint, p.EARTH, 1 / 2)
    if not downhill:
        for degrees in range(15, 360, 30):
            pen.at(0, turn=degrees).shape("-3.5,-18 3.5,-18 0,-50", shade)
        return
    pen = pen.at(0, turn=downhill[0] * 30)
    for y, count in ((-18, 4), (14, 5), (46, 4)):
        for n in range(count):
            pen.at(complex((n - (count - 1) / 2) * 21, y)).shape("-3.6,0 3.6,0 0,-27", shade)


def _contour(pen: Pen, edges: tuple[int, ...]) -> None:
    for edge in edges:
        # The light is from the upper left, so the far sides cast a deeper shadow.
        pen.line([CORNERS[edge], CORNERS[(edge + 1) % 6]], p.EARTH, 7 if edge in (1, 2, 3) else 4)


def _hill(pen: Pen) -> None:
    light, shade = p.HEIGHTS[2], p.CLAY
    for at, scale in ((17 - 6j, 0.85), (-22 + 12j, 0.85), (10 + 38j, 1.0)):
        mound = pen.at(at, scale)
        mound.shape("-42,0 ~-28,-4 -18,-20 ~-2,-42 14,-22 ~26,-4 42,0 ~0,8 -42,0", light)
        mound.shape("-2,-31 ~7,-31 14,-22 ~26,-4 42,0 ~24,4 4,4 ~16,-10 -2,-31", shade)
        mound.line("-42,0 ~-28,-4 -18,-20 ~-2,-42 14,-22 ~26,-4 42,0", p.EARTH, 2)
        for stroke in ("-16,-11 -21,-4", "-9,-16 -13,-7"):
            mound.line(stroke, shade, 1.6)
    for at in (-34 - 22j, -42 - 18j, 48 + 12j, 41 + 15j, -40 + 30j):
        pen.disc(at, 4.5, p.MOSS, p.OLIVE, 1)


def _steep_hill(pen: Pen) -> None:
    for at, scale in ((24 + 10j, 0.85), (-22 + 18j, 1.0), (8 + 46j, 0.95)):
        peak = pen.at(at, scale)
        peak.shape("-34,0 -20,-26 -14,-24 -2,-52 10,-32 16,-34 34,0 0,5", p.CHALK, p.EARTH, 1.8)
        peak.shape("-2,-52 10,-32 16,-34 34,0 4,4 9,-12 0,-24 3,-34", p.SLATE)
        peak.line("-14,-24 -12,-12 -18,-3", p.STONE, 2)


def _forest(pen: Pen) -> None:
    rows = ((-24, (-38, -10, 20, 44)), (-2, (-48, -22, 6, 34)), (20, (-40, -8, 20, 47)), (40, (-20, 6, 26)))
    for y, xs in rows:
        for n, x in enumerate(xs):
            tree = pen.at(complex(x, y + n % 2 * 5), 0.92 + x % 3 / 12)
            tree.oval(4 + 12j, 13, 5, mix(p.PINE, p.MOSS, 0.5))
            tree.line("0,6 0,13", p.EARTH, 3.5)
            crown = (-6 + 1j, 6 + 1j, -6j)
            for spot in crown:
                tree.disc(spot, 9.6, p.PINE)
            for spot in crown:
                tree.disc(spot - 0.4 - 0.7j, 7.8, p.LEAF)
            tree.disc(-2 - 8j, 4.4, p.SHOOT)
            tree.disc(-8 - 1j, 3, p.SHOOT)


def _rock(pen: Pen) -> None:
    pen.shape("-13,5 -10,-5 -2,-10 8,-7 14,5 2,8", p.CHALK, p.SLATE)
    pen.shape("8,-7 14,5 2,8 -5,6 3,0", mix(p.INK, p.IVORY, 0.5))


def _broken_ground(pen: Pen) -> None:
    for crack in ("-54,-4 -42,2 -32,-2 -22,8", "8,-30 16,-22 30,-24 36,-16", "-6,30 4,36 2,46 10,52"):
        pen.line(crack, p.STONE, 2)
    rocks = (
        (-30 - 22j, 0.9),
        (4 - 4j, 1.25),
        (44 + 2j, 0.8),
        (-40 + 24j, 0.85),
        (26 + 30j, 1),
        (-14 + 44j, 0.6),
    )
    for at, scale in rocks:
        _rock(pen.at(at, scale))
    for at in (-14 + 22j, 46 - 20j, -52 - 14j, 50 + 26j):
        _tuft(pen.at(at), p.SEAM)


def _rough_ground(pen: Pen) -> None:
    _rock(pen.at(4j, 1.5))
    for n in range(9):
        _rock(pen.at(polar(44, 40 * n + 20), 0.7 + n % 3 / 5))


def _marsh(pen: Pen) -> None:
    for at, across in ((-26 - 16j, 24), (28 + 2j, 27), (-24 + 24j, 26), (8 + 46j, 17)):
        pen.oval(at, across, 7, p.WATER)
        pen.line([at - across / 2, at], p.FOAM, 1.5)
    for at in (20 - 16j, -50 + 8j, -6 + 10j, 48 - 12j, 38 + 32j, -14 + 48j, 12 + 30j):
        reeds = pen.at(at)
        for blade in ("-2,0 ~-3,-8 -8,-12", "0,0 0,-16", "2,0 ~3,-7 8,-10"):
            reeds.line(blade, p.PINE, 1.6)
        reeds.line("0,-13 0,-19", p.EARTH, 3.4)


def _unknown(pen: Pen, kind: str) -> None:
    """Terrain that has no drawing is scrub, with its name."""
    for degrees in range(30, 360, 30):
        pen.disc(polar(48, degrees), 5, p.TUFT, p.SEAM)
    pen.plate((-46, -12, 46, 12), 6, p.PARCHMENT, p.EARTH)
    pen.write(0, kind.replace("-", " "), 17, p.EARTH, width=86)


_SCATTERED: dict[str, Callable[[Pen], None]] = {
    "hill": _hill,
    "steep-hill": _steep_hill,
    "forest": _forest,
    "broken-ground": _broken_ground,
    "rough-ground": _rough_ground,
    "marsh": _marsh,
    "camp": works.camp,
}
_JOINED: dict[str, Callable[[Pen, tuple[int, ...]], None]] = {
    "contour": _contour,
    "river": waters.river,
    "ford": waters.ford,
    "bridge": waters.bridge,
    "lake": waters.still,
    "seacoast": waters.still,
    "road": works.road,
    "rampart": works.rampart,
    "ditch": works.ditch,
    "scalable-wall": works.scalable_wall,
    "city-wall": works.city_wall,
}
