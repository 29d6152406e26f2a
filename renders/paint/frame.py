"""What surrounds the board: the heading, the rulers and the names of the sections."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from string import ascii_uppercase

from engine.game import Side
from renders.paint import palette as p
from renders.paint.counters import tag
from renders.paint.layout import HEADING, View
from renders.paint.lettering import Face, fit
from renders.paint.pen import Pen
from renders.paint.sheet import Sheet
from renders.paint.sprites import Sprite, label, opaque, sprite
from renders.scene import Board, Scene, Tally

_TALLY = 470
"""The width of a side's corner of the heading."""
_MOST_BANNERS = 14
"""More than this are shown as a number."""


def surround(sheet: Sheet, view: View, board: Board, armies: Sequence[str]) -> None:
    """All but the heading."""
    if not view.is_whole:
        _trim(sheet, view)
    _rulers(sheet, view)
    _sections(sheet, view, board, armies)


def _trim(sheet: Sheet, view: View) -> None:
    """Cover what lies outside the window of a cropped picture, and rule a line round the window."""
    left, top, right, bottom = view.box
    for colour, reach in ((p.TABLE, max(view.picture)), (p.BRONZE, 2)):
        sheet.fill((left - reach, top - reach, right + reach, top), colour)
        sheet.fill((left - reach, bottom, right + reach, bottom + reach), colour)
        sheet.fill((left - reach, top, left, bottom), colour)
        sheet.fill((right, top, right + reach, bottom), colour)


def heading(sheet: Sheet, scene: Scene) -> None:
    sheet.fill((0, 0, sheet.width, HEADING - 4), p.PANEL)
    sheet.fill((0, HEADING - 4, sheet.width, HEADING - 2), p.BRONZE)
    middle, room = sheet.width // 2, sheet.width - 2 * _TALLY - 30
    label(scene.title, 30, p.GOLD, p.PANEL, room, "Black").stamp(sheet, middle + 23j)
    label(scene.caption, 36, p.IVORY, p.PANEL, room, "Semibold").stamp(sheet, middle + 61j)
    for side, tally in enumerate(scene.tallies):
        _tally(tally, side).stamp(sheet, side * (sheet.width - _TALLY))


def _rulers(sheet: Sheet, view: View) -> None:
    layout, (left, top, right, bottom) = view.layout, view.box
    size = min(40, layout.pitch * 3 // 4)
    heights = {row: layout.y(row) + view.shift.imag for row in range(layout.grid.rows)}
    rows = sorted((row for row, y in heights.items() if top + 10 < y < bottom - 10), key=heights.__getitem__)
    for row in rows:
        for x in (left - 28, right + 28):
            label(ascii_uppercase[row], size, p.PARCHMENT, p.TABLE).stamp(sheet, complex(x, heights[row]))
    # Rows are staggered, so each ruler counts the hexes of the row beside it.
    for row, y in ((rows[0], top - 16), (rows[-1], bottom + 16)):
        for column in range(layout.grid.columns - row % 2):
            x = layout.x(2 * column + row % 2) + int(view.shift.real)
            if left < x < right:
                label(str(column + 1), size - 4, p.PARCHMENT, p.TABLE).stamp(sheet, complex(x, y))


def _sections(sheet: Sheet, view: View, board: Board, armies: Sequence[str]) -> None:
    """One side's left is the other's right, so a flank is named for each in its own colours."""
    seat, (left, _, right, bottom) = view.layout.seat, view.box
    lines = sorted(view.layout.x(divider) + int(view.shift.real) for divider in board.dividers)
    bounds, y = [left, *(max(left, min(right, x)) for x in lines), right], bottom + 46
    for near, far, (start, end) in zip(board.sections, board.sections[::-1], pairwise(bounds), strict=False):
        if end - start < 200:
            continue
        sheet.fill((start + 8, y - 1, end - 8, y + 2), p.BRONZE)
        for x in (start + 8, end - 11):
            sheet.fill((x, y - 12, x + 3, y), p.BRONZE)
        middle, room = complex((start + end) // 2, y), (end - start) // 2 - 40
        if near == far:
            tag(near, p.PARCHMENT, p.INK, 26, room).stamp(sheet, middle)
            continue
        for side, name, way in ((seat, near, 1), (1 - seat, far, -1)):
            owner = fit(armies[side], 23, room * 0.7)[0]
            words = tag(f"{owner} {name.lower()}", *p.LIVERIES[side][:2], 26, room)
            words.stamp(sheet, middle + way * (words.left - 4))


@lru_cache(maxsize=96)
def _tally(tally: Tally, side: Side) -> Sprite:
    """A side's name and score on its own colour, for the left corner or the right."""
    sheet = Sheet.blank((_TALLY, HEADING - 4), p.PANEL)
    livery, edge, inward = p.LIVERIES[side], _TALLY * side, 1 - 2 * side

    def write(at: complex, text: str, size: int, width: int, face: Face, align: int) -> None:
        """*align* is 1 to run inward from the point, -1 to run outward, and 0 to centre on it."""
        words = label(text, size, livery.figure, livery.cloth, width, face)
        words.stamp(sheet, complex(edge + inward * (at.real - align * words.left), at.imag))

    _corner(side).stamp(sheet, edge)
    points = str(tally.points)
    write(386 + 43j, points, min(66, 160 // len(points)), 84, "Black", 0)
    if tally.target and tally.target <= _MOST_BANNERS:
        write(14 + 25j, tally.name, 38, 215 if tally.note else 320, "Black", 1)
        write(340 + 27j, tally.note, 25, 100, "Semibold", -1)
        step = min(38, 320 // tally.target)
        for n in range(tally.target):
            _banner(side, n < tally.points, step).stamp(sheet, edge + inward * (20 + step * (n + 0.4)) + 50j)
    else:
        below = " · ".join(filter(None, [f"{tally.target} to win" if tally.target else "", tally.note]))
        write(14 + (25j if below else 43j), tally.name, 38, 320, "Black", 1)
        write(14 + 64j, below, 26, 320, "Semibold", 1)
    return Sprite(sheet.indices, None, 0, 0)


@lru_cache(maxsize=2)
def _corner(side: Side) -> Sprite:
    whole = Pen((-_TALLY * side, 0, _TALLY * (1 - side), HEADING - 4), fine=2)
    pen = whole.at(0, mirror=bool(side))
    pen.shape([0, _TALLY - 2, _TALLY - 26 + 88j, 88j], p.LIVERIES[side].shade)
    pen.shape([0, _TALLY - 12, _TALLY - 36 + 88j, 88j], p.LIVERIES[side].cloth)
    return opaque(whole.finish(), p.PANEL)


@lru_cache(maxsize=32)
def _banner(side: Side, won: bool, room: int) -> Sprite:
    livery, pen = p.LIVERIES[side], Pen((-16, -2, 16, 35), min(1, room / 30))
    cloth = "-11,2 11,2 11,31 0,24 -11,31"
    if won:
        pen.shape(cloth, p.RED, livery.figure, 2)
        pen.disc(13j, 4.5, p.GOLD)
    else:
        pen.shape(cloth, livery.shade)
    pen.line("-13,1 13,1", livery.figure if won else livery.trim, 2.5)
    return sprite(pen.finish(), livery.cloth)
