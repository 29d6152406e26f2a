"""What a side's cards could do in its next turn, judged by whom they could order."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache, reduce
from itertools import accumulate
from operator import mul, or_
from typing import NamedTuple

import numpy as np

from engine.ancients.board import GRID, SECTIONS
from engine.ancients.cards import CARDS
from engine.ancients.deck import command
from engine.ancients.ordering import card_changes
from engine.ancients.players.arrays import HEXES, Flags, Ints, Reals, around, marked, meet, union
from engine.ancients.players.sandtable import SandTable
from engine.ancients.players.threats import Threats
from engine.ancients.players.trials import Trials
from engine.ancients.position import Position
from engine.ancients.units import FOOT, PROFILES, Types
from engine.game import Side
from engine.hexes import Area

EXTRA_DIE = 0.35
"""How much more an attack gains with each die that a card adds."""
LONGEST_LINE = 6
LIKELIEST = 8
"""Only so many of a side's units, those with the best attacks, are thought of for its next orders."""
DASH = 0.3
"""How much what a unit would gain by a dash counts toward its being among them."""
LATER = 0.35
"""How much less each of the player's cards counts than the next better."""

NAMES = tuple(CARDS)
_MISSILES = frozenset(type_ for type_, profile in PROFILES.items() if profile.range)
_ANYWHERE, _NEAR_A_LEADER, _IN_CONTACT, _IN_LINE = range(4)


class Scope(NamedTuple):
    """Roughly whom a card orders in one part of the field."""

    card: int
    hexes: Area
    orders: int
    types: Types
    needs: int
    force: float
    dashes: bool


def _scopes(position: Position, side: Side, index: int, id_: str) -> list[Scope]:
    card = position.battle.card(id_, card_changes(position, side, id_))
    orders, hexes, needs = card.most, GRID.area, _ANYWHERE
    if card.by_command is not None:
        orders = min(orders, command(position, side) + card.by_command) // (1 + card.rolls)
    if card.linked:
        orders, needs = min(orders, LONGEST_LINE), _IN_LINE
    if card.led_from or card.needs == "leader":
        hexes, needs = reduce(or_, (SECTIONS[side][part] for part in card.led_from or range(3))), _NEAR_A_LEADER
    if card.needs == "contact":
        needs = _IN_CONTACT
    shares = zip(SECTIONS[side], card.quotas[0], strict=True) if card.quotas else [(hexes, orders)]
    types = _MISSILES if card.needs == "missiles" else card.types
    force = (1 + EXTRA_DIE * card.attack_dice) * max(card.shots, 1)
    dashes = card.pace in ("double", "charge")
    return [Scope(index, part, min(n, LIKELIEST), types, needs, force, dashes) for part, n in shares if n > 0]


class Prospect(NamedTuple):
    gain: Reals
    """What the hand's best card should gain, in each trial."""
    ordered: Reals
    """The chance that it is spent on each piece's attack."""
    cover: Reals
    """How many of the hand's cards could order each piece."""
    ordered_to_dash: Reals
    dash_cover: Reals
    """The same two, for the cards that allow a dash."""


