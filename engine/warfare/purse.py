"""What orders cost their generals, and what each has left (W-12, W-29)."""

from collections.abc import Iterable

from engine.game import Side
from engine.hexes import Hex
from engine.spelling import counted, listed
from engine.warfare.orders import FREE, Order, Sheet
from engine.warfare.position import Position, Unit

FAR_COST = 2


class Purse:
    """The orders that a side's generals have left, as a sheet is written."""

    def __init__(self, position: Position, sheet: Sheet, side: Side, given: Iterable[Order] = ()) -> None:
        self._field, self._units = position.field, position.units
        self.posts: dict[int, Hex] = {}
        """Where each general gives his orders from, after any change of unit on the sheet."""
        self.left: dict[int, int] = {}
        self._range = position.field.numbers.command_range
        for general in position.field.staffs[side]:
            if (id_ := general.id) in position.generals:
                self.posts[id_] = position.units[sheet.rides.get(id_, position.generals[id_])].at
                self.left[id_] = general.orders
        for order in given:
            self.pay(order)

    def cost(self, unit: Unit) -> tuple[int | None, int]:
        """Who pays for an order to the unit, and how much. Nobody does when the side has no general left."""
        field, general = self._field, unit.troop.general
        if general in self.posts:
            return general, 1 if field.distance(self.posts[general], unit.at) <= self._range else FAR_COST
        return min(self.posts, key=lambda id_: field.span(self.posts[id_], unit.at), default=None), FAR_COST

    def covers(self, unit: Unit) -> bool:
        """Whether the unit can be given an order that is not free."""
        general, orders = self.cost(unit)
        return general is not None and self.left[general] >= orders

    def affords(self, order: Order) -> bool:
        return order.kind in FREE or self.covers(self._units[order.unit])

    def pay(self, order: Order) -> None:
        if order.kind not in FREE:
            general, orders = self.cost(self._units[order.unit])
            if general is not None:
                self.left[general] -= orders


def purse_for(position: Position, sheet: Sheet, unit: Unit) -> Purse:
    """What can be spent on this unit. Its present order, and any that were filled in, would give way."""
    return Purse(position, sheet, unit.side, [order for order in sheet.own.values() if order.unit != unit.id])


def is_overspent(position: Position, sheet: Sheet, side: Side) -> bool:
    """Whether the player's own orders cost too much, as they may once a general changes his unit."""
    return min(Purse(position, sheet, side, sheet.own.values()).left.values()) < 0


def fitted(position: Position, sheet: Sheet, side: Side, orders: Iterable[Order]) -> tuple[Order, ...]:
    """Of these orders, the first for each unit that can be paid for after the player's own."""
    purse, ordered, kept = Purse(position, sheet, side, sheet.own.values()), set(sheet.own), []
    for order in orders:
        if order.unit not in ordered and purse.affords(order):
            purse.pay(order)
            ordered.add(order.unit)
            kept.append(order)
    return tuple(kept)


def too_dear(position: Position, sheet: Sheet, order: Order) -> str:
    """Why the order cannot be paid for, or nothing."""
    unit = position.units[order.unit]
    if order.kind in FREE or (purse := purse_for(position, sheet, unit)).covers(unit):
        return ""
    (payer, cost), label = purse.cost(unit), position.label(unit)
    if payer is None:
        return f"{label} can only march or hold: every general has fallen (W-29)."
    general = position.field.generals[payer]
    why = "whose own general has fallen" if payer != unit.troop.general else "which is out of his range"
    price = f"an order to {label}, {why}, costs {cost}" if cost > 1 else f"{label} needs one"
    others = [position.units[id_] for id_, given in sorted(sheet.own.items()) if given.kind not in FREE]
    paid = [position.field.names[other.at] for other in others if other is not unit and purse.cost(other)[0] == payer]
    left = counted(purse.left[payer], "order")
    return f"{general.name} has {left} left, and {price} (W-12). Cancel the order to {listed(paid, 'or')}."
