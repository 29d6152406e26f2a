"""Everything about a battle that never changes: the table and the two orders of battle."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Literal, TypeAlias

from engine.game import SIDES, Side
from engine.hexes import Area, Grid, Hex, area
from engine.spelling import title
from engine.warfare.layout import Layout, symbols
from engine.warfare.scenario import Battle
from engine.warfare.troops import General, Troop

Aspect: TypeAlias = Literal["front", "flank", "rear"]

FACINGS = (12, 2, 4, 6, 8, 10)
"""The corners of a hex, by the clock."""
FORWARD = (12, 6)
"""The facing of each side toward the enemy's edge."""
_OUTLOOK = {12: (1, 0), 2: (1, 1), 4: (-1, 1), 6: (-1, 0), 8: (-1, -1), 10: (1, -1)}
"""The way that each facing looks, in rows and half hexes."""
_ASPECTS: tuple[Aspect, ...] = ("front", "flank", "rear", "rear", "flank", "front")


@dataclass(frozen=True, slots=True)
class Head:
    name: str
    summit: tuple[Hex, ...]
    points: int


class Field:
    """Units and generals are known everywhere by their place in ``troops`` and ``generals``."""

    def __init__(self, battle: Battle) -> None:
        layout, kinds = Layout(battle), symbols(battle)
        self.battle, self.numbers = battle, battle.numbers
        self.grid = layout.grid
        self.names = self.grid.names
        self.heights: dict[Hex, int] = {hex_: kinds[symbol][0] for hex_, symbol in layout.symbols.items()}
        """The height of every hex on the table."""
        self.table: Area = area(self.heights)
        self.slopes: Area = area(hex_ for hex_, symbol in layout.symbols.items() if kinds[symbol][1])
        self.level_tops: Area = area(hex_ for hex_, height in self.heights.items() if height) & ~self.slopes
        self.roads = tuple(tuple(layout.run(name)[0] for name in road) for road in battle.roads)
        self.road_area: Area = area(hex_ for road in self.roads for hex_ in road)
        self.road_steps = tuple({*pairwise(road), *pairwise(road[::-1])} for road in self.roads)
        self.heads = tuple(
            Head(head.name, tuple(layout.run(name)[0] for name in head.summit), head.points) for head in battle.heads
        )
        self.aspects: dict[int, dict[int, Aspect]] = {
            facing: {step: _ASPECTS[(place - turn) % 6] for place, step in enumerate(self.grid.steps)}
            for turn, facing in enumerate(FACINGS)
        }
        """For each facing, what lies one step away."""
        self.front_steps = {
            facing: [step for step, aspect in aspects.items() if aspect == "front"]
            for facing, aspects in self.aspects.items()
        }
        self.fronts: dict[int, dict[Hex, Area]] = {
            facing: {hex_: area(hex_ + step for step in steps if hex_ + step in self.heights) for hex_ in self.heights}
            for facing, steps in self.front_steps.items()
        }
        self.troops: list[Troop] = []
        self.generals: list[General] = []
        for side in SIDES:
            self._muster(side, layout)

    def _muster(self, side: Side, layout: Layout) -> None:
        # Numbered by key, since a stored scenario need not keep the order of its keys.
        host = self.battle.sides[self.battle.side_ids[side]]
        units = {name: len(self.troops) + place for place, name in enumerate(sorted(host.units))}
        generals = {name: len(self.generals) + place for place, name in enumerate(sorted(host.generals))}
        for name, id_ in generals.items():
            general = host.generals[name]
            self.generals.append(General(id_, side, general.name or title(name), general.orders, units[general.with_]))
        for name, id_ in units.items():
            entry, start = host.units[name], layout.run(host.deployment[name])[0]
            zone = area(hex_ for text in host.zones[entry.zone].hexes for hex_ in layout.run(text))
            self.troops.append(
                Troop(id_, side, name, self.battle, general=generals[entry.general], zone=zone, start=start)
            )

    def is_slope(self, hex_: Hex) -> bool:
        return bool(self.slopes >> hex_ & 1)

    def is_level_top(self, hex_: Hex) -> bool:
        return bool(self.level_tops >> hex_ & 1)

    def along_road(self, *hexes: Hex) -> bool:
        """Whether these hexes follow one another on one road."""
        return any(steps.issuperset(pairwise(hexes)) for steps in self.road_steps)

    def within(self, hexes: Area, distance: int) -> Area:
        return _within(self.grid, hexes, distance)

    def span(self, a: Hex, b: Hex) -> int:
        """A measure of the straight line between two hexes, to choose between equal distances."""
        (row_a, x_a), (row_b, x_b) = self.grid.place(a), self.grid.place(b)
        return 3 * (row_a - row_b) ** 2 + (x_a - x_b) ** 2

    def is_ahead(self, hex_: Hex, of: Hex, facing: int) -> bool:
        """Whether a hex is beyond the line through the two flanks of a unit."""
        (row, x), (own_row, own_x), (up, right) = self.grid.place(hex_), self.grid.place(of), _OUTLOOK[facing]
        return up * (row - own_row) + right * (x - own_x) > 0

    def facing_toward(self, side: Side, step: int) -> int:
        """Of the two facings that put this step in front, the one nearer to the enemy's edge."""
        place = self.grid.steps.index(step)
        return ((12, 2, 4, 8, 10, 12), (2, 4, 6, 6, 8, 10))[side][place]


@lru_cache(maxsize=2048)
def _within(grid: Grid, hexes: Area, distance: int) -> Area:
    for _ in range(distance):
        hexes |= grid.around(hexes)
    return hexes


@lru_cache(maxsize=32)
def field_of(battle: Battle) -> Field:
    return Field(battle)
