"""A person at the keyboard. The choices are the same panel's that Discord shows as buttons."""

import re

from bot.cli.console import say, say_plain
from bot.cli.counsel import Counsel
from bot.cli.table import Table
from bot.match import JOIN, split_orders
from engine.game import Refusal, Side
from engine.spelling import quoted, slug
from renders.phrases import value_of
from renders.presenter import Button, Panel

MAX_ORDERS_SHOWN = 40
"""Characters. Short orders stand beside their choices, which teaches the language."""

NUMBER = re.compile(r"(\d+)[.)]?")
HEX = re.compile(r"\b[a-zA-Z]\d+\b")
PICK_THEN_MOVE = re.compile(r"^pick \S+; (?=move )")
UNDO = Button("Undo", orders="undo")


class Quit(Exception):
    """The person leaves the game."""


class Resigned(Exception):
    """The person gives the game up."""


LEAVING = {"quit": Quit, "exit": Quit, "q": Quit, "resign": Resigned}


class Seat:
    def __init__(self, table: Table, side: Side) -> None:
        self._table = table
        self._side = side
        self._focus = ""
        self._noticed = ""
        self._presenter = table.presenter
        self._scenario = table.match.game.scenario
        self._view = table.match.view(side)
        self._counsel = Counsel(self._view, side)

    def decide(self) -> None:
        """Show the panel, and read lines until one changes the game or the page."""
        self._view = self._table.match.view(self._side)
        self._counsel = Counsel(self._view, self._side)
        panel = self._presenter.panel(self._view, self._side, self._focus)
        self._table.draw(self._side, panel.marks)
        buttons = self._show(panel)
        while True:
            line = input(f"{self._scenario.side_name(self._side)}> ").strip()
            if leaving := LEAVING.get(slug(line).removeprefix("/")):
                raise leaving
            try:
                if not self._counsel.answer(line):
                    chosen = _chosen(line, buttons)
                    self._press(chosen or self._typed(line), chosen=chosen is not None)
                    return
            except Refusal as refusal:
                say_plain(str(refusal))

    def _show(self, panel: Panel) -> list[Button]:
        print()
        say(panel.text)
        if panel.shows_hand:
            self._counsel.hand()
        if (notice := self._presenter.notice(self._view, self._side)) != self._noticed:
            self._noticed = notice
            say(notice)
        buttons = [button for row in panel.rows for button in row]
        if self._table.match.drafts[self._side]:
            buttons.append(UNDO)
        for number, button in enumerate(buttons, start=1):
            orders = f"  [{PICK_THEN_MOVE.sub('', button.orders)}]" if _teaches(button) else ""
            print(f"{number:>4}  {button.label}{orders}")
        return buttons

    def _typed(self, line: str) -> Button:
        """A button made for what a line says."""
        pages = {"": self._focus, "back": "", "doctrine": "doctrine"}
        if slug(line) in pages:
            return Button(line, focus=pages[slug(line)])
        if slug(line) == "do-it":
            if not self._counsel.suggested:
                raise Refusal("Type 'suggest' first.")
            return Button(line, orders=self._counsel.suggested)
        return Button(line, orders=JOIN.join(self._presenter.as_meant(self._view, self._side, split_orders(line))))

    def _press(self, button: Button, *, chosen: bool) -> None:
        """Give the button's orders. One undo takes back a whole choice, but only one typed order."""
        orders = split_orders(button.orders)
        for taken, order in enumerate(orders):
            try:
                self._table.give(self._side, order)
            except Refusal as refusal:
                if not taken:
                    raise
                say_plain(f"Taken: {'; '.join(orders[:taken])}. Stopped at {quoted(order)}: {refusal}")
                break
            self._table.hear_answers()
        else:
            if chosen:
                self._table.match.bundle(self._side, len(orders))
        self._focus = button.focus


def _chosen(line: str, buttons: list[Button]) -> Button | None:
    """The choice that a line takes by its number, by its name, or by a hex that no other choice has."""
    if number := NUMBER.fullmatch(line):
        if len(number[1]) > 3 or not 1 <= int(number[1]) <= len(buttons):
            raise Refusal(f"There is no choice {quoted(line)}. Press Enter to see them again.")
        return buttons[int(number[1]) - 1]
    # A red or green choice may be final, so it needs its number. "End turn" is read as the order.
    safe = [button for button in buttons if button.style in ("plain", "primary") and button is not UNDO]
    if HEX.fullmatch(line):
        if len(found := [button for button in safe if line.upper() in button.label.split()]) != 1:
            raise Refusal(f"No one choice is {line.upper()}. Type a number, or press Enter to see them again.")
        return found[0]
    named = [button for button in safe if _name(button) == slug(line) not in ("", "end-turn")]
    return named[0] if len(named) == 1 else None


def _name(button: Button) -> str:
    """Its label without hexes, signs or odds."""
    return slug(" ".join(re.findall(r"\w+", HEX.sub("", value_of(button.label)))))


def _teaches(button: Button) -> bool:
    return 0 < len(button.orders) <= MAX_ORDERS_SHOWN and slug(button.orders) != slug(button.label)
