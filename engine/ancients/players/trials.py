"""Many arrangements of the pieces side by side, and how each piece stands in each."""

from functools import lru_cache

import numpy as np

from engine.ancients.board import GRID, REAR
from engine.ancients.ground import Ground
from engine.ancients.players.arrays import (
    BITS,
    DISTANCES,
    HEXES,
    RINGS,
    Areas,
    Flags,
    Ints,
    around,
    by_hex,
    count,
    meet,
    packed,
    pairs,
    union,
)
from engine.ancients.players.blows import ROOMS
from engine.ancients.players.sandtable import SandTable
from engine.ancients.sight import BEYOND_THE_EDGE, line
from engine.game import SIDES, Side
from engine.hexes import Area, Hex, area

ROWS_BEHIND = np.array(
    [[abs(GRID.place(hex_)[0] - (GRID.rows - 1) * home) for hex_ in range(HEXES)] for home in SIDES], np.intp
)
"""By the side whose edge a piece falls back to, and by hex."""


def _way_back(home: Side, which: int, steps: int) -> Areas:
    """One of the two hexes behind each hex, or else the hexes behind that one."""

    def hexes(at: Hex) -> Area:
        first = REAR[home][at][which : which + 1]
        return area(first if steps == 1 else (to for hex_ in first for to in REAR[home][hex_]))

    return by_hex(hexes)


_WAYS_BACK = np.stack(
    [np.hstack([_way_back(home, *way) for home in SIDES]) for way in ((0, 1), (0, 2), (1, 1), (1, 2))], 1
)


class Trials:
    """*at* and *blocks* have a number for each piece of the table in each trial."""

    def __init__(self, table: SandTable, at: Ints, blocks: Ints) -> None:
        self.table, self.at, self.blocks, self.count = table, at, blocks, at.shape[1]
        won = table.banners * (blocks == 0)
        self.needs = np.maximum(table.needs - [won[table.theirs].sum(axis=0), won[table.ours].sum(axis=0)], 1)
        self.fall_worth = table.fall_worth_with(self.needs)
        self.kind = 2 * table.kind + (table.fierce & (blocks < table.blocks))
        """A wound takes the edge off fierce troops."""
        self.bits, self.rings = BITS.take(at, axis=1), RINGS.take(at, axis=1)
        leader, armies = table.is_leader, (table.ours, table.theirs)
        units, leaders = (
            np.stack([union((self.bits * who)[:, army]) for army in armies], 1) for who in (~leader, leader)
        )
        self.own_units, self.own_leaders = units.take(table.army, axis=1), leaders.take(table.army, axis=1)
        """Each piece's own side's."""
        foes = units.take(1 - table.army, axis=1)
        self.occupied = union(units | leaders)[:, None]

        paired = meet(self.bits, self.own_units & self.own_leaders)
        self.led, self.alone = paired & ~leader, leader & ~paired
        self.exposed = ~(leader & paired) & (at >= 0)
        """Whether it can be attacked."""
        self.breaks_through = table.bonus + self.led > 1
        """Whether an advance would give it a bonus combat."""
        self.near_leader = meet(self.rings, self.own_leaders)
        self.own = self.own_units | self.own_leaders
        self.friends = count(self.rings & self.own)
        self.foes = count(self.rings & foes)
        hemmed = (units | around(units)).take(1 - table.army, axis=1)
        self.outflanked = count(self.rings & hemmed) == 6
        self.room = self._room(union(units)[:, None])
        """A place in ``ROOMS``."""
        ours, theirs = at[table.ours], at[table.theirs]
        still = (theirs == theirs[:, :1]).all()
        self.enemy_at = theirs[:, 0] if still else theirs
        """Until dice fall it is the same in every trial, and is then given once, which saves time."""
        self.distances = DISTANCES[self.enemy_at].take(ours, axis=1) if still else DISTANCES.take(pairs(theirs, ours))
        """By the enemy's piece, the player's piece and the trial."""

        self.leader_worth = np.zeros(at.shape, np.float32)
        """That of a unit's attached leader."""
        self.host = np.zeros(at.shape, np.intp)
        """The unit that an attached leader is with."""
        for index in np.flatnonzero(leader).tolist():
            hosts = self.led & (at == at[index])
            self.leader_worth += self.fall_worth[index] * hosts
            self.host[index] = hosts.argmax(axis=0)

    def _room(self, units: Areas) -> Ints:
        """Only the first two rows behind it are looked at for pieces in the way."""
        table = self.table
        place = table.home * HEXES + self.at % HEXES
        left, behind_left, right, behind_right = meet(
            _WAYS_BACK.take(place, axis=2), ~(units | table.impassable)[:, None]
        )
        deep = np.minimum(ROWS_BEHIND.take(place), len(ROOMS) - 1)
        return np.where(
            table.rampages, len(ROOMS) - 1, np.where(left & behind_left | right & behind_right, deep, left | right)
        )

    def in_sight(self, origin: Ints, target: Ints, trial: Ints) -> Flags:
        """As :func:`engine.ancients.sight.in_sight`, for many lines."""
        if not len(origin):
            return np.zeros(0, bool)
        ground = self.table.start.ground
        ends, places = np.unique(origin * HEXES + target, return_inverse=True)
        lines = np.array([_sight_line(ground, *divmod(pair, HEXES)) for pair in ends.tolist()])[places].T
        crossed, one_side, other_side = meet(lines[:, :3], (self.occupied[:, 0, trial] | lines[:, 3])[:, None])
        return np.asarray(~(crossed | one_side & other_side))


@lru_cache(maxsize=1 << 13)
def _sight_line(ground: Ground, start: Hex, end: Hex) -> Areas:
    """The hexes that the line crosses, those on its two sides, and those that block it whoever stands where."""
    return packed([*line(start, end)[:3], ground.blind & ~ground.seen_across(start, end) | BEYOND_THE_EDGE]).T
