"""Trying out a turn: the moves are played by the real rules, and the fights are only weighed."""

from dataclasses import dataclass, field
from math import exp, sqrt
from typing import NamedTuple

from engine.dice import Dice
from engine.game import SIDES, Event, Side
from engine.hexes import Area, Hex
from engine.warfare import victory
from engine.warfare.combat import arrival, blow, expected_hits, opponent
from engine.warfare.fighting import ways_back
from engine.warfare.manoeuvres import manoeuvre
from engine.warfare.movement import contact_hexes
from engine.warfare.orders import Order
from engine.warfare.paces import HEX_INCHES
from engine.warfare.players.judgement import RUIN, blood, profit, setback, worth
from engine.warfare.position import Position, Unit
from engine.warfare.shooting import targets, volley
from engine.warfare.turn import Turn

MOMENTUM = 1.7
"""A round that is lost makes the next one likelier to be."""
THREAT = 0.3
"""The share of next turn's best attack that a unit is credited with, since its target may move."""
PINNED = 0.25
"""The same, against a target that is held in combat."""
PROGRESS = 0.07
"""The share of its worth that a unit loses for each turn that it is from its station."""
CLIMB = 2
"""The turns that a unit loses to a slope that will disorder it."""
COLUMN = 0.04
"""The share of its worth that a unit is marked down for still having to deploy."""
HEAD = 0.2
"""The share of a Head's points that holding it is worth, until the last turns."""


class Guess(NamedTuple):
    """One way in which the turn might go."""

    enemy: dict[int, Order]
    first: Side
    dice: dict[tuple[int, bool], int]
    """Each unit's slope and charge dice, so that two plans meet the same luck."""


class _Steady(Dice):
    """Nobody fails a test, falls or is frenzied."""

    def roll(self, sides: int = 6) -> int:
        return sides - 2


@dataclass(slots=True)
class _DryRun(Turn):
    move_dice: dict[tuple[int, bool], int] = field(default_factory=dict)

    def tell(self, event: Event) -> None:
        pass

    def move_die(self, unit: Unit, *, charging: bool = False) -> int:
        return self.move_dice[unit.id, charging]


