"""Improving a sheet one unit at a time, by rehearsing each idea against guesses at the enemy's orders."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from engine.game import Side
from engine.hexes import Hex, hexes_in
from engine.warfare import command
from engine.warfare.combat import must_run
from engine.warfare.movement import nearest_enemy, reachable
from engine.warfare.orders import FREE, Order, Sheet
from engine.warfare.players.easy import advise, turn_to_fight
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


class Effort(NamedTuple):
    guesses: int
    """Rehearsals of each idea. The worse half of the ideas are dropped after every second one."""
    moves: int
    """Hexes that are tried for each unit."""
    passes: int
    """Times through the army."""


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
        self.judge = Judge(position, side, self.goals)
        self.advice = advise(position, side)
        self.orders = {o.unit: o for o in fitted(position, sheet, side, self.advice)} | sheet.own
        self.choices: dict[int, Choice] = {}
        dice = {(id_, charging): rng.sample(range(1, 7), 6) for id_ in position.units for charging in (0, 1)}
        self.guesses = [
            Guess(
                enemy_sheets[n // 2 % len(enemy_sheets)],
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
        generals = {general: id_ for general, id_ in position.generals.items() if id_ in ids}
        return Position(position.field, position.turn, cast, generals, None)

    def _choose(self, unit: Unit) -> Choice:
        hold, advised = Order(unit.id, "hold"), [order for order in self.advice if order.unit == unit.id]
        if not self.position.near(unit.at, CONTACT, 1 - self.side):
            fallback = next((order for order in advised if order.kind in FREE), hold)
            return Choice(advised[0] if advised else hold, DISTANT_ORDER, fallback)
        ideas = dict.fromkeys([hold, *advised, *self._ideas(unit), self.orders.get(unit.id, hold)])
        legal = [order for order in ideas if not command.fault(self.position, order)]
        if legal == [hold]:
            return Choice(hold, 0, hold)
        stage, totals = self._stage(unit), dict.fromkeys(legal, 0.0)
        for count, guess in enumerate(self.guesses, 1):
            for order in totals:
                totals[order] += self.judge.rehearse(stage, self.orders | {unit.id: order}, guess)
                totals[order] -= PRICE * (order.kind not in FREE)
            ranked = sorted(totals, key=lambda order: -totals[order])
            fallback = next(order for order in ranked if order.kind in FREE)
            if count % 2 == 0:
                totals = {order: totals[order] for order in (*ranked[: max(2, len(ranked) // 2)], fallback)}
        return Choice(ranked[0], (totals[ranked[0]] - totals[fallback]) / len(self.guesses), fallback)

    def _ideas(self, unit: Unit) -> Iterator[Order]:
        position = self.position
        if unit.foes:
            yield from filter(None, [turn_to_fight(position, unit), Order(unit.id, "retreat")])
            return
        yield from command.attacks(position, unit, "relieve")
        yield from self._attacks(unit)
        yield Order(unit.id, "recover")
        enemy = nearest_enemy(position, unit)
        if unit.troop.formed:
            facing = position.field.facing_for(unit.at, enemy.at)
            if unit.column or facing != unit.facing:
                yield Order(unit.id, "deploy", facing=facing, column=False)
        if unit.column:
            for hex_ in self._best_hexes(unit, list(hexes_in(reachable(position, unit, "deploy")))):
                facing = position.field.facing_for(hex_, enemy.at)
                yield Order(unit.id, "deploy", hex_, facing=facing, column=False)
        marching = not command.fault(position, Order(unit.id, "march"))
        for hex_ in self._best_hexes(unit, list(hexes_in(reachable(position, unit, "advance")))):
            facing = position.field.facing_for(hex_, enemy.at)
            yield Order(unit.id, "march" if marching else "advance", hex_, facing=facing)
        expected = [order for guess in self.guesses[::2] for order in guess.enemy.values()]
        attackers = dict.fromkeys(order.unit for order in expected if order.target == unit.id)
        yield from (Order(unit.id, "charge", target=attacker) for attacker in attackers)
        if attackers or unit.disorder or not unit.troop.formed:
            yield Order(unit.id, "retreat")

    def _attacks(self, unit: Unit) -> Iterator[Order]:
        position, field = self.position, self.position.field
        on_summit = field.is_summit(unit.at)
        for order in command.attacks(position, unit, "charge"):
            assert order.target is not None
            target = position.units[order.target]
            keeps_ground = on_summit or (field.is_level_top(unit.at) and field.is_slope(target.at))
            yield order._replace(stay=keeps_ground and not (must_run(target, unit) and not on_summit))

    def _best_hexes(self, unit: Unit, hexes: list[Hex]) -> list[Hex]:
        """A few of them: high, level and on the way, with some chance so that each pass tries others."""
        field, goal = self.position.field, self.goals[unit.id]

        def appeal(hex_: Hex) -> float:
            ground = 0.5 * field.heights[hex_] - field.is_slope(hex_) * (unit.troop.order == "close")
            return ground - 0.5 * field.distance(hex_, goal) + 2 * self.rng.random()

        return sorted(hexes, key=appeal, reverse=True)[: self.effort.moves]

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
        orders = [self.orders.get(mount.id), *(o for g in self.guesses[::2] for o in g.enemy.values())]
        if not mount.foes and not any(o and o.target is not None and mount.id in (o.unit, o.target) for o in orders):
            return 0
        stage, guesses, gain = self._stage(mount), self.guesses[:2], 0.0
        for sign, generals in ((1, {general: mount.id}), (-1, {})):
            stage.generals = generals
            gain += sign * sum(self.judge.rehearse(stage, self.orders, guess) for guess in guesses)
        return gain / len(guesses) - RISK