class Hand:
    """Some cards of which a side holds, or may hold, any number."""

    def __init__(self, table: SandTable, army: slice, side: Side, cards: Sequence[str], lacks: Sequence[float]) -> None:
        """*lacks* has, for each *n*, the chance that the side plays none of its *n* best cards."""
        self.army, self._lacks = army, np.array(lacks, np.float32)
        self._cards = [NAMES.index(card) for card in cards]
        scopes = [scope for index, card in enumerate(cards) for scope in _scopes(table.start, side, index, card)]
        self._card, self._needs = np.array([[s.card for s in scopes], [s.needs for s in scopes]], np.intp)
        self._orders = np.array([scope.orders for scope in scopes], np.int8)[:, None, None]
        self._dashes = np.flatnonzero([scope.dashes for scope in scopes])
        self._hexes = np.array([marked(scope.hexes) for scope in scopes], bool).reshape(-1, HEXES)
        types = [profile.type for profile in table.profiles[army]]
        self._types = np.array([t in s.types for s in scopes for t in types], bool).reshape(len(scopes), len(types), 1)
        self._foot = np.array([type_ in FOOT for type_ in types], bool)[:, None]
        self._sums = np.zeros((len(cards), len(scopes)), np.float32)
        self._sums[self._card, np.arange(len(scopes))] = [scope.force for scope in scopes]

    def prospect(self, threats: Threats, copies: Ints) -> Prospect:
        """*copies* is by each of ``NAMES`` and trial."""
        trials, army, dashes = threats.trials, self.army, self._dashes
        gains, dash_gains, columns = threats.plain.best[army], threats.any.best[army], np.arange(trials.count)
        keenness = gains + DASH * dash_gains
        copies = np.broadcast_to(copies[self._cards], (len(self._cards), trials.count))
        friends, leaders = trials.own_units[:, army], trials.own_leaders[:, army]
        near_leader = meet(trials.bits[:, army] | trials.rings[:, army], leaders | around(leaders) & friends)
        fit = np.stack([trials.at[army] >= 0, near_leader, trials.foes[army] > 0, self._line(trials, keenness)])
        able = self._hexes.take(trials.at[army], axis=1) & self._types & fit[self._needs]

        keenest = np.argsort(-keenness, axis=0, kind="stable")[:LIKELIEST]
        chosen = able[:, keenest, columns] & (keenness[keenest, columns] > 0)
        chosen = (chosen & (chosen.cumsum(axis=1, dtype=np.int8) <= self._orders)).astype(np.float32)
        by_scope = np.einsum("sut,ut->st", chosen, gains[keenest, columns])
        by_scope[dashes] = np.einsum("sut,ut->st", chosen[dashes], dash_gains[keenest, columns])
        by_card = self._sums @ by_scope
        order = np.argsort(-by_card, axis=0, kind="stable")
        held = copies[order, columns]
        no_worse = held.cumsum(axis=0)
        played = np.empty_like(by_card)
        played[order, columns] = self._lacks[no_worse - held] - self._lacks[no_worse]

        def reach(scopes: Ints | slice) -> tuple[Reals, Reals]:
            ordered, cards = np.zeros_like(gains), self._card[scopes]
            ordered[keenest, columns] = np.einsum("sut,st->ut", chosen[scopes], played[cards])
            return ordered, np.einsum("sut,st->ut", able[scopes].astype(np.float32), copies[cards].astype(np.float32))

        return Prospect((played * by_card).sum(axis=0), *reach(slice(None)), *reach(dashes))

    def _line(self, trials: Trials, gains: Reals) -> Flags:
        """Which units are foot, and linked to the foot unit that has the most to gain."""
        bits = trials.bits[:, self.army] * self._foot
        keenest = ((gains + 0.01 * trials.friends[self.army]) * self._foot).argmax(axis=0)
        foot, line = union(bits), bits[:, keenest, np.arange(trials.count)]
        for _ in range(LONGEST_LINE - 2):
            line |= around(line) & foot
        return meet(bits, line[:, None])


@lru_cache(maxsize=256)
def counted(cards: tuple[str, ...]) -> Ints:
    """A column with the number of each of ``NAMES``."""
    counts = Counter(cards)
    return np.array([[counts[name]] for name in NAMES])


def own_hand(table: SandTable) -> Hand:
    cards = table.start.hands[table.side]
    return Hand(table, table.ours, table.side, sorted(set(cards)), [LATER**n for n in range(len(cards) + 1)])


def _chances_to_lack(unseen: int, held: int) -> list[float]:
    """For each *n*, the chance that a hand drawn from the unseen cards has none of *n* given ones."""
    return [*accumulate((max(left - held, 0) / left for left in range(unseen, 0, -1)), mul, initial=1.0)]


def unseen_hand(table: SandTable) -> tuple[Hand, Ints]:
    """The enemy's, which may be any of the cards that have not been seen; and those cards."""
    position, side = table.start, 1 - table.side
    unseen = position.deck + position.hands[side]
    lacks = _chances_to_lack(len(unseen), position.hand_sizes[side])
    return Hand(table, table.theirs, side, sorted(set(unseen)), lacks), counted(unseen)
