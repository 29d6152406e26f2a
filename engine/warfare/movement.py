"""How far a unit moves, and by which hexes (W-1, W-14 to W-21)."""

from functools import cache
from itertools import pairwise, product
from math import ceil
from typing import NamedTuple

from engine.hexes import Area, Hex, area, hexes_in
from engine.warfare.field import Field
from engine.warfare.orders import Kind, Order
from engine.warfare.paths import Ways, by_road, rings, to_last_free, toward
from engine.warfare.position import GOOD, Position, Unit

HEX_INCHES = 5
ROAD_FACTOR = 1.5
DETOUR = 2
"""The extra hexes that a unit will go to keep off a slope that would disorder it."""
D6 = range(1, 7)


class Route(NamedTuple):
    path: tuple[Hex, ...]
    """The hexes entered, if no slope holds the unit back."""
    inches: float
    arrives: bool
    """Whether the path ends in the hex named, or in contact with the unit named."""
    road: bool = False
    slowed: bool = False
    """Whether it will lose 1D6 inches."""
    disorders: bool = False
    """Whether a slope on the path will disorder the unit."""


def hexes_for(inches: float) -> int:
    """W-1: to the nearest hex, halves down, and never less than one.

    >>> [hexes_for(inches) for inches in (2, 7.5, 8, 22.5)]
    [1, 1, 2, 4]
    """
    return max(1, ceil(inches / HEX_INCHES - 0.5))


def allowance(unit: Unit, *, strategic: bool = False, road: bool = False) -> float:
    """The inches in a move, before any die (W-15)."""
    rate = unit.troop.column_rate if unit.column else unit.troop.rate
    inches = rate.strategic if strategic else rate.tactical
    return inches * ROAD_FACTOR if road and unit.column and unit.troop.arm == "foot" else inches


def minds_slopes(unit: Unit) -> bool:
    """Whether a slope would disorder the unit as it is now (W-17 to W-19)."""
    gait = unit.troop.gait
    return unit.disorder == GOOD and (
        gait in ("heavy-cavalry", "elephant") or (gait == "close-foot" and not unit.column)
    )


def slope_disorders(field: Field, unit: Unit, path: tuple[Hex, ...]) -> bool:
    """Whether entering these hexes would disorder the unit."""
    return minds_slopes(unit) and any(
        field.is_slope(to) and (unit.troop.arm == "foot" or not field.along_road(origin, to))
        for origin, to in pairwise((unit.at, *path))
    )


def alarm(position: Position, side: int) -> Area:
    """Where the enemy is too near for the side's units to march (W-14)."""
    field, enemy = position.field, 1 - side
    near_formed = field.within(position.formed[enemy], field.numbers.march_distance)
    return near_formed | field.grid.around(position.held[enemy])


def contact_hexes(position: Position, unit: Unit, target: Unit) -> Area:
    """The hexes from which the unit may attack that enemy (W-21, W-23)."""
    field = position.field
    hexes = front = field.grid.around(1 << target.at) & field.table
    if target.troop.formed:
        front = field.fronts[target.facing][target.at]
        if field.is_ahead(unit.at, target.at, target.facing):
            hexes = front
    if unit.troop.gait == "skirmish-foot" and target.troop.gait != "skirmish-foot":
        return hexes & ~front
    return hexes


def _ways(position: Position, unit: Unit, kind: Kind, through: bool = False) -> Ways:
    field, side, here = position.field, unit.side, 1 << unit.at
    passable = field.table & ~position.held[1 - side]
    free = passable & ~position.held[side] | here
    if unit.troop.formed and not through:
        passable &= ~position.formed[side]
    stops = alarm(position, side) if kind == "march" else position.fronts(1 - side)
    if not unit.troop.formed:
        return Ways(passable, free, stops, ())
    roads = (field.road_area,) if unit.column or unit.troop.arm != "foot" else ()
    return Ways(passable, free, stops, (free, ~field.slopes, *roads))


