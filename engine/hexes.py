"""Hex geometry and hex names, for a board of any size."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from string import ascii_uppercase
from typing import TypeAlias, TypeVar

Hex: TypeAlias = int
"""A hex of one :class:`Grid`. The same step always adds the same number."""

Area: TypeAlias = int
"""A set of hexes, one bit for each."""

T = TypeVar("T")

NAME = re.compile(r"([A-Z])0?([1-9][0-9]?)")


def area(hexes: Iterable[Hex]) -> Area:
    bits = 0
    for hex_ in hexes:
        bits |= 1 << hex_
    return bits


def lying_in(bits: Area, by_hex: Sequence[T] | Mapping[Hex, T]) -> list[T]:
    """A table's entries for the hexes of an area, in the order of their names."""
    found = []
    while bits:
        found.append(by_hex[highest := bits.bit_length() - 1])
        bits ^= 1 << highest
    found.reverse()
    return found


@lru_cache(maxsize=2048)
def hexes_in(bits: Area) -> tuple[Hex, ...]:
    """The hexes of an area, in the order of their names."""
    return tuple(lying_in(bits, range(bits.bit_length())))


class Grid:
    """Rows of pointy-topped hexes, lettered from the bottom and numbered from the left.

    Rows A, C, E... have *columns* hexes. The others have one fewer and sit half a hex to the right.

    >>> grid = Grid(rows=9, columns=13)
    >>> sorted(grid.names[h] for h in grid.neighbours[grid.find("b1")])
    ['A1', 'A2', 'B2', 'C1', 'C2']
    """

    def __init__(self, rows: int, columns: int) -> None:
        self.rows = rows
        self.columns = columns
        # An unused number between rows keeps a step off one side from arriving at the other.
        self._span = 2 * columns + 1
        self.steps = (columns + 1, 1, -columns, -columns - 1, -1, columns)
        """What to add for a step toward 1, 3, 5, 7, 9 and 11 o'clock."""
        self.names: dict[Hex, str] = {
            (row * self._span + x) // 2: f"{ascii_uppercase[row]}{x // 2 + 1}"
            for row in range(rows)
            for x in range(row % 2, 2 * columns - 1, 2)
        }
        self.area = area(self.names)
        self.neighbours: dict[Hex, tuple[Hex, ...]] = {
            hex_: tuple(hex_ + step for step in self.steps if hex_ + step in self.names) for hex_ in self.names
        }
        self._by_name = {name: hex_ for hex_, name in self.names.items()}

    def find(self, name: str) -> Hex | None:
        """The hex of that name, in any letter case and with any spaces."""
        found = NAME.fullmatch("".join(name.split()).upper())
        return self._by_name.get(found[1] + found[2]) if found else None

    def runs(self, bits: Area) -> list[str]:
        """An area in few words.

        >>> Grid(rows=9, columns=13).runs(0b10111)
        ['A1-A3', 'A5']
        """
        runs: dict[int, list[str]] = {}
        for place, hex_ in enumerate(hexes_in(bits)):
            runs.setdefault(hex_ - place, []).append(self.names[hex_])
        return [f"{run[0]}-{run[-1]}" if run[1:] else run[0] for run in runs.values()]

    def place(self, hex_: Hex) -> tuple[int, int]:
        """The row, from 0 at the bottom, and the number of half hexes from the left."""
        return divmod(2 * hex_, self._span)

    def distance(self, a: Hex, b: Hex) -> int:
        row_a, x_a = divmod(2 * a, self._span)
        row_b, x_b = divmod(2 * b, self._span)
        rows, across = abs(row_a - row_b), abs(x_a - x_b)
        return rows if across <= rows else (rows + across) // 2

    def around(self, bits: Area) -> Area:
        """Every hex next to a hex of the area."""
        pair = bits | bits << 1
        return (bits << 1 | bits >> 1 | pair << self.columns | pair >> self.columns + 1) & self.area
