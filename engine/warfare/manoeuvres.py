"""Carrying out the orders that move a unit (W-13, W-14, W-16, W-20, W-21, W-26, W-28)."""

from engine.warfare import events as told
from engine.warfare.combat import must_run, opponent
from engine.warfare.events import How, Moved, Why
from engine.warfare.movement import Route, flight, minds_slopes, plan, slope_disorders
from engine.warfare.orders import Order
from engine.warfare.paces import hexes_for
from engine.warfare.position import GOOD, Unit
from engine.warfare.turn import Turn

FRENZY_ON = 10
STEP = {"charge": 0, "advance": 1, "relieve": 1, "deploy": 1, "retreat": 1, "march": 2}


def manoeuvre(turn: Turn) -> None:
    """Charges, then tactical moves, then strategic moves."""
    orders, units, spent = turn.orders, turn.position.units, turn.spent
    movers = [units[id_] for id_, order in orders.items() if id_ in units and order.kind in STEP]
    for unit in sorted(turn.in_sequence(movers), key=lambda unit: STEP[orders[unit.id].kind]):
        if unit.id in units and unit.id not in spent:
            spent.add(unit.id)
            _obey(turn, unit, orders[unit.id])
            if turn.shocks:
                turn.test_morale()


def _obey(turn: Turn, unit: Unit, order: Order) -> None:
    kind = order.kind
    if kind == "march":
        _march(turn, unit, order)
    elif kind == "deploy":
        _deploy(turn, unit, order)
    elif kind == "retreat":
        _retreat(turn, unit, order, plan(turn.position, order))
    elif order.target is None:
        _advance(turn, unit, order, "advance")
    elif (target := turn.position.units.get(order.target)) is None:
        _overtaken(turn, unit, "target-gone", order.target)
    elif kind == "relieve":
        _relieve(turn, unit, order, target)
    else:
        _attack(turn, unit, order, target)


def _overtaken(turn: Turn, unit: Unit, why: Why, other: int | None = None) -> None:
    turn.tell(told.Overtaken(unit.id, unit.at, turn.order_of(unit).kind, why, other))


def _roll_move(turn: Turn, unit: Unit, how: How, route: Route, charge_die: int = 0) -> Moved:
    """The move that the slope's die leaves of a route."""
    path, slope_die = route.path, 0
    if route.slowed:
        slope_die = turn.move_die(unit)
        path = path[: hexes_for(route.inches - slope_die)]
        while path != route.path and path and path[-1] in turn.position.at:
            path = path[:-1]
    return Moved(unit.id, how, (unit.at, *path), charge_die, slope_die, route.road)


def _arrives(move: Moved, route: Route) -> bool:
    return route.arrives and move.path[1:] == route.path


def _go(turn: Turn, unit: Unit, move: Moved, facing: int | None) -> bool:
    """Make a move, if it goes anywhere, and end facing as told or as it last stepped (W-7)."""
    position, path = turn.position, move.path
    if len(path) == 1:
        return False
    turn.travel(unit, move)
    position.face(unit, facing or position.field.facing_toward[unit.side][path[-1] - path[-2]])
    return True


def _advance(turn: Turn, unit: Unit, order: Order, how: How) -> None:
    move = _roll_move(turn, unit, how, plan(turn.position, order))
    if not _go(turn, unit, move, order.facing):
        _overtaken(turn, unit, "blocked")


def _march(turn: Turn, unit: Unit, order: Order) -> None:
    if turn.position.may_march(unit):
        _advance(turn, unit, order, "march")
    if unit.at != order.to and not turn.position.may_march(unit) and turn.stands(unit):
        _overtaken(turn, unit, "enemy-near")


def _deploy(turn: Turn, unit: Unit, order: Order) -> None:
    route = plan(turn.position, order)
    changed = order.column not in (None, unit.column)
    unit.column ^= changed
    turn.position.face(unit, order.facing or unit.facing)
    if route.path:
        turn.travel(unit, Moved(unit.id, "deploy", (unit.at, *route.path)))
    elif order.to is not None:
        _overtaken(turn, unit, "blocked")
    turn.tell(told.Reformed(unit.id, unit.at, unit.facing, unit.column, changed))
    if changed and unit.troop.arm == "foot" and minds_slopes(unit) and turn.position.field.is_slope(unit.at):
        turn.disorder(unit, "slope")


def _retreat(turn: Turn, unit: Unit, order: Order, route: Route) -> None:
    move = _roll_move(turn, unit, "retreat", route)
    foes = unit.foes
    if len(move.path) == 1:
        _overtaken(turn, unit, "blocked")
        return
    if foes:
        turn.position.disengage(unit, foes)
        turn.disorder(unit, "leaving-combat")
    if turn.stands(unit):
        _go(turn, unit, move, order.facing or unit.facing)


