"""Flags, retreats, rampages and evading."""

import pytest

from engine.ancients.events import Rampaged
from tests.engine.ancients.field import NORTH, SOUTH, Field, misses


def evading(south, north, **terrain):
    return Field(south, north, **terrain).north("doctrine evade always; doctrine retreat ask")


def test_flag_1_each_source_cancels_one_flag_and_they_add_up():
    north = "WA+L E7, MI E6, MI E8"
    assert Field("HI D7", north, camp="E7").attack("FFFFG")["E7"] == "WA/4+L"
    assert Field("HI D7", north, camp="E7").attack("FFFFF").row("G") == "WA/4+L"


@pytest.mark.parametrize(
    ("friends", "flags", "holds"),
    [("MI E6, L E8", "FG", True), ("MI+L E6", "FG", False), ("MI E6, MI E8, MI D6, MI F6", "FF", False)],
)
def test_flag_2_two_neighbouring_hexes_of_friends_are_worth_one_flag(friends, flags, holds):
    assert bool(Field("LI D7", f"MI E7, {friends}").attack(flags)["E7"]) == holds


def test_flag_3_the_allowance_is_fresh_for_each_roll():
    field = Field("LI D7, LB E5", "MI+L E7").order("D7 E5").do("attack D7 E7", "FG")
    assert field.do("attack E5 E7", "FG")["E7"] == "MI/4+L"


@pytest.mark.parametrize(("ignored", "row"), [(0, "I"), (1, "G"), (2, "E")])
def test_flag_4_the_owner_chooses_flag_by_flag(ignored, row):
    field = Field("LI D7", "WA+L E7").north("doctrine flags ask").attack("FF").refuses("ignore 3", "ignore 0 to 2")
    assert field.do(f"ignore {ignored}").row(row) == "WA/4+L"


def test_ret_1_a_card_that_lengthens_moves_does_not_lengthen_retreats():
    assert Field("HC D7", "AX E7").attack("BBBBB", back="FGG", card="mounted-charge").row("B") == "HC/3"


def test_ret_2_a_retreat_goes_toward_the_baseline_wherever_the_attack_came_from():
    field = Field("LI F7", "LI+L E7").north("doctrine retreat ask; doctrine flags yield").attack("FB", by="F7")
    assert field.choices("retreat") == {"G6", "G7"}
    assert field.refuses("retreat E6 E5", "G6 or G7").do("retreat G6")["G6"] == "LI/4+L"


def test_ret_3_horses_go_a_hex_further_for_each_flag_from_elephants_or_camels():
    assert Field("CAM D7", "HC E7").attack("FGG").row("H") == "HC/3"
    assert Field("EL D7", "HC+L E7").attack("FGGG")["E7"] == "HC/3+L"
    assert Field("EL D7", "CAM E7").attack("FGG").row("H") == "CAM/3"


def test_ret_4_pieces_and_impassable_terrain_bar_it_but_woods_do_not():
    assert Field("LI D7, L F6", "MI E7", river="F7").attack("FG")["E7"] == "MI/3"
    assert Field("LI D7", "LI E7", forest="F6 F7").attack("FB").row("G") == "LI/4"


def test_ret_5_each_hex_not_made_costs_a_block():
    assert Field("LI F7", "MC G7").attack("FG", by="F7", at="G7").row("I") == "MC/2"


def test_ret_6_it_must_take_a_free_path_or_else_a_longest():
    assert Field("LI D7", "LI E7", lake="G7 G8").attack("FB")["G6"] == "LI/4"
    assert Field("LI D7", "MC E7", lake="G7 G8 H5 H6").north("doctrine retreat ask").attack("FG")["G6"] == "MC/2"


def test_ret_7_a_lone_leader_stops_it_at_no_cost():
    assert Field("LI D7", "LC E7, L F6").attack("FF")["F6"] == "LC/3+L"
    field = Field("LI D7", "LI E7, L F6").north("doctrine retreat ask").attack("FB")
    assert field.choices("retreat") == {"F6", "G7", "G8"}


def test_ret_8_a_led_unit_passes_a_lone_leader_but_cannot_stay_with_him():
    field = Field("LI D7", "LI+L E7, L F6", lake="F7").attack("FF")
    assert (field["F6"], field.row("G")) == ("L", "LI/4+L")
    assert Field("LI D7", "MI+L E7, L F6", lake="F7").attack("FF GG")["E7"] == "MI/3+L"


def test_ramp_1_an_elephant_that_takes_flags_rampages_once():
    assert Field("AX D7", "EL E7").attack("FFG BB").row("G") == "EL/2"
    assert not any(isinstance(event, Rampaged) for event in Field("MC D7", "EL E7").attack("FGG").events)


def test_ramp_2_every_neighbour_of_either_side_faces_two_dice():
    field = Field("AX D7", "EL E7, MI E6, MI E5").attack("FGG BB GG")
    assert (field["E6"], field["D7"], field["E5"]) == ("MI/2", "AX/2", "MI/4")


def test_ramp_3_only_symbols_hit_units_and_a_lone_leader_dies_or_flees():
    assert Field("AX D7", "EL E7", camp="D7").attack("FG FS")["D7"] == "AX/4"
    assert Field("AX D7", "EL E7, L E6").attack("FGG HG BB").banners == (1, 0)
    assert Field("AX D7", "EL E7, L E6").attack("FGG GG BB")["E6"] == ""


