"""Actions as the record writes them. Reading one back needs no default and no computer player."""

from engine.warfare.orders import Action, Aim, Cancel, Fill, Order, Place, Ride, Seal, Unseal, Wish
from engine.warfare.position import Position
from engine.warfare.words import words_of


def write(position: Position, action: Action) -> str:
    field = position.field

    def at(unit: int) -> str:
        return field.names[position.units[unit].at]

    match action:
        case Order():
            return _order(position, action)
        case Fill(orders):
            return f"fill {' / '.join(_order(position, order) for order in orders)}".strip()
        case Cancel(unit):
            return f"cancel {'all' if unit is None else at(unit)}"
        case Aim(unit, target):
            return f"shoot {at(unit)} {at(target)}"
        case Ride(general, unit):
            return f"ride {' '.join(words_of(field.generals[general].name))} with {at(unit)}"
        case Wish(first):
            return f"initiative {'first' if first else 'second'}"
        case Place(unit, to, facing, column):
            return f"place {at(unit)} {field.names[to]} {'column' if column else 'line'} face {facing}"
        case Seal():
            return "seal"
        case Unseal():
            return "unseal"


def _order(position: Position, order: Order) -> str:
    names = position.field.names
    words = [order.kind, names[position.units[order.unit].at]]
    if order.column is not None:
        words.append("column" if order.column else "line")
    if order.target is not None:
        words.append(names[position.units[order.target].at])
    if order.to is not None:
        occupied = order.kind == "advance" and order.to in position.at
        words.append(f"toward {names[order.to]}" if occupied else names[order.to])
    if order.via:
        words += ["via", *(names[hex_] for hex_ in order.via)]
    if order.facing:
        words.append(f"face {order.facing}")
    return " ".join(words + ["stay"] * order.stay + ["through"] * order.through)
