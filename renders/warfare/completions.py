"""Slash commands: the legal values of each argument, and the orders that they stand for."""

from collections.abc import Iterator, Sequence

from engine.game import Refusal, Side
from engine.hexes import Hex
from engine.warfare import command, shooting
from engine.warfare.game import WarfareGame
from engine.warfare.orders import Aim, Order, Unseal, Wish
from engine.warfare.position import Position, Unit
from engine.warfare.reading import SYNONYMS
from engine.warfare.words import words_of
from renders.phrases import DIVIDER, short, value_of
from renders.presenter import Completion
from renders.warfare import choices
from renders.warfare.odds import find_unit, prospect
from renders.warfare.wording import intent, joined

SEAL = "suggest; seal"
"""Seals the sheet as the panel shows it, with its suggestions."""
ABSENT = {
    "play": "This battle has no cards. Give orders with /move, /attack, /order or the panel, then seal them with /end.",
    "doctrine": (
        "This battle needs no doctrine, since nobody is asked anything in mid-turn. "
        "Each choice, such as whether to follow up, goes on the order sheet."
    ),
}


def complete(view: WarfareGame, side: Side | None, name: str, given: Sequence[str]) -> list[Completion]:
    position = view.position
    try:
        unit = find_unit(position, value_of(given[0])) if given and name != "order" else None
    except Refusal:
        return []
    if name == "odds":
        return _pieces(position, _opponents(position, side, unit))
    if side is None or view.outcome():
        return []
    if name == "order":
        return list(_plain_orders(view, side))
    if side not in view.waiting_for() or name not in ("move", "attack") or (unit and unit.side != side):
        return []
    if unit is None:
        able = _can_move if name == "move" else _can_attack
        return _pieces(position, [each for each in position.army(side) if able(view, each)])
    return list(_hexes(view, unit) if name == "move" else _targets(view, unit))


def orders_for(view: WarfareGame, side: Side, name: str, given: Sequence[str]) -> str:
    if name in ABSENT:
        raise Refusal(ABSENT[name])
    if name == "end":
        return "; ".join(as_meant(view, side, ["seal"]))
    values = [value_of(text) for text in given]
    if name == "move" and len(values) == 2 and view.turn:
        # Some hexes near the enemy are in reach of an advance but not of a march.
        origin, to = map(view.field.grid.find, values)
        unit = next((unit for unit in view.position.army(side) if unit.at == origin), None)
        if unit and to is not None and (order := _moves(view, unit).get(to)):
            return view.write(side, order)
    return " ".join(values if name == "order" else [name, *values])


def as_meant(view: WarfareGame, side: Side, typed: Sequence[str]) -> list[str]:
    """``seal`` hands in the sheet as it is shown, and ``seal only`` without its suggestions. ``undo`` unseals."""
    orders: list[str] = []
    sealed, filled = side not in view.waiting_for(), False
    for order in typed:
        verb, *rest = words_of(order) or [""]
        match SYNONYMS.get(verb, verb), rest:
            case "seal", ["only"]:
                orders += ["seal"] if sealed else ["fill", "seal"]  # An unsealed sheet keeps what was filled in.
            case "seal", _ if view.turn and not (sealed or filled):
                orders += ["suggest", order]
            case "undo", [] if sealed:
                orders.append("unseal")
            case _:
                orders.append(order)
        sealed &= verb not in ("unseal", "undo")
        filled |= verb in ("suggest", "fill")
    return orders


def _offer(value: str, *notes: str) -> Completion:
    return Completion(joined([value, *notes], DIVIDER), value)


def _pieces(position: Position, units: Sequence[Unit]) -> list[Completion]:
    return [_offer(position.field.names[unit.at], short(unit.troop.name)) for unit in units]


def _opponents(position: Position, side: Side | None, unit: Unit | None) -> list[Unit]:
    """The asker's own units first; then, once one is named, its enemies from the nearest."""
    if unit is None:
        return sorted(position.units.values(), key=lambda each: each.side != side)
    return sorted(position.army(1 - unit.side), key=lambda enemy: position.field.span(enemy.at, unit.at))


def _can_move(view: WarfareGame, unit: Unit) -> bool:
    return bool(choices.gaits(view, unit) if view.turn else choices.places(view.position, unit))


def _can_attack(view: WarfareGame, unit: Unit) -> bool:
    return any(_targets(view, unit))


def _moves(view: WarfareGame, unit: Unit) -> dict[Hex, Order]:
    """The cheapest order that takes the unit to each hex in reach."""
    orders: dict[Hex, Order] = {}
    for kind in choices.gaits(view, unit):
        for hex_ in choices.destinations(view.position, unit, kind):
            orders.setdefault(hex_, Order(unit.id, kind, hex_))
    return orders


def _hexes(view: WarfareGame, unit: Unit) -> Iterator[Completion]:
    position, names = view.position, view.field.names
    if not view.turn:
        for hex_ in choices.places(position, unit):
            friend = position.at.get(hex_)
            yield _offer(names[hex_], f"swap with {short(friend.troop.name)}" if friend else "")
        return
    for hex_, order in _moves(view, unit).items():
        yield _offer(names[hex_], order.kind, choices.outlook(position, order))


def _targets(view: WarfareGame, unit: Unit) -> Iterator[Completion]:
    """The engine says what ``attack`` means for each enemy: skirmishers mostly shoot."""
    position, names = view.position, view.field.names
    charges = {attack.target.id: attack.forecast for attack in choices.attacks(position, unit, ["charge"])}
    shots = [enemy.id for enemy in shooting.targets(position, unit)]
    for id_ in dict.fromkeys([*charges, *shots]):
        enemy = position.units[id_]
        try:
            action = view.read(unit.side, f"attack {names[unit.at]} {names[enemy.at]}")
        except Refusal:
            continue
        if isinstance(action, Aim) and id_ in shots:
            hits = shooting.volley(position, unit, enemy).expected
            yield _offer(names[enemy.at], short(enemy.troop.name), f"shoot: {hits:.1f} hits")
        elif isinstance(action, Order) and id_ in charges:
            yield _offer(names[enemy.at], short(enemy.troop.name), f"charge: {prospect(charges[id_])}")


def _plain_orders(view: WarfareGame, side: Side) -> Iterator[Completion]:
    """The orders that neither ``/move`` nor ``/attack`` gives."""
    position = view.position
    if side not in view.waiting_for():
        yield _offer(view.write(side, Unseal()), "change your orders")
        return
    for unit in position.army(side) if view.turn else ():
        orders = [
            *command.attacks(position, unit, "relieve"),
            Order(unit.id, "deploy", column=not unit.column),
            *(Order(unit.id, kind) for kind in ("recover", "defend", "retreat", "hold")),
        ]
        for order in orders:
            if choices.is_legal(view, order):
                yield _offer(view.write(side, order), f"{short(unit.troop.name)}: {intent(position, order)}")
    for first in (True, False):
        yield _offer(view.write(side, Wish(first)), "if you win the roll")
