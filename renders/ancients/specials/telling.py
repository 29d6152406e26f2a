"""The grammar that all the clauses of one special rule share."""

import re
from collections.abc import Iterable, Sequence

from engine.ancients.vocabulary.selectors import When
from engine.ancients.vocabulary.special import Special
from engine.spelling import listed
from renders.ancients.specials.selectors import Phrases

VERB = re.compile(r"\{(\w+)\}")
IRREGULAR = {"are": "is", "have": "has", "do": "does"}


def when_true(condition: object, phrase: str) -> list[str]:
    return [phrase] if condition else []


def faces(names: Iterable[str]) -> str:
    return listed(f"{face}s" if face in ("helmet", "flag") else face for face in names)


def series(parts: Sequence[str]) -> str:
    """Phrases joined by "and", with a comma where one of them has a list of its own."""
    long = parts[1:] and any(", " in part or " and " in part or " or " in part for part in parts)
    return f"{', '.join(parts[:-1])}, and {parts[-1]}" if long else listed(parts)


def agreeing(phrase: str, pronoun: str) -> str:
    """A phrase about several pieces, with the words in braces made to agree with the pronoun.

    >>> agreeing("{help} only in {their} own hex", "he")
    'helps only in his own hex'
    """
    if pronoun == "they":
        return VERB.sub(r"\1", phrase)
    words = IRREGULAR | {"they": pronoun, "their": "his" if pronoun == "he" else "its"}
    return VERB.sub(lambda found: words.get(found[1], f"{found[1]}s"), phrase)


class Telling:
    """A special rule's own ``who`` and ``when``, which hold for each of its clauses."""

    def __init__(self, id_: str, special: Special, phrases: Phrases) -> None:
        self.who, self.when, self.phrases = special.who, special.when, phrases
        self.ends_itself = bool(special.when and special.when.until == id_)
        if special.when and self.ends_itself:  # Its event's own sentence says so.
            self.when = special.when.model_copy(update={"until": None})

    def side(self, given: str | None) -> str | None:
        return given or (self.who.side if self.who else None)

    def timed(self, text: str, *whens: When | None) -> str:
        """The text after its times, with "its" for a side that they have just named."""
        if not (times := self.phrases.when(*whens)):
            return text
        sides = {self.phrases.counted_side(when) for when in whens if when}
        if len(sides) == 1 and (side := sides.pop()) and f"{self.phrases.whose(side)} " in times:
            text = re.sub(f"^{re.escape(self.phrases.whose(side))} ", "its ", text)
        return f"{times}, {text}"
