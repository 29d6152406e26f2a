"""The command cards, and the special troops of the rulebook."""

from collections import Counter

import pytest

from engine.ancients.cards import CARDS, DECK
from tests.engine.ancients.field import NORTH, SOUTH, Field


def playing(card, army, dice="", **more):
    return Field(army, "MI I1", **more).do(f"play {card}", dice)


def striking_first(south, north, **terrain):
    return Field(south, north, **terrain).deal(NORTH, "first-strike").north("doctrine first-strike next")


def test_card_1_the_deck_has_sixty_cards():
    assert Counter(CARDS[card].kind for card in DECK) == {"section": 27, "troop": 10, "leadership": 6, "tactic": 17}
    assert [DECK.count(card) for card in ("line-command", "order-light-troops", "first-strike")] == [4, 4, 1]


@pytest.mark.parametrize(
    ("card", "other", "own"),
    [
        ("order-light-troops", "HI", "BCH"),
        ("order-heavy-troops", "MI", "WM"),
        ("order-mounted-troops", "MI", "EL"),
        ("mounted-charge", "MI", "CAM"),
        ("line-command", "MC", "WM"),
        ("double-time", "MC", "LI"),
        ("move-fire-move", "MI", "LC"),
    ],
)
def test_card_2_one_unit_instead_only_for_a_player_with_none_of_the_cards_troops(card, other, own):
    playing(card, f"{other} C7, {other} C8").refuses("order C7 C8", "at C8").do("order C8")
    assert playing(card, f"{other} C7, {own} A1").choices("pick") == {"A1"}


def test_card_3_that_unit_is_not_a_lone_leader_and_plays_by_the_ordinary_rules():
    field = Field("MI C7, L C5", "MI E7").do("play mounted-charge").refuses("order C5", "cannot order")
    field.do("order C7; move C7 D7; attack D7 E7", "GGGG")
    playing("darken-the-sky", "MC C7").do("order C7; move C7 F7")
    playing("rally", "MC/1 C7").refuses("rally C7", "who has a leader").do("order C7; move C7 F7")


def test_card_4_a_group_is_linked_through_its_own_members_when_it_is_ordered():
    field = playing("line-command", "MI C4, MI C5, MI C6, MI D6").refuses("order C4 C6", "cannot order")
    field.do("order C4 D6 C6 C5; move C5 B4; move C4 D3")


def test_card_s1_a_section_card_orders_its_number_in_its_section():
    field = playing("order-three-right", "MI C10, MI C11, L C12, MI C13, MI C8")
    field.refuses("order C8", "cannot order").refuses("order C10 C11 C12 C13", "as well").do("order C10 C11 C12")


def test_card_s2_coordinated_attack_orders_one_in_each_section():
    playing("coordinated-attack", "MI C1, MI C2, L C7, MI C13").refuses("order C1 C2", "as well").do("order C1 C7 C13")


def test_card_s3_out_flanked_orders_two_on_each_wing():
    field = playing("out-flanked", "MI C1, L C2, MI C5, MI C7, MI C9, MI C13").refuses("order C7", "cannot order")
    field.refuses("order C1 C2 C5", "as well").do("order C1 C5 C9 C13")


def test_card_s4_a_shared_hex_takes_whichever_order_is_free():
    field = playing("coordinated-attack", "MI C1, MI C5, MI C7, MI C9").refuses("order C5 C1 C7", "as well")
    field.do("order C5 C9 C1")


@pytest.mark.parametrize(("kind", "hexes"), [("light", "A1 C7"), ("medium", "A3 C9"), ("heavy", "A5 C13")])
def test_card_t1_a_troop_card_orders_its_class_anywhere(kind, hexes):
    field = playing(f"order-{kind}-troops", "AX A1, BCH C7, WA A3, CAM C9, WM A5, EL C13, L B7")
    assert field.choices("pick") == set(hexes.split())


