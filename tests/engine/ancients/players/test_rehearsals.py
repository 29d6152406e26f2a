"""``hard`` plays the rest of a turn out many times before it chooses."""

from random import Random

import numpy as np
import pytest

import scenarios
from engine.ancients import attacks
from engine.ancients.actions import END, Attack, Evade, Ignore, Retreat
from engine.ancients.board import GRID
from engine.ancients.odds import forecast
from engine.ancients.players import tactics
from engine.ancients.players.appraisal import Appraiser
from engine.ancients.players.instinct import learnt
from engine.ancients.players.luck import EvenDice, even_shares, without_luck
from engine.ancients.players.rehearsal import rehearse
from engine.ancients.players.style import HARD
from engine.ancients.players.throws import Course, Thrower
from engine.ancients.ruleset import RULES
from engine.dice import Dice
from engine.game import BOTTOM, TOP
from engine.players import random_player
from engine.rulesets import new_game
from tests.engine.ancients.players.tables import follow, holding, plan_of

ASK = "doctrine evade ask; doctrine flags ask; doctrine retreat ask"


def appraiser_of(position):
    return Appraiser(position.copy(), HARD, learnt("hard"))


def thrower_of(field):
    return Thrower(appraiser_of(field.position), field.game.view(BOTTOM), BOTTOM, Random(0))


def courses_of(field):
    return [Course(field.game, [action]) for action in (*attacks.open_attacks(field.position), END)]


def ordered(south, north, pieces, card="order-four-center", **more):
    field = holding(south, north, card, **more).deal(TOP, "order-two-left")
    return field.order(pieces, card)


def test_a_later_position_is_judged_on_an_earlier_table_as_on_its_own():
    dice, rng, compared = Dice(b"later"), Random(0), 0
    field = ordered("WA+L D6, WA D7, HC D8", "WA/1+L E7, LI E8, MI F7, WA E6", "D6 D7 D8", banners=3)
    for _ in range(12):
        game, start = field.game, field.position
        while (open_ := attacks.open_attacks(game.position)) and not game.outcome():
            game.apply(BOTTOM, rng.choice(attacks.advances(game.position) or open_), dice)
        if not game.outcome():
            (early,), (late,) = (
                tactics.weighed(appraiser_of(each), [game.position], [tactics.ending(each, game.position)])
                for each in (start, game.position)
            )
            assert early.winning == pytest.approx(late.winning, abs=1e-4)
            compared += any(game.position.banners)
    assert compared > 5


def test_over_twelve_throws_each_die_shows_each_face_twice():
    dice = [EvenDice(b"", shares=shares[0]) for shares in even_shares(12, 1, Random(0))]
    rolls = np.array([[each.roll() for _ in range(5)] for each in dice])
    assert (np.arange(1, 7).repeat(2) == np.sort(rolls, axis=0).T).all()
    assert len(set(map(tuple, rolls))) == 12


def test_the_throws_win_the_battle_as_often_as_the_referees_odds_say():
    field = ordered("LB D7, HI A1", "MI/1 F7, MI I1", "D7", banners=1)
    merits = thrower_of(field).throw(courses_of(field)[:1], 600).merit
    kill = forecast(field.position, field.piece("D7"), field.piece("F7")).attack.kill
    assert np.mean(merits > merits.max() - 0.01) == pytest.approx(kill, abs=0.03)


def test_leaving_luck_out_takes_away_noise_and_nothing_else():
    field = ordered("HI+L D7, MI D6", "MI+L E7, MI I1", "D6 D7")
    thrower = thrower_of(field)
    merits, luck = thrower.throw(courses_of(field)[:1], 1200)
    steadied = without_luck(thrower.appraiser.table, merits, luck)
    assert steadied.std() < 0.7 * merits.std()
    assert steadied.mean() == pytest.approx(merits.mean(), abs=3 * merits.std() / 1200**0.5)


def test_like_courses_meet_the_same_dice():
    field = ordered("HI D7, MI D6", "MI E7, MI I1", "D6 D7")
    course = courses_of(field)[0]
    merits = thrower_of(field).throw([course, course], 12).merit
    assert merits[0] == pytest.approx(merits[1], abs=1e-4)
    assert merits[0].std() > 0.1


