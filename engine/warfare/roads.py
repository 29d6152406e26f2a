"""A road across the table (W-4)."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from engine.hexes import Hex
from engine.warfare.geometry import Geometry


class Road:
    def __init__(self, geometry: Geometry, hexes: tuple[Hex, ...]) -> None:
        self.hexes, self._distance = hexes, geometry.distance
        self._steps = {*pairwise(hexes), *pairwise(hexes[::-1])}
        self._nearest = cache(self._places_nearest)

    def joins(self, hexes: Sequence[Hex]) -> bool:
        """Whether these hexes follow one another on it."""
        return self._steps.issuperset(pairwise(hexes))

    def toward(self, start: Hex, aim: Hex, hexes: int) -> tuple[Hex, ...]:
        """The first so many steps from one of its hexes to the one that is nearest to *aim*."""
        here, (leave, *others) = self.hexes.index(start), self._nearest(aim)
        for place in others:
            leave = place if abs(place - here) < abs(leave - here) else leave
        return (self.hexes[here + 1 : leave + 1] if leave > here else self.hexes[leave:here][::-1])[:hexes]

    def both_ways(self, start: Hex, hexes: int) -> tuple[tuple[Hex, ...], ...]:
        """The first so many steps from one of its hexes toward each end."""
        here = self.hexes.index(start)
        return self.hexes[here + 1 : here + 1 + hexes], self.hexes[:here][: -hexes - 1 : -1]

    def _places_nearest(self, aim: Hex) -> list[int]:
        distances = [self._distance(hex_, aim) for hex_ in self.hexes]
        least = min(distances)
        return [place for place, distance in enumerate(distances) if distance == least]
