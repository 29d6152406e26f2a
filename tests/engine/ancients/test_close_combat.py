"""Close combat, battle back, momentum and bonus combat."""

import pytest

from tests.engine.ancients.field import NORTH, SOUTH, Field


def test_cc_1_an_ordered_unit_may_attack_an_enemy_beside_it():
    field = Field("MI D7, MI D6", "MI E7, L E8, MI F7").order("D7").refuses("attack D7 D6", "your own")
    assert field.choices("attack") == {"E7", "E8"}


def test_cc_2_the_roll_the_check_the_flags_and_then_the_battle_back():
    field = Field("HI D7", "MI+L E7").north("doctrine flags ask").attack("BFGGG HG")
    kinds = [type(event).__name__ for event in field.do("ignore 1", back="GGGG").events]
    assert kinds == ["CardPlayed", "Declared", "Rolled", "Lost", "Risked", "FlagsIgnored", "Rolled"]


def test_cc_3_only_the_targets_own_symbol_hits():
    assert Field("HI D7", "MI E7").attack("GRBBR")["E7"] == "MI/2"


def test_cc_4_swords_hit_except_for_skirmishers():
    field = Field("AX D7", "LS E7").attack("SSB", back="SS")
    assert (field["E7"], field["D7"]) == ("LS/2", "AX/4")


@pytest.mark.parametrize(
    ("army", "left"), [("LI+L D7", 2), ("LI D7, L C7", 2), ("LI D7, MI+L C7", 2), ("LI D7, L B7", 4)]
)
def test_cc_5_helmets_hit_with_a_leader_in_the_hex_or_beside_it(army, left):
    assert Field(army, "HI E7").attack("HH")["E7"] == f"HI/{left}"


def test_cc_5_they_hit_elephants_and_a_second_leader_adds_nothing():
    assert Field("LI+L D7, L C7", "EL E7").attack("HG")["E7"] == "EL/1"


def test_cc_6_flags_are_not_hits():
    assert Field("MI D7", "MI E7").attack("FFGG").row("G") == "MI/4"


def test_bb_1_a_unit_battles_back_at_every_attack_that_it_stands_through():
    field = Field("MI D6, MI D7", "AX E7").order("D6 D7")
    field.do("attack D6 E7", "BBBB", back="BGG").do("attack D7 E7", "BBBB", back="BBG")
    assert (field["D6"], field["D7"]) == ("MI/3", "MI/2")


def test_bb_2_not_after_a_retreat_even_to_a_hex_beside_the_attacker_nor_by_a_leader():
    field = Field("MI E8", "MI E7, MI F6").attack("FGGG", by="E8")
    assert (field["F7"], field.could_battle_back) == ("MI/4", False)
    assert not Field("MI D7", "L E7").attack("GGGG").could_battle_back


def test_bb_3_it_may_after_ignoring_flags_or_paying_for_them():
    assert Field("MI D7", "MI+L E7").attack("FGGG").could_battle_back
    assert Field("MI D7", "MI E7", lake="F6 F7").attack("FGGG").could_battle_back


def test_bb_4_the_attacker_takes_hits_and_flags_like_any_unit():
    field = Field("MI+L D7", "HI E7", hill="E7").attack("GG", back="BFF GG")
    assert field.row("C") == "MI/3+L"


def test_bb_5_the_attacker_has_no_answer_and_the_defender_no_advance():
    field = Field("LI D7", "MI E7").south("doctrine evade always").attack("GG", back="SSSS")
    assert (field["E7"], field.waiting, field.banners) == ("MI/4", SOUTH, (0, 1))
    field.refuses("advance", "No unit may advance")


def test_bb_6_it_may_be_declined():
    field = Field("EL D7", "AX E7").order("D7").south("attack D7 E7", "BBB")
    assert field.waiting == NORTH
    assert field.north("hold").waiting == SOUTH


def test_mom_1_the_winner_may_advance_with_its_leader():
    assert Field("MI+L D7", "MI E7").attack("FGGG").do("advance")["E7"] == "MI/4+L"
    Field("MI D7", "MI E7").attack("FGGG").do("hold").refuses("advance", "No unit may advance")
    Field("MI D7", "MI E7").attack("BGGG").refuses("advance", "No unit may advance")


