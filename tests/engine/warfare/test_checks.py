"""Scenario files that are wrong, and odd ones that are right."""

import re
from functools import reduce
from operator import getitem
from pathlib import Path
from random import Random

import pytest

import scenarios
from bot.match import Match, split_orders
from engine.dice import Dice
from engine.players import LEVELS
from engine.warfare.ruleset import RULES
from engine.warfare.scenario import WarfareScenario
from tests.engine.warfare.table import Table, battle_data

ROME = ("sides", "rome")


@pytest.mark.parametrize(
    ("key", "value", "reason"),
    [
        (("map", "B"), "." * 40, "Row B is too long"),
        (("map", "B"), ". . ?", "'?' is not a kind of ground"),
        (("roads",), [["A1"]], "at least two hexes"),
        (("roads",), [["A1", "C1"]], "has a gap"),
        (("roads",), [["A1", "A2", "A1"]], "twice"),
        (("roads",), [["A15", "A16"]], "'A16' is not a hex"),
        (("heads",), [{"name": "A", "summit": "P1"}], "'P1' is not a hex"),
        (("heads",), [{"name": "A", "summit": "G1"}, {"name": "B", "summit": "G1"}], "already part"),
        (("heads",), [{"name": "A", "summit": "G1"}, {"name": "A", "summit": "G2"}], "Two Heads"),
        ((*ROME, "units", "at-C5", "type"), "hastatii", "Did you mean 'hastati'"),
        ((*ROME, "units", "at-C5", "general"), "caesar", "not a general of this side"),
        ((*ROME, "units", "at-C5", "zone"), "rear", "not a zone of this side"),
        ((*ROME, "units", "at-C5", "name"), "B2 bombers", "not a hex's name"),
        ((*ROME, "units", "at-C5", "name"), "AT a15!", "reads the same"),
        ((*ROME, "generals", "chief", "with"), "at-K5", "not a unit of his side"),
        ((*ROME, "zones", "more"), {"hexes": "C4-C6"}, "C5 is also in"),
        ((*ROME, "zones", "more"), {"hexes": "K4-K6"}, "K5 is also in"),
        ((*ROME, "zones", "more"), {"hexes": "D4-E6"}, "a run such as"),
        ((*ROME, "deployment", "at-C5"), "C6", "outside the zone"),
        ((*ROME, "deployment", "at-C5"), "A15", "already holds"),
        ((*ROME, "deployment", "ghosts"), "C5", "not a unit of this side"),
        ((*ROME, "deployment"), {"at-A15": "A15"}, "has no hex to start in"),
    ],
)
def test_an_inconsistent_file_is_told_what_is_wrong(key, value, reason):
    data = battle_data({"C5": "hastati"}, {"K5": "phalanx"})
    reduce(getitem, key[:-1], data)[key[-1]] = value
    (problem,) = WarfareScenario.model_validate(data).problems()
    assert reason in problem.reason
    assert problem.key[0] == key[0]


def test_a_scenario_can_change_the_numbers():
    numbers = {"rates": {"close-foot": {"tactical": 15, "strategic": 20}}}
    assert Table({"C5": "phalanx"}, numbers=numbers).play("advance C5 K5").steps("C5") == 3


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("ground", [{"G": "-"}, dict.fromkeys("ABCDEFGHIJKLMNO", "*")])
def test_a_table_with_no_heads_and_no_easy_way_across_can_be_played_out(ground, level):
    table = Table({"E5": "elephants column", "F2": "velites"}, {"H5": "light-horse"}, ground, turns=6)
    game, dice = table.game, Dice(b"odd")
    while sides := game.waiting_for():
        for action in RULES.player(level)(game.view(sides[0]), sides[0], Random(0)).actions:
            game.apply(sides[0], game.read(sides[0], game.write(sides[0], action)), dice)
    assert game.outcome()


def examples(language):
    manual = (Path(__file__).parents[3] / "docs" / "warfare.md").read_text(encoding="utf-8")
    return re.findall(f"```{language}\n(.*?)```", manual, re.DOTALL)


def test_the_manuals_scenario_is_sound():
    (text,) = examples("toml")
    assert scenarios.parse(text.encode()).side_ids == ("athens", "sparta")


def test_the_manuals_script_plays_a_turn():
    match = Match.start(scenarios.load("kynoskephalai"), Dice(b""))
    for line in examples("text")[0].splitlines():
        side, orders = line.split(":")
        for order in split_orders(orders):
            match.give(match.game.scenario.side_ids.index(side), order)
    assert match.game.turn == 2
