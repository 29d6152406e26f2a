"""Shooting, close combat, push-back, follow-up, Roman Order and frenzy."""

import pytest

from engine.game import Refusal
from engine.warfare.combat import blow, chance, edge, forecast, round_odds
from engine.warfare.events import Disordered, Engaged, Fought, Frenzied, Lost, Moved, Overtaken, Shot, Stood
from engine.warfare.shooting import targets
from tests.engine.warfare.table import MACEDON, ROME, Table

ROME_MISSES = [1] * 4
EDGE = {"D": "/", "E": "/", "F": "="}
"""The phalanx in row F stands on the edge of a level top."""


def test_w5_losses_are_in_figures_and_a_stand_goes_with_its_last():
    table = Table({"E5": "archers"}, {"G5": "phalanx"})
    assert [(e.figures, e.stands) for e in table.play(d10=[10, 10, 10]).told(Lost)] == [(3, 0)]
    assert [(e.figures, e.stands) for e in table.play(d10=[10, 1, 1]).told(Lost)] == [(1, 1)]
    assert (table["G5"].figures, table["G5"].stands, table["G5"].value) == (28, 7, 7 * table["G5"].troop.points)


def test_w8_each_disorder_is_one_step_down_to_a_rout():
    table = Table({"E5": "thureophoroi"}, {"F5": "phalanx"}).engage("E5", "F5")
    states = []
    for _ in range(3):
        table.play(d10=[1] * min(4, table["E5"].stands) + [10])
        table["E5"].figures = 12
        states.append(table.where("E5") and table["E5"].disorder)
    assert states == [1, 2, None]


@pytest.mark.parametrize(
    ("shooter", "target", "dice", "needs"),
    [("velites", "slingers", 4, 7), ("velites disordered", "hastati", 2, 8), ("archers fragmented", "phalanx", 2, 9)],
)
def test_w22_a_die_a_stand_halved_by_disorder_hits_on_seven_plus_armour(shooter, target, dice, needs):
    (shot,) = Table({"E5": shooter}, {"F5": target}).play(d10=[needs, needs - 1, 1, 1]).told(Shot, "E5")
    assert (len(shot.rolls), shot.needs, shot.hits) == (dice, needs, 1)


@pytest.mark.parametrize(
    ("shooter", "at", "ground", "seen"),
    [
        ("velites", "E7", {}, False),
        ("archers", "E7", {}, True),
        ("archers", "E8", {}, False),
        ("archers", "E7", {"E6": "/"}, False),
        ("archers", "E7", {"E6": "/", "E7": "="}, True),
        ("archers", "G5", {"F4": "/"}, True),
        ("archers", "G5", {"F": "/"}, False),
    ],
)
def test_w22_range_and_sight(shooter, at, ground, seen):
    table = Table({"E5": shooter}, {at: "phalanx"}, ground)
    assert bool(targets(table.position, table["E5"])) == seen


def test_w22_the_nearest_enemy_is_shot_unless_another_is_named():
    table = Table({"E5": "archers"}, {"F5": "phalanx", "E7": "phalanx", "K5": "phalanx"})
    assert table.play().told(Shot)[0].target == table["F5"].id
    assert table.play("shoot E5 E7").told(Shot)[0].target == table["E7"].id
    assert table.play("shoot E5 K5").told(Shot)[0].target == table["F5"].id
    assert [event.why for event in table.told(Overtaken)] == ["no-shot"]


def test_w22_units_in_combat_neither_shoot_nor_are_shot_at():
    assert not Table({"E5": "velites", "E7": "archers"}, {"F5": "slingers"}).engage("E5", "F5").play().told(Shot)


def test_w23_the_chance_is_strength_weapon_and_situation_less_disorder_and_armour():
    table = Table({"F5": "hastati disordered"}, {"F6": "phalanx"}, {"F5": "="}, generals=("F5", None))
    assert table.play("charge F5 F6").reasons("F5") == {
        "strength": 4,
        "pilum": 2,
        "charging": 1,
        "higher ground": 1,
        "general": 1,
        "flank": 2,
        "disorder": -1,
        "armour": -2,
    }
    assert table.strike("F5").needs == 11 - 8


def test_w23_the_opposed_die_sways_a_chance_that_stays_between_one_and_nine():
    assert [edge(die, 3) for die in range(1, 7)] == [0, 0, 0, 1, 1, 2]
    assert [chance(tenths) for tenths in (-2, 1, 9, 12)] == [1, 1, 9, 9]
    table = Table({"E5": "hastati"}, {"F5": "hastati"}).engage("E5", "F5").play(d6=[6, 2])
    assert (table.strike("E5").needs, table.strike("F5").needs) == (4, 6)


