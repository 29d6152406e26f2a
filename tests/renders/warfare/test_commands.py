"""Slash commands, odds, and the rulebook."""

import pytest

import scenarios
from engine.game import Refusal
from engine.warfare.combat import forecast
from engine.warfare.game import proposed
from engine.warfare.orders import Order
from renders.markdown import plain
from tests.renders.warfare.battles import PRESENTER, drill, give, monster, on_turn, play


@pytest.mark.parametrize("turn", [0, 4])
def test_every_completion_is_a_legal_order_by_its_value_or_its_label(turn):
    match = on_turn(turn)
    view = match.view(1)
    calls = [("order", [choice]) for choice in PRESENTER.complete(view, 1, "order", [])]
    for command in ("move", "attack"):
        for piece in PRESENTER.complete(view, 1, command, []):
            calls += [(command, [piece, to]) for to in PRESENTER.complete(view, 1, command, [piece.label])[::5]]
    assert len(calls) > 40
    for command, chosen in calls:
        orders = PRESENTER.orders_for(view, 1, command, [choice.value for choice in chosen])
        assert orders == PRESENTER.orders_for(view, 1, command, [choice.label for choice in chosen])
        assert all(len(choice.label) <= 100 for choice in chosen)
        give(match.copy(), 1, orders)


def test_move_marches_for_nothing_where_it_can_and_otherwise_advances():
    view = drill(["riders horse C5"], ["phalanx pikes G5"]).view(0)
    assert PRESENTER.orders_for(view, 0, "move", ["c5", "c7"]) == "march C5 C7"
    assert PRESENTER.orders_for(view, 0, "move", ["c5", "f5"]) == "advance C5 F5"
    assert PRESENTER.orders_for(view, 0, "move", ["riders", "K11"]) == "move riders K11"


def test_attack_offers_skirmishers_a_shot_and_others_a_charge():
    view = drill(["archers bows E4", "hastati legion E5"], ["phalanx pikes G5"]).view(0)
    shot, charge = (PRESENTER.complete(view, 0, "attack", [at])[0].label for at in ("E4", "E5"))
    assert shot == "G5 · Phalanx · shoot: 0.6 hits"
    assert charge.startswith("G5 · Phalanx · charge: wins ")


def test_end_seals_the_sheet_as_shown():
    match = on_turn(1)
    shown = proposed(match.view(0), 0).orders
    give(match, 0, PRESENTER.orders_for(match.view(0), 0, "end", []))
    assert match.game.sheets[0].sealed
    assert match.game.sheets[0].orders == shown
    assert [choice.value for choice in PRESENTER.complete(match.view(0), 0, "order", [])] == ["unseal"]
    assert not PRESENTER.complete(match.view(0), 0, "move", [])


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("hold J13; Seal", "hold J13; suggest; Seal"),
        ("END turn", "suggest; END turn"),
        ("hold J13; seal only", "hold J13; fill; seal"),
        ("suggest; seal", "suggest; seal"),
        ("fill hold J13; seal", "fill hold J13; seal"),
        ("undo", "undo"),
    ],
)
def test_a_typed_seal_keeps_the_suggestions_unless_told_not_to(typed, meant):
    assert PRESENTER.as_meant(on_turn(1).view(0), 0, typed.split("; ")) == meant.split("; ")


def test_undo_unseals_and_a_second_seal_is_refused_by_its_own_name():
    match = on_turn(1)
    give(match, 0, "seal")
    assert PRESENTER.as_meant(match.view(0), 0, ["undo", "seal"]) == ["unseal", "suggest", "seal"]
    assert PRESENTER.orders_for(match.view(0), 0, "end", []) == "seal"


@pytest.mark.parametrize(("command", "words"), [("play", "no cards"), ("doctrine", "order sheet")])
def test_the_card_games_commands_are_refused_helpfully(command, words):
    view = on_turn(1).view(0)
    assert not PRESENTER.complete(view, 0, command, [])
    with pytest.raises(Refusal, match=words):
        PRESENTER.orders_for(view, 0, command, ["anything"])


def test_odds_give_the_engines_figures_with_reasons():
    view = drill(["hastati legion E5"], ["phalanx pikes G5"]).view(None)
    text = plain(PRESENTER.odds(view, "e5", "Phalanx"))
    assert f"Charge: wins {forecast(view.position, Order(0, 'charge', target=1)).odds.win:.0%}" in text
    assert "4 dice (pilum), each hitting 6 in 10 (strength +4, pilum +2, charging +1, general +1, armour −2)" in text


def test_odds_answer_for_any_two_enemies():
    view = on_turn(4).view(None)
    names = view.field.names
    for unit in view.position.units.values():
        for enemy in view.position.army(1 - unit.side)[::3]:
            assert len(PRESENTER.odds(view, names[unit.at], names[enemy.at]).splitlines()) > 1


def test_odds_between_friends_are_those_of_a_relief():
    match = drill(["hastati legion E5", "principes legion D4"], ["phalanx pikes F5"])
    with pytest.raises(Refusal, match="on one side"):
        PRESENTER.odds(match.view(0), "D4", "E5")
    match.game.position.engage(*(match.game.position.units[id_] for id_ in (0, 2)))
    assert "Roman Order" in PRESENTER.odds(match.view(0), "D4", "E5")
    assert "Next round" in PRESENTER.odds(match.view(0), "E5", "F5")
    assert play(match)


@pytest.mark.parametrize("text", ["A1", "Z99", "", "nobody"])
def test_odds_refuse_what_is_no_unit(text):
    with pytest.raises(Refusal):
        PRESENTER.odds(drill(["hastati legion E5"], ["phalanx pikes G5"]).view(0), "E5", text)


def test_rules_follow_a_scenarios_own_numbers():
    data = scenarios.load("kynoskephalai").dump() | {"numbers": {"flank-bonus": 4, "command-range": 1}}
    usual, changed = ({t.name: t.text for t in PRESENTER.topics(s)} for s in (None, scenarios.restore(data)))
    assert "gains +2" in usual["Facing"]
    assert "gains +4" in changed["Facing"]
    assert "within 1 hex of him" in changed["Generals"]
    assert {"Phalanx", "West Head", "Philip"} <= changed.keys() - usual.keys()


def test_every_topic_and_paragraph_fits_a_message():
    texts = [PRESENTER.first_turn(), *PRESENTER.briefing(monster()), *(t.text for t in PRESENTER.topics(monster()))]
    assert all(0 < len(text) <= 2000 for text in texts)
