"""The unit table, and elephants."""

import pytest

from engine.ancients.board import GRID
from engine.ancients.units import GROUPS, HORSES, PROFILES
from tests.engine.ancients.field import NORTH, TYPES, Field, misses

# code, the face that hits it, blocks, move, attack dice, battle back dice, hexes for a flag, whether swords hit
TABLE = [
    ("LI", "G", 4, 2, 2, 2, 2, False),
    ("LS", "G", 4, 2, 2, 2, 2, False),
    ("LB", "G", 4, 2, 2, 2, 2, False),
    ("AX", "G", 4, 2, 3, 3, 1, True),
    ("MI", "B", 4, 1, 4, 4, 1, True),
    ("WA", "B", 4, 1, 4, 4, 2, True),
    ("HI", "R", 4, 1, 5, 5, 1, True),
    ("WM", "R", 2, 1, 2, 2, 1, False),
    ("LC", "G", 3, 4, 2, 2, 4, False),
    ("LBC", "G", 3, 4, 2, 2, 4, False),
    ("MC", "B", 3, 3, 3, 3, 3, True),
    ("HC", "R", 3, 2, 4, 4, 2, True),
    ("HCC", "R", 3, 2, 4, 4, 2, True),
    ("CAM", "B", 3, 3, 3, 2, 3, True),
    ("CCAM", "B", 3, 3, 3, 2, 3, True),
    ("BCH", "G", 3, 3, 3, 3, 3, True),
    ("HCH", "R", 2, 2, 4, 3, 2, True),
]


@pytest.mark.parametrize(("code", "face", "blocks", "move", "dice", "back", "retreat", "swords"), TABLE)
def test_unit_1_each_type_moves_rolls_and_retreats_by_the_table(code, face, blocks, move, dice, back, retreat, swords):
    ends = Field(f"{code} E7", "MI I1").order("E7").choices("move")
    assert max(GRID.distance(GRID.find("E7"), GRID.find(end)) for end in ends) == move
    assert Field(f"{code} D7", "HI E7").attack("S" + "G" * (dice - 1))["E7"] == f"HI/{4 - swords}"
    field = Field("HI D7", f"{code} E7").attack(face + misses(code, 4), back="G" * back)
    assert field["E7"] == f"{code}/{blocks - 1}"
    field = Field("HI D7", f"{code} E7").north("doctrine flags yield").attack("F" + misses(code, 4))
    assert field.row("EFGHI"[retreat]) == f"{code}/{blocks}"


@pytest.mark.parametrize(
    ("group", "codes"),
    [
        ("foot", "LI LS LB AX MI WA HI WM"),
        ("light-foot", "LI LS LB AX"),
        ("cavalry", "LC LBC MC HC HCC"),
        ("heavy-mounted", "HC HCC HCH EL"),
        ("mounted", "LC LBC MC HC HCC CAM CCAM BCH HCH EL"),
    ],
)
def test_unit_2_types_fall_into_groups(group, codes):
    assert GROUPS[group] == {TYPES[code] for code in codes.split()}


def test_unit_2_horses_are_cavalry_and_chariots_and_seven_types_fire():
    assert GROUPS["cavalry"] | GROUPS["chariots"] == HORSES
    ranges = {profile.code: profile.range for profile in PROFILES.values() if profile.range}
    assert ranges == {"LI": 2, "LS": 3, "LB": 3, "AX": 2, "WM": 6, "LC": 2, "LBC": 3}


def test_unit_3_a_last_block_rolls_as_many_dice_as_four():
    assert Field("HI/1 D7", "MI E7").attack("BBBGG")["E7"] == "MI/1"


def test_unit_4_only_whole_warriors_have_the_extra_die_and_flag():
    assert Field("MC D7", "WA E7").attack("FGG", back="GGGG")["E7"] == "WA/4"
    assert Field("MC D7", "WA/3 E7").attack("FGG").row("G") == "WA/3"
    assert Field("BCH/2 D7", "MI E7").attack("BB")["E7"] == "MI/2"


