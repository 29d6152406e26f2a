"""The computer player of each level."""

from collections import Counter
from random import Random

from engine.game import Side
from engine.players import Plan, Player
from engine.spelling import counted, listed
from engine.warfare.combat import forecast
from engine.warfare.game import Warfare, suggest
from engine.warfare.orders import Action, Fill, Order, Ride, Seal, Sheet
from engine.warfare.players.search import Effort, Search, likely_orders
from engine.warfare.position import Position

NORMAL = Effort(guesses=2, moves=2, passes=1)
HARD = Effort(guesses=6, moves=3, passes=2)

DOINGS = {
    "march": "on the march",
    "advance": "advancing",
    "deploy": "deploying",
    "recover": "recovering",
    "retreat": "falling back",
}


def easy(view: Warfare, side: Side, rng: Random) -> Plan:
    sheet = view.sheets[side].copy()
    sheet.filled = suggest(view, side).orders
    return _plan(view, side, sheet)


def normal(view: Warfare, side: Side, rng: Random) -> Plan:
    """Rehearses its orders against the obvious ones."""
    if not view.turn:
        return easy(view, side, rng)
    obvious = likely_orders(view.position, 1 - side)
    return _plan(view, side, Search(view.position, view.sheets[side], side, [obvious], NORMAL, rng).run())


def hard(view: Warfare, side: Side, rng: Random) -> Plan:
    """Also plans the enemy's turn twice as ``normal`` would, and rehearses more ideas against all three."""
    if not view.turn:
        return easy(view, side, rng)
    position, enemy = view.position, 1 - side
    obvious = [likely_orders(position, side)]
    one, another = (Search(position, Sheet(), enemy, obvious, NORMAL, rng).run().orders for _ in range(2))
    expected = [one, another, likely_orders(position, enemy)]
    return _plan(view, side, Search(position, view.sheets[side], side, expected, HARD, rng).run())


def _plan(view: Warfare, side: Side, sheet: Sheet) -> Plan:
    if not view.turn:
        return Plan([Seal()], "The army's usual deployment is a sound one.")
    position, before = view.position, view.sheets[side].rides
    rides: list[Action] = [
        Ride(general, unit)
        for general, unit in sheet.rides.items()
        if unit != before.get(general, position.generals[general])
    ]
    return Plan([*rides, Fill(sheet.filled), Seal()], _reason(position, [*sheet.orders.values()]))


def _reason(position: Position, orders: list[Order]) -> str:
    """The two most pressing attacks with their odds, and what the rest are doing."""
    attacks = [order for order in orders if order.target is not None]
    sentences = [_attack(position, order) for order in attacks[:2]]
    others = Counter(DOINGS[o.kind] for o in orders if o.target is None and o.kind in DOINGS)
    if len(attacks) > 2:
        others["also attacking"] = len(attacks) - 2
    if others:
        sentences.append(listed([counted(n, "unit") + " " + doing for doing, n in others.items()]) + ".")
    return " ".join(sentences) or "No order would improve on standing firm."


def _attack(position: Position, order: Order) -> str:
    assert order.target is not None
    unit, other = position.label(position.units[order.unit]), position.label(position.units[order.target])
    round_ = forecast(position, order)
    if order.kind == "relieve":
        return f"{unit} relieves {other} by Roman Order."
    if round_ is None or round_.runs:
        return f"{unit} drives off {other}."
    where = "" if round_.aspect == "front" else f" in the {round_.aspect}"
    return f"{unit} attacks {other}{where}, winning {round_.odds.win:.0%} and losing {round_.odds.lose:.0%}."


def player(level: str) -> Player:
    return {"easy": easy, "normal": normal, "hard": hard}[level]
