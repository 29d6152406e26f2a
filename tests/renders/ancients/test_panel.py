"""Playing the card game by taps alone."""

from random import Random

import pytest

import scenarios
from bot.match import Match
from engine.ancients.ruleset import RULES
from engine.dice import Dice
from renders import pictures
from renders.ancients.presenter import PRESENTER
from tests.renders.ancients.table import NORTH, SOUTH, Table, battle

TAKE_TURN = 1
MISS = "light " * 40
CARD_BATTLES = [(b.id, tuple(b.options)) for b in scenarios.built_in() if b.rules == "ancients"]


def test_three_moves_and_two_attacks_take_at_most_14_taps():
    table = Table(
        battle('heavy-infantry = ["C6", "C7", "C8"]', 'medium-infantry = ["E6", "E8"]', hand=["order-three-center"]),
        MISS,
    )
    table.tap("Order Three Units Center", "C6", "D6", "C7", "D7", "C8", "D8", "D6 ⚔ E6", "D8 ⚔ E8", "End turn")
    if "End turn" in table.labels():  # D7 could still have attacked.
        table.tap("End turn")
    assert table.match.game.waiting_for() == (NORTH,)
    assert {"D6", "D7", "D8"} <= table.units().keys()
    assert TAKE_TURN + table.taps <= 14


def test_a_line_of_eight_with_a_correction_and_four_attacks_takes_at_most_18_taps():
    line = [f"C{number}" for number in range(3, 11)]
    table = Table(
        battle(f"heavy-infantry = {line}", 'medium-infantry = ["E3", "E5", "E7", "E9"]', hand=["line-command"]), MISS
    )
    table.tap("Line Command", "Order C3–C10", "infantry C10", "Stay", "7 forward right")
    table.tap("⚔ E3", "⚔ E5", "⚔ E7", "⚔ E9", "End turn", "End turn")
    assert {"D3", "D4", "D5", "D6", "D7", "D8", "D9", "C10"} <= table.units().keys()
    assert table.match.game.waiting_for() == (NORTH,)
    assert TAKE_TURN + table.taps <= 18


def test_a_card_that_orders_nobody_is_confirmed_before_it_is_played():
    table = Table(battle('auxilia = ["C7"]', 'auxilia = ["G7"]', hand=["order-two-left"]))
    table.tap("Order Two Units Left · 0")
    assert table.match.drafts[SOUTH] == []
    table.tap("anyway", "End turn")
    assert table.match.game.waiting_for() == (NORTH,)


def test_ending_a_turn_in_which_nothing_was_done_is_confirmed():
    table = Table(battle('auxilia = ["C7"]', 'auxilia = ["G7"]', hand=["order-two-center"]))
    table.tap("Order Two Units Center", "End turn")
    assert "wasted" in table.panel().text
    assert table.match.game.waiting_for() == (SOUTH,)


def test_going_to_battle_gives_spare_orders_to_units_that_can_attack():
    table = Table(
        battle('heavy-infantry = ["D6", "D7", "A7"]', 'medium-infantry = ["E7"]', hand=["order-two-center"]), MISS
    )
    table.tap("Order Two Units Center", "To battle", "D6 ⚔ E7", "D7 ⚔ E7")
    assert table.labels() == ["End turn"]


def test_an_attack_button_shows_the_exact_odds():
    table = Table(
        battle('light-bow = ["C7"]', 'medium-infantry = [{ at = "E7", lost = 2 }]', hand=["order-two-center"])
    )
    table.tap("Order Two Units Center", "To battle")
    assert table.labels()[0] == "C7 🏹 E7 · 2🎲 hit 31% kill 3%"  # 11 in 36, and 1 in 36.


def test_a_long_list_of_destinations_is_paged_and_complete():
    table = Table(battle('light-cavalry = ["E7"]', 'auxilia = ["I1"]', hand=["order-two-center"]))
    table.tap("Order Two Units Center", "E7")
    seen = set()
    for _ in range(4):
        seen |= {button.orders for button in table.buttons() if "move" in button.orders}
        table.tap("More")
    assert len(seen) == 60


def test_warriors_who_charged_are_offered_no_end_until_they_attack():
    table = Table(battle('warriors = ["B7"]', 'medium-infantry = ["E7"]', hand=["order-two-center"]), MISS)
    table.tap("Order Two Units Center", "B7", "D7")
    assert "End turn" not in table.labels()
    table.tap("D7 ⚔ E7", "End turn")


def test_move_fire_move_is_played_in_its_three_steps():
    table = Table(battle('light-bow = ["B7"]', 'medium-infantry = ["F7"]', hand=["move-fire-move"]), "medium")
    table.tap("Move-Fire-Move", "B7", "C7", "C7 🏹 F7", "Move again", "C7", "B7", "End turn")
    assert table.units() == {"B7": 4, "F7": 3}


def test_cavalry_advances_rides_on_and_attacks_again():
    north = 'medium-infantry = [{ at = "E7", lost = 3 }, "G7"]'
    table = Table(battle('heavy-cavalry = ["D7"]', north, hand=["order-two-center"]), "medium " + MISS)
    table.tap("Order Two Units Center", "To battle", "D7 ⚔ E7", "ride on", "F7", "F7 ⚔ G7")
    assert table.units() == {"F7": 3, "G7": 4}


