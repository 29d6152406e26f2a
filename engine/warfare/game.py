"""A ``warfare`` battle behind the interface that all rule sets share."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Self

from engine.dice import Dice
from engine.game import BOTTOM, SIDES, TOP, Event, Game, Outcome, Refusal, Score, Side
from engine.scenario import Scenario
from engine.storage import from_data, to_data
from engine.warfare import victory
from engine.warfare.events import Deployed
from engine.warfare.field import Field, field_of
from engine.warfare.options import Menu, placings
from engine.warfare.orders import Action, Aim, Cancel, Fill, Order, Place, Ride, Seal, Sheet, Unseal, Wish
from engine.warfare.players.easy import advise
from engine.warfare.position import STATES, Position
from engine.warfare.purse import fitted
from engine.warfare.reading import read
from engine.warfare.scenario import WarfareScenario
from engine.warfare.sequence import next_sheets, resolve
from engine.warfare.writing import write

_WRITING = ((SIDES, (BOTTOM,)), ((TOP,), ()))
"""Who is still writing, by whether the bottom side has sealed and then the top."""


@dataclass
class WarfareGame(Game[Action]):
    """Both sides write at once. Turn 0 is the deployment; any turn is played when the second side seals."""

    scenario: WarfareScenario
    position: Position
    sheets: list[Sheet]
    """In a view, the other side's is blank but for its seal."""
    viewer: Side | None = None
    """The side whose view this is, if any."""

    def __post_init__(self) -> None:
        self._menus: list[Menu | None] = [None, None]
        self._shown: Position | None = None
        """The copy of the position that all of this turn's views share, and so must leave alone."""

    @classmethod
    def start(cls, scenario: Scenario, dice: Dice) -> Self:
        assert isinstance(scenario, WarfareScenario)
        return cls(scenario, Position.start(field_of(scenario)), [Sheet(), Sheet()])

    @classmethod
    def load(cls, scenario: Scenario, data: dict[str, Any]) -> Self:
        assert isinstance(scenario, WarfareScenario)
        sheets = [from_data(Sheet, sheet) for sheet in data["sheets"]]
        return cls(scenario, Position.load(field_of(scenario), data["position"]), sheets)

    def dump(self) -> dict[str, Any]:
        return {"position": self.position.dump(), "sheets": [to_data(sheet) for sheet in self.sheets]}

    def copy(self) -> Self:
        sheets = [sheet.copy() for sheet in self.sheets]
        return type(self)(self.scenario, self.position.copy(), sheets, self.viewer)

    def view(self, side: Side | None) -> Self:
        if self.turn and self._shown is None:
            self._shown = self.position.copy()
        sheets = [self.sheets[s].copy() if s == side else Sheet(self.sheets[s].sealed) for s in SIDES]
        view = type(self)(self.scenario, self._shown or self.position.only(side), sheets, side)
        view._shown = self._shown
        return view

    @property
    def field(self) -> Field:
        return self.position.field

    @property
    def turn(self) -> int:
        return self.position.turn

    def waiting_for(self) -> tuple[Side, ...]:
        return () if self.position.outcome else _WRITING[self.sheets[BOTTOM].sealed][self.sheets[TOP].sealed]

    def options(self, side: Side) -> Sequence[Action]:
        if (menu := self._menus[side]) is None:
            if side not in self.waiting_for():
                return []
            if not self.turn:
                return placings(self.position, side)
            menu = self._menus[side] = Menu(self.position, self.sheets[side], side)
        return menu.options()

    def read(self, side: Side, order: str) -> Action:
        if self.outcome():
            raise Refusal("The battle is over.")
        return read(self.position, self.sheets[side], side, order, lambda: suggest(self, side))

    def write(self, side: Side, action: Action) -> str:
        return write(self.position, action)

    def apply(self, side: Side, action: Action, dice: Dice) -> list[Event]:
        position, sheet = self.position, self.sheets[side]
        menu, self._menus[side] = self._menus[side], None
        match action:
            case Order():
                sheet.own[action.unit] = action
                if menu and menu.take(action):
                    self._menus[side] = menu
            case Seal() | Unseal():
                sheet.sealed = isinstance(action, Seal)
                return [] if self.waiting_for() else self._play_turn(dice)
            case Fill(orders):
                sheet.filled = orders
            case Cancel(None):
                self.sheets[side] = sheet = Sheet(first=sheet.first)
            case Cancel(int(unit)):
                sheet.forget(unit)
            case Aim(unit, target):
                sheet.aims[unit] = target
            case Ride(general, unit):
                (sheet.rides if self.turn else position.generals)[general] = unit
            case Wish(first):
                sheet.first = first
            case Place():
                self._place(action)
        if sheet.filled:
            sheet.filled = fitted(position, sheet, side, sheet.filled)
        return []

    def _place(self, place: Place) -> None:
        unit = self.position.units[place.unit]
        unit.column = place.column
        self.position.face(unit, place.facing)
        if (other := self.position.at.get(place.at)) is None:
            self.position.move(unit, place.at)
        elif other is not unit:
            self.position.swap(unit, other)

    def _play_turn(self, dice: Dice) -> list[Event]:
        events: list[Event] = [Deployed()]
        if self._shown is self.position:
            self.position = self.position.copy()
        self._shown = None
        if self.turn:
            events = resolve(self.position, self.sheets, dice)
        else:
            self.position.turn = 1
        self.sheets = next_sheets(self.position, self.sheets, events)
        return events

    def outcome(self) -> Outcome | None:
        return self.position.outcome

    def score(self, side: Side) -> Score:
        return victory.score(self.position, side)

    def summary(self) -> dict[str, Any]:
        position, field, ids = self.view(None).position, self.field, self.scenario.side_ids
        units = [
            {
                "side": ids[unit.side],
                "type": unit.troop.type,
                "name": unit.troop.name,
                "at": field.names[unit.at],
                "blocks": unit.stands,
                "figures": unit.figures,
                "facing": unit.facing,
                "formation": "column" if unit.column else "line",
                "state": STATES[unit.disorder],
                "frenzied": unit.frenzied,
                "fighting": [field.names[position.units[foe].at] for foe in unit.foes],
            }
            for unit in position.units.values()
        ]
        leaders = [
            {"side": ids[general.side], "name": general.name, "at": field.names[position.units[mount].at]}
            for general in field.generals
            if (mount := position.generals.get(general.id)) is not None
        ]
        holders = [None if side is None else ids[side] for side in victory.holders(position)]
        return {
            "turn": self.turn,
            "banners": {ids[side]: self.score(side).points for side in SIDES},
            "hand_sizes": dict.fromkeys(ids, 0),
            "heads": {head.name: holder for head, holder in zip(field.heads, holders, strict=True)},
            "units": units,
            "leaders": leaders,
        }


def suggest(view: WarfareGame, side: Side) -> Fill:
    """Orders for every unit that the player has not ordered, within what the generals have left.

    The player's unfinished orders of last turn come first, then the ``easy`` player's. The same view
    always gives the same answer, so a panel can show it as already written and send ``suggest; seal``.
    """
    if not view.turn:
        return Fill(())
    position, sheet = view.position, view.sheets[side]
    advice = _advice(position.field, json.dumps(position.dump()), side)
    return Fill(fitted(position, sheet, side, [*sheet.unfinished, *advice]))


@lru_cache(maxsize=128)
def _advice(field: Field, dumped: str, side: Side) -> tuple[Order, ...]:
    """It holds for a whole turn, and every tap on the order sheet asks for it."""
    return tuple(advise(Position.load(field, json.loads(dumped)), side))


def proposed(view: WarfareGame, side: Side) -> Sheet:
    """The side's sheet as ``suggest`` would leave it, or as it stands if it is sealed."""
    sheet = view.sheets[side].copy()
    if side in view.waiting_for():
        sheet.filled = suggest(view, side).orders
    return sheet
