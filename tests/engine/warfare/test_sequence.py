"""The steps of a turn, generals' orders, and what each order does."""

import pytest

from engine.game import Refusal
from engine.warfare import command, events
from engine.warfare.events import Disordered, Engaged, GeneralMoved, Initiative, Moved, Overtaken
from engine.warfare.purse import Purse
from tests.engine.warfare.table import MACEDON, ROME, Table


def test_w11_the_steps_of_a_turn_come_in_order():
    rome = {"A2": "hastati", "C8": "hastati", "G5": "hastati", "G10": "archers", "A9": "hastati disordered"}
    table = Table(rome, {"I5": "thureophoroi", "I10": "javelinmen"})
    table.play("march A2 C2; recover A9; advance C8 D8; charge G5 I5")
    steps = [getattr(event, "how", type(event).__name__) for event in table.events]
    expected = ["TurnBegan", "Initiative", "charge", "advance", "march", "Shot", "Fought", "Recovered"]
    assert [step for step in steps if step in expected] == expected
    assert isinstance(table.events[-1], events.TurnEnded)


def left(table):
    sheet = table.game.sheets[ROME]
    return Purse(table.position, sheet, ROME, sheet.orders.values()).left[0]


def test_w12_an_order_costs_one_within_three_hexes_and_two_beyond():
    table = Table(dict.fromkeys(("C2", "C5", "C6", "C7", "C8"), "hastati"), generals=("C2", None))
    for order, orders_left in (("defend C5", 5), ("defend C6", 3), ("march C8 E8", 3), ("defend C7", 1)):
        table.write(ROME, order)
        assert left(table) == orders_left
    with pytest.raises(Refusal, match=r"Chief has 1 order left.*costs 2 \(W-12\).*C5, C6 or C7"):
        table.write(ROME, "defend C8")
    table.write(ROME, "cancel C6; defend C8")
    assert left(table) == 1


def test_w12_a_general_changes_unit_within_three_hexes_for_nothing():
    table = Table(dict.fromkeys(("C2", "C5", "C8"), "hastati"), generals=("C2", None))
    with pytest.raises(Refusal, match="too far for Chief"):
        table.write(ROME, "ride Chief C8")
    table.write(ROME, "ride Chief C5; defend C8")
    assert left(table) == 5
    assert [event.unit for event in table.play().told(GeneralMoved)] == [table["C5"].id]
    assert table.position.is_led(table["C5"])


def test_w12_a_general_cannot_ride_away_from_orders_that_he_has_paid_for():
    table = Table(dict.fromkeys(("C2", "C3", "D2", "D3", "C5", "C8"), "hastati"), generals=("C5", None))
    table.write(ROME, "defend C2; defend C3; defend D2; defend D3")
    with pytest.raises(Refusal, match="would cost too much"):
        table.write(ROME, "ride Chief C8")


@pytest.mark.parametrize(("wish", "first"), [("", ROME), ("initiative second", MACEDON)])
def test_w13_the_winner_of_the_initiative_has_the_wish_that_it_wrote(wish, first):
    table = Table({"E5": "hastati"}, {"I5": "hastati"})
    table.play(f"advance E5 G5; {wish}", "advance I5 G5; initiative second")
    assert [(event.winner, event.first) for event in table.told(Initiative)] == [(ROME, first)]
    assert table.where("E5" if first == ROME else "I5") == "G5"


def test_w13_the_foremost_unit_acts_first():
    table = Table({"E5": "phalanx", "F5": "phalanx"}).play("advance E5 F5; advance F5 G5")
    assert (table.where("E5"), table.where("F5")) == ("F5", "G5")


@pytest.mark.parametrize(("die", "reaches"), [(2, False), (3, True)])
def test_w13_a_charge_adds_a_die_and_may_fall_short(die, reaches):
    table = Table({"E5": "hastati"}, {"I5": "phalanx"}).play("charge E5 I5", d6=[die])
    assert bool(table.told(Engaged)) == reaches
    assert [event.why for event in table.told(Overtaken)] == ([] if reaches else ["fell-short"])


def test_w13_a_charge_goes_for_where_its_target_is_now():
    table = Table({"E3": "heavy-horse", "E9": "hastati"}, {"K9": "heavy-horse"})
    table.play("charge E9 K9", "charge K9 E3", first=MACEDON, d6=[1, 6])
    assert [(event.unit, event.target) for event in table.told(Engaged)] == [(table["E9"].id, table["K9"].id)]


