"""Where two rules meet, and the far side of the article's rules."""

import pytest

import scenarios
from engine.game import Refusal
from engine.warfare.combat import blow
from engine.warfare.events import Moved, Overtaken, Recovered
from engine.warfare.field import field_of
from engine.warfare.scenario import WarfareScenario
from tests.engine.warfare.table import MACEDON, ROAD, ROME, TROOPS, Table, battle_data
from tests.engine.warfare.test_fighting import EDGE, beaten
from tests.engine.warfare.test_game import opened
from tests.engine.warfare.test_morale import LOSES
from tests.engine.warfare.test_movement import HILLSIDE


def test_w6_principes_and_elephants_move_as_close_order_and_hastati_do_not():
    table = Table({"C2": "principes", "C6": "elephants", "C10": "hastati"}, ground=HILLSIDE)
    table.play("advance C2 D2; advance C6 D6; advance C10 D10")
    assert [table[at].disorder for at in ("C2", "C6", "C10")] == [1, 1, 0]


@pytest.mark.parametrize("first", [ROME, MACEDON])
def test_w13_a_charge_that_falls_short_still_counts_when_its_target_charges_it(first):
    table = Table({"E5": "heavy-horse"}, {"I5": "phalanx"}).play("charge E5 I5", "charge I5 E5", first=first)
    assert table.reasons("E5")["charging"] == table.reasons("I5")["charging"] == 1


def test_w13_a_charge_downhill_has_no_bonus_against_a_unit_on_a_slope():
    table = Table({"F5": "hastati"}, {"G5": "hastati"}, {"F": "=", "G": "/"}).play("charge F5 G5")
    assert "charging" not in table.reasons("F5")


@pytest.mark.parametrize("way", ["K5", "H4", "A5 via G7"])
def test_w13_a_retreat_does_not_lead_past_the_enemy(way):
    table = Table({"E5": "heavy-horse"}, {"F5": "phalanx"}).engage("E5", "F5")
    with pytest.raises(Refusal, match="not past it"):
        table.write(ROME, f"retreat E5 {way}")
    assert table.play("retreat E5 C5 via D5").where("E5") == "C5"


def test_w13_a_unit_that_is_attacked_does_not_recover_though_the_combat_ends():
    table = Table({"E5": "hastati disordered"}, {"F5": "phalanx"}, {"F": "="})
    table.play("recover E5", "advance F5 E5 stay", d10=LOSES)
    assert (table["E5"].foes, table["E5"].disorder, table.told(Recovered)) == ((), 2, [])
    assert [(event.order, event.why) for event in table.told(Overtaken)] == [("recover", "attacked")]


def test_w14_a_march_that_arrives_near_the_enemy_was_not_stopped():
    table = Table({"E5": "hastati"}, {"K5": "phalanx"}).play("march E5 H5")
    assert (table.where("E5"), table.told(Overtaken)) == ("H5", [])


@pytest.mark.parametrize(("unit", "die"), [("light-horse", 0), ("heavy-horse", 6), ("elephants", 6)])
def test_w16_of_mounted_troops_only_skirmishers_keep_their_pace(unit, die):
    table = Table({"C8": unit}, ground=HILLSIDE).play("march C8 K8", d6=[6])
    assert [move.slope_die for move in table.told(Moved)] == [die]


@pytest.mark.parametrize("unit", ["heavy-horse", "elephants"])
def test_w19_a_slope_does_not_worsen_disordered_cavalry_or_elephants(unit):
    table = Table({"C8": f"{unit} disordered"}, ground=HILLSIDE).play("advance C8 D8")
    assert (table.where("C8"), table["C8"].disorder) == ("D8", 1)


@pytest.mark.parametrize(("friend", "flag", "disorder"), [("velites", "", 0), ("principes", "through", 1)])
def test_w20_the_way_may_be_named_through_a_friend(friend, flag, disorder):
    table = Table({"E5": "hastati", "E6": friend}).play(f"advance E5 E7 via E6 {flag}")
    assert (table.where("E5"), table["E5"].disorder, table["E6"].disorder) == ("E7", disorder, disorder)


def test_w20_a_move_that_would_end_on_a_friend_stops_before_it():
    table = Table({"E5": "hastati", "E7": "velites"}).play("advance E5 E9 via E7")
    assert (table.where("E5"), table.where("E7")) == ("E6", "E7")