def test_ramp_4_its_own_side_goes_first_by_hex_name_with_checks_and_banners_roll_by_roll():
    field = Field("AX D7, HI D6", "EL E7, MI+L E8, LI E6").attack("FGG  GB  BG HH  RR  BB")
    assert [field[name] for name in ("E6", "E8", "D6", "D7")] == ["LI/3", "MI/3", "HI/2", "AX/4"]
    assert Field("AX/1 D7", "EL E7, MI/1 E8", banners=1).attack("FGG BG").game.outcome().winner == SOUTH


def test_ramp_5_it_retreats_on_the_board_that_the_rampage_left():
    assert Field("AX D7", "EL E7, MI/1 F6, MI F7").attack("FGG BG GG BB")["F6"] == "EL/2"


def test_ramp_6_blockers_pay_for_each_hex_that_it_cannot_make():
    field = Field("AX D7, HI F7", "EL E7, MI/2 F6").attack("FFG GG BB GG")
    assert [field[name] for name in ("E7", "F6", "F7")] == ["EL/2", "", "HI/2"]
    assert field.could_battle_back


def test_ramp_6_an_enemy_leader_in_its_way_dies_without_a_roll():
    field = Field("AX D7, L G7", "EL E7", lake="F7 G6").attack("FFG BB")
    assert (field["F6"], field.banners) == ("EL/2", (0, 1))


def test_ramp_7_it_pays_itself_only_when_nobody_is_in_its_way():
    assert Field("AX D7", "EL E7", lake="F6 F7").attack("FGG BB")["E7"] == "EL/1"
    field = Field("AX D7", "EL E7, MI F7", lake="F6").attack("FGG GG BB")
    assert (field["E7"], field["F7"]) == ("EL/2", "MI/3")


def test_ramp_8_the_blockers_fall_together():
    field = Field("AX D7, MI/1+L F6", "EL E7, MI/1 F7", banners=1).attack("FGG GG BB GG")
    assert (field.banners, field.game.outcome().winner) == ((1, 1), None)


def test_an_attacking_elephant_can_trample_the_unit_that_battled_back():
    field = Field("EL D7", "AX/1 E7, MI I1").attack("BBB", back="FGG GB")
    assert (field.banners, field.row("C")) == ((1, 0), "EL/2")
    field.refuses("advance", "No unit may advance")


@pytest.mark.parametrize(
    ("code", "evaded", "faced"),
    [
        ("LI", "LC", None),
        ("BCH", "LC", None),
        ("MC", "HCH", "MC"),
        ("CAM", "AX", "LC"),
        ("HC", "EL", "HC"),
        ("AX", None, "HI"),
    ],
)
def test_evd_1_each_type_evades_only_certain_attackers(code, evaded, faced):
    def asked(attacker):
        return Field(f"{attacker} D7", f"{code} E7").north("doctrine first-strike ask").attack()

    assert evaded is None or asked(evaded).choices("evade")
    assert faced is None or asked(faced).refuses("evade", "may not evade")


def test_evd_2_it_needs_an_open_hex_behind_it():
    field = Field("MI D7, L F6", "LI E7", lake="F7").north("doctrine first-strike ask").attack()
    field.refuses("evade", "no hex behind it is open")
    assert evading("MI H7", "LI I7").attack("BBBB", by="H7", at="I7").could_battle_back


def test_evd_3_only_the_evaders_symbol_counts_with_the_dice_of_its_old_hex():
    assert evading("HI+L D7", "LI E7").attack("GSHFF").do("retreat G7")["G7"] == "LI/3"
    assert evading("HC D7", "CAM E7", forest="E7").attack("BB").do("retreat G7")["G7"] == "CAM/2"


def test_evd_4_its_losses_bring_a_check_or_a_banner():
    assert evading("LI D7", "LI+L E7").attack("GB HH").banners == (1, 0)
    assert evading("LI D7", "LI/1 E7").attack("GB").banners == (1, 0)


def test_evd_5_it_goes_two_hexes_or_one_if_it_must():
    assert evading("LI D7", "LC E7", forest="F6 F7").attack("BB").choices("retreat") == {"G6", "G7", "G8"}
    assert evading("LI D7", "LI E7", lake="G6 G7 G8").attack("BB").do("retreat F7")["F7"] == "LI/4"


def test_evd_6_it_may_stop_with_a_lone_leader_who_runs_no_risk():
    assert evading("LI D7", "LI E7, L F6").attack("GB").do("retreat F6")["F6"] == "LI/3+L"


def test_evd_6_a_leader_one_hex_away_does_not_rule_out_another_short_evade():
    assert evading("LI D7", "LI E7, L F6", lake="G7 G8").attack("BB").choices("retreat") == {"F6", "F7"}
    assert evading("LI D7", "LI E7, L G6", lake="G7 G8").attack("BB")["G6"] == "LI/4+L"


@pytest.mark.parametrize("blocks", [1, 4])
def test_evd_7_there_is_no_battle_back_and_no_advance(blocks):
    field = Field("LI D7", f"LI/{blocks} E7").north("doctrine evade always").attack("GB")
    assert not field.could_battle_back
    field.refuses("advance", "No unit may advance")


def test_evd_8_a_machine_that_gets_away_leaves_play_and_its_leader_stays():
    field = evading("MI D7", "WM+L E7").attack(misses("WM", 4)).do("retreat G6")
    assert (field["G6"], field.banners) == ("L", (0, 0))
    assert evading("MI D7", "WM E7").attack("RRGG").banners == (1, 0)


def test_an_evader_may_name_its_hex_before_the_roll():
    field = Field("LI D7", "LI E7").north("doctrine evade ask; doctrine retreat ask").attack()
    assert field.refuses("evade F6", "only to G6, G7 or G8", NORTH).do("evade G8", "BB")["G8"] == "LI/4"
