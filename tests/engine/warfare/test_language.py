"""The orders language."""

import pytest

from engine.game import Refusal
from engine.warfare.orders import Aim
from tests.engine.warfare.table import ROME, Table, battle_data


@pytest.fixture
def table():
    rome = {"E5": "hastati", "E9": "archers", "A3": "phalanx column", "D4": "principes", "G12": "hastati"}
    macedon = {"G5": "phalanx", "H12": "phalanx"}
    sides = battle_data(rome, macedon, generals=("E5", None))["sides"]
    for id_, name in (("at-E5", "Hastati I"), ("at-G12", "Hastati II"), ("at-D4", "The Fire Brigade")):
        sides["rome"]["units"][id_]["name"] = name
    sides["macedon"]["units"]["at-G5"]["name"] = "Leukáspides"
    return Table(rome, macedon, sides=sides).engage("G12", "H12")


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("ADVANCE e5, f5", "advance E5 F5"),
        ("advance E5-F5", "advance E5 F5"),
        ("advance from E 5 → F05 facing 2 o'clock", "advance E5 F5 face 2"),
        ("ａｄｖ Ｅ５ to F5", "advance E5 F5"),
        ("E5 advance to F5 face 2", "advance E5 F5 face 2"),
        ("advance E5 toward G5", "advance E5 toward G5"),
        ("advance E5 via E6 to F6", "advance E5 F6 via E6"),
        ("move E5 E6 F6", "advance E5 F6 via E6"),
        ("move A3 C3", "march A3 C3"),
        ("move G12 E12", "retreat G12 E12"),
        ("attack E5 G5", "charge E5 G5"),
        ("attack E9 G5", "shoot E9 G5"),
        ("charge hastati i at LEUKÁ, stay", "charge E5 G5 stay"),
        ("Hastati I charge Leukáspides", "charge E5 G5"),
        ("defend Hastati II", "defend G12"),
        ("defend the fire brigade", "defend D4"),
        ("deploy A3", "deploy A3 line"),
        ("form E5 into column", "deploy E5 column"),
        ("face E5 4", "deploy E5 face 4"),
        ("E5 face 4", "deploy E5 face 4"),
        ("stand E5", "hold E5"),
        ("ride chief with D4", "ride chief with D4"),
        ("move leader:E5 D4", "ride chief with D4"),
        ("initiative: second", "initiative second"),
        ("cancel all", "cancel all"),
        ("fill defend E5 / move A3 C3", "fill defend E5 / march A3 C3"),
        ("End", "seal"),
    ],
)
def test_orders_as_people_type_them(table, typed, written):
    action = table.game.read(ROME, typed)
    assert table.game.write(ROME, action) == written
    assert table.game.read(ROME, written) == action


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("", "is not an order"),
        ("chrage E5 G5", "Did you mean 'charge'"),
        ("advance", "needs a unit of yours"),
        ("advance E5", "needs somewhere to go"),
        ("advance E6 F6", "E6 does not hold a unit of yours"),
        ("advance G5 F5", "G5 does not hold a unit of yours"),
        ("advance E5 Z9", "Z9 is not a hex on this table"),
        ("advance E5 E5", "is there already"),
        ("advance E5 F5 face 3", "2, 4, 6, 8, 10 or 12 o'clock"),
        ("advance E5 F5 column", "an order of its own"),
        ("advance E5 " + "F5 " * 9, "at most 6 hexes"),
        ("advance E5 " + "F5 " * 2000, "at most 4000 characters"),
        ("defend hastati", "could be Hastati I or Hastati II"),
        ("defend E5 please", "'please' does not belong"),
        ("charge E5 F5", "no unit in F5"),
        ("charge E5 D4", "which is a friend"),
        ("attack E9 D4", "which is a friend"),
        ("deploy E5", "in line already"),
        ("deploy E5 E7", "may step one hex"),
        ("deploy E9 column", "skirmishers"),
        ("recover E5", "nothing to recover from"),
        ("shoot E5 G5", "has no missiles"),
        ("ride Caesar D4", "Name a general of yours: Chief"),
        ("place E5 F5", "deployed already"),
        ("fill seal", "Only orders to units"),
        ("fill defend E5 / hold E5", "has its order already"),
        ("fill defend E5 / defend E9 / defend A3 / defend G12", r"Chief has 1 order left"),
        ("unseal", "not sealed"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(table, typed, reason):
    before = table.game.dump()
    with pytest.raises(Refusal, match=reason):
        table.game.read(ROME, typed)
    assert table.game.dump() == before


def test_naming_a_target_is_free_and_leaves_the_units_order(table):
    table.write(ROME, "advance E9 F7; shoot E9 G5")
    sheet = table.game.sheets[ROME]
    assert table.game.read(ROME, "fire E9 G5") == Aim(table["E9"].id, sheet.aims[table["E9"].id])
    assert sheet.orders[table["E9"].id].kind == "advance"
