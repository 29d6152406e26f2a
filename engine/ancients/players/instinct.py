"""What the turns to come should bring, as learnt in self-play by ``benchmarks.training``."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from engine.ancients.board import OFF
from engine.ancients.players.arrays import DISTANCES, FAR, HEXES, Ints, Reals

DISCOUNT = 0.92
"""How much a gain counts for each turn that it lies ahead."""
FILE = files(__package__) / "instinct.npz"
RADII = np.array([[1], [2], [4], [FAR - 1]], np.int8)
"""Each piece hears the sum of the reports from within each of these distances."""

_LOUDNESS = np.array([[0.4], [0.2], [0.1], [0.07]], np.float32)


class Army(NamedTuple):
    """One side's pieces in many trials."""

    seen: Reals
    """A line for each feature, and a column for each entry of *at*."""
    at: Ints
    """By piece and trial."""


class Instinct(NamedTuple):
    """Two small networks, for the pieces of the side that has just played and for those of the side that plays next.

    Each piece sums up its own features, reports to the others, and is then judged with what it hears from its friends
    and its foes. The first axis of the weights is the network.
    """

    direct: Reals
    first: Reals
    first_bias: Reals
    report: Reals
    second: Reals
    friends: Reals
    foes: Reals
    second_bias: Reals
    last: Reals
    cards: Reals
    """What it is worth to keep each card, beyond what the pieces' features show."""

    def shares(self, armies: Sequence[Army]) -> list[Reals]:
        """For each army, by piece and trial: its share of the banners that the first should gain.

        Training differentiates this very code, so it keeps to arrays' own operators and methods.
        """
        firsts = [_rectified(self.first[n] @ army.seen + self.first_bias[n]) for n, army in enumerate(armies)]
        reports = [(self.report[n] @ firsts[n]).reshape(self.report.shape[1], *armies[n].at.shape) for n in (0, 1)]
        shares = []
        for n, (seen, at) in enumerate(armies):
            second = self.second[n] @ firsts[n] + self.second_bias[n]
            for weights, source in ((self.friends, n), (self.foes, 1 - n)):
                second = second + weights[n] @ _heard(at, armies[source].at, reports[source])
            share = self.direct[n] @ seen + self.last[n] @ _rectified(second)
            shares.append(share.reshape(at.shape) * (at != OFF))
        return shares


def _rectified(values: Reals) -> Reals:
    return values * (values > 0)


def _heard(at: Ints, sources: Ints, reports: Reals) -> Reals:
    """A line for each radius and each part of a report, and a column for each entry of *at*."""
    distances = DISTANCES.take(at.T[:, :, None, None] % HEXES * HEXES + sources.T[:, None, None] % HEXES)
    loudness = ((distances <= RADII) * _LOUDNESS).reshape(at.shape[1], len(at) * len(RADII), len(sources))
    heard: Reals = (loudness @ reports.T).reshape(*at.T.shape, len(RADII) * len(reports)).swapaxes(0, 1)
    return heard.reshape(at.size, heard.shape[2]).T


@cache
def learnt() -> Instinct:
    with FILE.open("rb") as file:
        return Instinct(**np.load(file))
