"""The battlefield of 113 hexes, its three sections and the way back to each edge (BOARD-1 to BOARD-5)."""

from functools import cache

from engine.game import BOTTOM, Side
from engine.hexes import Area, Grid, Hex, area

GRID = Grid(rows=9, columns=13)

OFF: Hex = -1
"""Where a piece is when it is not on the board."""

SECTION_NAMES = ("left", "center", "right")
DIVIDERS = (8, 16)
"""The two lines between sections, in half hexes from the left. A hex on one is in both sections."""

_BANDS = tuple(area(hex_ for hex_ in GRID.names if low <= GRID.place(hex_)[1] <= low + 8) for low in (0, *DIVIDERS))
SECTIONS: tuple[tuple[Area, ...], ...] = (_BANDS, _BANDS[::-1])
"""For each side, its left, center and right."""

ROWS = tuple(area(hex_ for hex_ in GRID.names if GRID.place(hex_)[0] == row) for row in range(GRID.rows))
BASELINES = (ROWS[0], ROWS[-1])


def _rear(side: Side, hex_: Hex) -> tuple[Hex, ...]:
    behind = GRID.place(hex_)[0] + (-1 if side == BOTTOM else 1)
    return tuple(sorted(other for other in GRID.neighbours[hex_] if GRID.place(other)[0] == behind))


REAR = tuple({hex_: _rear(side, hex_) for hex_ in GRID.names} for side in (0, 1))
"""For each side and hex, the neighbours one row nearer to that side's baseline."""

RING = {hex_: area(neighbours) for hex_, neighbours in GRID.neighbours.items()}
"""The neighbours of each hex, as an area."""


@cache
def within(hex_: Hex, distance: int) -> Area:
    """The hexes that near to one, and its neighbours at least."""
    return RING[hex_] if distance <= 1 else GRID.around(within(hex_, distance - 1)) | RING[hex_]


def hex_name(hex_: Hex) -> str:
    return "off" if hex_ == OFF else GRID.names[hex_]
