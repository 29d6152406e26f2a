"""The geometry of one table, looked up instead of worked out."""

from functools import lru_cache

from engine.hexes import Area, Grid, Hex

_DISCS = 6
"""The greatest distance for which the hexes within it are kept."""
_ROW = 256
"""More than twice the half hexes in any row, so that the difference of two keys tells how one hex lies from another."""
_OUTLOOK = {12: (1, 0), 2: (1, 1), 4: (-1, 1), 6: (-1, 0), 8: (-1, -1), 10: (1, -1)}
"""The way that each facing looks, in rows and half hexes."""


class Geometry:
    __slots__ = ("_columns", "_discs", "_distances", "_keys", "_places", "_spans", "beside", "bits", "grid", "table")

    def __init__(self, grid: Grid, table: Area) -> None:
        self.grid, self.table, self._columns = grid, table, grid.columns
        self.bits: list[Area] = [1 << hex_ for hex_ in range(grid.area.bit_length())]
        """Each hex as an area."""
        self.beside: list[Area] = [grid.around(bit) & table for bit in self.bits]
        self._discs = [self.bits]
        for _ in range(_DISCS):
            self._discs.append([self.spread(disc, 1) for disc in self._discs[-1]])
        self._places = [grid.place(hex_) for hex_ in range(len(self.bits))]
        self._keys = [row * _ROW + x for row, x in self._places]
        self._spans, self._distances = _measures(grid.rows, grid.columns)

    def grow(self, hexes: Area) -> Area:
        """An area and all that is next to it, on the table or off. A hexagon is the sum of three strokes."""
        hexes |= hexes << 1
        hexes |= hexes << self._columns
        return hexes | hexes >> self._columns + 1

    def spread(self, hexes: Area, distance: int) -> Area:
        """All that is within a distance of an area."""
        for _ in range(distance):
            hexes = self.grow(hexes) & self.grid.area
        return hexes

    def within(self, hex_: Hex, distance: int) -> Area:
        if distance <= _DISCS:
            return self._discs[distance][hex_]
        return self.spread(self._discs[_DISCS][hex_], distance - _DISCS)

    def distance(self, a: Hex, b: Hex) -> int:
        return self._distances[self._keys[a] - self._keys[b]]

    def span(self, a: Hex, b: Hex) -> int:
        """A measure of the straight line between two hexes, to choose between equal distances."""
        return self._spans[self._keys[a] - self._keys[b]]

    def spans(self, a: Hex, others: list[Hex]) -> list[int]:
        spans, keys, key = self._spans, self._keys, self._keys[a]
        return [spans[key - keys[other]] for other in others]

    def nearest(self, hexes: Area, aim: Hex) -> Hex:
        """The hex of an area with the least :meth:`span` to *aim*, and of those the first by name."""
        spans, keys, key, best = self._spans, self._keys, self._keys[aim], hexes.bit_length() - 1
        hexes ^= self.bits[best]
        while hexes:
            hexes ^= self.bits[hex_ := hexes.bit_length() - 1]
            if spans[key - keys[hex_]] <= spans[key - keys[best]]:
                best = hex_
        return best

    def facing_for(self, at: Hex, other: Hex) -> int:
        """The facing in one hex that looks most squarely at another."""
        (row, x), (own_row, own_x) = self._places[other], self._places[at]
        squareness = {
            facing: up * (row - own_row) * (1 if right else 2) + right * (x - own_x)
            for facing, (up, right) in _OUTLOOK.items()
        }
        return max(squareness, key=squareness.__getitem__)

    def is_ahead(self, hex_: Hex, of: Hex, facing: int) -> bool:
        """Whether a hex is beyond the line through the two flanks of a unit."""
        (row, x), (own_row, own_x), (up, right) = self._places[hex_], self._places[of], _OUTLOOK[facing]
        return up * (row - own_row) + right * (x - own_x) > 0


@lru_cache(maxsize=8)
def _measures(rows: int, columns: int) -> tuple[list[int], list[int]]:
    """The span and the distance for each difference of keys. One below zero counts from the end."""
    spans, distances = [0] * (2 * rows * _ROW), [0] * (2 * rows * _ROW)
    for up in range(rows):
        for across in range(up % 2, 2 * columns + 1, 2):
            for key in (up * _ROW + across, up * _ROW - across):
                spans[key] = spans[-key] = 3 * up**2 + across**2
                distances[key] = distances[-key] = max(up, (up + across) // 2)
    return spans, distances
