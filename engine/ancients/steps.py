"""The stack of pending steps, which lets a game be stored and resumed at any question."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from engine.ancients.actions import Action
from engine.ancients.position import Position
from engine.game import Refusal, Side


@dataclass(frozen=True)
class Step(ABC):
    """Plain data that says what is still to be done."""

    kinds: ClassVar[dict[str, type["Step"]]] = {}
    """By the name that a stored game uses."""

    frames_turn: ClassVar[bool] = False
    """Whether it is part of the turn's own course, and not of a move or a combat."""

    def __init_subclass__(cls) -> None:
        Step.kinds[cls.__name__] = cls

    @abstractmethod
    def run(self, position: Position) -> bool | None:
        """Do the step, which has been taken off the stack. Return True to put it back and wait for a player."""


@dataclass(frozen=True)
class Question(Step):
    """A step that a player, or the player's doctrine, must answer."""

    @abstractmethod
    def side(self, position: Position) -> Side: ...

    @abstractmethod
    def options(self, position: Position) -> Sequence[Action]: ...

    @abstractmethod
    def wanted(self, position: Position) -> str:
        """A sentence that says what would be legal."""

    @abstractmethod
    def answer(self, position: Position, action: Action) -> None: ...

    def standing_answer(self, position: Position) -> Action | None:
        """The answer that needs no player, if there is one."""
        return None

    def checked(self, position: Position, action: Action) -> Action:
        """The action in full, if it is a legal answer.

        :raises Refusal: if it is not.
        """
        if action not in self.options(position):
            raise Refusal(self.wanted(position))
        return action

    def run(self, position: Position) -> bool | None:
        if (action := self.standing_answer(position)) is None:
            return True
        self.answer(position, action)
        return None


def settle(position: Position) -> None:
    """Carry out steps until one needs a player, or the battle ends (VIC-2)."""
    stack = position.stack
    while position.outcome is None:
        step = stack.pop()
        if step.run(position):
            stack.append(step)
            return
    stack.clear()


def after_combat(position: Position, step: Step) -> None:
    """Do a step as soon as the move or combat in progress is finished."""
    depth = max(index for index, pending in enumerate(position.stack) if pending.frames_turn)
    position.stack.insert(depth + 1, step)
