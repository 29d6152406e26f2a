"""Random play through the ``Game`` interface alone, checking at each decision what must always hold."""

import json
from copy import copy
from random import Random

from engine.dice import Dice
from engine.game import SIDES
from engine.rulesets import dump_events, new_game, rule_set

MOST_DECISIONS = 50_000


def through_json(data):
    return json.loads(json.dumps(data))


def play(scenario, seed, *, care, between=lambda game, rng: None, audit=lambda game, rng: None):
    """Play to the end, and give the game and its events.

    :param care: the share of decisions that get the slow checks, *audit* among them.
    :param between: called before every decision.
    """
    rng, dice, story = Random(seed), Dice(str(seed).encode()), []
    game = new_game(scenario, dice)
    for _ in range(MOST_DECISIONS):
        if not (sides := game.waiting_for()):
            break
        between(game, rng)
        side = rng.choice(sides)
        options = game.options(side)
        assert options, "a dead end"
        action = rng.choice(options)
        if rng.random() < care:
            audit(game, rng)
            _check_offers(game, side, [action, *rng.sample(list(options), min(len(options), 4))])
            game, events = _apply_with_twins(game, side, action, dice)
        else:
            events = game.apply(side, action, dice)
        story += events
    assert game.outcome(), "the game did not end"
    assert not any(game.options(side) for side in SIDES)
    assert rule_set(scenario.rules).load_events(through_json(dump_events(story))) == story
    return game, story


def _check_offers(game, side, actions):
    before, view = game.dump(), game.view(side)
    assert list(view.options(side)) == list(game.options(side))
    for action in actions:
        assert game.read(side, view.write(side, action)) == action
    assert game.dump() == before, "asking changed the game"


def _apply_with_twins(game, side, action, dice):
    """Carry the action out on a copy, on the game and on a reloaded game, and go on with the last."""
    before, twin = game.dump(), game.copy()
    loaded = type(game).load(game.scenario, through_json(before))
    assert loaded.dump() == before
    events = twin.apply(side, action, copy(dice))
    assert game.dump() == before, "a copy changed its original"
    assert game.apply(side, action, copy(dice)) == events
    assert loaded.apply(side, action, dice) == events
    assert loaded.dump() == game.dump() == twin.dump()
    return loaded, events