def test_a_plain_choice_takes_little_work_and_a_vast_one_no_more_than_it_is_given():
    plain = ordered("HI D7", "MI/1 E7, MI I1", "D7")
    assert rehearse(thrower := thrower_of(plain), courses_of(plain)[::-1], 5000).course == 1
    assert thrower.work < 500
    south, north = (", ".join(f"{unit} {row}{n}" for n in range(3, 11)) for unit, row in (("LB", "D"), ("MI", "F")))
    vast = holding(south, north, "darken-the-sky").south("play darken-the-sky")
    rehearse(thrower := thrower_of(vast), courses_of(vast), 5000)
    assert 1000 < thrower.work < 6000
    assert rehearse(thrower := thrower_of(vast), courses_of(vast), 500) is None
    assert thrower.work == 0


def test_hard_attacks_a_cornered_unit_before_the_one_that_corners_it():
    field = holding("HI D7, WM G6", "HC E7, MI/1 F6, HI F7, MI I13", "clash-of-shields", banners=4)
    field.south("play clash-of-shields")
    assert follow("hard", field) == ["attack D7 E7"]


def test_hard_asks_once_to_be_asked_and_normal_never_does():
    field = holding("MI B7", "MI H7", "order-two-center")
    assert not any(map(field.game.is_standing, plan_of("normal", field).actions))
    follow("hard", field)
    assert "; ".join(field.game.standing_orders(BOTTOM)) == ASK
    field.skip(1)
    assert not any(map(field.game.is_standing, plan_of("hard", field).actions))


def attacked(south, north, pieces, dice="", **more):
    return ordered(south, north, pieces, **more).north(ASK).south("attack D7 E7", dice)


def test_hard_evades_to_a_hex_that_the_next_attacker_does_not_touch():
    field = attacked("HI D7, HI H5", "LC/1 E7, MI I13", "D7 H5", banners=1)
    (evade,) = plan_of("hard", field).actions
    assert isinstance(evade, Evade)
    assert GRID.distance(evade.to, GRID.find("H5")) > 1


def test_hard_takes_a_flag_that_it_could_ignore_to_escape_the_next_attack():
    field = attacked("HI D7, HI D6", "MI/1 E7, HI E8, HI F7, MI I13", "D7 D6", "FGGGG", banners=1)
    assert plan_of("hard", field).actions == [Ignore(0)]


def test_hard_retreats_away_from_the_next_attacker():
    field = attacked("HI D7, HI G8", "MI/1 E7, MI I13", "D7 G8", "FGGGG", banners=1)
    assert plan_of("hard", field).actions == [Retreat((GRID.find("F6"),))]


def test_a_chance_at_the_turns_end_is_thrown_afresh_each_time_and_alike_for_each_course():
    chance = '{ dice = 1, shows = ["flag", "swords"] }'
    omen = f'[special.omen]\nevents = {{ on = "turn-end", side = "south", chance = {chance}, winner = "north" }}'
    field = ordered("HI D7", "MI/1 E7, MI I1", "D7", special=omen)
    end = Course(field.game, [END])
    lost = (merits := thrower_of(field).throw([end, end], 12).merit) < merits.mean()
    assert lost[0].tolist() == lost[1].tolist()
    assert lost[0].sum() == 4


@pytest.mark.parametrize("at", ["row I", "F6"])
@pytest.mark.parametrize("whose", ['side = "north"', 'side = "south", ordered = true'])
def test_reinforcements_that_a_loss_would_bring_do_not_upset_a_rehearsal(at, whose):
    arrival = f'{{ {whose}, units = {{ auxilia = 1 }}, at = "{at}" }}'
    relief = f'[special.relief]\nevents = {{ on = "lost", who = {{ side = "north" }}, arrive = {arrival} }}'
    field = ordered("HC D7, HI D6", "MI/1 E7, MI E6, MI I1", "D6 D7", special=relief)
    assert isinstance(plan_of("hard", field).actions[-1], Attack)


def test_hard_answers_a_blundering_attacker_legally():
    game, rng, answers = new_game(scenarios.load("gaugamela"), dice := Dice(b"answers")), Random(0), 0
    for order in RULES.live_orders:
        game.apply(TOP, game.read(TOP, order), dice)
    while answers < 20 and (sides := game.waiting_for()):
        side, options = sides[0], game.options(sides[0])
        if side == TOP != game.position.turn.side:
            answers, actions = answers + 1, RULES.player("hard")(game.view(side), side, rng).actions
        else:
            actions = [each for each in options if isinstance(each, Attack)][:1] or random_player(game, side, rng)[0]
        for action in actions:
            game.apply(side, game.read(side, game.write(side, action)), dice)
    assert answers > 5
