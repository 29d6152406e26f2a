"""The attacks that would be open in the turns to come: the enemy's reply, and the player's own next blow."""

import numpy as np

from engine.ancients.players.arrays import Areas, Ints, Reals, around, count, lowest, meet, union
from engine.ancients.players.duels import Attacks, Duels
from engine.ancients.players.sandtable import ATTACK, FIRE
from engine.ancients.players.trials import Trials


class Threats:
    """Every close combat after an ordinary move, and all fire without one, for both armies.

    *blocks* is each piece's likely strength after this turn's attacks, and *presence* how much of it is still there.
    """

    def __init__(self, trials: Trials, blocks: Ints, presence: Reals) -> None:
        self.trials = trials
        stands = self._stands()
        table = trials.table
        reached = np.stack([union(stands[:, table.theirs]), union(stands[:, table.ours])], 1).take(table.army, axis=1)
        self.approaches = count(trials.rings & reached)
        """The hexes beside each piece from which an enemy could attack it."""
        duels = Duels(trials, self._attacks(stands))
        self.by, self.on, self.melee = duels.by, duels.on, duels.attacks.mode == ATTACK
        self.results = duels.against(blocks.take(duels.on))
        self.weight = presence.take(duels.by) * presence.take(duels.on) * (duels.blow > 0)
        """How likely each attack is to be still open."""
        self.gain = np.maximum(self.results.gain, 0) * self.weight
        self.best = self.most(self.by, self.gain)
        """What each unit would gain by an order."""
        keenness = self.gain**3
        self.share = keenness / (self.total(self.by, keenness).take(self.by) + 1e-6)
        """How likely each is to be the attack that its unit would choose."""

    def total(self, places: Ints, values: Reals) -> Reals:
        """The sum of the attacks' values for each piece in each trial. *places* is ``by`` or ``on``."""
        return np.bincount(places, values, self.trials.at.size).astype(np.float32).reshape(self.trials.at.shape)

    def most(self, places: Ints, values: Reals) -> Reals:
        most = np.zeros(self.trials.at.size, np.float32)
        np.maximum.at(most, places, values)
        return most.reshape(self.trials.at.shape)

    def _stands(self) -> Areas:
        """The hexes from which each unit could attack in its next turn."""
        trials, table = self.trials, self.trials.table
        free, slow = table.open & ~trials.occupied, table.slow[trials.at]
        reached = trials.rings & free * (table.stride > 0)
        for step in range(2, table.stride.max() + 1):
            swift = np.flatnonzero(table.stride >= step)
            so_far = reached[:, swift]
            reached[:, swift] = so_far | around(so_far & ~table.stops[:, swift]) & free[:, swift] * ~slow[swift]
        return np.asarray((reached & ~table.no_battle | trials.bits) * ~table.is_leader)

    def _attacks(self, stands: Areas) -> Attacks:
        trials, table, distances = self.trials, self.trials.table, self.trials.distances
        reach = np.maximum(table.stride + 1, table.range) * ~table.is_leader
        theirs, ours, trial = np.nonzero(distances <= reach[table.theirs, None])
        foe, friend, other = np.nonzero(distances <= reach[table.ours])
        distance = np.concatenate([distances[theirs, ours, trial], distances[foe, friend, other]])
        unit, target = np.concatenate([theirs + table.own, friend]), np.concatenate([ours, foe + table.own])
        trial = np.concatenate([trial, other])
        by, on = unit * trials.count + trial, target * trials.count + trial
        home, exposed = trials.at.take(by), trials.exposed.take(on)

        origins = stands.reshape(2, -1).take(by, axis=1) & trials.rings.reshape(2, -1).take(on, axis=1)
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
        near_leader = np.concatenate([helped, np.zeros(len(shot), bool)])
        return Attacks(
            unit[both], target[both], trial[both], np.concatenate([origin, home[shot]]), mode, 0 * mode, near_leader
        )
