"""What the turns to come should bring, as learnt in self-play by ``benchmarks.training``."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from engine.ancients.players.arrays import Reals

FILE = files(__package__) / "instinct.npz"


class Instinct(NamedTuple):
    """Two small networks, for the pieces of the side that has just played and for those of the side that plays next.

    Each gives a piece's share of the banners that the first side should gain. The first axis is the network.
    """

    direct: Reals
    first: Reals
    first_bias: Reals
    second: Reals
    second_bias: Reals
    last: Reals
    last_bias: Reals
    cards: Reals
    """What it is worth to keep each card, beyond what the pieces' features show."""

    def layers(self, army: int, seen: Reals) -> tuple[Reals, Reals, Reals]:
        """The two hidden layers and the result. *seen* has a line for each feature and a column for each piece."""
        first = np.maximum(self.first[army] @ seen + self.first_bias[army], 0)
        second = np.maximum(self.second[army] @ first + self.second_bias[army], 0)
        return first, second, self.direct[army] @ seen + self.last[army] @ second + self.last_bias[army]


@cache
def learnt() -> Instinct:
    with FILE.open("rb") as file:
        return Instinct(**np.load(file))
