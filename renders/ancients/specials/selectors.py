"""A scenario's ``who``, ``when`` and places, as English phrases of plain text."""

from collections.abc import Iterator, Sequence

from engine.ancients.battle import Battle
from engine.ancients.board import OFF, hex_name
from engine.ancients.cards import CARDS
from engine.ancients.selection import types_in
from engine.ancients.units import PROFILES
from engine.ancients.vocabulary.selectors import When, Who
from engine.spelling import counted, listed, slug, title
from renders.phrases import ordinal, possessive, spaced

PLACES = {
    "left": "their left section",
    "center": "the center section",
    "right": "their right section",
    "own-edge": "their home row",
    "enemy-edge": "the enemy's home row",
    "bottom-edge": "row A",
    "top-edge": "row I",
    "anywhere": "the field",
    "clear": "clear ground",
    **{id_: f"a {spaced(id_)}" for id_ in ("hill", "steep-hill", "ford", "bridge", "camp", "rampart")},
}
KINDS = {
    "all": "pieces",
    "leader": "leaders",
    "war-machine": "war machines",
    **{group: f"{spaced(group)} units" for group in ("mounted", "heavy-mounted", "light", "medium", "heavy")},
}
STATES = {
    "full_strength": ("at full strength", "below full strength"),
    "supported": ("with support", "without support"),
    "outflanked": ("that are outflanked", "that are not outflanked"),
    "moved": ("that have moved", "that have not moved"),
}
MOST_HEXES_NAMED = 6


def places(words: Sequence[str], last: str = "or") -> str:
    def place(word: str) -> str:
        if word.startswith("row-"):
            return f"row {word[4:].upper()}"
        return PLACES.get(word) or (word.replace("-", "–") if word[0].isupper() else spaced(word))

    return listed(map(place, words), last)


def within(words: Sequence[str], last: str = "or") -> str:
    """The places, after the preposition that suits the first."""
    on = any(word in ("anywhere", "hill", "steep-hill", "bridge", "rampart") for word in words[:1])
    return f"{'on' if on else 'in'} {places(words, last)}"


def kinds(words: Sequence[str], last: str = "and") -> str:
    names = (KINDS.get(word) or (PROFILES[word].label.lower() if word in PROFILES else spaced(word)) for word in words)
    return listed(names, last)


def cards(words: Sequence[str]) -> str:
    return listed((CARDS[word].title if word in CARDS else f"a {word} card" for word in words), "or") or "any card"


def _the(name: str) -> str:
    return name if name.lower().startswith("the ") else f"the {name}"