class Judge:
    """Says what a side can expect of a sheet. It remembers duels, so it serves for one turn only."""

    def __init__(self, position: Position, side: Side, goals: dict[int, Hex]) -> None:
        self.side, self.goals = side, goals
        turns_left = position.field.scenario.turns - position.turn
        self.future = min(1.0, turns_left / 2)
        """How much disorder and threats still matter."""
        to_break = min(position.field.break_points[s] - victory.units_lost(position, s) for s in SIDES)
        self.head = max(HEAD, 1 - min(turns_left, to_break) / 5)
        """How much of a Head's points is as good as won."""
        self._outcomes: dict[tuple[object, ...], float] = {}
        self._duels: dict[tuple[int, ...], float] = {}

    def rehearse(self, position: Position, orders: dict[int, Order], guess: Guess) -> float:
        position, orders = position.copy(), orders | guess.enemy
        manoeuvre(_DryRun(position, orders, _Steady(b""), guess.first, move_dice=guess.dice))
        units = position.units.values()
        for unit in units:
            if unit.disorder and not unit.foes and (order := orders.get(unit.id)) and order.kind == "recover":
                unit.disorder -= 1
        # Many sheets come to the same thing, as when a unit is attacked before it can move.
        key = (
            *position.generals.values(),
            *[(u.id, u.at, u.facing, u.column, u.disorder, u.impetus, u.foes) for u in units],
        )
        if (value := self._outcomes.get(key)) is None:
            value = self._outcomes[key] = self._weigh(position)
        return value

    def _weigh(self, position: Position) -> float:
        values = [0.0, 0.0]
        for unit in position.units.values():
            values[unit.side] += worth(unit) * (1 - RUIN[unit.disorder] * self.future - COLUMN * unit.column)
            if seen := targets(position, unit):
                values[unit.side] += 1.5 * blood(seen[0], volley(position, unit, seen[0]).expected)
        beaten = self._fights(position, values)
        self._heads(position, beaten, values)
        for side in SIDES if self.future else ():
            values[side] += self.future * self._threats(position, side)
        delay = sum(worth(unit) * self._turns_to_go(position, unit) for unit in position.army(self.side))
        return values[self.side] - values[1 - self.side] - PROGRESS * delay

    def _turns_to_go(self, position: Position, unit: Unit) -> float:
        field, goal = position.field, self.goals[unit.id]
        below = unit.troop.gait == "close-foot" and not unit.column and not field.heights[unit.at]
        climb = CLIMB if below and field.heights[goal] else 0
        return max(0, field.distance(unit.at, goal) - 0.5) * HEX_INCHES / unit.pace.inches + climb

    def _fights(self, position: Position, values: list[float]) -> dict[int, float]:
        """Take the cost of this turn's rounds from each side, and give each fighter's chance of losing."""
        fighters = [unit for unit in position.units.values() if unit.foes]
        dealt, taken, threats = {}, dict.fromkeys([unit.id for unit in fighters], 0.0), {}
        for unit in fighters:
            target = opponent(position, unit)
            struck = blow(position, unit, target)
            dealt[unit.id] = expected_hits(struck.dice, struck.tenths)
            taken[target.id] += dealt[unit.id]
            threats[target.id] = unit.at
        beaten = {}
        for unit in fighters:
            if hits := taken[unit.id]:
                # A logistic curve is near enough to the sum of several enemies' dice.
                lead = (hits - dealt[unit.id] - 0.5) / sqrt(0.75 * (hits + dealt[unit.id]) + 0.1)
                beaten[unit.id] = 1 / (1 + exp(-1.7 * lead))
                behind = [position.at.get(hex_) for hex_ in ways_back(position, unit, threats[unit.id])]
                hemmed = all(behind) and any(other and other.side != unit.side for other in behind)
                cost = setback(unit, 1 + hemmed) * (MOMENTUM if unit.disorder + hemmed < 2 else 1)
                values[unit.side] -= beaten[unit.id] * cost + blood(unit, hits)
        return beaten

    def _heads(self, position: Position, beaten: dict[int, float], values: list[float]) -> None:
        for head in position.field.heads:
            if (holder := victory.holder(position, head)) is not None:
                units = [position.at[hex_] for hex_ in head.summit if hex_ in position.at]
                lost = 1.0
                for unit in units:
                    if unit.side == holder:
                        lost *= beaten.get(unit.id, 0.0 if unit.troop.formed else 0.6 * self.future)
                values[holder] += head.points * self.head * (1 - lost)

    def _threats(self, position: Position, side: Side) -> float:
        """What the side's free units could do next turn."""
        field, enemies = position.field, position.army(1 - side)
        grow, onward = field.grow, position.clear_of_fronts(side)
        free = field.table & ~(position.held[0] | position.held[1])
        total = 0.0
        for unit in position.units.values():
            if unit.side != side or unit.foes or unit.column:
                continue
            sure = here = 1 << unit.at
            for _ in range(unit.pace.hexes):
                sure |= grow(sure & onward | here) & free
            likely = sure | grow(sure & onward | here) & free
            in_reach, best = grow(likely), 0.0
            for enemy in enemies:
                if in_reach >> enemy.at & 1 and enemy.troop.gait != "skirmish-foot":
                    best = max(best, self._threat(position, unit, enemy, sure, likely))
            total += best
        return total

    def _threat(self, position: Position, unit: Unit, enemy: Unit, sure: Area, likely: Area) -> float:
        field = position.field
        if not (hexes := contact_hexes(position, unit, enemy) & likely):
            return 0.0
        for liked in (~field.fronts[enemy.facing][enemy.at], sure, ~field.slopes):
            hexes = hexes & liked or hexes
        at = hexes.bit_length() - 1
        key = (unit.id, unit.disorder, at, enemy.id, enemy.at, enemy.facing, enemy.disorder, enemy.column)
        if (value := self._duels.get(key)) is None:
            alone = enemy.copy()
            alone.foes, alone.impetus = (), ""
            round_ = arrival(position, unit, () if at == unit.at else (at,), alone, charging=True)
            value = self._duels[key] = profit(round_, unit, enemy)
        value = value * THREAT if not enemy.foes else (max(value, 0) + setback(enemy) / 4) * PINNED
        return value if sure >> at & 1 else value / 2
