"""What is about to happen once a turn's moves are over: its shots and fights, and the next turn's attacks."""

from collections.abc import Iterator
from math import exp, sqrt
from typing import NamedTuple, TypeAlias

from engine.game import BOTTOM, TOP, Side
from engine.hexes import Area, lying_in
from engine.warfare.combat import arrival, blow, expected_hits, opponent
from engine.warfare.fighting import ways_back
from engine.warfare.movement import contact_hexes
from engine.warfare.players.judgement import profit
from engine.warfare.position import Position, Unit
from engine.warfare.shooting import targets, volley


class Fight(NamedTuple):
    """A unit's share of this turn's round."""

    unit: Unit
    hits: float
    """The figures that it can expect to lose."""
    beaten: float
    """Its chance of losing the round."""
    hemmed: bool
    """Whether an enemy would leave it no room to give way."""


class Duel(NamedTuple):
    """The first round of a charge, if the two were alone."""

    win: float
    profit: float
    frontal: bool


class Threat(NamedTuple):
    """A charge that could be made next turn."""

    unit: Unit
    enemy: Unit
    duel: Duel
    sure: bool
    """Whether it needs no luck to arrive."""


Duels: TypeAlias = dict[tuple[int, ...], Duel]
"""Those worked out so far. They serve for one turn, as near enough: a general's moving does not renew them."""


class Prospects:
    def __init__(self, position: Position, duels: Duels) -> None:
        self.position, self._duels = position, duels
        self.shots = [
            (seen[0], volley(position, unit, seen[0]).expected)
            for unit in position.units.values()
            if (seen := targets(position, unit))
        ]
        """Each target, and the figures that it can expect to lose."""
        self.fights = {fight.unit.id: fight for fight in self._fights()}
        """For each unit that an enemy will strike."""
        self.threats = [*self._threats(BOTTOM), *self._threats(TOP)]

    def _fights(self) -> Iterator[Fight]:
        position = self.position
        fighters = [unit for unit in position.units.values() if unit.foes]
        dealt, taken, struck_from = {}, dict.fromkeys([unit.id for unit in fighters], 0.0), {}
        for unit in fighters:
            target = opponent(position, unit)
            struck = blow(position, unit, target)
            dealt[unit.id] = expected_hits(struck.dice, struck.tenths)
            taken[target.id] += dealt[unit.id]
            struck_from[target.id] = unit.at
        for unit in fighters:
            if hits := taken[unit.id]:
                # A logistic curve is near enough to the sum of several enemies' dice.
                lead = (hits - dealt[unit.id] - 0.5) / sqrt(0.75 * (hits + dealt[unit.id]) + 0.1)
                behind = [position.at.get(hex_) for hex_ in ways_back(position, unit, struck_from[unit.id])]
                hemmed = all(behind) and any(other and other.side != unit.side for other in behind)
                yield Fight(unit, hits, 1 / (1 + exp(-1.7 * lead)), hemmed)

    def _threats(self, side: Side) -> Iterator[Threat]:
        position, field = self.position, self.position.field
        grow, onward = field.grow, position.clear_of_fronts(side)
        free = field.table & ~(position.held[BOTTOM] | position.held[TOP])
        for unit in position.army(side):
            if unit.foes or unit.column:
                continue
            sure = here = 1 << unit.at
            for _ in range(unit.pace.hexes):
                sure |= grow(sure & onward | here) & free
            likely = sure | grow(sure & onward | here) & free
            for enemy in lying_in(grow(likely) & position.held[1 - side], position.at):
                if enemy.troop.gait != "skirmish-foot" and (hexes := contact_hexes(position, unit, enemy) & likely):
                    yield self._threat(unit, enemy, hexes, sure)

    def _threat(self, unit: Unit, enemy: Unit, hexes: Area, sure: Area) -> Threat:
        field = self.position.field
        for liked in (~field.fronts[enemy.facing][enemy.at], sure, field.level):
            hexes = hexes & liked or hexes
        at = hexes.bit_length() - 1
        key = (unit.id, unit.disorder, at, enemy.id, enemy.at, enemy.facing, enemy.disorder, enemy.column)
        if (duel := self._duels.get(key)) is None:
            alone = enemy.copy()
            alone.foes, alone.impetus = (), ""
            round_ = arrival(self.position, unit, () if at == unit.at else (at,), alone, charging=True)
            duel = self._duels[key] = Duel(round_.odds.win, profit(round_, unit, enemy), round_.aspect == "front")
        return Threat(unit, enemy, duel, bool(sure >> at & 1))