def test_unit_5_full_strength_lasts_to_the_end_of_the_combat_and_no_longer():
    field = Field("MC D7, MC D6", "WA E7").order("D6 D7").do("attack D7 E7", "BFG", back="GGGG")
    assert field["E7"] == "WA/3"
    field.do("attack D6 E7", "GGG", back="GGG")


def test_unit_5_an_attacker_keeps_it_through_a_first_strike():
    field = Field("WA D7", "MI E7").deal(NORTH, "first-strike").north("doctrine first-strike next")
    assert field.attack("BFGG BBGG")["D7"] == "WA/3"


def test_unit_6_camels_ignore_one_triangle_from_horses_only():
    assert Field("MC D7", "CAM E7").attack("BBG")["E7"] == "CAM/2"
    assert Field("CAM D7", "HCH E7").attack("GGG", back="BBG")["D7"] == "CAM/2"
    assert Field("AX D7", "CAM E7").attack("BBG")["E7"] == "CAM/1"


def test_unit_7_armour_stops_one_sword_of_every_roll():
    assert Field("MI D7", "CCAM E7").attack("SSGG")["E7"] == "CCAM/2"
    assert Field("HCC D7", "MI E7").attack("GGGG", back="SSGG")["D7"] == "HCC/2"


def test_unit_8_the_types_of_the_expansions_need_no_special_rule():
    field = Field("LBC C5, HCC C6, CAM C7, CCAM C8, BCH C9, WM B7", "MI G7")
    assert len(field.do("play order-four-center").choices("pick")) == 6


@pytest.mark.parametrize(
    ("code", "dice"),
    [("LI", 2), ("WM", 2), ("BCH", 2), ("AX", 3), ("WA", 3), ("CAM", 3), ("HCH", 3), ("EL", 3), ("HC", 4), ("HI", 5)],
)
def test_ele_1_an_elephant_rolls_its_opponents_ordinary_dice(code, dice):
    assert Field("EL D7", f"{code} E7").attack(misses(code, dice)).could_battle_back


def test_ele_1_it_does_not_copy_a_cards_dice_and_rolls_one_at_a_leader():
    assert Field("MI D7", "EL E7").attack("GGGGGG", back="BGGG", card="clash-of-shields")["D7"] == "MI/3"
    assert Field("EL D7", "L E7").attack("H").banners == (1, 0)


def test_ele_2_terrain_and_its_own_card_then_count():
    assert Field("EL D7", "HI E7", forest="E7").attack("RRR", card="mounted-charge")["E7"] == "HI/1"


def test_ele_3_each_sword_hit_is_rolled_again_and_everything_counts():
    assert Field("EL D7", "AX E7").attack("SSB SG F").banners == (1, 0)
    assert Field("EL D7", "AX E7").attack("SBB S F").row("F") == "AX/2"


def test_ele_4_an_ignored_sword_is_not_rolled_again():
    assert Field("EL D7", "HCC E7").attack("SSGG G")["E7"] == "HCC/2"
    assert Field("EL D7", "LI E7").north("doctrine evade always").attack("SS").row("G") == "LI/4"


def test_ele_5_swords_never_hit_an_elephant():
    assert Field("HI D7", "EL E7").attack("SSSSS")["E7"] == "EL/2"
    assert Field("EL D7", "EL E7").attack("SSR")["E7"] == "EL/1"


def test_ele_6_it_ignores_a_square_and_a_flag_from_horses_in_close_combat():
    assert Field("HC D7", "EL E7").attack("RRFG")["E7"] == "EL/1"
    assert Field("LBC C7", "EL E7").attack("RF", by="C7").row("F") == "EL/1"


def test_ele_7_it_gains_nothing_from_leaders_or_neighbours():
    assert Field("EL+L D7", "AX E7").attack("HHH")["E7"] == "AX/4"
    assert Field("LB C7", "EL+L E7, MI E6, MI E8").attack("FG GG GG", by="C7").row("F") == "EL/2+L"


def test_ele_7_it_supports_others_and_its_rider_helps_them():
    field = Field("AX D7", "MI E7, EL+L E6, EL E8").attack("FGG", back="HBBB")
    assert (field["E7"], field["D7"]) == ("MI/4", "AX/3")
