"""Many games' lessons as arrays, and what the instinct ought to have expected in each."""

from collections.abc import Iterator, Sequence

import numpy as np

from benchmarks.training.lessons import SIGNS, Lesson
from engine.ancients.board import OFF
from engine.ancients.players.arrays import Ints, Reals
from engine.ancients.players.instinct import DISCOUNT, Army, Instinct

BATCH = 64


class Course:
    """Each piece in each lesson has a *row*. One more row, the last, stands for no piece."""

    def __init__(self, games: Sequence[Sequence[Lesson]]) -> None:
        lessons = [lesson for game in games for lesson in game]
        self.seen = np.concatenate([*(lesson.seen for lesson in lessons), 0 * lessons[0].seen[:1]])
        self.at = np.concatenate([*(lesson.at for lesson in lessons), [OFF]])
        self.credit = np.concatenate([lesson.credit for lesson in lessons])
        self.kept = np.array([lesson.kept for lesson in lessons], np.float32)
        self._sizes = np.array([(lesson.own, len(lesson.pieces) - lesson.own) for lesson in lessons])
        self._starts = self._sizes.cumsum().reshape(-1, 2) - self._sizes
        self._whose = (
            np.arange(len(lessons)).repeat(self._sizes.sum(axis=1)),
            np.concatenate([lesson.pieces for lesson in lessons]),
        )
        self._signs = np.array([[SIGNS[lesson.side]] for lesson in lessons], np.float32)
        self._left = np.concatenate([np.arange(len(game))[::-1] for game in games])

        # A lesson looks on to the same side's next, since only there does the instinct know that side's hand.
        self._next, self._discount = np.arange(len(lessons)), np.zeros((len(lessons), 1), np.float32)
        self._earned = np.zeros((len(lessons), max(len(lesson.earned) for lesson in lessons) + 1), np.float32)
        """Until then, by lesson and piece. The last column is for the cards, which earn nothing."""
        for now, lesson in enumerate(lessons):
            for then in range(now, now + self._left[now] + 1):
                discount = DISCOUNT ** (lessons[then].turn - lesson.turn)
                if then > now and lessons[then].side == lesson.side:
                    self._next[now], self._discount[now] = then, discount
                    break
                self._earned[now, : len(lesson.earned)] += discount * lessons[then].earned

    def batches(self, rng: np.random.Generator) -> Iterator[Ints]:
        """Every lesson once, among others with about as many pieces."""
        order = np.argsort(self._sizes.max(axis=1) + rng.normal(0, 1, len(self._sizes)))
        batches = np.array_split(order, len(order) // BATCH + 1)
        return (batches[number] for number in rng.permutation(len(batches)))

    def rows(self, lessons: Ints) -> list[Ints]:
        """For each army, by piece and lesson."""
        found = []
        for starts, sizes in zip(self._starts[lessons].T, self._sizes[lessons].T, strict=True):
            pieces = np.arange(sizes.max())[:, None]
            found.append(np.where(pieces < sizes, starts + pieces, -1))
        return found

    def shares(self, instinct: Instinct, rows: Sequence[Ints]) -> list[Reals]:
        return instinct.shares([Army(self.seen[each.ravel()].astype(np.float32).T, self.at[each]) for each in rows])

    def targets(self, instinct: Instinct, trace: float) -> tuple[Reals, Reals]:
        """By row, and by lesson. *trace* says how far they go by what happened, and not by what *instinct* expects."""
        shares = np.zeros(len(self.at), np.float32)
        for rows in map(self.rows, self.batches(np.random.default_rng(0))):
            shares[np.vstack(rows)] = np.vstack(self.shares(instinct, rows))
        expected, due = np.zeros((2, *self._earned.shape), np.float32)
        expected[self._whose], expected[:, -1] = shares[:-1] + self.credit, self.kept @ instinct.cards
        expected *= self._signs
        for left in range(self._left.max() + 1):
            then = self._next[now := np.flatnonzero(self._left == left)]
            due[now] = self._earned[now] + self._discount[now] * ((1 - trace) * expected[then] + trace * due[then])
        due *= self._signs
        due[self._whose] -= self.credit
        return np.append(due[self._whose], np.float32(0)), due.sum(axis=1)
