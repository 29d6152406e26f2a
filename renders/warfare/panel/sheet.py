"""The first page: the whole deployment or order sheet, ready to seal."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from engine.spelling import counted
from engine.warfare.combat import forecast, matchup, opponent
from engine.warfare.field import FORWARD
from engine.warfare.orders import FREE, Unseal, Wish
from engine.warfare.position import Unit
from engine.warfare.purse import Purse
from renders.paging import leaf_of
from renders.phrases import NAME_LENGTH, percent
from renders.presenter import Button, Panel
from renders.scene import Mark
from renders.warfare.completions import SEAL
from renders.warfare.panel.desk import MAX_TEXT, Desk, Focus, in_rows, link, page
from renders.warfare.wording import Names, intent, joined

OWN = "✎"


def sheet(desk: Desk, here: Focus) -> Panel:
    units, more = leaf_of(desk.army, here, desk.units_a_page)
    for limit in (NAME_LENGTH, 12, 6):
        names = Names(desk.field, limit)
        lines = [*_heading(desk), *(_orders if desk.view.turn else _deployment)(desk, names, units)]
        if len("\n".join(lines)) <= MAX_TEXT:
            break
    if desk.sheet.sealed:
        return page(lines, [[*more, desk.button("Unseal", Unseal(), Focus())]])
    own = desk.sheet.own
    buttons = [
        Button(desk.label(unit), focus=str(Focus("unit", unit.id)), style="primary" if unit.id in own else "plain")
        for unit in units
    ]
    controls = [*more, link("Generals", Focus("generals"))]
    if desk.view.turn:
        first = desk.sheet.first
        controls.append(desk.button(f"Initiative: {'first' if first else 'second'}", Wish(not first), here))
    controls.append(Button("Seal" if desk.view.turn else "Accept and seal", SEAL, style="good"))
    marks = [Mark(unit.at, "ordered") for unit in desk.army if unit.id in own]
    return page(lines, in_rows(buttons, controls), marks)


def _heading(desk: Desk) -> Iterator[str]:
    view, enemy = desk.view, desk.names.side(1 - desk.side)
    title = f"**Turn {view.turn} of {view.scenario.turns}**" if view.turn else "**Deployment**"
    if desk.sheet.sealed:
        yield f"{title} · sealed. You can unseal until {enemy} seals."
        return
    if view.turn:
        yield f"{title} · Tap a unit to change its order. {OWN} marks yours; the rest are suggestions."
    else:
        yield f"{title} · Accept this one, or tap a unit to move it. {enemy} sees nothing until you both seal."
    if len(view.waiting_for()) == 1:
        yield f"{enemy} has sealed, so your seal is final."


def _deployment(desk: Desk, names: Names, units: Sequence[Unit]) -> Iterator[str]:
    for general, command_ in groupby(units, key=lambda unit: unit.troop.general):
        at = desk.field.names[desk.position.units[desk.position.generals[general]].at]
        yield f"**{names.general(general)}** ({at}): {counted(desk.field.generals[general].orders, 'order')} a turn"
        for unit in command_:
            turned = unit.troop.formed and unit.facing != FORWARD[unit.side]
            stance = joined(["column" * unit.column, f"face {unit.facing}" * turned], ", ")
            yield joined([f"{desk.field.names[unit.at]} {names.unit(unit.id)}", stance], ": ")


def _orders(desk: Desk, names: Names, units: Sequence[Unit]) -> Iterator[str]:
    position, field, sheet_ = desk.position, desk.field, desk.sheet
    purse = Purse(position, sheet_, desk.side, sheet_.orders.values())
    for general, command_ in groupby(units, key=lambda unit: unit.troop.general):
        name, orders = names.general(general), field.generals[general].orders
        if general in purse.posts:
            yield f"**{name}** ({field.names[purse.posts[general]]}): {purse.left[general]} of {orders} orders left"
        else:
            yield f"**{name}** has fallen"
        for unit in command_:
            order, cost = desk.order_of(unit), purse.cost(unit)[1]
            words = joined([OWN if unit.id in sheet_.own else "", intent(position, order)])
            aim = sheet_.aims.get(unit.id)
            notes = [
                _odds(desk, unit),
                "" if aim is None else f"shoot {field.names[position.units[aim].at]}",
                f"costs {cost}" if cost > 1 and order.kind not in FREE else "",
            ]
            yield f"{field.names[unit.at]} {names.unit(unit.id)}: {joined([words, *notes], ' · ')}"


def _odds(desk: Desk, unit: Unit) -> str:
    position, order = desk.position, desk.order_of(unit)
    if unit.foes and order.kind in ("hold", "defend"):
        return f"wins {percent(matchup(position, unit, opponent(position, unit)).odds.win)}"
    if (round_ := forecast(position, order)) is None:
        return ""
    if not round_.reach:
        return "out of reach"
    return "they will run" if round_.runs else f"wins {percent(round_.odds.win)}"
