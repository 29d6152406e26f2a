"""What is laid on the board for a while: losses, objectives, and marks for a player who is choosing."""

from functools import lru_cache

from engine.game import Side
from renders.paint import palette as p
from renders.paint.layout import CORNERS, HEX
from renders.paint.pen import Pen, polar, star
from renders.paint.sprites import Sprite, sprite

_HEX = (-66, -70, 66, 70)
_MARKS = {"selected": p.WHITE, "ordered": p.FLAME, "option": p.SKY, "target": p.RED}


@lru_cache(maxsize=32)
def mark(kind: str, size: int) -> Sprite:
    """A ring inside the hex. Each kind has a pattern as well as a colour."""
    pen = Pen(_HEX, size / HEX)
    ring = [corner * 0.94 for corner in (*CORNERS, CORNERS[0])]
    if kind == "ordered":
        for n, corner in enumerate(ring[:6]):
            arms = [corner + (ring[other] - corner) * 0.3 for other in ((n - 1) % 6, n + 1)]
            pen.line([arms[0], corner, arms[1]], _MARKS[kind], 8, edge=p.INK)
    else:
        pen.line(ring, _MARKS[kind], 4.5 if kind == "option" else 9, edge=p.INK)
    if kind == "target":
        for degrees in (90, 180, 270):
            pen.at(polar(62, degrees), turn=degrees).shape("-10,0 10,0 0,17", p.WHITE, p.INK)
    return sprite(pen.finish())


@lru_cache(maxsize=64)
def loss(count: int, size: int) -> Sprite:
    pen = Pen((-27, -27, 27, 27), size / HEX)
    pen.shape(star(10, 24, 18), p.RED, p.WHITE, 2)
    pen.write(0, f"–{count}", 27, p.WHITE, width=34, face="Black")
    return sprite(pen.finish())


@lru_cache(maxsize=8)
def swords(size: int) -> Sprite:
    pen = Pen((-22, -22, 22, 22), size / HEX)
    pen.disc(0, 18, p.RED, p.WHITE, 2.4)
    for turn in (-45, 45):
        sword = pen.at(0, turn=turn)
        sword.shape("0,-16 2.6,-11 2.2,6 -2.2,6 -2.6,-11", p.WHITE)
        sword.line("-4.5,7 4.5,7 0,7 0,14", p.WHITE, 2.6)
    return sprite(pen.finish())


@lru_cache(maxsize=16)
def wreck(side: Side, size: int) -> Sprite:
    """A block struck out, where a unit was destroyed."""
    whole = Pen((-44, -40, 44, 40), size / HEX)
    pen = whole.at(0, turn=-10)
    pen.plate((-30, -24, 30, 24), 6, p.LIVERIES[side].cloth, p.INK, 2)
    for colour, width in ((p.WHITE, 12), (p.RED, 8)):
        for stroke in ("-22,-22 22,22", "22,-22 -22,22"):
            pen.line(stroke, colour, width)
    return sprite(whole.finish())


@lru_cache(maxsize=96)
def boundary(edges: tuple[int, ...], holder: Side | None, size: int) -> Sprite:
    """The outer edges of one hex of an objective."""
    pen = Pen((-70, -74, 70, 74), size / HEX)
    for colour, width in ((p.INK, 10), (p.WHITE if holder is None else p.LIVERIES[holder].cloth, 6)):
        for edge in edges:
            pen.line([CORNERS[edge], CORNERS[(edge + 1) % 6]], colour, width)
    return sprite(pen.finish())


@lru_cache(maxsize=16)
def flag(holder: Side | None, size: int) -> Sprite:
    pen = Pen((-24, -40, 32, 8), size / HEX)
    cloth = p.WHITE if holder is None else p.LIVERIES[holder].cloth
    pen.shape("-14,-32 ~-2,-37 6,-31 ~16,-25 28,-30 22,-17 28,-4 ~16,1 6,-5 ~-2,-11 -14,-6", cloth, p.INK, 2)
    pen.line("-15,-33 -15,4", p.INK, 4)
    return sprite(pen.finish())
