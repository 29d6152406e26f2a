"""The attacks that would be open in the turns to come: the enemy's reply, and the player's own next blow."""

from typing import NamedTuple

import numpy as np

from engine.ancients.players.arrays import Areas, Flags, Ints, Reals, around, count, lowest, meet, union
from engine.ancients.players.duels import Attacks, Duels
from engine.ancients.players.sandtable import ATTACK, FIRE
from engine.ancients.players.trials import Trials


class Choices(NamedTuple):
    weight: Reals
    """How likely each attack is to be still open."""
    gain: Reals
    chosen: Reals
    """How likely each is to be the one that its unit makes, if it is ordered."""
    best: Reals
    """By piece and trial, what an order would gain."""


class Threats:
    """Every close combat after an ordinary move or a *dash*, and all fire without a move, for both armies.

    *blocks* is each piece's likely strength after this turn's attacks, and *presence* how much of it is still there.
    """

    def __init__(self, trials: Trials, blocks: Ints, presence: Reals) -> None:
        self.trials = trials
        stands, dashes = self._stands()
        table = trials.table
        reached = np.stack([union(stands[:, table.theirs]), union(stands[:, table.ours])], 1).take(table.army, axis=1)
        self.approaches = count(trials.rings & reached)
        """The hexes beside each piece from which an enemy could attack it."""
        attacks, self.dashing = self._attacks(stands, dashes)
        """Whether each attack needs the longer move of Double Time or Mounted Charge."""
        duels = Duels(trials, attacks)
        self.by, self.on, self.melee = duels.by, duels.on, duels.attacks.mode == ATTACK
        self.results = duels.against(blocks.take(duels.on))
        weight = presence.take(duels.by) * presence.take(duels.on) * (duels.blow > 0)
        self.plain, self.any = self._choices(weight * ~self.dashing), self._choices(weight)
        """Under a card that allows no dash, and under one that does."""
        aims = np.bincount(self.by * len(blocks) + attacks.target, self.any.chosen, blocks.size * len(blocks))
        self.aims = aims.astype(np.float32).reshape(*blocks.shape, -1).swapaxes(0, 1)
        """By trial, unit and target: how likely the unit is to choose that target."""

    def _choices(self, weight: Reals) -> Choices:
        gain = np.maximum(self.results.gain, 0) * weight
        keenness = gain * gain * gain
        share = keenness / (self.total(self.by, keenness).take(self.by) + 1e-6)
        return Choices(weight, gain, share * weight, self.most(self.by, gain))

    def total(self, places: Ints, values: Reals) -> Reals:
        """The sum of the attacks' values for each piece in each trial. *places* is ``by`` or ``on``."""
        return np.bincount(places, values, self.trials.at.size).astype(np.float32).reshape(self.trials.at.shape)

    def most(self, places: Ints, values: Reals) -> Reals:
        most = np.zeros(self.trials.at.size, np.float32)
        np.maximum.at(most, places, values)
        return most.reshape(self.trials.at.shape)

    def _stands(self) -> tuple[Areas, Areas]:
        """The hexes from which each unit could attack in its next turn, and those that a dash would add."""
        trials, table = self.trials, self.trials.table
        free, slow = table.open & ~trials.occupied, table.slow[trials.at]
        reached = trials.rings & free * (table.stride > 0)
        for step in range(2, table.stride.max() + 1):
            swift = np.flatnonzero(table.stride >= step)
            so_far = reached[:, swift]
            reached[:, swift] = so_far | around(so_far & ~table.stops[:, swift]) & free[:, swift] * ~slow[swift]
        further = around(reached & ~table.stops) & free * (~slow & (table.dash > table.stride))
        return (reached & ~table.no_battle | trials.bits) * ~table.is_leader, further & ~table.no_battle

    def _attacks(self, stands: Areas, dashes: Areas) -> tuple[Attacks, Flags]:
        """And which of them need a dash."""
        trials, table, distances = self.trials, self.trials.table, self.trials.distances
        reach = np.maximum(table.dash + 1, table.range) * ~table.is_leader
        theirs, ours, trial = np.nonzero(distances <= reach[table.theirs, None])
        foe, friend, other = np.nonzero(distances <= reach[table.ours])
        distance = np.concatenate([distances[theirs, ours, trial], distances[foe, friend, other]])
        unit, target = np.concatenate([theirs + table.own, friend]), np.concatenate([ours, foe + table.own])
        trial = np.concatenate([trial, other])
        by, on = unit * trials.count + trial, target * trials.count + trial
        home, exposed = trials.at.take(by), trials.exposed.take(on)

        beside = trials.rings.reshape(2, -1).take(on, axis=1)
        origins = stands.reshape(2, -1).take(by, axis=1) & beside
        dashing = ~meet(origins, origins)
        origins |= dashes.reshape(2, -1).take(by, axis=1) & beside * dashing
        melee = np.flatnonzero(exposed & meet(origins, origins))
        # It would attack from beside a leader if it could.
        origins = origins[:, melee]
        led = origins & around(trials.own_leaders & ~trials.bits).reshape(2, -1).take(by[melee], axis=1)
        helped, adjacent = meet(led, led), distance[melee] == 1
        origin = np.where(adjacent & ~helped, home[melee], lowest(np.where(helped, led, origins)))

        shot = np.flatnonzero(
            exposed & (distance > 1) & (distance <= table.range.take(unit)) & (trials.foes.take(by) == 0)
        )
        shot = shot[trials.in_sight(home[shot], trials.at.take(on[shot]), trial[shot])]
        both = np.concatenate([melee, shot])
        mode = np.repeat([ATTACK, FIRE], [len(melee), len(shot)])
        near_leader, origin = np.concatenate([helped, np.zeros(len(shot), bool)]), np.concatenate([origin, home[shot]])
        attacks = Attacks(unit[both], target[both], trial[both], origin, mode, 0 * mode, near_leader)
        return attacks, dashing[both] & (mode == ATTACK)
