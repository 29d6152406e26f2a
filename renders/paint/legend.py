"""The key to a map's counters and signs."""

import math
from collections.abc import Sequence

from PIL import Image

from renders.paint import counters, lettering, markers
from renders.paint import palette as p
from renders.paint.arrows import Flight
from renders.paint.layout import HEX
from renders.paint.sprites import label
from renders.scene import Counter

_CELL = (470, 136)
_LARGE = 156
_KEY = "The number is the unit's strength. A circle is light, a triangle medium and a square heavy."


def paint(entries: Sequence[tuple[Counter, str]]) -> Image.Image:
    columns = 2 if len(entries) <= 6 else 3 if len(entries) <= 21 else 4
    rows = math.ceil(len(entries) / columns)
    sheet = p.blank((columns * _CELL[0] + 30, rows * _CELL[1] + 230), p.PARCHMENT)
    for n, (unit, name) in enumerate(entries):
        at = complex(95 + n // rows * _CELL[0], 84 + n % rows * _CELL[1])
        counters.counter(unit, _LARGE).stamp(sheet, at)
        counters.number(unit.strength, False, _LARGE).stamp(sheet, at)
        lines, size = lettering.wrap(name, 38, _CELL[0] - 170, _CELL[1] - 20, "Bold")
        for row, line in enumerate(lines):
            words = label(line, size, p.INK, p.PARCHMENT)
            words.stamp(sheet, at + complex(84 - words.left, (row - (len(lines) - 1) / 2) * size * 1.125))
    key = label(_KEY, 30, p.EARTH, p.PARCHMENT, sheet.width - 40, "Semibold")
    key.stamp(sheet, complex(sheet.width // 2, sheet.height - 176))
    _signs(sheet, sheet.height - 96)
    return sheet


def _signs(sheet: Image.Image, y: int) -> None:
    signs = {
        "fight": markers.swords(_LARGE),
        "losses": markers.loss(1, _LARGE),
        "destroyed": markers.wreck(0, HEX),
        "leader": counters.leader(0, True, HEX),
    }
    names = ["move", "attack", "fire", "retreat", *signs]
    for n, name in enumerate(names):
        at = complex(sheet.width * (n + 0.7) // (len(names) + 0.4), y)
        if name in signs:
            signs[name].stamp(sheet, at)
        else:
            half = 70 if name == "attack" else 42
            flight = Flight(name, 0, [at - half, at + half], HEX)
            flight.shaft(sheet)
            flight.head(sheet)
        label(name.title(), 28, p.INK, p.PARCHMENT, sheet.width // 9).stamp(sheet, at + 60j)
