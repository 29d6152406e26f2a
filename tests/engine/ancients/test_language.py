"""Orders as people type them, and what they are told when an order cannot be taken."""

import pytest

from engine.ancients.actions import Play
from tests.engine.ancients.field import NORTH, SOUTH, Field

HAND = ("order-two-center", "order-two-left", "out-flanked", "i-am-spartacus", "move-fire-move")


@pytest.mark.parametrize(
    ("typed", "card"),
    [
        ("PLAY Order Two Units Center", "order-two-center"),
        ("play order 2 centre", "order-two-center"),
        ("play order two units l", "order-two-left"),
        ("Play: Outflanked!", "out-flanked"),
        ("play i", "i-am-spartacus"),
        ("play Move–Fire–Move", "move-fire-move"),
    ],
)
def test_a_card_is_named_by_its_id_its_title_or_a_start_that_fits_one_card_in_hand(typed, card):
    assert Field("MI C7", "MI G7").deal(SOUTH, *HAND).game.read(SOUTH, typed) == Play(card)


@pytest.mark.parametrize(
    "typed",
    [
        "move c7 d7",
        "MOVE C7-D7",
        "move C7, D7.",
        "move from C7 to D7",
        "move c7d7",
        "move C 7 → D 7",
        "ｍｏｖｅ　Ｃ７ Ｄ７",
    ],
)
def test_case_punctuation_and_small_words_change_nothing(typed):
    assert Field("MI C7", "MI G7").order("C7").do(typed)["D7"] == "MI/4"


@pytest.mark.parametrize(("typed", "dice"), [("First Strike", 8), ("play first strike", 8), ("Stand", 4), ("hold", 4)])
def test_a_defender_may_answer_in_the_words_that_come_naturally(typed, dice):
    Field("MI D7", "MI E7").deal(NORTH, "first-strike").north("doctrine first strike ask").attack().do(
        typed, "G" * dice
    )


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("atack C7 D7", "Did you mean 'attack'?"),
        ("?!", "is not an order"),
        ("move C7", "lacks a hex. The form is: move PIECE [VIA...] TO"),
        ("move C7 D13", "'D13' is not a hex"),
        ("move C6 D6", "There is no piece at C6"),
        ("move leader:C7 D7", "There is no leader at C7"),
        ("move G7 F7", "is the enemy's"),
        ("move C7 E7", "It can reach B6, B7, C6, C8, D6 or D7"),
        ("end now", "'now' does not belong"),
        ("hold", "nothing to decline"),
        ("evade", "You can order, move, attack, advance or end"),
        ("ignore many", "not a number"),
        ("doctrine flag hold", "not a topic of doctrine"),
        ("doctrine evade sometimes", "auto, ask, always and never"),
        ("move " + "C7 " * 200, "at most 400"),
    ],
)
def test_a_refusal_names_its_cause(typed, why):
    Field("MI C7", "MI G7").order("C7").refuses(typed, why)


@pytest.mark.parametrize(
    ("typed", "why"),
    [("play order two", "could be"), ("play Rally", "You do not hold Rally"), ("play raly", "Did you mean 'rally'?")],
)
def test_so_does_the_refusal_of_a_card(typed, why):
    Field("MI C7", "MI G7").deal(SOUTH, *HAND).refuses(typed, why)


def test_pick_gives_the_orders_one_at_a_time_by_where_the_pieces_began():
    field = Field("MI C6, MI C7, MI C9", "MI G7").do("play line-command; pick C7; move C7 D7")
    assert field.refuses("pick C9", "cannot order").do("pick C6; move C6 C7")["C7"] == "MI/4"


def test_undo_takes_back_one_order_but_never_a_roll_or_a_question():
    field = Field("MI C7", "LI E7").north("doctrine evade ask").order("C7").do("move C7 D6; undo; move C7 D7")
    field.do("attack D7 E7").refuses("undo", "nothing to undo", SOUTH).do("stand", "FBBB")
    assert field.do("advance; undo")["D7"] == "MI/4"
    field.refuses("undo", "nothing to undo")
