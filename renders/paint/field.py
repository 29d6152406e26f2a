"""The board without its troops: ground, heights, roads, section lines and the name of every hex."""

import cmath
import math
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFilter

from engine.hexes import Hex
from renders.paint import lettering, terrain
from renders.paint.layout import CORNERS, EDGES, HEX, Layout
from renders.paint.palette import BRONZE, EARTH, GHOST, INK, IVORY, OLIVE, PINE, SEAM, TABLE, Colour, mix
from renders.paint.pen import Art, Pen
from renders.paint.sheet import Sheet
from renders.paint.sprites import Sprite, solid, sprite
from renders.paint.terrain import Layer
from renders.scene import Board, Ground

NAME_AT = -50j
"""Above the counter, if there is one."""
_SPREAD = ImageFilter.Kernel((3, 3), (1, 0, 1, 0, 0, 0, 1, 0, 1), scale=1)
_TILE = (-68, -72, 68, 72)
_FAINT = 40
"""The least opacity that is worth a pixel, where the colour behind is known."""


def paint(board: Board, layout: Layout) -> Sprite:
    """The whole board, from its top left corner."""
    size, land, sheet = layout.size, _Land(board, layout), Sheet.blank((layout.width, layout.height), TABLE)
    for hex_ in layout.grid.names.keys() - land.ground.keys():
        # Faint hexes off the table lead the eye to the rulers.
        _border(size, GHOST, 2.6).stamp(sheet, layout.centres[hex_])
    hexes = [(ground, layout.centres[ground.at], terrain.colour(ground)) for ground in board.ground]
    for ground, at, _ in hexes:
        if not all(land.around(ground)):
            _border(size, BRONZE, 8).stamp(sheet, at)
    for ground, at, colour in hexes:
        _tile(colour, tuple(land.layers(ground)), size).stamp(sheet, at)
    for ground, at, colour in hexes:
        for layer in land.edges(ground):
            _edge(layer, colour, size).stamp(sheet, at)
    _divide(sheet, board, layout)
    for ground, at, colour in hexes:
        halo = PINE if "forest" in ground.terrain else colour
        _name(sheet, at + NAME_AT * layout.scale, layout.grid.names[ground.at], name_size(size), halo)
    return Sprite(sheet.indices, None, 0, 0)


def name_size(size: int) -> int:
    return max(12, round(18 * size / HEX))


class _Land:
    """Works out how each hex meets its neighbours."""

    def __init__(self, board: Board, layout: Layout) -> None:
        self.layout = layout
        self.ground = {ground.at: ground for ground in board.ground}
        self.steps = [layout.grid.steps[layout.turned(edge)] for edge in range(6)]
        self.roads: dict[Hex, set[int]] = defaultdict(set)
        for a, b in (pair for road in board.roads for pair in pairwise(road)):
            if b - a in self.steps:
                self.roads[a].add(self.steps.index(b - a))
                self.roads[b].add(self.steps.index(a - b))

    def around(self, ground: Ground) -> list[Ground | None]:
        return [self.ground.get(ground.at + step) for step in self.steps]

    def layers(self, ground: Ground) -> Iterator[Layer]:
        variant = terrain.variant(ground)
        if ground.slope:
            yield Layer("slope", self._downhill(ground), tint=terrain.colour(ground))
        elif not ground.terrain:
            yield Layer("open", variant=variant, tint=terrain.colour(ground))
        kinds = list(ground.terrain)
        if rim := terrain.rim(ground):
            yield Layer("rim", tint=rim)
        if {"ford", "bridge"} & set(kinds):
            kinds = ["river", *(kind for kind in kinds if kind != "river")]
        for kind in kinds:
            if kind != "rampart":
                yield Layer(kind, self._links(ground, kind), variant % 2)
        if ground.at in self.roads:
            yield Layer("road", self._through(ground, sorted(self.roads[ground.at])))

    def edges(self, ground: Ground) -> Iterator[Layer]:
        around = enumerate(self.around(ground))
        if drops := tuple(edge for edge, other in around if other and other.height < ground.height):
            yield Layer("contour", drops)
        if ground.ramparts or "rampart" in ground.terrain:
            yield Layer("rampart", tuple(map(self.layout.turned, ground.ramparts or range(6))))

    def _downhill(self, ground: Ground) -> tuple[int, ...]:
        """The hour that a slope falls toward, or none on a crest."""
        around = zip(EDGES, self.around(ground), strict=True)
        fall = sum(edge * (ground.height - other.height) for edge, other in around if other)
        return (round(math.degrees(cmath.phase(fall * 1j)) / 30) % 12,) if abs(fall) > 30 else ()

    def _links(self, ground: Ground, kind: str) -> tuple[int, ...]:
        """The edges over which this kind of terrain carries on."""
        family = terrain.FAMILIES.get(kind)
        if not family:
            return ()
        around = self.around(ground)
        links = [edge for edge, other in enumerate(around) if other and family & set(other.terrain)]
        if kind in terrain.STILL_WATER:
            return tuple(edge for edge in range(6) if edge in links or not around[edge])
        # A river needs only one mouth, however many hexes of the sea it touches.
        mouths = [edge for edge in links if terrain.STILL_WATER & set(self._beyond(ground, edge).terrain)]
        return self._through(ground, [edge for edge in links if edge not in mouths[1:]])

    def _beyond(self, ground: Ground, edge: int) -> Ground:
        return self.ground[ground.at + self.steps[edge]]

    def _through(self, ground: Ground, links: list[int]) -> tuple[int, ...]:
        """A course that ends at the edge of the table runs off it, as straight as it can."""
        exits = [edge for edge, other in enumerate(self.around(ground)) if not other]
        if len(links) == 1 and exits:
            return links[0], max(exits, key=lambda edge: abs(EDGES[edge] - EDGES[links[0]]))
        return tuple(links)


