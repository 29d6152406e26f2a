"""The orders language: typed orders to actions, and back."""

import re
import unicodedata
from collections.abc import Callable
from typing import assert_never

from engine.ancients import actions as a
from engine.ancients.arrivals import room
from engine.ancients.board import GRID, OFF, hex_name
from engine.ancients.cards import CARDS
from engine.ancients.doctrine import AS_THE_ARMY, TOPICS
from engine.ancients.pieces import PieceId
from engine.ancients.position import Position
from engine.ancients.vocabulary.selectors import card_id
from engine.game import Refusal, Side
from engine.hexes import Hex
from engine.spelling import did_you_mean, listed, quoted, slug

LONGEST_ORDER = 400

WORD = re.compile(r"[a-z] ?\d+(?![a-z\d])|[a-z]\d+(?=[a-z]\d)|[^\W_]+")
"""A hex, even with a space in it or the next hex run on to it; or any other word."""
FILLERS = {"to", "at", "from", "via", "and", "then", "with", "on"}
NUMBERS = {"1": "one", "2": "two", "3": "three", "4": "four"}
SINGLE_WORDS: dict[str, a.Word] = {
    action.word: action for action in (a.END, a.HOLD, a.STAND, a.FIRST_STRIKE, a.BATTLE_BACK)
}
CARD_NAMES = {id_: [slug(name).replace("-", "") for name in (id_, card.title)] for id_, card in CARDS.items()}
"""Without their gaps, since people write both Out Flanked and Outflanked."""
SYNONYMS = {
    "fire": "attack",
    "shoot": "attack",
    "end-turn": "end",
    "battleback": "battle-back",
    "firststrike": "first-strike",
}


def split(order: str) -> tuple[str, list[str]]:
    """An order's verb and its other words, whatever its letter case and punctuation."""
    if len(order) > LONGEST_ORDER:
        raise Refusal(f"An order may have at most {LONGEST_ORDER} characters.")
    words = WORD.findall(unicodedata.normalize("NFKC", order).casefold())
    for length in (2, 1):
        verb = "-".join(words[:length])
        if (verb := SYNONYMS.get(verb, verb)) in VERBS:
            return verb, words[length:]
    first = words[0] if words else order
    raise Refusal(
        f"{quoted(first)} is not an order.{did_you_mean(first, VERBS) or ' Try: play, order, move, attack or end.'}"
    )


class Reader:
    """The words after a verb, read against a position."""

    def __init__(self, position: Position, side: Side, verb: str, words: list[str]) -> None:
        self.position, self.side, self.verb = position, side, verb
        self.words = [word for word in words if word not in FILLERS]

    def read(self) -> a.Action:
        action = VERBS[self.verb][1](self)
        if self.words:
            raise self._misread(f"{quoted(' '.join(self.words))} does not belong in this order")
        return action

    def _misread(self, fault: str) -> Refusal:
        return Refusal(f"{fault}. The form is: {self.verb} {VERBS[self.verb][0]}".strip())

    def _next(self, what: str) -> str:
        if not self.words:
            raise self._misread(f"The order lacks {what}")
        return self.words.pop(0)

    def hex(self, *, or_off: bool = False) -> Hex:
        word = self._next("a hex")
        if or_off and word == "off" and not self.words:
            return OFF
        if (hex_ := GRID.find(word)) is None:
            raise self._misread(f"{quoted(word.upper())} is not a hex: rows A to I hold 13 and 12 hexes by turns")
        return hex_

    def path(self) -> tuple[Hex, ...]:
        path = [self.hex(or_off=True)]
        while self.words:
            path.append(self.hex(or_off=True))
        return tuple(path)

    def piece(self, side: Side) -> PieceId:
        leader = self.words[:1] == ["leader"] and bool(self.words.pop(0))
        at, position = self.hex(), self.position
        piece = position.leader_at.get(at) if leader else position.piece_at(at)
        if piece is None:
            raise Refusal(f"There is no {'leader' if leader else 'piece'} at {hex_name(at)}.")
        if position.pieces[piece].side != side:
            whose = "the enemy's" if side == self.side else "your own"
            raise Refusal(f"{position.describe(piece)} is {whose}.")
        return piece

    def pieces(self) -> tuple[PieceId, ...]:
        pieces = []
        while self.words:
            pieces.append(self.piece(self.side))
        return tuple(pieces)

    def card(self) -> str:
        self.words = [NUMBERS.get(word, word) for word in self.words]
        typed = card_id("-".join([self._next("a card"), *self.words]))
        self.words = []
        if typed in CARDS:
            return typed
        hand = self.position.hands[self.side]
        start = typed.replace("-", "")
        found = [id_ for id_, names in CARD_NAMES.items() if any(name.startswith(start) for name in names)]
        found = [id_ for id_ in found if id_ in hand] or found
        if len(found) == 1:
            return found[0]
        if found:
            raise Refusal(f"{quoted(typed)} could be {listed((CARDS[id_].title for id_ in found), 'or')}.")
        raise Refusal(f"{quoted(typed)} is not a card.{did_you_mean(typed, CARDS)}")

    def order(self) -> a.Action:
        pieces, turn = self.pieces(), self.position.turn
        if turn.acting and self.position.card.rally_to:
            if turn.ordering or not set(pieces) <= set(turn.ordered):
                raise Refusal("Rally orders the units that regain a block. Name them with: rally HEX...")
            return a.Order(())
        return a.Order(pieces)

    def rally(self) -> a.Action:
        if self.position.turn.acting and not self.position.card.rally_to:
            raise Refusal("Blocks are rallied only with the Rally card, by a player who has a leader.")
        return a.Order(self.pieces())

    def move(self) -> a.Action:
        piece, path = self.piece(self.side), self.path()
        return a.Move(piece, path[-1], path[:-1])

    def attack(self) -> a.Action:
        unit, target = self.piece(self.side), self.piece(1 - self.side)
        if self.position.piece_at(self.position.at[target]) != target:
            raise Refusal(f"{self.position.describe(target)} is with a unit, and only the unit can be attacked.")
        return a.Attack(unit, target)

    def place(self) -> a.Action:
        position = self.position
        typed, self.words = "-".join(self.words[:-1]), self.words[-1:]
        at = self.hex()
        waiting = [position.pieces[id_] for id_ in position.reserves if position.pieces[id_].side == self.side]
        if not waiting:
            raise Refusal("You have nothing to place now.")
        named = [piece.id for piece in waiting if typed in (piece.type, slug(piece.title))]
        if not named:
            raise self._misread(f"You have {listed(dict.fromkeys(piece.type for piece in waiting))} to place")
        return a.Place(next((piece for piece in named if room(position, piece)), named[0]), at)

    def ignore(self) -> a.Action:
        word = self._next("a number")
        self.words = [word for word in self.words if word not in ("flag", "flags")]
        if not (word.isdecimal() and len(word) < 3):
            raise self._misread(f"{quoted(word)} is not a number of flags")
        return a.Ignore(int(word))

    def doctrine(self) -> a.Action:
        topic = self._next("a topic")
        if self.words and f"{topic}-{self.words[0]}" in TOPICS:
            topic += f"-{self.words.pop(0)}"
        if (topic := SYNONYMS.get(topic, topic)) not in TOPICS:
            raise Refusal(f"{quoted(topic)} is not a topic of doctrine. They are {listed(TOPICS)}.")
        choice = self._next(f"a choice: {listed(TOPICS[topic], 'or')}")
        unit = self.piece(self.side) if self.words else None
        if choice not in TOPICS[topic] and not (choice == AS_THE_ARMY and unit is not None):
            raise Refusal(f"The choices for {topic} are {listed(TOPICS[topic])}, not {quoted(choice)}.")
        return a.Doctrine(topic, choice, unit)


