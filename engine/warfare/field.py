"""Everything about a battle that never changes: the table and the two orders of battle."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from engine.game import SIDES, Side
from engine.hexes import Area, Hex, area
from engine.scenario import shared
from engine.spelling import title
from engine.warfare.geometry import Geometry
from engine.warfare.layout import Layout, symbols
from engine.warfare.roads import Road
from engine.warfare.scenario import WarfareScenario
from engine.warfare.troops import General, Troop

Aspect: TypeAlias = Literal["front", "flank", "rear"]

FACINGS = (12, 2, 4, 6, 8, 10)
"""The corners of a hex, by the clock."""
FORWARD = (12, 6)
"""The facing of each side toward the enemy's edge."""
_FACING_A_STEP = ((12, 2, 4, 8, 10, 12), (2, 4, 6, 6, 8, 10))
"""For each side, of the two facings that put a step in front, the one nearer to the enemy's edge."""
_ASPECTS: tuple[Aspect, ...] = ("front", "flank", "rear", "rear", "flank", "front")


@dataclass(frozen=True, slots=True)
class Head:
    name: str
    summit: tuple[Hex, ...]
    points: int
    area: Area


class Field(Geometry):
    """Units and generals are known everywhere by their place in ``troops`` and ``generals``."""

    def __init__(self, battle: WarfareScenario) -> None:
        layout, kinds = Layout(battle), symbols(battle)
        self.scenario, self.numbers = battle, battle.numbers
        super().__init__(layout.grid, area(layout.symbols))
        self.names = self.grid.names
        self.heights: dict[Hex, int] = {hex_: kinds[symbol][0] for hex_, symbol in layout.symbols.items()}
        """The height of every hex on the table."""
        self.slope_hexes = frozenset(hex_ for hex_, symbol in layout.symbols.items() if kinds[symbol][1])
        self.slopes: Area = area(self.slope_hexes)
        self.level: Area = self.table ^ self.slopes
        self.level_tops: Area = area(hex_ for hex_, height in self.heights.items() if height) & self.level
        self.roads = tuple(tuple(layout.run(name)[0] for name in road) for road in battle.roads)
        self.roads_at: dict[Hex, list[Road]] = {}
        for road in (Road(self, hexes) for hexes in self.roads):
            for hex_ in set(road.hexes):
                self.roads_at.setdefault(hex_, []).append(road)
        self.road_area: Area = area(self.roads_at)
        self.level_and_road = (self.level, self.road_area)
        summits = [tuple(layout.run(name)[0] for name in head.summit) for head in battle.heads]
        self.heads = tuple(
            Head(head.name, summit, head.points, area(summit))
            for head, summit in zip(battle.heads, summits, strict=True)
        )
        self.summits: Area = area(hex_ for summit in summits for hex_ in summit)
        self.facing_toward = [dict(zip(self.grid.steps, facings, strict=True)) for facings in _FACING_A_STEP]
        """For each side, the facing that a step leaves a unit with."""
        self.aspects: dict[int, dict[int, Aspect]] = {
            facing: {step: _ASPECTS[(place - turn) % 6] for place, step in enumerate(self.grid.steps)}
            for turn, facing in enumerate(FACINGS)
        }
        """For each facing, what lies one step away."""
        front_steps = {
            facing: [step for step, aspect in aspects.items() if aspect == "front"]
            for facing, aspects in self.aspects.items()
        }
        self.fronts: dict[int, dict[Hex, Area]] = {
            facing: {hex_: area(hex_ + step for step in steps if hex_ + step in self.heights) for hex_ in self.heights}
            for facing, steps in front_steps.items()
        }
        self.troops: list[Troop] = []
        self.generals: list[General] = []
        for side in SIDES:
            self._muster(side, layout)
        self.armies = [[troop for troop in self.troops if troop.side == side] for side in SIDES]
        self.staffs = [[general for general in self.generals if general.side == side] for side in SIDES]
        self.missile_troops = [troop for troop in self.troops if troop.range]
        self.backbones = [{troop.id for troop in army if troop.formed} or {t.id for t in army} for army in self.armies]
        """The units whose loss counts toward breaking: the formed ones, or all in an army that has none."""
        self.break_points = [-(-len(backbone) * self.numbers.break_percent // 100) for backbone in self.backbones]
        """How many of them each army breaks on losing (W-30)."""

    def _muster(self, side: Side, layout: Layout) -> None:
        # Numbered by key, since a stored scenario need not keep the order of its keys.
        host = self.scenario.sides[self.scenario.side_ids[side]]
        units = {name: len(self.troops) + place for place, name in enumerate(sorted(host.units))}
        generals = {name: len(self.generals) + place for place, name in enumerate(sorted(host.generals))}
        for name, id_ in generals.items():
            general = host.generals[name]
            self.generals.append(General(id_, side, general.name or title(name), general.orders, units[general.with_]))
        for name, id_ in units.items():
            entry, start = host.units[name], layout.run(host.deployment[name])[0]
            zone = area(hex_ for text in host.zones[entry.zone].hexes for hex_ in layout.run(text))
            self.troops.append(
                Troop(id_, side, name, self.scenario, general=generals[entry.general], zone=zone, start=start)
            )

    def is_slope(self, hex_: Hex) -> bool:
        return hex_ in self.slope_hexes

    def is_summit(self, hex_: Hex) -> bool:
        return bool(self.summits >> hex_ & 1)

    def is_level_top(self, hex_: Hex) -> bool:
        return bool(self.level_tops >> hex_ & 1)

    def along_road(self, hexes: tuple[Hex, ...]) -> bool:
        """Whether these hexes follow one another on one road."""
        for road in self.roads_at.get(hexes[0], ()):  # noqa: SIM110
            if road.joins(hexes):
                return True
        return False


field_of = shared(Field)
