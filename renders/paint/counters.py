"""Units and leaders."""

from functools import lru_cache

from engine.game import Side
from renders.paint import figures, lettering
from renders.paint import palette as p
from renders.paint.layout import CORNERS, HEX
from renders.paint.palette import LIVERIES, Colour
from renders.paint.pen import Pen, star
from renders.paint.sprites import Sprite, sprite
from renders.scene import Counter

_BOX = (-58, -48, 58, 52)


def counter(unit: Counter, size: int) -> list[Sprite]:
    """The block that stands for a unit, and then what shows its state. Each serves many units."""
    parts = [_block(unit.side, unit.figure, unit.code, unit.weight, unit.special, size)]
    parts.append(_pips(unit.strength, unit.full_strength, size))
    if unit.column or unit.disorder or unit.frenzied:
        parts.append(_badges(unit.column, unit.disorder, unit.frenzied, size))
    return parts


@lru_cache(maxsize=384)
def _block(side: Side, figure: str, code: str, weight: str, special: str, size: int) -> Sprite:
    livery = LIVERIES[side]
    pen = Pen(_BOX, size / HEX)
    pen.plate((-48, -40, 48, 45), 9, livery.shade, p.INK, 2)
    pen.plate((-48, -40, 48, 38), 9, livery.cloth)
    scale = 0.8 if special else 0.9 if figure in figures.WIDE else 1
    figures.draw(pen.at(18j, scale, mirror=bool(side)), figure, livery)
    pen.plate((-48, 19, 40, 39), 0, p.WEIGHTS[weight])
    class_shape(pen.at(-38 + 29j), weight, p.WHITE)
    pen.write(-6 + 29j, code, 22, p.WHITE, width=45, face="Black")
    if special:
        pen.shape("-55,-42 55,-42 50,-34.5 55,-27 -55,-27 -50,-34.5", p.IVORY, p.INK)
        pen.at(-41 - 34.3j).shape(star(5, 7.5, 3.2), p.RED)
        pen.write(7 - 35j, special, 15, width=80)
    return sprite(pen.finish())


def class_shape(pen: Pen, weight: str, colour: Colour) -> None:
    """A circle, a triangle or a square, about 14 across."""
    if weight == "light":
        pen.disc(0, 7, colour)
    else:
        pen.shape("0,-8 8,7 -8,7" if weight == "medium" else "-6.5,-6.5 6.5,-6.5 6.5,6.5 -6.5,6.5", colour)


@lru_cache(maxsize=128)
def _pips(strength: int, full: int, size: int) -> Sprite:
    pen = Pen((-50, 38, 50, 49), size / HEX)
    pips = max(full, strength, 1)
    pen.plate((-48, 39, 48, 47), 4, p.INK)
    for n in range(pips):
        left, right = -44 + 66 * n / pips, -44 + 66 * (n + 1) / pips - (3 if pips < 7 else 1.6)
        pen.plate((left, 40.5, right, 45), 0, p.IVORY if n < strength else p.SLATE)
    return sprite(pen.finish(), p.INK)


@lru_cache(maxsize=32)
def _badges(column: bool, disorder: int, frenzied: bool, size: int) -> Sprite:
    pen = Pen((-58, -48, 58, 18), size / HEX)
    if column:
        pen.plate((-56, -20, -40, 12), 4, p.IVORY, p.INK)
        for y in (-16, -7, 2):
            pen.plate((-52, y, -44, y + 6), 0, p.INK)
    if disorder:
        badge = pen.at(38 - 27j)
        badge.shape("0,-18 15,0 0,18 -15,0", p.RED if disorder > 1 else p.FLAME, p.INK)
        badge.write(0, "!" * min(disorder, 2), 24, p.WHITE if disorder > 1 else p.INK, face="Black")
    if frenzied:
        flame = pen.at(47 - 2j if disorder else 40 - 26j, 0.7 if disorder else 1)
        flame.shape("0,13 ~-14,10 -9,-4 ~-6,-2 -5,0 ~-6,-10 2,-17 ~2,-8 7,-4 ~15,10 0,13", p.RED, p.INK)
        flame.shape("0,11 ~-8,8 0,-3 ~8,8 0,11", p.GOLD)
    return sprite(pen.finish(), p.INK)


@lru_cache(maxsize=128)
def number(strength: int, weakened: bool, size: int) -> Sprite:
    """A unit's strength. It is apart from the block so that it can lie over any arrow."""
    pen = Pen((14, 8, 60, 54), size / HEX)
    pen.disc(37 + 31j, 18, p.IVORY, p.INK, 2)
    pen.write(37 + 31j, str(strength), 39, p.RED if weakened else p.INK, width=31, face="Black")
    return sprite(pen.finish(), p.INK)


@lru_cache(maxsize=32)
def front(corner: int, size: int) -> Sprite:
    """A bar along a unit's two front edges, with a point at the corner between them."""
    pen = Pen((-80, -78, 80, 78), size / HEX)
    tip, left, right = (CORNERS[(corner + n) % 6] * 0.96 for n in (0, -1, 1))
    point = pen.at(tip, turn=60 * corner)
    for colour, width in ((p.INK, 12), (p.WHITE, 6)):
        pen.line([tip + (left - tip) * 0.85, tip, tip + (right - tip) * 0.85], colour, width)
        point.shape("0,-9 10,6 -10,6", colour, colour, width / 2 - 2)
    return sprite(pen.finish())


@lru_cache(maxsize=32)
def leader(side: Side, alone: bool, size: int) -> Sprite:
    """A helmet in a ring: in the middle of the hex, or on the corner of his unit's block."""
    at, scale = (0j, 1.7) if alone else (-44 - 30j, 0.88)
    whole = Pen((-66, -52, 44, 44), size / HEX)
    pen = whole.at(at, scale)
    pen.disc(0, 21, p.WHITE, p.INK, 2 / scale)
    pen.disc(0, 17.5, LIVERIES[side].cloth, p.INK, 1)
    figures.helmet(pen.at(0, 0.52, mirror=bool(side)).at(2), LIVERIES[side])
    return sprite(whole.finish())


@lru_cache(maxsize=768)
def tag(text: str, fill: Colour, ink: Colour, height: int, widest: int) -> Sprite:
    """A few words on a plate, *height* pixels high."""
    text, size = lettering.fit(text, height * 0.88, widest)
    half = lettering.measure(text, size) / 2 + height / 4
    pen = Pen((-half - 2, -height / 2 - 2, half + 2, height / 2 + 2), fine=2)
    pen.plate((-half, -height / 2, half, height / 2), height / 3, fill, p.INK)
    pen.write(-0.4j, text, size, ink)
    return sprite(pen.finish())