def plan(position: Position, order: Order, extra: float = 0) -> Route:
    """The route that an order takes if nothing else moves first, with *extra* inches such as a charge's."""
    field, unit = position.field, position.units[order.unit]
    if order.kind == "retreat" and order.to is None:
        return flight(position, unit, nearest_enemy(position, unit).at, extra)
    inches = allowance(unit, strategic=order.kind == "march") + extra
    ways = _ways(position, unit, order.kind, order.through and order.kind != "relieve")
    if order.target is not None:
        target = position.units[order.target]
        aim = target.at
        if order.kind == "relieve":
            goals = field.grid.around(1 << aim) & (~ways.stops | 1 << unit.at)
        else:
            goals = contact_hexes(position, unit, target)
            if target.troop.formed:
                ways = ways._replace(liked=(goals & ~field.fronts[target.facing][aim], *ways.liked))
    elif order.to is not None:
        aim, goals = order.to, 1 << order.to
    else:
        return Route((), inches, arrives=True)
    if order.kind == "deploy":
        path = (aim,) if ways.free >> aim & 1 else ()
        return Route(path, inches, bool(path))
    if order.kind == "relieve":
        return _relief(position, unit, order, ways, inches, goals, aim)
    route = _across(field, unit, order.via, ways, hexes_for(inches), goals, aim, inches)
    if unit.column and field.road_area >> unit.at & 1:
        return _by_road(field, unit, order, ways, extra, goals, aim, route)
    return route


def _route(field: Field, unit: Unit, path: tuple[Hex, ...], inches: float, arrives: bool) -> Route:
    road = unit.column and bool(path) and field.along_road(unit.at, *path)
    # One hex is always allowed, so a move of one has nothing to lose.
    slowed = len(path) > 1 and unit.troop.formed and not road and bool(area((unit.at, *path)) & field.slopes)
    return Route(path, inches, arrives, road, slowed, slope_disorders(field, unit, path))


def _legs(
    field: Field, start: Hex, via: tuple[Hex, ...], ways: Ways, hexes: int, goals: Area, aim: Hex
) -> tuple[tuple[Hex, ...], int]:
    path: tuple[Hex, ...] = ()
    for waypoint in via:
        # A friend that may be passed does not bar a hex on the way.
        passing = ways._replace(free=ways.free | ways.passable & 1 << waypoint)
        steps, left = toward(field, start, passing, hexes - len(path), 1 << waypoint, waypoint)
        path += tuple(steps)
        start = path[-1] if path else start
        if left or (path and ways.stops >> start & 1):
            return to_last_free(path, ways), left + field.grid.distance(waypoint, aim)
    steps, left = toward(field, start, ways, hexes - len(path), goals, aim)
    return to_last_free((*path, *steps), ways), left


def _across(
    field: Field,
    unit: Unit,
    via: tuple[Hex, ...],
    ways: Ways,
    hexes: int,
    goals: Area,
    aim: Hex,
    inches: float,
) -> Route:
    """The shortest way, or one little longer that keeps the unit in good order."""

    def attempt(ways: Ways) -> tuple[Route, int]:
        path, left = _legs(field, unit.at, via, ways, hexes, goals, aim)
        arrives = bool(goals >> (path[-1] if path else unit.at) & 1)
        return _route(field, unit, path, inches, arrives), len(path) + left

    direct, length = attempt(ways)
    if direct.disorders:
        steep = field.slopes if unit.troop.arm == "foot" else field.slopes & ~field.road_area
        level, longer = attempt(ways._replace(passable=ways.passable & ~steep))
        if level.path and not level.disorders and level.arrives >= direct.arrives:
            level_way = level.arrives or _is_joined(field, level.path[-1], goals, steep, length + DETOUR)
            if level_way and longer <= length + DETOUR:
                return level
    return direct


def _is_joined(field: Field, start: Hex, goals: Area, steep: Area, hexes: int) -> bool:
    level = field.table & ~steep
    return bool(rings(field, start, Ways(level, level, 0, ()), hexes, goals)[-1] & goals)


