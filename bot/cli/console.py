"""The commands' dealings with the terminal and with files."""

import shutil
import sys
import textwrap
from collections.abc import Sequence
from pathlib import Path

from renders.markdown import plain

OK, REFUSED, UNUSABLE, INTERRUPTED = 0, 1, 2, 130


class Unusable(Exception):
    """A file or an argument that a command cannot work with. Its text says why."""


def warn(text: str) -> None:
    print(text, file=sys.stderr)


def say(*paragraphs: str) -> None:
    """Print the presenter's Markdown as plain text."""
    for paragraph in filter(None, paragraphs):
        say_plain(plain(paragraph))


def say_plain(text: str) -> None:
    """Print text, breaking its lines between words when a person is reading."""
    if sys.stdout.isatty():
        width = min(shutil.get_terminal_size().columns, 110)
        text = "\n".join(textwrap.fill(line, width, subsequent_indent="  ") for line in text.split("\n"))
    print(text)


def columns(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def read_file(path: Path, limit: int) -> bytes:
    """A file's bytes. The path ``-`` is standard input."""
    try:
        if path == Path("-"):
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with path.open("rb") as file:
                data = file.read(limit + 1)
    except OSError as error:
        raise Unusable(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > limit:
        raise Unusable(f"{path} is too large: it may have at most {limit:,} bytes.")
    return data


def write_file(path: Path, data: bytes) -> None:
    try:
        if not path.parent.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    except OSError as error:
        raise Unusable(f"Cannot write {path}: {error.strerror}.") from None