@pytest.mark.parametrize(
    ("unit", "enemy", "later", "dice", "weapon"),
    [
        ("phalanx", "hastati", False, 8, 0),
        ("phalanx disordered", "hastati", False, 5, 0),
        ("phalanx fragmented", "hastati", False, 2, 0),
        ("hastati", "phalanx", False, 4, 2),
        ("hastati", "phalanx", True, 3, 1),
        ("triarii", "phalanx", True, 4, 1),
        ("heavy-horse", "phalanx", False, 3, 1),
        ("velites", "slingers", False, 3, 1),
        ("velites", "slingers", True, 3, 0),
        ("elephants", "phalanx", False, 4, 0),
        ("elephants", "phalanx disordered", False, 4, 3),
        ("elephants", "phalanx 12", False, 4, 3),
        ("hastati 6", "phalanx", False, 2, 0),
        ("hastati column", "phalanx", False, 1, 0),
    ],
)
def test_w23_the_stands_that_fight_and_their_weapon(unit, enemy, later, dice, weapon):
    table = Table({"E5": unit}, {"F5": enemy}).engage("E5", "F5", fought=later)
    struck = blow(table.position, table["E5"], table["F5"])
    assert (struck.dice, dict(struck.reasons).get(table["E5"].troop.weapon_id, 0)) == (dice, weapon)


def test_w23_being_adjacent_is_no_combat_until_one_attacks():
    assert not Table({"E5": "hastati"}, {"G5": "phalanx"}).play("advance E5 F5").told(Fought)


@pytest.mark.parametrize(("start", "aspect"), [("F3", "front"), ("G3", "flank"), ("I5", "rear")])
def test_w23_an_attack_from_ahead_of_a_units_line_meets_its_front(start, aspect):
    table = Table({start: "heavy-horse"}, {"G5": "phalanx"}).play(f"charge {start} G5")
    assert table.told(Engaged)[0].aspect == aspect


def test_w23_a_unit_strikes_one_enemy_and_prefers_its_front():
    table = Table({"F4": "hastati 4", "E5": "principes"}, {"F5": "phalanx"})
    table.engage("F4", "F5").engage("E5", "F5").play()
    assert (table.strike("F5").target, table.strike("F5").blow.dice) == (table["E5"].id, 2)


def test_the_odds_of_a_round_are_exact():
    odds = round_odds(1, 9, 1, 1)  # Ours stays at 9. Theirs is 1, 2 or 3 in 21, 9 and 6 of 36 pairs of dice.
    theirs = (21 * 0.1 + 9 * 0.2 + 6 * 0.3) / 36
    assert odds == pytest.approx((0.9 * (1 - theirs), 0.9 * theirs + 0.1 * (1 - theirs), 0.1 * theirs, 0.9, theirs))


def test_the_forecast_is_the_round_that_is_then_fought():
    table = Table({"C5": "heavy-horse"}, {"F5": "phalanx"}, EDGE)
    expected = forecast(table.position, table.game.read(ROME, "charge C5 F5"))
    table.play("charge C5 F5")
    assert (expected.ours, expected.theirs) == (table.strike("C5").blow, table.strike("F5").blow)


def beaten(rome, macedon=None, ground=None, order="charge F5 E5", frenzy=7):
    """The unit in E5 loses a round to a phalanx in F5, by one figure."""
    table = Table({"E5": "hastati", **rome}, {"F5": "phalanx", **(macedon or {})}, ground)
    if not order.startswith(("charge", "advance")):
        table.engage("E5", "F5")
    rolls = [frenzy] * order.startswith("charge") + ROME_MISSES + [10] + [1] * 7
    return table.play(macedon=order, d10=rolls)


def test_w24_the_loser_goes_directly_back_disordered_and_keeps_its_facing():
    table = beaten({})
    assert (table.where("E5"), table["E5"].disorder, table["E5"].facing) == ("D4", 1, 12)


def test_w24_a_tie_fights_on():
    table = Table({"E5": "hastati"}, {"F5": "hastati"}).engage("E5", "F5").play()
    assert table.told(Fought)[0].losers == []
    assert not table.play().strike("E5").blow.first_round


def test_w24_a_blocked_loser_goes_to_one_side():
    assert beaten({"D4": "triarii"}).where("E5") == "D5"


def test_w24_with_no_room_only_an_enemy_in_the_way_costs_a_second_disorder():
    friends = {"D4": "triarii", "D5": "triarii"}
    by_friends, by_enemy = beaten({**friends, "E4": "triarii"}), beaten(friends, {"E4": "thureophoroi"})
    assert (by_friends.where("E5"), by_friends["E5"].disorder) == ("E5", 1)
    assert (by_enemy.where("E5"), by_enemy["E5"].disorder) == ("E5", 2)


def test_w25_the_winner_follows_up_and_has_the_bonus_next_round():
    table = beaten({}, order="charge F5 E5 stay")
    assert table.where("F5") == "E5"
    assert table.play().reasons("F5")["following up"] == 1


def test_w25_the_winner_pursues_a_rout():
    table = beaten({"E5": "hastati fragmented"})
    assert (table.where("E5"), table.told(Moved, "F5")[0].how) == (None, "pursuit")


