"""Improving a sheet one unit at a time, by rehearsing each idea against guesses at the enemy's orders."""

from collections.abc import Sequence
from math import sqrt
from random import Random
from typing import NamedTuple

from engine.game import Side
from engine.warfare import command
from engine.warfare.movement import nearest_enemy
from engine.warfare.orders import FREE, Order, Sheet
from engine.warfare.players.easy import advise
from engine.warfare.players.ideas import ideas, moves
from engine.warfare.players.rehearsal import Guess, Judge
from engine.warfare.players.stations import stations
from engine.warfare.position import Position, Unit
from engine.warfare.purse import Purse, fitted, is_overspent

CONTACT = 5
"""A unit with no enemy this near has nothing to rehearse."""
STAGE = 4
"""Only the units this near to the one being thought about, and enemies a little farther, take part."""
PRICE = 1.0
"""Points that an order must gain to be worth giving."""
DISTANT_ORDER = 4.0
"""What a paid order to a unit far from the enemy is taken to gain."""
RISK = 1.0
"""Points that a general must add to a fight to be worth risking in it."""
DOUBT = 20.0
"""Points by which luck may sway one rehearsal. An idea that trails by more than luck explains is dropped."""
HEAT = 24
"""After *n* rehearsals of each idea, only the best ``HEAT / n`` go on, or the best three."""


class Effort(NamedTuple):
    guesses: int
    """Rehearsals of an idea that stays in the race."""
    moves: int
    """Hexes that are tried for each unit."""
    passes: int
    """Times through the army."""
    judge: type[Judge] = Judge


class Choice(NamedTuple):
    order: Order
    gain: float
    """Over the fallback."""
    fallback: Order
    """The best that costs no order."""


def likely_orders(position: Position, side: Side) -> dict[int, Order]:
    """The ``easy`` player's sheet."""
    return {order.unit: order for order in fitted(position, Sheet(), side, advise(position, side))}


