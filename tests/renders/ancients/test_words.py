"""What the card game tells its players: reports, odds, rules and autocomplete."""

import pytest

import scenarios
from engine.ancients.board import GRID
from engine.ancients.cards import CARDS
from engine.ancients.terrain import TERRAINS
from engine.ancients.units import PROFILES
from engine.game import Refusal
from renders.ancients import report
from renders.ancients.presenter import PRESENTER
from renders.lookup import look_up
from renders.markdown import plain
from renders.scene import Arrow, Loss
from tests.renders.ancients.table import NORTH, SOUTH, Table, battle

HILL = '[terrain]\nhill = ["E7"]\n'


def fought():
    table = Table(
        battle('heavy-infantry = ["C7"]', 'medium-infantry = ["E7"]', hand=["order-two-center"], more=HILL),
        "medium swords flag light light",
    )
    table.give(SOUTH, "play order-two-center; order C7; move C7 D7; attack D7 E7; end")
    return table


def test_a_report_tells_each_move_roll_reason_and_result():
    table = fought()
    assert plain(PRESENTER.headline(table.match.view(None), table.events)) == (
        "Turn 1 · South played Order Two Units Center · South 0 – 0 North"
    )
    moves, attack, back = plain(table.report()).splitlines()
    assert moves == "Moves: Heavy infantry C7→D7."
    assert attack == (
        "Heavy infantry D7 attack Medium infantry E7. 🔷 ⚔️ 2 hits (hill: 5 to 2 dice)."
        " Medium infantry lose 2 blocks, 2 left."
    )
    assert back.startswith("↳ Medium infantry battle back. 🚩 🟢 🟢 no hit, 1 flag (hill: 4 to 3 dice).")
    assert "Heavy infantry retreat to C" in back


def test_the_scene_has_the_turns_arrows_and_losses():
    table = fought()
    view = table.match.view(None)
    scene, find = PRESENTER.scene(view, table.events), {name: at for at, name in GRID.names.items()}
    assert scene.arrows[:2] == [
        Arrow((find["C7"], find["D7"]), SOUTH, "move"),
        Arrow((find["D7"], find["E7"]), SOUTH, "attack"),
    ]
    assert scene.losses == [Loss(find["E7"], NORTH, 2)]
    assert scene.caption == "Turn 1 · South: Order Two Units Center"


def test_the_epilogue_sets_hits_rolled_against_hits_expected():
    table = fought()
    assert "rolled 2 hits against 0.7 expected (+1.3)" in PRESENTER.epilogue(table.match.view(None), table.events)


def test_the_text_board_names_every_piece_and_terrain():
    text = PRESENTER.board_text(fought().match.view(None))
    assert "E7: Medium infantry, 2 blocks." in text
    assert "Hill: E7." in text


def test_a_name_from_a_file_cannot_format_or_ping():
    south = 'auxilia = [{ at = "D7", name = "**@everyone** <@1>" }]'
    table = Table(battle(south, 'auxilia = ["E7"]', hand=["order-two-center"]), "heavy " * 6)
    table.give(SOUTH, "play order-two-center; order D7; attack D7 E7")
    assert "@everyone" not in table.report()
    assert "**@everyone** <@1> D7" in plain(table.report())


def test_odds_are_given_for_pieces_far_apart_with_their_reasons():
    view = Table(battle('heavy-infantry = ["A7"]', 'medium-infantry = ["E7"]', more=HILL)).match.view(None)
    told = PRESENTER.odds(view, "a7", "E7 · Medium infantry")
    assert "4 hexes apart" in told
    assert "2 dice · hit 56%" in told
    assert "hill: 5 to 2 dice" in told
    with pytest.raises(Refusal, match="no piece at 'B2'"):
        PRESENTER.odds(view, "B2", "E7")


def test_rules_cover_every_unit_card_terrain_and_special_rule():
    topics = dict(PRESENTER.topics(scenarios.load("amnias-river", ["phalanx"])))
    assert {card.title for card in CARDS.values()} <= topics.keys()
    assert {profile.label for profile in PROFILES.values()} - {"Leader"} <= topics.keys()
    assert {id_.replace("-", " ").capitalize() for id_ in TERRAINS} <= topics.keys()
    assert "5 blocks" in topics["Peltasts"]
    assert "Archelaus lets no more than 2 helmets hit" in topics["Eastern command"]
    assert "From Pontus's fifth turn" in topics["The phalanx"]


def test_a_rules_entry_follows_the_data():
    more = '[special.guard]\nwho = { side = "south", at = "hill" }\ndefence = { flags-ignored = 2 }\n'
    briefing = PRESENTER.briefing(battle('auxilia = ["C7"]', 'auxilia = ["G7"]', more=more))
    assert briefing[-1] == "**Guard.** South's units on a hill may ignore 2 more flags."


def test_only_the_holder_of_first_strike_is_told_how_it_will_be_used():
    table = Table(battle('auxilia = ["C7"]', 'auxilia = ["G7"]', enemy_hand=["first-strike"]))
    table.give(NORTH, "doctrine first-strike next")
    assert "next chance" in PRESENTER.notice(table.match.view(NORTH), NORTH)
    assert PRESENTER.notice(table.match.view(SOUTH), SOUTH) == ""


def values(table, command, *given, side=SOUTH):
    return [choice.value for choice in PRESENTER.complete(table.match.view(side), side, command, given)]


