"""A modest sample of what a side may do. Every legal order can be typed, but they are too many to list."""

from collections.abc import Iterator, Sequence

from engine.game import Side
from engine.hexes import Hex, hexes_in
from engine.warfare import command
from engine.warfare.field import FACINGS
from engine.warfare.movement import reachable
from engine.warfare.orders import Action, Order, Place, Seal, Sheet
from engine.warfare.position import Position, Unit

HEXES_OFFERED = 6


def options(position: Position, sheet: Sheet, side: Side) -> list[Action]:
    """Sealing, and orders for the next unit that has none. A different unit comes first each turn."""
    army = position.army(side)
    if not position.turn:
        unit = army[sum(unit.at for unit in army) % len(army)]
        hexes = [hex_ for hex_ in hexes_in(unit.troop.zone) if hex_ != unit.at]
        return [Seal(), *(Place(unit.id, hex_, unit.facing, unit.column) for hex_ in _some(hexes))]
    start = position.turn * 5 % len(army)
    for unit in army[start:] + army[:start]:
        if unit.id not in sheet.own:
            purse = command.purse_for(position, sheet, unit)
            return [Seal(), *filter(purse.affords, _orders(position, unit))]
    return [Seal()]


def _some(hexes: Sequence[Hex]) -> Sequence[Hex]:
    return hexes[:: len(hexes) // HEXES_OFFERED + 1]


def _orders(position: Position, unit: Unit) -> Iterator[Order]:
    for kind in command.possible(position, unit):
        if kind in ("charge", "advance", "relieve"):
            yield from command.attacks(position, unit, kind)
        if kind in ("advance", "march"):
            for hex_ in _some(hexes_in(reachable(position, unit, kind))):
                yield Order(unit.id, kind, to=hex_)
        elif kind == "deploy":
            yield Order(unit.id, kind, column=not unit.column)
            yield Order(unit.id, kind, facing=FACINGS[FACINGS.index(unit.facing) - 1])
        elif kind not in ("charge", "relieve"):
            yield Order(unit.id, kind)
