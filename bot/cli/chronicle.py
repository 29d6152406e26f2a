"""A game's events, gathered by turn as the channel would get them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from engine.game import Event, Game


@dataclass
class Chronicle:
    turn: int
    events: list[Event] = field(default_factory=list)
    """Those of the turn in progress."""
    previous: list[Event] = field(default_factory=list)
    """Those of the turn before."""

    def add(self, game: Game[Any], events: Sequence[Event]) -> bool:
        """Note the events that led to this position, and say whether they ended a turn or the game."""
        self.events += events
        if game.turn == self.turn and not game.outcome():
            return False
        self.turn, self.previous, self.events = game.turn, self.events, []
        return True
