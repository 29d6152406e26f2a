"""A heartbeat file, by which ``hexarch health`` tells a working bot from a hung or disconnected one."""

import time
from pathlib import Path

from platformdirs import user_cache_path

MAX_SILENCE = 90
"""Seconds. Long enough for an ordinary reconnection to pass unremarked."""


def _heartbeat() -> Path:
    # Not in the data folder, which the processes of several shards may share.
    return user_cache_path("hexarch") / "heartbeat"


def beat() -> None:
    _heartbeat().parent.mkdir(parents=True, exist_ok=True)
    _heartbeat().touch()


def is_healthy() -> bool:
    try:
        return time.time() - _heartbeat().stat().st_mtime < MAX_SILENCE
    except OSError:
        return False
