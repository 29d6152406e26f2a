"""Terrain."""

import pytest

from tests.engine.ancients.field import NORTH, Field

# terrain, who, whether he must stop there, whether he may then attack
ENTERING = [
    ("hill", "MC", False, True),
    ("camp", "MC", False, True),
    ("rampart", "MC", False, True),
    ("bridge", "MC", False, True),
    ("forest", "LI", True, True),
    ("forest", "MC", True, False),
    ("forest", "L", True, False),
    ("broken-ground", "LI", False, True),
    ("broken-ground", "MC", True, False),
    ("broken-ground", "L", True, False),
    ("ford", "MC", True, True),
]


@pytest.mark.parametrize(("kind", "code", "stops", "attacks"), ENTERING)
def test_ter_1_terrain_may_stop_a_move_and_the_attack_after_it(kind, code, stops, attacks):
    field = Field(f"{code} C7", "MI E7", lake="D6 C8", **{kind: "D7"}).order("C7")
    assert ("E8" not in field.choices("move")) == stops
    assert bool(field.do("move C7 D7").choices("attack")) == attacks


def test_ter_2_the_lowest_cap_counts():
    assert Field("HI D7", "MI E7", hill="D7 E7", forest="E7").attack("BB")["E7"] == "MI/2"


@pytest.mark.parametrize("kind", ["forest", "broken-ground", "ford", "marsh", "bridge"])
def test_ter_2_bad_ground_caps_close_combat_at_two_dice_both_ways(kind):
    field = Field("HI D7", "HI E7", **{kind: "E7"}).attack("RR", back="RR")
    assert (field["D7"], field["E7"]) == ("HI/2", "HI/2")


@pytest.mark.parametrize(
    ("code", "hills", "dice"),
    [("HI", "E7", 2), ("HI", "D7", 3), ("HI", "D7 E7", 3), ("HC", "D7 E7", 2), ("LI", "D7", 2)],
)
def test_ter_2_hills_cap_it_by_who_stands_where(code, hills, dice):
    assert Field(f"{code} D7", "MI E7", hill=hills).attack("B" * dice)["E7"] == f"MI/{4 - dice}"


@pytest.mark.parametrize(
    ("kind", "at", "dice"),
    [
        ("forest", "E7", 1),
        ("forest", "C7", 2),
        ("ford", "C7", 1),
        ("ford", "E7", 2),
        ("marsh", "C7", 1),
        ("camp", "C7", 1),
    ],
)
def test_ter_2_some_terrain_thins_fire(kind, at, dice):
    assert Field("LB C7", "MI E7", **{kind: at}).attack("B" * dice, by="C7")["E7"] == f"MI/{4 - dice}"


@pytest.mark.parametrize(
    ("kind", "roll", "advances"), [("ford", "", True), ("marsh", "B", False), ("forest", "", False)]
)
def test_ter_3_only_a_ford_lets_a_unit_advance_in_the_turn_it_entered(kind, roll, advances):
    field = Field("AX C7", "MI E7", **{kind: "D7"}).order("C7").do("move C7 D7", roll).do("attack D7 E7", "FG")
    assert bool(field.choices("advance")) == advances


def test_ter_3_cavalry_that_began_in_a_marsh_advances_without_its_extra_hex():
    assert Field("MC D7", "MI E7", marsh="D7").attack("FG").choices("advance") == {"advance"}


@pytest.mark.parametrize("kind", ["river", "lake", "seacoast", "steep-hill"])
def test_ter_4_impassable_terrain_bars_moves_and_retreats(kind):
    field = Field("LI D7, L C7", "MI E7", **{kind: "D6 F6 F7"}).order("D7 C7").refuses("move C7 D6", "cannot enter")
    assert field.refuses("move D7 D6", "cannot enter").do("attack D7 E7", "FG")["E7"] == "MI/3"


def test_ter_5_a_river_is_crossed_only_at_a_ford_or_bridge():
    field = Field("MI C7", "MI I7", river="D6 D7 C8", ford="D6", bridge="C8").order("C7")
    assert field.choices("move") & {"D6", "D7", "C8"} == {"D6", "C8"}


def test_ter_6_a_unit_that_entered_a_forest_battles_back_and_attacks_in_a_later_turn():
    field = Field("HI C7", "MI E7", forest="D7").order("C7").do("move C7 D7; end")
    field.attack("GG", back="GG", by="E7", at="D7").do("end").attack("GG")


