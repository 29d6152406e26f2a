"""Formation and facing. Each tap here changes one thing, and what is chosen is lit."""

from collections.abc import Callable
from dataclasses import replace

from engine.hexes import Hex, hexes_in
from engine.warfare.field import FACINGS
from engine.warfare.movement import preview, reachable
from engine.warfare.orders import Action, Order, Place
from engine.warfare.position import Unit
from renders.presenter import Button, Panel
from renders.scene import Mark
from renders.warfare.panel.desk import Desk, Focus, link, page
from renders.warfare.wording import ground, intent, joined

COMPASS = ("↖↑↗", "↙↓↘")
CLOCKWISE = "↑↗↘↓↙↖"
FORMATIONS = {"Line": False, "Column": True}
FRONTS = "-# Each facing shows its number in written orders, and the hexes that would be in front."


def _compass(
    desk: Desk, at: Hex, chosen: int | None, action: Callable[[int], Action], then: Focus
) -> list[list[Button]]:
    """Two rows of facings, laid out as on the player's own map, which has their edge at the bottom."""

    def button(arrow: str) -> Button:
        facing = FACINGS[(CLOCKWISE.index(arrow) + 3 * desk.side) % 6]
        fronts = "/".join(desk.field.names[hex_] for hex_ in hexes_in(desk.field.fronts[facing][at]))
        label = joined([f"{arrow} {facing}", fronts], " · ")
        return desk.button(label, action(facing), then, chosen=facing == chosen)

    return [[button(arrow) for arrow in row] for row in COMPASS]


def _done(desk: Desk, unit: Unit) -> Button:
    return Button("Done", focus=str(desk.home(unit)), style="good")


def stance(desk: Desk, focus: Focus) -> Panel | None:
    """How a unit stands when the screen is lifted."""
    if (unit := desk.unit(focus)) is None or not unit.troop.formed:
        return None
    place = Place(unit.id, unit.at, unit.facing, unit.column)
    formations = [
        button
        for label, column in FORMATIONS.items()
        for button in desk.offer(label, replace(place, column=column), focus, chosen=column == unit.column)
    ]
    compass = _compass(desk, unit.at, unit.facing, lambda facing: replace(place, facing=facing), focus)
    lines = [desk.heading(unit), "It must start in column." if unit.troop.starts_in_column else "", FRONTS]
    return page(lines, [formations, *compass, [_done(desk, unit)]], [Mark(unit.at, "selected")])


def deploy(desk: Desk, focus: Focus) -> Panel | None:
    """The three parts of a Deploy order: formation, facing, and a step of one hex."""
    unit = desk.unit(focus)
    if unit is None or not desk.allows(order := Order(unit.id, "deploy", column=unit.column)):
        return None
    if (present := desk.order_of(unit)).kind == "deploy":
        order = present._replace(column=unit.column if present.column is None else present.column)
    at = unit.at if order.to is None else order.to
    top, bottom = _compass(desk, at, order.facing or unit.facing, lambda way: order._replace(facing=way), focus)
    line, column = (
        desk.button(label, order._replace(column=column), focus, chosen=column == order.column)
        for label, column in FORMATIONS.items()
    )
    free = list(hexes_in(reachable(desk.position, unit, "deploy")))
    steps = [
        desk.button(
            f"{'Stay' if hex_ == unit.at else 'Step'} {desk.field.names[hex_]} {ground(desk.field, hex_)}",
            order._replace(to=None if hex_ == unit.at else hex_),
            focus,
            chosen=hex_ == at,
        )
        for hex_ in ([unit.at, *free] if free else [])
    ]
    last = [*steps, _done(desk, unit)]
    lines = [
        desk.heading(unit),
        f"Order: **{intent(desk.position, present)}**. Choose any of a formation, a facing and a step.",
        "Close order foot that form line on a slope are disordered." if unit.troop.gait == "close-foot" else "",
        FRONTS,
    ]
    marks = [Mark(unit.at, "selected"), *(Mark(hex_, "option") for hex_ in free)]
    return page(lines, [[*top, line], [*bottom, column], last[:4], last[4:]], marks)


def face(desk: Desk, focus: Focus) -> Panel | None:
    """The facing that a move ends with."""
    unit = desk.unit(focus)
    if unit is None or (order := desk.order_of(unit)).kind not in ("march", "advance", "retreat"):
        return None
    end = (unit.at, *preview(desk.position, order)[0].path)[-1]
    home = desk.home(unit)
    compass = _compass(desk, end, order.facing, lambda facing: order._replace(facing=facing), home)
    usual = desk.button("As it moves", order._replace(facing=None), home, chosen=not order.facing)
    lines = [desk.heading(unit), f"Which way should it face in {desk.field.names[end]}?", FRONTS]
    marks = [Mark(unit.at, "selected"), Mark(end, "option")]
    return page(lines, [*compass, [usual, link("Back", Focus("unit", unit.id))]], marks)
