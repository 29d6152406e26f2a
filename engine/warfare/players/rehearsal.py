"""Trying out a turn: the moves are played by the real rules, and the fights are only weighed."""

from dataclasses import dataclass, field
from typing import NamedTuple

from engine.dice import Dice
from engine.game import Event, Side
from engine.hexes import Hex, lying_in
from engine.warfare import victory
from engine.warfare.manoeuvres import manoeuvre
from engine.warfare.orders import Order
from engine.warfare.paces import HEX_INCHES
from engine.warfare.players.judgement import RUIN, blood, setback, worth
from engine.warfare.players.prospects import Duels, Prospects
from engine.warfare.position import Position, Unit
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
DRIVEN_OFF = 0.6
"""The chance that skirmishers will not keep a summit."""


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


def rested(turn: Turn) -> Position:
    """The position after a turn's moves, as if those who recover had done so already."""
    for unit in turn.position.units.values():
        if unit.disorder and not unit.foes and turn.order_of(unit).kind == "recover":
            unit.disorder -= 1
    return turn.position


class Judge:
    """Says what a side can expect of a sheet, by rules of thumb. It remembers duels, so it serves for one turn only."""

    def __init__(self, position: Position, side: Side, goals: dict[int, Hex]) -> None:
        self.side, self.goals = side, goals
        turns_left = position.field.scenario.turns - position.turn
        self.future = min(1.0, turns_left / 2)
        """How much disorder and threats still matter."""
        self.head = max(HEAD, 1 - min(turns_left, victory.to_break(position)) / 5)
        """How much of a Head's points is as good as won."""
        self._outcomes: dict[tuple[object, ...], float] = {}
        self._duels: Duels = {}

    def rehearse(self, position: Position, orders: dict[int, Order], guess: Guess) -> float:
        turn = _DryRun(position.copy(), orders | guess.enemy, _Steady(b""), guess.first, move_dice=guess.dice)
        manoeuvre(turn)
        position = rested(turn)
        # Many sheets come to the same thing, as when a unit is attacked before it can move.
        key = (
            *position.generals.values(),
            *[(u.id, u.at, u.facing, u.column, u.disorder, u.impetus, u.foes) for u in position.units.values()],
        )
        if (value := self._outcomes.get(key)) is None:
            prospects = Prospects(position, self._duels)
            delay = sum(worth(unit) * self._turns_to_go(position, unit) for unit in position.army(self.side))
            value = self._outcomes[key] = self.troops(prospects) + self._heads(prospects) - PROGRESS * delay
        return value

    def troops(self, prospects: Prospects) -> float:
        """How much more the side's troops are worth than the enemy's, given what is about to befall them."""
        values = [0.0, 0.0]
        for unit in prospects.position.units.values():
            values[unit.side] += worth(unit) * (1 - RUIN[unit.disorder] * self.future - COLUMN * unit.column)
        for target, hits in prospects.shots:
            values[target.side] -= 1.5 * blood(target, hits)
        for unit, hits, beaten, hemmed in prospects.fights.values():
            cost = setback(unit, 1 + hemmed) * (MOMENTUM if unit.disorder + hemmed < 2 else 1)
            values[unit.side] -= beaten * cost + blood(unit, hits)
        best: dict[Unit, float] = {}
        for unit, enemy, duel, sure in prospects.threats:
            gain = (max(duel.profit, 0) + setback(enemy) / 4) * PINNED if enemy.foes else duel.profit * THREAT
            best[unit] = max(best.get(unit, 0), gain if sure else gain / 2)
        for unit, gain in best.items():
            values[unit.side] += self.future * gain
        return values[self.side] - values[1 - self.side]

    def _heads(self, prospects: Prospects) -> float:
        position, fights, lead = prospects.position, prospects.fights, 0.0
        for head in position.field.heads:
            if (holder := victory.holder(position, head)) is not None:
                lost = 1.0
                for unit in lying_in(head.area & position.held[holder], position.at):
                    unfought = 0 if unit.troop.formed else DRIVEN_OFF * self.future
                    lost *= fights[unit.id].beaten if unit.id in fights else unfought
                lead += head.points * self.head * (1 - lost) * (1 if holder == self.side else -1)
        return lead

    def _turns_to_go(self, position: Position, unit: Unit) -> float:
        field, goal = position.field, self.goals[unit.id]
        below = unit.troop.gait == "close-foot" and not unit.column and not field.heights[unit.at]
        climb = CLIMB if below and field.heights[goal] else 0
        return max(0, field.distance(unit.at, goal) - 0.5) * HEX_INCHES / unit.pace.inches + climb
