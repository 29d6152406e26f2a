"""What each rule set offers to be seen and played by. Discord and the terminal both use only this.

Text here is Discord Markdown with users' words already escaped, unless it is called plain.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any, Generic, Literal, NamedTuple, Self, TypeVar, cast

from engine.dice import Dice
from engine.game import Event, Game, Outcome, Side
from engine.scenario import Scenario
from renders.markdown import escape
from renders.scene import CardFace, Counter, Mark, Scene

G = TypeVar("G", bound=Game[Any])

MAX_BUTTONS = 20
"""Four rows of five. The fifth row is the referee's, for Undo and the like."""


@dataclass(frozen=True)
class Button:
    label: str
    """Plain text, at most 80 characters."""
    orders: str = ""
    """What a tap sends, in the orders language."""
    focus: str = ""
    """The page of the panel that opens next."""
    style: Literal["plain", "primary", "good", "danger"] = "plain"


@dataclass(frozen=True)
class Panel:
    """A player's private controls: one page of them, named by a *focus* of at most 40 characters."""

    text: str
    """At most 1,200 characters."""
    rows: Sequence[Sequence[Button]] = ()
    """At most four rows of at most five."""
    marks: Sequence[Mark] = ()
    shows_hand: bool = False

    @classmethod
    def after(cls, outcome: Outcome) -> Self:
        return cls(f"The battle is over. {escape(outcome.reason)}")


class Completion(NamedTuple):
    label: str
    """Plain text."""
    value: str


class Topic(NamedTuple):
    """An entry that ``/rules`` can look up."""

    name: str
    """Plain text."""
    text: str
    """Without the name, which is its heading."""


class Presenter(ABC, Generic[G]):
    """What the package ``renders.<rule set>`` offers as ``presenter.PRESENTER``. It is given only views."""

    title: str
    """What players call the rule set."""
    deals_cards = False

    @abstractmethod
    def scene(self, view: G, events: Sequence[Event] = ()) -> Scene:
        """The position, with the moves, attacks and losses of these events."""

    @abstractmethod
    def report(self, view: G, events: Sequence[Event]) -> list[str]:
        """The story of these events, a short paragraph to an item. *view* is the position after them."""

    @abstractmethod
    def headline(self, view: G, events: Sequence[Event]) -> str:
        """One line above the report: the turn, who played what, and the score."""

    @abstractmethod
    def prompt(self, view: G, side: Side) -> str:
        """What the side is waited for, to follow its ping. *view* is a spectator's."""

    @abstractmethod
    def epilogue(self, view: G, events: Sequence[Event]) -> str:
        """The losses and the luck of a whole game, from all of its events."""

    @abstractmethod
    def board_text(self, view: G) -> str:
        """The whole map as plain text, for a screen reader."""

    @abstractmethod
    def briefing(self, scenario: Scenario) -> list[str]:
        """The story, the armies, how to win and each special rule, a paragraph to an item."""

    @abstractmethod
    def topics(self, scenario: Scenario | None) -> list[Topic]:
        """Every unit, card, terrain and rule, with the scenario's own when there is one."""

    @abstractmethod
    def legend(self, view: G) -> list[tuple[Counter, str]]:
        """One counter for each kind of unit in the battle, with its plain name."""

    @abstractmethod
    def first_turn(self) -> str:
        """How to play a turn, in one screen."""

    @abstractmethod
    def odds(self, view: G, attacker: str, target: str) -> str:
        """The chances between the pieces in two named hexes, with the reasons.

        :raises Refusal: when there are no such pieces.
        """

    @abstractmethod
    def panel(self, view: G, side: Side, focus: str = "") -> Panel:
        """The page of that focus, or the page for what the side must do now if the focus no longer fits.

        The focus ``doctrine`` is the page of standing orders, in a rule set that has them.
        """

    @abstractmethod
    def complete(self, view: G, side: Side | None, command: str, given: Sequence[str]) -> list[Completion]:
        """The legal values for a slash command's next argument, best first, after those *given*.

        The commands are ``play card``, ``order pieces``, ``move piece to``, ``attack piece target``,
        ``doctrine topic choice unit`` and ``odds attacker target``.
        """

    @abstractmethod
    def orders_for(self, view: G, side: Side, command: str, given: Sequence[str]) -> str:
        """The orders that one of those commands, or ``end``, stands for. A label does for its value.

        :raises Refusal: when the rule set has no such command.
        """

    @abstractmethod
    def as_meant(self, view: G, side: Side, typed: Sequence[str]) -> list[str]:
        """The orders that somebody means by typing these with the panel before them. Scripts are read as written.

        :raises Refusal: when it is plain that none of them can be taken.
        """

    def rehearsed(self, view: G, side: Side, plan: Sequence[str]) -> tuple[G, list[Event]]:
        """A view to draw a plan from, and its events. The last order is left out, since it may roll or draw."""
        trial = view.copy()
        return trial, [event for order in plan[:-1] for event in trial.apply(side, trial.read(side, order), Dice(b""))]

    def hand(self, view: G, side: Side) -> list[CardFace]:
        return []

    def notice(self, view: G, side: Side) -> str:
        """What the side should be told privately with its hand or after its turn, if anything."""
        return ""


@cache
def presenter(rules: str) -> Presenter[Any]:
    return cast(Presenter[Any], import_module(f"renders.{rules}.presenter").PRESENTER)
