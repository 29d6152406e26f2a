"""What the turns to come should cost each unit, as learnt from computer games by ``benchmarks.foresight``."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from engine.game import Side
from engine.hexes import Hex
from engine.warfare.players.judgement import worth
from engine.warfare.players.perils import Reals, perils, time_left
from engine.warfare.players.prospects import Prospects
from engine.warfare.players.rehearsal import Judge
from engine.warfare.position import Position

FILE = files(__package__) / "foresight.npz"
TRUST = 0.65
"""The weight of what is learnt, beside the rules of thumb. Together they foretell a battle better than either."""


class Foresight(NamedTuple):
    """A small network, from a unit's perils to the share of its worth that it will lose."""

    first: Reals
    first_bias: Reals
    last: Reals
    direct: Reals
    last_bias: Reals

    def layers(self, seen: Reals) -> tuple[Reals, Reals]:
        """The hidden layer and the result, for each row."""
        hidden = np.maximum(seen @ self.first + self.first_bias, 0)
        return hidden, (1 + np.tanh((hidden @ self.last + seen @ self.direct + self.last_bias) / 2)) / 2


@cache
def learnt() -> Foresight:
    with FILE.open("rb") as file:
        return Foresight(**np.load(file))


class Seer(Judge):
    """A judge that also knows how such fights tend to end, and what it is to be outnumbered or supported."""

    def __init__(self, position: Position, side: Side, goals: dict[int, Hex]) -> None:
        super().__init__(position, side, goals)
        self._time = time_left(position)

    def troops(self, prospects: Prospects) -> float:
        if not (units := prospects.position.units.values()):
            return 0
        _, losses = learnt().layers(perils(prospects, self._time))
        lead = (1 - losses) @ [worth(unit) if unit.side == self.side else -worth(unit) for unit in units]
        return TRUST * float(lead) + (1 - TRUST) * super().troops(prospects)
