"""What holds in every game of every built-in battle, whatever the players do."""

import pytest

import scenarios
from tests.engine.playing import play

BATTLES = [(battle.id, option) for battle in scenarios.built_in() for option in (None, *battle.options)]


@pytest.mark.parametrize(("battle", "option"), BATTLES)
def test_a_random_game_ends_offers_only_what_is_legal_and_survives_copying_and_storing(battle, option):
    game, story = play(scenarios.load(battle, [option] if option else []), seed=1, care=0.03)
    assert story
    assert game.outcome().reason
    assert type(game).load(game.scenario, game.dump()).outcome() == game.outcome()
