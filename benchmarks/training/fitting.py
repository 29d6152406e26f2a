"""From a course of lessons to an instinct, by temporal differences and gradient descent.

The chance of winning is drawn toward what became of the battle, and each piece's earnings toward what that piece went
on to earn. One piece's fortunes are far less noisy than a battle's, so most is learnt from the second.
"""

import re
from typing import Any

import numpy as np
from autograd import grad
from autograd.numpy import logaddexp

from benchmarks.descent import AdamW
from benchmarks.training.course import BATCH, Course, Verdicts
from engine.ancients.players.arrays import Ints, Reals
from engine.ancients.players.chances import LONGEST_RACE
from engine.ancients.players.hands import NAMES
from engine.ancients.players.instinct import LINKS, RADII, Instinct

SHAPES = {"normal": (48, 8, 1), "hard": (96, 16, 2)}
"""The width of a piece's mind, that of its report, and the rounds of reports."""
TRACE = 0.7
WINNING = 3
"""How much the cross-entropy of the result counts, beside the squared errors of the pieces' earnings."""
EPOCHS, RATE, DECAY = 2, 1e-3, 0.04
SLOWER = {"direct": 0.1, "last": 0.1, "last_bias": 0.1, "cards": 0.2}

_FAMILIES = [re.sub("left|right|center|light|medium|heavy|mounted-t", "", name) for name in NAMES]
_ALIKE = np.equal.outer(_FAMILIES, _FAMILIES).astype(np.float32)
"""Cards that differ only in their section or troops share one worth."""


def blank(level: str, features: int) -> Instinct:
    """One that expects next to nothing of any turn."""
    (mind, report, rounds), rng = SHAPES[level], np.random.default_rng(0)

    def weights(*shape: int, scale: float = 0) -> Reals:
        return rng.normal(0, scale and scale / shape[-2] ** 0.5, shape).astype(np.float32)

    return Instinct(
        first=weights(2, features, mind, scale=1),
        first_bias=weights(2, mind),
        report=weights(rounds, 2, mind, report, scale=1),
        again=weights(rounds, 2, mind, mind, scale=0.7),
        friends=weights(rounds, 2, report * len(RADII), mind, scale=0.3),
        foes=weights(rounds, 2, report * (len(RADII) + LINKS), mind, scale=0.3),
        again_bias=weights(rounds, 2, mind),
        direct=weights(2, features, 2),
        last=weights(2, mind, 2, scale=0.02),
        last_bias=weights(2, 2),
        cards=weights(len(NAMES)),
        needs=weights(LONGEST_RACE + 1),
        stakes=weights(LONGEST_RACE + 1),
    )


def error(weights: tuple[Reals, ...], course: Course, targets: Verdicts, lessons: Ints) -> Any:
    """The mean over those lessons."""
    log_odds, earnings = course.judge(Instinct(*weights), lessons)
    total = WINNING * (logaddexp(0, log_odds) - targets.winning[lessons] * log_odds).sum()
    for rows, each in earnings:
        total = total + ((each - targets.earnings[rows]) ** 2).sum()
    return total / len(lessons)


def fit(course: Course, start: Instinct, epochs: int = EPOCHS) -> Instinct:
    rng, batches = np.random.default_rng(0), len(course.kept) // BATCH + 1
    instinct = Instinct._make(weights.copy() for weights in start)
    descent = AdamW(instinct, [RATE * SLOWER.get(name, 1) for name in Instinct._fields], DECAY, epochs * batches)
    for _ in range(epochs):
        targets = course.targets(instinct, TRACE)
        for lessons in course.batches(rng):
            slopes = Instinct(*grad(error)(tuple(instinct), course, targets, lessons))
            descent.step(slopes._replace(cards=_ALIKE @ slopes.cards))
    return instinct
