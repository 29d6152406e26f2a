"""Seats, crops and rulers."""

from dataclasses import replace

import pytest

from renders.paint import maps, palette
from renders.paint.layout import view_of
from renders.paint.sprites import label
from renders.pictures import map_png
from renders.scene import Arrow
from tests.renders.paint.scenes import LARGE, at, board, centre, changed, scene, unit

TABLE = board(grid=LARGE)


def cropped(names, **fields):
    return scene(board=TABLE, crop=True, counters=[unit(name, LARGE) for name in names.split()], **fields)


def test_the_other_seat_sees_the_board_turned_round():
    assert centre(scene(seat=1), "A1") == centre(scene(), "I13")
    assert centre(scene(), "A1").imag > centre(scene(), "I1").imag


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("names", ["A1", "Z39", "M20 P25", "A1 Z39", "C30 Q31"])
def test_a_crop_holds_all_the_troops(names, seat):
    view = view_of([cropped(names, seat=seat)])
    (left, top, right, bottom), half = view.box, view.layout.size / 2
    for middle in map(view.centre, at(names, LARGE)):
        assert left + half <= middle.real <= right - half
        assert top + half <= middle.imag <= bottom - half


def test_troops_close_together_are_seen_closer():
    near, far = (view_of([cropped(names)]).layout.size for names in ("M20 P25", "A1 Z39"))
    assert near > far


@pytest.mark.parametrize("seat", [0, 1])
def test_the_rulers_of_a_crop_line_up_with_its_hexes(seat):
    shown = cropped("M20 P25", seat=seat)
    view = view_of([shown])

    def is_written(text, size, where):
        sheet = maps.paint(shown, view)
        label(text, size, palette.PARCHMENT, palette.TABLE).stamp(sheet, where)
        return sheet.png() == map_png(shown)

    assert is_written("M", 40, complex(view.box[0] - 28, centre(shown, "M20", LARGE).imag))
    above = [complex(centre(shown, name, LARGE).real, view.box[1] - 16) for name in ("M20", "N20")]
    assert sum(is_written("20", 36, where) for where in above) == 1


def test_an_arrow_from_beyond_a_crop_stays_off_the_frame():
    before = cropped("M20")
    left, top, right, bottom = changed(before, replace(before, arrows=[Arrow(at("Z2 M20", LARGE), 0, "move")]))
    box = view_of([before]).box
    assert (left >= box[0], top >= box[1], right <= box[2], bottom <= box[3]) == (True,) * 4


def test_the_largest_table_is_shown_whole_when_nothing_is_on_it():
    view = view_of([cropped("")])
    assert view.window == (0, 0, view.layout.width, view.layout.height)
