"""Which orders a unit may be given, whatever they cost (W-13, W-14)."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import get_args

from engine.hexes import Hex, lying_in
from engine.warfare.movement import along_roads, contact_hexes, is_away, nearest_enemy, preview, ways_for
from engine.warfare.orders import Kind, Order
from engine.warfare.paths import Ways
from engine.warfare.position import FRAGMENTED, Position, Unit

KINDS: tuple[Kind, ...] = get_args(Kind)
IN_COMBAT = ("defend", "deploy", "retreat", "hold")


@dataclass(frozen=True, slots=True)
class Latitude:
    """The kinds of order that a unit's own state allows."""

    kinds: frozenset[Kind]
    refused: Mapping[Kind, str]
    """The reason against each of the others."""


def latitude(position: Position, unit: Unit) -> Latitude:
    troop = unit.troop
    return _latitude(bool(unit.foes), unit.disorder, position.may_march(unit), troop.formed, troop.roman_order)


@cache
def _latitude(fighting: bool, disorder: int, may_march: bool, formed: bool, roman_order: bool) -> Latitude:
    reasons: dict[Kind, str] = {}
    if not may_march:
        reasons["march"] = "is too near the enemy to march (W-14). It can advance, which costs an order."
    if not disorder:
        reasons["recover"] = "is in good order, with nothing to recover from (W-8). It can hold or defend."
    if not formed:
        reasons["deploy"] = "are skirmishers, with no formation or facing to change (W-7). They can advance."
    if not roman_order:
        reasons["relieve"] = "cannot use Roman Order (W-26). It can advance or charge."
    if fighting:
        if disorder == FRAGMENTED:
            reasons["retreat"] = (
                "is fragmented, and the disorder of leaving a combat would rout it (W-13). It can defend."
            )
        for kind in set(KINDS).difference(IN_COMBAT):
            reasons[kind] = "is in combat, so it may only defend, deploy, retreat or hold (W-14)."
    return Latitude(frozenset(KINDS).difference(reasons), reasons)


def _target_fault(position: Position, unit: Unit, order: Order, target: Unit) -> str:
    if order.kind != "relieve" and target.side != unit.side and contact_hexes(position, unit, target):
        return ""
    other = position.label(target)
    if order.kind != "relieve":
        if target.side == unit.side:
            return f"cannot attack {other}, which is a friend. Name an enemy."
        rule = f"may attack only skirmish foot, or a flank or rear, and {other}"
        if not target.troop.formed:
            return f"{rule} faces all ways (W-21)."
        return f"{rule} is facing them (W-21). They can first move level with its flank."
    if target.side != unit.side or not target.foes:
        return f"can relieve only a friend who is in combat, which {other} is not (W-26)."
    if not target.troop.roman_order:
        return f"cannot relieve {other}, which does not use Roman Order (W-26)."
    if not preview(position, order)[1]:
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
    reason = latitude(position, unit).refused.get(order.kind, "")
    if not reason and order.target is not None:
        target = position.units.get(order.target)
        reason = _target_fault(position, unit, order, target) if target else "has lost its target."
    if not reason and order.to is not None:
        reason = _hex_fault(position, unit, order, order.to)
    return reason and f"{position.label(unit)} {reason}"


def attacks(position: Position, unit: Unit, kind: Kind) -> list[Order]:
    """The orders of this kind that name another unit and could reach it this turn."""
    if kind not in latitude(position, unit).kinds:
        return []
    if kind == "relieve":
        return reliefs(position, unit, position.near(unit.at, unit.pace.hexes, unit.side))
    return assaults(position, unit, kind, ways_for(position, unit))


def reliefs(position: Position, unit: Unit, friends: Iterable[Unit]) -> list[Order]:
    """The :func:`attacks` by Roman Order that would relieve one of these friends."""
    near = position.field.within(unit.at, unit.pace.hexes)
    orders = [Order(unit.id, "relieve", None, friend.id) for friend in friends if friend.foes and near >> friend.at & 1]
    return [order for order in orders if not fault(position, order)]


def assaults(position: Position, unit: Unit, kind: Kind, ways: Ways) -> list[Order]:
    """The :func:`attacks` by Charge or Advance of a unit that is free to make them."""
    field, pace = position.field, unit.troop.paces[unit.column][kind]
    by_road = unit.column and unit.at in field.roads_at
    near = field.within(unit.at, (pace.road_hexes if by_road else pace.hexes) + 1) & position.held[1 - unit.side]
    if not near:
        return []
    across = ways.reach(unit.at, pace.hexes) | field.bits[unit.at]
    ends = across | along_roads(unit, ways, pace) if by_road else across
    if not (near := near & field.grow(ends)):
        return []
    orders = []
    for enemy in lying_in(near, position.at):
        if hexes := contact_hexes(position, unit, enemy) & ends:
            order = Order(unit.id, kind, None, enemy.id)
            # Only a road, or a pace that any slope cuts short, leaves a doubt that the route must settle.
            if (pace.steady and hexes & across) or preview(position, order)[1]:
                orders.append(order)
    return orders


def mounts(position: Position, general: int) -> list[Unit]:
    """The units that a general may ride with this turn, his present one among them."""
    present = position.units[position.generals[general]]
    if not position.turn:
        return list(position.army(present.side))
    return position.near(present.at, position.field.numbers.command_range, present.side)