def test_autocomplete_offers_only_what_is_legal():
    table = Table(battle('heavy-infantry = ["A1", "D7"]', 'auxilia = ["E7"]', hand=["order-two-left"]))
    assert "order-two-left" in values(table, "play")
    assert values(table, "play", side=NORTH) == values(table, "move") == []
    table.give(SOUTH, "play order-two-left")
    assert values(table, "move") == ["A1"]
    assert sorted(values(table, "move", "A1 · Heavy infantry")) == ["A2", "B1"]
    assert values(table, "attack") == []


def test_a_slash_move_orders_its_unit_but_an_illegal_one_spends_nothing():
    table = Table(battle('heavy-infantry = ["A1"]', 'auxilia = ["E7"]', hand=["order-two-left"]))
    table.give(SOUTH, "play order-two-left")
    view = table.match.view(SOUTH)
    assert PRESENTER.orders_for(view, SOUTH, "move", ["a1 · Heavy infantry", "B1"]) == "pick A1; move a1 B1"
    with pytest.raises(Refusal, match="C1"):
        PRESENTER.orders_for(view, SOUTH, "move", ["A1", "C1"])


def test_a_first_slash_attack_leaves_the_second_possible():
    table = Table(
        battle('heavy-infantry = ["D6", "D7"]', 'medium-infantry = ["E7"]', hand=["order-two-center"]), "light " * 18
    )
    table.give(SOUTH, "play order-two-center")
    for unit in ("D6", "D7"):
        table.give(SOUTH, PRESENTER.orders_for(table.match.view(SOUTH), SOUTH, "attack", [unit, "E7"]))
    assert table.report().count("attack") == 2


@pytest.mark.parametrize(
    "orders",
    [
        ["play order two center", "order C6, C7", "move C6-D6", "attack D6 E6", "advance", "end"],
        ["Play Move Fire Move", "Order c3", "Fire c3 e3", "End turn"],
        ["play counter attack", "order leader:B7 C3", "move leader:B7 C7"],
        ["play rally", "rally C3 C3"],
        ["doctrine retreat ask C7"],
    ],
)
@pytest.mark.parametrize("between", [" ", ", ", ". ", " and then "])
def test_orders_that_are_run_together_are_told_apart(orders, between):
    assert PRESENTER.as_meant(fought().match.view(SOUTH), SOUTH, [between.join(orders)]) == orders


def test_a_report_that_begins_with_an_answer_says_whose_it_is():
    table = Table(battle('heavy-infantry = ["D7"]', 'light-infantry = ["E7"]', hand=["order-two-center"]), "heavy " * 5)
    table.give(NORTH, "doctrine evade ask")
    table.give(SOUTH, "play order-two-center; order D7; attack D7 E7")
    asked = len(table.events)
    table.give(NORTH, "evade")
    assert "They evade." in table.report()
    assert PRESENTER.report(table.match.view(None), table.events[asked:])[0].startswith("Light infantry evade.")


def test_luck_that_rounds_to_nothing_has_no_minus_sign(monkeypatch):
    monkeypatch.setattr(report, "expected_hits", lambda scoring: 2.01)
    table = fought()
    assert "2 hits against 2.0 expected (+0.0)" in PRESENTER.epilogue(table.match.view(None), table.events)


def test_a_fixed_hand_is_in_the_rules_and_not_in_the_briefing():
    scenario = battle('auxilia = ["C7"]', 'auxilia = ["G7"]', hand=["darken-the-sky"])
    assert "Darken" not in " ".join(PRESENTER.briefing(scenario))
    assert dict(PRESENTER.topics(scenario))["Opening hands"] == "South starts with Darken the Sky."


def test_a_unit_is_not_named_again_in_its_next_sentence():
    table = Table(battle('light-bow = ["C7"]', 'medium-infantry = ["E7"]', hand=["order-two-center"]), "medium flag")
    table.give(SOUTH, "play order-two-center; order C7; attack C7 E7")
    assert "Medium infantry lose 1 block, 3 left. They retreat to F" in table.report()


def test_a_kill_that_is_likelier_than_a_hit_is_explained():
    table = Table(battle('light-bow = ["G7"]', 'auxilia = [{ at = "I7", lost = 3 }]', hand=["order-two-center"]))
    table.tap("Order Two Units Center", "To battle")
    assert "hit 31% kill 56%" in table.labels()[0]
    assert "hemmed in" in table.panel().text


def test_a_suggested_attack_is_drawn_but_not_rolled():
    view = Table(battle('light-bow = ["C7"]', 'auxilia = ["E7"]', hand=["order-two-center"])).match.view(SOUTH)
    scene = PRESENTER.scene(*PRESENTER.rehearsed(view, SOUTH, ["play order-two-center", "order C7", "attack C7 E7"]))
    assert ([arrow.kind for arrow in scene.arrows], list(scene.losses)) == (["fire"], [])


@pytest.mark.parametrize(
    ("wanted", "found"),
    [("levy", "Levies"), ("cataphract", "Cataphracts"), ("archer", "Archers"), ("dice", "Dice"), ("helmet", "Helmets")],
)
def test_a_newcomers_word_finds_its_entry(wanted, found):
    assert look_up(wanted, PRESENTER.topics(scenarios.load("amnias-river"))).name == found


def test_flags_ignored_after_a_battle_back_name_the_unit_that_took_them():
    south = 'heavy-infantry = ["D7", "C7", "C8"]'
    table = Table(battle(south, 'auxilia = ["E7"]', hand=["order-two-center"]), "medium " * 5 + "flag light light")
    table.give(SOUTH, "doctrine flags hold; play order-two-center; order D7; attack D7 E7")
    assert "Heavy infantry ignore 1 flag" in table.report()
