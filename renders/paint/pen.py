"""Smooth drawing. Points are complex numbers, with y downward, so that turning is multiplying."""

import cmath
import copy
import math
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from PIL import Image, ImageDraw

from renders.paint import lettering
from renders.paint.palette import INK, Colour

Path: TypeAlias = str | Sequence[complex]
"""Points, or the same as text: ``"0,0 5,0 ~9,0 9,4"``, where ``~`` marks the control point of a curve."""

Box: TypeAlias = tuple[float, float, float, float]

FINE = 3
"""Art is drawn this many times too large, and then reduced."""


class Art(NamedTuple):
    """An RGBA drawing, and where its corner lies from the point that it is drawn around."""

    image: Image.Image
    left: int
    top: int


def curve(start: complex, control: complex, end: complex, steps: int = 8) -> list[complex]:
    shares = (step / steps for step in range(steps + 1))
    return [(1 - t) ** 2 * start + 2 * t * (1 - t) * control + t**2 * end for t in shares]


def polar(radius: float, degrees: float) -> complex:
    """A point by the clock: 0 degrees is up, and 90 is to the right."""
    return cmath.rect(radius, math.radians(degrees - 90))


def star(points: int, outer: float, inner: float) -> list[complex]:
    return [polar(inner if n % 2 else outer, 180 * n / points) for n in range(2 * points)]


_QUARTERS = [[polar(1, quarter + degrees) for degrees in range(0, 91, 15)] for quarter in range(0, 360, 90)]


@lru_cache(maxsize=1024)
def _parse(path: str) -> list[complex]:
    points: list[complex] = []
    control = None
    for mark, x, y in re.findall(r"(~?)([-\d.]+),([-\d.]+)", path):
        point = complex(float(x), float(y))
        if mark:
            control = point
        else:
            points += [point] if control is None else curve(points[-1], control, point)[1:]
            control = None
    return points


class Pen:
    """Draws within a box, in units of *scale* pixels."""

    def __init__(self, box: Box, scale: float = 1, fine: int = FINE) -> None:
        self._left, self._top = math.floor(box[0] * scale), math.floor(box[1] * scale)
        width, height = math.ceil(box[2] * scale) - self._left, math.ceil(box[3] * scale) - self._top
        self._fine = fine
        # Solid colours on nothing are already premultiplied, and saying so halves the cost of reducing.
        self._canvas = Image.new("RGBa", (width * fine, height * fine))
        self._draw = ImageDraw.Draw(self._canvas)
        self._origin = -complex(self._left, self._top) * fine
        self._across, self._down = complex(scale * fine), scale * fine * 1j
        self._lines: list[tuple[Image.Image, complex, Colour]] = []

    def at(self, origin: complex, scale: float = 1, *, turn: float = 0, mirror: bool = False) -> "Pen":
        """A pen for the same drawing that is moved, scaled, and turned clockwise by degrees."""
        pen = copy.copy(self)
        across = cmath.rect(scale, math.radians(turn))
        pen._origin = self._place(origin)
        pen._across = self._place(-across if mirror else across) - self._origin
        pen._down = self._place(across * 1j) - self._origin
        return pen

    def shape(self, path: Path, fill: Colour, edge: Colour | None = None, width: float = 1.5) -> None:
        """Fill a closed path. Its edge lies outside it."""
        points = self._points(path)
        if edge:
            self._stroke([*points, points[0]], edge, 2 * width)
        self._draw.polygon([(point.real, point.imag) for point in points], fill)

    def line(self, path: Path, colour: Colour, width: float, edge: Colour | None = None) -> None:
        points = self._points(path)
        if edge:
            self._stroke(points, edge, width + 3)
        self._stroke(points, colour, width)

    def disc(self, at: complex, radius: float, fill: Colour, edge: Colour | None = None, width: float = 1.5) -> None:
        if edge:
            self.disc(at, radius + width, edge)
        self._dot(self._place(at), radius * abs(self._across), fill)

    def oval(self, at: complex, across: float, down: float, fill: Colour, edge: Colour | None = None) -> None:
        if edge:
            self.oval(at, across + 1.5, down + 1.5, edge)
        rim = (polar(1, degrees) for degrees in range(0, 360, 10))
        self.shape([at + complex(point.real * across, point.imag * down) for point in rim], fill)

    def plate(self, box: Box, radius: float, fill: Colour, edge: Colour | None = None, width: float = 1.5) -> None:
        """Fill a box with round corners."""
        left, top, right, bottom = box
        if edge:
            self.plate((left - width, top - width, right + width, bottom + width), radius + width, edge)
        left, top, right, bottom = left + radius, top + radius, right - radius, bottom - radius
        centres = complex(right, top), complex(right, bottom), complex(left, bottom), complex(left, top)
        arcs = [at + radius * point for at, arc in zip(centres, _QUARTERS, strict=True) for point in arc]
        self.shape(arcs if radius else centres, fill)

    def write(
        self,
        at: complex,
        text: str,
        size: float,
        colour: Colour = INK,
        *,
        width: float = math.inf,
        face: lettering.Face = "Bold",
    ) -> None:
        """Write one upright line over the drawing, around the point."""
        scale = abs(self._across) / self._fine
        mask = lettering.set_line(*lettering.fit(text, size * scale, width * scale, face), face)
        corner = self._place(at) / self._fine - complex(mask.width, mask.height) / 2
        self._lines.append((mask, corner, colour))

    def finish(self) -> Art:
        image = self._canvas.reduce(self._fine).convert("RGBA")
        for mask, corner, colour in self._lines:
            image.paste((*colour, 255), (round(corner.real), round(corner.imag)), mask)
        return Art(image, self._left, self._top)

    def _place(self, point: complex) -> complex:
        return self._origin + point.real * self._across + point.imag * self._down

    def _points(self, path: Path) -> list[complex]:
        return [self._place(point) for point in (_parse(path) if isinstance(path, str) else path)]

    def _dot(self, at: complex, radius: float, fill: Colour) -> None:
        self._draw.circle((at.real, at.imag), max(radius - 0.4, 0), fill)

    def _stroke(self, points: Sequence[complex], colour: Colour, width: float) -> None:
        radius = width * abs(self._across) / 2
        for start, end in pairwise(points):
            side = (end - start) * 1j * max(radius - 0.4, 0) / (abs(end - start) or 1)
            corners = start + side, end + side, end - side, start - side
            self._draw.polygon([(corner.real, corner.imag) for corner in corners], colour)
        for point in points:
            self._dot(point, radius, colour)