def test_ter_7_broken_ground_bars_a_machine_in_every_way():
    field = Field("LI D7", "WM E7", broken_ground="F6 F7").north("doctrine evade always")
    assert field.attack("FG")["E7"] == "WM/1"


def test_ter_8_all_hills_are_one_level():
    Field("HI D7", "HI E7", hill="C7 C8 D6 D7 D8 E7 E8").attack("GGG", back="GGG")


def test_ter_9_entering_a_marsh_risks_a_block_or_a_lone_leader():
    field = Field("MI C7, L C5", "MI I7", marsh="D7 D5").order("C7 C5").do("move C7 D7", "B").do("move C5 D5", "H")
    assert (field["D7"], field.banners) == ("MI/3", (0, 1))
    assert Field("MI D7", "MI E7", marsh="E7").attack("FG").do("advance", "B")["E7"] == "MI/3"


def test_ter_9_a_retreat_rolls_for_each_marsh_hex_before_it_pays_for_the_edge():
    field = Field("LI F7", "MC G7", marsh="H6 H7 I6 I7 I8").attack("FG B G", by="F7", at="G7")
    assert field.row("I") == "MC/1"


def test_ter_9_a_leader_whose_unit_drowns_flees_from_the_marsh():
    field = Field("LI D7", "LI/1+L E7, HI I6", marsh="F6", lake="F7").attack("FF G G")
    assert (field["I6"], field.banners) == ("HI/4+L", (1, 0))


def test_ter_10_a_move_out_of_a_marsh_is_one_hex():
    assert len(Field("LC D7", "MI I7", marsh="D7").order("D7").choices("move")) == 6


def test_ter_11_a_camp_shelters_foot_from_a_sword_and_a_flag_and_costs_a_die():
    assert Field("MI D7", "MI E7", camp="E7").attack("SSFG", back="GGG")["E7"] == "MI/3"
    assert Field("MI D7", "MI E7", camp="D7").attack("GGG", back="SFGG")["D7"] == "MI/4"
    assert Field("MI D7", "HC E7", camp="E7").attack("SFGG").row("G") == "HC/2"


def test_ter_12_a_rampart_shelters_foot_across_its_front_edges_only():
    assert Field("MI D7", "MI E7", rampart_down="E7").attack("SFGG", back="GGGG")["E7"] == "MI/4"
    assert Field("MI E8", "MI E7", rampart_down="E7").attack("SFGG", by="E8").row("F") == "MI/3"
    assert Field("MI D7", "MI E7", rampart="D7").attack("GGGG", back="SFGG")["D7"] == "MI/4"


@pytest.mark.parametrize(("origin", "holds"), [("C7", True), ("D8", True), ("E9", False)])
def test_ter_12_a_shot_at_a_corner_is_stopped_by_either_edge(origin, holds):
    assert bool(Field(f"LB {origin}", "MI E7", rampart_down="E7").attack("FG", by=origin)["E7"]) == holds


def test_ter_13_foot_on_a_bridge_ignore_a_flag_and_may_advance_from_it():
    assert Field("MI D7", "MI E7", river="E7", bridge="E7").attack("FS")["E7"] == "MI/3"
    Field("MI C7", "MI E7", bridge="D7").order("C7").do("move C7 D7; attack D7 E7", "FG").do("advance")


def test_ter_14_a_wall_is_climbed_by_foot_from_beside_it_and_left_by_one_hex():
    field = Field("LI B7, LI C7, MC C8, LI D5", "MI I7", scalable_wall="D7 D5").order("B7 C7 C8 D5")
    field.refuses("move B7 D7", "first step").refuses("move C8 D7", "cannot enter")
    field.refuses("move C7 D7 E7", "must stop").refuses("move D5 F5", "within 1 hex from the scalable wall").do(
        "move C7 D7"
    )


def test_ter_14_its_defender_strikes_first_except_at_another_on_the_wall():
    field = Field("MI D7", "MI E7", scalable_wall="E7").deal(NORTH, "first-strike").attack("BG SF")
    assert (field["D7"], field["E7"], field.could_battle_back) == ("MI/3", "MI/4", False)
    assert Field("MI D7", "MI E7", scalable_wall="D7 E7").attack("BG").could_battle_back


def test_ter_14_horsemen_attack_it_only_if_they_began_beside_it():
    Field("MC C7", "MI E7", scalable_wall="E7").order("C7").do("move C7 D7").refuses("attack D7 E7", "began the turn")


def test_ter_15_a_fortified_wall_cannot_be_entered():
    Field("LI C7", "MI I7", city_wall="D7").order("C7").refuses("move C7 D7", "cannot enter the city wall")
