"""The ``easy`` player: each unit does what looks best for it now."""

from engine.game import Side
from engine.warfare import command
from engine.warfare.combat import forecast
from engine.warfare.movement import nearest_enemy
from engine.warfare.orders import Order
from engine.warfare.position import Position


def advise(position: Position, side: Side) -> list[Order]:
    """Legal orders, the most pressing first, whatever they cost."""
    field, ranked = position.field, []
    summits = [hex_ for head in field.heads for hex_ in head.summit]
    for unit in position.army(side):
        for order in command.attacks(position, unit, "charge"):
            if (round_ := forecast(position, order)) and round_.odds.win > round_.odds.lose:
                ranked.append((2 + round_.reach * round_.odds.win, order))
        enemy = nearest_enemy(position, unit).at
        if unit.column and field.grid.distance(unit.at, enemy) <= 3:
            ranked.append((3, Order(unit.id, "deploy", column=False)))
        goal = min(summits, key=lambda hex_: field.span(hex_, unit.at), default=enemy)
        ranked += [(1, Order(unit.id, "march", goal)), (0.5, Order(unit.id, "advance", goal))]
        ranked.append((1.5, Order(unit.id, "recover")))
    ranked.sort(key=lambda pair: -pair[0])
    return [order for _, order in ranked if not command.fault(position, order)]
