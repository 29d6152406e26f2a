"""The best of some courses, found by throwing each many times, and most often those that are hard to tell apart."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.ancients.players.arrays import Ints, Reals
from engine.ancients.players.luck import FACES, without_luck
from engine.ancients.players.throws import Course, Results, Thrower

PIECES = 40
"""Appraisals take longer with more pieces, so a field with more than this gets less work."""
FIRST_THROWS, MOST_THROWS = 36, 120
"""The most of one course in the first round, and in any."""
FIRST_SHARE = 0.4
"""Of the work, for the first round."""
FINALISTS = 3
DOUBT = 2
"""A course is dropped once it is so many standard errors short of being better than the best."""
SLIGHT = 0.015
"""In banners, a difference that is not worth more throws."""


class Verdict(NamedTuple):
    course: int
    merit: float


def rehearse(thrower: Thrower, courses: Sequence[Course], work: float) -> Verdict | None:
    """In rounds, until one course is left or the *work* is spent.

    The likeliest courses come first, since the rest are left out if it is too little. With fewer than two there is no
    verdict.
    """
    table = thrower.appraiser.table
    work *= min(PIECES / len(table.ids), 1)
    costs = np.cumsum([course.cost for course in courses]) / FIRST_SHARE
    if len(left := np.flatnonzero(costs * FACES < work)) < 2:
        return None
    results = thrower.throw(courses[: len(left)], _rounded(work / costs[left[-1]], FIRST_THROWS))
    thrown = results.merit.size
    while True:
        merits = without_luck(table, *results) * (1 if thrower.side == table.side else -1)
        best, kept = merits.mean(axis=1).argmax(), _contenders(merits)
        affordable = (work / thrower.work - 1) * thrown / len(kept) / (2 if len(kept) > FINALISTS else 1)
        count = _rounded(affordable, min(2 * merits.shape[1], MOST_THROWS))
        if len(kept) == 1 or count <= 0:
            return Verdict(int(left[best]), merits[best].mean())
        left = left[kept]
        more = thrower.throw([courses[each] for each in left.tolist()], count)
        results = Results(*(np.hstack([old[kept], new]) for old, new in zip(results, more, strict=True)))
        thrown += more.merit.size


def _rounded(throws: float, most: int) -> int:
    return min(int(throws / FACES) * FACES, most)


def _contenders(merits: Reals) -> Ints:
    """The best course so far, and those that could still prove better: at most half of all, down to the finalists."""
    gaps = merits - merits[best := merits.mean(axis=1).argmax()]
    hopes = gaps.mean(axis=1) + DOUBT * gaps.std(axis=1) / np.sqrt(gaps.shape[1]) - SLIGHT
    hopes[best] = np.inf
    likeliest = np.argsort(-hopes, kind="stable")[: max(len(merits) // 2, FINALISTS)]
    return np.sort(likeliest[hopes[likeliest] > 0])