@pytest.mark.parametrize(
    ("card", "code", "between", "passes"),
    [
        ("order-light-troops", "AX", "HI", True),
        ("move-fire-move", "LI", "HI+L", True),
        ("order-light-troops", "LI", "L", False),
        ("order-light-troops", "LC", "HI", False),
        ("order-two-center", "LI", "HI", False),
    ],
)
def test_card_t2_light_foot_pass_through_friendly_units(card, code, between, passes):
    field = playing(card, f"{code} A5, {between} A6", lake="B4 B5").do("order A5")
    assert ("A7" in field.choices("move")) == passes


def test_card_t3_order_mounted_troops_takes_leaders_too_but_not_with_its_one_unit():
    assert playing("order-mounted-troops", "MC C1, MI+L C7").choices("pick") == {"C1", "leader:C7"}
    playing("order-mounted-troops", "MC C1, EL C2, L C7").do("order C1 C7 C2")
    field = playing("order-mounted-troops", "MI C1, L C5, L C7")
    field.refuses("order C1 C5", "as well").refuses("order C5 C1", "as well").do("order C5 C7")


def test_card_l1_a_leaders_hex_and_a_chain_from_it():
    field = playing("leadership-any-section", "MI+L C4, L C5, MC C6, MI C8, MI C9")
    field.refuses("order C4 C6", "as well").refuses("order C8 C9", "as well").do("order C6 C5 C4")


def test_card_l2_any_section_gives_three_more_hexes():
    field = playing("leadership-any-section", "MI+L C9, MI C10, MI C11, MI C12, MI C13")
    field.refuses("order C9 C10 C11 C12 C13", "gives 4 orders").do("order C9 C10 C11 C12")


def test_card_l3_inspired_leadership_gives_four_from_a_leader_in_its_section():
    army = "MI+L C4, MI C5, MI C6, MI C7, MI C8"
    playing("inspired-left-leadership", army).do("order C4 C5 C6 C7 C8")
    playing("inspired-center-leadership", army).refuses("order C4 C5", "as well")


def test_card_l4_no_leader_detaches():
    playing("leadership-any-section", "MI+L C7").refuses("order leader:C7", "leave his unit")


def test_card_l5_or_any_one_unit_anywhere():
    assert playing("inspired-left-leadership", "MI+L C1, MI C13, L C11").choices("pick") == {"C1", "C13"}


def test_card_x1_clash_of_shields_gives_every_unit_in_contact_two_dice_for_its_first_attack():
    field = Field("MC D7, MI D2, MI A7", "MI/1 E7, MI F7, L E2").do("play clash-of-shields")
    field.refuses("move D7 D6", "may not move").refuses("attack D2 E2", "has no order")
    field.do("attack D7 E7", "BGGGG").do("advance; attack E7 F7", "GGG")


def test_card_x1_naming_its_units_is_harmless_but_naming_others_is_refused():
    Field("MI D7, MI A7", "MI E7").do("play clash-of-shields").refuses("order D7 A7", "all been given").do("order D7")


def test_card_x2_counter_attack_repeats_the_card_in_the_same_part_of_the_table():
    field = Field("MI C1, MI C13", "MI G1, MI G13").do("play order-two-left; end").do("play counter-attack")
    assert field.choices("pick") == {"G1"}
    assert field.do("end").do("play counter-attack").choices("pick") == {"C1"}


def test_card_x2_it_must_use_the_section_of_a_leadership_any_section():
    field = Field("MI+L C1", "MI+L G1, MI+L G12, MI G13").order("C1", "leadership-any-section").do("end")
    field.do("play counter-attack").refuses("order G12 G13", "not in your right").refuses("order G13", "right")
    field.do("order G1")


def test_card_x2_it_uses_ones_own_troops_and_dice():
    field = Field("MI C7", "HI G7, HI G8, MI G9").order("C7", "order-heavy-troops").do("end")
    assert field.do("play counter-attack").choices("pick") == {"G7", "G8"}
    field = Field("MI C7", "HI G7").do("play i-am-spartacus; end", "FFFFF").do("play counter-attack", "RFFFF")
    assert field.do("order G7; end").position.discards == ()


