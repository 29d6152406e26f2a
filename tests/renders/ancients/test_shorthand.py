"""A turn as people type it."""

import pytest

from engine.game import Refusal
from renders.ancients.presenter import PRESENTER
from tests.renders.ancients.table import NORTH, SOUTH, Table, battle


@pytest.fixture
def table():
    south, north = 'heavy-infantry = ["A7", "D6", "D7", "D8"]', 'medium-infantry = ["E7", { at = "E9", lost = 3 }]'
    return Table(battle(south, north, hand=["order-two-center", "i-am-spartacus"]), "light " * 40)


def meant(table, text, side=SOUTH):
    return "; ".join(PRESENTER.as_meant(table.match.view(side), side, text.split("; ")))


def test_a_turn_in_full_is_left_as_it_is(table):
    turn = "play order two center; order A7 D6; move A7 B7; attack D6 E7; end"
    assert meant(table, turn) == turn


def test_a_card_needs_no_play_and_a_move_needs_no_order_or_verb(table):
    table.give(SOUTH, meant(table, "Order 2 Center; a7-b7; End turn"))
    assert "B7" in table.units()
    assert table.match.game.waiting_for() == (NORTH,)


def test_the_orders_go_to_the_units_that_are_to_attack_and_not_to_the_best_placed(table):
    table.give(SOUTH, meant(table, "play order two center; attack D6 E7; attack D7 E7; end"))
    assert table.report().count("attack **Medium infantry E7") == 2


def test_a_first_attack_typed_alone_leaves_a_second_possible(table):
    for line in ("play order two center", "attack D6 E7", "attack D8 E9"):
        table.give(SOUTH, meant(table, line))
    assert table.report().count("** attack **") == 2


def test_a_line_is_ordered_whatever_the_sequence_of_its_moves():
    table = Table(battle('auxilia = ["C5", "C6", "C7"]', 'auxilia = ["I1"]', hand=["line-command"]))
    table.give(SOUTH, meant(table, "line command; C5 D5; C7 D7; C6 C7; end"))
    assert table.units().keys() == {"D5", "D7", "C7", "I1"}


def test_a_unit_that_the_card_cannot_order_is_told_why():
    table = Table(battle('auxilia = ["C2", "C7"]', 'auxilia = ["I1"]', hand=["order-two-left"]))
    table.give(SOUTH, "play order two left")
    with pytest.raises(Refusal, match="left"):
        meant(table, "move C7 D7")


def test_no_more_units_act_than_the_card_orders(table):
    with pytest.raises(Refusal, match="cannot order Heavy infantry at D8"):
        table.give(SOUTH, meant(table, "play order two center; move A7 B7; move D6 C6; move D8 C8"))


def test_a_unit_left_out_of_a_typed_order_stays_out(table):
    with pytest.raises(Refusal, match="A7 has no order"):
        table.give(SOUTH, meant(table, "play order two center; order D6; move A7 B7"))


def test_an_illegal_move_gets_its_own_reason_and_spends_no_order(table):
    table.give(SOUTH, "play order two center")
    with pytest.raises(Refusal, match="C7"):
        meant(table, "move A7 C7")


@pytest.mark.parametrize("slip", ["i", "i am", "A7", "nonsense"])
def test_a_slip_is_not_taken_for_an_order(table, slip):
    assert meant(table, slip) == slip


def test_nothing_is_added_for_a_side_that_is_not_to_move(table):
    assert meant(table, "move E7 F7", NORTH) == "move E7 F7"
