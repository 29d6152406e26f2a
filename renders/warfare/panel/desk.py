"""What every page works from, and how a page is kept within Discord's limits."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple, Self

from engine.game import Refusal, Side
from engine.spelling import counted
from engine.warfare.game import WarfareGame, proposed
from engine.warfare.orders import Action, Order, Sheet
from engine.warfare.position import Unit
from engine.warfare.purse import purse_for
from renders.paging import ROW, rows
from renders.phrases import short
from renders.presenter import MAX_BUTTONS, Button, Panel
from renders.scene import Mark
from renders.warfare.wording import Names, condition, ground

MAX_TEXT = 1200
ROWS = MAX_BUTTONS // ROW
LABEL_NAME = 16
SHEET_CONTROLS = 3
FOCUS = re.compile(r"([a-z-]+)(?::([0-9]{1,3}))?(?::([0-9]{1,3}))?(?::([A-Z]))?")


class Focus(NamedTuple):
    page: str = ""
    subject: int = 0
    """A unit or a general."""
    leaf: int = 0
    """How far into a long list."""
    row: str = ""

    @classmethod
    def read(cls, text: str) -> Self:
        found = FOCUS.fullmatch(text)
        return cls(found[1], int(found[2] or 0), int(found[3] or 0), found[4] or "") if found else cls()

    def __str__(self) -> str:
        return f"{self.page}:{self.subject}:{self.leaf}:{self.row}".removesuffix(":")


class Desk:
    """One side's view, with its sheet as it would be sealed."""

    def __init__(self, view: WarfareGame, side: Side) -> None:
        self.view, self.side = view, side
        self.position, self.field = view.position, view.field
        self.names = Names(view.field)
        # Units keep their places on the sheet from turn to turn, under their own generals.
        self.army = sorted(view.position.army(side), key=lambda unit: unit.troop.general)
        self.units_a_page = room_for(len(self.army), SHEET_CONTROLS)

    @cached_property
    def sheet(self) -> Sheet:
        return proposed(self.view, self.side)

    def unit(self, focus: Focus) -> Unit | None:
        return next((unit for unit in self.army if unit.id == focus.subject), None)

    def order_of(self, unit: Unit) -> Order:
        return self.sheet.orders.get(unit.id) or Order(unit.id, "hold")

    def allows(self, action: Action) -> bool:
        """Whether the engine would take it, cost and all."""
        try:
            self.view.read(self.side, self.view.write(self.side, action))
        except Refusal:
            return False
        return True

    def button(self, label: str, action: Action, then: Focus, *, chosen: bool = False) -> Button:
        return Button(label, self.view.write(self.side, action), str(then), "primary" if chosen else "plain")

    def offer(self, label: str, action: Action, then: Focus, *, chosen: bool = False) -> list[Button]:
        """A button if the action is legal, or else none."""
        return [self.button(label, action, then, chosen=chosen)] if self.allows(action) else []

    def home(self, unit: Unit) -> Focus:
        """The page of the sheet that lists the unit."""
        return Focus("sheet", leaf=self.army.index(unit) // self.units_a_page)

    def label(self, unit: Unit) -> str:
        return f"{self.field.names[unit.at]} {short(unit.troop.name, LABEL_NAME)}"

    def heading(self, unit: Unit) -> str:
        where = ground(self.field, unit.at)
        return f"**{self.names.placed(unit.id, unit.at)}** · {condition(self.position, unit)} · {where}"

    def price(self, unit: Unit) -> str:
        purse = purse_for(self.position, self.sheet, unit)
        general, cost = purse.cost(unit)
        if general is None:
            return "No general is left to give orders: it can only march or hold."
        name, left = self.names.general(general), purse.left[general]
        if left < cost:
            return f"{name} cannot spare the {counted(cost, 'order')} that it needs. Change another unit's order first."
        return f"An order costs {name} {cost} of the {left} that you have not spent. Marching and holding are free."


def link(label: str, focus: Focus) -> Button:
    return Button(label, focus=str(focus))


def room_for(count: int, controls: int) -> int:
    """How many of a list go on one page beside the controls. A list that does not fit needs More too."""
    return MAX_BUTTONS - controls - (count > MAX_BUTTONS - controls)


def in_rows(choices: Sequence[Button], controls: Sequence[Button]) -> list[list[Button]]:
    """The controls come last, in a row of their own if one is free."""
    filled = rows(choices)
    return [*filled, list(controls)] if len(filled) < ROWS else [*filled[:-1], [*filled[-1], *controls]]


def page(lines: Iterable[str], buttons: Iterable[Sequence[Button]], marks: Iterable[Mark] = ()) -> Panel:
    """Empty lines and rows are left out, and so are the last lines of a text that is too long."""
    kept = [line for line in lines if line]
    while len(text := "\n".join(kept)) > MAX_TEXT:
        kept[-2:] = ["…"]
    return Panel(text, [row for row in buttons if row], list(dict.fromkeys(marks)))
