"""Rates, roads, slopes, friends in the way, and skirmishers."""

import pytest

from engine.game import Refusal
from engine.hexes import hexes_in
from engine.warfare.events import Disordered, Engaged, Moved, Overtaken, Routed
from engine.warfare.movement import plan, preview, reachable
from engine.warfare.orders import Order
from engine.warfare.paces import hexes_for
from tests.engine.warfare.table import GRID, MACEDON, ROAD, ROME, Table

HILLSIDE = dict.fromkeys("DEFGHIJK", "/")


@pytest.mark.parametrize(("inches", "hexes"), [(-1, 1), (5, 1), (7.5, 1), (8, 2), (12, 2), (13, 3), (22.5, 4)])
def test_w1_inches_become_the_nearest_number_of_hexes_but_never_none(inches, hexes):
    assert hexes_for(inches) == hexes


def test_w7_a_unit_has_two_front_two_flank_and_two_rear_hexes():
    table = Table({"E5": "hastati 2", "E9": "velites"})
    aspects = {GRID.names[h]: table.position.aspect(table["E5"], h) for h in GRID.neighbours[table["E5"].at]}
    assert aspects == {"F5": "front", "E6": "front", "F4": "flank", "D5": "flank", "E4": "rear", "D4": "rear"}
    assert {table.position.aspect(table["E9"], h) for h in GRID.neighbours[table["E9"].at]} == {"front"}


def test_w7_a_mover_faces_its_last_step_unless_told_otherwise():
    table = Table({"E5": "hastati", "E9": "hastati"}).play("advance E5 E3; advance E9 E11 face 6")
    assert (table["E5"].facing, table["E9"].facing) == (10, 6)


def test_w7_one_unit_to_a_hex():
    table = Table({"E5": "hastati", "G5": "velites"}).play("advance E5 G5")
    assert (table.where("E5")[0], table.where("G5")) == ("F", "G5")


@pytest.mark.parametrize(
    ("kind", "tactical", "strategic"),
    [("phalanx", 1, 2), ("hastati", 2, 3), ("elephants", 2, 3), ("heavy-horse", 3, 4), ("light-horse", 4, 5)],
)
def test_each_kind_moves_at_its_rate(kind, tactical, strategic):
    table = Table({"C3": kind, "C8": kind}).play("advance C3 K3; march C8 K8")
    assert (table.steps("C3"), table.steps("C8")) == (tactical, strategic)


def test_w14_a_march_is_free_goes_on_by_itself_and_stops_near_the_enemy():
    table = Table({"A5": "hastati"}, {"K5": "phalanx"})
    assert table.play("march A5 I5").where("A5")[0] == "D"
    assert table.play().where("A5")[0] == "G"
    assert table.play().where("A5")[0] == "H"
    assert [event.why for event in table.told(Overtaken)] == ["enemy-near"]
    assert table.play().steps("A5") == 0
    with pytest.raises(Refusal, match="too near the enemy to march"):
        table.write(ROME, f"march {table.where('A5')} A5")


def test_w14_enemy_skirmishers_hinder_a_march_only_when_adjacent():
    table = Table({"C5": "hastati", "C10": "hastati"}, {"E5": "javelinmen", "D10": "javelinmen"})
    table.write(ROME, "march C5 A5")
    with pytest.raises(Refusal, match="too near"):
        table.write(ROME, "march C10 A10")


def test_w14_a_march_is_off_if_the_enemy_comes_near_first():
    table = Table({"C5": "hastati"}, {"H5": "heavy-horse"}).play("march C5 A5", "advance H5 E5")
    assert table.steps("C5") == 0
    assert [event.why for event in table.told(Overtaken, "C5")] == ["enemy-near"]


@pytest.mark.parametrize(
    ("unit", "roads", "tactical", "strategic"),
    [
        ("phalanx", [ROAD], 1, 2),
        ("phalanx column", [], 2, 3),
        ("phalanx column", [ROAD], 3, 4),
        ("hastati column", [ROAD], 3, 4),
        ("elephants column", [ROAD], 2, 3),
    ],
)
def test_w15_close_order_foot_move_faster_only_in_column(unit, roads, tactical, strategic):
    steps = [Table({"A5": unit}, roads=roads).play(f"{v} A5 K5").steps("A5") for v in ("advance", "march")]
    assert steps == [tactical, strategic]


