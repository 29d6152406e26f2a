"""Small positions with an evident best play."""

import pytest

from engine.players import LEVELS
from tests.engine.ancients.players.tables import follow, holding, plan_of

every_level = pytest.mark.parametrize("level", LEVELS)
planners = pytest.mark.parametrize("level", ["normal", "hard"])


def objective(clause):
    return f'[special.prize]\nwho = {{ side = "south" }}\nobjectives = {{ {clause} }}'


@every_level
def test_the_card_that_orders_the_winning_attack_is_played(level):
    field = holding("HI D2, HI B11", "MI/1 E2, MI I12", "order-two-right", "order-two-left", banners=1)
    orders = follow(level, field)
    assert orders[0] == "play order-two-left"
    assert orders[-1].endswith("E2")


@every_level
def test_the_unit_that_can_be_destroyed_is_the_target(level):
    field = holding("HI D7", "MI/1 E7, MI E8", "order-two-center")
    assert follow(level, field)[-1].endswith("E7")


@every_level
@pytest.mark.parametrize("prize", ['winner = "south"', "banners = { south = 2 }"])
def test_the_unit_whose_fall_the_scenario_rewards_is_the_target(level, prize):
    king = f'[special.king]\nevents = {{ on = "lost", who = {{ started = "E8" }}, {prize} }}'
    field = holding("HI D7", "MI/1 E7, MI/2 E8", "clash-of-shields", special=king)
    assert follow(level, field)[-1] == "attack D7 E8"


@every_level
def test_a_weak_unit_does_not_attack_heavy_infantry(level):
    field = holding("LI/1 D7", "HI+L E7, HI E8, HI F7", "clash-of-shields")
    assert follow(level, field) == ["play clash-of-shields", "end"]


@every_level
def test_a_special_rule_is_felt_through_the_odds(level):
    armour = '[special.armour]\nwho = { started = "E7" }\ndefence = { swords-ignored = 8, symbols-ignored = 8 }'
    field = holding("HI D7", "MI/1 E7, AX/2 E8", "clash-of-shields", special=armour)
    assert follow(level, field)[-1] == "attack D7 E8"


@every_level
def test_an_army_out_of_reach_closes_with_the_enemy(level):
    field = holding("MI B6, MI B7", "MI H6, MI H7", "order-two-center")
    follow(level, field)
    assert field.row("C") == "MI/4 MI/4"


@every_level
def test_the_way_to_the_enemy_is_by_the_bridge(level):
    river = " ".join(f"E{number}" for number in range(1, 14))
    field = holding("MI D7", "MI G7", "order-two-center", river=river, bridge="E11")
    follow(level, field)
    assert field["D8"] == "MI/4"


@every_level
def test_a_lone_leader_joins_a_unit(level):
    field = holding("L B7, HI C5", "MC F7", "inspired-center-leadership")
    follow(level, field)
    assert all(at in field.position.unit_at for at in field.position.leader_at)


@every_level
@pytest.mark.parametrize("kind", ["capture", "hold", "majority"])
def test_an_objective_is_taken_even_away_from_the_enemy(level, kind):
    field = holding("MC D7", "MI I7", "order-two-center", special=objective(f'kind = "{kind}", at = "B5"'))
    follow(level, field)
    assert field.banners == (1, 0)


@every_level
def test_a_unit_marches_off_the_field_for_the_last_banner(level):
    field = holding("MC H7", "MI E1", "order-two-center", banners=1, special=objective('kind = "exit", at = "I7"'))
    follow(level, field)
    assert field.game.outcome().winner == 0


@every_level
def test_rally_restores_the_unit_nearest_to_destruction(level):
    field = holding("MI/3+L B7, MI/1 B6", "MI I7", "rally")
    field.south("play rally", "B")
    assert follow(level, field)[0] == "rally B6"


@every_level
def test_cavalry_advances_for_a_bonus_combat_worth_having(level):
    field = holding("HC D7", "MI/1 E7, MI/1 F7", "order-two-center").order("D7", "order-two-center")
    field.south("attack D7 E7", "BGGG")
    orders = follow(level, field)
    assert orders[0].startswith("advance")
    assert orders[1].endswith("F7")


@planners
def test_a_unit_on_its_last_block_is_pulled_out_of_reach(level):
    field = holding("MC/1 D7, HI B2", "HI E7, HI E8", "order-two-center")
    assert "back" in plan_of(level, field).reason
    follow(level, field)
    assert "MC/1" in field.row("A") + field.row("B")


@planners
def test_skirmishers_fire_and_then_run(level):
    field = holding("LI D7", "HI F6, HI F7", "move-fire-move")
    assert follow(level, field, "GG")[-1].startswith("attack D7")
    follow(level, field)
    assert field.row("D") == field.row("E") == ""


@planners
def test_a_strong_card_is_kept_when_a_plain_one_does_as_well(level):
    field = holding("MC B6, MC B7", "MI I6, MI I7", "mounted-charge", "order-two-center", "first-strike")
    assert follow(level, field)[0] == "play order-two-center"


@planners
def test_a_lone_unit_does_not_walk_up_to_a_line_that_would_crush_it(level):
    field = holding("AX D7", "HI F5, HI+L F6, HI F7, HI F8", "order-two-center")
    follow(level, field)
    assert field.row("E") == ""
