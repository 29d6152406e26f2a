"""Sheets, seals and secrets."""

import json
from random import Random

import pytest

import scenarios
from bot.match import Match
from engine.dice import Dice
from engine.game import SIDES, Refusal
from engine.players import random_player
from engine.rulesets import dump_events
from engine.warfare import command
from engine.warfare.game import WarfareGame, proposed, suggest
from engine.warfare.orders import Cancel, Order, Seal
from engine.warfare.ruleset import RULES
from tests.engine.warfare.table import MACEDON, ROME, Table


def opened(turns=0, seed=b"seed"):
    match = Match.start(scenarios.load("kynoskephalai"), Dice(seed))
    for _ in range(turns):
        for side in SIDES:
            match.give(side, "suggest")
            match.give(side, "seal")
    return match


def scribble(game, side, rng):
    """Write some orders at random, and leave the sheet open."""
    for _ in range(8):
        if choices := [action for action in game.options(side) if action != Seal()]:
            game.apply(side, rng.choice(choices), Dice(b""))


@pytest.mark.parametrize("turns", [0, 1, 3])
@pytest.mark.parametrize("side", SIDES)
def test_nothing_of_a_sheet_or_a_deployment_shows_to_others(turns, side):
    quiet = opened(turns).game
    busy = quiet.copy()
    general = busy.field.generals[3 * side].name
    mount = busy.field.names[command.mounts(busy.position, 3 * side)[0].at]
    for order in (f"ride {general} {mount}", "initiative second"):
        busy.apply(side, busy.read(side, order), Dice(b""))
    scribble(busy, side, Random(turns))
    assert busy.view(side).dump() != quiet.view(side).dump()
    for game in (quiet, busy):
        assert game.apply(side, Seal(), Dice(b"")) == []
    for other in (1 - side, None):
        assert busy.view(other).dump() == quiet.view(other).dump()
    assert busy.summary() == quiet.summary()
    assert busy.options(1 - side) == quiet.options(1 - side) == quiet.view(1 - side).options(1 - side)
    assert busy.read(1 - side, "suggest") == quiet.read(1 - side, "suggest")


@pytest.mark.parametrize("seed", range(3))
def test_options_do_not_depend_on_what_was_listed_before(seed):
    game, rng, dice = opened(1).game, Random(seed), Dice(b"")
    while (sides := game.waiting_for()) and game.turn < 6:
        options = game.options(sides[0])
        assert options == game.copy().options(sides[0])
        if rng.random() < 0.1:
            options = [Order(rng.choice(game.position.army(sides[0])).id, "hold"), Cancel(None)]
        game.apply(sides[0], rng.choice(options), dice)


def test_playing_a_turn_on_one_view_changes_neither_the_game_nor_another_view():
    game = opened(1).game
    game.apply(MACEDON, Seal(), Dice(b""))
    trial, other = game.view(ROME), game.view(None)
    before = game.dump(), other.dump()
    for order in ("suggest", "seal"):
        trial.apply(ROME, trial.read(ROME, order), Dice(b""))
    assert trial.turn == game.turn + 1
    assert (game.dump(), other.dump()) == before
    game.apply(ROME, Seal(), Dice(b""))
    assert game.view(None).turn == other.turn + 1


def test_a_refusal_on_turn_0_does_not_tell_where_the_enemy_stands():
    game, reasons = opened().game, set()
    for hex_ in ("M11", "M12"):
        with pytest.raises(Refusal) as refusal:
            game.read(ROME, f"place {hex_} K9")
        reasons.add(str(refusal.value).replace(hex_, ""))
    assert len(reasons) == 1


@pytest.mark.parametrize("seed", range(3))
def test_the_result_does_not_depend_on_who_sealed_first(seed):
    game, rng = opened().game, Random(seed)
    while game.waiting_for():
        for side in SIDES:
            scribble(game, side, rng)
            game.apply(side, suggest(game.view(side), side), Dice(b""))
        other, dice = game.copy(), b"%d %d" % (seed, game.turn)
        ours = [game.apply(side, Seal(), Dice(dice)) for side in SIDES]
        theirs = [other.apply(side, Seal(), Dice(dice)) for side in reversed(SIDES)]
        assert (ours, game.dump()) == (theirs, other.dump())


def test_a_sealed_side_may_only_unseal_and_keeps_its_sheet():
    match = opened(1)
    match.give(ROME, "defend Velites 1")
    assert match.give(ROME, "end").events == []
    assert match.game.waiting_for() == (MACEDON,)
    with pytest.raises(Refusal, match="write: unseal"):
        match.give(ROME, "hold Velites 1")
    match.give(ROME, "unseal")
    assert match.game.waiting_for() == SIDES
    assert [order.kind for order in match.view(ROME).sheets[ROME].orders.values()] == ["defend"]


def test_the_record_holds_the_suggested_orders_and_not_the_word():
    match = opened(1)
    match.give(ROME, "suggest")
    filled, _ = match.give(ROME, "seal").orders
    assert filled.startswith("fill ")
    assert opened(1).game.read(ROME, filled) == suggest(opened(1).view(ROME), ROME)


def test_a_suggestion_gives_way_to_the_players_own_order():
    table = Table(dict.fromkeys(("C2", "C4", "C6", "C8"), "hastati"))
    table.write(ROME, "fill defend C2 / defend C4 / defend C6; defend C8")
    assert set(table.game.sheets[ROME].orders) == {table[at].id for at in ("C2", "C4", "C8")}


def test_the_sheet_opens_with_the_players_unfinished_orders_but_they_bind_nobody():
    table = Table({"C2": "hastati", "C8": "hastati", "C12": "hastati"})
    table.play("advance C2 I2; advance C8 D8; defend C12")
    for _ in range(2):
        orders = proposed(table.game.view(ROME), ROME).orders
        assert (orders[table["C2"].id].kind, orders[table["C12"].id].kind) == ("advance", "defend")
        assert table["C8"].id not in [order.unit for order in table.game.sheets[ROME].unfinished]
        assert table["C2"].id not in table.game.sheets[ROME].orders
        table.play("suggest")
    assert table.where("C2") == "I2"


def test_a_game_is_stored_and_resumed_at_any_point():
    game, dice, rng = opened().game, Dice(b"stored"), Random(1)
    while sides := game.waiting_for():
        side = rng.choice(sides)
        player = rng.choice([random_player, RULES.player("easy")])
        for action in player(game.view(side), side, rng).actions:
            stored = json.loads(json.dumps(game.dump(), sort_keys=True))
            resumed, same_dice = WarfareGame.load(game.scenario, stored), Dice(dice.seed, dice.used)
            assert resumed.read(side, game.write(side, action)) == action
            events = game.apply(side, action, dice)
            assert resumed.apply(side, action, same_dice) == events
            assert resumed.dump() == game.dump()
            assert RULES.load_events(json.loads(json.dumps(dump_events(events)))) == events
    assert game.outcome()
