"""What a whole turn is worth: its attacks, the ground that it takes, and what it leaves open to both sides."""

from functools import cached_property
from math import ceil
from typing import NamedTuple

import numpy as np

from engine.ancients.players.arrays import Flags, Ints, Reals
from engine.ancients.players.assault import Assault
from engine.ancients.players.chances import STAKE, Race, chance
from engine.ancients.players.features import Observer
from engine.ancients.players.instinct import Instinct
from engine.ancients.players.playbook import Playbook, Turns
from engine.ancients.players.sandtable import SandTable
from engine.ancients.players.strides import distances
from engine.ancients.players.style import EASY, Style
from engine.ancients.position import Position

ESCORT = 0.15
"""A leader's being with a unit, as a rule of thumb."""
COMMAND = 0.05
"""That unit's power, which his help multiplies."""
BATCH = 256
"""More trials at once than this would not fit in a processor's cache."""


class Appraisal(NamedTuple):
    value: Reals
    bold: Reals
    """What ``easy`` would make of it."""


class Appraiser:
    """For the side whose turn it is, and for one decision. With no instinct it goes by rules of thumb."""

    def __init__(self, position: Position, style: Style, instinct: Instinct | None = None) -> None:
        self.style, self.instinct = style, instinct
        self.table = SandTable(position)
        self.book = Playbook(self.table)
        self._enemies = position.units[1 - self.table.side] or position.leaders[1 - self.table.side]

    def appraise(self, turns: Turns, kept: Ints, *, making_way: bool = False) -> Appraisal:
        """*kept* has the number of each card that the player would still hold, in each trial or in all."""
        batches, kept = ceil(turns.shape[1] / BATCH), np.broadcast_to(kept, (len(kept), turns.shape[1]))
        parts = zip(np.array_split(turns, batches, axis=1), np.array_split(kept, batches, axis=1), strict=True)
        return Appraisal(*np.hstack([self._appraise(*part, making_way) for part in parts]))

    def _appraise(self, turns: Turns, kept: Ints, making_way: bool) -> tuple[Reals, ...]:
        table, style = self.table, self.style
        trials, arms = self.book.laid_out(turns, making_way=making_way)
        assault = Assault(trials, arms, style.zeal)
        gain = (assault.credit + style.zeal * assault.fights).sum(axis=0) + self.book.prize.take(turns).sum(axis=0)
        if self.instinct:
            trials = self.book.after_second_moves(turns, trials)
        nearness = np.take_along_axis(self._nearness, trials.at[table.ours], 1)
        escorts = ((ESCORT + COMMAND * table.power * ~table.rampages) * trials.led)[table.ours].sum(axis=0)
        bold = gain + max(style.closing, EASY.closing) * nearness.sum(axis=0) + escorts
        if self.instinct is None:
            return bold, bold
        armies = self._observer.notice(trials, assault, kept)
        future = self.instinct.cards @ kept * self._observer.time_left
        future += self._motives @ np.concatenate(self.instinct.shares(armies), axis=1).sum(axis=1)
        # The instinct knows distances only as the crow flies.
        closing = np.where(self._must_go_round, max(style.closing, EASY.closing), style.closing)
        return gain + (closing * nearness).sum(axis=0) + future, bold

    @cached_property
    def _observer(self) -> Observer:
        return Observer(self.table)

    @cached_property
    def _motives(self) -> Reals:
        """The weights of prospects and of earnings. In a battle all but decided, only earnings tell turns apart."""
        winning = chance(STAKE * Race.on(self.table).lead)
        doubt = 4 * winning * (1 - winning)
        return np.array([doubt, 1 - doubt], np.float32)

    @cached_property
    def _gaps(self) -> Ints:
        """By piece and hex, the steps to the nearest enemy, round what the piece cannot cross."""
        barred = self.table.start.ground.barred
        return np.array([distances(self._enemies, barred[each.type]) for each in self.table.profiles[self.table.ours]])

    @cached_property
    def _must_go_round(self) -> Flags:
        at = self.table.at[self.table.ours]
        return np.asarray(np.take_along_axis(self._gaps, at, 1) > distances(self._enemies, 0)[at] + 1)

    @cached_property
    def _nearness(self) -> Reals:
        """By piece and hex, below 0 by how far it is from where it could fight."""
        table = self.table
        wanted = np.where(table.is_leader, 2, table.profiled(lambda p: 1 if p.swords_hit else max(p.range, 1)))
        pace = np.sqrt(table.profiled(lambda profile: max(profile.move, 1)))  # A hex costs slow troops more orders.
        keenness = np.where(table.is_leader, 1 / 3, (0.5 + table.power) / pace)
        return np.asarray(-keenness[table.ours] * np.maximum(self._gaps - wanted[table.ours], 0), np.float32)
