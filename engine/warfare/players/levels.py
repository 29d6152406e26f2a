"""The computer player of each level."""

from random import Random

from engine.game import Side
from engine.players import Plan, Player
from engine.warfare.game import WarfareGame, suggest
from engine.warfare.orders import Action, Fill, Ride, Seal, Sheet
from engine.warfare.players.reasons import reason
from engine.warfare.players.search import Effort, Search, likely_orders

NORMAL = Effort(guesses=2, moves=2, passes=1)
FORECASTS = 6
"""How often ``hard`` plans the enemy's turn."""


def easy(view: WarfareGame, side: Side, rng: Random) -> Plan:
    sheet = view.sheets[side].copy()
    sheet.filled = suggest(view, side).orders
    return _plan(view, side, sheet)


def normal(view: WarfareGame, side: Side, rng: Random) -> Plan:
    """Rehearses its orders against the obvious ones."""
    if not view.turn:
        return easy(view, side, rng)
    obvious = likely_orders(view.position, 1 - side)
    return _plan(view, side, Search(view.position, view.sheets[side], side, [obvious], NORMAL, rng).run())


def hard(view: WarfareGame, side: Side, rng: Random) -> Plan:
    """Plans the enemy's turn several times as ``normal`` would, and seeks the best answer to all of those sheets."""
    from engine.warfare.players.foresight import Seer  # Nothing else in these rules waits for NumPy to load.

    if not view.turn:
        return easy(view, side, rng)
    position, enemy = view.position, 1 - side
    obvious = [likely_orders(position, side)]
    expected = [Search(position, Sheet(), enemy, obvious, NORMAL, rng).run().orders for _ in range(FORECASTS)]
    expected.append(likely_orders(position, enemy))
    effort = Effort(guesses=2 * len(expected), moves=4, passes=2, judge=Seer)
    return _plan(view, side, Search(position, view.sheets[side], side, expected, effort, rng).run())


def _plan(view: WarfareGame, side: Side, sheet: Sheet) -> Plan:
    if not view.turn:
        return Plan([Seal()], "The army's usual deployment is a sound one.")
    position, before = view.position, view.sheets[side].rides
    rides: list[Action] = [
        Ride(general, unit)
        for general, unit in sheet.rides.items()
        if unit != before.get(general, position.generals[general])
    ]
    return Plan([*rides, Fill(sheet.filled), Seal()], reason(position, sheet.orders.values()))


def player(level: str) -> Player:
    return {"easy": easy, "normal": normal, "hard": hard}[level]