@lru_cache(maxsize=192)
def _tile(colour: Colour, layers: tuple[Layer, ...], size: int) -> Sprite:
    """A hex with all that lies within it. Most of a board is a few of these."""
    seam = _outline(size, SEAM, 2)
    flat = Image.new("RGB", seam.image.size, colour)
    for art in (*(_layer(layer, size) for layer in layers), seam):
        flat.paste(art.image, mask=art.image)
    corners = [corner * size / HEX - complex(seam.left, seam.top) for corner in CORNERS]
    hexagon = Image.new("1", flat.size)
    ImageDraw.Draw(hexagon).polygon([(corner.real, corner.imag) for corner in corners], 255)
    return Sprite(flat, hexagon, seam.left, seam.top)


@lru_cache(maxsize=64)
def _edge(layer: Layer, colour: Colour, size: int) -> Sprite:
    """What lies along a hex's edges, and so reaches into its neighbours."""
    return sprite(_layer(layer, size), colour, solid_from=_FAINT)


@lru_cache(maxsize=8)
def _border(size: int, colour: Colour, width: float) -> Sprite:
    return sprite(_outline(size, colour, width), TABLE, solid_from=_FAINT)


def _layer(layer: Layer, size: int) -> Art:
    pen = Pen(_TILE, size / HEX)
    terrain.draw(pen, layer)
    return pen.finish()


@lru_cache(maxsize=8)
def _outline(size: int, colour: Colour, width: float) -> Art:
    pen = Pen(_TILE, size / HEX)
    pen.line([*CORNERS, CORNERS[0]], colour, width)
    return pen.finish()


def _divide(sheet: Sheet, board: Board, layout: Layout) -> None:
    pen = Pen((-5, -12, 5, 12), layout.scale)
    pen.line("0,-7 0,7", IVORY, 4, edge=EARTH)
    dash = sprite(pen.finish())
    for divider in board.dividers:
        for y in range(layout.pitch // 6, layout.height, layout.pitch // 3):
            dash.stamp(sheet, complex(layout.x(divider), y))


def _name(sheet: Sheet, at: complex, name: str, size: int, ground: Colour) -> None:
    """It is set from its row's letter and its number, each of which serves many hexes."""
    row, number = _words(name[0], size, ground), _words(name[1:], size, ground)
    for coat in range(2):
        row.coats[coat].stamp(sheet, at - number.width / 2)
        number.coats[coat].stamp(sheet, at + row.width / 2)


class _Words(NamedTuple):
    coats: tuple[Sprite, Sprite]
    """A halo of the ground's colour, which keeps them clear of trees and water; and their ink."""
    width: float


@lru_cache(maxsize=512)
def _words(text: str, size: int, ground: Colour) -> _Words:
    mask = lettering.set_line(text, size)
    flat, corner = Image.new("RGB", mask.size, ground), (-(mask.width // 2), -(mask.height // 2))
    halo = Sprite(flat, solid(mask.filter(_SPREAD), 2 * _FAINT), *corner)
    flat.paste(IVORY if sum(ground) < 350 else mix(OLIVE, INK, 0.2), mask=mask)
    return _Words((halo, Sprite(flat, solid(mask, _FAINT), *corner)), lettering.measure(text, size))
