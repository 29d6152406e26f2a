"""The ways in which published scenarios change how a battle is won."""

from engine.ancients.board import GRID
from renders.ancients.presenter import PRESENTER
from tests.vocabulary.battles import Ruled


def objective(keys, who="{}"):
    return f"[special.goal]\nwho = {who}\nobjectives = {{ {keys} }}"


def test_capture_a_unit_on_an_enemy_camp_as_its_turn_begins_removes_it_for_a_banner():
    rule = objective('kind = "capture", at = "camp", checked = "turn-start", remove = "camp"', '{ side = "south" }')
    field = Ruled("MI C7", "MI I1", rule, camp="D7").order("C7").do("move C7 D7; end")
    assert field.banners == (0, 0)
    field.skip(1)
    assert field.banners == (1, 0)
    assert not field.position.ground.tiles
    field.order("D7").do("move D7 E7; end").skip(1)
    assert field.banners == (1, 0)
    assert "D7 is now clear" in field.story


def test_capture_passing_through_a_camp_wins_nothing():
    field = Ruled("LC B7", "MI I1", objective('kind = "capture", at = "camp"'), camp="C7").order("B7")
    assert field.do("move B7 C7 D7; end").banners == (0, 0)


def test_held_a_banner_counts_only_while_a_unit_sits_on_the_camp():
    field = Ruled("MI C7", "MI I1", objective('kind = "hold", at = "camp"', '{ side = "south" }'), camp="D7")
    assert field.order("C7").do("move C7 D7; end").banners == (1, 0)
    assert [(o.hexes, o.holder) for o in PRESENTER.scene(field.game).objectives] == [((GRID.find("D7"),), 0)]
    assert field.skip(1).order("D7").do("move D7 E7").banners == (0, 0)


def test_held_the_banner_is_lost_when_the_unit_dies():
    field = Ruled("HI D7", "MI/1 E7, MI I1", objective('kind = "hold", at = "E7"', '{ side = "north" }'))
    assert field.banners == (0, 1)
    assert field.attack("BGGGG").banners == (1, 0)


def test_held_two_of_three_hexes_can_win_outright():
    rule = objective('kind = "hold", at = ["D6", "D7", "D8"], need = 2, wins = true')
    field = Ruled("MI C6, MI C7", "MI I1", rule).order("C6 C7").do("move C6 D6")
    assert field.winner is None
    assert field.do("move C7 D7").winner == "south"


def test_majority_more_units_on_the_hills_hold_two_banners_and_a_tie_none():
    rule = objective('kind = "majority", at = "hill", banners = 2, checked = "turn-end"')
    field = Ruled("MI C7", "MI G7", rule, hill="D7 F7").order("C7").do("move C7 D7")
    assert field.banners == (0, 0)
    assert field.do("end").banners == (2, 0)
    assert field.order("G7").do("move G7 F7; end").banners == (0, 0)


def test_exit_each_foot_unit_that_walks_off_the_enemy_edge_scores():
    rule = objective('kind = "exit", at = "enemy-edge"', '{ side = "south", type = "foot" }')
    field = Ruled("LI H7, MI H6, LC I8, MI A1", "MI I1", rule).order("H7 H6 I8")
    field.refuses("move H6 off", "cannot leave").refuses("move I8 off", "cannot leave")
    assert field.do("move H7 off").banners == (1, 0)
    assert field["H7"] == ""


KING = """
[special.king]
who = { name = "King" }
traits = { banners = 2 }
events = { on = "left", banners = { south = 1 } }
"""


def test_banner_value_killing_the_king_scores_two_and_driving_him_off_one():
    assert Ruled("MI H7", "King I7, MI I1", KING).attack("HGGG", by="H7", at="I7").banners == (2, 0)
    assert Ruled("MI H7", "King I7, MI I1", KING).attack("GGGG", by="H7", at="I7").banners == (1, 0)


def test_banner_value_the_first_chariot_killed_does_not_count_even_as_the_last_banner():
    rule = '[special.cheap]\nevents = { on = "lost", who = { type = "chariots" }, banners = { south = -1 } }'
    field = Ruled("HI D7, HI D6", "HCH/1 E7, HCH/1 E6", rule, banners=1).order("D7 D6")
    assert field.do("attack D7 E7", "RGGGG").banners == (0, 0)
    assert field.do("attack D6 E6", "RGGGG").winner == "south"


def test_unequal_targets_each_side_needs_its_own_number():
    def fight():
        return Ruled("HI/1 D7, HI A1", "HI/1 E7, HI I1", keys=("banners = 2", "banners = 1"))

    assert fight().attack("RGGGG").winner is None
    assert fight().attack("GGGGG", back="RGGGG").winner == "north"


def test_clock_night_falls_the_third_time_that_two_dice_match():
    rule = """
    [special.night]
    events = { on = "turn-start", side = "north", chance = { dice = 2 }, count = 3, winner = "draw" }
    """
    field = Ruled("MI C7", "MI G7", rule)
    for dice in ("GG", "GB", "FF"):
        assert field.do("play order-two-center; end", dice).skip(1).winner is None
    assert field.do("play order-two-center; end", "HH").winner == "draw"


def test_turn_limit_the_side_with_more_banners_wins_when_time_runs_out():
    rule = '[special.dusk]\nevents = { on = "turn-end", side = "north", when = { turn = 2 }, winner = "most-banners" }'
    field = Ruled("HI D7", "MI/1 E7, MI I1", rule).attack("BGGGG").do("end").skip(2)
    assert field.winner is None
    assert field.skip(1).winner == "south"


def test_margin_a_lead_of_under_two_banners_is_a_draw():
    assert Ruled("HI D7", "MI/1 E7", top="margin = 2", banners=1).attack("BGGGG").winner == "draw"
    assert Ruled("HI D7", "MI/1+L E7", top="margin = 2", banners=2).attack("BGGGG H").winner == "south"


def test_sudden_death_killing_every_enemy_leader_wins_at_once():
    rule = """
    [special.headless]
    events = { on = "lost", who = { side = "north", type = "leader" }, all-gone = true, winner = "south" }
    """
    field = Ruled("MI D7, MI D6", "L E7, L E6, MI I1", rule).order("D7 D6")
    assert field.do("attack D7 E7", "HGGG").winner is None
    assert field.do("attack D6 E6", "HGGG").winner == "south"


def test_a_banner_can_be_won_in_every_turn_that_enough_units_are_across_a_line():
    rule = """
    [[special.bridgehead.events]]
    on = "turn-start"
    side = "south"
    when = { present = { side = "south", at = "row D" }, at-least = 2 }
    repeat = true
    banners = { south = 1 }
    """
    field = Ruled("MI D7, MI C6", "MI I1", rule).skip(2)
    assert field.banners == (0, 0)
    assert field.order("C6").do("move C6 D6; end").skip(3).banners == (2, 0)
    assert "While at least 2 of South's units in row D are on the field" in field.briefing


def test_allies_desert_for_no_banner_once_their_king_is_gone():
    rule = """
    [[special.desertion.events]]
    on = "turn-end"
    when = { present = { name = "King" }, at-most = 0 }
    withdraw = { side = "north", type = "cavalry" }
    """
    field = Ruled("MI D7", "King E7, LC G2, MI I1", rule).skip(2)
    assert field.attack("HGGG")["G2"] == "LC/3"
    assert (field.do("end")["G2"], field.banners) == ("", (1, 0))