def test_card_x2_with_nothing_to_copy_it_orders_nothing():
    playing("counter-attack", "MI C7").refuses("order C7", "gives no orders")
    field = Field("MI C7", "MI G7").do("play first-strike; end").do("play counter-attack")
    assert not field.choices("pick")


def test_card_x3_darken_the_sky_gives_each_missile_unit_two_shots_in_a_row():
    field = Field("LB C7, LB C9", "HI E7, HI E9").do("play darken-the-sky").refuses("move C7 C6", "may not move")
    field.do("attack C7 E7", "RR").do("attack C7 E9", "RG").refuses("attack C7 E7", "already battled")
    assert (field["E7"], field["E9"]) == ("HI/2", "HI/3")
    field = Field("LB C7, LB C9", "HI E8").do("play darken-the-sky; attack C7 E8; attack C9 E8", "GG GG")
    field.refuses("attack C7 E8", "already battled")
    Field("LB D7", "HI E7").do("play darken-the-sky").refuses("attack D7 E7", "close combat under")


def test_card_x4_double_time_takes_four_linked_foot_two_hexes_into_an_attack():
    field = Field("HI B7, AX B6, LB B5, WM B8, MI B9", "HI E7").do("play double-time")
    field.refuses("order B5 B6 B7 B8 B9", "gives 4 orders").do("order B5 B6 B7 B8")
    field.refuses("move B8 B10", "within 1 hex").do("move B7 D7; move B6 D6; move B5 C6")
    field.refuses("attack C6 E7", "may not fire").do("attack D7 E7", "GGGGG").do("attack D6 E7", "GGG")


def test_card_x4_warriors_may_charge_three():
    field = Field("WA A7", "HI E7").order("A7", "double-time").refuses("move A7 C7", "only in a charge")
    field.do("move A7 D7").refuses("end", "must attack")


def test_card_x5_the_defender_rolls_first_and_does_not_battle_back():
    field = striking_first("MI D7", "HCH E7").attack("BGG RGGG")
    assert (field["D7"], field["E7"], field.could_battle_back) == ("MI/3", "HCH/1", False)
    assert field.position.discards == ("first-strike",)


def test_card_x5_an_attacker_that_gives_ground_loses_its_attack():
    assert striking_first("MI D7", "MI E7").attack("FGGG").row("C") == "MI/4"
    assert striking_first("MI D7", "MI E7", lake="C7 C8").attack("FGGG FGGG").do("advance")["E7"] == "MI/3"


def test_card_x5_it_answers_a_bonus_combat_but_no_attack_on_a_leader():
    field = Field("MC D7", "MI/1 E7, AX F7").deal(NORTH, "first-strike").north("doctrine first-strike next F7")
    assert field.attack("BGG").do("advance; attack E7 F7", "BBB").banners == (1, 1)
    assert "first-strike" in striking_first("MI D7", "L E7").attack("GGGG").position.hands[NORTH]


def test_card_x6_spartacus_orders_by_the_dice_and_adds_a_die():
    field = Field("LB C7, MI D8, MI A1, HI+L A13", "HI E8, HI C5").do("play i-am-spartacus", "GBHFS")
    field.refuses("order D8 A1 A13", "You rolled light medium helmet").do("order C7 D8 leader:A13")
    field.do("attack C7 C5", "GGG").do("attack D8 E8", "GGGGG").do("end")
    assert (len(field.position.deck), field.position.discards) == (50, ())


def test_card_x7_line_command_moves_any_linked_foot_one_hex():
    field = Field("LB C4, MI C5, MI C6, WA C7, MI C8, MI C9, MC C10, MI C11", "MI F4").do("play line-command")
    field.refuses("order C9 C10 C11", "cannot order").do("order C4 C5 C6 C7 C8 C9")
    field.refuses("move C4 E4", "within 1 hex under Line Command").do("move C4 D4; attack D4 F4", "B")