def test_a_defender_who_asked_answers_by_button():
    table = Table(battle('heavy-infantry = ["D7"]', 'light-bow = ["E7"]', hand=["order-two-center"]), "heavy " * 5)
    table.focus[NORTH] = "doctrine"
    table.tap("Evade", "Ask me", "Retreat path", "Ask me", "Done", side=NORTH)
    table.give(SOUTH, "play order-two-center; order D7; attack D7 E7")
    assert table.labels(NORTH)[:2] == ["Stand", "Evade"]
    assert table.buttons(SOUTH) == []
    table.tap("Evade", "G8", side=NORTH)
    assert table.units() == {"D7": 4, "G8": 4}


def test_a_units_doctrine_is_set_and_taken_back_by_taps():
    table = Table(battle('auxilia = ["C7"]', 'auxilia = ["G7"]'))
    table.focus[SOUTH] = "doctrine"
    table.tap("For one unit", "C7", "Flags", "Ignore none")
    assert "Flags: **ignore none**" in table.panel().text
    table.tap("Flags", "As the army")
    assert table.match.game.position.doctrines[SOUTH] == {}


@pytest.mark.parametrize("focus", ["unit:999", "waste:nonsense", "ride", ":::zz", "doctrine-evade:-4:-1", "a:b:c:d:e"])
def test_a_focus_that_no_longer_fits_still_gives_a_page_with_buttons(focus):
    table = Table(battle('auxilia = ["C7"]', 'auxilia = ["G7"]', hand=["order-two-center"]))
    table.focus[SOUTH] = focus
    assert table.buttons()
    table.give(SOUTH, "play order-two-center")
    assert table.buttons()


@pytest.mark.parametrize(("id_", "options"), CARD_BATTLES)
def test_random_taps_finish_a_battle_with_no_refusal_and_within_every_limit(id_, options):
    scenario, rng = scenarios.load(id_, options), Random(id_)
    table = Table(scenario)
    table.match = Match.start(scenario, Dice(id_.encode()))
    for order in RULES.live_orders:
        table.give(NORTH, order)
    while waiting := table.match.game.waiting_for():
        panel = table.panel(waiting[0])
        buttons = [button for row in panel.rows for button in row]
        assert len(panel.text) <= 1200
        assert len(panel.rows) <= 4
        assert all(0 < len(row) <= 5 for row in panel.rows)
        assert all(0 < len(button.label) <= 80 and len(button.focus) <= 40 for button in buttons)
        weights = [8 if {"⚔", "🎲"} & set(button.label) else 0.2 if "End" in button.label else 1 for button in buttons]
        table.press(rng.choices(buttons, weights)[0], waiting[0])
    view = table.match.view(None)
    assert "The battle is over" in table.panel().text
    assert max(map(len, PRESENTER.report(view, table.events))) < 1900
    assert "expected" in PRESENTER.epilogue(view, table.events)
    assert pictures.map_png(PRESENTER.scene(view, table.events[-40:])).startswith(b"\x89PNG")


def test_a_card_s_button_and_its_page_count_the_orders_that_it_can_really_give():
    south = 'leaders = { Scipio = "C2" }\nauxilia = ["C2", "C3", "C11", "C12"]'
    north = 'leaders = { Brennus = "G12" }\nauxilia = ["G12"]'
    table = Table(
        battle(south, north, hand=["order-three-left", "counter-attack"], enemy_hand=["leadership-any-section"])
    )
    table.tap("Order Three Units Left · 3", "C3", "Stay")
    assert "1 of 3 ordered" in table.panel().text
    table.give(SOUTH, "end")
    table.give(NORTH, "play leadership-any-section; order G12; end")
    table.tap("Counter Attack · 1")  # It must be on the flank that the enemy chose, which has no leader.
    assert "0 of 1 ordered" in table.panel().text


def test_a_card_that_rolls_as_it_is_played_says_so_first():
    table = Table(battle('auxilia = ["C7", "C8"]', 'auxilia = ["G7"]', hand=["i-am-spartacus"]))
    assert "I Am Spartacus · up to 2" in table.labels()
    assert "cannot be undone" in table.panel().text


def test_ending_a_turn_with_units_still_to_move_is_confirmed():
    table = Table(battle('heavy-infantry = ["A6", "A7"]', 'auxilia = ["G7"]', hand=["order-two-center"]))
    table.tap("Order Two Units Center", "A6", "B6", "End turn")
    assert "You could still move" in table.panel().text
    assert table.match.game.waiting_for() == (SOUTH,)


def test_the_army_s_doctrine_names_the_pieces_that_do_otherwise():
    table = Table(battle('auxilia = ["C7", "C8"]', 'auxilia = ["G7"]'))
    table.give(SOUTH, "doctrine flags hold C8")
    assert "of their own: C8" in PRESENTER.panel(table.match.view(SOUTH), SOUTH, "doctrine").text
