"""The computer works on arrays, and must find there what the rules find."""

from random import Random

import numpy as np
import pytest

import scenarios
from engine.ancients.actions import Attack
from engine.ancients.board import GRID
from engine.ancients.odds import forecast
from engine.ancients.players import arrays
from engine.ancients.players.assault import Assault
from engine.ancients.players.blows import STRENGTHS
from engine.ancients.players.breakthroughs import breakthroughs
from engine.ancients.players.playbook import Playbook
from engine.ancients.players.sandtable import FIRE, SandTable
from engine.ancients.players.strides import refuge
from engine.ancients.players.tasks import Task, standing_task
from engine.ancients.players.threats import Threats
from engine.ancients.sight import LONGEST_RANGE, in_sight
from engine.dice import Dice
from engine.game import BOTTOM
from engine.hexes import area
from engine.rulesets import new_game
from tests.engine.ancients.field import Field
from tests.engine.ancients.players.tables import holding
from tests.engine.ancients.test_crowded_games import crowded


def laid_out(field, *tasks):
    book = Playbook(SandTable(field.position))
    turn = book.idle.copy()
    numbers = book.number(Task(field.position.piece_at(GRID.find(at)), GRID.find(to), *rest) for at, to, *rest in tasks)
    turn[book.piece[numbers]] = numbers
    return book, turn[:, None]


def threats_in(field, *, dashing=False):
    """Who could attack whom in its next turn, by their hexes: after an ordinary move, or only after a dash."""
    book, turn = laid_out(field)
    trials, _ = book.laid_out(turn)
    threats = Threats(trials, book.table.blocks, np.ones(trials.at.shape, np.float32))
    pairs = trials.at.take([threats.by, threats.on])[:, threats.dashing == dashing].T.tolist()
    return {f"{GRID.names[by]}>{GRID.names[on]}" for by, on in pairs}


def test_an_area_in_two_words_has_the_neighbours_size_and_first_hex_that_the_grid_gives():
    rng = Random(0)
    groups = [rng.sample(sorted(GRID.names), rng.randint(1, 6)) for _ in range(300)]
    areas = arrays.packed(map(area, groups))
    board = arrays.packed([GRID.area])
    assert (arrays.around(areas) & board == arrays.packed(GRID.around(area(group)) for group in groups)).all()
    assert arrays.count(areas).tolist() == [*map(len, groups)]
    assert arrays.lowest(areas).tolist() == [*map(min, groups)]


def test_lines_of_sight_are_those_of_the_rules():
    position = new_game(crowded(3), Dice(b"")).position
    book = Playbook(SandTable(position))
    trials, _ = book.laid_out(book.idle[:, None])
    lines = [(a, b) for a in GRID.names for b in GRID.names if a % 3 == 0 and 1 < GRID.distance(a, b) <= LONGEST_RANGE]
    seen = trials.in_sight(*np.array(lines).T, np.zeros(len(lines), int)).tolist()
    assert seen == [in_sight(position, *line) for line in lines]
    assert any(seen)


@pytest.mark.parametrize("battle", ["amnias-river", "gaugamela", "thames"])
def test_an_attack_has_the_odds_that_the_referee_shows(battle):
    game, rng, gaps = new_game(scenarios.load(battle), dice := Dice(b"odds")), Random(0), []
    while len(gaps) < 30:
        (side,), position = game.waiting_for(), game.position
        options = game.options(side)
        action = rng.choice([option for option in options if isinstance(option, Attack)] or options)
        if isinstance(action, Attack):
            odds, _, evade = forecast(position, action.unit, action.target)
            book = Playbook(table := SandTable(position))
            task = standing_task(position, action.unit)._replace(aim=position.at[action.target], shots=1)
            assault = Assault(*book.laid_out(book.variations(book.idle, book.number([task]))), zeal=0)
            left = assault.fates[table.place[action.target]] @ (np.arange(2 * STRENGTHS) % STRENGTHS)
            gaps.append(min(abs(position.blocks[action.target] - left - o.blocks) for o in (odds, evade) if o))
        game.apply(side, action, dice)
        game = new_game(game.scenario, dice) if game.outcome() else game
    # It looks only two rows back for what would block a retreat.
    assert np.median(gaps) < 0.002
    assert np.mean(gaps) < 0.02


