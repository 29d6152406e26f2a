"""Splitting orders and names into words, so that the two always match."""

import re
from itertools import dropwhile

from engine.spelling import slug

FILLERS = ("to", "at", "into", "on", "in", "with", "the", "and", "against", "from", "o", "clock", "oclock")


def words_of(text: str) -> list[str]:
    """The words of a text, whatever their case and whatever stands between them.

    >>> words_of("Advance C3→D4, stay")
    ['advance', 'c3', 'd4', 'stay']
    """
    return re.findall(r"[^\W_]+", slug(text))


def gist(name: str) -> str:
    """A name's words, without the small ones at its start that an order may drop.

    >>> gist("The Sacred Band")
    'sacred band'
    """
    words = words_of(name)
    return " ".join([*dropwhile(FILLERS.__contains__, words)] or words)
