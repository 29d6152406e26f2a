"""The turn, the deck and victory."""

from engine.ancients.events import Reshuffled
from tests.engine.ancients.field import NORTH, SOUTH, Field


def hands(field):
    return [len(hand) for hand in field.position.hands]


def test_turn_1_both_hands_come_from_one_deck_and_are_secret():
    field = Field("MI C7", "MI G7", cards=6, first=NORTH)
    assert (hands(field), len(field.position.deck), field.waiting) == ([6, 6], 48, NORTH)
    assert not any(field.match.view(SOUTH).position.hands[NORTH])


def test_turn_2_a_turn_is_a_card_orders_moves_battles_and_a_draw():
    field = Field("MI C7", "HI E7").refuses("move C7 D7", "Play a card first").order("C7")
    field.refuses("end", "not your move", NORTH).do("move C7 D7; attack D7 E7", "RGGG").do("end")
    assert (hands(field), field.position.discards, field.waiting) == ([5, 5], ("order-four-center",), NORTH)


def test_turn_3_nothing_moves_after_the_first_battle():
    Field("MI D7, MI C5", "MI E7").order("D7 C5").do("attack D7 E7", "GGGG").refuses("move C5 D5", "before the first")


def test_turn_4_a_card_must_be_played_even_one_that_orders_nothing():
    assert Field("MI C7", "MI G7").refuses("end", "Play a card").do("play order-two-left; end").waiting == NORTH


def test_turn_5_command_is_the_size_of_the_hand_with_the_card_played():
    field = Field("MI C1, MI C3, MI C5, MI C7", "MI G7", cards=3).do("play order-medium-troops")
    field.refuses("order C1 C3 C5 C7", "gives 3 orders").do("order C1 C3 C5")


def test_turn_6_the_discards_become_the_deck_when_a_card_is_needed():
    field = Field("MI C7", "MI G7")
    position = field.match.game.position
    position.deck, position.discards = position.deck[:1], position.deck[1:]
    assert Reshuffled() not in field.skip(1).events
    field.skip(1)
    assert (len(field.position.deck), field.position.discards) == (50, ())


def test_turn_7_first_strike_is_replaced_before_the_attacker_draws():
    field = Field("MI D7", "MI E7").deal(NORTH, "first-strike").north("doctrine first-strike next").attack("GGGG GGGG")
    position = field.match.game.position
    position.deck, position.discards = position.deck[:1], position.discards + position.deck[1:]
    (last,) = position.deck
    assert hands(field) == [4, 4]
    assert field.do("end").position.hands[NORTH][-1] == last
    assert hands(field) == [5, 5]


def test_vic_1_any_elimination_is_a_banner_for_the_enemy():
    assert Field("MI D7", "MI/1 E7").attack("BGGG").banners == (1, 0)
    assert Field("MI/1 C7", "MI G7", marsh="D7").order("C7").do("move C7 D7", "B").banners == (0, 1)


def test_vic_2_the_last_banner_ends_the_battle_at_once():
    field = Field("MI/1+L D7", "MI E7", banners=1).attack("GGGG", back="BGGG")
    assert field.game.outcome().winner == NORTH
    field.refuses("end", "over").refuses("doctrine evade ask", "over")


def test_vic_3_pieces_that_get_away_give_no_banner():
    field = Field("MI H7", "L I7, MI I1").attack("GGGG", by="H7", at="I7")
    assert (field["I7"], field.banners) == ("", (0, 0))


def test_vic_4_a_scenario_may_give_banners_for_ground():
    special = '[special.camp]\nwho = { side = "south" }\nobjectives = { kind = "capture", at = "D7" }'
    assert Field("MI C7", "MI G7", special=special).order("C7").do("move C7 D7").banners == (1, 0)


def test_vic_5_only_losses_at_one_instant_can_draw():
    field = Field("AX D7, LI/1 F7", "EL E7, LI/1 F6", banners=1).attack("FGG BB BB BB")
    assert field.game.outcome().winner is None


def test_a_side_with_no_piece_left_loses_when_the_turn_ends():
    assert Field("MI D7", "MI/1 E7").attack("BGGG").do("end").game.outcome().winner == SOUTH
