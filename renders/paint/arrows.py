"""Arrows. They are stamped in short pieces, so that a few kept sprites serve for any path."""

import cmath
import math
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from PIL import Image

from renders.paint import palette as p
from renders.paint.layout import HEX, View
from renders.paint.palette import Colour
from renders.paint.pen import Pen
from renders.paint.sprites import Sprite, sprite
from renders.scene import Arrow


class Style(NamedTuple):
    width: float
    head: str
    colour: Colour | None = None
    """The side's own, if none."""
    dash: float | None = None
    """The share of each short step that is drawn. A solid line has none."""


_POINT = "0,0 -27,-17 -21,0 -27,17"
_STYLES = {
    "move": Style(10, _POINT),
    "charge": Style(15, "4,0 -20,-21 -18,-9 -36,-21 -30,0 -36,21 -18,9 -20,21"),
    "attack": Style(12, "0,0 -21,-16 -19,0 -21,16", p.RED),
    "fire": Style(6, "0,0 -26,-12 -20,0 -26,12", p.FLAME, 0.5),
    "retreat": Style(8, _POINT, p.WHITE, 0.4),
    "plan": Style(11, _POINT, None, 0.0),
}


class Flight:
    """An arrow laid out on a picture. *named* is whether a name hangs below the counter that it points at."""

    def __init__(self, arrow: Arrow, view: View, named: bool) -> None:
        self.kind = arrow.kind
        self._style = _STYLES[arrow.kind]
        self._size, self._scale = view.layout.size, view.layout.scale
        self._colour = self._style.colour or p.LIVERIES[arrow.side].cloth
        self._edge = p.WHITE if sum(self._colour) < 300 else p.INK
        points = [view.centre(hex_) for hex_, _ in groupby(arrow.path)]
        self._onward = _unit(points[-1] - points[-2])
        self._points = self._clear_of_counters(points, named)

    def _clear_of_counters(self, points: list[complex], named: bool) -> list[complex]:
        onward = self._onward * self._scale
        # A unit's strength is on its lower right corner.
        past_strength = self._onward.real * self._onward.imag > 0.2
        if self.kind == "attack":
            aside = (-19 if past_strength else -6j if not onward.imag else 0) * self._scale
            points[0] += _unit(points[1] - points[0]) * 42 * self._scale
            points[-1] -= onward * 31
            return [point + aside for point in points]
        rising = self._onward.imag < -0.4
        points[-1] -= onward * (74 if rising and named else 64 if rising and past_strength else 48)
        return points

    def shaft(self, sheet: Image.Image) -> None:
        dash, scale = self._style.dash, self._scale
        pieces = []
        for start, end in pairwise([*self._points[:-1], self._points[-1] - self._onward * 20 * scale]):
            steps = math.ceil(abs(end - start) / (scale * (42 if dash is None else 25))) or 1
            step = (end - start) / steps
            for n in range(steps):
                at = _whole(start + step * n)
                pieces.append((at, _whole(start + step * (n + (1 if dash is None else dash))) - at))
        colour, edge, width = self._colour, self._edge, round(self._style.width * scale)
        # The last coat hides the soft ends of the pieces before it.
        for coat in ((width + 4, edge, p.SEAM), (width, colour, edge), (width - 2, colour, colour)):
            for at, reach in pieces:
                _piece(reach, *coat).stamp(sheet, at)

    def head(self, sheet: Image.Image) -> None:
        degrees = 2 * round(math.degrees(cmath.phase(self._onward)) / 2)
        _head(self._style.head, degrees, self._colour, self._edge, self._size).stamp(sheet, self._points[-1])


def _unit(vector: complex) -> complex:
    return vector / abs(vector)


def _whole(point: complex) -> complex:
    return complex(round(point.real), round(point.imag))


@lru_cache(maxsize=2048)
def _piece(reach: complex, width: int, colour: Colour, behind: Colour) -> Sprite:
    (left, right), (top, bottom), half = sorted((0, reach.real)), sorted((0, reach.imag)), width / 2 + 1
    pen = Pen((left - half, top - half, right + half, bottom + half))
    pen.line([0, reach], colour, width)
    return sprite(pen.finish(), behind)


@lru_cache(maxsize=256)
def _head(outline: str, degrees: int, colour: Colour, edge: Colour, size: int) -> Sprite:
    pen = Pen((-46, -46, 46, 46), size / HEX)
    pen.at(0, turn=degrees).shape(outline, colour, edge, 2.4)
    return sprite(pen.finish())