def test_a_second_attack_on_a_target_counts_only_if_the_first_leaves_it_there():
    field = Field("HI D6, HI D7", "MI/1 E7, MI I1")
    book, turn = laid_out(field, ("D6", "D6", True), ("D7", "D7", True))
    assault = Assault(*book.laid_out(turn), zeal=0)
    odds = forecast(field.position, *(field.position.piece_at(GRID.find(at)) for at in ("D6", "E7"))).attack
    target = book.table.place[odds.roll.target]
    assert assault.fates[target, 0] == pytest.approx(odds.kill * (1 + odds.stays), abs=0.005)
    assert assault.wasted.sum() == pytest.approx(1 - odds.stays, abs=0.005)


def test_a_screen_keeps_cavalry_from_the_unit_behind_it():
    assert "E1>A1" in threats_in(Field("MI A1", "MC E1"))
    assert "E1>A1" not in threats_in(Field("MI A1, LI B1, LI A2", "MC E1"))


@pytest.mark.parametrize(("unit", "at"), [("HI", "F7"), ("WA", "G7"), ("HC", "G7")])
def test_double_time_and_mounted_charge_threaten_one_hex_further(unit, at):
    field = Field("WM C7", f"{unit} {at}", forest="C7")
    assert f"{at}>C7" in threats_in(field, dashing=True) - threats_in(field)


def test_a_threat_from_another_hex_does_not_change_the_odds_of_an_attack_made_now():
    # The heavy infantry is supported where it stands and at D8, but would not be at D7.
    field = Field("HI C8, MI B7, MI B8, MI C9, MI D9", "MI E8, MI I1")
    gains = []
    for threats_first in (False, True):
        book, turn = laid_out(field, ("C8", "D8", True))
        if threats_first:
            trials, _ = book.laid_out(book.idle[:, None])
            Threats(trials, book.table.blocks, np.ones(trials.at.shape, np.float32))
        gains.append(Assault(*book.laid_out(turn), zeal=0).credit.sum())
    assert gains[0] == gains[1] > 0


@pytest.mark.parametrize(("unit", "opens"), [("HC", True), ("HI+L", True), ("HI", False)])
def test_a_bonus_combat_is_foreseen_against_the_foe_behind_the_target(unit, opens):
    field = Field(f"{unit} D7", "MI/1 E7, MI/1 F7, MI I1")
    book, turn = laid_out(field, ("D7", "D7", True))
    assault, place = Assault(*book.laid_out(turn), zeal=0), book.table.place
    gains = breakthroughs(assault, book.table.blocks, np.ones_like(assault.credit))
    assert set(np.flatnonzero(gains)) == ({0, place[field.piece("F7")]} if opens else set())


def test_archers_threaten_what_they_can_see_unless_they_are_in_contact():
    assert threats_in(Field("HI E10", "LB E7", river="D8 F8 E8")) == {"E7>E10"}
    assert threats_in(Field("HI E10", "LB E7", river="D8 F8 E8", forest="E9")) == set()
    assert "E7>E10" not in threats_in(Field("HI E6, HI E10", "LB E7", river="D8 F8 E8"))


@pytest.mark.parametrize(
    ("moves", "possible"),
    [
        ([("B5", "B6"), ("B6", "B7")], True),
        ([("B5", "B6")], False),
        ([("B5", "B6"), ("B6", "B5")], False),
        ([("B5", "C6"), ("B6", "C6")], False),
    ],
)
def test_units_may_follow_one_another_but_not_share_or_swap_hexes(moves, possible):
    book, turn = laid_out(Field("MI B5, MI B6", "MI I7"), *moves)
    assert book.possible(turn).tolist() == [possible]


@pytest.mark.parametrize(("unit", "start", "forest", "end"), [("LC B7", "D7", "A1", "B7"), ("LI D7", "D7", "D7", "B")])
def test_a_refuge_may_be_where_horse_began_and_may_be_out_of_a_forest_not_just_entered(unit, start, forest, end):
    field = holding(unit, "HI F7", "move-fire-move", forest=forest)
    field.give(BOTTOM, "play move-fire-move")
    assert GRID.names[refuge(field.position, field.piece(unit[3:]), GRID.find(start))].startswith(end)


def test_two_skirmishers_that_fire_are_not_judged_to_run_to_one_hex():
    book, turn = laid_out(Field("LI D6, LI+L D7", "HI F6"))
    units, shelter = book.table.ids[:2], GRID.find("B7")
    turn[:2, 0] = book.number(Task(unit, book.table.start.at[unit], fires=FIRE, refuge=shelter) for unit in units)
    after = book.after_second_moves(turn, book.laid_out(turn)[0])
    assert [GRID.names[at] for at in after.at[:3, 0]] == ["B7", "D7", "D7"]
