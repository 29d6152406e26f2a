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
    """The length of each dash. A solid line has none."""


_POINT = "0,0 -27,-17 -21,0 -27,17"
_STYLES = {
    "move": Style(10, _POINT),
    "charge": Style(15, "4,0 -20,-21 -18,-9 -36,-21 -30,0 -36,21 -18,9 -20,21"),
    "attack": Style(12, "0,0 -21,-16 -19,0 -21,16", p.RED),
    "fire": Style(6, "0,0 -26,-12 -20,0 -26,12", p.FLAME, 12),
    "retreat": Style(8, _POINT, p.WHITE, 9),
    "plan": Style(11, _POINT, None, 0),
}


class Flight:
    """An arrow laid out on a picture. It stops short of whatever stands in its last hex."""

    def __init__(self, arrow: Arrow, view: View, *, occupied: bool, led: bool) -> None:
        self.kind = arrow.kind
        self._style = _STYLES[arrow.kind]
        self._size, self._scale = view.layout.size, view.layout.scale
        self._colour = self._style.colour or p.LIVERIES[arrow.side].cloth
        self._edge = p.WHITE if sum(self._colour) < 300 else p.INK
        points = [view.centre(hex_) for hex_, _ in groupby(arrow.path)]
        self._onward = _unit(points[-1] - points[-2])
        self._points = self._stopped(points, led) if occupied or self.kind == "attack" else points

    def _stopped(self, points: list[complex], led: bool) -> list[complex]:
        onward = self._onward * self._scale
        # A unit's strength is on its lower right corner, and a leader's name hangs below it.
        past_strength = self._onward.real * self._onward.imag > 0.2
        if self.kind == "attack":
            aside = (-19 if past_strength else -6j if not onward.imag else 0) * self._scale
            points[0] += _unit(points[1] - points[0]) * 42 * self._scale
            points[-1] -= onward * 31
            return [point + aside for point in points]
        rising = self._onward.imag < -0.4
        points[-1] -= onward * (74 if rising and led else 64 if rising and past_strength else 48)
        return points

    def shaft(self, sheet: Image.Image) -> None:
        bends = [*self._points[:-1], self._points[-1] - self._onward * 20 * self._scale]
        pieces = [piece for start, end in pairwise(bends) for piece in self._pieces(start, end)]
        colour, edge, width = self._colour, self._edge, round(self._style.width * self._scale)
        coats = [(width + 4, edge, p.SEAM), (width, colour, edge)]
        if self._style.dash is None:
            coats.append((width - 2, colour, colour))  # This hides the soft ends of the pieces.
        for coat in coats:
            for at, reach in pieces:
                _piece(reach, *coat).stamp(sheet, at)

    def _pieces(self, start: complex, end: complex) -> list[tuple[complex, complex]]:
        """Where each piece of a straight line starts, and its reach. Lengths are few, to be met again."""
        length, dash = abs(end - start) / self._scale, self._style.dash
        if dash is None:
            dash = 60 if length >= 60 else 20 if length >= 20 else 4
            count = math.ceil(length / dash)
        else:
            count = round(length / 25)
        reach = _unit(end - start) * dash * self._scale
        step = (end - reach - start) / max(1, count - 1)
        return [(start + step * n, _whole(reach)) for n in range(count)]

    def head(self, sheet: Image.Image) -> None:
        degrees = round(math.degrees(cmath.phase(self._onward)))
        _head(self._style.head, degrees, self._colour, self._edge, self._size).stamp(sheet, self._points[-1])


def _unit(vector: complex) -> complex:
    return vector / (abs(vector) or 1)


def _whole(point: complex) -> complex:
    return complex(round(point.real), round(point.imag))


@lru_cache(maxsize=1024)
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
