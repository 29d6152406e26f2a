"""The sequence of a turn, from two sealed sheets to the next two (W-11)."""

from collections.abc import Sequence

from engine.dice import Dice
from engine.game import BOTTOM, TOP, Event
from engine.warfare import events as told
from engine.warfare import victory
from engine.warfare.command import fault
from engine.warfare.fighting import fight, shoot
from engine.warfare.manoeuvres import manoeuvre
from engine.warfare.orders import FREE, Order, Sheet
from engine.warfare.paths import Path
from engine.warfare.position import Position, Unit
from engine.warfare.turn import Turn


def open_turn(position: Position, sheets: Sequence[Sheet], dice: Dice) -> Turn:
    """Play a turn on the position, as far as the end of its moves."""
    orders = sheets[BOTTOM].orders | sheets[TOP].orders
    turn = Turn(position, orders, dice)
    shown = [(unit, kind) for unit in sorted(orders) if (kind := orders[unit].kind) not in FREE]
    turn.tell(told.TurnBegan(position.turn, shown))
    _ride(turn, sheets[BOTTOM].rides | sheets[TOP].rides)
    _initiative(turn, sheets)
    manoeuvre(turn)
    return turn


def resolve(position: Position, sheets: Sequence[Sheet], dice: Dice) -> list[Event]:
    """Play a whole turn on the position."""
    held = victory.holders(position)
    turn = open_turn(position, sheets, dice)
    shoot(turn, sheets[BOTTOM].aims | sheets[TOP].aims)
    fight(turn)
    recover(turn)
    holders = victory.holders(position)
    if holders != held:
        for head, (former, holder) in enumerate(zip(held, holders, strict=True)):
            if holder != former:
                turn.tell(told.HeadChanged(head, holder, former))
    scores = victory.points(position, BOTTOM, holders), victory.points(position, TOP, holders)
    turn.tell(told.TurnEnded(position.turn, scores, broken := victory.broken(position)))
    position.outcome = victory.verdict(position, scores, broken)
    if not position.outcome:
        position.turn += 1
    return turn.events


def _ride(turn: Turn, rides: dict[int, int]) -> None:
    units, generals = turn.position.units, turn.position.generals
    for general, unit in sorted(rides.items()):
        if unit != generals[general]:
            turn.tell(told.GeneralMoved(general, unit, units[generals[general]].at, units[unit].at))
            generals[general] = unit


def _initiative(turn: Turn, sheets: Sequence[Sheet]) -> None:
    rolls = [(turn.dice.roll(), turn.dice.roll())]
    while rolls[-1][BOTTOM] == rolls[-1][TOP]:
        rolls.append((turn.dice.roll(), turn.dice.roll()))
    winner = BOTTOM if rolls[-1][BOTTOM] > rolls[-1][TOP] else TOP
    turn.first = winner if sheets[winner].first else 1 - winner
    turn.tell(told.Initiative(rolls, winner, turn.first))


def recover(turn: Turn) -> None:
    for unit in turn.position.units.values():
        if not unit.foes:
            unit.frenzied, unit.impetus = False, ""
    for id_ in sorted([id_ for id_, order in turn.orders.items() if order.kind == "recover"]):
        if id_ not in turn.spent and (resting := turn.position.units.get(id_)):
            resting.disorder -= 1
            turn.tell(told.Recovered(id_, resting.at, resting.disorder))


def next_sheets(position: Position, sheets: Sequence[Sheet], events: Sequence[Event]) -> list[Sheet]:
    """The sheets that the next turn starts with: marches go on (W-14), and nothing else binds."""
    paths = {event.unit: event.path for event in reversed(events) if type(event) is told.Moved}
    return [_next_sheet(position, sheet, paths) for sheet in sheets]


def _next_sheet(position: Position, sheet: Sheet, paths: dict[int, Path]) -> Sheet:
    fresh, orders = Sheet(first=sheet.first), {} if position.outcome else sheet.orders
    for id_ in sorted(orders):
        order, unit = orders[id_], position.units.get(id_)
        if unit is None or unit.at == order.to or not _goes_on(position, unit, order, id_ in paths):
            continue
        personal = id_ in sheet.own or order in sheet.unfinished
        if order.via:
            order = order._replace(via=tuple(hex_ for hex_ in order.via if hex_ not in paths.get(id_, ())))
        if order.kind != "march":
            if personal and not fault(position, order):
                fresh.unfinished += (order,)
        elif not position.may_march(unit):
            if personal:
                fresh.unfinished += (Order(id_, "advance", *order[2:]),)
        elif personal:
            fresh.own[id_] = order
        else:
            fresh.filled += (order,)
    return fresh


def _goes_on(position: Position, unit: Unit, order: Order, moved: bool) -> bool:
    """Whether an order that has not arrived can go on. A march waits for the road to clear."""
    if unit.foes or order.kind == "deploy":
        return False
    if order.kind == "march":
        return moved or order.to not in position.field.grid.neighbours[unit.at]
    return moved == (order.to is not None or order.target is not None)
