"""The key to a map's counters."""

import math
from collections.abc import Sequence

from PIL import Image

from renders.paint import counters, lettering
from renders.paint import palette as p
from renders.paint.sprites import label
from renders.scene import Counter

_CELL = (470, 136)
_KEY = "The number is the unit's strength. A circle is light, a triangle medium and a square heavy."


def paint(entries: Sequence[tuple[Counter, str]]) -> Image.Image:
    columns = 2 if len(entries) <= 8 else 3 if len(entries) <= 21 else 4
    rows = math.ceil(len(entries) / columns)
    sheet = p.blank((columns * _CELL[0] + 30, rows * _CELL[1] + 90), p.PARCHMENT)
    for n, (unit, name) in enumerate(entries):
        at = complex(95 + n // rows * _CELL[0], 84 + n % rows * _CELL[1])
        counters.counter(unit, 156).stamp(sheet, at)
        counters.number(unit.strength, False, 156).stamp(sheet, at)
        lines, size = lettering.wrap(name, 38, _CELL[0] - 170, _CELL[1] - 20, "Bold")
        for row, line in enumerate(lines):
            words = label(line, size, p.INK, p.PARCHMENT)
            words.stamp(sheet, at + complex(84 - words.left, (row - (len(lines) - 1) / 2) * size * 1.125))
    key = label(_KEY, 30, p.EARTH, p.PARCHMENT, sheet.width - 40, "Semibold")
    key.stamp(sheet, complex(sheet.width // 2, sheet.height - 36))
    return sheet
