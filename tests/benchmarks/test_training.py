"""The practice that the card game's instincts are learnt from."""

from random import Random

import numpy as np
import pytest

from benchmarks.training import fitting
from benchmarks.training.course import Course
from benchmarks.training.lessons import DISCOUNT, Story, practise
from benchmarks.training.setups import practice_battle
from engine.ancients.players.instinct import learnt

each_instinct = pytest.mark.parametrize("level", fitting.SHAPES)


@pytest.fixture(scope="module")
def stories():
    return [story for number in range(4) for story in practise(None, None, f"test/{number}")]


@pytest.fixture(scope="module")
def course(stories):
    return Course(stories)


def error(instinct, course, targets):
    return fitting.error(instinct, course, targets, np.arange(len(course.kept)))


def test_the_battles_held_out_are_never_practised():
    titles = {practice_battle(Random(seed)).title.split(",")[0] for seed in range(60)}
    assert {"Practice", "Cannae"} <= titles
    assert not titles & {"Lechaeum", "Trebia", "Zama"}


def test_self_play_gives_a_winners_story_and_a_losers_and_a_rival_gives_none_of_its_own(stories):
    assert sorted(story.result for story in stories[:2]) == [0, 1]
    assert len(practise(None, "easy", "test/0")) == 1


def test_a_skirmish_that_ends_with_an_army_wiped_out_is_learnt_from():
    assert {story.result for story in practise(None, None, "r16")} == {0, 1}


def test_with_a_full_trace_the_pieces_targets_add_up_to_what_the_side_went_on_to_earn(stories, course):
    first, *_ = lessons = stories[0].lessons
    earned = sum(DISCOUNT ** (lesson.turn - first.turn) * lesson.earned[first.pieces].sum() for lesson in lessons)
    targets = course.targets(learnt("normal"), trace=1).earnings[: len(first.pieces)]
    assert targets.sum() == pytest.approx(earned - first.credit.sum(), abs=1e-4)


@pytest.mark.parametrize("luck", [-0.05, 0, 0.05])
def test_with_a_full_trace_a_win_counts_for_less_the_luckier_it_was(stories, luck):
    lessons = [lesson._replace(luck=luck) for lesson in stories[0].lessons]
    winning = Course([Story(lessons, 1)]).targets(learnt("normal"), trace=1).winning
    assert (np.sign(1 - winning) == np.sign(luck)).all()


@each_instinct
def test_a_lesson_is_judged_alike_alone_and_among_larger_armies(course, level):
    every = np.arange(0, len(course.kept), 3)
    alone = [course.judge(learnt(level), one)[0][0] for one in every[:, None]]
    assert course.judge(learnt(level), every)[0] == pytest.approx(alone, abs=1e-4)


@each_instinct
def test_the_shipped_instinct_has_the_trainers_shape_and_foresees_more_than_a_blank_one(course, level):
    blank = fitting.blank(level, course.seen.shape[1])
    assert [each.shape for each in learnt(level)] == [each.shape for each in blank]
    outcomes = course.targets(blank, trace=1)
    assert error(learnt(level), course, outcomes) < 0.95 * error(blank, course, outcomes)


def test_fitting_learns_its_lessons(course):
    before = fitting.blank("normal", course.seen.shape[1])
    after = fitting.fit(course, before, epochs=150)
    outcomes = course.targets(after, trace=1)
    assert error(after, course, outcomes) < 0.8 * error(before, course, outcomes)
