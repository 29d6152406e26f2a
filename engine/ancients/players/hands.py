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
KEPT = {"first-strike": 0.45, "i-am-spartacus": 0.3, "clash-of-shields": 0.28, "rally": 0.2, "counter-attack": 0.14}
"""What a card is worth in the hand, where that cannot be told from whom it could order now."""
KEPT_ORDERS = {"double-time": 0.06, "mounted-charge": 0.06, "darken-the-sky": 0.035, "line-command": 0.025}
PLAIN_ORDER = 0.015
"""What any other card is worth, for each piece that it could order."""
ENDGAME = 3
"""Once a side needs fewer banners than this, a card that is kept may never be played."""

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
    needed = min(target - banners for target, banners in zip(position.battle.targets, position.banners, strict=True))
    order = KEPT_ORDERS.get(card.id, PLAIN_ORDER)
    army = [(order, position.at[piece], position.pieces[piece].type) for piece in position.on_board(side)]
    worth = KEPT.get(card.id) or scope(position, side, id_)._replace(force=1).gain(army)
    return worth * min(needed / ENDGAME, 1)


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
