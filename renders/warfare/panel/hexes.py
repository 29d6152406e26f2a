"""Choosing a hex: from those in reach with the likeliest first, or from the whole table by its row."""

from collections.abc import Iterator, Sequence
from typing import cast

from engine.hexes import Hex, hexes_in
from engine.warfare.orders import Kind, Order, Place
from engine.warfare.position import Unit
from renders.paging import leaf_of
from renders.phrases import short
from renders.presenter import MAX_BUTTONS, Button, Panel
from renders.scene import Mark
from renders.warfare import choices
from renders.warfare.panel.desk import Desk, Focus, in_rows, link, page, room_for
from renders.warfare.wording import joined

KEY = f"-# Beside a hex, % is the chance of getting there this turn, and {choices.DISORDERS} warns of disorder."
HINTS = {
    "march": "A march is free and goes on from turn to turn, but stops near the enemy.",
    "advance": "An advance costs an order, and can come as near to the enemy as you like.",
    "retreat": "A retreat keeps its facing. Leaving a combat costs a disorder.",
    "place": "Choose its hex. ⇄ changes places with the unit there.",
}


def hex_button(desk: Desk, order: Order, prefix: str = "") -> Button:
    assert order.to is not None
    unit, present = desk.position.units[order.unit], desk.sheet.orders.get(order.unit)
    label = joined([prefix + desk.field.names[order.to], choices.outlook(desk.position, order)])
    chosen = present is not None and (present.kind, present.to) == (order.kind, order.to)
    return desk.button(label, order, desk.home(unit), chosen=chosen)


def zone(desk: Desk, focus: Focus) -> Panel | None:
    if (unit := desk.unit(focus)) is None:
        return None
    places = choices.places(desk.position, unit)
    controls = [
        *([link("By row…", Focus("rows-place", unit.id))] if len(places) > MAX_BUTTONS else []),
        *([link("Form or turn…", Focus("form", unit.id))] if unit.troop.formed else []),
        link("Back", desk.home(unit)),
    ]
    return _pick(desk, unit, "place", places, focus, controls)


def in_reach(desk: Desk, focus: Focus) -> Panel | None:
    unit, kind = desk.unit(focus), _kind(focus)
    if unit is None or not _may(desk, unit, kind):
        return None
    if kind == "retreat":
        first = desk.button("Straight back", Order(unit.id, "retreat"), desk.home(unit))
    else:
        first = link("Farther…", Focus(f"rows-{kind}", unit.id))
    hexes = choices.destinations(desk.position, unit, cast(Kind, kind))
    return _pick(desk, unit, kind, hexes, focus, [first, link("Back", Focus("unit", unit.id))])


def rows(desk: Desk, focus: Focus) -> Panel | None:
    unit, kind = desk.unit(focus), _kind(focus)
    if unit is None or not _may(desk, unit, kind):
        return None
    grid, names = desk.field.grid, desk.field.names
    nearest = sorted(_anywhere(desk, unit, kind), key=lambda hex_: abs(grid.place(hex_)[0] - grid.place(unit.at)[0]))
    letters = dict.fromkeys(names[hex_][0] for hex_ in nearest)
    buttons = [
        *(_heads(desk, unit, cast(Kind, kind)) if kind != "place" else ()),
        *(link(f"Row {letter}", Focus(f"row-{kind}", unit.id, row=letter)) for letter in letters),
    ]
    shown, more = leaf_of(buttons, focus, room_for(len(buttons), 1))
    shown.sort(key=lambda button: (not button.orders, button.label))
    lines = [desk.heading(unit), "Choose a row, and then a hex in it."]
    return page(lines, in_rows(shown, [*more, link("Back", Focus("unit", unit.id))]), [Mark(unit.at, "selected")])


def row(desk: Desk, focus: Focus) -> Panel | None:
    unit, kind = desk.unit(focus), _kind(focus)
    if unit is None or not _may(desk, unit, kind):
        return None
    hexes = [hex_ for hex_ in _anywhere(desk, unit, kind) if desk.field.names[hex_][0] == focus.row]
    hexes.sort(key=lambda hex_: desk.field.span(hex_, unit.at))
    return _pick(desk, unit, kind, hexes, focus, [link("Back", Focus(f"rows-{kind}", unit.id))])


def _kind(focus: Focus) -> str:
    return focus.page.rpartition("-")[2]


def _may(desk: Desk, unit: Unit, kind: str) -> bool:
    return kind == "place" or choices.is_legal(desk.view, Order(unit.id, cast(Kind, kind)))


def _anywhere(desk: Desk, unit: Unit, kind: str) -> Sequence[Hex]:
    return hexes_in((unit.troop.zone if kind == "place" else desk.field.table) & ~(1 << unit.at))


def _heads(desk: Desk, unit: Unit, kind: Kind) -> Iterator[Button]:
    """Each Head's nearest summit hex, a free one if it has any."""
    for head in desk.field.heads:
        if unit.at not in head.summit:
            goal = min(head.summit, key=lambda hex_: (hex_ in desk.position.at, desk.field.span(hex_, unit.at)))
            yield desk.button(f"⚑ {short(head.name)}", Order(unit.id, kind, goal), desk.home(unit))


def _pick(desk: Desk, unit: Unit, kind: str, hexes: Sequence[Hex], focus: Focus, controls: list[Button]) -> Panel:
    shown, more = leaf_of(hexes, focus, room_for(len(hexes), len(controls)))
    # Within a leaf, hexes are found faster by name than by merit.
    buttons = [_button(desk, unit, kind, hex_) for hex_ in sorted(shown)]
    lines = [desk.heading(unit), HINTS[kind], "" if kind == "place" else KEY]
    marks = [Mark(unit.at, "selected"), *(Mark(hex_, "option") for hex_ in shown)]
    return page(lines, in_rows(buttons, [*more, *controls]), marks)


def _button(desk: Desk, unit: Unit, kind: str, hex_: Hex) -> Button:
    if kind != "place":
        return hex_button(desk, Order(unit.id, cast(Kind, kind), hex_))
    label = desk.field.names[hex_] + " ⇄" * (hex_ in desk.position.at)
    return desk.button(label, Place(unit.id, hex_, unit.facing, unit.column), desk.home(unit))
