"""Reading the table out of a scenario's ``map``."""

from __future__ import annotations

from string import ascii_uppercase
from typing import TYPE_CHECKING

from engine.hexes import Grid, Hex
from engine.spelling import slug

if TYPE_CHECKING:
    from engine.warfare.scenario import WarfareScenario

MAX_COLUMNS = 40
MAX_HEXES = len(ascii_uppercase) * (MAX_COLUMNS + 1)
NO_HEX = "-"
SYMBOLS = {
    ".": (0, False),  # plain
    "/": (1, True),  # ridge slope
    "=": (2, False),  # ridge top
    "^": (3, True),  # Head slope
    "#": (4, False),  # flat summit
    "*": (4, True),  # crested summit
}


def width(letter: str, row: str) -> int:
    """The columns that a grid needs for this row. Every second row of a grid is one hex short."""
    return len(row) + ascii_uppercase.index(letter) % 2


def symbols(battle: WarfareScenario) -> dict[str, tuple[int, bool]]:
    """The height that each symbol stands for, and whether it is a slope."""
    return SYMBOLS | {symbol: (ground.height, ground.slope) for symbol, ground in battle.ground.items()}


class Layout:
    """The grid, and the symbol of each hex that is on the table."""

    def __init__(self, battle: WarfareScenario) -> None:
        columns = max(width(letter, row) for letter, row in battle.map.items())
        self.grid = Grid(ascii_uppercase.index(max(battle.map)) + 1, max(columns, 2))
        self.symbols: dict[Hex, str] = {}
        for hex_, name in self.grid.names.items():
            number = int(name[1:])
            if (symbol := battle.map.get(name[0], "")[number - 1 : number]) not in ("", NO_HEX):
                self.symbols[hex_] = symbol

    def run(self, text: str) -> list[Hex]:
        """The hexes of ``C4`` or ``C4-C9``; none unless all are on the table, in one row."""
        ends = [self.find(name) for name in slug(text).split("-")]
        if (whole := self.find(text)) is not None:
            return [whole]
        if len(ends) != 2 or ends[0] is None or ends[1] is None:
            return []
        first, last = sorted((ends[0], ends[1]))
        hexes = range(first, last + 1)
        in_one_row = self.grid.place(first)[0] == self.grid.place(last)[0]
        return list(hexes) if in_one_row and all(hex_ in self.symbols for hex_ in hexes) else []

    def find(self, name: str) -> Hex | None:
        hex_ = self.grid.find(name)
        return hex_ if hex_ in self.symbols else None