def test_mom_2_no_advance_after_a_leader_or_by_a_machine_or_into_barred_ground():
    Field("MI D7", "L E7").attack("HGGG").refuses("advance", "No unit may advance")
    Field("WM D7", "MI E7").attack("FG").refuses("advance", "never advances")
    Field("HC D7", "MI E7", scalable_wall="E7").attack("GG FF").refuses("advance", "cannot enter E7")


def test_mom_3_the_dead_units_leader_gets_away_before_the_advance():
    field = Field("MI D7", "MI/1+L E7").north("doctrine retreat ask").attack("BGGG G")
    field.refuses("advance", "not your move", SOUTH).north("retreat F6").south("advance")
    assert (field["E7"], field["F6"]) == ("MI/4", "L")


def test_mom_4_cavalry_may_go_one_hex_more_even_back():
    field = Field("MC+L D7", "MI/1 E7, MI F7").attack("BGG")
    assert field.choices("advance") == {"advance", "D6", "D7", "E6", "E8", "F6"}
    assert field.do("advance D7")["D7"] == "MC/3+L"


@pytest.mark.parametrize(
    ("code", "dice", "terrain"), [("CAM", "BGG", {}), ("HCH", "BGGG", {}), ("MC", "BG", {"ford": "E7"})]
)
def test_mom_4_not_other_mounted_units_nor_out_of_stopping_terrain(code, dice, terrain):
    Field(f"{code} D7", "MI/1 E7", **terrain).attack(dice).refuses("advance F7", "no further")


@pytest.mark.parametrize(
    ("code", "dice", "bonus"),
    [("WA", 4, True), ("CAM", 3, True), ("MI+L", 4, True), ("LI+L", 2, True), ("MI", 4, False)],
)
def test_mom_5_warriors_mounted_units_and_led_foot_have_a_bonus_combat(code, dice, bonus):
    field = Field(f"{code} D7, L D6", "MI/1 E7, MI F7").attack("B" * dice).do("advance")
    assert bool(field.choices("attack")) == bonus


def test_mom_5_it_is_lost_without_the_advance_or_once_another_unit_battles():
    Field("MC D7", "MI/1 E7, MI E8").attack("BGG").refuses("attack D7 E8", "only after: advance")
    field = Field("MC D7, MI E9", "MI/1 E7, MI E8").order("D7 E9").do("attack D7 E7", "BGG").do("advance")
    field.do("attack E9 E8", "GGGG").refuses("attack E7 E8", "already battled")


def test_mom_6_it_is_a_whole_close_combat_and_never_fire():
    field = Field("LC D7", "MI/1 E7, MI G7").attack("BG").do("advance").refuses("attack E7 G7", "only as close combat")
    field = Field("LC D7", "MI/1 E7, AX E6").attack("BG").do("advance; attack E7 E6", "BB", back="GBB")
    assert field["E7"] == "LC/2"


def test_mom_7_then_one_more_advance_and_nothing_else():
    field = Field("MC D7", "MI/1 E7, MI/1 F7, MI G8").attack("BGG").do("advance; attack E7 F7", "BGG")
    field.refuses("advance G7", "no further").do("advance").refuses("attack F7 G8", "already battled")


@pytest.mark.parametrize(
    ("code", "kind", "bonus"),
    [("WA", "forest", True), ("LI+L", "forest", True), ("MI+L", "forest", False), ("MC", "broken-ground", False)],
)
def test_mom_8_terrain_can_take_the_bonus_away(code, kind, bonus):
    field = Field(f"{code} D7", "MI/1 E7, MI F7", **{kind: "E7"}).attack("BG").do("advance")
    assert bool(field.choices("attack")) == bonus


def test_mom_8_so_can_the_terrain_of_the_extra_hex():
    field = Field("MC D7", "MI/1 E7, MI F7", forest="F6").attack("BGG").do("advance F6")
    field.refuses("attack F6 F7", "turn that it enters forest")