class Phrases:
    """With no battle, it can still tell a named rule."""

    def __init__(self, battle: Battle | None) -> None:
        self.battle = battle
        self.pieces = battle.pieces if battle else []

    def side(self, id_: str) -> str:
        return self.battle.side_name(self.battle.side_of(id_)) if self.battle else title(id_)

    def whose(self, id_: str) -> str:
        return possessive(self.side(id_))

    def _rule(self, id_: str) -> str:
        return self.battle.titles[id_] if self.battle else title(id_)

    def _is_unit(self, name: str) -> bool:
        return any(piece.name and slug(piece.name) == slug(name) and not piece.is_leader for piece in self.pieces)

    def pronoun(self, *whos: Who | None) -> str:
        """``they``, unless :meth:`who` gives a single name."""
        names = [name for who in whos if who for name in who.name]
        return "they" if len(names) != 1 else "it" if self._is_unit(names[0]) else "he"

    def who(self, *whos: Who | None) -> str:
        given = [who for who in whos if who]
        names = [_the(name) if self._is_unit(name) else name for who in given for name in who.name]
        noun, marks = listed(names) or self._troops(given), [who.tag for who in given if who.tag]
        if not names and (known := self._known_as(given)):
            noun, marks = known, []
        marked = [f"marked {listed(map(spaced, tags), 'or')}" for tags in marks]
        return " ".join([noun, *marked, *(limit for who in given for limit in self._limits(who))])

    def _troops(self, given: list[Who]) -> str:
        types = " that are also ".join(dict.fromkeys(kinds(who.type) for who in given if who.type)) or "units"
        sides = dict.fromkeys(self.whose(who.side) for who in given if who.side)
        return f"{listed(sides)} {types}".strip()

    def _known_as(self, given: list[Who]) -> str:
        """Players cannot see tags, so tagged pieces go by what the map calls them, or else by where they start."""
        if not any(who.tag for who in given):
            return ""
        tagged = self.pieces
        for who in given:
            types = types_in(who.type)
            side = self.battle.side_of(who.side) if self.battle and who.side else None
            tagged = [
                piece
                for piece in tagged
                if (not who.tag or set(who.tag) & set(piece.tags))
                and (not types or piece.type in types)
                and side in (None, piece.side)
            ]
        if not tagged:
            return ""
        first = tagged[0]
        if not first.is_leader and tagged == [piece for piece in self.pieces if piece.title == first.title]:
            return _the(first.title)
        if len(tagged) > MOST_HEXES_NAMED or any(piece.start == OFF or piece.is_leader for piece in tagged):
            return ""
        return f"{self._troops(given)} set up in {listed(hex_name(piece.start) for piece in tagged)}"

    def _limits(self, who: Who) -> Iterator[str]:
        if who.started:
            yield f"that started {within(who.started)}"
        if who.at:
            yield within(who.at)
        if who.with_leader:
            yield f"with {listed(('a leader' if name.lower() == 'any' else name for name in who.with_leader), 'or')}"
        if who.next_to:
            yield f"next to {self.who(who.next_to)}"
        for name, (yes, no) in STATES.items():
            if (state := getattr(who, name)) is not None:
                yield yes if state else no
        if who.any_of:
            yield f"(only {listed(map(self.who, who.any_of), 'or')})"
        if who.not_:
            only_a_place = who.not_.at and who.not_ == Who(at=who.not_.at)
            yield f"outside {places(who.not_.at, 'and')}" if only_a_place else f"other than {self.who(who.not_)}"

    def counted_side(self, when: When) -> str | None:
        """The id of the side whose turns and banners are counted."""
        return when.side or when.during or (self.battle.scenario.first if self.battle else None)

    def turns(self, when: When) -> str:
        """Such as ``Rome's third or fifth turn``."""
        return f"{self.whose(self.counted_side(when) or 'first-side')} {listed(map(ordinal, when.turn), 'or')} turn"

    def when(self, *whens: When | None) -> str:
        return listed(part for when in whens if when for part in self._times(when))

    def _times(self, when: When) -> Iterator[str]:
        side = self.counted_side(when) or "first-side"
        if when.turn:
            yield f"in {self.turns(when)}"
        if when.from_turn:
            yield f"from {self.whose(side)} {ordinal(when.from_turn)} turn"
        if when.to_turn:
            yield f"until {self.whose(side)} {ordinal(when.to_turn + 1)} turn"
        if when.during:
            yield f"during {self.whose(when.during)} turns"
        if when.banners:
            yield f"once {self.side(side)} has {counted(when.banners, 'banner')}"
        if when.present:
            yield f"while {self._present(when, when.present)} on the field"
        if when.card:
            yield f"under {cards(when.card)}"
        if when.after:
            yield f"once “{self._rule(when.after)}” has happened"
        if when.until:
            yield f"until “{self._rule(when.until)}” happens"

    def _present(self, when: When, who: Who) -> str:
        if self.pronoun(who) != "they":
            return f"{self.who(who)} is{' not' * (when.at_most == 0)}"
        bounds = [f"at least {when.at_least}"] * bool(when.at_least)
        bounds += [f"at most {when.at_most}"] * (when.at_most is not None)
        return f"{'none' if when.at_most == 0 else listed(bounds) or 'any'} of {self.all_of(who)} are"

    def all_of(self, *whos: Who | None) -> str:
        """:meth:`who`, as it stands after "one of"."""
        owned = any(who and (who.side or who.name) for who in whos)
        return self.who(*whos) if owned else _the(self.who(*whos))
