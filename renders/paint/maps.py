"""A scene, put together from the ground up."""

from PIL import Image

from engine.hexes import Hex
from renders.paint import arrows, counters, frame, markers
from renders.paint import palette as p
from renders.paint.field import NAME_AT, field, name_size
from renders.paint.layout import View
from renders.scene import Objective, Scene


def paint(scene: Scene, view: View) -> Image.Image:
    sheet = p.blank(view.picture, p.TABLE)
    sheet.paste(
        field(scene.board, scene.seat, view.layout.size), (int(view.shift.real), int(view.shift.imag))
    )
    occupied = {piece.at for pieces in (scene.counters, scene.standards) for piece in pieces}
    for objective in scene.objectives:
        _objective(sheet, view, objective, occupied)
    _trim(sheet, view)
    frame.rulers(sheet, view)
    frame.sections(sheet, view)
    frame.heading(sheet, scene)
    for mark in scene.marks:
        markers.mark(mark.kind, view.layout.size).stamp(sheet, view.centre(mark.at))
    for arrow in scene.arrows:
        arrows.shaft(sheet, view, arrow)
    _troops(sheet, view, scene)
    for arrow in scene.arrows:
        arrows.head(sheet, view, arrow)
    _losses(sheet, view, scene, occupied)
    _choices(sheet, view, scene, occupied)
    return sheet


def _trim(sheet: Image.Image, view: View) -> None:
    """Cover what lies outside the window of a cropped picture."""
    if view.window == (0, 0, view.layout.width, view.layout.height):
        return
    (left, top, right, bottom), (width, height) = view.box, view.picture
    for colour, w, h in ((p.TABLE, width, height), (p.BRONZE, 2, 2)):
        frame.fill(sheet, (left - w, top - h, right + w, top), colour)
        frame.fill(sheet, (left - w, bottom, right + w, bottom + h), colour)
        frame.fill(sheet, (left - w, top, left, bottom), colour)
        frame.fill(sheet, (right, top, right + w, bottom), colour)


def _objective(sheet: Image.Image, view: View, objective: Objective, occupied: set[Hex]) -> None:
    layout, hexes, holder = view.layout, objective.hexes, objective.holder
    for hex_ in hexes:
        edges = tuple(
            layout.turned(n) for n, step in enumerate(layout.grid.steps) if hex_ + step not in hexes
        )
        markers.boundary(edges, holder, layout.size).stamp(sheet, view.centre(hex_))
    if not hexes:
        return
    free = [hex_ for hex_ in hexes if hex_ not in occupied]
    at = max(map(view.centre, free or hexes), key=lambda centre: centre.imag)
    if free:
        markers.flag(holder, layout.size).stamp(sheet, at)
    fill, ink = (p.WHITE, p.INK) if holder is None else p.LIVERIES[holder][:2]
    name = counters.tag(objective.name, fill, ink, name_size(layout.size) + 6, layout.size * 3 // 2)
    name.stamp(sheet, at + (38j if free else 62j) * layout.scale)


def _troops(sheet: Image.Image, view: View, scene: Scene) -> None:
    layout, size = view.layout, view.layout.size
    corners = {unit.at: layout.turned(unit.facing // 2) for unit in scene.counters if unit.facing is not None}
    for unit in scene.counters:
        if unit.at in corners:
            counters.front(unit.side, corners[unit.at], size).stamp(sheet, view.centre(unit.at))
    for unit in scene.counters:
        counters.counter(unit, size).stamp(sheet, view.centre(unit.at))
        if corners.get(unit.at) in (0, 1, 5):
            # Its front hides the name of the hex, which moves to the rear.
            name = counters.tag(layout.grid.names[unit.at], p.PARCHMENT, p.INK, name_size(size), size)
            name.stamp(sheet, view.centre(unit.at) - NAME_AT * 1.1 * layout.scale)
    units = {unit.at for unit in scene.counters}
    for standard in scene.standards:
        at, alone = view.centre(standard.at), standard.at not in units
        counters.leader(standard.side, alone, size).stamp(sheet, at)
        if standard.name:
            name = counters.tag(standard.name, p.INK, p.GOLD, name_size(size) + 1, size * 7 // 8)
            name.stamp(sheet, at + (42j if alone else 55j) * layout.scale)


def _losses(sheet: Image.Image, view: View, scene: Scene, occupied: set[Hex]) -> None:
    size, scale = view.layout.size, view.layout.scale
    totals: dict[Hex, int] = {}
    for loss in scene.losses:
        totals[loss.at] = totals.get(loss.at, 0) + loss.count
        if loss.destroyed and loss.at in occupied:
            markers.wreck(loss.side, size // 2).stamp(sheet, view.centre(loss.at) + (48 - 4j) * scale)
        elif loss.destroyed:
            markers.wreck(loss.side, size).stamp(sheet, view.centre(loss.at))
    shaken = {unit.at for unit in scene.counters if unit.disorder or unit.frenzied}
    for hex_, count in totals.items():
        if count:
            corner = 12 - 32j if hex_ in shaken else 39 - 33j
            markers.loss(count, size).stamp(sheet, view.centre(hex_) + corner * scale)


def _choices(sheet: Image.Image, view: View, scene: Scene, occupied: set[Hex]) -> None:
    """Name each empty hex on offer, large enough to match with its button without opening the picture."""
    size = view.layout.size
    for mark in scene.marks:
        if mark.kind == "option" and mark.at not in occupied:
            name = counters.tag(view.layout.grid.names[mark.at], p.SKY, p.INK, size * 3 // 8, size)
            name.stamp(sheet, view.centre(mark.at))
