"""Where hexes lie on the field, and which part of the field a picture shows."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from engine.game import Side
from engine.hexes import Grid, Hex
from renders.scene import Scene

HEX = 124
"""The width of a hex in the units that all art is drawn in."""
ROW = 99
"""From row to row. Hexes are a little squat, which leaves a counter more room in a wide picture."""
CORNERS = (-66j, 62 - 33j, 62 + 33j, 66j, -62 + 33j, -62 - 33j)
"""From 12 o'clock. Edge *n*, which is step *n* of the grid, runs from corner *n* to the next."""
EDGES = tuple((CORNERS[n] + CORNERS[(n + 1) % 6]) / 2 for n in range(6))

PICTURE = (1760, 1120)
HEADING = 92
BORDER = (66, HEADING + 34, 66, 62)
"""Left, top, right and bottom: room for the heading, the rulers and the sections' names."""
RIM = 4
"""Pixels round the outermost hexes."""
SIZES = ((124, PICTURE), (80, (2048, 1800)), (64, (math.inf, math.inf)))
"""The widths in pixels that a hex may have, each with the largest picture that it is used in. They are few, and
a picture would sooner grow than change from one to the next, because each has its own board and sprites to paint.
But one wider than a screen would only be shrunk again."""
LARGEST_FIELD = 6_000_000
"""In pixels. A whole field is painted and kept even when a part is shown."""


class Layout:
    """The hexes of a grid as one seat sees them, with their centres on the field in pixels."""

    def __init__(self, grid: Grid, seat: Side, size: int) -> None:
        self.grid = grid
        self.seat = seat
        self.size = size
        self.scale = size / HEX
        self.pitch = round(ROW * self.scale)
        self._tip = round(self.pitch * 2 / 3) + RIM
        self.width = grid.columns * size + 2 * RIM
        self.height = (grid.rows - 1) * self.pitch + 2 * self._tip

    def x(self, half_hexes: int) -> int:
        from_left = 2 * (self.grid.columns - 1) - half_hexes if self.seat else half_hexes
        return RIM + (from_left + 1) * self.size // 2

    def y(self, row: int) -> int:
        return self._tip + self.pitch * (row if self.seat else self.grid.rows - 1 - row)

    @cached_property
    def centres(self) -> dict[Hex, complex]:
        places = {hex_: self.grid.place(hex_) for hex_ in self.grid.names}
        return {hex_: complex(self.x(half_hexes), self.y(row)) for hex_, (row, half_hexes) in places.items()}

    def turned(self, direction: int) -> int:
        """An edge or a corner of the grid, as this seat sees it."""
        return (direction + 3 * self.seat) % 6


class View(NamedTuple):
    """A picture's size, and the part of the field that it shows."""

    layout: Layout
    picture: tuple[int, int]
    window: tuple[int, int, int, int]
    """On the field."""
    shift: complex
    """From the field to the picture."""

    def centre(self, hex_: Hex) -> complex:
        return self.layout.centres[hex_] + self.shift

    @property
    def is_whole(self) -> bool:
        return self.window == (0, 0, self.layout.width, self.layout.height)

    @property
    def box(self) -> tuple[int, int, int, int]:
        """The window, on the picture."""
        left, top, right, bottom = self.window
        x, y = int(self.shift.real), int(self.shift.imag)
        return left + x, top + y, right + x, bottom + y


grid_of = lru_cache(maxsize=32)(Grid)
_layout = lru_cache(maxsize=64)(Layout)


def view_of(scenes: Sequence[Scene]) -> View:
    """The closest view that shows all that matters in these scenes of one board."""
    scene = scenes[0]
    busy = {hex_ for each in scenes for hex_ in _busy(each)} if scene.crop else set()
    grid = grid_of(scene.board.rows, scene.board.columns)
    places = [grid.place(hex_) for hex_ in busy] or [(0, 0), (grid.rows - 1, 2 * grid.columns - 2)]
    rows, across = zip(*places, strict=True)
    across_border, down_border = BORDER[0] + BORDER[2], BORDER[1] + BORDER[3]
    for size, (widest, highest) in SIZES:
        layout = _layout(grid, scene.seat, size)
        # A cropped picture shows some of the ground beyond the troops.
        reach = (size, layout.pitch) if busy else (size, 2 * layout.pitch)
        xs = _span(layout.x(min(across)), layout.x(max(across)), reach[0], layout.width)
        ys = _span(layout.y(min(rows)), layout.y(max(rows)), reach[1], layout.height)
        picture = max(PICTURE[0], len(xs) + across_border), max(PICTURE[1], len(ys) + down_border)
        if picture[0] <= widest and picture[1] <= highest and layout.width * layout.height <= LARGEST_FIELD:
            break
    room = picture[0] - across_border, picture[1] - down_border
    xs, ys = _widened(xs, room[0], layout.width), _widened(ys, room[1], layout.height)
    corner = complex(BORDER[0] + (room[0] - len(xs)) // 2, BORDER[1] + (room[1] - len(ys)) // 2)
    return View(layout, picture, (xs.start, ys.start, xs.stop, ys.stop), corner - complex(xs.start, ys.start))


def _busy(scene: Scene) -> Iterator[Hex]:
    for things in (scene.counters, scene.standards, scene.losses, scene.marks):
        yield from (thing.at for thing in things)
    # Where an arrow came from matters less than a closer view.
    for arrow in scene.arrows:
        yield from arrow.path[-1:]


def _span(a: int, b: int, reach: int, limit: int) -> range:
    return range(max(0, min(a, b) - reach), min(limit, max(a, b) + reach))


def _widened(span: range, length: int, limit: int) -> range:
    start = max(0, min(span.start - (length - len(span)) // 2, limit - length))
    return range(start, min(limit, start + length))
