"""The one small interface that every rule set offers."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Self, TypeAlias, TypeVar

from engine.dice import Dice
from engine.scenario import Scenario

Side: TypeAlias = int
"""``BOTTOM`` or ``TOP``. The enemy of *side* is ``1 - side``."""

BOTTOM, TOP = SIDES = (0, 1)

A = TypeVar("A")


class Refusal(Exception):
    """An order that cannot be taken. Its plain text names the cause, and what would be legal."""


@dataclass(slots=True)
class Event:
    """A fact that everybody may know. Each rule set subclasses it, and its events hold no secrets."""


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: Side | None
    """None for a draw."""
    reason: str
    """A sentence of plain text."""


class Score(NamedTuple):
    points: int
    """Banners, or army points."""
    losses: int
    """Blocks or stands lost, which break a tie between two games."""


class Game(ABC, Generic[A]):
    """A battle in progress, whose actions are of type *A*.

    One loop plays any game::

        while sides := game.waiting_for():
            game.apply(sides[0], choose(game.options(sides[0])), dice)
    """

    scenario: Scenario

    @classmethod
    @abstractmethod
    def start(cls, scenario: Scenario, dice: Dice) -> Self:
        """Set the battle up, as far as its first decision."""

    @classmethod
    @abstractmethod
    def load(cls, scenario: Scenario, data: dict[str, Any]) -> Self:
        """The game that :meth:`dump` described."""

    @abstractmethod
    def dump(self) -> dict[str, Any]:
        """The whole state as JSON data, secrets included, without the scenario."""

    @abstractmethod
    def copy(self) -> Self: ...

    @abstractmethod
    def view(self, side: Side | None) -> Self:
        """A new game made of only what that side, or a spectator, may see.

        It answers every question that the side may ask, its own :meth:`options` included.
        """

    @property
    @abstractmethod
    def turn(self) -> int:
        """The turn in progress, from 1; 0 during set-up. The players get a map whenever it changes."""

    @abstractmethod
    def waiting_for(self) -> tuple[Side, ...]:
        """Who must decide: one side, both, or nobody once the game is over."""

    @abstractmethod
    def options(self, side: Side) -> Sequence[A]:
        """What the side may do now. Never empty for a side that is waited for."""

    @abstractmethod
    def read(self, side: Side, order: str) -> A:
        """Understand and check one typed order. This is the only door for what people send.

        :raises Refusal: when it is unreadable or illegal. The game is unchanged.
        """

    @abstractmethod
    def write(self, side: Side, action: A) -> str:
        """The order that :meth:`read` would now turn into this action."""

    @abstractmethod
    def apply(self, side: Side, action: A, dice: Dice) -> list[Event]:
        """Carry out an action, and everything that follows up to the next decision.

        .. warning:: The action is trusted. It must come from :meth:`options` or :meth:`read`.
        """

    @abstractmethod
    def outcome(self) -> Outcome | None: ...

    @abstractmethod
    def score(self, side: Side) -> Score: ...

    @abstractmethod
    def summary(self) -> dict[str, Any]:
        """The public position, for ``hexarch run --json``."""

    def is_turn_of(self, side: Side) -> bool:
        """If not, whatever the side is waited for is only an answer to its opponent."""
        return True

    def is_standing(self, action: A) -> bool:
        """Whether this is a standing order: secret, allowed at any time, and no part of a turn."""
        return False

    def standing_orders(self, side: Side) -> list[str]:
        """The side's standing orders that are worth carrying to its next game."""
        return []
