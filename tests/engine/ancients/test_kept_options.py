"""A game keeps its pieces' options between decisions. A copy keeps none, so the two must always agree."""

from random import Random

import pytest

import scenarios
from engine.dice import Dice
from engine.rulesets import new_game


@pytest.mark.parametrize("battle", ["amnias-river", "thames", "carrhae"])
def test_kept_options_and_paths_are_those_worked_out_afresh(battle):
    dice, twin_dice, rng = Dice(b"kept"), Dice(b"kept"), Random(1)
    game = new_game(scenarios.load(battle), Dice(b"deal"))
    while sides := game.waiting_for():
        options = game.options(sides[0])
        assert options == game.copy().options(sides[0])
        action, twin = rng.choice(options), game.copy()
        assert game.apply(sides[0], action, dice) == twin.apply(sides[0], action, twin_dice)
