"""What a few looks ahead tell of all the turns that were not looked at.

Turns that leave most pieces in the same hexes hold about the same surprise. That is a Gaussian process, and the most
telling look is the one that should most improve the final choice: the one with the highest *knowledge gradient*.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from engine.ancients.players.arrays import DISTANCES, Ints, Reals
from engine.ancients.players.playbook import Playbook, Turns

# In banners. They are a maximum-likelihood fit to some 800 looks, rounded, and with the two errors raised.
SPREAD = 0.2
"""How much the surprises in wholly different turns differ."""
IN_THE_FRAY, IN_THE_REAR, CARD = 0.07, 0.02, 0.03
"""How much of that comes from where a piece stands, near the enemy or not, and from the card."""
THROW, NO_THROW = 0.1, 0.02
"""The error of one look, at a turn with attacks and at one without."""

FRAY = 3
TRUST = 0.75
"""The share of a surprise that counts, since the look ahead has errors of its own."""

_RESULTS, _WEIGHTS = np.polynomial.hermite_e.hermegauss(11)


class Contenders(NamedTuple):
    """Whole turns, side by side."""

    turns: Turns
    menus: Ints
    """The place of each one's menu in the search."""
    values: Reals
    """As the instinct has them."""

    @classmethod
    def joined(cls, parts: Iterable["Contenders"]) -> "Contenders":
        return cls._make(map(np.hstack, zip(*parts, strict=True)))

    def at(self, places: Ints | list[int]) -> "Contenders":
        return Contenders._make(field[..., places] for field in self)


class Belief:
    def __init__(self, book: Playbook, none: Contenders) -> None:
        self._book, self.looked, self._found = book, none, list[float]()
        near = DISTANCES[book.table.at[book.table.theirs, 0]].min(axis=0) <= FRAY
        self._doubt = np.where(near, IN_THE_FRAY, IN_THE_REAR) ** 2

    def learn(self, turn: Contenders, surprise: float) -> None:
        self.looked = Contenders.joined([self.looked, turn])
        self._found.append(surprise)

    def values(self, these: Contenders) -> Reals:
        return np.asarray(these.values + TRUST * self._lessons(these) @ self._found)

    def hopes(self, these: Contenders) -> Reals:
        """Their values, and more for being unlike the best."""
        values = self.values(these)
        best = these.at([int(values.argmax())])
        return np.asarray(values + TRUST * np.sqrt(2 * (self._kernel(best, best) - self._kernel(best, these))[0]))

    def gains(self, these: Contenders) -> Reals:
        """How much better the best of these should be, after a look at each."""
        values = self.values(these)
        covariance = self._kernel(these, these) - self._lessons(these) @ self._kernel(self.looked, these)
        sway = TRUST * covariance / np.sqrt(covariance.diagonal() + self._noise(these))
        best = (values[:, None] + _RESULTS[:, None, None] * sway).max(axis=1)
        return np.asarray(np.average(best, axis=0, weights=_WEIGHTS) - values.max())

    def _lessons(self, these: Contenders) -> Reals:
        """By turn and look, the weight of that look's surprise."""
        among_looks = self._kernel(self.looked, self.looked) + np.diag(self._noise(self.looked))
        return np.linalg.solve(among_looks, self._kernel(self.looked, these)).T

    def _kernel(self, these: Contenders, those: Contenders) -> Reals:
        """The covariance of their surprises. All share a large unknown part, which is no reason to prefer any."""
        here, there = self._book.to[these.turns[:, :, None]], self._book.to[those.turns[:, None]]
        apart = ((here != there) * (self._doubt[here] + self._doubt[there])).sum(axis=0)
        apart += 2 * CARD**2 * (these.menus[:, None] != those.menus)
        return np.asarray(1 + SPREAD**2 * np.exp(-apart / (2 * SPREAD**2)))

    def _noise(self, these: Contenders) -> Reals:
        return np.where(self._book.fights[these.turns].any(axis=0), THROW, NO_THROW) ** 2
