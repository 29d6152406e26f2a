"""What cards could do in a later turn, judged by whom they could order."""

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple, TypeAlias

from engine.ancients.board import GRID, SECTIONS
from engine.ancients.cards import Card
from engine.ancients.deck import command
from engine.ancients.ordering import card_changes
from engine.ancients.position import Position
from engine.ancients.units import PROFILES, Types
from engine.game import Side
from engine.hexes import Area, Hex

EXTRA_DIE = 0.35
"""How much more an attack gains with each die that a card adds."""
LONGEST_LINE = 5
ORDER = 0.025
"""What each order of a card that is kept may one day be worth."""
SPECIAL_USES = {"first-strike": 0.15, "counter-attack": 0.08, "rally": 0.12, "clash-of-shields": 0.3}
"""What a card is worth keeping whose use cannot be told from whom it could order now."""

_MISSILES = frozenset(type_ for type_, profile in PROFILES.items() if profile.range)

Chance: TypeAlias = tuple[float, Hex, str]
"""What a unit would gain by an order, where it stands, and its type."""


class Scope(NamedTuple):
    """Roughly whom a card orders."""

    shares: tuple[tuple[Area, int], ...]
    """Parts of the field, and the orders for each."""
    types: Types
    force: float

    def gain(self, chances: Sequence[Chance]) -> float:
        """From the best of these chances, which come best first."""
        total, types = 0.0, self.types
        for hexes, orders in self.shares:
            for gain, at, type_ in chances:
                if hexes >> at & 1 and type_ in types:
                    total += gain
                    if not (orders := orders - 1):
                        break
        return total * self.force


def _as_played(position: Position, side: Side, id_: str) -> Card:
    return position.battle.card(id_, card_changes(position, side, id_))


def scope(position: Position, side: Side, id_: str) -> Scope:
    card = _as_played(position, side, id_)
    orders, hexes = card.most, GRID.area
    if card.by_command is not None:
        orders = min(orders, command(position, side) + card.by_command) // (1 + card.rolls)
    if card.linked:
        orders = min(orders, LONGEST_LINE)
    if card.led_from or card.needs == "leader":
        hexes = position.leaders[side] & reduce(or_, (SECTIONS[side][part] for part in card.led_from or range(3)))
        hexes |= GRID.around(hexes)
    if card.needs == "contact":
        hexes = GRID.around(position.units[1 - side])
    shares = zip(SECTIONS[side], card.quotas[0], strict=True) if card.quotas else [(hexes, orders)]
    types = _MISSILES if card.needs == "missiles" else card.types
    return Scope(tuple(share for share in shares if share[1] > 0), types, 1 + EXTRA_DIE * card.attack_dice)


def keeping(position: Position, side: Side, id_: str) -> float:
    """What is given up by playing the card now and not later."""
    card = _as_played(position, side, id_)
    if card.id in SPECIAL_USES:
        return SPECIAL_USES[card.id]
    army = [(ORDER, position.at[piece], position.pieces[piece].type) for piece in position.on_board(side)]
    reach = scope(position, side, id_)
    return reach.gain(army) * reach.force**2 * (1.5 if card.pace == "double" else 1)


class UnseenHand:
    """The enemy's hand, which may be any of the cards that have not been seen."""

    def __init__(self, position: Position, side: Side) -> None:
        unseen = Counter(sorted(position.deck + position.hands[side]))
        self._scopes = [(scope(position, side, card), copies) for card, copies in unseen.items()]
        self._lacks = [1.0]
        """For each *n*, the chance that the hand holds none of *n* given cards."""
        for left in range(unseen.total(), 0, -1):
            self._lacks.append(self._lacks[-1] * max(left - position.hand_sizes[side], 0) / left)

    def best_gain(self, chances: Sequence[Chance]) -> float:
        """What its best card gains on average."""
        total, better, lacks = 0.0, 0, self._lacks
        for gain, copies in sorted([(each.gain(chances), copies) for each, copies in self._scopes], reverse=True):
            total += gain * (lacks[better] - lacks[better + copies])
            better += copies
        return total
