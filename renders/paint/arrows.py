"""Arrows. They are stamped in short pieces, so that a few kept sprites serve for any path."""

import cmath
import math
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from engine.game import Side
from renders.paint import palette as p
from renders.paint.layout import HEX
from renders.paint.palette import Colour
from renders.paint.pen import Pen
from renders.paint.sheet import Sheet
from renders.paint.sprites import Sprite, sprite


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
    "plan": Style(13, _POINT, None, 0),
}


def aside(way: complex) -> complex:
    """How far a blow struck this way keeps from the straight line, to miss the strength on a counter's corner."""
    return -19 if way.real * way.imag > 0 else 0 if way.imag else -6j


class Flight:
    """An arrow through the centres of hexes. It stops short of whatever stands in the last."""

    def __init__(
        self, kind: str, side: Side, points: list[complex], size: int, *, occupied: bool = False, led: bool = False
    ) -> None:
        self._style = _STYLES[kind]
        self._size, self._scale = size, size / HEX
        self._colour = self._style.colour or p.LIVERIES[side].cloth
        self._edge = p.WHITE if sum(self._colour) < 300 else p.INK
        self._onward = _unit(points[-1] - points[-2])
        self._points = list(points)
        if kind == "attack":
            self._points[0] += _unit(points[1] - points[0]) * 42 * self._scale
            self._points[-1] -= self._onward * 31 * self._scale
            self._points = [point + aside(self._onward) * self._scale for point in self._points]
        elif occupied:
            # From below, a leader's name or the unit's strength is in the way.
            rising = self._onward.imag < -0.4
            short = 74 if rising and led else 64 if rising and self._onward.real < -0.2 else 48
            self._points[-1] -= self._onward * short * self._scale

    def shaft(self, sheet: Sheet) -> None:
        bends = [*self._points[:-1], self._points[-1] - self._onward * 20 * self._scale]
        legs = [self._pieces(start, end) for start, end in pairwise(bends)]
        colour, edge, width = self._colour, self._edge, round(self._style.width * self._scale)
        if self._style.dash is not None:  # Dashes do not touch, so each can bring its own edge.
            coats = [(width, colour, edge, True)]
        else:  # The last coat hides the soft ends of the pieces.
            coats = [(width + 5, edge, p.SEAM, False), (width, colour, edge, False), (width - 2, colour, colour, False)]
        for coat in coats:
            for starts, reach in legs:
                piece = _piece(reach, *coat)
                for at in starts:
                    piece.stamp(sheet, at)

    def _pieces(self, start: complex, end: complex) -> tuple[list[complex], complex]:
        """Where each piece of a straight line starts, and the reach of each. Lengths are few, to be met again."""
        length, dash = abs(end - start) / self._scale, self._style.dash
        if dash is None:
            dash = 60 if length >= 60 else 20 if length >= 20 else 4
            count = math.ceil(length / dash)
        else:
            count = round(length / 25)
        reach = _unit(end - start) * dash * self._scale
        step = (end - reach - start) / max(1, count - 1)
        return [start + step * n for n in range(count)], _whole(reach)

    def head(self, sheet: Sheet) -> None:
        degrees = round(math.degrees(cmath.phase(self._onward)))
        _head(self._style.head, degrees, self._colour, self._edge, self._size).stamp(sheet, self._points[-1])


def _unit(vector: complex) -> complex:
    return vector / (abs(vector) or 1)


def _whole(point: complex) -> complex:
    return complex(round(point.real), round(point.imag))


@lru_cache(maxsize=1024)
def _piece(reach: complex, width: int, colour: Colour, behind: Colour, edged: bool) -> Sprite:
    (left, right), (top, bottom) = sorted((0, reach.real)), sorted((0, reach.imag))
    half = (width + 5 * edged) / 2 + 1
    pen = Pen((left - half, top - half, right + half, bottom + half))
    if edged:
        pen.line([0, reach], behind, width + 5)
    pen.line([0, reach], colour, width)
    return sprite(pen.finish(), p.SEAM if edged else behind)


@lru_cache(maxsize=256)
def _head(outline: str, degrees: int, colour: Colour, edge: Colour, size: int) -> Sprite:
    pen = Pen((-46, -46, 46, 46), size / HEX)
    pen.at(0, turn=degrees).shape(outline, colour, edge, 2.4)
    return sprite(pen.finish())
