"""A hand of command cards."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from renders.paint import emblems, lettering
from renders.paint import palette as p
from renders.paint.pen import Pen
from renders.paint.sheet import Sheet
from renders.paint.sprites import Sprite, label, opaque
from renders.scene import CardFace

_WIDTH, _HEIGHT, _NOTE, _GAP = 380, 480, 52, 20
_KINDS = {
    "section": p.PINE,
    "troop": p.NAVY,
    "leadership": p.LIVERIES[0].cloth,
    "tactic": p.WINE,
}


def paint(cards: Sequence[CardFace]) -> Sheet:
    """The cards in few columns, so that they can be read on a phone."""
    columns = 2 if len(cards) in (2, 4) else 4 if len(cards) in (7, 8) or len(cards) > 9 else 3
    rows = max(1, math.ceil(len(cards) / columns))
    across, down = _WIDTH + _GAP, _HEIGHT + _GAP + _NOTE * any(card.note for card in cards)
    sheet = Sheet.blank((columns * across + _GAP, rows * down + _GAP), p.TABLE)
    for n, card in enumerate(cards):
        row, column = divmod(n, columns)
        in_row = min(columns, len(cards) - row * columns)
        at = complex(sheet.width / 2 + (column - (in_row - 1) / 2) * across, _GAP + row * down)
        _face(replace(card, note="")).stamp(sheet, at)
        label(card.note, 32, p.GOLD, p.TABLE, _WIDTH).stamp(sheet, at + (_HEIGHT + 30) * 1j)
    return sheet


@lru_cache(maxsize=48)
def _face(card: CardFace) -> Sprite:
    half, colour = _WIDTH / 2, _KINDS[card.kind]
    pen = Pen((-half, 0, half, _HEIGHT), fine=2)
    pen.plate((-half, 0, half, _HEIGHT), 22, colour)
    pen.plate((9 - half, 9, half - 9, _HEIGHT - 9), 14, colour, p.GOLD, 2)
    pen.plate((18 - half, 108, half - 18, _HEIGHT - 18), 8, p.IVORY)
    pen.plate((18 - half, 108, half - 18, 278), 8, p.PARCHMENT)
    pen.line([18 - half + 277j, half - 19 + 277j], p.BRONZE, 2)
    pen.at(277j).shape("-12,0 0,-7 12,0 0,7", colour)
    emblems.draw(pen.at(191j), card, colour)
    _paragraph(pen, card.title, (14, 104), 44, p.IVORY, "Black")
    _paragraph(pen, card.text, (286, _HEIGHT - 22), 32, p.INK, "Semibold")
    return opaque(pen.finish(), p.TABLE)


def _paragraph(
    pen: Pen, text: str, between: tuple[int, int], size: int, colour: p.Colour, face: lettering.Face
) -> None:
    lines, size = lettering.wrap(text, size, _WIDTH - 56, between[1] - between[0], face)
    for n, line in enumerate(lines):
        y = sum(between) / 2 + (n - (len(lines) - 1) / 2) * size * lettering.PITCH
        pen.write(y * 1j, line, size, colour, face=face)