def _by_road(
    field: Field, unit: Unit, order: Order, ways: Ways, extra: float, goals: Area, aim: Hex, best: Route
) -> Route:
    """A column keeps to its road when that gains as much ground as leaving it would."""

    def shortfall(route: Route) -> tuple[bool, int]:
        end = route.path[-1] if route.path else unit.at
        return not route.arrives, field.grid.distance(end, aim) + route.slowed

    inches = allowance(unit, strategic=order.kind == "march", road=True) + extra
    for road in field.roads:
        if unit.at in road and set(order.via) <= set(road):
            path = by_road(field, road, unit.at, ways, hexes_for(inches), aim)
            if path:
                route = _route(field, unit, path, inches, bool(goals >> path[-1] & 1))
                best = min(route, best, key=shortfall)
    return best


def _relief(
    position: Position, unit: Unit, order: Order, ways: Ways, inches: float, behind: Area, friend: Hex
) -> Route:
    """W-26: the way to a hex beside the friend, and one step more."""
    field = position.field
    route = _across(field, unit, order.via, ways, hexes_for(inches) - 1, behind, friend, inches)
    return _route(field, unit, (*route.path, friend), inches, True) if route.arrives else route


def nearest_enemy(position: Position, unit: Unit) -> Unit:
    """The enemy that it is fighting, or else the nearest. With none left, the unit itself."""
    if unit.foes:
        return position.units[unit.foes[0]]
    span = position.field.span
    return min(position.army(1 - unit.side), key=lambda enemy: span(unit.at, enemy.at), default=unit)


def flight(position: Position, unit: Unit, threat: Hex, extra: float = 0) -> Route:
    """One tactical move as directly away from a hex as there is room for. It is empty with no room."""
    field, inches = position.field, allowance(unit) + extra
    ways, hexes, distance = _ways(position, unit, "retreat"), hexes_for(inches), field.grid.distance
    ways = ways._replace(passable=ways.passable & ~field.within(1 << threat, distance(unit.at, threat)))
    ends = hexes_in(sum(rings(field, unit.at, ways, hexes)) & ways.free)
    end = max(ends, key=lambda h: (distance(h, threat), field.span(h, threat) - 1.01 * field.span(h, unit.at)))
    if end == unit.at:
        return Route((), inches, arrives=False)
    path, _ = toward(field, unit.at, ways, hexes, 1 << end, end)
    return _route(field, unit, tuple(path), inches, True)


def reachable(position: Position, unit: Unit, kind: Kind) -> Area:
    """The hexes that the unit could end in this turn under that order, if no slope holds it back."""
    field, ways, strategic = position.field, _ways(position, unit, kind), kind == "march"
    if kind == "deploy":
        return 0 if unit.foes else field.grid.around(1 << unit.at) & ways.free
    hexes = sum(rings(field, unit.at, ways, hexes_for(allowance(unit, strategic=strategic))))
    if unit.column:
        far = hexes_for(allowance(unit, strategic=strategic, road=True))
        for road in field.roads:
            for end in (road[0], road[-1]) if unit.at in road else ():
                hexes |= area(by_road(field, road, unit.at, ways, far, end))
    hexes &= ways.free & ~(1 << unit.at)
    if kind == "retreat":
        return area(hex_ for hex_ in hexes_in(hexes) if is_away(position, unit, hex_))
    return hexes


def is_away(position: Position, unit: Unit, hex_: Hex) -> bool:
    """Whether going there is a retreat: farther from the enemy, and not round to its other side."""
    threat, distance = nearest_enemy(position, unit).at, position.field.grid.distance
    return distance(unit.at, threat) < distance(hex_, threat) >= distance(hex_, unit.at)


def preview(position: Position, order: Order) -> tuple[Route, float]:
    """The route of an order with the best of dice, and the chance that the dice let it arrive."""
    best_die = D6[-1] if order.kind == "charge" else 0
    route = plan(position, order, best_die)
    chance = _chance(len(route.path), route.inches - best_die, bool(best_die), route.slowed)
    return route, chance if route.arrives else 0.0


@cache
def _chance(steps: int, inches: float, charging: bool, slowed: bool) -> float:
    rolls = list(product(D6 if charging else (0,), D6 if slowed else (0,)))
    return sum(hexes_for(inches + added - lost) >= steps for added, lost in rolls) / len(rolls)
