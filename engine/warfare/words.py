"""Splitting orders and names into words, so that the two always match."""

import re

from engine.spelling import slug


def words_of(text: str) -> list[str]:
    """The words of a text, whatever their case and whatever stands between them.

    >>> words_of("Advance C3→D4, stay")
    ['advance', 'c3', 'd4', 'stay']
    """
    return re.findall(r"[^\W_]+", slug(text))
