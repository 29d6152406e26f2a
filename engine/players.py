"""What a computer player is, and the simplest one."""

import os
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple, TypeAlias

from engine.dice import Dice
from engine.game import Game, Side

# Before any player loads NumPy. Their matrices are small, and games run side by side: more threads would only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

LEVELS = ("easy", "normal", "hard")
ADVISER = "normal"
"""The level that makes suggestions to a learner."""


class Plan(NamedTuple):
    actions: Sequence[Any]
    """One or more actions. Only the last may roll, draw, or pass the decision to the other side."""
    reason: str = ""
    """A line of plain text for a learner."""

    def orders(self, view: Game[Any], side: Side) -> list[str]:
        """The actions as they would be typed, one after another, in the view that they were chosen from."""
        *steps, last = self.actions
        trial, orders = view.copy(), []
        for action in steps:  # Only the last may roll, so these dice are never thrown.
            orders.append(trial.write(side, action))
            trial.apply(side, action, Dice(b""))
        return [*orders, trial.write(side, last)]


Player: TypeAlias = Callable[[Any, Side, Random], Plan]
"""Chooses from a seat's view. It keeps no memory, so the same view and seed give the same plan."""


def random_player(view: Game[Any], side: Side, rng: Random) -> Plan:
    return Plan([rng.choice(view.options(side))])
