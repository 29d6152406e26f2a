"""The private panel, worked by taps alone."""

from random import Random

import pytest

from engine.hexes import hexes_in
from engine.warfare.game import proposed
from engine.warfare.movement import reachable
from tests.renders.warfare.battles import PRESENTER, Phone, drill, give, monster, on_turn, play, start


def tap_at_random(match, rng, patience):
    """Play a whole game by taps, and give the names of the pages that were opened."""
    phones, pages = [Phone(match, side) for side in (0, 1)], set()
    while not match.game.outcome():
        phone = rng.choice(phones)
        if phone.side in match.game.waiting_for() or rng.random() < 0.03:
            buttons = phone.buttons
            seals = [button for button in buttons if button.orders.endswith("; seal")]
            phone.press(seals[0] if seals and rng.random() < 1 / patience else rng.choice(buttons))
        pages.add(phone.focus.split(":")[0])
    assert all(phone.panel.text.startswith("The battle is over") and not phone.buttons for phone in phones)
    return pages


@pytest.mark.parametrize("scenario", ["kynoskephalai", "kynoskephalai-8x5"])
def test_random_taps_finish_a_game_with_no_refusal(scenario):
    pages = tap_at_random(start(scenario), Random(scenario), patience=6)
    assert pages >= {"sheet", "unit", "advance", "deploy", "generals", "ride"}


def test_the_largest_scenario_keeps_within_every_limit():
    assert "unit" in tap_at_random(start(monster()), Random(1), patience=8)


def test_every_button_within_three_taps_is_legal():
    match = on_turn(4)
    view, seen, focuses = match.view(0), set(), {""}
    for _ in range(3):
        seen |= focuses
        buttons = [button for focus in focuses for row in PRESENTER.panel(view, 0, focus).rows for button in row]
        focuses = {button.focus for button in buttons} - seen
        for orders in {button.orders for button in buttons}:
            give(match.copy(), 0, orders)
    assert len(seen) > 40


def test_every_unit_of_a_large_army_is_on_some_page():
    phone, units = Phone(start(monster()), 0), set()
    for _ in range(3):
        units |= {button.focus for button in phone.buttons if button.focus.startswith("unit")}
        phone.tap("More")
    assert len(units) == 40


def test_the_default_deployment_is_accepted_in_one_tap():
    match = start()
    Phone(match, 0).tap("Accept")
    assert match.game.waiting_for() == (1,)


def test_deployment_moves_turns_and_forms_a_unit_and_posts_a_general():
    match = start(monster())
    phone = Phone(match, 0)
    unit = match.view(0).position.at[match.game.field.grid.find("L8")].id
    phone.tap("L8", "By row", "Row B", "B9", "B9", "Form or turn", "Column", "↘", "Done")
    phone.tap("Generals", "Move Gab", "B9")
    position = match.view(0).position
    placed = position.units[unit]
    assert (position.field.names[placed.at], placed.column, placed.facing) == ("B9", True, 4)
    assert position.generals[1] == unit


def test_a_unit_that_must_start_in_column_is_not_offered_line():
    match = start()
    unit = next(unit for unit in match.view(0).position.army(0) if unit.troop.starts_in_column)
    labels = Phone(match, 0).tap(f"{match.game.field.names[unit.at]} ", "Form or turn").labels
    assert "Column" in labels
    assert "Line" not in labels


def test_facing_arrows_point_as_on_the_players_own_map():
    match = drill(["hastati legion C5"], ["phalanx pikes I5"])
    for side, unit, facing in ((0, "C5", 2), (1, "I5", 8)):
        Phone(match, side).tap(unit, "Form or turn", "↗")
        assert [order.facing for order in match.view(side).sheets[side].own.values()] == [facing]


def test_a_deploy_order_is_built_from_its_formation_facing_and_step():
    match = drill(["hastati legion C5"], ["phalanx pikes I5"])
    phone = Phone(match, 0).tap("C5", "Form or turn", "Column", "Step D5", "↗ 2 · D6/E6")
    assert [button.label for button in phone.buttons if button.style == "primary"] == [
        "↗ 2 · D6/E6",
        "Column",
        "Step D5 plain",
    ]
    assert "C5 Hastati: ✎ form column at D5, face 2" in phone.tap("Done").panel.text


