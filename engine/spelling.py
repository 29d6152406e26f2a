"""Reading words as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

GAPS = re.compile(r"[\s_\u2010-\u2015\u2212-]+")


def slug(text: str) -> str:
    """The id that a person meant.

    >>> slug(" Heavy  Infantry")
    'heavy-infantry'
    """
    return GAPS.sub("-", unicodedata.normalize("NFKC", text).casefold()).strip("-")


def title(id_: str) -> str:
    return id_.replace("-", " ").title()


def quoted(text: str) -> str:
    """A person's own text, short enough to repeat in an error."""
    return repr(text if len(text) <= 40 else text[:39] + "…")


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence to add to an error, or nothing when no known word is close."""
    close = get_close_matches(slug(word[:60]), list(known), n=1)
    return f" Did you mean {close[0]!r}?" if close else ""


def listed(words: Iterable[str], last: str = "and") -> str:
    """Words joined as in a sentence.

    >>> listed(["A1", "A2", "A3"], "or")
    'A1, A2 or A3'
    """
    *others, final = list(words) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(count: int, one: str, many: str = "") -> str:
    """A number with its noun.

    >>> counted(2, "die", "dice")
    '2 dice'
    """
    return f"{count} {one if count == 1 else many or one + 's'}"
