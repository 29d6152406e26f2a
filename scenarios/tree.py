"""Scenario data that remembers, through every merge, where each value was written."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from engine.scenario import Key, Problem
from engine.spelling import slug

ID_TABLES = ("special", "terrain-types", "options", "sides")
"""The tables whose keys the author invents, and which merge entry by entry."""


@dataclass(frozen=True, slots=True)
class Node:
    value: Any
    """A dict of nodes by tidied key, a list of nodes, or a plain value."""
    key: Key = ()
    """The way to it, in the author's own spelling."""
    origin: str = ""
    """The scenario that it is inherited from, if any."""

    @property
    def table(self) -> dict[str, "Node"]:
        """Its entries; none unless it is a table."""
        return self.value if isinstance(self.value, dict) else {}

    def holding(self, value: object) -> "Node":
        return replace(self, value=value)

    def without(self, *names: str) -> "Node":
        return self.holding({name: node for name, node in self.table.items() if name not in names})

    def plain(self) -> Any:
        if isinstance(self.value, dict):
            return {name: node.plain() for name, node in self.value.items()}
        if isinstance(self.value, list):
            return [node.plain() for node in self.value]
        return self.value

    def follow(self, steps: Iterable[str | int]) -> tuple[Key, "Node"]:
        """The node that these steps lead to, and those of them that are in the data.

        The others are passed over: pydantic names the members of a union, and a lone value may stand
        for a list.
        """
        node, taken = self, []
        for step in steps:
            if isinstance(step, str) and step not in node.table:
                step = slug(step)  # A model may have its own spelling, as it does for a hex.
            in_list = isinstance(node.value, list) and isinstance(step, int) and step < len(node.value)
            if in_list or step in node.table:
                node = node.value[step]
                taken.append(step)
        return tuple(taken), node

    def problem(self, reason: str, *, warning: bool = False) -> Problem:
        inherited = f" (This key comes from {self.origin}.)" if self.origin else ""
        return Problem(self.key, reason + inherited, warning)
