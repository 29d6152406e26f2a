"""Finding a way across the table, by growing the area that a mover has reached a step at a time."""

from dataclasses import dataclass
from typing import TypeAlias

from engine.hexes import Area, Hex
from engine.warfare.field import Field

Path: TypeAlias = tuple[Hex, ...]
"""The hexes entered, in order."""


@dataclass(slots=True)
class Ways:
    """The table as one mover finds it."""

    field: Field
    passable: Area
    free: Area
    """Where it may end, if it moves."""
    onward: Area
    """Where it need not end."""
    liked: tuple[Area, ...] = ()
    """The ground that formed troops prefer between ways of one length, after hexes that are free."""
    flanks: Area = 0
    """The goals to prefer before all else."""

    def reach(self, start: Hex, hexes: int) -> Area:
        """Where a move of so many hexes can end."""
        reached = self.field.beside[start] & self.passable if hexes else 0
        while hexes > 1:
            reached |= self.field.grow(reached & self.onward) & self.passable
            hexes -= 1
        return reached & self.free

    def toward(self, start: Hex, hexes: int, goals: Area, aim: Hex) -> tuple[Path, int]:
        """The steps that end nearest to a goal, and how many would then be left. Ties go toward *aim*."""
        field = self.field
        if field.bits[start] & goals:
            return (), 0
        arrivals = goals & self.free
        behind: list[Area] = []
        reached = field.beside[start] & self.passable if hexes else 0
        while not (choice := reached & arrivals):
            if len(behind) + 1 >= hexes:
                return self._short_of(start, hexes, goals, aim, reached & self.free)
            behind.append(stepping_stones := reached & self.onward)
            reached |= field.grow(stepping_stones) & self.passable
        path: Path = ()
        while True:
            hex_ = choice.bit_length() - 1
            if choice != field.bits[hex_]:
                hex_ = self._best(choice, aim)
            path = (hex_, *path)
            if not behind:
                return path, 0
            choice = field.beside[hex_] & behind.pop()

    def _short_of(self, start: Hex, hexes: int, goals: Area, aim: Hex, ends: Area) -> tuple[Path, int]:
        """The nearest end is judged round what is in the way, unless that shuts the goals off."""
        here = self.field.bits[start]
        nearest, left = self._nearest(ends | here, goals, self.passable | here)
        if not nearest:
            nearest, left = self._nearest(ends | here, goals, self.field.table)
        return self.toward(start, hexes, nearest or here, aim)[0], left

    def _nearest(self, ends: Area, goals: Area, ground: Area) -> tuple[Area, int]:
        grow, steps = self.field.grow, 0
        ground ^= ground & goals
        while goals and not goals & ends:
            goals = grow(goals) & ground
            ground ^= goals
            steps += 1
        return goals & ends, steps

    def _best(self, choice: Area, aim: Hex) -> Hex:
        choice = choice & self.flanks or choice
        if self.liked:
            choice = choice & self.free or choice
            for hexes in self.liked:
                choice = choice & hexes or choice
        return self.field.nearest(choice, aim)

    def follow(self, path: Path) -> Area:
        """The hexes of a given path, such as a road, that the mover can enter."""
        entered = 0
        for hex_ in path:
            entered |= (bit := self.field.bits[hex_] & self.passable)
            if not bit & self.onward:
                break
        return entered

    def to_last_free(self, path: Path) -> Path:
        """The path as far as the last hex in which the mover may end."""
        while path and not self.free >> path[-1] & 1:
            path = path[:-1]
        return path
