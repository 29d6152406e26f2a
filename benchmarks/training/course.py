"""Many games' lessons as arrays, and what the instinct ought to have expected in each."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from benchmarks.training.lessons import DISCOUNT, Story
from engine.ancients.board import OFF
from engine.ancients.players.arrays import Ints, Reals
from engine.ancients.players.chances import Race, chance
from engine.ancients.players.instinct import Army, Instinct

BATCH = 128


class Verdicts(NamedTuple):
    earnings: Reals
    """By row."""
    winning: Reals
    """The chance of it, by lesson."""


class Course:
    """Each piece in each lesson has a *row*. One more row, the last, stands for no piece."""

    def __init__(self, stories: Sequence[Story]) -> None:
        self._lessons = lessons = [lesson for story in stories for lesson in story.lessons]
        self.seen = np.concatenate([*(lesson.seen for lesson in lessons), 0 * lessons[0].seen[:1]])
        self.at = np.concatenate([*(lesson.at for lesson in lessons), [OFF]])
        self.credit = np.concatenate([*(lesson.credit for lesson in lessons), [0]], dtype=np.float32)
        self.kept = np.array([lesson.kept for lesson in lessons], np.float32)
        self._race = Race(*(np.hstack(field) for field in zip(*(lesson.race for lesson in lessons), strict=True)))
        self._sizes = np.array([lesson.aims[0].shape for lesson in lessons])
        self._starts = self._sizes.cumsum().reshape(-1, 2) - self._sizes
        self._whose = (
            np.arange(len(lessons)).repeat(self._sizes.sum(axis=1)),
            np.concatenate([lesson.pieces for lesson in lessons]),
        )
        self._left = np.concatenate([np.arange(len(story.lessons))[::-1] for story in stories])
        self._results = np.array([story.result for story in stories for _ in story.lessons])
        self._turns = np.array([lesson.turn for lesson in lessons])
        self._luck = np.array([lesson.luck for lesson in lessons])
        self._earned = np.zeros((len(lessons), max(len(lesson.earned) for lesson in lessons)), np.float32)
        for line, lesson in zip(self._earned, lessons, strict=True):
            line[: len(lesson.earned)] = lesson.earned

    def batches(self, rng: np.random.Generator) -> Iterator[Ints]:
        """Every lesson once, among others with about as many pieces."""
        order = np.argsort(self._sizes.max(axis=1) + rng.normal(0, 1, len(self._sizes)))
        batches = np.array_split(order, len(order) // BATCH + 1)
        return (batches[number] for number in rng.permutation(len(batches)))

    def judge(self, instinct: Instinct, lessons: Ints) -> tuple[Reals, list[tuple[Ints, Reals]]]:
        """The log odds of winning; and for each army, by piece and lesson, its rows and their earnings."""
        rows, armies, widest = [], [], self._sizes[lessons].max(axis=0)
        for army, (starts, sizes) in enumerate(zip(self._starts[lessons].T, self._sizes[lessons].T, strict=True)):
            pieces = np.arange(widest[army])[:, None]
            rows.append(each := np.where(pieces < sizes, starts + pieces, -1))
            aims = np.zeros((len(lessons), widest[army], widest[1 - army]), np.float32)
            for padded, own in zip(aims, (self._lessons[number].aims[army] for number in lessons), strict=True):
                padded[: own.shape[0], : own.shape[1]] = own
            armies.append(Army(np.moveaxis(self.seen[each].astype(np.float32), -1, 0), self.at[each], aims))
        shares = instinct.shares(armies)
        value = self.kept[lessons] @ instinct.cards
        for each, share in zip(rows, shares, strict=True):
            value = value + (self.credit[each] + share[0]).sum(axis=0)
        log_odds = Race(self._race.lead[lessons], self._race.needs[:, lessons]).log_odds(instinct, value)
        return log_odds, [(each, share[1]) for each, share in zip(rows, shares, strict=True)]

    def targets(self, instinct: Instinct, trace: float) -> Verdicts:
        """*trace* says how far they go by what happened, and not by what *instinct* expects at the next lesson."""
        guess = Verdicts(np.zeros(len(self.at), np.float32), np.zeros(len(self.kept)))
        for lessons in self.batches(np.random.default_rng(0)):
            log_odds, earnings = self.judge(instinct, lessons)
            guess.winning[lessons] = chance(log_odds)
            for rows, each in earnings:
                guess.earnings[rows] = each
        expected, due = np.zeros_like(self._earned), self._earned.copy()
        expected[self._whose] = (guess.earnings + self.credit)[:-1]
        # Luck is nothing on average, so leaving it out changes no target's mean, and takes away much of its noise.
        winning = -self._luck * self._race.stake(instinct) * guess.winning * (1 - guess.winning)
        winning += self._results * (self._left == 0)
        for left in range(1, self._left.max() + 1):
            then = (now := np.flatnonzero(self._left == left)) + 1
            discount = DISCOUNT ** (self._turns[then] - self._turns[now])[:, None]
            due[now] += discount * ((1 - trace) * expected[then] + trace * due[then])
            winning[now] += (1 - trace) * guess.winning[then] + trace * winning[then]
        return Verdicts(np.append(due[self._whose], np.float32(0)) - self.credit, winning)
