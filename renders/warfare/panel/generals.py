"""Where each general rides."""

from engine.spelling import counted
from engine.warfare import command
from engine.warfare.orders import Cancel, Ride
from engine.warfare.purse import FAR_COST, Purse
from renders.paging import leaf_of
from renders.phrases import short
from renders.presenter import Button, Panel
from renders.scene import Mark
from renders.warfare.panel.desk import Desk, Focus, in_rows, link, page, room_for


def staff(desk: Desk, focus: Focus) -> Panel:
    position, field = desk.position, desk.field
    posts = Purse(position, desk.sheet, desk.side).posts
    reach = counted(field.numbers.command_range, "hex", "hexes")
    lines = [
        f"**Generals** · An order costs 1 within {reach} of the unit's own general, and {FAR_COST} beyond. "
        "He adds to the combat and the morale of the unit that he rides with, and shares its risks.",
        *(
            f"{desk.names.general(general)}, {counted(field.generals[general].orders, 'order')} a turn, "
            f"rides with {desk.names.placed(position.at[at].id, at)}."
            for general, at in posts.items()
        ),
    ]
    buttons = [link(f"Move {short(field.generals[general].name)}…", Focus("ride", general)) for general in posts]
    controls = [link("Back", Focus())]
    if desk.view.turn and (desk.sheet.own or desk.sheet.rides or desk.sheet.aims):
        controls.insert(0, Button("Start the sheet again", desk.view.write(desk.side, Cancel()), style="danger"))
    return page(lines, in_rows(buttons, controls), [Mark(at, "selected") for at in posts.values()])


def ride(desk: Desk, focus: Focus) -> Panel | None:
    general, posts = focus.subject, Purse(desk.position, desk.sheet, desk.side).posts
    if general not in posts:
        return None
    mounts = [unit for unit in command.mounts(desk.position, general) if desk.allows(Ride(general, unit.id))]
    mounts.sort(key=lambda unit: unit.troop.general != general)
    shown, more = leaf_of(mounts, focus, room_for(len(mounts), 1))
    buttons = [
        desk.button(desk.label(unit), Ride(general, unit.id), Focus(), chosen=unit.at == posts[general])
        for unit in shown
    ]
    marks = [Mark(unit.at, "selected" if unit.at == posts[general] else "option") for unit in shown]
    text = f"Which unit should **{desk.names.general(general)}** ride with? It costs no order."
    return page([text], in_rows(buttons, [*more, link("Back", Focus("generals"))]), marks)
