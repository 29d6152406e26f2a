"""Arrows. They are stamped in short pieces, so that a few kept sprites serve for any path."""

import cmath
import math
from functools import lru_cache
from itertools import pairwise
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
    "attack": Style(12, "4,0 -19,-16 -17,-6 -36,-6 -36,6 -17,6 -19,16", p.RED),
    "fire": Style(6, "0,0 -26,-12 -20,0 -26,12", p.FLAME, 0.5),
    "retreat": Style(8, _POINT, p.WHITE, 0.4),
    "plan": Style(11, _POINT, None, 0.0),
}
_BLOWS = ("attack", "fire")


def shaft(sheet: Image.Image, view: View, arrow: Arrow) -> None:
    """An arrow's line, which passes under the counters."""
    points, style, scale = _course(view, arrow), _STYLES[arrow.kind], view.layout.scale
    if len(points) < 2:
        return
    points[-1] -= _unit(points[-1] - points[-2]) * 20 * scale
    pieces = []
    for start, end in pairwise(points):
        steps = math.ceil(abs(end - start) / (scale * (42 if style.dash is None else 25))) or 1
        step = (end - start) / steps
        for n in range(steps):
            a = _whole(start + step * n)
            pieces.append((a, _whole(start + step * (n + (1 if style.dash is None else style.dash))) - a))
    colour, edge = _colours(arrow)
    width = round(style.width * scale)
    # The last coat hides the soft ends of the pieces before it.
    for fill, behind, thickness in ((edge, p.SEAM, width + 4), (colour, edge, width), (colour, colour, width - 2)):
        for at, reach in pieces:
            _piece(reach, thickness, fill, behind).stamp(sheet, at)


def head(sheet: Image.Image, view: View, arrow: Arrow) -> None:
    """An arrow's point, which lies over the counters."""
    points = _course(view, arrow)
    if len(points) > 1:
        degrees = 2 * round(math.degrees(cmath.phase(points[-1] - points[-2])) / 2)
        _head(_STYLES[arrow.kind].head, degrees, *_colours(arrow), view.layout.size).stamp(sheet, points[-1])


def _colours(arrow: Arrow) -> tuple[Colour, Colour]:
    colour = _STYLES[arrow.kind].colour or p.LIVERIES[arrow.side].cloth
    return colour, p.WHITE if sum(colour) < 300 else p.INK


def _course(view: View, arrow: Arrow) -> list[complex]:
    """The centres of the hexes on the way, stopping at the edge of the counter in the last."""
    path = [hex_ for hex_, before in zip(arrow.path, (None, *arrow.path), strict=False) if hex_ != before]
    points = [view.centre(hex_) for hex_ in path]
    if len(points) > 1:
        onward = _unit(points[-1] - points[-2]) * view.layout.scale
        points[-1] -= onward * 43
        if arrow.kind in _BLOWS:
            # Blows keep to the left, so that an attack and its answer both show.
            points = [point - onward * 14j for point in points]
    return points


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
