"""Small phrases that the card game's reports, panels and rule look-ups share."""

from collections.abc import Iterable

from engine.ancients.board import hex_name
from engine.ancients.cards import CARDS, NOTHING, ONE_UNIT
from engine.ancients.pieces import PieceId
from engine.ancients.position import Position
from engine.ancients.units import Face
from engine.game import Side
from engine.hexes import Hex
from renders.markdown import escape
from renders.phrases import short

DIE: dict[Face, str] = {"light": "🟢", "medium": "🔷", "heavy": "🟥", "helmet": "🪖", "flag": "🚩", "swords": "⚔️"}


def dice(faces: Iterable[Face]) -> str:
    return " ".join(DIE[face] for face in faces)


def card_title(card: str) -> str:
    return (CARDS.get(card) or (ONE_UNIT if card == ONE_UNIT.id else NOTHING)).title


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def side_name(position: Position, side: Side) -> str:
    return escape(position.battle.side_name(side))


def plain_name(position: Position, piece: PieceId, at: Hex | None = None) -> str:
    """Such as ``Peltasts D6``, short enough to share a button."""
    return f"{short(position.pieces[piece].title)} {hex_name(position.at[piece] if at is None else at)}"


def name(position: Position, piece: PieceId, at: Hex | None = None) -> str:
    return escape(plain_name(position, piece, at))
