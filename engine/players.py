"""What a computer player is, and the simplest one."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple, TypeAlias

from engine.game import Game, Side

LEVELS = ("easy", "normal", "hard")


class Plan(NamedTuple):
    actions: Sequence[Any]
    """One or more actions. Only the last may roll, draw, or pass the decision to the other side."""
    reason: str = ""
    """A line of plain text for a learner."""


Player: TypeAlias = Callable[[Any, Side, Random], Plan]
"""Chooses from a seat's view. It keeps no memory, so the same view and seed give the same plan."""


def random_player(view: Game[Any], side: Side, rng: Random) -> Plan:
    return Plan([rng.choice(view.options(side))])
