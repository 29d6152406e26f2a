"""A scenario's ``who``, ``when`` and places, as English phrases of plain text."""

from collections.abc import Iterator, Sequence

from engine.ancients.cards import CARDS
from engine.ancients.units import PROFILES
from engine.ancients.vocabulary.scenario import AncientsScenario
from engine.ancients.vocabulary.selectors import When, Who
from engine.spelling import counted, listed, title
from renders.phrases import spaced

PLACES = {
    "left": "their left section",
    "center": "the center section",
    "right": "their right section",
    "own-edge": "their own edge",
    "enemy-edge": "the enemy's edge",
    "bottom-edge": "row A",
    "top-edge": "row I",
    "anywhere": "the field",
    "clear": "clear ground",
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
    "outflanked": ("that are outflanked (each hex round them holds or touches an enemy unit)", "not outflanked"),
    "moved": ("that have moved", "that have not moved"),
}


def places(words: Sequence[str], last: str = "or") -> str:
    def place(word: str) -> str:
        if word.startswith("row-"):
            return f"row {word[4:].upper()}"
        return PLACES.get(word) or (word.replace("-", "–") if word[0].isupper() else spaced(word))

    return listed(map(place, words), last)


def kinds(words: Sequence[str], last: str = "and") -> str:
    names = (KINDS.get(word) or (PROFILES[word].label.lower() if word in PROFILES else spaced(word)) for word in words)
    return listed(names, last)


def cards(words: Sequence[str]) -> str:
    return listed((CARDS[word].title if word in CARDS else f"a {word} card" for word in words), "or") or "any card"


class Phrases:
    def __init__(self, scenario: AncientsScenario | None) -> None:
        self.scenario = scenario

    def side(self, id_: str) -> str:
        return (self.scenario and self.scenario.sides[id_].name) or title(id_)

    def _rule(self, id_: str) -> str:
        return (self.scenario and self.scenario.special[id_].title) or title(id_)

    def is_one(self, *whos: Who | None) -> bool:
        """Whether :meth:`who` gives a single name."""
        return sum(len(who.name) for who in whos if who) == 1

    def who(self, *whos: Who | None) -> str:
        given = [who for who in whos if who]
        names = [name for who in given for name in who.name]
        types = [kinds(who.type) for who in given if who.type]
        sides = list(dict.fromkeys(self.side(who.side) for who in given if who.side))
        noun = listed(names) or " that are also ".join(dict.fromkeys(types)) or "units"
        limits = [limit for who in given for limit in self._limits(who)]
        return " ".join([noun, *([f"of {listed(sides)}"] if sides and not names else []), *limits])

    def _limits(self, who: Who) -> Iterator[str]:
        if who.tag:
            yield f"marked {listed(map(spaced, who.tag), 'or')}"
        if who.started:
            yield f"that started in {places(who.started)}"
        if who.at:
            yield f"in {places(who.at)}"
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
            yield f"(but not {self.who(who.not_)})"

    def when(self, *whens: When | None) -> str:
        return listed(part for when in whens if when for part in self._times(when))

    def _times(self, when: When) -> Iterator[str]:
        counted_side = when.side or when.during or (self.scenario and self.scenario.first)
        side = self.side(counted_side) if counted_side else "the first side"
        if when.turn:
            yield f"in turn {listed(map(str, when.turn), 'or')} of {side}"
        if when.from_turn:
            yield f"from turn {when.from_turn} of {side}"
        if when.to_turn:
            yield f"in the first turn of {side}" if when.to_turn == 1 else f"up to turn {when.to_turn} of {side}"
        if when.during:
            yield f"while it is the turn of {self.side(when.during)}"
        if when.banners:
            yield f"once {side} has {counted(when.banners, 'banner')}"
        if when.present:
            bounds = [f"at least {when.at_least}"] * bool(when.at_least)
            bounds += [f"at most {when.at_most}"] * (when.at_most is not None)
            yield f"while the field holds {listed(bounds) or 'any'} {self.who(when.present)}"
        if when.card:
            yield f"under {cards(when.card)}"
        if when.after:
            yield f"once “{self._rule(when.after)}” has happened"
        if when.until:
            yield f"until “{self._rule(when.until)}” happens"