def _attack(turn: Turn, unit: Unit, order: Order, target: Unit) -> None:
    position, charging = turn.position, order.kind == "charge"
    charge_die = turn.move_die(unit, charging=True) if charging else 0
    route = plan(position, order, charge_die)
    move = _roll_move(turn, unit, "charge" if charging else "advance", route, charge_die)
    arrives = _arrives(move, route)
    moved = _go(turn, unit, move, None if arrives else order.facing)
    if not turn.stands(unit):
        return
    if not arrives:
        _overtaken(turn, unit, "fell-short" if moved else "blocked", target.id)
        return
    if not order.facing or position.field.aspects[order.facing][target.at - unit.at] != "front":
        turn.face(unit, target.at)
    else:
        position.face(unit, order.facing)
    if must_run(target, unit):
        _drive_off(turn, unit, order, target)
    elif not (charging and _escapes(turn, unit, target)):
        _engage(turn, unit, target, charging)


def _lose_move(turn: Turn, unit: Unit, attacker: Unit) -> None:
    kind = turn.order_of(unit).kind
    if unit.id not in turn.spent and kind not in ("hold", "defend"):
        _overtaken(turn, unit, "attacked", attacker.id)
    turn.spent.add(unit.id)


def _drive_off(turn: Turn, unit: Unit, order: Order, skirmishers: Unit) -> None:
    left = skirmishers.at
    _lose_move(turn, skirmishers, unit)
    if path := flight(turn.position, skirmishers, unit.at).path:
        turn.position.disengage(skirmishers, skirmishers.foes)
        turn.travel(skirmishers, Moved(skirmishers.id, "run", (left, *path)))
    else:
        turn.rout(skirmishers, "dispersed")
    if not order.stay:
        turn.travel(unit, Moved(unit.id, "follow-up", (unit.at, left)))


def _escapes(turn: Turn, charger: Unit, target: Unit) -> bool:
    """A unit under Retreat runs when it is charged, and is caught only if it cannot get clear."""
    position, order = turn.position, turn.order_of(target)
    if order.kind != "retreat" or target.id in turn.spent:
        return False
    turn.spent.add(target.id)
    route = flight(position, target, charger.at) if order.to is None else plan(position, order)
    _retreat(turn, target, order, route)
    if turn.stands(target) and target.at in position.field.grid.neighbours[charger.at]:
        turn.face(charger, target.at)
        return False
    _overtaken(turn, charger, "target-escaped", target.id)
    return True


def _counters(turn: Turn, target: Unit, charger: Unit) -> bool:
    order = turn.order_of(target)
    if target.foes:
        return False
    if order.kind == "charge":
        return order.target == charger.id  # Even if it went first, and fell short.
    ready = target.id not in turn.spent and turn.position.aspect(target, charger.at) == "front"
    return order.kind == "advance" and target.troop.arm == "cavalry" and ready


def _engage(turn: Turn, unit: Unit, target: Unit, charging: bool) -> None:
    position = turn.position
    if not target.foes:
        target.impetus = ""  # Whoever it charged or followed has gone.
    countered = charging and _counters(turn, target, unit)
    if countered:
        turn.spent.add(target.id)
        turn.face(target, unit.at)
    aspect = position.aspect(target, unit.at)
    position.engage(unit, target)
    turn.tell(told.Engaged(unit.id, target.id, unit.at, target.at, aspect, charging, countered))
    _lose_move(turn, target, unit)
    for charger in (unit, target)[: charging + countered]:
        charger.impetus = "charging"
        if charger.disorder == GOOD and turn.dice.roll(10) >= FRENZY_ON:
            charger.frenzied = True
            turn.tell(told.Frenzied(charger.id, charger.at))
    if charging and aspect != "front":
        turn.shocks.append((target, "flank-charge"))


def _relieve(turn: Turn, unit: Unit, order: Order, friend: Unit) -> None:
    position = turn.position
    if not friend.foes:
        _overtaken(turn, unit, "no-combat", friend.id)
        return
    move = _roll_move(turn, unit, "relieve", route := plan(position, order))
    if not _arrives(move, route):
        moved = _go(turn, unit, move, order.facing)
        _overtaken(turn, unit, "fell-short" if moved else "blocked", friend.id)
        return
    foes, facing_hex = [position.units[foe] for foe in friend.foes], opponent(position, friend).at
    position.disengage(friend, friend.foes)
    _change_places(turn, unit, friend, move)
    turn.face(unit, facing_hex)
    for foe in foes:
        position.engage(unit, foe)
        if foe.impetus == "following up":
            foe.impetus = ""
    turn.spent.add(friend.id)
    turn.shocks.append((friend, "relieved"))


def _change_places(turn: Turn, unit: Unit, friend: Unit, move: Moved) -> None:
    """The reliever takes the friend's hex, and the friend the one that the reliever came through."""
    position = turn.position
    front = friend.at
    steep = [
        one
        for one, path in ((unit, move.path[1:]), (friend, move.path[-2:-1]))
        if slope_disorders(position.field, one, path)
    ]
    position.move(unit, move.path[-2])
    position.swap(unit, friend)
    turn.tell(move)
    turn.tell(told.Relieved(unit.id, friend.id, front))
    turn.tell(Moved(friend.id, "fall-back", (front, friend.at)))
    for one in steep:
        turn.disorder(one, "slope")
