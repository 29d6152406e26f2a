"""Rivers, their crossings, and open water. *links* are the edges over which the water carries on."""

import cmath
import math

from renders.paint import palette as p
from renders.paint.layout import CORNERS, EDGES
from renders.paint.pen import Pen, curve


def courses(links: tuple[int, ...]) -> list[list[complex]]:
    """Lines through a hex that join these edges. With fewer than two, the course runs straight across."""
    first = links[0] if links else 1
    ends = [EDGES[edge] for edge in (links if len(links) > 1 else (first, (first + 3) % 6))]
    if len(ends) == 2:
        return [[ends[0] * 1.2, *curve(ends[0], 0, ends[1], 12), ends[1] * 1.2]]
    return [[end * (1.2 - step / 10) for step in range(13)] for end in ends]


def _midstream(pen: Pen, links: tuple[int, ...]) -> Pen:
    """A pen in the middle of the water, which flows along its x."""
    course = courses(links)[0]
    middle = len(course) // 2
    flow = course[middle + 1] - course[middle - 1]
    return pen.at(course[middle], turn=math.degrees(cmath.phase(flow)))


def river(pen: Pen, links: tuple[int, ...]) -> None:
    lines = courses(links)
    for colour, width in ((p.SAND, 58), (p.DEEP, 50), (p.WATER, 46)):
        for line in lines:
            pen.line(line, colour, width)
    for line in lines:
        for start, aside in ((2, 11), (5, -10), (8, 4), (10, -13)):
            side = (line[start + 2] - line[start]) * 1j
            pen.line([point + aside * side / abs(side) for point in line[start : start + 3]], p.FOAM, 1.6)


def ford(pen: Pen, links: tuple[int, ...]) -> None:
    pen = _midstream(pen, links)
    pen.line("0,-40 0,40", p.SAND, 30)
    pen.plate((-24, -23, 24, 23), 12, p.FOAM)
    for n in range(5):
        for x in (-8, 8):
            pen.oval(complex(x + n % 2 * 4 - 2, n * 11 - 22 + x / 4), 5, 3.2, p.CHALK, p.SLATE)


def bridge(pen: Pen, links: tuple[int, ...]) -> None:
    pen = _midstream(pen, links)
    pen.line("0,-48 0,48", p.SAND, 26)
    pen.plate((-17, -37, 17, 37), 1, p.OCHRE, p.EARTH)
    for y in range(-30, 31, 7):
        pen.line([complex(-16, y), complex(16, y)], p.CLAY, 1.4)
    for mirror in (False, True):
        pen.at(0, mirror=mirror).line("23,-42 18,-34 18,34 23,42", p.CHALK, 4.5, edge=p.SLATE)


def still(pen: Pen, links: tuple[int, ...]) -> None:
    for at in (-28 - 20j, 24 - 12j, -6 + 8j, -34 + 24j, 26 + 28j):
        pen.at(at).line("-13,0 ~-7,5 -4,-2 ~0,5 5,-2 ~8,5 13,0", p.FOAM, 1.6)
    shores = [(CORNERS[edge], CORNERS[(edge + 1) % 6]) for edge in range(6) if edge not in links]
    for colour, width in ((p.FOAM, 19), (p.SAND, 13)):
        for a, b in shores:
            middle = (a + b) / 2
            wave = curve(a, (a + middle) * 0.45, middle) + curve(middle, (b + middle) * 0.52, b)
            pen.line(wave, colour, width)
