"""A run of events, cut into turns and each turn into its steps."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum, auto

from engine.game import Event
from engine.warfare import events as told


class Telling(IntEnum):
    """How much a story leaves to the map. Each way leaves out all that the one before does."""

    FULL = auto()
    BRIEF = auto()
    """Plain moves, and morale that held, are only counted."""
    TIGHT = auto()
    """An attack is told with its combat, if it came to one."""
    TERSE = auto()
    """Nothing is said of where the fighters went, or of which enemy each struck."""


@dataclass
class Steps:
    """The events of one turn. The deployment is turn 0, and has none."""

    number: int
    opening: list[Event] = field(default_factory=list)
    movement: list[Event] = field(default_factory=list)
    shooting: list[Event] = field(default_factory=list)
    combat: list[Event] = field(default_factory=list)
    closing: list[Event] = field(default_factory=list)

    @property
    def events(self) -> list[Event]:
        return [*self.opening, *self.movement, *self.shooting, *self.combat, *self.closing]


def turns_in(events: Sequence[Event]) -> list[Steps]:
    turns: list[Steps] = []
    step: list[Event] = []
    for event in events:
        match event:
            case told.Deployed():
                turns.append(Steps(0))
                continue
            case told.TurnBegan():
                turns.append(Steps(event.turn))
                step = turns[-1].opening
            case told.Shot() | told.Overtaken(order="shoot"):
                step = turns[-1].shooting
            case told.Fought():
                step = turns[-1].combat
            case told.Recovered() | told.HeadChanged() | told.TurnEnded():
                step = turns[-1].closing
        step.append(event)
        if isinstance(event, told.Initiative):
            step = turns[-1].movement
    return turns


def without_morale(events: Sequence[Event]) -> tuple[list[Event], list[list[Event]]]:
    """A step's own events; and each morale test in it, followed by what came of that."""
    own: list[Event] = []
    tests: list[list[Event]] = []
    into = own
    for event in events:
        match event:
            case told.MoraleTested():
                tests.append(into := [])
            case told.Disordered(cause="morale") | told.Routed(cause="morale"):
                pass
            case told.GeneralRisked() | told.GeneralMoved():
                pass
            case _:
                into = own
        into.append(event)
    return own, tests
