"""Which orders a unit may be given, and what they cost its general (W-12, W-14)."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.game import Side
from engine.hexes import Hex
from engine.spelling import counted, listed
from engine.warfare.movement import (
    D6,
    alarm,
    allowance,
    contact_hexes,
    hexes_for,
    is_away,
    nearest_enemy,
    preview,
)
from engine.warfare.orders import FREE, Kind, Order, Sheet
from engine.warfare.position import FRAGMENTED, Position, Unit

KINDS: tuple[Kind, ...] = (
    "charge",
    "advance",
    "relieve",
    "march",
    "deploy",
    "defend",
    "recover",
    "retreat",
    "hold",
)
IN_COMBAT = ("defend", "deploy", "retreat", "hold")
FAR_COST = 2


class Cost(NamedTuple):
    general: int | None
    """Who pays; None when the side has no general left."""
    orders: int


def posts(position: Position, sheet: Sheet, side: Side) -> dict[int, Hex]:
    """Where each of the side's generals gives his orders from, after any change of unit on the sheet."""
    mounts = {id_: position.units[sheet.rides.get(id_, unit)] for id_, unit in position.generals.items()}
    return {id_: unit.at for id_, unit in mounts.items() if unit.side == side}


def costs(position: Position, sheet: Sheet, side: Side) -> dict[int, Cost]:
    """What an order to each unit costs. A march, or holding, costs nothing."""
    field, generals, found = position.field, posts(position, sheet, side), {}
    for unit in position.army(side):
        if (general := unit.troop.general) in generals:
            near = field.grid.distance(generals[general], unit.at) <= field.numbers.command_range
            found[unit.id] = Cost(general, 1 if near else FAR_COST)
        else:
            spans = {id_: field.span(at, unit.at) for id_, at in generals.items()}
            found[unit.id] = Cost(min(spans, key=spans.__getitem__, default=None), FAR_COST)
    return found


class Purse:
    """The orders that a side's generals have left, as a sheet is written."""

    def __init__(self, position: Position, sheet: Sheet, side: Side, given: Iterable[Order] = ()) -> None:
        self.costs = costs(position, sheet, side)
        self.left = {id_: position.field.generals[id_].orders for id_ in posts(position, sheet, side)}
        for order in given:
            self.pay(order)

    def affords(self, order: Order) -> bool:
        general, orders = self.costs[order.unit]
        return order.kind in FREE or (general is not None and self.left[general] >= orders)

    def pay(self, order: Order) -> None:
        general, orders = self.costs[order.unit]
        if order.kind not in FREE and general is not None:
            self.left[general] -= orders

    def buy(self, order: Order) -> bool:
        """Pay for the order if that can be done."""
        if affordable := self.affords(order):
            self.pay(order)
        return affordable


def orders_left(position: Position, sheet: Sheet, side: Side) -> dict[int, int]:
    """What each general has left after everything on the sheet."""
    return Purse(position, sheet, side, sheet.orders.values()).left


def purse_for(position: Position, sheet: Sheet, unit: Unit) -> Purse:
    """What can be spent on this unit. Its present order, and any that were filled in, would give way."""
    return Purse(position, sheet, unit.side, [order for order in sheet.own.values() if order.unit != unit.id])


def fitted(position: Position, sheet: Sheet, side: Side, orders: Iterable[Order]) -> tuple[Order, ...]:
    """Of these orders, the first for each unit that can be paid for after the player's own."""
    purse, ordered, kept = Purse(position, sheet, side, sheet.own.values()), set(sheet.own), []
    for order in orders:
        if order.unit not in ordered and purse.buy(order):
            ordered.add(order.unit)
            kept.append(order)
    return tuple(kept)


def too_dear(position: Position, sheet: Sheet, order: Order) -> str:
    """Why the order cannot be paid for, or nothing."""
    unit = position.units[order.unit]
    purse = purse_for(position, sheet, unit)
    if purse.affords(order):
        return ""
    (payer, cost), label = purse.costs[unit.id], position.label(unit)
    if payer is None:
        return f"{label} can only march or hold: every general has fallen (W-29)."
    general = position.field.generals[payer]
    why = "whose own general has fallen" if payer != unit.troop.general else "which is out of his range"
    price = f"an order to {label}, {why}, costs {cost}" if cost > 1 else f"{label} needs one"
    paid = [
        position.field.names[position.units[id_].at]
        for id_, given in sorted(sheet.own.items())
        if id_ != unit.id and given.kind not in FREE and purse.costs[id_].general == payer
    ]
    left = counted(purse.left[payer], "order")
    return f"{general.name} has {left} left, and {price} (W-12). Cancel the order to {listed(paid, 'or')}."


