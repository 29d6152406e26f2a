"""What a failed request to Discord means, and so what to do about it."""

from enum import Enum, auto

import aiohttp
import discord

FAULTS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
"""All that a request can raise. discord.py lets resets and timeouts through, and both are OSErrors."""

UNKNOWN_CHANNEL = 10003
SHUT_THREAD = {50083, 160005, 160006}
AUTOMOD = {200000, 200001}


class Setback(Enum):
    PASSING = auto()
    """Try again later. The request may have taken effect all the same."""
    GONE = auto()
    """The channel has been deleted."""
    FORBIDDEN = auto()
    """A permission is missing. Retrying would get the host's address blocked."""
    LOCKED = auto()
    """The thread is locked, or cannot be reopened."""
    REJECTED = auto()
    """Discord will never take this message as it is."""


def diagnose(error: Exception) -> Setback:
    if not isinstance(error, discord.HTTPException) or error.status in (401, 408, 429) or error.status >= 500:
        return Setback.PASSING
    if error.code == UNKNOWN_CHANNEL:
        return Setback.GONE
    if error.code in SHUT_THREAD:
        return Setback.LOCKED
    if error.status in (403, 404) and error.code not in AUTOMOD:
        return Setback.FORBIDDEN
    return Setback.REJECTED


def describe(error: Exception) -> str:
    """The fault for a log. An error's own text may quote a URL, and an interaction's URL holds its token."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__
