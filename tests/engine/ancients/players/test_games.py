"""Whole games, in which every plan is held to the contract of a computer player."""

from copy import copy
from random import Random

import pytest

import scenarios
from bot.cli.selfplay import play_out
from engine.ancients.actions import Call, Place
from engine.ancients.ruleset import RULES
from engine.dice import Dice
from engine.game import BOTTOM, SIDES
from engine.players import LEVELS, random_player
from engine.rulesets import new_game
from tests.engine.ancients.field import Field
from tests.engine.ancients.test_crowded_games import crowded

BATTLES = [listing.id for listing in scenarios.built_in() if listing.rules == "ancients"]


def referee(game, dice, choose, turns=200):
    """Play on, with every action passed through the rules as a typed order. Give back the actions."""
    taken = []
    while (sides := game.waiting_for()) and game.turn <= turns:
        side, before = sides[0], (dice.used, sides, game.turn)
        for action in choose(game.view(side), side).actions:
            assert (dice.used, game.waiting_for(), game.turn) == before, "only a plan's last action may roll"
            game.apply(side, game.read(side, game.write(side, action)), dice)
            taken.append(action)
    return taken


def seated(*levels):
    def choose(view, side):
        plan = RULES.player(levels[side])(view, side, Random(0))
        assert plan.actions
        assert plan.reason.endswith(".")
        return plan

    return choose


@pytest.mark.parametrize("battle", BATTLES)
def test_every_shipped_battle_is_played_legally_to_its_end(battle):
    game = new_game(scenarios.load(battle), dice := Dice(b"legal"))
    referee(game, dice, seated("normal", "easy"))
    assert game.outcome()


def test_hard_plays_legally_and_answers_every_question_that_its_doctrine_asks():
    game = new_game(scenarios.load("lechaeum"), dice := Dice(b"asked"))
    for side in SIDES:
        for order in RULES.live_orders:
            game.apply(side, game.read(side, order), dice)
    referee(game, dice, seated("hard", "hard"))
    assert game.outcome()


def test_reinforcements_are_called_and_placed():
    game = new_game(scenarios.load("amnias-river", ["phalanx"]), dice := Dice(b"phalanx"))
    game.position.turns[BOTTOM] = 5
    field = Field("MI A1", "MI I1")
    field.match.game = game
    field.deal(BOTTOM, "leadership-any-section")
    taken = referee(game, dice, seated("easy", "easy"), turns=2)
    assert Call("leadership-any-section") in taken
    assert sum(isinstance(action, Place) for action in taken) == 10
    assert all(hex_ in game.position.unit_at for hex_ in game.position.leader_at)


@pytest.mark.parametrize("seed", range(2))
def test_a_suggestion_is_legal_at_any_point_of_a_blundering_turn(seed):
    game, rng = new_game(scenarios.load("amnias-river"), dice := Dice(bytes([seed]))), Random(seed)
    while game.turn < 14:
        (side,) = game.waiting_for()
        game.apply(side, random_player(game, side, rng).actions[0], dice)
        if rng.random() < 0.25:
            referee(game.copy(), copy(dice), seated("normal", "normal"), turns=game.turn)


@pytest.mark.parametrize("level", LEVELS)
def test_the_hidden_cards_and_the_enemys_doctrine_change_no_choice(level):
    game = new_game(scenarios.load("amnias-river"), dice := Dice(b"hidden"))
    referee(game, dice, seated("easy", "easy"), turns=4)
    (side,), other = game.waiting_for(), game.copy()
    position, held = other.position, len(other.position.hands[1 - side])
    position.hands[1 - side], position.deck = position.deck[:held], position.deck[held:] + position.hands[1 - side]
    other.apply(1 - side, other.read(1 - side, "doctrine evade never"), dice)
    view, player = game.view(side), RULES.player(level)
    before = view.dump()
    assert player(view, side, Random(1)) == player(other.view(side), side, Random(1))
    assert view.dump() == before


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_two_armies_that_would_each_lose_by_attacking_still_fight_it_out(level):
    hills = "C6 C7 C8 G6 G7 G8"
    field = Field("HI C6, HI+L C7, HI C8", "HI G6, HI+L G7, HI G8", banners=2, hill=hills)
    result = play_out(field.game.scenario, [RULES.player(level)] * 2, "stand-off")
    assert result.outcome
    assert result.turns < 150


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("south", "cards"), [("L D7", 5), ("MC D7", 1)])
def test_the_least_of_armies_and_hands_are_played_legally_even_with_no_enemy_yet(level, south, cards):
    arrival = '{ side = "north", units = { auxilia = 1 }, at = "row I" }'
    late = f'[special.late]\nevents = {{ on = "turn-start", when = {{ turn = 3 }}, arrive = {arrival} }}'
    field = Field(south, "MI I7", cards=cards, banners=2, special=late, auto=True)
    field.position.retire(field.piece("I7"))
    game = field.game
    referee(game, Dice(b"least"), seated(level, level), turns=12)
    assert game.turn > 4


@pytest.mark.parametrize("level", LEVELS)
def test_the_first_turn_is_played_before_any_of_the_enemy_has_arrived(level):
    battle = scenarios.parse(b"""
        format = 1
        title = "Late"
        rules = "ancients"
        first = "early"
        banners = 1
        sides.early = { edge = "bottom", cards = 4, units = { medium-infantry = ["B7"] } }
        sides.late = { edge = "top", cards = 4 }
        [special.arrival.events]
        on = "turn-start"
        side = "late"
        arrive = { side = "late", units = { medium-cavalry = 2 }, at = "own-edge" }
    """)
    game = new_game(battle, dice := Dice(b"late"))
    referee(game, dice, seated(level, "easy"), turns=1)
    assert game.turn == 2


def test_a_field_crowded_with_every_unit_and_terrain_is_played_legally():
    game = new_game(crowded(1, banners=5), dice := Dice(b"crowded"))
    referee(game, dice, seated("easy", "normal"))
    assert game.outcome()
