"""A damaged file either plays or gets a clear error."""

from collections import Counter
from random import Random

import pytest

import scenarios
from engine.dice import Dice
from engine.rulesets import NAMES, new_game
from renders.presenter import presenter
from tests.scenarios.mutations import mutate_bytes, mutate_data


def try_mutant(listing, seed, decisions):
    rng = Random(seed)
    mutant = rng.choice([mutate_bytes, mutate_data, mutate_data])(scenarios.source(listing.id), rng)
    try:
        scenario = scenarios.parse(mutant, [option for option in listing.options if rng.random() < 0.5])
    except scenarios.ScenarioError as error:
        lines = str(error).splitlines()
    else:
        play(scenario, rng, decisions)
        return "played"
    assert lines
    assert all(len(line) < 1000 and "Input should" not in line for line in lines), lines
    return "refused"


def play(scenario, rng, decisions):
    assert scenarios.restore(scenario.dump()) == scenario
    dice, events = Dice(b"mutant"), []
    game = new_game(scenario, dice)
    while (sides := game.waiting_for()) and (decisions := decisions - 1):
        events += game.apply(sides[0], rng.choice(game.options(sides[0])), dice)
    words = presenter(scenario.rules)
    assert words.briefing(scenario)
    assert words.scene(game.view(None), events).title


@pytest.mark.parametrize("rules", NAMES)
def test_a_damaged_file_plays_or_gets_a_clear_error(rules):
    battles = [listing for listing in scenarios.built_in() if listing.rules == rules]
    fates = Counter(try_mutant(battles[seed % len(battles)], seed, decisions=30) for seed in range(80))
    assert min(fates["played"], fates["refused"]) >= 3
