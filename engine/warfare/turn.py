"""A turn being resolved, and what can befall a unit in any step of it (W-8, W-19, W-27, W-29)."""

from dataclasses import dataclass, field
from operator import attrgetter

from engine.dice import Dice
from engine.game import BOTTOM, Event, Side
from engine.hexes import Hex
from engine.warfare import events as told
from engine.warfare.events import Cause, Moved, Shock
from engine.warfare.movement import slope_disorders
from engine.warfare.orders import Order
from engine.warfare.position import ROUTED, Position, Unit

SHOCK_RANGE = 2
FALLS_ON_DEFEAT = 1
FALLS_ON_ROUT = 5
_HEX = attrgetter("at")


def morale_needs(position: Position, unit: Unit) -> int:
    """The least D10 with which the unit passes a test."""
    return unit.troop.morale + unit.disorder - position.is_led(unit)


@dataclass(slots=True)
class Turn:
    position: Position
    orders: dict[int, Order]
    """Both sides' orders."""
    dice: Dice
    first: Side = BOTTOM
    events: list[Event] = field(default_factory=list)
    spent: set[int] = field(default_factory=set)
    """The units that have had their move, or lost it."""
    shocks: list[tuple[Unit, Shock]] = field(default_factory=list)
    """Morale tests that are owed."""

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def move_die(self, unit: Unit, *, charging: bool = False) -> int:
        """The D6 that a charge adds to the unit's move, or that a slope takes from it."""
        return self.dice.roll()

    def stands(self, unit: Unit) -> bool:
        """Whether the unit is still on the table."""
        return unit.id in self.position.units

    def order_of(self, unit: Unit) -> Order:
        return self.orders.get(unit.id) or Order(unit.id, "hold")

    def in_sequence(self, units: list[Unit]) -> list[Unit]:
        """W-13: the side that moves first, then the other; in each, the foremost unit first."""
        armies: tuple[list[Unit], list[Unit]] = ([], [])
        for unit in sorted(units, key=_HEX):
            armies[unit.side].append(unit)
        armies[BOTTOM].reverse()
        return armies[self.first] + armies[1 - self.first]

    def travel(self, unit: Unit, move: Moved) -> None:
        """Move a unit, with the disorder of friends passed and slopes entered. Its facing is left alone."""
        position, path = self.position, move.path[1:]
        steep, jostled = False, []
        if unit.troop.formed:
            steep = slope_disorders(position.field, unit, path)
            for hex_ in path:
                if hex_ in position.at and position.at[hex_].troop.formed and hex_ != unit.at:
                    jostled.append(position.at[hex_])
        position.move(unit, path[-1])
        self.tell(move)
        if jostled:
            for one in (*jostled, unit):
                self.disorder(one, "passing-through")
        if steep and not unit.disorder:
            self.disorder(unit, "slope")

    def face(self, unit: Unit, neighbour: Hex) -> None:
        self.position.face(unit, self.position.field.facing_toward[unit.side][neighbour - unit.at])

    def disorder(self, unit: Unit, cause: Cause) -> None:
        if not self.stands(unit):
            return
        unit.frenzied = False
        if unit.disorder + 1 == ROUTED:
            self.rout(unit, cause)
        else:
            unit.disorder += 1
            self.tell(told.Disordered(unit.id, unit.at, unit.disorder, cause))

    def hurt(self, unit: Unit, hits: int) -> int:
        """Take figures off, and say how many stands went with them."""
        figures, stands = min(hits, unit.figures), unit.stands
        if figures:
            unit.figures -= figures
            self.tell(told.Lost(unit.id, unit.at, figures, stands - unit.stands))
        return stands - unit.stands

    def rout(self, unit: Unit, cause: Cause) -> None:
        self.tell(told.Routed(unit.id, unit.at, cause, unit.stands))
        self.position.remove(unit)
        if unit.troop.formed:
            self._shock_friends(unit, "friend-routed")
        self.risk_generals(unit, FALLS_ON_ROUT)

    def risk_generals(self, unit: Unit, falls_on: int) -> None:
        position = self.position
        for general in [id_ for id_, mount in position.generals.items() if mount == unit.id]:
            roll, friends = self.dice.roll(10), position.army(unit.side)
            fell = roll <= falls_on or not friends
            self.tell(told.GeneralRisked(general, unit.at, falls_on, roll, fell))
            if fell:
                del position.generals[general]
                self._shock_friends(unit, "general-fell")
            elif not self.stands(unit):
                refuge = min(friends, key=lambda friend: position.field.span(friend.at, unit.at))
                position.generals[general] = refuge.id
                self.tell(told.GeneralMoved(general, refuge.id, unit.at, refuge.at, fled=True))

    def _shock_friends(self, unit: Unit, shock: Shock) -> None:
        self.shocks += [(friend, shock) for friend in self.position.near(unit.at, SHOCK_RANGE, unit.side)]

    def test_morale(self) -> None:
        """Take every test that is owed, and those that a failure brings on."""
        while self.shocks:
            unit, shock = self.shocks.pop(0)
            if self.stands(unit):
                needs, roll = morale_needs(self.position, unit), self.dice.roll(10)
                self.tell(told.MoraleTested(unit.id, unit.at, shock, needs, roll, roll >= needs))
                if roll < needs:
                    self.disorder(unit, "morale")
