"""The board without its troops: ground, heights, roads, section lines and the name of every hex."""

import cmath
import math
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from PIL import Image, ImageDraw, ImageFilter

from engine.game import Side
from engine.hexes import Hex
from renders.paint import lettering, terrain
from renders.paint.layout import CORNERS, EDGES, HEX, Layout
from renders.paint.palette import BRONZE, EARTH, GHOST, INK, IVORY, OLIVE, PINE, SEAM, TABLE, Colour, indexed, mix
from renders.paint.pen import Art, Pen
from renders.paint.terrain import Layer
from renders.scene import Board, Ground

NAME_AT = -50j
"""Above the counter, if there is one."""
_SMALL_FIELD = 1_700_000
"""In pixels, which are bytes. The card game's board is a small one."""
_SPREAD = ImageFilter.Kernel((3, 3), (1, 0, 1, 0, 0, 0, 1, 0, 1), scale=1)
_TILE = (-68, -72, 68, 72)


def field(layout: Layout) -> Image.Image:
    """The whole board. It is shared: stamp on a copy."""
    kept = _small_fields if layout.width * layout.height <= _SMALL_FIELD else _large_fields
    return kept(layout.board, layout.seat, layout.size)


def _paint(board: Board, seat: Side, size: int) -> Image.Image:
    layout = Layout(board, seat, size)
    land = _Land(layout)
    canvas = Image.new("RGB", (layout.width, layout.height), TABLE)
    draw = ImageDraw.Draw(canvas)
    for hex_ in layout.grid.names.keys() - land.ground.keys():
        # Faint hexes off the table lead the eye to the rulers.
        _outline(size, GHOST, 2).paint(canvas, layout.centre(hex_))
    hexes = [(ground, layout.centre(ground.at), terrain.colour(ground)) for ground in board.ground]
    for ground, at, _ in hexes:
        if None in land.around(ground):
            _outline(size, BRONZE, 8).paint(canvas, at)
    for _, at, colour in hexes:
        corners = [at + corner * layout.scale for corner in CORNERS]
        draw.polygon([(corner.real, corner.imag) for corner in corners], colour)
    for ground, at, _ in hexes:
        for layer in land.layers(ground):
            _layer(layer, size).paint(canvas, at)
    for _, at, _ in hexes:
        _outline(size, SEAM, 1.6).paint(canvas, at)
    for ground, at, _ in hexes:
        for layer in land.edges(ground):
            _layer(layer, size).paint(canvas, at)
    _divide(canvas, layout)
    for ground, at, colour in hexes:
        halo = PINE if "forest" in ground.terrain else colour
        _name(canvas, at + NAME_AT * layout.scale, layout.grid.names[ground.at], name_size(size), halo)
    return indexed(canvas)


# Room for every built-in battle from both seats, in at most 51 MB and 36 MB.
_small_fields = lru_cache(maxsize=30)(_paint)
_large_fields = lru_cache(maxsize=6)(_paint)


def name_size(size: int) -> int:
    return max(12, round(18 * size / HEX))


class _Land:
    """Works out how each hex meets its neighbours."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.ground = {ground.at: ground for ground in layout.board.ground}
        self.steps = [layout.grid.steps[layout.turned(edge)] for edge in range(6)]
        self.roads: dict[Hex, set[int]] = defaultdict(set)
        for a, b in (pair for road in layout.board.roads for pair in pairwise(road)):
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


@lru_cache(maxsize=256)
def _layer(layer: Layer, size: int) -> Art:
    pen = Pen(_TILE, size / HEX)
    terrain.draw(pen, layer)
    art = pen.finish()
    if layer.kind not in ("contour", "rampart"):
        clipped = Image.new("RGBA", art.image.size)
        clipped.paste(art.image, mask=_hexagon(size))
        art = art._replace(image=clipped)
    left, top, right, bottom = art.image.getbbox() or (0, 0, 1, 1)
    return Art(art.image.crop((left, top, right, bottom)), art.left + left, art.top + top)


@lru_cache(maxsize=8)
def _hexagon(size: int) -> Image.Image:
    pen = Pen(_TILE, size / HEX, fine=1)
    pen.shape(CORNERS, INK)
    return pen.finish().image


@lru_cache(maxsize=16)
def _outline(size: int, colour: Colour, width: float) -> Art:
    pen = Pen(_TILE, size / HEX)
    pen.line([*CORNERS, CORNERS[0]], colour, width)
    return pen.finish()


def _divide(canvas: Image.Image, layout: Layout) -> None:
    pen = Pen((-5, -12, 5, 12), layout.scale)
    pen.line("0,-7 0,7", IVORY, 4, edge=EARTH)
    dash = pen.finish()
    for divider in layout.board.dividers:
        for y in range(layout.pitch // 6, layout.height, layout.pitch // 3):
            dash.paint(canvas, complex(layout.x(divider), y))


@lru_cache(maxsize=2048)
def _name_masks(name: str, size: int) -> tuple[Image.Image, Image.Image]:
    mask = lettering.set_line(name, size)
    return mask, mask.filter(_SPREAD)


def _name(canvas: Image.Image, at: complex, name: str, size: int, ground: Colour) -> None:
    mask, halo = _name_masks(name, size)
    left, top = round(at.real - mask.width / 2), round(at.imag - mask.height / 2)
    # A halo of the ground's colour keeps the name clear of trees and water.
    canvas.paste(ground, (left, top), halo)
    canvas.paste(IVORY if sum(ground) < 350 else mix(OLIVE, INK, 0.2), (left, top), mask)
