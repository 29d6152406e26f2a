"""Count how often a turn of the card game waits for the other player, with the default doctrine and with ``ask``.

python -m benchmarks.waits [SCENARIO] [--games N]
"""

import argparse
from collections.abc import Sequence
from random import Random

import scenarios
from engine.dice import Dice
from engine.game import SIDES
from engine.rulesets import new_game, rule_set
from engine.scenario import Scenario


def waits_per_turn(scenario: Scenario, games: int, standing_orders: Sequence[str] = ()) -> float:
    """A wait is each time that the game comes to a player from the other, or at its start. ``easy`` plays both."""
    player, waits, turns = rule_set(scenario.rules).player("easy"), 0, 0
    for seed in range(games):
        dice, rng, last = Dice(str(seed).encode()), Random(seed), None
        game = new_game(scenario, dice)
        for side in SIDES:
            for order in standing_orders:
                game.apply(side, game.read(side, order), dice)
        while waiting := game.waiting_for():
            side = waiting[0]
            waits, last = waits + (side != last), side
            for action in player(game.view(side), side, rng).actions:
                game.apply(side, action, dice)
        turns += game.turn
    return waits / turns


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenario", nargs="?", default="amnias-river")
    parser.add_argument("--games", type=int, default=100)
    arguments = parser.parse_args()
    scenario = scenarios.load(arguments.scenario)
    for name, orders in (("the default doctrine", ()), ("everything on ask", rule_set(scenario.rules).live_orders)):
        print(f"{waits_per_turn(scenario, arguments.games, orders):.2f} waits a turn with {name}", flush=True)


if __name__ == "__main__":
    main()
