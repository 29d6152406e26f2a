"""The private controls. A page depends only on the view, the side and the focus, which is a route such as::

sheet:0:1          the second page of the order sheet, or of the deployment
unit:7:0           the orders that unit 7 can be given
march:7:0          the first page of the hexes that it can march to
row-march:7:0:K    the same, for every hex of row K
"""

from collections.abc import Callable

from engine.game import Side
from engine.warfare.game import WarfareGame
from renders.presenter import Button, Panel
from renders.warfare.completions import ABSENT
from renders.warfare.panel import formation, generals, hexes, orders, sheet
from renders.warfare.panel.desk import Desk, Focus

Page = Callable[[Desk, Focus], Panel | None]
"""Gives None when its focus no longer fits."""

DEPLOYING: dict[str, Page] = {
    "unit": hexes.zone,
    "form": formation.stance,
    "rows-place": hexes.rows,
    "row-place": hexes.row,
}
ORDERING: dict[str, Page] = {
    "unit": orders.unit,
    "attacks": orders.attacks,
    "deploy": formation.deploy,
    "face": formation.face,
    **dict.fromkeys(("march", "advance", "retreat"), hexes.in_reach),
    **dict.fromkeys(("rows-march", "rows-advance"), hexes.rows),
    **dict.fromkeys(("row-march", "row-advance"), hexes.row),
}
ALWAYS: dict[str, Page] = {"generals": generals.staff, "ride": generals.ride}


def panel(view: WarfareGame, side: Side, focus: str) -> Panel:
    if outcome := view.outcome():
        return Panel.after(outcome)
    desk, route = Desk(view, side), Focus.read(focus)
    if route.page == "doctrine":
        return Panel(ABSENT["doctrine"], [[Button("Order sheet", style="primary")]])
    pages = ALWAYS | (ORDERING if view.turn else DEPLOYING) if side in view.waiting_for() else {}
    page = pages[route.page](desk, route) if route.page in pages else None
    return page or sheet.sheet(desk, route if route.page == "sheet" else Focus("sheet"))
