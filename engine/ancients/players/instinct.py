"""What the turns to come should bring, as learnt from many games. ``benchmarks.training`` teaches it."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import NamedTuple

import numpy as np

from engine.ancients.board import OFF
from engine.ancients.players.arrays import DISTANCES, FAR, HEXES, Ints, Reals

RADII = np.array([[1], [2], [4], [FAR - 1]], np.int8)
"""Each piece hears the sum of the reports from within each of these distances."""
LINKS = 2
"""It also hears from the foes that would attack it, and from those that it would attack."""

_LOUDNESS = np.array([[0.4], [0.2], [0.1], [0.07]], np.float32)


class Army(NamedTuple):
    """One side's pieces in many trials."""

    seen: Reals
    """By feature, piece and trial."""
    at: Ints
    """By piece and trial."""
    aims: Reals
    """By trial, piece and foe: how likely the piece is to choose that foe, if it is ordered to attack."""


class Instinct(NamedTuple):
    """Two networks, for the pieces of the side that has just played and for those of the side that plays next.

    Each piece sums up its own features. Then, for one or more rounds, it reports to the others and thinks again with
    what it hears. Weights go by round if they have any, and then by network.
    """

    first: Reals
    first_bias: Reals
    report: Reals
    again: Reals
    friends: Reals
    foes: Reals
    again_bias: Reals
    direct: Reals
    last: Reals
    last_bias: Reals
    cards: Reals
    """What it is worth to keep each card, beyond what the pieces' features show."""
    needs: Reals
    stakes: Reals
    """These two go by the banners that a side needs, and are used in :mod:`chances`."""

    def shares(self, armies: Sequence[Army]) -> list[Reals]:
        """For each army, by piece and trial, two shares in banners: of the first army's prospects, and of its earnings.

        Prospects tell who will win. Earnings are what the next few turns should gain, which is far less noisy to learn.
        Training differentiates this very code, so it keeps to arrays' own operators and methods.
        """
        seen = [army.seen.reshape(len(army.seen), -1).T for army in armies]
        shapes = [army.at.shape for army in armies]
        minds = [_rectified(_by_trial(seen[n] @ self.first[n], shapes[n]) + self.first_bias[n]) for n in (0, 1)]
        ears = [_ears(*armies), _ears(*armies[::-1])]
        for weights in zip(self.report, self.again, self.friends, self.foes, self.again_bias, strict=True):
            report, again, friends, foes, bias = weights
            reports = [(minds[n] @ report[n]).reshape(*shapes[n][::-1], report.shape[2]) for n in (0, 1)]
            for n, (to_friends, to_foes) in enumerate(ears):
                thought = minds[n] @ again[n] + bias[n]
                thought += (to_friends @ reports[n]).reshape(-1, friends.shape[1]) @ friends[n]
                thought += (to_foes @ reports[1 - n]).reshape(-1, foes.shape[1]) @ foes[n]
                minds[n] = minds[n] + _rectified(thought)
        shares = []
        for n, army in enumerate(armies):
            share = _by_trial(seen[n] @ self.direct[n], shapes[n]) + minds[n] @ self.last[n] + self.last_bias[n]
            shares.append(share.reshape(*army.at.T.shape, 2).T * (army.at != OFF))
        return shares


def _rectified(values: Reals) -> Reals:
    return values.clip(0, np.inf)


def _by_trial(lines: Reals, shape: tuple[int, ...]) -> Reals:
    """Lines that went by piece and then by trial, the other way round."""
    return lines.reshape(*shape, lines.shape[1]).swapaxes(0, 1).reshape(lines.shape)


def _ears(army: Army, enemy: Army) -> list[Reals]:
    """For friends, and for foes. By trial, by piece and way of hearing, and by source: how loud the source is."""
    at = army.at.T[:, :, None, None] % HEXES * HEXES
    ears = []
    for sources in (army.at.T[:, None, None], enemy.at.T[:, None, None]):
        ears.append((DISTANCES.take(at + sources % HEXES) <= RADII) * _LOUDNESS)
    ears[1] = np.concatenate([ears[1], enemy.aims.swapaxes(1, 2)[:, :, None], army.aims[:, :, None]], axis=2)
    return [each.reshape(len(each), each.shape[1] * each.shape[2], each.shape[3]) for each in ears]


def file_of(level: str) -> Traversable:
    return files(__package__) / f"{level}.npz"


@cache
def learnt(level: str) -> Instinct:
    """That of ``normal``, or the far larger one of ``hard``."""
    with file_of(level).open("rb") as file:
        return Instinct(**np.load(file))
