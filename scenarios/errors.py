"""How a scenario's problems reach its author."""

import re
from collections.abc import Iterable

from engine.scenario import Problem
from engine.spelling import quoted

BARE_KEY = re.compile(r"[\w-]{1,40}")


def describe(problem: Problem) -> str:
    """One line of plain text. Places in a list count from 1, as people count.

    >>> describe(Problem(("sides", "Rome", "units", "Heavy Infantry", 0), "No such hex."))
    "sides.Rome.units.'Heavy Infantry'[1]: No such hex."
    """
    path = "".join(
        f"[{part + 1}]" if isinstance(part, int) else f".{part if BARE_KEY.fullmatch(part) else quoted(part)}"
        for part in problem.key
    )
    return f"{path[1:]}: {problem.reason}" if path else problem.reason


class ScenarioError(Exception):
    """A scenario that cannot be played. Its text is plain, with a line for each problem."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(("Warning: " if p.warning else "") + describe(p) for p in self.problems)


def unusable(reason: str) -> ScenarioError:
    """The error for a fault that belongs to no key."""
    return ScenarioError([Problem((), reason)])
