"""The ``easy`` player: each unit does what looks best for it now, as if the enemy would stand still."""

from collections.abc import Iterator
from typing import TypeAlias

from engine.game import Side
from engine.hexes import Area, Hex, area, hexes_in
from engine.warfare import command, shooting
from engine.warfare.combat import forecast, is_flanked, matchup, opponent
from engine.warfare.movement import nearest_enemy, reachable
from engine.warfare.orders import Order
from engine.warfare.players.judgement import profit, setback, worth
from engine.warfare.players.stations import stations
from engine.warfare.position import Position, Unit

Ranked: TypeAlias = tuple[float, Order]
"""An order, and roughly what it is worth in army points."""

FORMING_DISTANCE = 4
"""A column forms line with a formed enemy this near."""


def advise(position: Position, side: Side) -> list[Order]:
    """Legal orders, the most pressing first and several to a unit, whatever they cost."""
    goals, claimed, ranked = stations(position, side), 0, list[Ranked]()
    for unit in position.army(side):
        ideas = list(_ideas(position, unit, goals[unit.id], claimed))
        claimed |= area(order.to for _, order in ideas if order.kind == "deploy" and order.to is not None)
        ranked += ideas
    ranked.sort(key=lambda pair: -pair[0])
    return [order for _, order in ranked if not command.fault(position, order)]


def _ideas(position: Position, unit: Unit, goal: Hex, claimed: Area) -> Iterator[Ranked]:
    """*claimed* holds the hexes that friends will form line in."""
    if unit.foes:
        if order := turn_to_fight(position, unit):
            yield worth(unit) / 2, order
        return
    on_summit = position.field.is_summit(unit.at)
    yield from _reliefs(position, unit)
    if not unit.column:
        yield from _attacks(position, unit, goal, on_summit)
    if unit.disorder:
        yield 0.6 * setback(unit), Order(unit.id, "recover")
    if unit.troop.formed:
        yield from _formations(position, unit, goal, claimed)
    summit_goal = position.field.is_summit(goal)
    if goal != unit.at and (summit_goal or not shooting.targets(position, unit) or unit.troop.formed):
        last_turns = position.field.scenario.turns - position.turn < 2
        urgency = (40 if last_turns else 9) if summit_goal else 4 + unit.column * 4
        yield urgency + 0.1, Order(unit.id, "march", goal)
        if goal not in position.field.grid.neighbours[unit.at] or goal not in position.at:
            yield urgency + unit.value / 1000, Order(unit.id, "advance", goal)


def turn_to_fight(position: Position, unit: Unit) -> Order | None:
    """The Deploy that a unit in combat needs, if one would help."""
    field, foes = position.field, [position.units[foe].at for foe in unit.foes]

    def in_front(facing: int) -> int:
        return sum(field.aspects[facing][at - unit.at] == "front" for at in foes)

    facing = max(field.aspects, key=in_front) if is_flanked(position, unit) else unit.facing
    if unit.column or (facing != unit.facing and in_front(facing) == len(foes)):
        return Order(unit.id, "deploy", facing=facing, column=False)
    return None


def _attacks(position: Position, unit: Unit, goal: Hex, on_summit: bool) -> Iterator[Ranked]:
    for order in command.attacks(position, unit, "charge"):
        assert order.target is not None
        target, round_ = position.units[order.target], forecast(position, order)
        if round_ is None or (on_summit and round_.at != unit.at):
            continue
        prize = 10 * any(goal in head.summit and target.at in head.summit for head in position.field.heads)
        if round_.runs:
            gain = prize * 1.5
        else:
            # An enemy that is fighting already will not strike back.
            free_blow = setback(target) / 2 if target.foes else 0
            gain = profit(round_, unit, target) + prize * min(1, 2 * round_.odds.win) + free_blow
        if gain > 0 and round_.reach > 0.3:
            yield 6 + gain * round_.reach, order._replace(stay=on_summit)


def _reliefs(position: Position, unit: Unit) -> Iterator[Ranked]:
    for order in command.attacks(position, unit, "relieve"):
        assert order.target is not None
        friend = position.units[order.target]
        enemy, fresh = opponent(position, friend), forecast(position, order)
        if fresh and friend.disorder > unit.disorder:
            gain = profit(fresh, unit, enemy) - profit(matchup(position, friend, enemy), friend, enemy)
            if gain > 0:
                yield 10 + gain * fresh.reach, order


def _formations(position: Position, unit: Unit, goal: Hex, claimed: Area) -> Iterator[Ranked]:
    field, distance = position.field, position.field.distance
    formed = [enemy for enemy in position.army(1 - unit.side) if enemy.troop.formed and not enemy.foes]
    enemy = min(formed, key=lambda e: field.span(e.at, unit.at), default=nearest_enemy(position, unit))
    away = distance(unit.at, enemy.at)
    if not unit.column:
        facing = field.facing_for(unit.at, enemy.at)
        if away <= 3 and enemy.troop.formed and not enemy.foes and (facing - unit.facing) % 12 in (4, 6, 8):
            yield 12, Order(unit.id, "deploy", facing=facing)
        return
    hexes = [unit.at, *hexes_in(reachable(position, unit, "deploy") & ~claimed)]
    at = min(hexes, key=lambda h: (field.is_slope(h), bool(field.road_area >> h & 1), field.span(h, goal)))
    summit = field.is_summit(goal)
    threatened = enemy.troop.formed and away <= min(FORMING_DISTANCE, enemy.pace.hexes + 2)
    arrived = goal in hexes or (field.is_level_top(at) and not summit)
    # Close order foot that form line below the top will climb slowly, and arrive in disorder.
    may_form = away <= 2 or field.is_level_top(at) or unit.troop.gait != "close-foot"
    if arrived or (threatened and may_form):
        at = goal if goal in hexes else at
        facing = field.facing_for(at, enemy.at)
        order = Order(unit.id, "deploy", None if at == unit.at else at, facing=facing, column=False)
        yield worth(unit) / (5 if threatened else 12), order
