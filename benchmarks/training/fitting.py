"""From a course of lessons to an instinct, by temporal differences and gradient descent.

Each piece's share is drawn toward what that piece went on to earn, and their sum toward what the army did. One
piece's fortunes are far less noisy than a battle's, so most is learnt from the first.
"""

import re
from typing import Any

import numpy as np
from autograd import grad

from benchmarks.descent import AdamW
from benchmarks.training.course import BATCH, Course
from engine.ancients.players.arrays import Ints, Reals
from engine.ancients.players.hands import NAMES
from engine.ancients.players.instinct import RADII, Instinct

WIDTHS = (64, 12, 48)
"""Of the first layer, of a report, and of the second layer."""
TRACE = 0.5
PIECEWISE = 30
"""How much more one piece's error counts than the same error in the sum."""
EPOCHS, RATE, DECAY = 6, 6e-3, 0.2
SLOWER = {"direct": 0.2, "last": 0.2}
CARD_DOUBT = 0.03
"""How strongly what is learnt of each card is drawn toward nothing."""

_FAMILIES = [re.sub("left|right|center|light|medium|heavy|mounted-t", "", name) for name in NAMES]
_ALIKE = np.equal.outer(_FAMILIES, _FAMILIES).astype(np.float32)
"""Cards that differ only in their section or troops share one worth."""


def blank(features: int, rng: np.random.Generator) -> Instinct:
    """One that expects next to nothing of any turn."""
    first, report, second = WIDTHS

    def weights(*shape: int, scale: float = 0) -> Reals:
        return rng.normal(0, scale / shape[-1] ** 0.5, (2, *shape)).astype(np.float32)

    return Instinct(
        direct=weights(features),
        first=weights(first, features, scale=1),
        first_bias=weights(first, 1),
        report=weights(report, first, scale=1),
        second=weights(second, first, scale=1),
        friends=weights(second, report * len(RADII), scale=0.5),
        foes=weights(second, report * len(RADII), scale=0.5),
        second_bias=weights(second, 1),
        last=weights(second, scale=0.02),
        cards=np.zeros(len(NAMES), np.float32),
    )


def error(weights: tuple[Reals, ...], course: Course, targets: tuple[Reals, Reals], lessons: Ints) -> Any:
    """The mean squared error in those lessons."""
    instinct, rows = Instinct(*weights), course.rows(lessons)
    whole, pieces = course.kept[lessons] @ instinct.cards - targets[1][lessons], 0
    for shares, each in zip(course.shares(instinct, rows), rows, strict=True):
        whole, pieces = whole + shares.sum(axis=0), pieces + ((shares - targets[0][each]) ** 2).sum()
    return ((whole**2).sum() + np.float32(PIECEWISE) * pieces) / np.float32(len(lessons))


def fit(course: Course, teacher: Instinct | None, seed: int = 0, epochs: int = EPOCHS) -> Instinct:
    """Afresh. The *teacher* judges where each lesson led, until the new instinct can."""
    rng, batches = np.random.default_rng(seed), len(course.kept) // BATCH + 1
    instinct = blank(course.seen.shape[1], rng)
    targets = course.targets(teacher, TRACE) if teacher else course.targets(instinct, trace=1)
    descent = AdamW(instinct, [RATE * SLOWER.get(name, 1) for name in Instinct._fields], DECAY, epochs * batches)
    for epoch in range(epochs):
        if epoch and epoch % 2 == 0:
            targets = course.targets(instinct, TRACE)
        for lessons in course.batches(rng):
            *slopes, cards = grad(error)(tuple(instinct), course, targets, lessons)
            descent.step([*slopes, _ALIKE @ cards + 2 * CARD_DOUBT * instinct.cards])
    return instinct
