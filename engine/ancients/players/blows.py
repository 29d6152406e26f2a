"""What a roll does to its target, for every strength of the target and every length of its way back."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.ancients.players.arrays import Ints, Reals
from engine.ancients.scoring import Scoring, results

STRENGTHS = 9
"""A unit has up to eight blocks."""
ROOMS = np.array([0, 1, 2, 3, 6])
"""The hexes that a unit may have to retreat through. With four, it is taken to have six."""

_LEFT = np.arange(STRENGTHS)


class Blow(NamedTuple):
    """A roll, and how its target takes flags."""

    scoring: Scoring
    allowance: int = 0
    per_flag: int = 0

    def evaded(self) -> "Blow":
        return Blow(Scoring(self.scoring.dice, symbols_ignored=self.scoring.symbols_ignored, save=self.scoring.save))


NO_BLOW = Blow(Scoring(0, flags=True))


@lru_cache(maxsize=4096)
def _tables(blow: Blow) -> tuple[Reals, Reals]:
    hits, flags, chances = (np.array(each) for each in zip(*results(blow.scoring), strict=True))
    owed, room = np.maximum(flags - blow.allowance, 0) * blow.per_flag, ROOMS[:, None, None]
    left = np.maximum(_LEFT[:, None] - hits - np.maximum(owed - room, 0), 0)
    # One that flags cannot move is evading, or is a lone leader, and leaves its hex anyway.
    driven = ((owed > 0) & (room > 0) | (not blow.scoring.flags)) & (left > 0)
    fates = chances @ np.eye(2 * STRENGTHS)[left + STRENGTHS * driven]
    lost, hit = _LEFT[:, None] - left, left < _LEFT[:, None]
    kill = hit & (left == 0)
    tolls = np.stack([lost, kill, ~driven & (left > 0), np.where(kill, 1 / 6, hit / 36)], axis=-2) @ chances
    return fates.astype(np.float32), tolls.reshape(-1, 4).astype(np.float32)


class Blows:
    """The blows met in one decision, numbered. Each is followed by the same blow at a target that evades."""

    def __init__(self) -> None:
        self._numbers: dict[Blow, int] = {}
        self._fates: list[Reals] = []
        self._tolls: list[Reals] = []
        self._stacked: Reals = np.empty((0, 4), np.float32)
        self.number(NO_BLOW)

    def number(self, blow: Blow) -> int:
        if (number := self._numbers.get(blow)) is None:
            number = self._numbers[blow] = len(self._fates)
            for fates, tolls in map(_tables, (blow, blow.evaded())):
                self._fates.append(fates)
                self._tolls.append(tolls)
        return number

    def tolls(self, blow: Ints, room: Ints, blocks: Ints) -> Reals:
        """The blocks lost, and the chances that the target falls, that it stays, and that a leader with it falls."""
        if len(self._stacked) < len(self._tolls) * len(ROOMS) * STRENGTHS:
            self._stacked = np.concatenate(self._tolls)
        return np.moveaxis(self._stacked.take((blow * len(ROOMS) + room) * STRENGTHS + blocks, axis=0), -1, 0)

    def fates(self, blow: Ints, room: Ints) -> Reals:
        """By the blocks that it had: the chance that the target stays, or is driven off, with each strength."""
        used, places = np.unique(blow, return_inverse=True)
        return np.stack([self._fates[number] for number in used.tolist()])[places, room]
