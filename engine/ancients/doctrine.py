"""Standing orders, which answer for a player who is away."""

from engine.ancients.actions import Doctrine
from engine.ancients.pieces import PieceId
from engine.ancients.position import Position
from engine.game import Side

TOPICS = {
    "evade": ("auto", "ask", "always", "never"),
    "flags": ("auto", "ask", "hold", "yield"),
    "retreat": ("auto", "ask"),
    "battle-back": ("auto", "ask", "always"),
    "first-strike": ("auto", "ask", "next", "never"),
}

AS_THE_ARMY = "army"
"""The choice that takes a unit's own standing order away."""


def _key(topic: str, unit: PieceId | None) -> str:
    return topic if unit is None else f"{topic} {unit}"


def own_choice(position: Position, side: Side, topic: str, unit: PieceId | None = None) -> str:
    """What has been set for the army, or for that one unit."""
    return position.doctrines[side].get(_key(topic, unit), "auto" if unit is None else AS_THE_ARMY)


def choice(position: Position, topic: str, piece: PieceId) -> str:
    """What governs a piece: its own standing order, or else its army's."""
    orders = position.doctrines[position.pieces[piece].side]
    return (orders.get(_key(topic, piece)) or orders.get(topic, "auto")) if orders else "auto"


def set_doctrine(position: Position, side: Side, order: Doctrine) -> None:
    # A new dictionary, since copies of a position share the old one.
    orders = {**position.doctrines[side], _key(order.topic, order.unit): order.choice}
    position.doctrines[side] = {key: value for key, value in orders.items() if value != AS_THE_ARMY}


def lapse(position: Position, unit: PieceId) -> None:
    """``first-strike next`` is spent once the card has been used."""
    side = position.pieces[unit].side
    position.doctrines[side] = {key: value for key, value in position.doctrines[side].items() if value != "next"}
