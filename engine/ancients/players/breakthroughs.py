"""The bonus combats that a turn's attacks could open: against the foes beside the hex that a target leaves."""

import numpy as np

from engine.ancients.players.arrays import DISTANCES, Ints, Reals
from engine.ancients.players.assault import Assault
from engine.ancients.players.duels import Attacks, Duels
from engine.ancients.players.sandtable import ATTACK


def breakthroughs(assault: Assault, blocks: Ints, presence: Reals) -> Reals:
    """By piece and trial, what they should gain: for the unit that would make one, and against its likeliest victim.

    *blocks* and *presence* are as for ``Threats``.
    """
    trials, table = assault.trials, assault.trials.table
    gains = np.zeros(trials.at.shape, np.float32)
    unit, trial = np.nonzero((assault.momentum > 0) & trials.breaks_through)
    vacated = trials.at[assault.quarry[unit, trial], trial]
    beside = DISTANCES[trials.at[table.theirs, trial], vacated] == 1
    foe, which = np.nonzero(beside & trials.exposed[table.theirs, trial])
    if len(which):
        none = np.zeros_like(which)
        attacks = Attacks(unit[which], foe + table.own, trial[which], vacated[which], none + ATTACK, none, none > 0)
        duels = Duels(trials, attacks)
        gain = duels.against(blocks.take(duels.on)).gain * presence.take(duels.on) * (duels.blow > 0)
        gain *= assault.momentum.take(duels.by)
        order = np.argsort(-gain, kind="stable")
        best = order[np.unique(which[order], return_index=True)[1]]
        for places in (duels.by, duels.on):
            np.add.at(gains.ravel(), places[best], np.maximum(gain[best], 0))
    return gains
