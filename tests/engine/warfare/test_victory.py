"""The Heads, the score and the end of the game."""

import pytest

from engine.warfare import victory
from engine.warfare.events import HeadChanged
from tests.engine.warfare.table import MACEDON, ROME, Table

HEADS = [{"name": "Head", "summit": ["G5", "G6", "G7"]}]
FOUR = dict.fromkeys(("C1", "C3", "C5", "C7"), "hastati")
FOUR_MORE = dict.fromkeys(("K1", "K3", "K5", "K7"), "hastati")


def without(table, *starts):
    for start in starts:
        table.position.remove(table[start])
    return table.play().game.outcome()


def test_w30_an_army_breaks_on_losing_two_fifths_of_its_formed_units():
    table = Table({**FOUR, "C9": "velites"}, numbers={})
    assert without(table, "C1", "C9") is None
    assert without(table, "C3").winner == MACEDON
    assert table.game.waiting_for() == ()


def test_w30_the_game_ends_after_turn_fourteen():
    table = Table()
    outcomes = [table.play().game.outcome() for _ in range(14)]
    assert outcomes[:13] == [None] * 13
    assert (outcomes[13].winner, table.game.turn) == (None, 14)


@pytest.mark.parametrize(
    ("rome", "macedon", "holder"),
    [
        ({"G5": "velites"}, {"H5": "phalanx"}, ROME),
        ({"F5": "hastati"}, {}, None),
        ({"G5": "hastati"}, {"G7": "phalanx"}, MACEDON),
        ({"G5": "hastati", "G6": "hastati"}, {"G7": "phalanx"}, ROME),
        ({"G5": "thureophoroi", "G6": "velites"}, {"G7": "tribesmen"}, MACEDON),
        ({"G5": "hastati"}, {"G7": "hastati"}, None),
    ],
)
def test_w31_a_head_goes_to_the_most_points_on_its_summit_then_the_best_unit(rome, macedon, holder):
    assert victory.holders(Table(rome, macedon, heads=HEADS).position) == [holder]


def test_w31_only_surviving_stands_count():
    table = Table({"G5": "hastati"}, {"G7": "phalanx"}, heads=HEADS)
    table["G7"].figures = 16
    assert victory.holders(table.position) == [ROME]


def test_w31_a_head_counts_only_for_whoever_is_on_it_when_the_game_ends():
    table = Table({"F5": "hastati"}, heads=HEADS, turns=2).play("advance F5 G5")
    assert (table.told(HeadChanged), table.game.score(ROME).points) == ([HeadChanged(0, ROME, None)], 100)
    assert table.play("advance G5 F5").game.outcome().winner is None
    assert Table({"F5": "hastati"}, heads=HEADS, turns=1).play("advance F5 G5").game.outcome().winner == ROME


def test_w32_a_side_scores_its_heads_and_the_enemy_stands_lost():
    table = Table({"G5": "hastati"}, {"K5": "hastati", "K9": "velites"}, heads=HEADS, turns=1)
    table["K5"].figures -= 7
    assert without(table, "K9").winner == ROME
    assert (table.game.score(ROME), table.game.score(MACEDON)) == ((100 + 13 + 20, 0), (0, 5))


def test_w32_a_broken_army_that_leads_only_draws():
    heads = [{**HEADS[0], "points": 500}]
    outcome = without(Table({**FOUR, "G5": "velites"}, heads=heads, numbers={}), "C1", "C3")
    assert (outcome.winner, outcome.reason) == (None, "The army of Rome broke, but led by 500 points to 130.")


def test_w32_it_is_a_draw_if_both_armies_break():
    assert without(Table(FOUR, FOUR_MORE, numbers={}), "C1", "C3", "K1", "K3", "K5").winner is None
