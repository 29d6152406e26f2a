"""Morale tests, and the risk to generals."""

import pytest

from engine.game import Refusal
from engine.warfare.events import GeneralRisked, MoraleTested
from engine.warfare.purse import Purse
from engine.warfare.turn import morale_needs
from tests.engine.warfare.table import ROME, Table, battle_data

LOSES = [1] * 4 + [10] + [1] * 7
"""Hastati lose a first round to a phalanx."""


def shocks(table):
    return [(table.position.field.troops[e.unit].name, e.shock) for e in table.told(MoraleTested)]


def test_w27_the_roll_needed_follows_grade_general_and_disorder():
    army = {"C2": "triarii", "C4": "principes", "C6": "hastati", "C8": "hastati fragmented", "C10": "hastati"}
    table = Table(army, generals=("C10", None))
    assert [morale_needs(table.position, table[at]) for at in army] == [2, 3, 4, 6, 3]


@pytest.mark.parametrize(("roll", "disorder"), [(3, 1), (4, 0)])
def test_w27_friends_within_two_hexes_test_when_a_formed_unit_routs(roll, disorder):
    table = Table({"E5": "hastati fragmented", "E3": "hastati", "E8": "hastati"}, {"F5": "phalanx"})
    table.engage("E5", "F5").play(d10=[*LOSES, roll])
    assert shocks(table) == [("At E3", "friend-routed")]
    assert table["E3"].disorder == disorder


def test_w27_nobody_tests_for_skirmishers():
    table = Table({"E5": "velites fragmented", "E3": "hastati"}, {"F5": "light-horse"}).engage("E5", "F5")
    assert table.play(d10=[1, 1, 1, 10]).where("E5") is None
    assert shocks(table) == []


@pytest.mark.parametrize(("order", "tests"), [("charge F4 F5", 1), ("advance F4 F5", 0), ("charge E5 F5", 0)])
def test_w27_a_charge_in_flank_calls_for_a_test(order, tests):
    table = Table({"F4": "hastati", "E5": "hastati"}, {"F5": "phalanx"}).play(order)
    assert shocks(table) == [("At F5", "flank-charge")] * tests


@pytest.mark.parametrize(("rolls", "tests"), [([10, 10, 10, 1], 0), ([10, 10, 10, 10], 1)])
def test_w27_losing_a_stand_to_missiles_calls_for_a_test(rolls, tests):
    assert shocks(Table({"E5": "velites"}, {"F5": "phalanx"}).play(d10=rolls)) == [("At F5", "missiles")] * tests


@pytest.mark.parametrize(
    ("unit", "roll", "falls"),
    [("hastati", 1, True), ("hastati", 2, False), ("hastati fragmented", 5, True), ("hastati fragmented", 6, False)],
)
def test_w29_a_general_risks_falling_when_his_unit_loses_or_routs(unit, roll, falls):
    table = Table({"E5": unit, "C4": "triarii"}, {"F5": "phalanx"}, generals=("E5", None))
    table.engage("E5", "F5").play(d10=[*LOSES, roll])
    assert [event.fell for event in table.told(GeneralRisked)] == [falls]
    assert (("At C4", "general-fell") in shocks(table)) == falls
    assert table.position.is_led(table["C4"]) == (table.where("E5") is None and not falls)


def test_w29_a_fallen_generals_units_cost_a_neighbour_two_orders_each():
    rome, macedon = {"E5": "hastati", "C4": "triarii"}, {"F5": "phalanx"}
    sides = battle_data(rome, macedon, generals=("E5", None))["sides"]
    sides["rome"]["generals"]["legate"] = {"orders": 3, "with": "at-C4"}
    table = Table(rome, macedon, sides=sides).engage("E5", "F5").play(d10=[*LOSES, 1])
    table.write(ROME, "defend C4")
    sheet = table.game.sheets[ROME]
    assert Purse(table.position, sheet, ROME, sheet.orders.values()).left == {1: 1}
    with pytest.raises(Refusal, match=r"Legate has 1 order left.*general has fallen, costs 2"):
        table.write(ROME, f"defend {table.where('E5')}")


def test_w29_with_no_general_left_units_can_still_march():
    table = Table({"E5": "hastati"}, {"F5": "phalanx"}, generals=("E5", None))
    table.engage("E5", "F5").play(d10=[*LOSES, 1]).write(ROME, "march A15 C15")
    with pytest.raises(Refusal, match="every general has fallen"):
        table.write(ROME, "defend A15")