def test_card_x8_all_move_then_all_fire_then_all_move_again():
    field = Field("LI A7, LC A9", "MI E7").order("A7 A9", "move-fire-move").do("move A7 C7; move A9 E9")
    field.do("attack C7 E7", "B").do("move C7 A7").refuses("attack E9 E7", "second moves have begun")
    field.refuses("move A7 A8", "its second move").do("move E9 A9")


def test_card_x8_moving_a_unit_again_skips_the_fire_and_nobody_closes():
    field = Field("LI B7, LI D6, LI C9", "MI E7", forest="D9").order("B7 D6 C9", "move-fire-move")
    field.refuses("attack D6 E7", "close combat under").do("move C9 D9").refuses("move D9 D10", "stopped by terrain")
    field.do("move B7 C8; move C8 C7").refuses("attack C7 E7", "second moves have begun")


def test_card_x8_a_move_after_a_shot_is_a_second_move_even_for_a_unit_that_had_no_first():
    field = Field("LI C7, LI E9", "MI E7").order("C7 E9", "move-fire-move").do("attack C7 E7", "BB").do("move C7 B7")
    field.refuses("move B7 A7", "its second move").refuses("attack E9 E7", "second moves have begun")


def test_card_x9_mounted_charge_adds_a_die_to_both_combats_and_a_hex_to_heavy_horse():
    field = Field("HC A7, LC E9", "MI/1 E7, MI F7").order("A7 E9", "mounted-charge").do("move A7 D7")
    field.refuses("attack E9 E7", "may not fire").do("attack D7 E7", "BGGGG").do("advance; attack E7 F7", "GGGGG")


def test_card_x10_rally_gives_blocks_near_a_leader_and_orders_those_units():
    field = playing("rally", "MI/1+L C7, LI/3 C8, HI/1 C9, HCH/1 C6, AX/1 B7", "BHGRS")
    assert field.choices("pick") == {"C7", "C8", "B7"}
    field.refuses("rally C7 C7 C7", "cannot rally").refuses("rally C8 C8", "cannot rally").do("rally C7 C7 C8")
    assert (field["C7"], field["C8"]) == ("MI/3+L", "LI/4")
    field.refuses("move B7 A7", "has no order").do("move C7 D7")


def test_card_x10_rallied_warriors_are_whole_again():
    field = Field("WA/3+L D7", "HI E7").do("play rally", "BFFFF").do("rally D7; attack D7 E7", "RRRG")
    assert field["E7"] == "HI/1"


def with_rule(name, south, north):
    return Field(south, north, special=f'[special.own]\nuse = "{name}"\nwho = {{ side = "south", started = "B7-B7" }}')


def test_spec_1_a_special_unit_stays_special_wherever_it_goes_and_is_one_banner():
    field = (
        with_rule("sacred-band", "HI/1 B7", "MI D7").order("B7").do("move B7 C7; attack C7 D7", "HGGGG", back="RGGG")
    )
    assert (field["D7"], field.banners) == ("MI/3", (0, 1))


def test_spec_2_the_sacred_band_hits_with_helmets_and_ignores_a_flag():
    field = with_rule("sacred-band", "HI B7", "MI C7").attack("HHGGG", back="FGGG", by="B7", at="C7")
    assert (field["B7"], field["C7"]) == ("HI/4", "MI/2")


def test_spec_3_marian_legions_throw_one_die_standing_or_moving():
    assert with_rule("marian-legions", "MI B7", "MI D7").attack("B", by="B7", at="D7")["D7"] == "MI/3"
    with_rule("marian-legions", "HI B7", "MI E7").order("B7").do("move B7 C7; attack C7 E7", "B")


def test_spec_4_julian_legions_may_march_two_hexes_instead():
    field = with_rule("julian-legions", "HI B7", "MI E7").order("B7").do("move B7 D7")
    field.refuses("attack D7 E7", "after moving so far", SOUTH)
