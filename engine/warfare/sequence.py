"""The sequence of a turn, from two sealed sheets to the next two (W-11)."""

from collections.abc import Sequence

from engine.dice import Dice
from engine.game import BOTTOM, SIDES, TOP, Event
from engine.warfare import events as told
from engine.warfare import victory
from engine.warfare.command import fault
from engine.warfare.fighting import fight, shoot
from engine.warfare.manoeuvres import manoeuvre
from engine.warfare.orders import FREE, Order, Sheet
from engine.warfare.position import Position
from engine.warfare.turn import Turn


def resolve(position: Position, sheets: Sequence[Sheet], dice: Dice) -> list[Event]:
    """Play a whole turn on the position."""
    orders = sheets[BOTTOM].orders | sheets[TOP].orders
    turn, held = Turn(position, orders, dice), victory.holders(position)
    shown = sorted((unit, order.kind) for unit, order in orders.items() if order.kind not in FREE)
    turn.tell(told.TurnBegan(position.turn, shown))
    _ride(turn, sheets[BOTTOM].rides | sheets[TOP].rides)
    _initiative(turn, sheets)
    manoeuvre(turn)
    shoot(turn, sheets[BOTTOM].aims | sheets[TOP].aims)
    fight(turn)
    recover(turn)
    for head, (former, holder) in enumerate(zip(held, victory.holders(position), strict=True)):
        if holder != former:
            turn.tell(told.HeadChanged(head, holder, former))
    bottom, top = (victory.score(position, side).points for side in SIDES)
    turn.tell(told.TurnEnded(position.turn, (bottom, top), victory.broken(position)))
    position.outcome = victory.verdict(position)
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
        if turn.order_of(unit).kind == "recover" and unit.id not in turn.spent:
            unit.disorder -= 1
            turn.tell(told.Recovered(unit.id, unit.at, unit.disorder))


def next_sheet(position: Position, sheet: Sheet, events: Sequence[Event]) -> Sheet:
    """The sheet that a side starts the next turn with: its marches go on (W-14), and nothing else binds."""
    paths = {event.unit: event.path for event in reversed(events) if isinstance(event, told.Moved)}
    fresh = Sheet(first=sheet.first)
    for unit, written in sorted(sheet.orders.items()):
        if unit not in position.units or position.outcome:
            continue
        personal = unit in sheet.own or written in sheet.unfinished
        order = written._replace(via=tuple(h for h in written.via if h not in paths.get(unit, ())))
        if not _goes_on(position, order, moved=unit in paths):
            continue
        if order.kind == "march" and not fault(position, order):
            if personal:
                fresh.own[unit] = order
            else:
                fresh.filled += (order,)
        elif personal:
            again = order._replace(kind="advance") if order.kind == "march" else order
            fresh.unfinished += () if fault(position, again) else (again,)
    return fresh


def _goes_on(position: Position, order: Order, *, moved: bool) -> bool:
    """Whether an order is neither done nor stuck. A march waits for the road to clear."""
    unit = position.units[order.unit]
    if unit.foes or order.kind == "deploy":
        return False
    if order.kind == "march":
        return moved or order.to not in position.field.grid.neighbours[unit.at]
    return moved == (order.to is not None or order.target is not None)
