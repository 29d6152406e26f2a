"""A fair sample of what a side may do. Every legal order can be typed, but they are too many to list."""

from functools import cache

from engine.game import Side
from engine.hexes import Area, area, hexes_in
from engine.warfare import command
from engine.warfare.field import FACINGS
from engine.warfare.layout import MAX_HEXES
from engine.warfare.movement import range_of, ways_for
from engine.warfare.orders import FREE, Action, Kind, Order, Place, Seal, Sheet
from engine.warfare.paths import Ways
from engine.warfare.position import Position, Unit
from engine.warfare.purse import Purse

HEXES_OFFERED = 6
SEAL = Seal()
_new = tuple.__new__


class Menu:
    """Sealing, and orders for the next unit that has none. A different unit comes first each turn.

    What holds for the whole army is worked out once, so a menu lasts only while its units are ordered in turn.
    """

    def __init__(self, position: Position, sheet: Sheet, side: Side) -> None:
        army = position.army(side)
        start = position.turn * 5 % len(army)
        self._position = position
        self._queue = [unit for unit in reversed(army[start:] + army[:start]) if unit.id not in sheet.own]
        self._purse = Purse(position, sheet, side, sheet.own.values())
        self._ways: dict[bool, tuple[Ways, Ways]] = {}
        """For formed troops and for skirmishers, the table under orders and on the march."""
        self._fighters = [unit for unit in army if unit.foes]

    def options(self) -> list[Action]:
        if not self._queue:
            return [SEAL]
        position, unit = self._position, self._queue[-1]
        kinds = command.latitude(position, unit).kinds
        if not self._purse.covers(unit):
            kinds = _free(kinds)
        found = [*_in_place(unit.id, unit.column, unit.facing, kinds)]
        if (formed := unit.troop.formed) not in self._ways:
            self._ways[formed] = ways_for(position, unit), ways_for(position, unit, marching=True)
        ways, marching = self._ways[formed]
        if "march" in kinds:
            found += _moves(unit, "march", marching)
        if "advance" in kinds:
            found += _moves(unit, "advance", ways)
            if charges := command.assaults(position, unit, "charge", ways):
                found += charges + command.assaults(position, unit, "advance", ways)
        if self._fighters and "relieve" in kinds:
            found += command.reliefs(position, unit, self._fighters)
        return found

    def take(self, order: Order) -> bool:
        """Note an order, and say whether the menu still holds."""
        self._purse.pay(order)
        return bool(self._queue) and self._queue.pop().id == order.unit


def placings(position: Position, side: Side) -> list[Action]:
    """Sealing, and other hexes for one unit."""
    army = position.army(side)
    unit = army[sum([unit.at for unit in army]) % len(army)]
    hexes = hexes_in(unit.troop.zone ^ 1 << unit.at)
    hexes = hexes[:: len(hexes) // HEXES_OFFERED + 1]
    return [SEAL, *[Place(unit.id, hex_, unit.facing, unit.column) for hex_ in hexes]]


def _moves(unit: Unit, kind: Kind, ways: Ways) -> list[Order]:
    """Orders to about six hexes, spread through all that the unit can reach."""
    hexes = range_of(unit, ways, unit.troop.paces[unit.column][kind])
    if (count := hexes.bit_count()) > HEXES_OFFERED:
        hexes = hexes & _comb(count) << unit.at % 4 or hexes
    id_, bits, orders = unit.id, ways.field.bits, []
    while hexes:
        hexes ^= bits[hex_ := hexes.bit_length() - 1]
        # This is Order(id_, kind, hex_) in half the time.
        orders.append(_new(Order, (id_, kind, hex_, None, (), None, None, False, False)))
    return orders


@cache
def _comb(count: int) -> Area:
    """Every so many hexes, enough to leave about six of that count."""
    return area(range(0, MAX_HEXES, -(-count // HEXES_OFFERED)))


@cache
def _free(kinds: frozenset[Kind]) -> frozenset[Kind]:
    return kinds.intersection(FREE)


@cache
def _in_place(unit: int, column: bool, facing: int, kinds: frozenset[Kind]) -> tuple[Action, ...]:
    """The options that name no hex and no other unit."""
    orders = [
        Order(unit, "deploy", column=not column),
        Order(unit, "deploy", facing=FACINGS[FACINGS.index(facing) - 1]),
        *(Order(unit, kind) for kind in ("defend", "recover", "retreat", "hold")),
    ]
    return SEAL, *(order for order in orders if order.kind in kinds)
