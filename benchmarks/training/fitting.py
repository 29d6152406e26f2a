"""From lessons to an instinct, by temporal differences and gradient descent.

Each piece's output is drawn toward what that piece went on to earn, and their sum toward what the army did. One
piece's fortunes are far less noisy than a battle's, so most is learnt from the first.
"""

import re
from collections.abc import Sequence

import numpy as np

from benchmarks.training.lessons import SIGNS, Lesson
from engine.ancients.players.arrays import Ints, Reals
from engine.ancients.players.hands import NAMES
from engine.ancients.players.instinct import Instinct

WIDTHS = (48, 16)
DISCOUNT = 0.92
"""How much a gain counts for each turn that it lies ahead."""
TRACE = 0.4
"""From the player's next turn on, how much a target goes by what happened, and not by what the instinct expects."""
PIECEWISE = 30
"""How much more one piece's error counts than the same error in the sum."""
EPOCHS, BATCH, RATE, DECAY = 8, 64, 6e-3, 0.15
RATES = Instinct(*np.array([[0.2], [1], [1], [1], [1], [0.2], [0.2], [1]], np.float32))
CARD_DOUBT = 0.03
"""How strongly what is learnt of each card is drawn toward nothing."""

_FAMILIES = [re.sub("left|right|center|light|medium|heavy|mounted-t", "", name) for name in NAMES]
_ALIKE = np.equal.outer(_FAMILIES, _FAMILIES).astype(np.float32)
"""Cards that differ only in their section or troops share one worth."""


class _Army:
    """The pieces of the side that has just played, or of the other, from every lesson."""

    def __init__(self, lessons: Sequence[Lesson], army: int) -> None:
        parts = [slice(lesson.own, None) if army else slice(lesson.own) for lesson in lessons]
        each = [(le.seen[part], le.pieces[part], le.credit[part]) for le, part in zip(lessons, parts, strict=True)]
        self.seen, self.piece, self.credit = (np.concatenate(column) for column in zip(*each, strict=True))
        self.sizes = np.array([len(pieces) for _, pieces, _ in each])
        self.starts = self.sizes.cumsum() - self.sizes
        self.lesson = np.arange(len(lessons)).repeat(self.sizes)

    def rows(self, lessons: Ints) -> tuple[Ints, Ints]:
        """Those lessons' pieces, and for each piece the place of its lesson among them."""
        sizes = self.sizes[lessons]
        place = np.arange(len(lessons)).repeat(sizes)
        return np.arange(len(place)) + (self.starts[lessons] - sizes.cumsum() + sizes)[place], place


class Course:
    def __init__(self, games: Sequence[Sequence[Lesson]]) -> None:
        lessons = [lesson for game in games for lesson in game]
        self.armies = [_Army(lessons, army) for army in (0, 1)]
        self.kept = np.array([lesson.kept for lesson in lessons], np.float32)
        self.sign = np.array([[SIGNS[lesson.side]] for lesson in lessons], np.float32)
        self.turns_left = np.concatenate([np.arange(len(game))[::-1] for game in games])
        self.earned = np.zeros((len(lessons), max(len(lesson.earned) for lesson in lessons) + 1), np.float32)
        """By lesson and piece. The last column is for the cards, which earn nothing."""
        for line, lesson in zip(self.earned, lessons, strict=True):
            line[: len(lesson.earned)] = lesson.earned

    def targets(self, instinct: Instinct, trace: float) -> Reals:
        """By lesson and piece. They look two turns on, where the instinct knows the same player's hand again."""
        expected, due = np.zeros((2, *self.earned.shape), np.float32)
        for index, army in enumerate(self.armies):
            parts = np.array_split(army.seen, len(army.seen) // 4096 + 1)
            shares = [instinct.layers(index, part.astype(np.float32).T)[-1] for part in parts]
            expected[army.lesson, army.piece] = np.concatenate(shares) + army.credit
        expected[:, -1] = self.kept @ instinct.cards
        expected *= self.sign
        for left in range(self.turns_left.max() + 1):
            now = np.flatnonzero(self.turns_left == left)
            due[now] = self.earned[now]
            if left > 0:
                due[now] += DISCOUNT * self.earned[now + 1]
            if left > 1:
                due[now] += DISCOUNT**2 * ((1 - trace) * expected[now + 2] + trace * due[now + 2])
        due *= self.sign
        for army in self.armies:
            due[army.lesson, army.piece] -= army.credit
        return due

    def gradient(self, instinct: Instinct, targets: Reals, lessons: Ints) -> Instinct:
        missed, passes = self.kept[lessons] @ instinct.cards - targets[lessons].sum(axis=1), []
        for index, army in enumerate(self.armies):
            rows, place = army.rows(lessons)
            seen = army.seen[rows].astype(np.float32).T
            first, second, shares = instinct.layers(index, seen)
            missed += np.bincount(place, shares, len(lessons))
            passes.append((place, seen, first, second, shares - targets[army.lesson[rows], army.piece[rows]]))
        slopes = []
        for index, (place, seen, first, second, errors) in enumerate(passes):
            out = (missed[place] + PIECEWISE * errors) / len(lessons)
            upper = np.outer(instinct.last[index], out) * (second > 0)
            lower = instinct.second[index].T @ upper * (first > 0)
            biases = [each.sum(axis=-1, keepdims=True) for each in (lower, upper, out)]
            slopes.append((seen @ out, lower @ seen.T, biases[0], upper @ first.T, biases[1], second @ out, biases[2]))
        cards = _ALIKE @ (missed @ self.kept[lessons]) / len(lessons) + CARD_DOUBT * instinct.cards
        return Instinct._make([*map(np.stack, zip(*slopes, strict=True)), cards])


def blank(features: int, rng: np.random.Generator) -> Instinct:
    """One that expects next to nothing of any turn."""
    first, second = WIDTHS
    shapes = [(features,), (first, features), (first, 1), (second, first), (second, 1), (second,), (1,)]
    instinct = Instinct._make([*(np.zeros((2, *s), np.float32) for s in shapes), np.zeros(len(NAMES), np.float32)])
    for weights, scale in ((instinct.first, 1), (instinct.second, 1), (instinct.last, 0.02)):
        weights += rng.normal(0, scale / weights.shape[-1] ** 0.5, weights.shape)
    return instinct


def fit(games: Sequence[Sequence[Lesson]], seed: int = 0, epochs: int = EPOCHS) -> Instinct:
    """Afresh, by AdamW with a rate that falls to nothing."""
    course, rng = Course(games), np.random.default_rng(seed)
    instinct, count = blank(course.armies[0].seen.shape[1], rng), len(course.kept)
    means, squares = ([np.zeros_like(weights) for weights in instinct] for _ in range(2))
    batches, step = max(count // BATCH, 1), 0
    for epoch in range(epochs):
        targets = course.targets(instinct, TRACE if epoch else 0.8)
        for lessons in np.array_split(rng.permutation(count), batches):
            step += 1
            rate = RATE * min(step / 100, 1) * (1 - step / (epochs * batches + 1))
            slopes = course.gradient(instinct, targets, lessons)
            for weights, slope, mean, square, pace in zip(instinct, slopes, means, squares, RATES, strict=True):
                mean += 0.1 * (slope - mean)
                square += 0.01 * (slope**2 - square)
                weights -= rate * pace * (mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-8) + DECAY * weights)
    return instinct
