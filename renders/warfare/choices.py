"""What a unit could be told to do, the likeliest first. The panel and the slash commands offer the same."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.hexes import Hex, hexes_in
from engine.warfare import command
from engine.warfare.combat import Forecast, forecast
from engine.warfare.game import WarfareGame
from engine.warfare.movement import nearest_enemy, preview, reachable
from engine.warfare.orders import Kind, Order
from engine.warfare.players.stations import stations
from engine.warfare.position import Position, Unit
from engine.warfare.purse import too_dear
from renders.phrases import percent
from renders.warfare.wording import ground, joined

ATTACKS: tuple[Kind, ...] = ("relieve", "charge", "advance")
DISORDERS = "⚠"


class Attack(NamedTuple):
    order: Order
    target: Unit
    forecast: Forecast


def is_legal(view: WarfareGame, order: Order) -> bool:
    """Whether the order can be given and paid for."""
    position, unit = view.position, view.position.units[order.unit]
    return not command.fault(position, order) and not too_dear(position, view.sheets[unit.side], order)


def gaits(view: WarfareGame, unit: Unit) -> list[Kind]:
    """The orders that can take the unit to a hex, the cheapest first."""
    kinds: tuple[Kind, ...] = ("retreat",) if unit.foes else ("march", "advance")
    return [kind for kind in kinds if is_legal(view, Order(unit.id, kind))]


def attacks(position: Position, unit: Unit, kinds: Iterable[Kind] = ATTACKS) -> list[Attack]:
    """Those that could arrive this turn, whatever they cost, the most promising first."""
    found = [
        Attack(order, position.units[order.target], round_)
        for kind in kinds
        for order in command.attacks(position, unit, kind)
        if order.target is not None and (round_ := forecast(position, order))
    ]

    def promise(attack: Attack) -> float:
        round_ = attack.forecast
        return round_.reach * (0.5 if round_.runs else round_.odds.win)

    return sorted(found, key=promise, reverse=True)


def places(position: Position, unit: Unit) -> list[Hex]:
    """The other hexes of the unit's zone, the nearest first."""
    zone = hexes_in(unit.troop.zone & ~(1 << unit.at))
    return sorted(zone, key=lambda hex_: position.field.span(hex_, unit.at))


def destinations(position: Position, unit: Unit, kind: Kind) -> list[Hex]:
    """The hexes within one move: summits, then those nearest to where the unit is wanted."""
    field, hexes = position.field, hexes_in(reachable(position, unit, kind))
    if kind == "retreat":
        threat = nearest_enemy(position, unit).at
        return sorted(hexes, key=lambda hex_: -field.span(hex_, threat))
    goal = stations(position, unit.side)[unit.id]
    return sorted(hexes, key=lambda hex_: (not field.is_summit(hex_), field.span(hex_, goal)))


def outlook(position: Position, order: Order) -> str:
    """Plain text for a move to a hex: the ground there, the chance of arriving, and whether it disorders."""
    assert order.to is not None
    route, arrives = preview(position, order)
    there = ground(position.field, order.to)
    return joined(
        [
            "" if there == "plain" else there,
            percent(arrives) if 0 < arrives < 1 else "",
            DISORDERS if route.disorders else "",
        ]
    )
