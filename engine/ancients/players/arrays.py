"""The board as NumPy sees it, so that hundreds of turns can be weighed in one pass.

An array that describes pieces has a line for each piece and a column for each *trial*, which is one way of playing the
turn. A set of hexes takes two 64-bit words, and an array of such sets has those two as its first axis.
"""

from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.ancients.board import GRID, RING
from engine.hexes import Area, Hex

Areas: TypeAlias = NDArray[np.uint64]
Flags: TypeAlias = NDArray[np.bool_]
Ints: TypeAlias = NDArray[np.integer[Any]]
Reals: TypeAlias = NDArray[np.floating[Any]]

HEXES = max(GRID.names) + 2
"""The length of a table by hex. Its last entry is for ``OFF``."""
FAR = 20
"""The distance to what cannot be reached."""


def packed(areas: Iterable[Area]) -> Areas:
    return np.frombuffer(b"".join(area.to_bytes(16, "little") for area in areas), "<u8").reshape(-1, 2).T.copy()


def by_hex(area_of: Callable[[Hex], Area]) -> Areas:
    return packed(area_of(hex_) if hex_ in GRID.names else 0 for hex_ in range(HEXES))


def marked(area: Area) -> Flags:
    """A table by hex of whether the area has it."""
    return np.unpackbits(np.frombuffer(area.to_bytes(16, "little"), np.uint8), count=HEXES, bitorder="little").view(
        bool
    )


def meet(these: Areas, those: Areas) -> Flags:
    both = these & those
    met: Flags = (both[0] | both[1]) != 0
    return met


def count(areas: Areas) -> Ints:
    counts: Ints = np.add(*np.bitwise_count(areas))
    return counts


def union(areas: Areas) -> Areas:
    """Of all the pieces' areas in each trial."""
    whole: Areas = np.bitwise_or.reduce(areas, axis=1)
    return whole


def lowest(areas: Areas) -> Ints:
    """The first hex of each area."""
    before = np.bitwise_count(~areas & (areas - 1))
    first: Ints = np.where(areas[0], before[0], before[1] + 64).astype(np.intp)
    return first


def around(areas: Areas) -> Areas:
    """As :meth:`Grid.around`, but it may spill off the board."""
    ahead = _raised(areas, 1)
    pair = areas | ahead
    return ahead | _lowered(areas, 1) | _raised(pair, GRID.columns) | _lowered(pair, GRID.columns + 1)


def _raised(areas: Areas, bits: int) -> Areas:
    moved = areas << np.uint64(bits)
    moved[1] |= areas[0] >> 64 - bits
    return moved


def _lowered(areas: Areas, bits: int) -> Areas:
    moved = areas >> np.uint64(bits)
    moved[0] |= areas[1] << 64 - bits
    return moved


def pairs(these: Ints, those: Ints) -> Ints:
    """By a piece of these, a piece of those and the trial: the place of their hexes in a table by two hexes."""
    return np.asarray(these[:, None] % HEXES * HEXES + those % HEXES)


BITS = by_hex(lambda hex_: 1 << hex_)
RINGS = by_hex(RING.__getitem__)
DISTANCES = np.array(
    [[GRID.distance(a, b) if a in RING and b in RING else FAR for b in range(HEXES)] for a in range(HEXES)], np.int8
)


class Memo:
    """Numbers for many questions, of which few differ. Each different question is answered once, in plain Python."""

    def __init__(self) -> None:
        self._keys: Ints = np.array([np.iinfo(np.int64).max])
        self._answers: Ints = np.array([0])

    def look_up(self, keys: Ints, answer: Callable[[Ints], list[int]]) -> Ints:
        """*answer* is given the place of one example of each key that is new."""
        places = self._keys.searchsorted(keys)
        if len(missing := np.flatnonzero(self._keys[places] != keys)):
            new, first = np.unique(keys[missing], return_index=True)
            known = np.concatenate([self._keys, new])
            order = known.argsort(kind="stable")
            self._keys, self._answers = known[order], np.concatenate([self._answers, answer(missing[first])])[order]
            places = self._keys.searchsorted(keys)
        return self._answers[places]
