"""From the bytes of one file to a tree with tidy keys, within the limits."""

import io
import re
import tomllib
import unicodedata
from dataclasses import dataclass, field
from typing import Any

from engine.scenario import Key, Problem
from engine.spelling import quoted, slug
from scenarios.errors import unusable
from scenarios.tree import ID_TABLES, Node

MAX_BYTES = 200_000
MAX_VALUES = 20_000
MAX_NESTING = 16
MAX_NUMBER = 10**9

NAME_TABLES = ("leaders",)
"""The tables whose keys are people's names, which keep their spelling."""

# Every string may stop short of its closing quote, so that no text is scanned twice.
STRING_OR_COMMENT = re.compile(
    r'''"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]|\\.)*+"?|'''
    r"""'''(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+""",
    re.DOTALL,
)
PUNCTUATION = re.compile(r"[][{},=\n]|(?<=[\w-])[ \t]*+\.")
TOO_DEEP = f"Tables and lists may be nested at most {MAX_NESTING} deep."
HINTS = {
    "Expected '='": "A key with spaces or accents needs quotes.",
    "Expected ']'": "A key with spaces or accents needs quotes.",
    "Invalid value": 'Text needs straight quotes, as in "C7"; true and false are in lower case.',
    "Cannot overwrite": "The key is given twice.",
    "Unclosed array": "A comma or a closing bracket is missing.",
}


def read(data: bytes, problems: list[Problem], origin: str = "") -> Node:
    """The file's tree. Faults that leave the rest readable are added to *problems*.

    :raises ScenarioError: when it is not TOML, or is past a limit.
    """
    if len(data) > MAX_BYTES:
        raise unusable(f"A scenario file may have at most {MAX_BYTES:,} bytes.")
    try:
        text = text_of(data)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise unusable(f"Line {line} is not UTF-8 text. Save the file as UTF-8.") from None
    if not text.strip():
        raise unusable("The file is empty.")
    _limit_nesting(text)
    try:
        return tree_of(tomllib.loads(text), problems, origin)
    except tomllib.TOMLDecodeError as error:
        raise unusable(_syntax_reason(text, str(error))) from None
    except ValueError:
        raise unusable("A number has too many digits.") from None


def text_of(data: bytes) -> str:
    """UTF-8 as any editor saves it: with or without a byte-order mark, and with any ends of lines."""
    return io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig").read()


def tree_of(data: dict[str, Any], problems: list[Problem], origin: str = "") -> Node:
    return _Grower(problems, origin).grow(data, (), ())


def _limit_nesting(text: str) -> None:
    """tomllib recurses on brackets, and takes quadratic time on a dotted key."""
    brackets = dots = 0
    for mark in PUNCTUATION.findall(STRING_OR_COMMENT.sub("_", text)):
        dots = dots + 1 if mark.endswith(".") else 0
        brackets += (mark in "[{") - (mark in "]}")
        if max(brackets, dots) > MAX_NESTING:
            raise unusable(TOO_DEEP)


def _syntax_reason(text: str, complaint: str) -> str:
    reason = f"This is not valid TOML: {complaint:.200}."
    if found := re.search(r"\(at line (\d+), column \d+\)$", complaint):
        line = text.split("\n")[int(found[1]) - 1].strip(" \t")
        reason += f" The line is {quoted(line)}."
        if "\xa0" in line:
            return f"{reason} It has a no-break space, which TOML allows only inside quotes."
    return " ".join([reason, *(hint for start, hint in HINTS.items() if complaint.startswith(start))])


@dataclass
class _Grower:
    problems: list[Problem]
    origin: str
    values: int = field(default=0, init=False)

    def grow(self, value: object, key: Key, tidied: Key) -> Node:
        self.values += 1
        if self.values > MAX_VALUES:
            raise unusable(f"A scenario file may have at most {MAX_VALUES:,} values.")
        if len(key) > MAX_NESTING:
            raise unusable(TOO_DEEP)
        if isinstance(value, dict):
            value = self._table(value, key, tidied)
        elif isinstance(value, list):
            value = [self.grow(item, (*key, n), (*tidied, n)) for n, item in enumerate(value)]
        node = Node(value, key, self.origin)
        if isinstance(value, int | float) and not abs(value) <= MAX_NUMBER:
            self.problems.append(node.problem(f"A number may be at most {MAX_NUMBER:,}."))
            return node.holding(1)
        return node

    def _table(self, table: dict[str, Any], key: Key, tidied: Key) -> dict[str, Node]:
        parent, own = ("", "", *tidied)[-2:]
        of_names = own in NAME_TABLES and parent not in ID_TABLES
        entries: dict[str, Node] = {}
        spellings: dict[str, str] = {}
        for written, value in table.items():
            id_ = slug(written)
            name = " ".join(unicodedata.normalize("NFC", written).split()) if of_names else id_
            node = self.grow(value, (*key, written), (*tidied, name))
            if spellings.setdefault(id_, written) == written:
                entries[name] = node
            else:
                self.problems.append(node.problem(f"This is the same key as {quoted(spellings[id_])}."))
        return entries
