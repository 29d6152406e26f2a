"""Line of sight (LOS-1 to LOS-6)."""

from functools import cache
from typing import NamedTuple, TypeAlias

from engine.ancients.board import GRID, HEXES
from engine.ancients.position import Position
from engine.ancients.terrain import CLOCK
from engine.hexes import Area, Hex, area

Offsets: TypeAlias = tuple[tuple[int, int], ...]

_DIRECTIONS = ((1, 1), (0, 2), (-1, 1), (-1, -1), (0, -2), (1, -1))
"""Rows and half hexes for each of ``GRID.steps``."""

_CROSSED: dict[tuple[int, int], Offsets] = {
    **{(length, 0): tuple((step, 0) for step in range(1, length)) for length in range(1, 7)},
    **{(length, length): tuple((step, step) for step in range(1, length)) for length in range(1, 4)},
    (2, 1): ((1, 0), (1, 1)),
    (3, 1): ((1, 0), (2, 0), (1, 1), (2, 1)),
    (4, 1): ((1, 0), (2, 0), (2, 1), (3, 1)),
    (3, 2): ((1, 0), (1, 1), (2, 1), (2, 2)),
    (5, 1): ((1, 0), (2, 0), (3, 0), (2, 1), (3, 1), (4, 1)),
    (4, 2): ((1, 0), (1, 1), (2, 1), (3, 1), (3, 2)),
}
"""The hexes that a line passes through, by its steps in its main direction and in the next one round."""

LONGEST_RANGE = 6
BEYOND_THE_EDGE = 1 << len(HEXES)


class Line(NamedTuple):
    crossed: Area
    one_side: Area
    """With ``other_side``, the hexes along whose edges it runs."""
    other_side: Area
    edges: tuple[int, ...]
    """The edge by which it leaves its first hex, by the clock; two, if it leaves by a corner."""


@cache
def line(start: Hex, end: Hex) -> Line:
    """The line between two different hexes, at most :data:`LONGEST_RANGE` apart."""
    (row, x), (end_row, end_x) = GRID.place(start), GRID.place(end)
    main, turned, a, b = _courses()[end_row - row, end_x - x]

    def hexes(offsets: Offsets) -> Area:
        found = [start + p * GRID.steps[main] + q * GRID.steps[turned] for p, q in offsets]
        return area(hex_ if hex_ in GRID.names else BEYOND_THE_EDGE.bit_length() - 1 for hex_ in found)

    along = tuple((step + 1, step) for step in range(a)) if a == b else ()
    edges = (CLOCK[main], CLOCK[turned]) if a == b else (CLOCK[main],)
    return Line(hexes(_CROSSED[a, b]), hexes(along), hexes(tuple((q, p) for p, q in along)), edges)


@cache
def _courses() -> dict[tuple[int, int], tuple[int, int, int, int]]:
    courses = {}
    for main, (rows, across) in enumerate(_DIRECTIONS):
        for turned in ((main + 1) % 6, (main - 1) % 6):
            for a, b in _CROSSED:
                offset = (a * rows + b * _DIRECTIONS[turned][0], a * across + b * _DIRECTIONS[turned][1])
                courses[offset] = (main, turned, a, b)
    return courses


def in_sight(position: Position, start: Hex, end: Hex) -> bool:
    ground, units, leaders = position.ground, position.units, position.leaders
    crossed, one_side, other_side, _ = line(start, end)
    obstructed = units[0] | units[1] | leaders[0] | leaders[1] | BEYOND_THE_EDGE
    if ground.blind & (crossed | one_side | other_side):
        obstructed |= ground.blind & ~ground.seen_across(start, end)
    return not (obstructed & crossed or (obstructed & one_side and obstructed & other_side))
