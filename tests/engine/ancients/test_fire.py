"""Battle in general, fire and line of sight."""

from fractions import Fraction
from itertools import pairwise

import pytest

from engine.ancients.board import GRID
from engine.ancients.sight import LONGEST_RANGE, line
from engine.hexes import area
from tests.engine.ancients.field import NORTH, Field


def sees(origin, target, others="", **terrain):
    friends = "".join(f", MI {name}" for name in others.split())
    field = Field(f"WM {origin}{friends}", f"MI {target}", **terrain)
    return target in field.order(origin, "order-heavy-troops").choices("attack")


def test_bat_1_one_battle_can_open_the_way_for_the_next():
    field = Field("LB D6, MI D7", "MI E7, HI D4").order("D6 D7").refuses("attack D6 D4", "next to an enemy")
    assert field.do("attack D7 E7", "FGGG").do("attack D6 D4", "RR")["D4"] == "HI/2"


def test_bat_2_a_unit_battles_once():
    Field("LB C7", "MI E7").attack("GG", by="C7").refuses("attack C7 E7", "already battled")


def test_bat_3_a_unit_may_be_attacked_again_but_its_leader_never():
    field = Field("MI D6, MI D7", "HI+L E7").order("D6 D7").refuses("attack D7 leader:E7", "only the unit")
    field.do("attack D7 E7", "GGGG").do("attack D6 E7", "GGGG")


def test_bat_4_hits_come_first_and_flags_on_a_dead_unit_do_nothing():
    field = Field("HI D7", "EL/1 E7").attack("RRFFG")
    assert (field.banners, field.position.losses) == ((1, 0), [0, 1])


def test_dice_2_the_camp_comes_before_the_cap_and_the_card_after_it():
    Field("HI D7", "MI E7", camp="D7", hill="D7").attack("GGG")
    Field("MC D7", "MI E7", camp="D7", forest="E7").attack("GGG", card="mounted-charge")


def test_dice_3_an_attack_with_no_dice_cannot_be_made():
    Field("LI B7", "MI E7", camp="C7").order("B7").do("move B7 C7").refuses("attack C7 E7", "no dice")


def test_dice_4_a_cards_dice_never_help_a_battle_back():
    field = Field("MC D7", "MC E7").attack("GGGG", back="GGG", card="mounted-charge").do("end")
    field.attack("GGG", back="GGG", by="E7", at="D7")


def test_fire_1_only_missile_units_fire_and_only_within_range():
    Field("MI C7", "MI E7").order("C7").refuses("attack C7 E7", "does not fire")
    Field("LI B7", "MI E7").order("B7").refuses("attack B7 E7", "range of 2")
    assert Field("LS B7", "MI E7").attack("BG", by="B7")["E7"] == "MI/3"


def test_fire_2_an_enemy_unit_beside_it_stops_fire_but_a_lone_leader_does_not():
    Field("LB C7", "MI E7, MI C8").order("C7").refuses("attack C7 E7", "next to an enemy unit")
    Field("LB C7", "MI E7, L C8").attack("GG", by="C7")


def test_fire_3_two_dice_standing_and_one_after_a_move():
    assert Field("LB C7", "MI E7").attack("BB", by="C7")["E7"] == "MI/2"
    assert Field("LB B7", "MI E7").order("B7").do("move B7 C7; attack C7 E7", "B")["E7"] == "MI/3"


def test_fire_4_only_the_targets_symbol_hits_and_flags_work():
    assert Field("AX+L C7", "MI E7").attack("SH", by="C7")["E7"] == "MI/4"
    assert Field("AX C7", "MI E7").attack("BF", by="C7").row("F") == "MI/3"


def test_fire_5_the_target_has_no_answer_and_the_firer_no_advance():
    field = Field("LB C7", "LI E7").deal(NORTH, "first-strike")
    field.north("doctrine evade always; doctrine first-strike next").attack("GB", by="C7")
    assert (field["E7"], field.could_battle_back) == ("LI/3", False)
    Field("LB C7", "LI/1 E7").attack("GB", by="C7").refuses("advance", "No unit may advance")


def test_los_1_only_what_lies_between_can_block():
    assert not sees("C5", "C8", "C7")
    assert sees("C5", "C8", "D6 B6 C4", forest="C5 C8")


@pytest.mark.parametrize("kind", ["forest", "camp", "hill", "steep-hill", "scalable-wall", "city-wall"])
def test_los_2_woods_works_and_hills_obstruct(kind):
    assert not sees("C5", "C7", **{kind: "C6"})


@pytest.mark.parametrize("kind", ["broken-ground", "river", "ford", "marsh", "seacoast", "lake", "bridge", "rampart"])
def test_los_2_flat_ground_and_water_do_not(kind):
    assert sees("C5", "C7", **{kind: "C6"})


def test_los_2_a_lone_leader_obstructs():
    Field("LB C5, L C6", "MI C7").order("C5").refuses("attack C5 C7", "no line of sight")


def test_los_3_a_line_along_an_edge_needs_obstructions_on_both_sides():
    assert sees("B7", "D7", "C8")
    assert not sees("B7", "D7", "C8", forest="C7")
    assert sees("C13", "E13")
    assert not sees("C13", "E13", "D12")


def test_los_4_a_hill_between_blocks_unless_both_stand_on_it():
    assert sees("C5", "C8", hill="C5 C6 C7 C8")
    assert not sees("C5", "C8", hill="C6 C7 C8")
    assert not sees("C5", "C9", hill="C5 C7 C9")
    assert not sees("C5", "C7", hill="C5 C6 C7", camp="C6")


def test_los_5_height_gives_no_view_over_anything():
    assert sees("C5", "C8", hill="C5 C8")
    assert not sees("C5", "C8", "C6", hill="C5 C8")


def test_los_6_staggered_obstructions_block_a_long_shot():
    assert sees("A7", "E7", "B6 D6")
    assert not sees("A7", "E7", "B6 D7")


def _contact(start, end, hex_):
    """How a line meets a hex, in a plane stretched so that every corner is at whole numbers."""
    (ax, ay), (bx, by), (cx, cy) = ((x, 3 * row) for row, x in map(GRID.place, (start, end, hex_)))
    corners = [(cx + x, cy + y) for x, y in ((0, 2), (1, 1), (1, -1), (0, -2), (-1, -1), (-1, 1), (0, 2))]
    along = Fraction(3 * (cx - ax) * (bx - ax) + (cy - ay) * (by - ay), 3 * (bx - ax) ** 2 + (by - ay) ** 2)
    sides = [(bx - ax) * (y - ay) - (by - ay) * (x - ax) for x, y in corners]
    if not 0 < along < 1:
        return None
    if min(sides) < 0 < max(sides):
        return "through"
    if (0, 0) in pairwise(sides):
        return "left" if max(sides) else "right"
    return None


@pytest.mark.parametrize("origin", ["E7", "A1", "H12"])
def test_los_6_the_table_of_lines_agrees_with_plain_geometry(origin):
    start = GRID.find(origin)
    for end in (hex_ for hex_ in GRID.names if 0 < GRID.distance(start, hex_) <= LONGEST_RANGE):
        met = {hex_: _contact(start, end, hex_) for hex_ in GRID.names}
        through, left, right = (area(h for h in met if met[h] == kind) for kind in ("through", "left", "right"))
        found = line(start, end)
        assert found.crossed == through
        assert {found.one_side & GRID.area, found.other_side & GRID.area} == {left, right}