@pytest.mark.parametrize(("die", "steps"), [(2, 3), (3, 2), (6, 2)])
def test_w16_a_move_on_a_slope_loses_one_die_of_inches(die, steps):
    table = Table({"C8": "hastati"}, ground=HILLSIDE).play("march C8 K8", d6=[die, 6, 6])
    assert (table.steps("C8"), table.told(Moved)[0].slope_die) == (steps, die)


@pytest.mark.parametrize(
    ("start", "unit", "steps"),
    [("C8", "velites", 3), ("C5", "phalanx column", 4), ("C8", "phalanx column", 2), ("C5", "hastati", 2)],
)
def test_w16_only_skirmishers_and_columns_on_a_road_keep_their_pace(start, unit, steps):
    table = Table({start: unit}, ground=HILLSIDE, roads=[ROAD]).play(f"march {start} K{start[1]}", d6=[6])
    assert table.steps(start) == steps


def test_w16_a_level_top_costs_nothing():
    table = Table({"C8": "hastati"}, ground=dict.fromkeys("CDEF", "=")).play("march C8 K8", d6=[6])
    assert (table.steps("C8"), table.told(Moved)[0].slope_die) == (3, 0)


@pytest.mark.parametrize(("unit", "disorder"), [("phalanx", 1), ("phalanx column", 0), ("hastati", 0), ("velites", 0)])
def test_w17_slopes_disorder_close_order_foot_only_in_line(unit, disorder):
    table = Table({"C5": unit}, ground=HILLSIDE, roads=[ROAD]).play("advance C5 K5")
    assert table["C5"].disorder == disorder


def test_w17_a_column_deploys_freely_on_a_top_but_not_on_a_slope():
    columns = dict.fromkeys(("D2", "D6", "E10"), "phalanx column")
    table = Table(columns, ground={"D": "/", "E": "="}).play("deploy D2; deploy D6 E6; deploy E10")
    assert [(table[at].column, table[at].disorder) for at in columns] == [(False, 1), (False, 0), (False, 0)]


@pytest.mark.parametrize("unit", ["heavy-horse", "heavy-horse column", "elephants", "elephants column"])
def test_w18_slopes_disorder_heavy_cavalry_and_elephants_except_along_a_road(unit):
    table = Table({"C5": unit, "C10": unit}, ground=HILLSIDE, roads=[ROAD])
    table.play("advance C5 E5; advance C10 E10")
    assert (table["C5"].disorder, table["C10"].disorder) == (0, 1)


def test_w18_slopes_do_not_disorder_skirmish_cavalry():
    assert Table({"C5": "light-horse"}, ground=HILLSIDE).play("advance C5 K5")["C5"].disorder == 0


def test_w19_a_slope_disorders_once_and_never_worsens():
    table = Table({"C3": "phalanx", "C8": "phalanx fragmented"}, ground=HILLSIDE)
    table.play("march C3 K3; march C8 K8").play().play()
    assert (table["C3"].disorder, table["C8"].disorder) == (1, 2)
    assert table.steps("C3") > 0


def test_w19_a_unit_pushed_off_a_top_takes_only_the_combats_disorder():
    table = Table({"E5": "principes"}, {"F5": "phalanx"}, {"D": "/", "E": "=", "F": "="})
    table.play(macedon="charge F5 E5", d10=[7] + [1] * 4 + [10] * 8)
    assert table.where("E5") == "D4"
    assert [event.cause for event in table.told(Disordered, "E5")] == ["combat"]


def test_a_unit_goes_round_a_slope_that_would_disorder_it():
    table = Table({"E5": "heavy-horse"}, ground={"E6": "/"}).play("advance E5 E7")
    assert (table.where("E5"), table["E5"].disorder) == ("E7", 0)


