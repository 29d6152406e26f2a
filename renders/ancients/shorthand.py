"""What a player means by a typed turn that leaves out what the panel would do for them."""

import re
from collections.abc import Iterator, Sequence
from random import Random

from engine.ancients import language
from engine.ancients.acting import Acting
from engine.ancients.actions import Action, Attack, Move, Play
from engine.ancients.game import AncientsGame
from engine.ancients.pieces import PieceId
from engine.dice import Dice
from engine.game import Refusal, Side
from engine.hexes import Hex
from renders.ancients import choices

NEXT_ORDER = re.compile(
    r"(?<=\w)[\s,.]+(?:(?:and|then)\s+){0,2}"
    r"(?=(?:order|rally|move|attack|fire|shoot)\s+(?:leader\W*)?[a-z]\d|(?:advance|end)\b)",
    re.IGNORECASE,
)
"""A card's title can hold a verb, but never a verb and a hex."""
STARTS_WITH_A_HEX = re.compile(r"(?:leader\W*)?[a-z]\d", re.IGNORECASE)
MOST_FOLLOWED = 100
"""Orders. No turn has more before its first roll."""


def run_together(text: str) -> list[str]:
    """The orders in a text with no semicolons. Discord turns the new lines of a pasted turn into spaces.

    >>> run_together("play Move Fire Move order C3, C4, move C3-D3 and then end")
    ['play Move Fire Move', 'order C3, C4', 'move C3-D3', 'end']
    """
    return NEXT_ORDER.split(text)


def as_meant(view: AncientsGame, side: Side, typed: Sequence[str]) -> list[str]:
    """A card's name plays it, two hexes are a move, and a unit that moves or attacks is ordered first.

    The turn is followed on a copy as far as its first roll or fault. The rest is left for the referee.

    :raises Refusal: when the very first order would spend one of the card's orders in vain.
    """
    waiting = [order for text in typed for order in run_together(text)]
    trial, dice, meant = view.imagine(Random(0)), Dice(b""), list[str]()
    while waiting and len(meant) < MOST_FOLLOWED and trial.waiting_for() == (side,) and not dice.used:
        waiting[0] = _with_its_verb(trial, side, waiting[0])
        orders, first = [*_picks(trial, side, waiting), waiting.pop(0)], not meant
        meant += orders
        try:
            for order in orders:
                action = trial.read(side, order)
                if waiting or order is not orders[-1]:
                    trial.apply(side, action, dice)
        except Refusal:
            if first and orders[1:]:
                raise
            break
    return meant + waiting


def _parsed(game: AncientsGame, side: Side, order: str) -> Action | None:
    """What the words say, whether or not it is legal."""
    try:
        return language.Reader(game.position, side, *language.split(order)).read()
    except Refusal:
        return None


def _with_its_verb(game: AncientsGame, side: Side, order: str) -> str:
    if STARTS_WITH_A_HEX.match(order):
        return f"move {order}" if _parsed(game, side, f"move {order}") else order
    if game.position.turn.acting or _parsed(game, side, order):
        return order
    card = _parsed(game, side, f"play {order}")
    # A slip of a letter or two must not play a card, since some cards roll at once.
    return f"play {order}" if isinstance(card, Play) and len(order) > 4 else order


def _actors(game: AncientsGame, side: Side, orders: Sequence[str]) -> Iterator[PieceId]:
    """The pieces that these orders move or attack with."""
    entered: set[Hex] = set()  # A later order that names one of these means the newcomer.
    for order in orders[:MOST_FOLLOWED]:
        match _parsed(game, side, _with_its_verb(game, side, order)):
            case Move(piece) | Attack(piece) as action:
                if game.position.at[piece] not in entered:
                    yield piece
                if isinstance(action, Move):
                    entered.add(action.to)


def _picks(game: AncientsGame, side: Side, orders: Sequence[str]) -> list[str]:
    """What must come before the next order. It looks ahead, since a line is ordered link by link."""
    position, action = game.position, _parsed(game, side, orders[0])
    choosing = isinstance(game.question, Acting) and position.turn.ordering and not position.card.rally_to
    if not choosing or not isinstance(action, Move | Attack):
        return []
    picks, actors = [], list(_actors(game, side, orders))
    while ready := sorted(set(actors) & set(choices.unordered(position)), key=actors.index):
        picks += choices.pick(position, ready[0])
        position = choices.as_ordered(position, ready[0])
    if owed := choices.pick(position, actors[0]):
        return picks + owed  # The referee will say why this card cannot order it.
    # A roll closes the orders, so any that are spare go to units that could attack next.
    return picks + choices.spare_orders(position) if isinstance(action, Attack) else picks
