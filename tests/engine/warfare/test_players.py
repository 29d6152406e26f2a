"""The computer players. Their strength is measured in the benchmark."""

from random import Random

import pytest

import scenarios
from engine.dice import Dice
from engine.players import LEVELS, random_player
from engine.warfare.game import WarfareGame
from engine.warfare.orders import Fill, Seal
from engine.warfare.players.foresight import learnt
from engine.warfare.players.perils import perils, time_left
from engine.warfare.players.prospects import Prospects
from engine.warfare.ruleset import RULES
from tests.engine.warfare.table import MACEDON, ROME, Table
from tests.engine.warfare.test_game import opened, scribble

HEADS = [{"name": "Head", "summit": "G5"}]


def plan_of(game, level, seed=0):
    return RULES.player(level)(game.view(ROME), ROME, Random(seed))


def orders_of(table, level):
    (fill,) = [action for action in plan_of(table.game, level).actions if isinstance(action, Fill)]
    return {order.unit: order for order in fill.orders}


@pytest.mark.parametrize("level", LEVELS)
def test_the_same_view_and_seed_give_the_same_legal_plan_whatever_the_enemy_wrote(level):
    game = opened(4).game
    other = game.copy()
    scribble(other, MACEDON, Random(1))
    plan = plan_of(game, level)
    assert plan == plan_of(other, level)
    assert plan.actions[-1] == Seal()
    assert plan.reason.endswith(".")
    for action in plan.actions:
        assert game.read(ROME, game.write(ROME, action)) == action
        game.apply(ROME, action, Dice(b""))


@pytest.mark.parametrize("level", LEVELS)
def test_a_player_leaves_the_orders_already_written(level):
    game = opened(4).game
    scribble(game, ROME, Random(2))
    own = dict(game.sheets[ROME].own)
    for action in plan_of(game, level).actions:
        game.apply(ROME, game.read(ROME, game.write(ROME, action)), Dice(b""))
    assert own.items() <= game.sheets[ROME].orders.items()


@pytest.mark.parametrize("level", LEVELS)
def test_a_player_strikes_the_flank_of_a_pinned_phalanx(level):
    table = Table({"E5": "principes", "F7": "hastati 10"}, {"F5": "phalanx"}).engage("E5", "F5")
    assert orders_of(table, level)[table["F7"].id].target == table["F5"].id


@pytest.mark.parametrize("level", LEVELS)
def test_a_player_does_not_throw_cavalry_at_formed_pikes(level):
    table = Table({"E5": "heavy-horse"}, {"G5": "phalanx"})
    assert all(order.target is None for order in orders_of(table, level).values())


@pytest.mark.parametrize("level", LEVELS)
def test_a_player_takes_an_empty_head_on_the_last_turn(level):
    table = Table({"F5": "velites"}, {"J7": "phalanx"}, heads=HEADS, turns=1)
    table.write(ROME, table.game.write(ROME, Fill(tuple(orders_of(table, level).values()))))
    assert table.play().game.outcome().winner == ROME


def test_no_two_units_are_advised_to_form_line_in_one_hex():
    table = Table({"D5": "hastati column", "D6": "hastati column"}, {"G6": "phalanx"}, {"E6": "="})
    hexes = [order.to for order in orders_of(table, "easy").values() if order.kind == "deploy" and order.to]
    assert len(set(hexes)) == len(hexes) == 2


def test_hard_foresees_more_loss_for_a_unit_that_is_outnumbered_and_less_for_one_that_is_supported():
    def foreseen(friends, enemies):
        table = Table({"E5": "hastati", **friends}, {"F5": "mercenaries", **enemies}).engage("E5", "F5")
        _, losses = learnt().layers(perils(Prospects(table.position, {}), time_left(table.position)))
        return dict(zip(table.position.units, losses, strict=True))[table["E5"].id]

    supported, outnumbered = foreseen({"F7": "hastati 10"}, {}), foreseen({}, {"E7": "mercenaries 8"})
    assert supported < foreseen({}, {}) < outnumbered


@pytest.mark.parametrize("battle", ["kynoskephalai", "kynoskephalai-8x5"])
@pytest.mark.parametrize("seat", [ROME, MACEDON])
def test_easy_beats_random(battle, seat):
    dice, rng = Dice(b"ladder"), Random(0)
    game = WarfareGame.start(scenarios.load(battle), dice)
    while sides := game.waiting_for():
        player = RULES.player("easy") if sides[0] == seat else random_player
        for action in player(game.view(sides[0]), sides[0], rng).actions:
            game.apply(sides[0], action, dice)
    assert game.outcome().winner == seat