def test_w20_formed_friends_are_passed_only_on_request_and_both_are_disordered():
    army = {"E5": "hastati", "E6": "principes"}
    around = Table(army).play("advance E5 E7")
    assert around.where("E5") != "E7"
    assert not around.told(Disordered)
    through = Table(army).play("advance E5 E7 through")
    assert (through.where("E5"), through["E5"].disorder, through["E6"].disorder) == ("E7", 1, 1)


@pytest.mark.parametrize(("mover", "friend"), [("velites", "principes"), ("hastati", "velites")])
def test_w20_skirmishers_pass_and_are_passed_freely(mover, friend):
    table = Table({"E5": mover, "E6": friend}).play("advance E5 E7")
    assert table.where("E5") == "E7"
    assert not table.told(Disordered)


@pytest.mark.parametrize(("enemy", "end"), [("phalanx", "E5"), ("phalanx 12", "E7"), ("javelinmen", "E7")])
def test_w20_a_unit_stops_in_a_formed_enemys_front(enemy, end):
    corridor = dict.fromkeys("DF", "-") | {"F5": "."}
    assert Table({"E4": "heavy-horse"}, {"F5": enemy}, corridor).play("advance E4 E7").where("E4") == end


def test_w21_skirmish_foot_run_directly_away_from_formed_troops():
    table = Table({"E5": "hastati"}, {"F5": "javelinmen"}).play("advance E5 F5")
    assert (table.where("E5"), table.where("F5")) == ("F5", "H6")
    assert not table.told(Engaged)


def test_w21_skirmish_foot_with_nowhere_to_run_are_dispersed():
    table = Table({"E5": "hastati"}, {"F5": "javelinmen"}, {"G": "-", "F4": "-", "F6": "-"})
    assert [event.cause for event in table.play("charge E5 F5").told(Routed)] == ["dispersed"]


def test_w21_skirmish_foot_attack_only_their_like_or_a_flank():
    table = Table({"E5": "velites", "F9": "velites"}, {"F5": "phalanx", "E3": "slingers", "F10": "phalanx"})
    with pytest.raises(Refusal, match=r"flank or rear.*W-21"):
        table.write(ROME, "charge E5 F5")
    table.play("charge E5 E3; charge F9 F10")
    assert sorted(event.aspect for event in table.told(Engaged)) == ["flank", "front"]


def test_a_retreat_keeps_its_facing_and_must_lead_away():
    table = Table({"E5": "hastati"}, {"G5": "phalanx"})
    with pytest.raises(Refusal, match="farther from At G5"):
        table.write(ROME, "retreat E5 F5")
    assert (table.play("retreat E5").where("E5"), table["E5"].facing) == ("C5", 12)


def test_via_chooses_the_way():
    table = Table({"E5": "light-horse"}).play("advance E5 E7 via G6")
    assert GRID.find("G6") in table.told(Moved)[0].path
    assert table.where("E5") == "E7"


@pytest.mark.parametrize("kind", ["advance", "march", "deploy"])
@pytest.mark.parametrize("unit", ["phalanx column", "heavy-horse", "principes"])
def test_every_hex_offered_is_one_that_the_order_reaches(unit, kind):
    table = Table({"C5": unit, "D5": "velites", "C6": "hastati"}, {"I4": "phalanx"}, {"E": "/"}, roads=[ROAD])
    hexes = list(hexes_in(reachable(table.position, table["C5"], kind)))
    assert hexes
    for hex_ in hexes:
        assert plan(table.position, Order(table["C5"].id, kind, hex_)).path[-1] == hex_


def test_the_chance_to_reach_counts_both_dice():
    table = Table({"E5": "hastati"}, {"I5": "phalanx"})
    assert preview(table.position, table.game.read(ROME, "charge E5 I5"))[1] == pytest.approx(4 / 6)
    assert preview(table.position, table.game.read(MACEDON, "charge I5 E5"))[1] == 0
    table = Table({"E5": "hastati"}, {"I5": "phalanx"}, HILLSIDE)
    assert preview(table.position, table.game.read(ROME, "charge E5 I5"))[1] == pytest.approx(6 / 36)
