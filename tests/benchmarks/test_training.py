"""The self-play that the card game's instinct is learnt from."""

from random import Random

import numpy as np
import pytest

from benchmarks.training import fitting
from benchmarks.training.lessons import practise
from benchmarks.training.setups import practice_battle
from engine.ancients.players.instinct import Instinct, learnt


@pytest.fixture(scope="module")
def games():
    return [practise(None, f"test/{number}") for number in range(3)]


def squared_error(course, instinct, targets):
    whole, pieces = course.kept @ instinct.cards - targets.sum(axis=1), 0
    for index, army in enumerate(course.armies):
        shares = instinct.layers(index, army.seen.astype(float).T)[-1]
        whole += np.bincount(army.lesson, shares)
        pieces += ((shares - targets[army.lesson, army.piece]) ** 2).sum()
    return ((whole**2).sum() + fitting.PIECEWISE * pieces) / (2 * len(whole))


def test_the_battles_held_out_are_never_practised():
    titles = {practice_battle(Random(seed)).title.split(",")[0] for seed in range(60)}
    assert {"Practice", "Cannae"} <= titles
    assert not titles & {"Lechaeum", "Trebia", "Zama"}


def test_the_shipped_instinct_foresees_more_than_a_blank_one(games):
    course = fitting.Course(games)
    blank = fitting.blank(learnt().direct.shape[1], np.random.default_rng(0))
    outcomes = course.targets(blank, trace=1)
    assert squared_error(course, learnt(), outcomes) < 0.9 * squared_error(course, blank, outcomes)


@pytest.mark.parametrize("name", [name for name in Instinct._fields if name != "cards"])
def test_the_gradient_is_the_slope_of_the_error(games, name):
    course, instinct = fitting.Course(games), Instinct._make(weights.astype(float) for weights in learnt())
    targets = course.targets(learnt(), trace=1).astype(float)
    slope = getattr(course.gradient(instinct, targets, np.arange(len(targets))), name)
    step = 1e-7 * slope / np.linalg.norm(slope)
    higher, lower = (instinct._replace(**{name: getattr(instinct, name) + each}) for each in (step, -step))
    rise = squared_error(course, higher, targets) - squared_error(course, lower, targets)
    assert rise / 2e-7 == pytest.approx(np.linalg.norm(slope), rel=0.01)


def test_fitting_learns_its_lessons(games):
    course = fitting.Course(games)
    before, after = fitting.fit(games, epochs=0), fitting.fit(games, epochs=150)
    outcomes = course.targets(after, fitting.TRACE)
    assert squared_error(course, after, outcomes) < 0.8 * squared_error(course, before, outcomes)
