"""The terrain of one battlefield, laid out for quick questions."""

from collections.abc import Callable, Iterable, Mapping

from engine.ancients.board import GRID
from engine.ancients.terrain import Terrain
from engine.ancients.units import PROFILES
from engine.ancients.vocabulary.selectors import fixed_area
from engine.game import Side
from engine.hexes import Area, Hex, area


class Ground:
    """It never changes. A battle whose terrain does change moves on to another."""

    def __init__(self, tiles: Mapping[Hex, tuple[Terrain, ...]]) -> None:
        self.tiles = {hex_: kinds for hex_, kinds in tiles.items() if kinds}
        """All that lies in each hex that is not clear."""
        self.at = {hex_: _uncovered(self.tiles.get(hex_, ())) for hex_ in GRID.names}
        """The terrain that counts in each hex."""
        self.barred = {type_: self._barring(type_) for type_ in PROFILES}
        self.stops = {type_: self._stopping(type_) for type_ in PROFILES}
        self.slow = self._where(lambda terrain: terrain.slow)
        self.mire = self._where(lambda terrain: terrain.mire)
        self.walls = self._where(lambda terrain: terrain.wall)
        self.high = self._where(lambda terrain: terrain.high)
        self.sheltering = self._where(lambda terrain: terrain.swords_ignored + terrain.flags_ignored > 0)
        self.blind = self._where(lambda terrain: terrain.blocks_sight)
        self.hindering = self._where(_may_hinder)
        """Where terrain might forbid a roll, or leave it no dice."""
        heights = sorted({terrain.plateau for kinds in self.at.values() for terrain in kinds} - {""})
        self._plateaus = [plateau for name in heights for plateau in self._plateaus_of(name)]
        self._places: dict[tuple[tuple[str, ...], Side], Area] = {}

    def _where(self, test: Callable[[Terrain], bool]) -> Area:
        return area(hex_ for hex_ in self.tiles if any(map(test, self.at[hex_])))

    def _barring(self, type_: str) -> Area:
        return self._where(lambda terrain: type_ in terrain.barred)

    def _stopping(self, type_: str) -> Area:
        return self._where(lambda terrain: type_ in terrain.stops)

    def area_of(self, places: tuple[str, ...], side: Side) -> Area:
        """The hexes that a scenario's list of places means to a side."""
        if (found := self._places.get((places, side))) is None:
            found = 0
            for place in places:
                found |= fixed_area(place, side) or self._kind(place)
            self._places[places, side] = found
        return found

    def _kind(self, id_: str) -> Area:
        if id_ == "clear":
            return GRID.area & ~area(self.tiles)
        return self._where(lambda terrain: terrain.id == id_)

    def seen_across(self, a: Hex, b: Hex) -> Area:
        """The hexes of a hill or wall on which both stand, and which do not come between them (LOS-4)."""
        across = 0
        for whole, bare in self._plateaus:
            if whole >> a & whole >> b & 1:
                across |= bare
        return across

    def _plateaus_of(self, name: str) -> Iterable[tuple[Area, Area]]:
        left = self._where(lambda terrain: terrain.plateau == name)
        covered = self._where(lambda terrain: terrain.blocks_sight and terrain.plateau != name)
        while left:
            whole = left & -left
            while more := GRID.around(whole) & left & ~whole:
                whole |= more
            left &= ~whole
            yield whole, whole & ~covered


def _may_hinder(terrain: Terrain) -> bool:
    caps = terrain.attack_in, terrain.attack_out, terrain.mounted_attack_out, terrain.fire_in, terrain.fire_out
    return terrain.wall or terrain.dice_lost > 0 or min(caps) < 1


def _uncovered(kinds: tuple[Terrain, ...]) -> tuple[Terrain, ...]:
    return tuple(kind for kind in kinds if not any(kind.look in other.covers for other in kinds if other != kind))
