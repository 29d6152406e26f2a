"""The orders that are worth rehearsing for a unit, beyond the ``easy`` player's. Not all of them are legal."""

from collections.abc import Iterator, Sequence
from random import Random

from engine.hexes import Hex, hexes_in
from engine.warfare import command
from engine.warfare.combat import must_run
from engine.warfare.movement import nearest_enemy, reachable
from engine.warfare.orders import Kind, Order
from engine.warfare.players.easy import turn_to_fight
from engine.warfare.position import Position, Unit


def ideas(position: Position, unit: Unit, attackers: Sequence[int]) -> Iterator[Order]:
    """Those that name no hex. *attackers* are the enemies who are expected to come for it."""
    if unit.foes:
        yield from filter(None, [turn_to_fight(position, unit), Order(unit.id, "retreat")])
        return
    yield from command.attacks(position, unit, "relieve")
    yield from _charges(position, unit)
    yield Order(unit.id, "recover")
    if unit.troop.formed:
        facing = position.field.facing_for(unit.at, nearest_enemy(position, unit).at)
        if unit.column or facing != unit.facing:
            yield Order(unit.id, "deploy", facing=facing, column=False)
    yield from (Order(unit.id, "charge", target=attacker) for attacker in attackers)
    if attackers or unit.disorder or not unit.troop.formed:
        yield Order(unit.id, "retreat")


def _charges(position: Position, unit: Unit) -> Iterator[Order]:
    field = position.field
    on_summit = field.is_summit(unit.at)
    for order in command.attacks(position, unit, "charge"):
        assert order.target is not None
        target = position.units[order.target]
        downhill = field.is_level_top(unit.at) and field.is_slope(target.at)
        yield order._replace(stay=on_summit or (downhill and not must_run(target, unit)))


def moves(position: Position, unit: Unit, goal: Hex, count: int, rng: Random) -> Iterator[Order]:
    """To a few hexes: high, level and on the way, with some chance so that each pass tries others."""
    if unit.foes:
        return
    field, enemy = position.field, nearest_enemy(position, unit)

    def appeal(hex_: Hex) -> float:
        ground = 0.5 * field.heights[hex_] - field.is_slope(hex_) * (unit.troop.order == "close")
        return ground - 0.5 * field.distance(hex_, goal) + 2 * rng.random()

    def best(kind: Kind) -> list[Hex]:
        return sorted(hexes_in(reachable(position, unit, kind)), key=appeal, reverse=True)[:count]

    for hex_ in best("deploy") if unit.column else ():
        yield Order(unit.id, "deploy", hex_, facing=field.facing_for(hex_, enemy.at), column=False)
    kind: Kind = "march" if position.may_march(unit) else "advance"
    for hex_ in best("advance"):
        yield Order(unit.id, kind, hex_, facing=field.facing_for(hex_, enemy.at))
