"""Two ways to learn much from few throws, neither of which changes what they show on average.

The dice are spread evenly over the throws, and what they still give beyond their due is left out of the results.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random

import numpy as np

from engine.ancients.events import Risked, Rolled
from engine.ancients.pieces import PieceId
from engine.ancients.players.arrays import Reals
from engine.ancients.players.sandtable import SandTable
from engine.ancients.scoring import Scoring, results
from engine.dice import Dice
from engine.game import Event

FACES = 6
"""Over so many throws, or any multiple, each die shows each face equally often."""
EVEN_DICE = 12
"""How many of a combat's dice are spread so."""
KINDS = 4
"""Of a piece's bad luck: in the blocks that it loses, in falling, and in living to face one flag, or two."""
FLAG = 0.1
"""A first guess at what a flag costs, in banners."""
CAUTION = 0.4
"""How firmly the first guesses are held until the throws show better."""
ALL_TOGETHER = 3
"""How much more readily they are all changed in proportion, since the stakes differ from one position to the next."""


@dataclass(slots=True)
class EvenDice(Dice):
    shares: Sequence[float] = ()
    """Between 0 and 1, for each of its first chances."""

    def pick(self, count: int) -> int:
        if self.used >= len(self.shares):
            return Dice.pick(self, count)
        self.used += 1
        return int(self.shares[self.used - 1] * count)


def even_shares(throws: int, combats: int, rng: Random) -> Reals:
    """By throw, combat and die: a Latin hypercube."""
    chance = np.random.default_rng(rng.getrandbits(64))
    places = np.broadcast_to(np.arange(throws)[:, None, None], (throws, combats, EVEN_DICE))
    return np.asarray((chance.permuted(places, axis=0) + chance.random(places.shape)) / throws)


@lru_cache(maxsize=2048)
def _surprises(scoring: Scoring, blocks: int) -> dict[tuple[int, int], Reals]:
    """By the hits and flags of a roll."""
    hits, flags, chances = np.array(results(scoring)).T
    lives = hits < blocks
    tolls = np.column_stack([np.minimum(hits, blocks), ~lives, lives & (flags > 0), lives & (flags > 1)])
    return {result[:2]: toll for result, toll in zip(results(scoring), tolls - chances @ tolls, strict=True)}


def bad_luck(blocks: Sequence[int], events: Sequence[Event]) -> Iterator[tuple[PieceId, Reals]]:
    """Of each of the ``KINDS``, for each piece that one action rolled against. *blocks* are every piece's before it."""
    for event in events:
        if isinstance(event, Rolled):
            # The odds do not follow an elephant's longest runs.
            if (surprise := _surprises(event.scoring, blocks[event.target]).get((event.hits, event.flags))) is not None:
                yield event.target, surprise
        elif isinstance(event, Risked) and event.cause == "check":
            yield event.piece, np.array([0, event.hits - FACES ** -len(event.faces), 0, 0])


def without_luck(table: SandTable, merits: Reals, luck: Reals) -> Reals:
    """*merits* are by course and throw, and *luck* also by each of the battle's pieces and each kind.

    What each piece's luck is worth to the table's player is found from the throws themselves, by ridge regression.
    """
    guesses = np.column_stack(np.broadcast_arrays(table.block_worth, table.fall_worth, FLAG, FLAG))
    luck = (luck[:, :, table.ids] * (table.sign[:, None] * guesses)).reshape(*merits.shape, -1)
    luck = luck[:, :, luck.any(axis=(0, 1))]
    merits = merits - luck.sum(axis=2)
    luck = np.dstack([luck, ALL_TOGETHER * luck.sum(axis=2)])
    causes = (luck - luck.mean(axis=1, keepdims=True)).reshape(merits.size, -1)
    weights = np.linalg.solve(causes.T @ causes + CAUTION * np.eye(causes.shape[1]), causes.T @ merits.ravel())
    return np.asarray(merits - luck @ weights)