def test_w21_skirmish_cavalry_have_no_flank_for_skirmish_foot_to_attack():
    with pytest.raises(Refusal, match="faces all ways"):
        Table({"F4": "velites"}, {"F5": "light-horse"}).write(ROME, "charge F4 F5")


def test_w23_following_up_counts_only_against_the_unit_followed():
    table = Table({"E5": "hastati", "D7": "hastati"}, {"F5": "phalanx"}).engage("E5", "F5", fought=True)
    table["F5"].impetus = "following up"
    table.play("retreat E5; charge D7 F5")
    assert table.strike("F5").target == table["D7"].id
    assert "following up" not in table.reasons("F5")


def test_w23_a_charge_is_spent_when_its_target_routs_before_the_fight():
    table = Table({"F4": "hastati"}, {"F5": "phalanx fragmented", "F7": "hastati"})
    table.play("charge F4 F5", "advance F7 F4", d10=[7, 1])
    assert table.where("F5") is None
    assert "charging" not in table.reasons("F4")


def test_w23_pikes_blunt_only_the_elephants_weapon():
    troops = TROOPS | {"elephants": TROOPS["elephants"] | {"weapon": "spear"}}
    table = Table({"E5": "elephants"}, {"F5": "phalanx"}, troops=troops).engage("E5", "F5")
    assert ("spear", 1) in blow(table.position, table["E5"], table["F5"]).reasons


@pytest.mark.parametrize(("roads", "disorder"), [([], 1), ([ROAD], 0)])
def test_w25_heavy_cavalry_pursue_onto_a_slope_in_good_order_only_along_a_road(roads, disorder):
    table = Table({"E5": "hastati fragmented"}, {"F5": "heavy-horse"}, EDGE, roads=roads)
    table.play(macedon="advance F5 E5", d10=LOSES)
    assert (table.where("E5"), table.where("F5"), table["F5"].disorder) == (None, "E5", disorder)


def test_w25_a_unit_on_a_level_top_need_not_pursue():
    table = beaten({"E5": "hastati fragmented"}, ground=EDGE, order="charge F5 E5 stay")
    assert (table.where("E5"), table.where("F5"), table["F5"].disorder) == (None, "F5", 0)


def test_w26_in_the_battle_it_is_for_the_roman_and_latin_line_and_nobody_else():
    troops = field_of(scenarios.load("kynoskephalai")).troops
    names = {troop.name.split()[0] for troop in troops if troop.roman_order}
    assert names == {"Hastati", "Principes", "Triarii", "Latins", "Extraordinarii"}


def test_w26_the_friend_must_use_roman_order_too():
    table = Table({"E5": "thureophoroi", "D5": "principes"}, {"F5": "phalanx"}).engage("E5", "F5")
    with pytest.raises(Refusal, match="does not use Roman Order"):
        table.write(ROME, "relieve D5 E5")


def test_w26_gives_no_free_passage_through_a_third_unit():
    rates = {"rates": {"loose-foot": {"tactical": 15, "strategic": 15}}}
    table = Table({"E5": "hastati", "E7": "triarii", "E8": "hastati"}, {"F4": "phalanx"}, numbers=rates)
    table.engage("E5", "F4")
    with pytest.raises(Refusal, match="cannot reach"):
        table.write(ROME, "relieve E8 E5 through")


def test_a_name_may_be_typed_without_the_small_word_that_begins_it():
    game = opened(1).game
    assert game.read(ROME, "ride Tribune Elephants") == game.read(ROME, "ride The Tribune Elephants")
    sides = battle_data({"E5": "hastati"}, {"G5": "phalanx"})["sides"]
    sides["macedon"]["units"]["at-G5"]["name"] = "The Guard"
    table = Table({"E5": "hastati"}, {"G5": "phalanx"}, sides=sides)
    assert table.game.read(ROME, "charge E5 The Guard").target == table["G5"].id


@pytest.mark.parametrize(("name", "reason"), [("C 1", "not a hex's name"), ("The Guard", "reads the same")])
def test_a_name_that_an_order_would_take_for_another_unit_is_refused(name, reason):
    data = battle_data({"C1": "hastati", "C5": "hastati"}, {})
    units = data["sides"]["rome"]["units"]
    units["at-C1"]["name"], units["at-C5"]["name"] = "Guard", name
    (problem,) = WarfareScenario.model_validate(data).problems()
    assert reason in problem.reason
