"""A small battle for one test: a position, orders as a player types them, and given dice.

An army is written ``"HI D7, MI/2+L C7, L B7"``: a unit's code, its blocks if it has lost some, a leader with it,
and the hex. ``L`` is any leader; another word that is no code names one. :meth:`Field.__getitem__` reads a hex
back in the same form. Dice are letters: the Green, Blue and Red symbols, Helmet, Flag and Swords.

Most fights are South's D7 against North's E7, so that the hexes behind them are always these::

    G6  G7  G8
      F6  F7
    E6  E7  E8
      D6  D7  D8
        C7  C8
"""

import json
import re

import pytest

import scenarios
from bot.match import Match, split_orders
from engine.ancients.board import GRID, OFF
from engine.ancients.cards import CARDS
from engine.ancients.combat import BattleBack
from engine.ancients.units import PROFILES
from engine.dice import LoadedDice
from engine.game import BOTTOM as SOUTH
from engine.game import TOP as NORTH
from engine.game import Refusal

FACES = {"G": "light", "B": "medium", "R": "heavy", "H": "helmet", "F": "flag", "S": "swords"}
TYPES = {profile.code: profile.type for profile in PROFILES.values()}
PLAIN_DOCTRINE = "doctrine evade never; doctrine flags hold; doctrine battle-back ask; doctrine first-strike never"


def misses(code, count):
    """Dice that do nothing to a unit of this type."""
    return ("B" if PROFILES[TYPES[code]].symbol == "light" else "G") * count


class Field:
    """South, at the bottom, moves first. Other keywords are terrain; *special* is more of the scenario file."""

    SIDES = ("south", "north")
    OPTIONS = ()

    def __init__(self, south, north, *, first=SOUTH, banners=5, cards=5, special="", auto=False, **terrain):
        self.events, self.could_battle_back = [], False
        wounds = {}
        lines = ["format = 1", 'title = "Test"', f'first = "{self.SIDES[first]}"', *self.heading(banners), "[terrain]"]
        lines += [f"{kind} = {json.dumps(hexes.split())}" for kind, hexes in terrain.items()]
        for side, army in enumerate((south, north)):
            lines += [f"[sides.{self.SIDES[side]}]", *self.seat(side, cards), *_army(army, wounds)]
        scenario = scenarios.parse("\n".join([*lines, special]).encode(), self.OPTIONS)
        self.match = Match.start(scenario, LoadedDice(b"test"))
        for name, blocks in wounds.items():
            self.match.game.position.blocks[self.piece(name)] = blocks
        for side in () if auto else (SOUTH, NORTH):
            self.give(side, PLAIN_DOCTRINE)

    def heading(self, banners):
        return ['rules = "ancients"', f"banners = {banners}"]

    def seat(self, side, cards):
        return [f'edge = "{("bottom", "top")[side]}"', f"cards = {cards}"]

    def deal(self, side, *cards):
        """Swap these cards into the side's hand, from wherever they are."""
        position = self.match.game.position
        piles = [list(pile) for pile in (position.deck, position.discards, *position.hands)]
        hand = piles[2 + side]
        for card in cards:
            if card not in hand:
                pile = next(pile for pile in piles if card in pile)
                spare = next(place for place, held in enumerate(hand) if held not in cards)
                pile[pile.index(card)], hand[spare] = hand[spare], card
        position.deck, position.discards, *position.hands = map(tuple, piles)
        return self

    def give(self, side, orders, dice=""):
        """Give orders that must roll exactly these dice. A card that they name by its id is dealt first."""
        self.match.dice.rolls = tuple(FACES.get(die, die) for die in dice.replace(" ", ""))
        for order in split_orders(orders):
            verb, _, card = order.partition(" ")
            if verb in ("play", "call") and card in CARDS and not self.match.drafts[side]:
                self.deal(side, card)
            if commit := self.match.give(side, order):
                self.events += commit.events
        assert not self.match.dice.rolls, "some dice were not rolled"
        return self

    def south(self, orders, dice=""):
        return self.give(SOUTH, orders, dice)

    def north(self, orders, dice=""):
        return self.give(NORTH, orders, dice)

    def order(self, pieces, card="order-four-center", dice=""):
        """The side whose turn it is plays a card and gives its orders."""
        return self.give(self.waiting, f"play {card}; order {pieces}", dice)

    def do(self, orders, dice="", *, back=None):
        """Orders of the side that is waited for. A battle back is declined, unless its dice are given."""
        self.give(self.waiting, orders, dice)
        self.could_battle_back = isinstance(self.game.question, BattleBack)
        if self.could_battle_back or back is not None:
            assert self.could_battle_back, "there is no battle back"
            self.give(self.waiting, "hold" if back is None else "battle-back", back or "")
        return self

    def attack(self, dice="", *, back=None, by="D7", at="E7", card="order-four-center"):
        """A whole turn so far: a card, an order for one unit, and its attack or shot."""
        return self.order(by, card).do(f"attack {by} {at}", dice, back=back)

    def skip(self, turns):
        for _ in range(turns):
            self.do("play order-two-center; end")
        return self

    def refuses(self, order, why, side=None):
        """The order is refused, with these words in the reason, and changes nothing."""
        before = self.game.dump()
        with pytest.raises(Refusal, match=re.escape(why)):
            self.match.give(self.waiting if side is None else side, order)
        assert self.game.dump() == before
        return self

    @property
    def game(self):
        return self.match.latest()

    @property
    def position(self):
        return self.game.position

    @property
    def waiting(self):
        return next(iter(self.game.waiting_for()), SOUTH)

    @property
    def banners(self):
        return tuple(self.position.banners)

    def piece(self, name):
        return self.position.piece_at(GRID.find(name))

    def __getitem__(self, name):
        """What stands in a hex, such as ``MI/3+L``; an empty text for nothing."""
        position, at = self.position, GRID.find(name)
        unit = position.unit_at.get(at)
        words = [] if unit is None else [f"{position.pieces[unit].profile.code}/{position.blocks[unit]}"]
        return "+".join(words + ["L"] * (at in position.leader_at))

    def row(self, letter):
        """What stands in a row, for a retreat whose path does not matter."""
        position = self.position
        names = sorted({GRID.names[at] for at in position.at if at != OFF})
        return " ".join(self[name] for name in names if name[0] == letter)

    def choices(self, verb):
        """The last word of each order with this verb that is now offered."""
        game, side = self.game, self.waiting
        orders = [game.write(side, action).split() for action in game.options(side)]
        return {words[-1] for words in orders if words[0] == verb}


def _army(text, wounds):
    units, leaders = {}, []
    for entry in text.split(","):
        who, at = entry.split()
        for part in who.split("+"):
            code, _, blocks = part.partition("/")
            if code in TYPES:
                units.setdefault(TYPES[code], []).append(at)
                wounds |= {at: int(blocks)} if blocks else {}
            else:
                leaders.append(f'{f"Leader{at}" if code == "L" else code} = "{at}"')
    lists = (f"{type_} = {json.dumps(hexes)}" for type_, hexes in units.items())
    return [f"leaders = {{ {', '.join(leaders)} }}", f"units = {{ {', '.join(lists)} }}"]
