"""The tasks met in one decision, numbered, so that a whole turn is a column of numbers."""

from collections.abc import Collection, Iterable, Sequence
from itertools import chain, islice
from typing import TypeAlias

import numpy as np

from engine.ancients.board import OFF
from engine.ancients.players.arrays import HEXES, Flags, Ints, Reals
from engine.ancients.players.assault import Arms
from engine.ancients.players.sandtable import Muster, SandTable
from engine.ancients.players.tasks import Task
from engine.ancients.players.trials import Trials

Turns: TypeAlias = Ints
"""The number of a task for each of the player's pieces, in one trial or in each. Its own number is for no order."""

MARSH = 0.04
"""The risk of wading in."""


class Playbook:
    def __init__(self, table: SandTable) -> None:
        self.table = table
        self.tasks: list[Task] = []
        self._numbers: dict[Task, int] = {}
        self._fields: Ints = np.empty((len(Task._fields), 0), np.intp)
        self.piece, self.to, *_, self._refuge = self._fields
        """By task: its piece's place on the table, its hex, and its refuge."""
        self.prize: Reals = np.empty(0, np.float32)
        """By task, what its hex is worth for the scenario's objectives."""
        self.idle = self.number(Task(piece, table.start.at[piece], shots=0) for piece in table.ids[table.ours])
        self._start, self._leader = table.at[table.ours], table.is_leader[table.ours]
        self._first_unit = self.units_at(self.idle)

    def number(self, tasks: Iterable[Task]) -> Ints:
        numbers = [self._numbers.setdefault(task, len(self._numbers)) for task in tasks]
        if new := list(islice(self._numbers, len(self.tasks), None)):
            self.tasks += new
            fields = np.array(new).T
            fields[0] = [self.table.place[task.piece] for task in new]
            self._fields = np.hstack([self._fields, fields])
            self.piece, self.to, *_, self._refuge = self._fields
            self.prize = np.concatenate([self.prize, [self._prize(task) for task in new]], dtype=np.float32)
        return np.array(numbers, np.intp)

    def _prize(self, task: Task) -> float:
        start = self.table.start
        wades = task.to not in (OFF, start.at[task.piece]) and start.ground.mire >> task.to & 1
        return self.table.prizes.value(task.piece, task.to) - MARSH * wades

    def turns_of(self, trials: Sequence[Collection[Task]]) -> Turns:
        """A turn for each collection of tasks."""
        tasks, turns = self.number(chain.from_iterable(trials)), self.idle[:, None].repeat(len(trials), axis=1)
        turns[self.piece[tasks], np.arange(len(trials)).repeat([*map(len, trials)])] = tasks
        return turns

    def variations(self, turn: Turns, tasks: Ints) -> Turns:
        """The turn with each of the tasks in place of its piece's own."""
        turns = turn[:, None].repeat(len(tasks), axis=1)
        turns[self.piece[tasks], np.arange(len(tasks))] = tasks
        return turns

    def ordered(self, turn: Turns) -> Ints:
        return np.flatnonzero(turn != self.idle)

    def tasks_in(self, turn: Turns) -> list[Task]:
        """Those of the pieces that it orders."""
        return [self.tasks[task] for task in turn[self.ordered(turn)]]

    def units_at(self, turn: Turns) -> Ints:
        """By hex, the player's unit that ends there, or -1."""
        units, found = np.flatnonzero(~self._leader), np.full(HEXES, -1)
        found[self.to[turn[units]]] = units
        found[OFF] = -1
        return found

    def _places(self, turns: Turns, start: Ints, making_way: bool = False) -> Ints:
        """A leader who makes no move of his own goes with the unit that he is with at the *start*."""
        at = self.to.take(turns)
        if making_way:
            unit, trial = np.nonzero((at != start) & (self._first_unit[at] >= 0) & ~self._leader)
            at[self._first_unit[at[unit, trial]], trial] = start[unit, 0]
        for leader in np.flatnonzero(self._leader):
            hosts = (start == start[leader]) & ~self._leader & (start != OFF)
            carried = hosts.any(axis=0) & (at[leader] == start[leader])
            at[leader] = np.where(carried, (at * hosts).sum(axis=0), at[leader])
        return at

    def possible(self, turns: Turns) -> Flags:
        """Whether no two units or leaders end in one hex, and no two units would have to pass through each other."""
        at = self._places(turns, self._start)
        spots, displaced = np.sort(at + HEXES * (self._leader & (at != OFF)), axis=0), self._first_unit[at]
        clashes = (spots[1:] == spots[:-1]) & (spots[1:] != OFF)
        swaps = (displaced >= 0) & (at != self._start) & (np.take_along_axis(at, displaced, 0) == self._start)
        return np.asarray(~(clashes.any(axis=0) | (swaps & ~self._leader).any(axis=0)))

    def laid_out(self, turns: Turns, muster: Muster | None = None, *, making_way: bool = False) -> tuple[Trials, Arms]:
        """*muster* is for turns that go on from later positions than the table's own.

        With *making_way*, a unit that stands where another ends changes places with it.
        """
        table = self.table
        muster = muster or Muster(table.at, table.blocks)
        at, blocks = (np.broadcast_to(each, (len(each), turns.shape[1])).copy() for each in muster)
        at[table.ours] = self._places(turns, muster.at[table.ours], making_way)
        return Trials(table, at, blocks), Arms(*self._fields[2:-1].take(turns, axis=1))

    def after_second_moves(self, turns: Turns, trials: Trials) -> Trials:
        """Each unit that has a refuge goes there with its leader, unless the hex is taken."""
        refuges, at = self._refuge.take(turns), trials.at
        for unit in np.flatnonzero((refuges != OFF).any(axis=1)):
            goes = (refuges[unit] != OFF) & (at != refuges[unit]).all(axis=0)
            at = np.where(goes & (at == at[unit]), refuges[unit], at)
        return trials if at is trials.at else Trials(self.table, at, trials.blocks)