class Search:
    def __init__(
        self,
        position: Position,
        sheet: Sheet,
        side: Side,
        enemy_sheets: Sequence[dict[int, Order]],
        effort: Effort,
        rng: Random,
    ) -> None:
        self.position, self.sheet, self.side, self.effort, self.rng = position, sheet, side, effort, rng
        self.goals = stations(position, side)
        self.judge = effort.judge(position, side, self.goals)
        self.advice = advise(position, side)
        self.orders = {o.unit: o for o in fitted(position, sheet, side, self.advice)} | sheet.own
        self.expected = [order for orders in enemy_sheets for order in orders.values() if order.target is not None]
        """The attacks that the enemy may make."""
        self.generals = position.generals
        self.choices: dict[int, Choice] = {}
        dice = {(id_, charging): rng.sample(range(1, 7), 6) for id_ in position.units for charging in (0, 1)}
        # With an odd number of sheets, each is met with either side first.
        self.guesses = [
            Guess(
                enemy_sheets[n % len(enemy_sheets)],
                n % 2,
                {(id_, bool(charging)): rolls[n % 6] for (id_, charging), rolls in dice.items()},
            )
            for n in range(effort.guesses)
        ]

    def run(self) -> Sheet:
        """The sheet with its generals placed and its orders filled in."""
        position = self.position
        units = [unit for unit in position.army(self.side) if unit.id not in self.sheet.own]
        units.sort(key=lambda unit: position.field.span(unit.at, nearest_enemy(position, unit).at))
        for _ in range(self.effort.passes):
            for unit in units:
                self.choices[unit.id] = choice = self._choose(unit)
                self.orders[unit.id] = choice.order
            sheet = self.sheet.copy()
            for general in Purse(position, sheet, self.side).posts:
                self._post(sheet, general)
            sheet.filled = self._fill(sheet)[1]
            # The next pass counts only on the orders that can be paid for.
            self.orders, self.generals = sheet.orders, position.generals | sheet.rides
        return sheet

    def _stage(self, unit: Unit) -> Position:
        position = self.position
        near = position.near(unit.at, STAGE, self.side) + position.near(unit.at, CONTACT, 1 - self.side)
        ids = {other.id for other in near}
        for other in near:
            if (order := self.orders.get(other.id)) and order.target is not None:
                ids.add(order.target)
        cast = [position.units[id_].copy() for id_ in sorted(ids)]
        for other in cast:
            other.foes = tuple(foe for foe in other.foes if foe in ids)
        generals = {general: id_ for general, id_ in self.generals.items() if id_ in ids}
        return Position(position.field, position.turn, cast, generals, None)

    def _choose(self, unit: Unit) -> Choice:
        hold, advised = Order(unit.id, "hold"), [order for order in self.advice if order.unit == unit.id]
        if not self.position.near(unit.at, CONTACT, 1 - self.side):
            fallback = next((order for order in advised if order.kind in FREE), hold)
            return Choice(advised[0] if advised else hold, DISTANT_ORDER, fallback)
        orders = [
            hold,
            *advised,
            *ideas(self.position, unit, [order.unit for order in self.expected if order.target == unit.id]),
            *moves(self.position, unit, self.goals[unit.id], self.effort.moves, self.rng),
            self.orders.get(unit.id, hold),
        ]
        legal = [order for order in dict.fromkeys(orders) if not command.fault(self.position, order)]
        return Choice(hold, 0, hold) if legal == [hold] else self._race(unit, legal)

    def _race(self, unit: Unit, orders: list[Order]) -> Choice:
        """Rehearse the orders against one guess after another, and drop those that fall behind."""
        stage, totals = self._stage(unit), dict.fromkeys(orders, 0.0)
        for count, guess in enumerate(self.guesses, 1):
            for order in totals:
                totals[order] += self.judge.rehearse(stage, self.orders | {unit.id: order}, guess)
                totals[order] -= PRICE * (order.kind not in FREE)
            ranked = sorted(totals, key=lambda order: -totals[order])
            fallback = next(order for order in ranked if order.kind in FREE)
            if count % 2 == 0:
                close = [order for order in ranked if totals[order] > totals[ranked[0]] - DOUBT * sqrt(count)]
                if len(close) == 1 and count > 2:
                    break
                totals = {order: totals[order] for order in (*close[: max(3, HEAT // count)], fallback)}
        return Choice(ranked[0], (totals[ranked[0]] - totals[fallback]) / count, fallback)

    def _fill(self, sheet: Sheet) -> tuple[float, tuple[Order, ...]]:
        """The orders that gain most for what they cost, and what they gain."""
        cost, units = Purse(self.position, sheet, self.side).cost, self.position.units
        choices = sorted(self.choices.values(), key=lambda c: -c.gain / cost(units[c.order.unit])[1])
        wanted = [choice.order for choice in choices] + [choice.fallback for choice in choices]
        paid = fitted(self.position, sheet, self.side, wanted)
        gain = sum(choice.gain for choice in choices if choice.order in paid and choice.order.kind not in FREE)
        return gain, tuple(order for order in paid if order.kind != "hold")

    def _post(self, sheet: Sheet, general: int) -> None:
        """Put a general where he pays for the best orders, helps most, and will be near his units."""
        position, distance = self.position, self.position.field.distance
        own = [unit for unit in position.army(self.side) if unit.troop.general == general]
        others = {sheet.rides.get(id_, unit) for id_, unit in position.generals.items() if id_ != general}
        values = {}
        for mount in command.mounts(position, general):
            sheet.rides[general] = mount.id
            if not is_overspent(position, sheet, self.side):
                scattered = sum(distance(mount.at, unit.at) for unit in own) / 10
                help_ = 0 if mount.id in others else self._help(general, mount)
                values[mount.id] = self._fill(sheet)[0] + help_ - scattered - RISK * mount.disorder**2
        sheet.rides[general] = max(values, key=values.__getitem__)

    def _help(self, general: int, mount: Unit) -> float:
        orders = [self.orders.get(mount.id), *self.expected]
        if not mount.foes and not any(o and o.target is not None and mount.id in (o.unit, o.target) for o in orders):
            return 0
        stage, guesses, gain = self._stage(mount), self.guesses[:2], 0.0
        for sign, generals in ((1, {general: mount.id}), (-1, {})):
            stage.generals = generals
            gain += sign * sum(self.judge.rehearse(stage, self.orders, guess) for guess in guesses)
        return gain / len(guesses) - RISK