VERBS: dict[str, tuple[str, Callable[[Reader], a.Action]]] = {
    "play": ("CARD", lambda words: a.Play(words.card())),
    "call": ("CARD", lambda words: a.Call(words.card())),
    "place": ("TYPE HEX", Reader.place),
    "order": ("PIECE...", Reader.order),
    "pick": ("PIECE", lambda words: a.Pick(words.piece(words.side))),
    "rally": ("HEX...", Reader.rally),
    "move": ("PIECE [VIA...] TO", Reader.move),
    "attack": ("FROM TO", Reader.attack),
    "advance": ("[HEX]", lambda words: a.Advance(words.hex() if words.words else None)),
    "evade": ("[HEX]", lambda words: a.Evade(words.path()[-1] if words.words else None)),
    "ignore": ("N", Reader.ignore),
    "retreat": ("HEX...", lambda words: a.Retreat(words.path())),
    "doctrine": ("TOPIC CHOICE [HEX]", Reader.doctrine),
    **dict.fromkeys(SINGLE_WORDS, ("", lambda words: SINGLE_WORDS[words.verb])),
}


def piece_name(position: Position, piece: PieceId) -> str:
    at = position.at[piece]
    return hex_name(at) if position.piece_at(at) == piece else f"leader:{hex_name(at)}"


def write(position: Position, action: a.Action) -> str:
    return " ".join(_words(position, action))


def _words(position: Position, action: a.Action) -> list[str]:  # noqa: C901 - one line for each order
    def named(*pieces: PieceId | None) -> list[str]:
        return [piece_name(position, piece) for piece in pieces if piece is not None]

    def hexes(*path: Hex | None) -> list[str]:
        return [hex_name(hex_) for hex_ in path if hex_ is not None]

    match action:
        case a.Play(card):
            return ["play", card]
        case a.Call(card):
            return ["call", card]
        case a.Place(piece, at):
            return ["place", position.pieces[piece].type, hex_name(at)]
        case a.Pick(piece):
            return ["pick", *named(piece)]
        case a.Order(pieces):
            return [
                "rally" if position.card.rally_to and position.turn.ordering else "order",
                *named(*pieces),
            ]
        case a.Move(piece, to, via):
            return ["move", *named(piece), *hexes(*via, to)]
        case a.Attack(unit, target):
            return ["attack", *named(unit, target)]
        case a.Advance(extra):
            return ["advance", *hexes(extra)]
        case a.Evade(goal):
            return ["evade", *hexes(goal)]
        case a.Ignore(flags):
            return ["ignore", str(flags)]
        case a.Retreat(path):
            return ["retreat", *hexes(*path)]
        case a.Doctrine(topic, choice, whose):
            return ["doctrine", topic, choice, *named(whose)]
        case a.Word(word):
            return [word]
        case _:
            assert_never(action)
