"""The battlefield of 113 hexes, its three sections and the way back to each edge (BOARD-1 to BOARD-5)."""

from functools import cache

from engine.game import BOTTOM, SIDES, Side
from engine.hexes import Area, Grid, Hex, area, hexes_in

GRID = Grid(rows=9, columns=13)

OFF: Hex = -1
"""Where a piece is when it is not on the board."""

HEXES = tuple(range(max(GRID.names) + 1))
"""Every place in a table by hex, with the unused ones between rows."""

BIT: tuple[Area, ...] = (*(1 << hex_ for hex_ in HEXES), 0)
"""Each hex as an area. ``BIT[OFF]`` is the empty one."""

SECTION_NAMES = ("left", "center", "right")
DIVIDERS = (8, 16)
"""The two lines between sections, in half hexes from the left. A hex on one is in both sections."""

_BANDS = tuple(area(hex_ for hex_ in GRID.names if low <= GRID.place(hex_)[1] <= low + 8) for low in (0, *DIVIDERS))
SECTIONS: tuple[tuple[Area, ...], ...] = (_BANDS, _BANDS[::-1])
"""For each side, its left, center and right."""

ROWS = tuple(area(hex_ for hex_ in GRID.names if GRID.place(hex_)[0] == row) for row in range(GRID.rows))
BASELINES = (ROWS[0], ROWS[-1])


def behind(side: Side, hexes: Area) -> Area:
    """The neighbours of these hexes that are one row nearer to the side's baseline."""
    pair = hexes | hexes << 1
    return (pair >> GRID.columns + 1 if side == BOTTOM else pair << GRID.columns) & GRID.area


REAR = tuple({hex_: hexes_in(behind(side, BIT[hex_])) for hex_ in GRID.names} for side in SIDES)
"""For each side and hex, the one or two hexes behind it; on the baseline, none."""

RING = {hex_: area(neighbours) for hex_, neighbours in GRID.neighbours.items()}
"""The neighbours of each hex, as an area."""


@cache
def within(hex_: Hex, distance: int) -> Area:
    """The hexes that near to one, and its neighbours at least."""
    return RING[hex_] if distance <= 1 else GRID.around(within(hex_, distance - 1)) | RING[hex_]


def hex_name(hex_: Hex) -> str:
    return "off" if hex_ == OFF else GRID.names[hex_]
