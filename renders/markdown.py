"""Keeping users' words as plain words inside Discord's Markdown."""

import re
from functools import lru_cache

MARKUP = re.compile(r"[\\*_~|`<>\[\]#]|^[ \t]*-", re.MULTILINE)
LINK_OR_MENTION = re.compile(r"(@|:(?=//)|\bdiscord(?:app)?\.(?=\w))", re.IGNORECASE)
OUR_MARKUP = re.compile(r"\\(.)|\*+|__|`|\u200b|^(?:-?#+|>) ", re.MULTILINE)


@lru_cache(maxsize=512)
def escape(text: str) -> str:
    """Text that cannot format, link or mention. A report escapes the same few names many times."""
    escaped = MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", text)
    return LINK_OR_MENTION.sub("\\1\u200b", escaped)


def paragraphs(text: str) -> list[str]:
    """A user's prose, escaped, a paragraph to an item."""
    return [escape(paragraph) for paragraph in text.split("\n\n") if paragraph]


def plain(markdown: str) -> str:
    """One of our messages as a terminal shows it.

    >>> plain("**Turn 4** " + escape("*Rome*"))
    'Turn 4 *Rome*'
    """
    return OUR_MARKUP.sub(lambda found: found[1] or "", markdown)
