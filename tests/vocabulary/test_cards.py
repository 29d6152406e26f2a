"""The ways in which published scenarios change cards, hands and command."""

from engine.dice import Dice
from engine.rulesets import new_game
from tests.vocabulary.battles import Ruled


def test_card_changed_a_left_or_right_card_may_be_used_in_any_one_section():
    rule = '[special.f]\ncards = { side = "south", card = ["order-two-left", "order-two-right"], any-section = true }'
    field = Ruled("MI C2, MI C7, MI C8", "MI G7", rule).do("play order-two-left").refuses("order C2 C7", "cannot order")
    field.do("order C7 C8; end").do("play order-two-left").refuses("order G7", "cannot order")


def test_card_changed_the_slave_army_rolls_two_more_dice_for_its_card():
    field = Ruled("MI C7", "MI G7", '[special.s]\nuse = "slave-army"\nwho = { side = "south" }')
    assert len(field.do("play i-am-spartacus", "FFFFFFB").position.turn.faces) == 7


def test_card_changed_one_card_can_act_as_another():
    rule = '[special.drill]\ncards = { card = "mounted-charge", acts-as = "double-time" }'
    assert Ruled("HI B7", "MI I1", rule).order("B7", "mounted-charge").do("move B7 D7")["D7"] == "HI/4"


def test_opening_hand_one_side_starts_with_line_command_and_the_other_never_does():
    scenario = Ruled("MI C7", "MI G7", keys=('hand = ["Line Command"]', 'not-dealt = "line-command"')).game.scenario
    for seed in range(40):
        south, north = new_game(scenario, Dice(bytes([seed]))).position.hands
        assert "line-command" in south
        assert "line-command" not in north


def test_hand_grows_by_a_card_after_the_second_turn_and_the_fourth():
    rule = """
    [[special.waking.events]]
    on = "turn-end"
    side = "south"
    when = { turn = [2, 4] }
    repeat = true
    hand-size = { south = 1 }
    """
    field = Ruled("MI C7", "MI G7", rule, keys=("cards = 2", ""))
    assert [field.skip(2).hands[0] for _ in range(5)] == [2, 3, 3, 4, 4]
    assert len(field.do("play i-am-spartacus", "FFFF").position.turn.faces) == 4


def test_hand_shrinks_for_good_with_each_leader_lost():
    rule = """
    [special.dismay]
    events = { on = "lost", who = { side = "north", type = "leader" }, repeat = true, hand-size = { north = -1 } }
    """
    field = Ruled("MI D7", "L E7, MI I1", rule).attack("HGGG")
    assert field.hands[1] == 4
    assert field.do("end").skip(2).hands == (5, 4)


def test_hand_not_command_nine_cards_at_first_with_a_command_of_six():
    field = Ruled("MI C7", "MI G7", keys=("cards = 6\nopening-cards = 9", "command = 2"))
    assert field.hands == (9, 5)
    field.do("play i-am-spartacus; end", "FFFFFF").do("play counter-attack; end", "FF")
    assert [field.skip(2).hands[0] for _ in range(3)] == [7, 6, 6]


SURPRISE = """
[special.surprise]
when = { during = "south", turn = 1 }
rolls = [{ in = "attack", add = 1 }, { in = "battle-back", add = -1 }]
cards = { card = "first-strike", void = true }
"""


def test_first_turn_attacks_gain_a_die_battle_backs_lose_one_and_first_strike_is_barred():
    field = Ruled("MI D7", "MI E7", SURPRISE).deal(1, "first-strike").north("doctrine first-strike next")
    field.attack("GGGGG", back="GGG").do("end").skip(1)
    assert field.attack("BGGG GGGG")["D7"] == "MI/3"


def test_first_turn_a_free_order_comes_before_the_first_card():
    rule = '[special.dawn]\nevents = { on = "set-up", side = "north", free-card = "line-command" }'
    field = Ruled("MI C7", "MI G7, MI G8", rule).north("order G7 G8; move G7 F7; end")
    assert (field["F7"], field.waiting, field.hands) == ("MI/4", 0, (5, 5))
    assert len(field.position.deck) == 50


def test_split_command_a_card_orders_one_generals_units_or_the_others_never_both():
    rule = '[special.rivals]\ncards = { side = "south", one-of = [{ started = "C5-C6" }, { started = "C7-C9" }] }'
    field = Ruled("MI C5, MI C6, MI C7, MI C8", "MI G7", rule).do("play order-four-center")
    field.refuses("order C6 C7", "cannot order").do("order C7 C8; end").skip(1)
    assert field.order("C5 C6").choices("move")


def test_split_command_makes_the_player_choose_under_a_card_that_would_order_everyone():
    rule = '[special.rivals]\ncards = { side = "south", one-of = [{ started = "D6" }, { started = "D7" }] }'
    field = Ruled("MI D6, MI D7", "HI E7", rule).do("play clash-of-shields")
    assert field.choices("pick") == {"D6", "D7"}
    assert field.do("order D6").choices("pick") == set()
