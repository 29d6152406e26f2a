"""A scene, put together from the ground up."""

from collections import Counter
from functools import lru_cache
from itertools import groupby

from engine.hexes import Hex
from renders.paint import counters, field, frame, markers
from renders.paint import palette as p
from renders.paint.arrows import Flight, aside
from renders.paint.field import NAME_AT, name_size
from renders.paint.layout import EDGES, PICTURE, View
from renders.paint.sheet import Sheet
from renders.paint.sprites import Sprite
from renders.scene import Arrow, Board, Objective, Scene

_SHORT = {"broken-ground": "rocks", "rough-ground": "rough", "steep-hill": "steep"}
"""Terrain on an occupied hex's tag, in a word that cannot be taken for the state of the unit."""


def paint(scene: Scene, view: View) -> Sheet:
    return _Map(scene, view).paint()


@lru_cache(maxsize=28)
def _backdrop(board: Board, view: View, armies: tuple[str, ...]) -> Sheet:
    """A small board in its frame. There is room for every built-in battle from both seats, in 55 MB."""
    sheet = Sheet.blank(view.picture, p.TABLE)
    field.paint(board, view.layout).stamp(sheet, view.shift)
    frame.surround(sheet, view, board, armies)
    return sheet


_table = lru_cache(maxsize=6)(field.paint)
"""A large board is kept without a frame, since each picture crops it anew. These take at most 36 MB."""


class _Map:
    def __init__(self, scene: Scene, view: View) -> None:
        self.scene, self.view = scene, view
        self.layout, self.size = view.layout, view.layout.size
        self.armies = tuple(tally.name for tally in scene.tallies)
        self.is_framed = view.is_whole and view.picture == PICTURE
        if self.is_framed:
            self.sheet = _backdrop(scene.board, view, self.armies).copy()
        else:
            self.sheet = Sheet.blank(view.picture, p.TABLE)
            _table(scene.board, self.layout).stamp(self.sheet, view.shift)
        self.units = {unit.at: unit for unit in scene.counters}
        self.led = {standard.at for standard in scene.standards}
        self.occupied = self.units.keys() | self.led
        self.corners = {
            unit.at: self.layout.turned(unit.facing // 2) for unit in scene.counters if unit.facing is not None
        }

    def paint(self) -> Sheet:
        scene, sheet, view = self.scene, self.sheet, self.view
        for objective in scene.objectives:
            self._boundary(objective)
        for mark in scene.marks:
            self._stamp(markers.mark(mark.kind, self.size), mark.at)
        arrows = [arrow for arrow in scene.arrows if self._is_clear(arrow)]
        self._arrows([arrow for arrow in arrows if arrow.kind != "attack"])
        for objective in scene.objectives:
            self._flags(objective)
        if not self.is_framed:
            frame.surround(sheet, view, scene.board, self.armies)
        frame.heading(sheet, scene)
        for unit in scene.counters:
            at = view.centre(unit.at)
            for part in counters.counter(unit, self.size):
                part.stamp(sheet, at)
        for hex_, corner in self.corners.items():
            self._stamp(counters.front(corner, self.size), hex_)
        self._hex_names()
        self._leaders()
        self._attacks([arrow for arrow in arrows if arrow.kind == "attack"])
        self._losses()
        for unit in scene.counters:
            self._stamp(counters.number(unit.strength, unit.strength < unit.full_strength, self.size), unit.at)
        return sheet

    def _stamp(self, sprite: Sprite, hex_: Hex, offset: complex = 0) -> None:
        sprite.stamp(self.sheet, self.view.centre(hex_) + offset * self.layout.scale)

    def _is_clear(self, arrow: Arrow) -> bool:
        """A blow at a hex that its own side has since taken would seem to strike a friend."""
        if len(set(arrow.path)) < 2:
            return False
        there = self.units.get(arrow.path[-1])
        return not (arrow.kind in ("attack", "fire") and there and there.side == arrow.side)

    def _arrows(self, arrows: list[Arrow]) -> None:
        filled = self.occupied | {thing.at for things in (self.scene.losses, self.scene.marks) for thing in things}
        flights = []
        for arrow in arrows:
            points, end = [self.view.centre(hex_) for hex_, _ in groupby(arrow.path)], arrow.path[-1]
            flights.append(
                Flight(arrow.kind, arrow.side, points, self.size, occupied=end in filled, led=end in self.led)
            )
        for flight in flights:
            flight.shaft(self.sheet)
        for flight in flights:
            flight.head(self.sheet)

    def _attacks(self, attacks: list[Arrow]) -> None:
        """There is no room for two arrows between neighbours, so blows both ways are crossed swords."""
        paths = {attack.path for attack in attacks}
        mutual = {path for path in paths if path[::-1] in paths}
        self._arrows([attack for attack in attacks if attack.path not in mutual])
        for path in sorted(path for path in mutual if path[0] < path[-1]):
            reach = (self.view.centre(path[-1]) - self.view.centre(path[0])) / self.layout.scale
            self._stamp(markers.swords(self.size), path[0], reach / 2 + aside(reach) + (6j if reach.imag else 0))

    def _boundary(self, objective: Objective) -> None:
        for hex_ in objective.hexes:
            outer = (n for n, step in enumerate(self.layout.grid.steps) if hex_ + step not in objective.hexes)
            self._stamp(markers.boundary(tuple(map(self.layout.turned, outer)), objective.holder, self.size), hex_)

    def _flags(self, objective: Objective) -> None:
        free, holder = [hex_ for hex_ in objective.hexes if hex_ not in self.occupied], objective.holder
        for hex_ in free:
            self._stamp(markers.flag(holder, self.size), hex_)
            self._name(hex_)
        if free:
            # Between two free hexes of a row there is room for a long name.
            pair = next((hex_ for hex_ in free if hex_ + 1 in free), None)
            at, offset, room = (free[0], 0j, 1.08) if pair is None else (pair, EDGES[self.layout.turned(1)], 1.7)
            fill, ink = (p.WHITE, p.INK) if holder is None else p.LIVERIES[holder][:2]
            name = counters.tag(objective.name, fill, ink, name_size(self.size) + 4, int(self.size * room))
            self._stamp(name, at, offset + 16j)

    def _name(self, hex_: Hex, kinds: tuple[str, ...] = ()) -> None:
        text = " ".join([self.layout.grid.names[hex_], *(_SHORT.get(kind, kind) for kind in kinds)])
        name = counters.tag(text, p.PARCHMENT, p.INK, name_size(self.size), self.size * 3 // 4)
        self._stamp(name, hex_, 56j if self.corners.get(hex_) == 0 else NAME_AT)

    def _hex_names(self) -> None:
        """Name again each hex whose name or terrain a piece covers, and each empty marked hex in large."""
        terrains = {each.at: each.terrain for each in self.scene.board.ground if each.terrain}
        ringed = {mark.at for mark in self.scene.marks}.union(*(each.hexes for each in self.scene.objectives))
        for hex_ in sorted(self.occupied):
            if hex_ in terrains or hex_ in ringed or self.corners.get(hex_) in (0, 1, 5):
                self._name(hex_, terrains.get(hex_, ()))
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
