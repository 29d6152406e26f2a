"""Finding the entry of the rules that somebody asks for."""

import re
from collections.abc import Sequence

from engine.game import Refusal
from engine.spelling import did_you_mean, listed, quoted, slug
from renders.presenter import Topic

MOST_NAMED = 12


def look_up(wanted: str, *books: Sequence[Topic]) -> Topic:
    """By its name (singular or plural), a counter's letters, a part of its name or a word of its text.

    The first book that has it is used.

    :raises Refusal: unless just one entry fits.
    """
    name, word = slug(wanted), re.escape(wanted.strip())
    code, mention = re.compile(rf"\({word.upper()}\)"), re.compile(rf"\b{word}\b", re.IGNORECASE)
    for book in books:
        topics = {slug(topic.name): topic for topic in reversed(book)}
        found = (
            [topic for key, topic in topics.items() if key == name]
            or [topic for key, topic in topics.items() if _singular(key) == _singular(name)]
            or [topic for topic in book if code.search(topic.text)]
            or [topic for key, topic in topics.items() if name in key]
        )
        if found:
            return _only(wanted, found)
    if found := [topic for topic in books[0] if mention.search(topic.text)]:
        return _only(wanted, found)
    hint = did_you_mean(wanted, (slug(topic.name) for topic in books[0]))
    raise Refusal(f"The rules have no entry for {quoted(wanted)}.{hint}")


def _singular(name: str) -> str:
    return re.sub("ies$", "y", name).removesuffix("s")


def _only(wanted: str, found: list[Topic]) -> Topic:
    if found[1:]:
        raise Refusal(f"For {quoted(wanted)}, look up {listed(sorted(t.name for t in found)[:MOST_NAMED], 'or')}.")
    return found[0]
