"""What armies and towns have built: roads, camps, ramparts, ditches and walls."""

import cmath
import math

from renders.paint import palette as p
from renders.paint.layout import CORNERS
from renders.paint.pen import Pen
from renders.paint.waters import courses


def road(pen: Pen, links: tuple[int, ...]) -> None:
    lines = courses(links)
    if len(links) == 1:
        lines = [lines[0][:8]]
    for colour, width in ((p.EARTH, 22), (p.IVORY, 16)):
        for line in lines:
            pen.line(line, colour, width)


def camp(pen: Pen) -> None:
    _palisade(pen, tuple(range(6)), 0.9)
    for at in (-21 - 4j, 21 - 4j, 32j):
        tent = pen.at(at)
        tent.shape("-19,0 -15,-12 0,-26 15,-12 19,0", p.IVORY, p.EARTH)
        tent.shape("0,-26 15,-12 19,0 5,0", p.PARCHMENT)
        tent.shape("-5,0 0,-15 5,0", p.EARTH)
        tent.line("0,-26 0,-35", p.EARTH, 1.4)
        tent.shape("0,-36 10,-33 0,-29", p.RED)


def rampart(pen: Pen, edges: tuple[int, ...]) -> None:
    for edge in edges:
        pen.line([CORNERS[edge] * 0.88, CORNERS[(edge + 1) % 6] * 0.88], p.CLAY, 13)
    _palisade(pen, edges, 0.91)


def _palisade(pen: Pen, edges: tuple[int, ...], reach: float) -> None:
    for edge in edges:
        a, b = CORNERS[edge] * reach, CORNERS[(edge + 1) % 6] * reach
        pen.line([a, b], p.EARTH, 5)
        for n in range(6):
            stake = pen.at(a + (b - a) * (n + 0.5) / 6, turn=math.degrees(cmath.phase(b - a)))
            stake.shape("-3.5,2 -3.5,-2 0,-9 3.5,-2 3.5,2", p.EARTH)


def ditch(pen: Pen, links: tuple[int, ...]) -> None:
    for colour, width in ((p.OCHRE, 44), (p.CLAY, 34), (p.EARTH, 20), (p.mix(p.EARTH, p.INK, 0.5), 7)):
        for line in courses(links):
            pen.line(line, colour, width)


def _wall(pen: Pen, links: tuple[int, ...], width: float) -> None:
    lines = courses(links)
    for colour, less in ((p.SLATE, 0), (p.CHALK, 4), (p.STONE, 16)):
        for line in lines:
            pen.line(line, colour, width - less)
    for line in lines:
        for n in range(1, len(line) - 1):
            merlons = pen.at(line[n], turn=math.degrees(cmath.phase(line[n + 1] - line[n - 1])))
            for side in (-1, 1):
                merlons.line([side * (width / 2 - 1) * 1j, side * (width / 2 - 7) * 1j], p.SLATE, 2.4)


def scalable_wall(pen: Pen, links: tuple[int, ...]) -> None:
    _wall(pen, links, 28)
    ladder = pen.at(6 + 20j, turn=12)
    for x in (-6, 6):
        ladder.line([x - 18j, x + 22j], p.EARTH, 2.6)
    for y in range(-12, 20, 7):
        ladder.line([complex(-6, y), complex(6, y)], p.EARTH, 2)


def city_wall(pen: Pen, links: tuple[int, ...]) -> None:
    _wall(pen, links, 40)
    line = courses(links)[0]
    tower = pen.at(line[len(line) // 2] if len(links) <= 2 else 0)
    tower.disc(0, 26, p.CHALK, p.SLATE, 2.4)
    for degrees in range(0, 360, 30):
        tower.at(0, turn=degrees).line("0,-25 0,-19", p.SLATE, 3)
    tower.disc(0, 17, p.STONE, p.SLATE)
