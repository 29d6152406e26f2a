"""A special rule, and the named rules that scenarios share, written in the same words."""

from functools import cache
from typing import Annotated, Any

from engine.ancients.vocabulary.effects import Ban, CardChange, Defence, Rolls, Traits
from engine.ancients.vocabulary.happenings import Objective, Trigger
from engine.ancients.vocabulary.selectors import When, Who
from engine.scenario import Loose, Name, OneOf, Prose, Several, Table

CLAUSES = ("traits", "rolls", "defence", "bans", "cards", "objectives", "events")

_LEGIONS = {"type": ["medium-infantry", "heavy-infantry"]}
_PILA = {"who": _LEGIONS, "range": 2, "fire-dice": 1, "moving-fire-dice": 1}
_JULIAN = {**_PILA, "move": 2, "attack-after": 1, "fire-after": 1}
_HOPLITES = {"card": ["order-mounted-troops", "mounted-charge"], "also": {"type": "medium-infantry"}}
_ELITE = {"rolls": {"hits": "helmet"}, "defence": {"flags-ignored": 1}}

PACKAGES: dict[str, dict[str, Any]] = {
    "marius-legions": {"traits": _PILA},
    "marian-legions": {"traits": _PILA},
    "imperial-legions": {"traits": _PILA},
    "julian-legions": {"traits": _JULIAN},
    "tenth-legion": {"traits": {**_JULIAN, "label": "Tenth Legion"}},
    "julius-caesar": {
        "who": {"with-leader": ["Caesar", "Julius Caesar"]},
        "rolls": {"add": 1},
        "traits": {"who": {"type": "infantry"}, "move": 2, "attack-after": 2},
    },
    "alexander": {"who": {"with-leader": "Alexander"}, "rolls": {"add": 1}},
    "companions": {"traits": {"label": "Companions"}, "defence": {"swords-ignored": 1, "flags-ignored": 1}},
    "sacred-band": {"traits": {"label": "Sacred Band"}, **_ELITE},
    "silver-shields": {"traits": {"label": "Silver Shields"}, **_ELITE},
    "immortals": {"traits": {"who": {"type": "medium-infantry"}, "label": "Immortals", "range": 3}},
    "hoplites": {"traits": {"who": {"type": "medium-infantry"}, "label": "Hoplites"}, "cards": _HOPLITES},
    "spartan-hoplites": {
        "traits": {"who": {"type": "medium-infantry"}, "label": "Spartans", "blocks": 5},
        "cards": _HOPLITES,
    },
    "slave-army": {"cards": {"card": "i-am-spartacus", "extra": 2}},
    "barbarian-chariots": {"traits": {"who": {"type": "barbarian-chariot"}, "fierce": True}},
    "outflanking": {
        "rolls": {
            "who": {"outflanked": True},
            "in": "battle-back",
            "halve": True,
            "most": 2,
            "misses": "helmet",
        }
    },
    "tactical-flexibility": {
        "rolls": {
            "who": {"type": "heavy-infantry", "supported": False, "not": {"at": "broken-ground"}},
            "in": "battle-back",
            "against": _LEGIONS,
            "dice": 3,
        }
    },
}


class Special(Table):
    """A special rule: any number of clauses, under one title."""

    title: Name | None = None
    """The default is the rule's id."""
    note: Prose = ""
    """Shown to the players. It is the place for anything that the referee cannot enforce."""
    use: Annotated[str, Loose, OneOf(PACKAGES, "a named rule")] | None = None
    """A named rule, whose clauses come before this one's own."""
    who: Who | None = None
    """The pieces that its clauses are about."""
    when: When | None = None
    traits: Several[Traits] = ()
    rolls: Several[Rolls] = ()
    defence: Several[Defence] = ()
    bans: Several[Ban] = ()
    cards: Several[CardChange] = ()
    objectives: Several[Objective] = ()
    events: Several[Trigger] = ()

    def written_out(self) -> "Special":
        """This rule with the clauses of the named rule that it uses."""
        if self.use is None:
            return self
        package = _package(self.use)
        changes = {name: getattr(package, name) + getattr(self, name) for name in CLAUSES}
        if package.who and not (self.who and self.who.with_leader):
            changes["who"] = (self.who or package.who).model_copy(update={"with_leader": package.who.with_leader})
        return self.model_copy(update={**changes, "use": None})


@cache
def _package(name: str) -> Special:
    return Special.model_validate(PACKAGES[name])
