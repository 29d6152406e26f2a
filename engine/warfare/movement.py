"""Where a unit can move, and by which hexes it goes (W-14 to W-21)."""

from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise, product

from engine.hexes import Area, Hex, area, hexes_in, lying_in
from engine.warfare.field import Field
from engine.warfare.orders import Kind, Order
from engine.warfare.paces import D6, Pace, best_die, hexes_for
from engine.warfare.paths import Path, Ways
from engine.warfare.position import GOOD, Position, Unit

DETOUR = 2
"""The extra hexes that a unit will go to keep off a slope that would disorder it."""


@dataclass(slots=True)
class Route:
    path: Path
    """The hexes entered, if no slope holds the unit back."""
    inches: float
    arrives: bool
    """Whether the path ends in the hex named, or in contact with the unit named."""
    road: bool = False
    slowed: bool = False
    """Whether it will lose 1D6 inches."""
    disorders: bool = False
    """Whether a slope on the path will disorder the unit."""


def minds_slopes(unit: Unit) -> bool:
    """Whether a slope would disorder the unit as it is now (W-17 to W-19)."""
    gait = unit.troop.gait
    return unit.disorder == GOOD and (
        gait in ("heavy-cavalry", "elephant") or (gait == "close-foot" and not unit.column)
    )


def slope_disorders(field: Field, unit: Unit, path: Path) -> bool:
    """Whether entering these hexes would disorder the unit."""
    if field.slope_hexes.isdisjoint(path) or not minds_slopes(unit):
        return False
    if unit.troop.arm != "foot":
        for step in pairwise((unit.at, *path)):
            if step[1] in field.slope_hexes and not field.along_road(step):
                return True
    return unit.troop.arm == "foot"


def contact_hexes(position: Position, unit: Unit, target: Unit) -> Area:
    """The hexes from which the unit may attack that enemy (W-21, W-23)."""
    field = position.field
    hexes = front = field.beside[target.at]
    if target.troop.formed:
        front = field.fronts[target.facing][target.at]
        if field.is_ahead(unit.at, target.at, target.facing):
            hexes = front
    if unit.troop.gait == "skirmish-foot" and target.troop.gait != "skirmish-foot":
        return hexes ^ front
    return hexes


def ways_for(position: Position, unit: Unit, marching: bool = False, through: bool = False) -> Ways:
    """The table as the unit finds it (W-14, W-20)."""
    field, side, held = position.field, unit.side, position.held
    passable = field.table ^ held[1 - side]
    onward = position.clear_of_enemy(side) if marching else position.clear_of_fronts(side)
    if not unit.troop.formed:
        return Ways(field, passable, passable ^ held[side], onward)
    liked = field.level_and_road if unit.column or unit.troop.arm != "foot" else (field.level,)
    return Ways(field, passable if through else passable ^ position.formed[side], passable ^ held[side], onward, liked)


def plan(position: Position, order: Order, extra: float = 0) -> Route:
    """The route that an order takes if nothing else moves first, with *extra* inches such as a charge's."""
    field, unit, kind, aim = position.field, position.units[order.unit], order.kind, order.to
    pace = unit.troop.paces[unit.column][kind]
    inches = pace.inches + extra
    if order.target is not None:
        target = position.units[order.target]
        if kind == "relieve":
            return _relief(position, unit, order.via, inches, target.at)
        ways, aim = ways_for(position, unit, False, order.through), target.at
        goals = contact_hexes(position, unit, target)
        if target.troop.formed:
            ways.flanks = goals & ~field.fronts[target.facing][aim]
    elif aim is None:
        if kind == "retreat":
            return flight(position, unit, nearest_enemy(position, unit).at, extra)
        return Route((), inches, True)
    elif kind == "deploy":
        clear = position.at.get(aim, unit) is unit
        return Route((aim,) if clear else (), inches, clear)
    elif aim in field.grid.neighbours[unit.at] and not (order.via or aim in position.at or aim in field.roads_at):
        # There is nothing to search for, unless a road offers a gentler way in.
        return _route(field, unit, (aim,), inches, field.bits[aim])
    else:
        ways, goals = ways_for(position, unit, kind == "march", order.through), field.bits[aim]
    route = _across(unit, order.via, ways, hexes_for(inches), goals, aim, inches)
    if unit.column and unit.at in field.roads_at:
        return _by_road(unit, order.via, ways, pace.road_inches + extra, goals, aim, route)
    return route


def _route(field: Field, unit: Unit, path: Path, inches: float, goals: Area) -> Route:
    at = unit.at
    arrives = goals & field.bits[path[-1] if path else at] > 0
    road = unit.column and at in field.roads_at and bool(path) and field.along_road((at, *path))
    if not unit.troop.formed or (at not in field.slope_hexes and field.slope_hexes.isdisjoint(path)):
        return Route(path, inches, arrives, road)
    # One hex is always allowed, so a move of one has nothing to lose.
    return Route(path, inches, arrives, road, len(path) > 1 and not road, slope_disorders(field, unit, path))


def _legs(start: Hex, via: Path, ways: Ways, hexes: int, goals: Area, aim: Hex) -> tuple[Path, int]:
    path: Path = ()
    ways = replace(ways, free=ways.free | 1 << start) if via else ways
    for waypoint in via:
        # A friend that may be passed does not bar a hex on the way.
        passing = replace(ways, free=ways.free | ways.passable & 1 << waypoint)
        steps, left = passing.toward(start, hexes - len(path), 1 << waypoint, waypoint)
        path += steps
        start = path[-1] if path else start
        if left or (path and not ways.onward >> start & 1):
            return ways.to_last_free(path), left + ways.field.distance(waypoint, aim)
    steps, left = ways.toward(start, hexes - len(path), goals, aim)
    return ways.to_last_free(path + steps), left


