"""What a whole turn is worth: its attacks, the ground that it takes, and what it leaves open to both sides."""

from functools import cached_property
from math import ceil
from typing import NamedTuple

import numpy as np

from engine.ancients.players.arrays import Flags, Ints, Reals
from engine.ancients.players.assault import Assault
from engine.ancients.players.chances import STAKE, Race, chance
from engine.ancients.players.features import Observer, time_left
from engine.ancients.players.instinct import Instinct
from engine.ancients.players.playbook import Playbook, Turns
from engine.ancients.players.sandtable import Muster, SandTable
from engine.ancients.players.strides import distances
from engine.ancients.players.style import EASY, Style
from engine.ancients.players.trials import Trials
from engine.ancients.position import Position

ESCORT = 0.15
"""A leader's being with a unit, as a rule of thumb."""
COMMAND = 0.05
"""That unit's power, which his help multiplies."""
EARNINGS = 0.4
"""How much they count toward merit in a battle all but decided. More would keep a losing side from gambling."""
BATCH = 256
"""More trials at once than this would not fit in a processor's cache."""


class Appraisal(NamedTuple):
    """Each is by trial."""

    value: Reals
    """What the turn adds to the position that it starts from."""
    bold: Reals
    """What ``easy`` would make of it."""
    winning: Reals
    """The chance of it, after the turn."""
    merit: Reals
    """Like the value, but it also tells apart turns that start from different positions."""


class Appraiser:
    """For the side whose turn it is, and for one decision. With no instinct it goes by rules of thumb."""

    def __init__(self, position: Position, style: Style, instinct: Instinct | None = None) -> None:
        self.style, self.instinct = style, instinct
        self.table = SandTable(position)
        self.book = Playbook(self.table)
        self._enemies = position.units[1 - self.table.side] or position.leaders[1 - self.table.side]

    def appraise(
        self, turns: Turns, kept: Ints, muster: Muster | None = None, *, making_way: bool = False, hasty: bool = False
    ) -> Appraisal:
        """*kept* has the number of each card that the player would still hold, in each trial or in all.

        *muster* and *making_way* are as for :meth:`Playbook.laid_out`. A *hasty* appraisal does without the instinct.
        """
        kept, parts = np.broadcast_to(kept, (len(kept), turns.shape[1])), []
        for batch in np.array_split(np.arange(turns.shape[1]), ceil(turns.shape[1] / BATCH)):
            part = muster and Muster(muster.at[:, batch], muster.blocks[:, batch])
            trials, arms = self.book.laid_out(turns[:, batch], part, making_way=making_way)
            assault = Assault(trials, arms, self.style.zeal)
            parts.append(self._appraise(turns[:, batch], kept[:, batch], assault, None if hasty else self.instinct))
        return Appraisal(*np.hstack(parts))

    def _appraise(self, turns: Turns, kept: Ints, assault: Assault, instinct: Instinct | None) -> Appraisal:
        table, style, trials = self.table, self.style, assault.trials
        prizes = self.book.prize.take(turns) * (trials.blocks[table.ours] > 0)
        gain = (assault.credit + style.zeal * assault.fights).sum(axis=0) + prizes.sum(axis=0)
        if instinct:
            trials = self.book.after_second_moves(turns, trials)
        nearness = np.take_along_axis(self._nearness, trials.at[table.ours], 1)
        escorts = ((ESCORT + COMMAND * table.power * ~table.rampages) * trials.led)[table.ours].sum(axis=0)
        bold = gain + max(style.closing, EASY.closing) * nearness.sum(axis=0) + escorts
        if instinct is None:
            return Appraisal(bold, bold, 0 * bold + 0.5, bold)
        armies = self._observer.notice(trials, assault, kept)
        cards = instinct.cards @ kept * time_left(trials)
        prospects, earnings = shares = np.concatenate(instinct.shares(armies), axis=1).sum(axis=1)
        # The instinct knows distances only as the crow flies.
        keenness = np.where(self._must_go_round, max(style.closing, EASY.closing), style.closing)
        closing = (keenness * nearness).sum(axis=0)
        value = gain + closing + (cards + self._motives @ shares)
        gain = gain + cards + self._ground_won(trials)
        winning = chance(Race.of(trials).log_odds(instinct, gain + prospects))
        booty = EARNINGS * self._motives[1] * (table.spoils(trials.blocks) + gain + earnings)
        merit = self.victory * winning + booty + closing
        return Appraisal(value, bold, winning, merit)

    def _ground_won(self, trials: Trials) -> Reals:
        """What the enemy has been driven from since the table was set, less the prizes that the player had then."""
        table = self.table
        held, holds = (np.take_along_axis(table.hold, at, 1)[table.theirs] for at in (table.at, trials.at))
        return np.asarray((held - holds).sum(axis=0) - self.book.prize[self.book.idle].sum())

    @cached_property
    def _race(self) -> Race:
        return Race.of(Trials(self.table, self.table.at, self.table.blocks))

    @cached_property
    def victory(self) -> float:
        """What winning adds to the merit of losing, so that in an even battle merit is in banners."""
        assert self.instinct
        return 4 / float(self._race.stake(self.instinct)[0])

    @cached_property
    def _observer(self) -> Observer:
        return Observer(self.table)

    @cached_property
    def _motives(self) -> Reals:
        """The weights of prospects and of earnings. In a battle all but decided, only earnings tell turns apart."""
        winning = chance(STAKE * self._race.lead[0])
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
