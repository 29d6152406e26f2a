"""The board and the battle die."""

from engine.ancients.board import GRID, REAR, ROWS, SECTIONS
from engine.ancients.units import FACES
from engine.hexes import hexes_in
from tests.engine.ancients.field import NORTH, SOUTH, Field


def names(hexes):
    return {GRID.names[hex_] for hex_ in hexes}


def test_board_1_nine_rows_of_thirteen_and_twelve_make_113_hexes():
    assert [row.bit_count() for row in ROWS] == [13, 12] * 4 + [13]
    assert len(GRID.names) == 113


def test_board_2_short_rows_sit_half_a_hex_to_the_right():
    assert names(GRID.neighbours[GRID.find("D7")]) == {"C7", "C8", "D6", "D8", "E7", "E8"}
    assert GRID.distance(GRID.find("A1"), GRID.find("I13")) == 16


def test_board_3_ten_hexes_lie_in_two_sections():
    left, center, right = SECTIONS[SOUTH]
    assert [section.bit_count() for section in (left, center, right)] == [41] * 3
    assert names(hexes_in(center & (left | right))) == {f"{row}{number}" for row in "ACEGI" for number in (5, 9)}


def test_board_4_left_is_the_left_of_whoever_plays_the_card():
    field = Field("MI C2, MI C12", "MI G2, MI G12")
    assert field.do("play order-two-left").choices("pick") == {"C2"}
    assert field.do("end").do("play order-two-left").choices("pick") == {"G12"}


def test_board_5_rear_hexes_lie_toward_the_owners_baseline():
    assert names(REAR[SOUTH][GRID.find("E7")]) == {"D6", "D7"}
    assert names(REAR[NORTH][GRID.find("E7")]) == {"F6", "F7"}
    assert names(REAR[SOUTH][GRID.find("C13")]) == {"B12"}
    assert not REAR[NORTH][GRID.find("I4")]


def test_board_6_a_hex_holds_one_unit_and_an_enemy_does_not_pin_it():
    field = Field("MC D7, MI D8", "HI E7").order("D7").refuses("move D7 D8", "holds Medium infantry")
    assert field.do("move D7 D6 E6 F6")["F6"] == "MC/3"


def test_dice_1_a_die_has_six_faces_and_a_roll_may_have_more_than_seven():
    assert len(set(FACES)) == 6
    field = Field("HI+Alexander D7", "HI E7", special='[special.king]\nuse = "alexander"')
    assert field.attack("GGGGGGGR", card="clash-of-shields")["E7"] == "HI/3"
