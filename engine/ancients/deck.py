"""Dealing, drawing and reshuffling (TURN-1, TURN-5 to TURN-7)."""

from collections.abc import Collection

from engine.ancients.events import HandChanged, Reshuffled
from engine.ancients.position import Position
from engine.ancients.selection import cards_in
from engine.game import SIDES, Side

LARGEST_HAND = 12


def _without(cards: tuple[str, ...], card: str) -> tuple[str, ...]:
    index = cards.index(card)
    return cards[:index] + cards[index + 1 :]


def _take(position: Position, side: Side, card: str) -> None:
    position.deck = _without(position.deck, card)
    position.hands[side] += (card,)


def _draw(position: Position, side: Side, but: Collection[str] = ()) -> None:
    if not position.deck:
        reshuffle(position)
    cards = [card for card in position.deck if card not in but] if but else position.deck
    _take(position, side, cards[position.dice.pick(len(cards))])


def deal(position: Position) -> None:
    armies = [position.battle.scenario.army(side) for side in SIDES]
    for side, army in enumerate(armies):
        for card in army.hand:
            _take(position, side, card)
    for side, army in enumerate(armies):
        while len(position.hands[side]) < (army.opening_cards or army.cards):
            _draw(position, side, cards_in(army.not_dealt))


def refill(position: Position, side: Side) -> None:
    while len(position.hands[side]) < position.hand_sizes[side]:
        _draw(position, side)


def reshuffle(position: Position) -> None:
    position.deck, position.discards = tuple(sorted(position.deck + position.discards)), ()
    position.events.append(Reshuffled())


def lay_down(position: Position, side: Side, card: str) -> None:
    position.hands[side] = _without(position.hands[side], card)


def discard(position: Position, side: Side, card: str) -> None:
    lay_down(position, side, card)
    position.discards += (card,)


def resize_hand(position: Position, side: Side, change: int) -> None:
    """A larger hand is filled when the turn ends. A smaller one loses a card by lot, unless one is missing."""
    before = position.hand_sizes[side]
    size = position.hand_sizes[side] = min(max(before + change, 1), LARGEST_HAND)
    lost = []
    for _ in range(min(before, len(position.hands[side])) - size):
        lost.append(position.hands[side][position.dice.pick(len(position.hands[side]))])
        discard(position, side, lost[-1])
    position.events.append(HandChanged(side, size, tuple(lost)))


def command(position: Position, side: Side) -> int:
    return position.battle.fixed_commands[side] or position.hand_sizes[side]
