"""A scene, put together from the ground up."""

from collections import Counter

from PIL import Image

from engine.hexes import Hex
from renders.paint import counters, frame, markers
from renders.paint import palette as p
from renders.paint.arrows import Flight
from renders.paint.field import NAME_AT, field, name_size
from renders.paint.layout import EDGES, View
from renders.paint.sprites import Sprite
from renders.scene import Arrow, Objective, Scene


def paint(scene: Scene, view: View) -> Image.Image:
    return _Map(scene, view).paint()


class _Map:
    def __init__(self, scene: Scene, view: View) -> None:
        self.scene, self.view = scene, view
        self.layout, self.size = view.layout, view.layout.size
        self.sheet = p.blank(view.picture, p.TABLE)
        self.units = {unit.at: unit for unit in scene.counters}
        self.led = {standard.at for standard in scene.standards}
        self.occupied = self.units.keys() | self.led
        self.corners = {
            unit.at: self.layout.turned(unit.facing // 2) for unit in scene.counters if unit.facing is not None
        }

    def paint(self) -> Image.Image:
        scene, sheet, view = self.scene, self.sheet, self.view
        sheet.paste(field(scene.board, scene.seat, self.size), (int(view.shift.real), int(view.shift.imag)))
        for objective in scene.objectives:
            self._objective(objective)
        for mark in scene.marks:
            self._stamp(markers.mark(mark.kind, self.size), mark.at)
        filled = self.occupied | {thing.at for things in (scene.losses, scene.marks) for thing in things}
        flights = [
            Flight(arrow, view, occupied=arrow.path[-1] in filled, led=arrow.path[-1] in self.led)
            for arrow in scene.arrows
            if self._is_clear(arrow)
        ]
        self._arrows([flight for flight in flights if flight.kind != "attack"])
        frame.surround(sheet, view, scene)
        self._blocks()
        self._hex_names()
        self._leaders()
        self._arrows([flight for flight in flights if flight.kind == "attack"])
        self._losses()
        for unit in scene.counters:
            self._stamp(counters.number(unit.strength, unit.strength < unit.full_strength, self.size), unit.at)
        for hex_, corner in self.corners.items():
            self._stamp(counters.pointer(corner, self.size), hex_)
        return sheet

    def _stamp(self, sprite: Sprite, hex_: Hex, offset: complex = 0) -> None:
        sprite.stamp(self.sheet, self.view.centre(hex_) + offset * self.layout.scale)

    def _is_clear(self, arrow: Arrow) -> bool:
        """A blow at a hex that its own side has since taken would seem to strike a friend."""
        if len(set(arrow.path)) < 2:
            return False
        there = self.units.get(arrow.path[-1])
        return not (arrow.kind in ("attack", "fire") and there and there.side == arrow.side)

    def _arrows(self, flights: list[Flight]) -> None:
        for flight in flights:
            flight.shaft(self.sheet)
        for flight in flights:
            flight.head(self.sheet)

    def _name(self, hex_: Hex, offset: complex = NAME_AT) -> None:
        name = counters.tag(self.layout.grid.names[hex_], p.PARCHMENT, p.INK, name_size(self.size), self.size)
        self._stamp(name, hex_, offset)

    def _objective(self, objective: Objective) -> None:
        hexes, holder = objective.hexes, objective.holder
        for hex_ in hexes:
            outer = (n for n, step in enumerate(self.layout.grid.steps) if hex_ + step not in hexes)
            self._stamp(markers.boundary(tuple(map(self.layout.turned, outer)), holder, self.size), hex_)
        fill, ink = (p.WHITE, p.INK) if holder is None else p.LIVERIES[holder][:2]
        free = [hex_ for hex_ in hexes if hex_ not in self.occupied]
        for hex_ in hexes:
            self._name(hex_)
        for hex_ in free:
            self._stamp(markers.flag(holder, self.size), hex_)
        if free:
            name = counters.tag(objective.name, fill, ink, name_size(self.size) + 5, self.size * 3 // 2)
            # Between two free hexes of a row there is room for a long name.
            pair = next((hex_ for hex_ in free if hex_ + 1 in free), None)
            aside = 0 if pair is None else EDGES[self.layout.turned(1)]
            self._stamp(name, free[0] if pair is None else pair, aside + 20j)

    def _blocks(self) -> None:
        for hex_, corner in self.corners.items():
            self._stamp(counters.front(self.units[hex_].side, corner, self.size), hex_)
        for unit in self.scene.counters:
            self._stamp(counters.counter(unit, self.size), unit.at)

    def _hex_names(self) -> None:
        """Name again the hexes whose names are covered, and the empty ones on offer large."""
        marked = {mark.at for mark in self.scene.marks}
        for hex_ in marked & self.occupied | {at for at, corner in self.corners.items() if corner in (0, 1, 5)}:
            self._name(hex_, 55j if self.corners.get(hex_) == 0 else NAME_AT)
        for mark in self.scene.marks:
            if mark.at not in self.occupied:
                fill = p.SKY if mark.kind == "option" else p.WHITE
                name = self.layout.grid.names[mark.at]
                self._stamp(counters.tag(name, fill, p.INK, self.size * 3 // 8, self.size), mark.at)

    def _leaders(self) -> None:
        for standard in self.scene.standards:
            alone = standard.at not in self.units
            ribbon = not alone and self.units[standard.at].special
            self._stamp(counters.leader(standard.side, alone, self.size), standard.at, 22j if ribbon else 0)
            if standard.name:
                name = counters.tag(standard.name, p.INK, p.GOLD, name_size(self.size) + 1, self.size * 3 // 4)
                # The point of a unit that faces down the picture must stay clear.
                below = -51j if self.corners.get(standard.at) == 3 else 56j
                self._stamp(name, standard.at, 42j if alone else below)

    def _losses(self) -> None:
        totals: Counter[Hex] = Counter()
        for loss in self.scene.losses:
            unit = self.units.get(loss.at)
            if loss.destroyed and loss.at not in self.occupied:
                self._stamp(markers.wreck(loss.side, self.size), loss.at)
            elif loss.destroyed and not (unit and unit.side == loss.side):
                # The victor has taken the hex, and the loss must not look like his.
                self._stamp(markers.wreck(loss.side, self.size // 2), loss.at, 44 - 30j)
                continue
            totals[loss.at] += loss.count
        for hex_, count in (+totals).items():
            unit = self.units.get(hex_)
            shaken = unit and (unit.disorder or unit.frenzied)
            self._stamp(
                markers.loss(count, self.size),
                hex_,
                41 - 34j if not shaken else 6 - 40j if hex_ in self.led else -36 - 36j,
            )
