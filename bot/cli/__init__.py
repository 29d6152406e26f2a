"""The command line. A command's module is imported only when it runs, so that each starts quickly."""

import gc
import io
import os
import sys
from collections.abc import Callable, Sequence
from pkgutil import resolve_name
from typing import Any

from bot.cli.arguments import parser
from bot.cli.console import INTERRUPTED, OK, UNUSABLE, Unusable, warn


def _imported(name: str) -> Callable[[Any], int]:
    gc.disable()  # Imports make many objects and little garbage, so collecting only slows the start.
    try:
        command: Callable[[Any], int] = resolve_name(f"bot.cli.{name}")
    finally:
        gc.enable()
    return command


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and give its exit status."""
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # Not every terminal has our dice or a general's name.
    if not (words := sys.argv[1:] if argv is None else argv):
        parser().print_help(sys.stderr)
        return UNUSABLE
    arguments = parser().parse_args(words)
    try:
        status = _imported(arguments.command)(arguments)
        sys.stdout.flush()
    except Unusable as error:
        warn(str(error))
        return UNUSABLE
    except KeyboardInterrupt:
        warn("")
        return INTERRUPTED
    except BrokenPipeError:  # A reader such as head has seen enough. Python would flush again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return OK
    return status
