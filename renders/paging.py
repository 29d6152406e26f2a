"""Fitting a long list of buttons onto a panel."""

from collections.abc import Sequence
from typing import Protocol, Self, TypeVar

from renders.presenter import Button

T = TypeVar("T")

ROW = 5


class Leafed(Protocol):
    """A panel's focus, whose ``str`` opens it again."""

    @property
    def leaf(self) -> int: ...

    def _replace(self, *, leaf: int) -> Self: ...


def leaf_of(items: Sequence[T], focus: Leafed, room: int) -> tuple[list[T], list[Button]]:
    """The items on one leaf of a list; and the button for the next leaf, if there are several."""
    leaves = max(1, -(-len(items) // room))
    leaf = focus.leaf % leaves
    more = Button(f"More ({leaf + 1}/{leaves})", focus=str(focus._replace(leaf=(leaf + 1) % leaves)))
    return list(items[leaf * room : (leaf + 1) * room]), [more] if leaves > 1 else []


def rows(*bands: Sequence[Button], width: int = ROW) -> list[list[Button]]:
    """Each band of buttons on rows of its own."""
    return [list(band[start : start + width]) for band in bands for start in range(0, len(band), width)]
