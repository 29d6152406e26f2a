"""The computer player of each level."""

from random import Random

from engine.game import Side
from engine.players import Plan, Player
from engine.warfare.game import Warfare, suggest
from engine.warfare.orders import Seal


def easy(view: Warfare, side: Side, rng: Random) -> Plan:
    return Plan([suggest(view, side), Seal()])


def player(level: str) -> Player:
    return easy
