"""Failures that are not the player's doing, told and logged without any secret."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from traceback import format_tb

from bot.store.errors import DiskFull, StoreError
from engine.game import Refusal

log = logging.getLogger("hexarch.referee")


class NoBattle(Refusal):
    """The channel has no battle, or not the one that a button names."""


class Fault(Refusal):
    """The bot or its database failed. It has been logged."""


class Unreadable(Fault):
    """One battle's stored data cannot be read."""


def trace(error: BaseException) -> str:
    """An exception's type and where it arose. Its message is left out, as it may name a card."""
    return f"{type(error).__name__}\n{''.join(format_tb(error.__traceback__))}".rstrip()


@contextmanager
def guarded() -> Iterator[None]:
    """Let only a :class:`Refusal` out."""
    try:
        yield
    except Refusal:
        raise
    except DiskFull as error:
        log.error("%s", error)
        raise Fault(
            "The bot's disk is full, so this was not saved. All that went before is safe. "
            "Tell whoever hosts the bot, then try again."
        ) from None
    except StoreError as error:
        log.error("%s", error)
        raise Fault(
            "The bot cannot use its database just now. All that it has confirmed is safe. "
            "Try again in a minute, and tell whoever hosts the bot if this goes on."
        ) from None
    except Exception as error:
        log.error("A request failed and was undone: %s", trace(error))
        raise Fault("Something went wrong in the bot, and nothing was changed. Tell whoever hosts it.") from None


@contextmanager
def reading(battle_id: int) -> Iterator[None]:
    """Blame any failure on one battle's stored data."""
    try:
        yield
    except Unreadable:
        raise
    except Exception as error:
        log.error("Battle %d cannot be read: %s", battle_id, trace(error))
        raise Unreadable(
            "This battle's saved state cannot be read. Whoever hosts the bot can restore it from a backup, "
            "or a moderator can close it. Other battles are not affected."
        ) from None
