"""Standing orders, and the referee's judgement under ``auto``."""

import pytest

from engine.ancients.events import Answered, FlagsIgnored
from tests.engine.ancients.field import NORTH, SOUTH, Field, misses


def answers(field):
    return [event.choice for event in field.events if isinstance(event, Answered)]


def test_a_question_with_one_answer_is_not_asked():
    field = Field("MI D7", "MI E7", lake="F6")
    field.north("doctrine evade ask; doctrine flags ask; doctrine retreat ask").attack("FGGG")
    assert (field["F7"], field.waiting) == ("MI/4", SOUTH)


@pytest.mark.parametrize("holder", [SOUTH, NORTH])
def test_first_strike_ask_waits_whoever_holds_the_card(holder):
    field = Field("MI D7", "MI E7").deal(holder, "first-strike").north("doctrine first-strike ask").attack()
    assert field.waiting == NORTH
    assert bool(field.choices("first-strike")) == (holder == NORTH)
    if holder == SOUTH:
        field.refuses("first-strike", "You do not hold")


def test_it_does_not_wait_once_the_card_is_in_the_discards():
    field = Field("MI D6, MI D7", "MI E7").deal(NORTH, "first-strike").north("doctrine first-strike ask")
    field.order("D6 D7").do("attack D7 E7").do("first-strike", "GGGG GGGG").do("attack D6 E7", "GGGG")


def test_when_asked_any_legal_answer_stands():
    field = Field("MI D7", "LI E7").north("doctrine evade never; doctrine first-strike ask").attack()
    assert field.do("evade", "BBBB").row("G") == "LI/4"


def test_first_strike_next_outranks_evade_always_and_then_lapses():
    field = Field("MI D7", "LI E7").deal(NORTH, "first-strike")
    field.north("doctrine evade always; doctrine first-strike next").attack("GG BBBB")
    assert answers(field) == ["first-strike"]
    assert "next" not in field.position.doctrines[NORTH].values()


def test_a_units_doctrine_follows_it_and_outranks_the_armys_until_it_is_taken_back():
    field = Field("MI D7", "LI F7", first=NORTH).north("doctrine evade always F7").order("F7").do("move F7 E7; end")
    assert field.attack("BBBB").row("G") == "LI/4"
    field = Field("MI D7", "LI E7").north("doctrine evade always E7; doctrine evade army E7")
    assert field.attack("BBBB")["E7"] == "LI/4"


def test_doctrine_answers_for_the_active_player_too():
    field = Field("MI+L D7", "MI E7").south("doctrine flags ask; doctrine retreat ask").attack("GGGG", back="FGGG")
    assert field.refuses("end", "ignore 0 to 1").do("ignore 0").do("retreat C8")["C8"] == "MI/4+L"


def test_doctrine_is_secret_and_allowed_out_of_turn():
    field = Field("MI D7", "LI E7")
    before = field.match.view(SOUTH).dump()
    assert field.north("doctrine evade always").match.view(SOUTH).dump() == before
    assert "doctrine evade always" in field.game.standing_orders(NORTH)


def auto(south, north, **terrain):
    """Nobody holds First Strike, and everything else is left to the referee."""
    return Field(south, north, auto=True, **terrain).deal(SOUTH, "first-strike")


@pytest.mark.parametrize(
    ("attacker", "dice", "code"), [("HI", 5, "LI"), ("MI", 4, "LC"), ("HI", 5, "MC/1"), ("EL", 2, "LB/1")]
)
def test_auto_evades_a_much_stronger_attacker(attacker, dice, code):
    field = auto(f"{attacker} D7", f"{code} E7").attack(misses(code.partition("/")[0], dice))
    assert answers(field) == ["evade"]


def test_auto_stands_against_a_weak_attacker_and_battles_back():
    assert answers(auto("LI/1 D7", "HC E7").attack("GG BBBB")) == ["stand"]


def test_auto_holds_its_ground_to_battle_back():
    assert auto("LI D7", "HI+L E7").attack("FG BBBBB")["E7"] == "HI/4+L"


def test_auto_never_takes_a_flag_that_would_cost_blocks():
    field = auto("LI H7", "LC+L I7").attack("FB BB", by="H7", at="I7")
    assert field["I7"] == "LC/3+L"


def test_auto_takes_a_flag_to_save_a_last_block_from_attacks_still_to_come():
    field = auto("LI D7, HI D6, HI E8", "AX/1+L E7").order("D6 D7 E8").do("attack D7 E7", "FB")
    assert [event.ignored for event in field.events if isinstance(event, FlagsIgnored)] == [0]
    assert field["F6"] == "AX/1+L"


def test_auto_retreats_round_a_marsh_and_sends_a_leader_safely_to_a_unit():
    assert auto("LI D7", "MI E7", marsh="F6").attack("FG")["F7"] == "MI/4"
    assert auto("LI D7, HI F7", "L E7, MI H5, MI G8").attack("GG")["H5"] == "MI/4+L"


def test_auto_strikes_first_when_that_may_save_the_unit_and_otherwise_keeps_the_card():
    assert answers(auto("HI/1 D7", "HI/1 E7").deal(NORTH, "first-strike").attack("RGGGG")) == ["first-strike"]
    assert answers(auto("LI D7", "HI E7").deal(NORTH, "first-strike").attack("GG BBBBB")) == []


def test_auto_leaves_an_elephant_alone_when_its_rampage_would_cost_more():
    field = auto("EL D7", "LI/1 E7, LI/1 E8, LI/1 D6, LI/1 D8, LI/1 C7").north("doctrine evade never").attack("BB")
    assert answers(field)[-1] == "no-battle-back"
    auto("EL/1 D7", "HI E7").attack("GGGGG RGGGG")