def test_w25_defend_excuses_following_up_only_after_a_first_round():
    assert beaten({}, order="defend F5").where("F5") == "F5"
    table = Table({"E5": "hastati"}, {"F5": "phalanx"}).engage("E5", "F5", fought=True)
    assert table.play(macedon="defend F5", d10=[1, 1, 1, 10]).where("F5") == "E5"


def test_w25_following_onto_a_slope_disorders_only_those_whom_slopes_disorder():
    assert [event.cause for event in beaten({}, ground=EDGE).told(Disordered, "F5")] == ["slope"]
    for winner in ("phalanx disordered", "tribesmen"):
        table = beaten({}, {"F5": winner}, EDGE, "advance F5 E5")
        assert table.where("F5") == "E5"
        assert not table.told(Disordered, "F5")


@pytest.mark.parametrize(
    ("order", "frenzy", "ends"),
    [("charge F5 E5", 7, "E5"), ("charge F5 E5 stay", 7, "F5"), ("", 7, "F5"), ("charge F5 E5 stay", 10, "E5")],
)
def test_w25_a_unit_on_a_level_top_need_not_follow_unless_frenzied(order, frenzy, ends):
    table = beaten({}, ground=EDGE, order=order, frenzy=frenzy)
    assert table.where("F5") == ends
    assert [event.why for event in table.told(Stood)] == ["level-top"] * (ends == "F5")


def test_w25_a_crest_is_no_level_top():
    assert beaten({}, ground={"E": "^", "F": "*"}, order="charge F5 E5 stay").where("F5") == "E5"


def relief(front="hastati disordered", second="principes"):
    table = Table({"E5": front, "D5": second}, {"F5": "phalanx"}).engage("E5", "F5", fought=True)
    table["F5"].impetus = "following up"
    return table


def test_w26_roman_order_brings_a_fresh_unit_into_a_first_round_without_disorder():
    table = relief().play("relieve D5 E5", d10=[7] + [1] * 12)
    assert (table.where("D5"), table.where("E5")) == ("E5", "D5")
    assert (table["D5"].disorder, table["E5"].disorder, table["E5"].foes) == (0, 1, ())
    assert table.strike("D5").blow.first_round
    assert table.strike("F5").blow.first_round
    assert "charging" not in table.reasons("D5")
    assert "following up" not in table.reasons("F5")


@pytest.mark.parametrize(("front", "after"), [("hastati", "D5"), ("hastati fragmented", None)])
def test_w26_the_relieved_unit_tests_morale_and_may_rout(front, after):
    table = relief(front).play("advance D5 E5", d10=[1])
    assert table.where("E5") == after
    assert table["E5"].disorder


@pytest.mark.parametrize("second", ["hastati", "principes", "triarii", "latin-cohorts"])
def test_w26_is_open_to_all_roman_and_latin_line_infantry(second):
    table = relief(second=second)
    assert table.game.read(ROME, "relieve D5 E5").kind == "relieve"


@pytest.mark.parametrize("second", ["thureophoroi", "velites", "heavy-horse", "phalanx"])
def test_w26_is_closed_to_others(second):
    with pytest.raises(Refusal, match="cannot use Roman Order"):
        relief(second=second).write(ROME, "relieve D5 E5")


def test_w26_the_friend_must_be_in_combat_and_in_reach():
    table = Table({"E5": "hastati", "C5": "principes", "C6": "hastati"}, {"F5": "phalanx"}).engage("E5", "F5")
    with pytest.raises(Refusal, match="cannot reach"):
        table.write(ROME, "relieve C5 E5")
    with pytest.raises(Refusal, match="only a friend who is in combat"):
        table.write(ROME, "relieve C5 C6")
    assert table.play("relieve C6 E5", d10=[7] + [1] * 12).where("E5") == "D5"


def test_w28_a_charger_in_good_order_is_frenzied_on_a_ten():
    table = beaten({}, frenzy=10)
    assert table.reasons("F5")["frenzied"] == 1
    assert table["F5"].frenzied
    assert not beaten({}, frenzy=9).told(Frenzied)
    assert not beaten({}, {"F5": "phalanx disordered"}, frenzy=10).told(Frenzied)


def test_w28_frenzy_ends_with_a_disorder_or_with_the_combat():
    assert not beaten({}, ground=EDGE, frenzy=10)["F5"].frenzied
    assert not beaten({"E5": "hastati fragmented"}, frenzy=10)["F5"].frenzied


def test_both_sides_can_ask_the_odds_of_an_enemy_too_far_to_reach():
    table = Table({"A5": "hastati"}, {"K5": "phalanx"})
    far = forecast(table.position, table.game.read(MACEDON, "charge K5 A5"))
    assert (far.reach, round(far.odds.win / (far.odds.win + far.odds.lose), 2)) == (0, 0.87)
