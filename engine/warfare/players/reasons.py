"""A sheet explained to a learner, in a line of plain text."""

from collections import Counter
from collections.abc import Collection

from engine.spelling import counted, listed
from engine.warfare.combat import Forecast, forecast
from engine.warfare.orders import Order
from engine.warfare.position import Position, Unit

EXPLAINED = 2
DOINGS = {
    "march": "on the march",
    "advance": "advancing",
    "deploy": "deploying",
    "recover": "recovering",
    "retreat": "falling back",
}

SURE = 0.95


def reason(position: Position, orders: Collection[Order]) -> str:
    """The most pressing attacks with their odds, and what the rest are doing."""
    attacks = [order for order in orders if order.target is not None]
    sentences = [_attack(position, order) for order in attacks[:EXPLAINED]]
    doings = ["attacking" for _ in attacks[EXPLAINED:]]
    doings += [DOINGS[order.kind] for order in orders if order.target is None and order.kind in DOINGS]
    if doings:
        rest = listed([f"{counted(count, 'unit')} {doing}" for doing, count in Counter(doings).items()])
        sentences.append(f"Besides: {rest}." if sentences else f"{rest}.")
    return " ".join(sentences) or "No order would improve on standing firm."


def _attack(position: Position, order: Order) -> str:
    assert order.target is not None
    target = position.units[order.target]
    unit, other = position.label(position.units[order.unit]), position.label(target)
    if order.kind == "relieve":
        return f"Relieve {other} with {unit}, by Roman Order."
    if (round_ := forecast(position, order)) is None or round_.runs:
        return f"Drive off {other} with {unit}."
    where = "" if round_.aspect == "front" else f" in the {round_.aspect}"
    return f"Attack {other}{where} with {unit}: {_prospect(position, round_, target)}."


def _prospect(position: Position, round_: Forecast, target: Unit) -> str:
    """The odds of the two alone, and if they are poor, why it is worth it."""
    win, lose = round_.odds.win, round_.odds.lose
    if win >= SURE:
        return "all but sure to win"
    odds = f"{max(win, 0.01):.0%} to win, {min(max(lose, 0.01), 0.99):.0%} to lose"
    if win >= lose:
        return odds
    if target.foes:
        return f"{odds} alone, but they are fighting already"
    if position.field.is_summit(target.at):
        return f"{odds}, but a summit is at stake"
    return f"{odds}, but it takes away their move, and standing still looks worse"
