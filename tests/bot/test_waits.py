"""A turn takes one sitting. ``benchmarks/waits.py`` measures it over more games."""

import scenarios
from benchmarks.waits import waits_per_turn
from engine.rulesets import rule_set


def test_doctrine_makes_a_turn_one_wait_where_asking_makes_it_several():
    scenario = scenarios.load("lechaeum")
    assert waits_per_turn(scenario, 3) == 1
    assert waits_per_turn(scenario, 3, rule_set("ancients").live_orders) > 2
