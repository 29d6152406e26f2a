"""Leaders: their help, their casualty checks and their flights."""

from tests.engine.ancients.field import Field


def fleeing(south="", north="", at="E7", by="D7", **terrain):
    """A lone leader has lived through an attack, and North is asked where he goes."""
    field = Field(f"LI {by}{south}", f"L {at}, MI I1{north}", **terrain).north("doctrine retreat ask")
    return field.attack("GG", by=by, at=at)


def test_ldr_1_a_leader_adds_no_dice_and_does_not_battle():
    assert Field("MI+L D7", "MI E7").attack("HGGG")["E7"] == "MI/3"
    Field("L D7", "MI E7").order("D7").refuses("attack D7 E7", "leaders do not battle")


def test_ldr_2_any_lost_block_brings_a_check_and_nothing_else_does():
    assert Field("LB C7", "MI+L E7").attack("BG HH", by="C7")["E7"] == "MI/3"
    assert Field("MI+L C7", "MI I7", marsh="D7").order("C7").do("move C7 D7", "B HH")["D7"] == "MI/3"
    assert Field("LI D7", "MI+L E7").attack("FF").row("F") == "MI/4+L"


def test_ldr_3_with_his_unit_he_falls_only_to_two_helmets():
    assert Field("LI D7", "MI+L E7").attack("BG HS")["E7"] == "MI/3+L"
    assert Field("LI D7", "MI+L E7").attack("BG HH")["E7"] == "MI/3"


def test_ldr_4_without_it_he_falls_to_one_or_flees():
    assert Field("LI D7", "MI/1+L E7").attack("BF H").banners == (2, 0)
    field = Field("LI D7", "MI/1+L E7, HI G7").attack("BF G")
    assert (field["G7"], field.banners) == ("HI/4+L", (1, 0))


def test_ldr_4_he_flees_from_the_last_hex_that_his_unit_reached():
    field = Field("LI D7", "LI/1+L E7, MI G6, MI G7", lake="F7").north("doctrine retreat ask").attack("FF G")
    assert "I7" in field.choices("retreat")
    assert "F6" not in field.choices("retreat")


def test_ldr_5_he_is_checked_once_in_a_combat_and_again_in_the_next():
    field = Field("MI D7, LI D6", "HI+L E7", lake="F6 F7").order("D6 D7").do("attack D7 E7", "RFFG GG")
    assert field["E7"] == "HI/2+L"
    assert field.do("attack D6 E7", "RG HH")["E7"] == "HI/1"


def test_ldr_5_that_check_covers_a_rampage_and_the_battle_back():
    field = Field("MI+L D7", "EL E7, MI F6, MI F7").attack("FGGG GG GG BG GG", back="BGGG")
    assert field["D7"] == "MI/2+L"


def test_ldr_6_a_fallen_leader_cancels_no_flag_and_helps_no_battle_back():
    assert Field("LI D7", "MI+L E7").attack("BF HH").row("F") == "MI/3"
    assert Field("LI D7", "MI+L E7").attack("BG HH", back="HHHH")["D7"] == "LI/4"


def test_ldr_7_alone_he_falls_to_any_helmet_and_otherwise_flees_even_from_fire():
    assert Field("MI D7", "L E7", forest="E7").attack("GH").banners == (1, 0)
    field = Field("LB C7", "L E7").attack("SF", by="C7")
    assert (field["E7"], field.banners) == ("", (0, 0))


def test_ldr_8_he_is_a_banner_of_his_own():
    assert Field("LI D7", "MI/1+L E7", banners=2).attack("BG H").game.outcome()


def test_lev_1_he_flees_one_to_three_hexes_back_through_any_passable_ground():
    field = fleeing(forest="F6 F7")
    assert field.choices("retreat") == {"F6", "F7", "G6", "G7", "G8", "H5", "H6", "H7", "H8"}


def test_lev_2_he_passes_friends_but_does_not_stop_with_another_leader():
    assert fleeing(north=", MI+L F6, L G6", lake="F7 G7").choices("retreat") == {"H5", "H6"}


def test_lev_3_he_joins_a_unit_where_he_stops():
    assert fleeing(north=", HI G7").do("retreat G7")["G7"] == "HI/4+L"


def test_lev_4_leaving_the_board_takes_one_of_his_three_steps():
    field = fleeing(at="G7", by="F7").do("retreat off")
    assert (field.position.leaders[1], field.banners) == (0, (0, 0))
    fleeing(at="F7", by="E7").refuses("retreat off", "must flee")


def test_lev_5_with_nowhere_to_go_he_is_lost():
    assert fleeing(lake="F6 F7").banners == (1, 0)


def test_lev_6_he_may_run_through_enemies_who_each_roll_at_him():
    enemies = ", AX F6, MI G6"
    assert fleeing(enemies, forest="F6").do("retreat F6 G6 H6", "GSF BBBB")["H6"] == "L"
    assert fleeing(enemies).do("retreat F6 G6 H6", "GHF").banners == (1, 0)
    assert fleeing(enemies).do("retreat H6")["H6"] == "L"


def test_lev_6_he_may_run_through_an_enemy_on_his_baseline_and_off():
    field = fleeing(", AX I7", at="H7", by="G7").do("retreat I7 off", "GGG")
    assert (field["I7"], field.banners) == ("AX/4", (0, 0))


def test_lev_6_the_leader_of_the_unit_that_he_passes_stays_where_he_is():
    field = fleeing(", AX+L I7", at="H7", by="G7").do("retreat I7 off", "GGG")
    assert (field["I7"], field.position.leaders[1]) == ("AX/4+L", 0)


def test_lev_7_a_third_enemy_is_one_too_many():
    assert fleeing(", LI F6, LI G6, LI H5, LI H6", lake="F7 G7").banners == (1, 0)


def test_lev_8_they_roll_their_attack_dice_without_the_cards():
    field = Field("LC D7, CAM F6, WA G6, EL F7", "L E7").north("doctrine retreat ask")
    field.order("D7 F6", "mounted-charge").do("attack D7 E7", "GGG").do("retreat F6 G6 H6", "GGG GGGG")
    assert fleeing(", EL F6").do("retreat F6 G6", "G")["G6"] == "L"


def test_lev_9_he_passes_a_lone_enemy_leader_without_a_roll():
    assert fleeing(", L F6", lake="F7").refuses("retreat F6", "must flee").do("retreat G6")["G6"] == "L"