@pytest.mark.parametrize("turn", [2, 4, 6])
def test_changing_three_suggested_orders_takes_at_most_18_taps(turn):
    """One takes a hex from the full list, one forms and turns, and one takes an order from its own page."""
    match = on_turn(turn)
    phone, before = Phone(match, 0), proposed(match.view(0), 0).orders
    for wish in ("Advance…", "Form or turn…", "Defend"):
        for button in phone.buttons:
            page = PRESENTER.panel(match.view(0), 0, button.focus)
            if button.style == "plain" and wish in [each.label for row in page.rows for each in row]:
                phone.press(button)
                break
        phone.tap(wish)
        if wish == "Advance…":
            phone.press(next(button for button in phone.buttons if button.style == "plain"))
        elif wish == "Form or turn…":
            phone.tap("Line", "↙", "Done")
    phone.tap("Seal")
    own = match.game.sheets[0].own
    assert sum(order != before.get(unit) for unit, order in own.items()) == 3
    assert match.game.waiting_for() == (1,)
    assert phone.taps <= 18


def test_what_is_sealed_is_what_the_sheet_showed():
    match = on_turn(3)
    phone = Phone(match, 1).tap("Initiative: first")
    shown = proposed(match.view(1), 1)
    lines = phone.panel.text.splitlines()[1:]
    phone.tap("Seal")
    assert (match.game.sheets[1].orders, match.game.sheets[1].first) == (shown.orders, False)
    assert phone.panel.text.splitlines()[1:] == lines
    assert phone.labels == ["Unseal"]
    assert "Seal" in phone.tap("Unseal").labels


def test_an_attack_shows_its_odds_and_can_be_told_to_stay():
    match = drill(["hastati legion E5"], ["phalanx pikes G5"])
    phone = Phone(match, 0).tap("E5")
    assert any(label.startswith("Charge G5 · win ") and label.endswith("%") for label in phone.labels)
    phone.tap("Charge G5", "E5", "If it wins: follow", "Back")
    assert "E5 Hastati: ✎ charge G5, then stay · wins" in phone.panel.text
    assert "2 of 3 orders left" in phone.panel.text


def test_a_general_with_no_orders_left_offers_only_what_is_free():
    match = drill([f"u{name} legion E{4 + n}" for n, name in enumerate("abcd")], ["phalanx pikes G6"])
    give(match, 0, "defend E4; defend E5; defend E6")
    phone = Phone(match, 0).tap("E7")
    assert phone.labels == ["Hold", "Back"]
    assert "cannot spare" in phone.panel.text


def test_every_hex_in_reach_is_offered_and_marked():
    match = drill(["riders horse D6"], ["phalanx pikes K1"])
    phone, offered, position = Phone(match, 0).tap("D6", "March…"), set(), match.game.position
    for _ in range(5):
        hexes = {position.field.grid.find(b.label.split()[0]) for b in phone.buttons if b.orders}
        assert hexes == {mark.at for mark in phone.panel.marks if mark.kind == "option"}
        offered |= hexes
        phone.tap("More")
    assert offered == set(hexes_in(reachable(position, position.army(0)[0], "march")))


def test_a_hex_warns_of_disorder():
    labels = Phone(drill(["phalanx pikes C5"], ["hastati legion F5"], slopes="D"), 0).tap("C5", "Advance…").labels
    assert {"D5 slope ⚠", "B5"} <= set(labels)


def test_told_to_shoot_a_unit_stops_moving():
    match = drill(["archers bows E5"], ["phalanx pikes G5"])
    give(match, 0, "advance E5 D5")
    Phone(match, 0).tap("E5", "Shoot G5")
    sheet = match.view(0).sheets[0]
    assert (sheet.own[0].kind, sheet.aims) == ("hold", {0: 1})


@pytest.mark.parametrize("focus", ["unit:999", "unit:1", "ride:1", "form:0", "face:0", "nonsense", "unit:-1", "::"])
def test_a_focus_that_does_not_fit_opens_the_sheet(focus):
    match = drill(["hastati legion E5"], ["phalanx pikes G5"])
    give(match, 0, "hold E5")
    assert PRESENTER.panel(match.view(0), 0, focus) == PRESENTER.panel(match.view(0), 0)


def test_a_panel_changes_nothing_and_is_the_same_each_time():
    view = on_turn(3).view(0)
    before = view.dump()
    for focus in ["", *(button.focus for row in PRESENTER.panel(view, 0).rows for button in row)]:
        assert PRESENTER.panel(view, 0, focus) == PRESENTER.panel(view.copy(), 0, focus)
    assert view.dump() == before


def test_an_army_whose_generals_have_fallen_can_still_seal():
    match = drill(["hastati legion C5"], ["phalanx pikes I5"])
    del match.game.position.generals[0]
    phone = Phone(match, 0)
    assert "has fallen" in phone.panel.text
    assert "No general is left" in phone.tap("C5").panel.text
    phone.tap("Back", "Generals", "Back", "Seal")
    assert play(match, bottom="")
