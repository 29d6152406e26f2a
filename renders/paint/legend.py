"""The key to a map's counters and signs."""

import math
from collections.abc import Sequence

from renders.paint import counters, lettering, markers
from renders.paint import palette as p
from renders.paint.arrows import Flight
from renders.paint.layout import HEX
from renders.paint.sheet import Sheet
from renders.paint.sprites import label
from renders.scene import Counter

_CELL = (470, 136)
_LARGE = 156
_KEY = (
    "The number is the unit's strength. A circle is light, a triangle medium and a square heavy.",
    "A helmet in a ring is a leader: alone in his hex, or on the corner of the unit that he is with.",
)


def paint(entries: Sequence[tuple[Counter, str]]) -> Sheet:
    columns = 2 if len(entries) <= 6 else 3 if len(entries) <= 21 else 4
    rows = math.ceil(len(entries) / columns)
    sheet = Sheet.blank((columns * _CELL[0] + 30, rows * _CELL[1] + 270), p.PARCHMENT)
    for n, (unit, name) in enumerate(entries):
        at = complex(95 + n // rows * _CELL[0], 84 + n % rows * _CELL[1])
        _sample(sheet, unit, at)
        lines, size = lettering.wrap(name, 38, _CELL[0] - 170, _CELL[1] - 20, "Bold")
        for row, line in enumerate(lines):
            words = label(line, size, p.INK, p.PARCHMENT)
            words.stamp(sheet, at + complex(84 - words.left, (row - (len(lines) - 1) / 2) * size * lettering.PITCH))
    for n, line in enumerate(_KEY):
        key = label(line, 30, p.EARTH, p.PARCHMENT, sheet.width - 40, "Semibold")
        key.stamp(sheet, complex(sheet.width // 2, sheet.height - 216 + 40 * n))
    _signs(sheet, sheet.height - 96)
    return sheet


def _sample(sheet: Sheet, unit: Counter, at: complex) -> None:
    # The bar of a unit's front reaches beyond its counter.
    size, at = (_LARGE, at) if unit.facing is None else (HEX, at + 10j)
    for part in counters.counter(unit, size):
        part.stamp(sheet, at)
    if unit.facing is not None:
        counters.front(unit.facing // 2 % 6, size).stamp(sheet, at)
    counters.number(unit.strength, False, size).stamp(sheet, at)


def _signs(sheet: Sheet, y: int) -> None:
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