def _across(unit: Unit, via: Path, ways: Ways, hexes: int, goals: Area, aim: Hex, inches: float) -> Route:
    """The shortest way, or one little longer that keeps the unit in good order."""
    path, left = _legs(unit.at, via, ways, hexes, goals, aim) if via else ways.toward(unit.at, hexes, goals, aim)
    direct = _route(ways.field, unit, path, inches, goals)
    if not direct.disorders:
        return direct
    field, longest = ways.field, len(path) + left + DETOUR
    easy = field.level if unit.troop.arm == "foot" else field.level | field.road_area
    if direct.arrives and not goals & easy:
        return direct
    gentle = Ways(field, ways.passable & easy, ways.free, ways.onward, ways.liked, ways.flanks)
    path, left = _legs(unit.at, via, gentle, hexes, goals, aim)
    if not path or len(path) + left > longest or (level := _route(field, unit, path, inches, goals)).disorders:
        return direct
    if level.arrives or (not direct.arrives and Ways(field, easy, easy, easy).reach(path[-1], longest) & goals):
        return level
    return direct


def _by_road(unit: Unit, via: Path, ways: Ways, inches: float, goals: Area, aim: Hex, best: Route) -> Route:
    """A column keeps to its road when that gains as much ground as leaving it would."""
    field = ways.field
    for road in field.roads_at[unit.at]:
        if via and not set(via) <= set(road.hexes):
            continue
        ahead = road.toward(unit.at, aim, hexes_for(inches))
        if path := ways.to_last_free(ahead[: ways.follow(ahead).bit_count()]):
            shortfall = not best.arrives, field.distance((unit.at, *best.path)[-1], aim) + best.slowed
            if (not goals & field.bits[path[-1]], field.distance(path[-1], aim)) <= shortfall:
                best = _route(field, unit, path, inches, goals)
    return best


def _relief(position: Position, unit: Unit, via: Path, inches: float, friend: Hex) -> Route:
    """W-26: the way to a hex beside the friend, and one step more."""
    field, ways = position.field, ways_for(position, unit)
    behind = field.grid.around(1 << friend) & (~field.table | ways.onward | 1 << unit.at)
    route = _across(unit, via, ways, hexes_for(inches) - 1, behind, friend, inches)
    return _route(field, unit, (*route.path, friend), inches, 1 << friend) if route.arrives else route


def nearest_enemy(position: Position, unit: Unit) -> Unit:
    """The enemy that it is fighting, or else the nearest. With none left, the unit itself."""
    if unit.foes:
        return position.units[unit.foes[0]]
    if not (enemies := position.army(1 - unit.side)):
        return unit
    spans = position.field.spans(unit.at, [enemy.at for enemy in enemies])
    return enemies[spans.index(min(spans))]


def flight(position: Position, unit: Unit, threat: Hex, extra: float = 0) -> Route:
    """One tactical move as directly away from a hex as there is room for. It is empty with no room."""
    field, at, inches = position.field, unit.at, unit.pace.inches + extra
    ways, hexes, distance = ways_for(position, unit), hexes_for(inches), field.distance(at, threat)
    ways.passable ^= ways.passable & field.within(threat, distance)
    if not (ends := ways.reach(at, hexes)):
        return Route((), inches, arrives=False)
    while farther := ends ^ ends & field.within(threat, distance := distance + 1):
        ends = farther
    end = max(
        lying_in(ends, range(ends.bit_length())),
        key=lambda hex_: field.span(hex_, threat) - 1.01 * field.span(hex_, at),
    )
    return _route(field, unit, ways.toward(at, hexes, field.bits[end], end)[0], inches, field.bits[end])


def reachable(position: Position, unit: Unit, kind: Kind) -> Area:
    """The hexes that the unit could end in this turn under that order, if no slope holds it back."""
    ways = ways_for(position, unit, kind == "march")
    if kind == "deploy":
        return 0 if unit.foes else ways.reach(unit.at, 1)
    hexes = range_of(unit, ways, unit.troop.paces[unit.column][kind])
    if kind == "retreat":
        return area(hex_ for hex_ in hexes_in(hexes) if is_away(position, unit, hex_))
    return hexes


def range_of(unit: Unit, ways: Ways, pace: Pace) -> Area:
    """Where the unit can end, across country or by its road."""
    hexes = ways.reach(unit.at, pace.hexes)
    return hexes | along_roads(unit, ways, pace) if unit.column and unit.at in ways.field.roads_at else hexes


def along_roads(unit: Unit, ways: Ways, pace: Pace) -> Area:
    """Where a column that is on a road can end by keeping to it."""
    hexes = 0
    for road in ways.field.roads_at[unit.at]:
        for ahead in road.both_ways(unit.at, pace.road_hexes):
            hexes |= ways.follow(ahead)
    return hexes & ways.free


def is_away(position: Position, unit: Unit, hex_: Hex) -> bool:
    """Whether going there is a retreat: farther from the enemy, and not round to its other side."""
    threat, distance = nearest_enemy(position, unit).at, position.field.distance
    return distance(unit.at, threat) < distance(hex_, threat) >= distance(hex_, unit.at)


def preview(position: Position, order: Order) -> tuple[Route, float]:
    """The route of an order with the best of dice, and the chance that the dice let it arrive."""
    die = best_die(order.kind)
    route = plan(position, order, die)
    return route, _chance(len(route.path), route.inches - die, bool(die), route.slowed) if route.arrives else 0.0


@cache
def _chance(steps: int, inches: float, charging: bool, slowed: bool) -> float:
    rolls = list(product(D6 if charging else (0,), D6 if slowed else (0,)))
    return sum(hexes_for(inches + added - lost) >= steps for added, lost in rolls) / len(rolls)