def _kind_fault(position: Position, unit: Unit, kind: Kind) -> str:
    if unit.foes and kind not in IN_COMBAT:
        return "is in combat, so it may only defend, deploy, retreat or hold (W-14)."
    if kind == "march" and alarm(position, unit.side) >> unit.at & 1:
        return "is too near the enemy to march (W-14). It can advance, which costs an order."
    if kind == "recover" and not unit.disorder:
        return "is in good order, with nothing to recover from (W-8). It can hold or defend."
    if kind == "deploy" and not unit.troop.formed:
        return "are skirmishers, with no formation or facing to change (W-7). They can advance."
    if kind == "relieve" and not unit.troop.roman_order:
        return "cannot use Roman Order (W-26). It can advance or charge."
    if kind == "retreat" and unit.foes and unit.disorder == FRAGMENTED:
        return "is fragmented, and the disorder of leaving a combat would rout it (W-13). It can defend."
    return ""


def _target_fault(position: Position, unit: Unit, order: Order, target: Unit) -> str:
    other = position.label(target)
    if order.kind != "relieve":
        if target.side == unit.side:
            return f"cannot attack {other}, which is a friend. Name an enemy."
        if not contact_hexes(position, unit, target):
            rule = f"may attack only skirmish foot, or a flank or rear, and {other}"
            if not target.troop.formed:
                return f"{rule} faces all ways (W-21)."
            return f"{rule} is facing them (W-21). They can first move level with its flank."
    elif target.side != unit.side or not target.foes:
        return f"can relieve only a friend who is in combat, which {other} is not (W-26)."
    elif not target.troop.roman_order:
        return f"cannot relieve {other}, which does not use Roman Order (W-26)."
    elif not preview(position, order)[1]:
        return f"cannot reach the hex of {other} in one move (W-26). It can advance toward it."
    return ""


def _hex_fault(position: Position, unit: Unit, order: Order, to: Hex) -> str:
    field = position.field
    if to == unit.at:
        return "is there already. It can hold, or deploy to change its facing."
    if order.kind == "retreat" and not all(is_away(position, unit, hex_) for hex_ in (*order.via, to)):
        enemy = position.label(nearest_enemy(position, unit))
        return f"must retreat by hexes farther from {enemy}, and not past it (W-13). Name none to go directly away."
    if order.kind == "deploy" and unit.foes:
        return "is in combat, so it deploys where it stands (W-13). Name only a facing or a formation."
    if order.kind == "deploy" and to not in field.grid.neighbours[unit.at]:
        return f"may step one hex as it deploys, and {field.names[to]} is farther (W-13)."
    return ""


def fault(position: Position, order: Order) -> str:
    """Why the order cannot be given, whatever it costs; or nothing."""
    unit = position.units[order.unit]
    reason = _kind_fault(position, unit, order.kind)
    if not reason and order.target is not None:
        target = position.units.get(order.target)
        reason = _target_fault(position, unit, order, target) if target else "has lost its target."
    if not reason and order.to is not None:
        reason = _hex_fault(position, unit, order, order.to)
    return reason and f"{position.label(unit)} {reason}"


def attacks(position: Position, unit: Unit, kind: Kind) -> Iterator[Order]:
    """The orders of this kind that name another unit and could reach it this turn."""
    if not _kind_fault(position, unit, kind):
        farthest = hexes_for(allowance(unit, road=True) + D6[-1] * (kind == "charge")) + 1
        for other in position.near(unit.at, farthest, unit.side if kind == "relieve" else 1 - unit.side):
            order = Order(unit.id, kind, target=other.id)
            if not _target_fault(position, unit, order, other) and preview(position, order)[1]:
                yield order


def possible(position: Position, unit: Unit) -> list[Kind]:
    """The orders that the unit's own state allows."""
    return [kind for kind in KINDS if not _kind_fault(position, unit, kind)]


def kinds(position: Position, unit: Unit) -> list[Kind]:
    """The orders to offer for a unit, whatever they cost. A charge or a relief needs a unit in reach."""
    return [
        kind
        for kind in possible(position, unit)
        if kind not in ("charge", "relieve") or any(attacks(position, unit, kind))
    ]


def mounts(position: Position, general: int) -> list[Unit]:
    """The units that a general may ride with this turn, his present one among them."""
    present = position.units[position.generals[general]]
    if not position.turn:
        return position.army(present.side)
    return position.near(present.at, position.field.numbers.command_range, present.side)