def test_w13_two_units_that_charge_each_other_both_count_as_charging():
    table = Table({"E5": "hastati"}, {"G5": "hastati"}).play("charge E5 G5", "charge G5 E5")
    assert table.reasons("E5")["charging"] == table.reasons("G5")["charging"] == 1


def test_w13_any_other_unit_that_is_reached_loses_its_move():
    table = Table({"E5": "hastati"}, {"G5": "phalanx column"}).play("charge E5 G5", "deploy G5")
    assert table.strike("G5").blow.limit == "in column"
    assert [(e.order, e.why, e.other) for e in table.told(Overtaken)] == [("deploy", "attacked", table["E5"].id)]


@pytest.mark.parametrize(("kind", "counters"), [("heavy-horse", True), ("hastati", False)])
def test_w13_only_cavalry_counter_charge_under_advance(kind, counters):
    table = Table({"E5": "heavy-horse"}, {"G5": kind}).play("charge E5 G5", "advance G5 C5")
    assert ("charging" in table.reasons("G5")) == counters


def test_w13_an_advance_into_combat_has_no_charge_bonus():
    assert "charging" not in Table({"E5": "hastati"}, {"G5": "hastati"}).play("advance E5 G5").reasons("E5")


@pytest.mark.parametrize(
    ("ground", "bonus"), [({"G": "="}, False), ({"F": "/"}, False), ({"G": "/"}, False), ({"F": "="}, True)]
)
def test_w13_a_charge_has_no_bonus_uphill_or_on_a_slope(ground, bonus):
    table = Table({"F5": "hastati"}, {"G5": "hastati"}, ground).play("charge F5 G5")
    assert ("charging" in table.reasons("F5")) == bonus


def test_w13_a_unit_under_retreat_runs_from_a_charge():
    table = Table({"E5": "hastati"}, {"G5": "heavy-horse"}).play("charge E5 G5", "retreat G5")
    assert (table.steps("G5"), table["G5"].disorder) == (3, 0)
    assert [event.why for event in table.told(Overtaken)] == ["target-escaped"]


def test_w13_leaving_a_combat_costs_a_disorder_so_a_fragmented_unit_may_not():
    table = Table({"E5": "hastati", "E9": "hastati fragmented"}, {"F5": "phalanx", "F9": "phalanx"})
    table.engage("E5", "F5").engage("E9", "F9")
    with pytest.raises(Refusal, match="would rout it"):
        table.write(ROME, "retreat E9")
    table.play("retreat E5")
    assert [event.cause for event in table.told(Disordered, "E5")] == ["leaving-combat"]
    assert table["E5"].foes == table["F5"].foes == ()


def test_w13_deploy_turns_a_unit_on_its_attacker():
    table = Table({"F4": "hastati 4"}, {"F5": "phalanx"}).engage("F4", "F5").play(macedon="deploy F5")
    assert table.strike("F5").blow.stands == 8
    assert "flank" not in table.reasons("F4")


def test_w13_recover_sheds_one_disorder_unless_the_unit_is_in_combat():
    table = Table({"E5": "hastati fragmented", "E9": "principes disordered"}, {"G9": "light-horse"})
    table.play("recover E5; recover E9", "charge G9 E9", d10=[1] * 30)
    assert (table["E5"].disorder, table["E9"].disorder) == (1, 1)
    assert [event.order for event in table.told(Overtaken)] == ["recover"]


@pytest.mark.parametrize("order", ["advance E5 C5", "charge E5 F5", "march E5 A5", "recover E5"])
def test_w14_a_unit_in_combat_may_only_defend_deploy_or_retreat(order):
    table = Table({"E5": "hastati disordered"}, {"F5": "phalanx"}).engage("E5", "F5")
    assert command.latitude(table.position, table["E5"]).kinds == {"deploy", "defend", "retreat", "hold"}
    with pytest.raises(Refusal, match=r"At E5 \(E5\) is in combat.*W-14"):
        table.write(ROME, order)


def test_w14_a_unit_with_no_order_stands_shoots_and_fights_on():
    table = Table({"E5": "hastati", "E10": "archers"}, {"F5": "hastati", "G10": "phalanx"})
    table.engage("E5", "F5").play()
    assert table.told(events.Shot, "E10")
    assert table.strike("E5").hits == 4
    assert not table.told(Moved)


def test_an_order_against_a_unit_that_has_gone_is_explained():
    hemmed = {"G": "-", "F4": "-", "F6": "-"}
    table = Table({"E5": "hastati", "C5": "heavy-horse"}, {"F5": "javelinmen"}, hemmed)
    table.play("charge E5 F5; charge C5 F5")
    assert [event.why for event in table.told(Overtaken, "C5")] == ["target-gone"]
