"""The self-play that the card game's instinct is learnt from."""

from random import Random

import numpy as np
import pytest

from benchmarks.training import fitting
from benchmarks.training.course import Course
from benchmarks.training.lessons import SIGNS, practise
from benchmarks.training.setups import practice_battle
from engine.ancients.players.instinct import DISCOUNT, learnt


@pytest.fixture(scope="module")
def games():
    return [practise(None, f"test/{number}") for number in range(3)]


@pytest.fixture(scope="module")
def course(games):
    return Course(games)


def error(instinct, course, targets):
    return fitting.error(instinct, course, targets, np.arange(len(course.kept)))


def test_the_battles_held_out_are_never_practised():
    titles = {practice_battle(Random(seed)).title.split(",")[0] for seed in range(60)}
    assert {"Practice", "Cannae"} <= titles
    assert not titles & {"Lechaeum", "Trebia", "Zama"}


def test_with_a_full_trace_a_lessons_target_is_what_its_side_went_on_to_earn(games, course):
    first = games[0][0]
    earned = sum(DISCOUNT ** (lesson.turn - first.turn) * lesson.earned.sum() for lesson in games[0])
    expected = SIGNS[first.side] * earned - first.credit.sum()
    assert course.targets(learnt(), trace=1)[1][0] == pytest.approx(expected, abs=1e-4)


def test_a_lesson_is_judged_alike_alone_and_among_larger_armies(course):
    every = np.arange(len(course.kept))
    together = sum(shares.sum(axis=0) for shares in course.shares(learnt(), course.rows(every)))
    alone = [sum(shares.sum() for shares in course.shares(learnt(), course.rows(one))) for one in every[:, None]]
    assert together == pytest.approx(alone, abs=1e-4)


def test_the_shipped_instinct_foresees_more_than_a_blank_one(course):
    blank = fitting.blank(course.seen.shape[1], np.random.default_rng(0))
    outcomes = course.targets(blank, trace=1)
    assert error(learnt(), course, outcomes) < 0.9 * error(blank, course, outcomes)


def test_fitting_learns_its_lessons(course):
    before, after = (fitting.fit(course, None, epochs=epochs) for epochs in (0, 60))
    outcomes = course.targets(after, fitting.TRACE)
    assert error(after, course, outcomes) < 0.8 * error(before, course, outcomes)
