"""Orders and movement."""

import pytest

from tests.engine.ancients.field import NORTH, Field


def test_ord_1_only_ordered_pieces_act_and_all_are_named_at_once():
    field = Field("MI D7, MI D6", "MI E7").order("D7").refuses("move D6 C6", "has no order")
    field.refuses("attack D6 E7", "orders went to Medium infantry at D7").refuses("order D6", "all been given")


def test_ord_1_no_piece_is_picked_after_a_die_is_seen():
    field = Field("MI C7, MI C5", "MI G7", marsh="D7").do("play order-two-center; pick C7; move C7 D7", "G")
    field.refuses("pick C5", "all been given")


def test_ord_2_a_piece_takes_one_order_and_need_not_use_it():
    field = Field("MI D7", "MI E7").do("play order-four-center").refuses("order D7 D7", "only one order")
    assert field.do("order D7; end").waiting == NORTH


@pytest.mark.parametrize("card", ["order-two-left", "order-two-center"])
def test_ord_3_a_shared_hex_serves_either_section_and_the_move_may_leave_it(card):
    assert Field("MC C5", "MI G7").order("C5", card).do("move C5 C2")["C2"] == "MC/3"


def test_ord_4_one_order_takes_a_unit_and_its_leader():
    assert Field("MI+L C7", "MI G7").order("C7").do("move C7 D7")["D7"] == "MI/4+L"


def test_ord_5_only_a_helmet_card_detaches_a_leader_and_his_unit_is_not_ordered():
    field = Field("MI+L C7", "MI G7").order("leader:C7").do("move leader:C7 C9").refuses("move C7 D7", "no order")
    assert (field["C7"], field["C9"]) == ("MI/4", "L")
    Field("MI+L C7", "MI G7").do("play order-medium-troops").refuses("order leader:C7", "leave his unit")


@pytest.mark.parametrize(
    ("card", "ordered"),
    [
        ("order-two-center", True),
        ("leadership-any-section", True),
        ("line-command", False),
        ("order-light-troops", False),
    ],
)
def test_ord_6_a_lone_leader_needs_a_helmet_or_leadership_card(card, ordered):
    assert ("C7" in Field("L C7, MI C8", "MI G7").do(f"play {card}").choices("pick")) == ordered


def test_ord_7_a_leader_whose_unit_moves_first_goes_with_it():
    field = Field("MI+L C7", "MI G7").order("C7 leader:C7").do("move C7 D7")
    field.refuses("move leader:D7 D5", "lost its own move")


def test_ord_8_a_unit_that_a_leader_joins_may_battle_but_not_move():
    field = Field("MI D7, L B7", "MI E7").order("D7 B7").do("move B7 D7").refuses("move D7 D6", "lost its own move")
    assert field.do("attack D7 E7", "HGGG")["E7"] == "MI/3"


def test_ord_8_he_may_join_a_unit_that_has_moved():
    assert Field("MI C7, L B7", "MI G7").order("C7 B7").do("move C7 D7; move B7 D7")["D7"] == "MI/4+L"


def test_ord_9_a_lone_leader_who_is_joined_loses_his_move():
    Field("MI C7, L D7", "MI G7").order("C7 D7").do("move C7 D7").refuses("move leader:D7 D5", "lost its own move")


def test_move_1_pieces_move_once_each_in_any_sequence():
    field = Field("LI C7, MI C8", "MI G7").order("C8 C7").do("move C7 D6; move C8 C7")
    field.refuses("move D6 E6", "already moved")


def test_move_2_each_step_is_to_a_neighbour_and_costs_one():
    field = Field("LI C7", "MI I7").order("C7").refuses("move C7 F7", "within 2 hexes")
    field.refuses("move C7 E7 E8", "cannot step").refuses("move C7 D7 D6 E7", "only 2 hexes").do("move C7 B7 A7")


def test_move_3_units_enemy_leaders_and_water_bar_the_way():
    field = Field("LI A7, MI B6", "L B7", lake="A8").order("A7")
    assert field.choices("move") == {"A6", "A5", "B5"}


def test_move_4_a_unit_stops_at_a_lone_leader_unless_it_has_one():
    field = Field("MC C7, L D7", "MI I7").order("C7").refuses("move C7 D7 E7", "must stop at D7")
    assert field.do("move C7 D7")["D7"] == "MC/3+L"
    Field("MC+L C7, L D7", "MI I7").order("C7").refuses("move C7 D7", "cannot enter D7")


def test_move_5_a_piece_leaves_the_board_only_by_a_scenarios_exit():
    Field("MC H7", "MI I1").order("H7").refuses("move H7 off", "cannot leave the board")
    special = '[special.escape]\nwho = { side = "south" }\nobjectives = { kind = "exit", at = "top-edge" }'
    assert Field("MC H7", "MI I1", special=special).order("H7").do("move H7 off").banners == (1, 0)


def test_move_6_auxilia_that_go_two_hexes_and_machines_that_go_one_do_not_battle():
    Field("AX B7", "MI E7").order("B7").do("move B7 D7").refuses("attack D7 E7", "after moving so far")
    Field("AX C7", "MI E7").order("C7").do("move C7 D7; attack D7 E7", "GGG")
    Field("WM A7", "MI E7").order("A7").do("move A7 B7").refuses("attack B7 E7", "after moving so far")


def test_move_7_warriors_go_two_hexes_only_to_attack():
    field = Field("WA B7", "MI E7").order("B7").refuses("move B7 B5", "ends beside an enemy").do("move B7 D7")
    field.refuses("end", "must attack").do("attack D7 E7", "GGGG").do("end")


def test_move_7_the_duty_lapses_with_the_last_target_and_a_leader_is_target_enough():
    Field("WA B7, MI D6", "MI E7").order("B7 D6").do("move B7 D7; attack D6 E7", "FGGG").do("end")
    Field("WA B7", "L E7").order("B7").do("move B7 D7").refuses("end", "must attack")


def test_move_8_a_leader_goes_three_hexes_through_friends_but_not_enemies():
    field = Field("L A7, MI+L B7, L C7", "MI B6, L A8").order("A7")
    assert {"D7", "C8"} <= field.choices("move")
    assert not {"B7", "C7", "B6", "A8", "E7"} & field.choices("move")


def test_move_9_stopping_terrain_ends_a_move_even_through_a_friend():
    Field("LC C7", "MI I7", forest="D7").order("C7").refuses("move C7 D7 E7", "must stop at D7")
    field = Field("LI C7, MI D7", "MI I7", forest="D7").order("C7", "order-light-troops")
    assert "E8" not in field.choices("move")


def test_move_10_a_move_ends_in_another_hex():
    Field("LI C7", "MI I7").order("C7").refuses("move C7 D7 C7", "another hex")
