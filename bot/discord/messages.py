"""A message as plain data, and how any amount of text is made to fit in one."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self

from renders.markdown import plain

MAX_CONTENT = 2000
MAX_EMBED = 4096
MAX_ALT_TEXT = 1024
MAX_FOOT = 1600
SEE_FILE = "-# The whole text is in the attached file."


@dataclass(frozen=True)
class Key:
    """A button. Its id says all that a tap means, so it outlives the process that sent it."""

    label: str
    verb: str
    battle_id: int = 0
    detail: str = ""
    style: Literal["plain", "primary", "good", "danger"] = "plain"
    disabled: bool = False
    nonce: str = ""
    """Marks a channel post, so that it can be recognised in the channel's history."""

    @property
    def custom_id(self) -> str:
        return f"{self.verb}:{self.battle_id}:{self.nonce}:{self.detail}"


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes
    alt_text: str = ""
    framed: bool = False
    """Shown in an embed of its own, since Discord crops two attached pictures to set them side by side."""


@dataclass(frozen=True)
class Message:
    """Something to say, in Markdown. Only *body* may be long."""

    head: str = ""
    body: Sequence[str] = ()
    """Paragraphs."""
    foot: str = ""
    """What must be seen whatever the length of the body, such as a ping."""
    uploads: Sequence[Upload] = ()
    rows: Sequence[Sequence[Key]] = ()
    pings: Sequence[int] = ()
    """The only users whom a mention may notify."""

    def under(self, note: str) -> Self:
        """The same message, with a note above it."""
        return replace(self, head=lines(note, self.head))


@dataclass(frozen=True)
class Layout:
    """A message's text within Discord's limits."""

    content: str
    embed: str = ""
    file: Upload | None = None


def size(text: str) -> int:
    """The length by the stricter of Discord's counts, in which an emoji is two."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, limit: int) -> str:
    """Text cut to a limit, with an ellipsis where it was cut.

    >>> clip("Kynoskephalai", 6)
    'Kynos…'
    """
    if size(text) <= limit:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def lines(*parts: str) -> str:
    return "\n".join(part for part in parts if part)


def mention(user: int) -> str:
    return f"<@{user}>"


def excerpt(paragraphs: Sequence[str], room: int, ending: str) -> str:
    """As many paragraphs as fit, and the ending if that is not all."""
    first, rest = _take(list(paragraphs), room)
    return lines(first, ending if rest else "")


def lay_out(message: Message) -> Layout:
    """Fit a message: what overflows the content goes on in an embed, and past that, all of it is a file."""
    whole = lines(message.head, *message.body, message.foot)
    if size(whole) <= MAX_CONTENT:
        return Layout(whole)
    frame, body = lines(message.head, message.foot), lines(*message.body)
    if message.foot and size(frame) <= MAX_CONTENT and size(body) <= MAX_EMBED:
        return Layout(frame, body)  # Kept in one piece, with no ping in the middle of it.
    foot = clip(message.foot, MAX_FOOT)
    pieces = list(_pieces([message.head, *message.body]))
    first, rest = _take(pieces, MAX_CONTENT - size(foot) - 1)
    second, rest = _take(rest, MAX_EMBED - size(SEE_FILE) - 1)
    if not rest and foot == message.foot:
        return Layout(lines(first, foot), second)
    return Layout(lines(first, foot), lines(second, SEE_FILE), Upload("text.txt", plain(whole).encode()))


def _pieces(paragraphs: Iterable[str], longest: int = MAX_CONTENT // 2) -> Iterator[str]:
    """Whole paragraphs where they are short enough; else their lines, broken between words."""
    for paragraph in paragraphs:
        for line in [paragraph] if size(paragraph) <= longest else paragraph.split("\n"):
            while size(line) > longest:
                start = clip(line, longest)[:-1]
                start = start.rpartition(" ")[0] or start
                yield start
                line = line[len(start) :].lstrip(" ")
            yield line


def _take(pieces: list[str], room: int) -> tuple[str, list[str]]:
    """As many pieces as fit, and the others."""
    for count, piece in enumerate(pieces):
        room -= size(piece) + 1
        if room < 0:
            return lines(*pieces[:count]), pieces[count:]
    return lines(*pieces), []
