"""A game keeps its pieces' options between decisions. A copy keeps none, so the two must always agree."""

from itertools import product
from random import Random

import pytest

import scenarios
from engine.ancients.acting import Acting
from engine.ancients.actions import END
from engine.ancients.ruleset import RULES
from engine.dice import Dice
from engine.game import SIDES
from engine.rulesets import new_game
from tests.engine.ancients.test_crowded_games import crowded


@pytest.mark.parametrize("battle", ["amnias-river", "thames", "carrhae"])
def test_kept_options_and_paths_are_those_worked_out_afresh(battle):
    dice, twin_dice, rng = Dice(b"kept"), Dice(b"kept"), Random(1)
    game = new_game(scenarios.load(battle), Dice(b"deal"))
    while sides := game.waiting_for():
        options = game.options(sides[0])
        assert options == game.copy().options(sides[0])
        action, twin = rng.choice(options), game.copy()
        assert game.apply(sides[0], action, dice) == twin.apply(sides[0], action, twin_dice)


@pytest.mark.parametrize("seed", range(3))
def test_playing_ahead_on_a_view_leaves_the_games_options_alone(seed):
    dice, rng = Dice(b"%d" % seed), Random(seed)
    game = new_game(crowded(seed), dice)
    for side, order in product(SIDES, RULES.live_orders):
        game.apply(side, game.read(side, order), dice)
    while sides := game.waiting_for():
        view, other_dice = game.view(sides[0]), Dice(rng.randbytes(8))
        while view.waiting_for() == sides or isinstance(view.question, Acting):
            (side,) = view.waiting_for()
            if (action := rng.choice(view.options(side))) == END:
                break
            view.apply(side, action, other_dice)
        options = game.options(sides[0])
        assert options == game.copy().options(sides[0])
        game.apply(sides[0], rng.choice(options), dice)
