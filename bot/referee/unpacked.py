"""Stored values as they were last unpacked. They are found by their content, so none can be stale."""

from typing import Any

from bot.referee.cache import Recent
from engine.game import Event, Game
from engine.scenario import Scenario


class Unpacked:
    """One turn reads the same state and events for each panel and for its post. Nothing here may be changed."""

    def __init__(self) -> None:
        self.scenarios = Recent[str, Scenario](128)
        """By the hash of their stored form."""
        self.games = Recent[tuple[int, bytes], Game[Any]](256)
        """By battle and stored form, as are the events."""
        self.events = Recent[tuple[int, bytes], list[Event]](1024)
