"""One game between two computer players. ``hexarch simulate`` and the benchmarks share it."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple, TypeAlias

from bot.record import mix
from engine.dice import Dice
from engine.game import BOTTOM, SIDES, TOP, Event, Game, Outcome, Score
from engine.players import Player
from engine.rulesets import new_game
from engine.scenario import Scenario

MAX_TURNS = 3_000
MAX_PLANS_IN_A_TURN = 3_000

Watcher: TypeAlias = Callable[[Game[Any], Sequence[Event]], None]
"""Is shown the set-up, and then the position and the events at the end of each turn."""


class Result(NamedTuple):
    outcome: Outcome | None
    """None when the game stalled: it passed one of the limits above, and was stopped."""
    turns: int
    decisions: int
    """Every action taken, even where it was the only option."""
    scores: tuple[Score, Score]


def play_out(scenario: Scenario, players: Sequence[Player], seed: str, watch: Watcher | None = None) -> Result:
    """Play a whole game. *players* are the bottom side's and the top side's, and see only their views."""
    dice = Dice(mix(seed, []))
    game = new_game(scenario, dice)
    whims = [Random(f"{seed}/{side}") for side in SIDES]
    turn, events, decisions, plans = game.turn, list[Event](), 0, 0
    if watch:
        watch(game, [])
    while (sides := game.waiting_for()) and turn <= MAX_TURNS and plans < MAX_PLANS_IN_A_TURN:
        side = sides[0]
        for action in players[side](game.view(side), side, whims[side]).actions:
            events += game.apply(side, action, dice)
            decisions += 1
        plans += 1
        if game.turn != turn or (watch and game.outcome()):
            if watch:
                watch(game, events)
            turn, events, plans = game.turn, [], 0
    return Result(game.outcome(), game.turn, decisions, (game.score(BOTTOM), game.score(TOP)))
