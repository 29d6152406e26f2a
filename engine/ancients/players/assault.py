"""Who attacks whom once the moves are made, and what that should leave of both armies."""

from typing import NamedTuple

import numpy as np

from engine.ancients.players.arrays import Flags, Ints, Reals
from engine.ancients.players.blows import STRENGTHS
from engine.ancients.players.duels import Attacks, Duels
from engine.ancients.players.sandtable import ATTACK
from engine.ancients.players.trials import Trials

FIRST = 99
"""More than any attack can gain."""
SECOND_TARGET = 0.5
"""The share that counts of an attack that a unit could turn to, if its target has gone."""

_STRENGTHS = np.arange(STRENGTHS)[:, None]
_CERTAIN = np.eye(2 * STRENGTHS, dtype=np.float32)


class Arms(NamedTuple):
    """How each of the player's pieces may fight in each trial: the fields of a ``Task`` after its hex."""

    attacks: Ints
    fires: Ints
    dice: Ints
    shots: Ints
    charges: Ints
    aim: Ints


class Assault:
    """Each unit in turn, strongest first, makes the attack that adds most to those before it, if any adds anything."""

    def __init__(self, trials: Trials, arms: Arms, zeal: float) -> None:
        self.trials, self._zeal = trials, zeal
        self.fates = _CERTAIN[trials.blocks.ravel()]
        """By piece and trial together: the chance that it stays with each strength, and is driven off with each."""
        self.credit = np.zeros(trials.at.shape, np.float32)
        """Each attack's gain, shared between its two pieces."""
        self.fights = np.zeros_like(self.credit)
        self.momentum = np.zeros_like(self.credit)
        """The chance that a unit destroys or drives back a target that stood."""
        self.quarry = np.zeros(trials.at.shape, np.intp)
        """That target."""
        self.wasted = np.zeros_like(self.credit)
        """The chance that its target has gone before it can attack."""
        unit, trial = np.nonzero((arms.attacks | arms.fires) * (trials.at[trials.table.ours] >= 0))
        shots = arms.shots[unit, trial]
        unit, trial = unit.repeat(shots), trial.repeat(shots)
        fighter, attacks = self._open_to(unit, trial, arms)
        if len(fighter):
            self._fight(fighter, trial, Duels(trials, attacks), arms)

    def _open_to(self, unit: Ints, trial: Ints, arms: Arms) -> tuple[Ints, Attacks]:
        """The attacks open to these fighters, and for each the place of its fighter."""
        trials, table = self.trials, self.trials.table
        distance, aim = trials.distances[:, unit, trial], arms.aim[unit, trial]
        fires = arms.fires[unit, trial] * (trials.foes[unit, trial] == 0)
        near = np.where(
            distance == 1, arms.attacks[unit, trial] > 0, (fires > 0) & (distance <= table.range.take(unit))
        )
        near &= trials.exposed[table.theirs, trial] & ((aim < 0) | (aim == trials.at[table.theirs, trial]))
        enemy, fighter = np.nonzero(near)
        origin, shot = trials.at[unit, trial][fighter], np.flatnonzero(distance[enemy, fighter] > 1)
        seen = np.ones(len(fighter), bool)
        fired_in = trial[fighter[shot]]
        seen[shot] = trials.in_sight(origin[shot], trials.at[enemy[shot] + table.own, fired_in], fired_in)
        enemy, fighter, origin = enemy[seen], fighter[seen], origin[seen]
        mode = np.where(distance[enemy, fighter] == 1, ATTACK, fires[fighter])
        place = unit[fighter], trial[fighter]
        return fighter, Attacks(
            place[0], enemy + table.own, place[1], origin, mode, arms.dice[place], trials.near_leader[place]
        )

    def _fight(self, fighter: Ints, trials_of_fighters: Ints, duels: Duels, arms: Arms) -> None:
        unit, trial = duels.attacks.unit, duels.attacks.trial
        results = duels.against(_STRENGTHS)
        gains = np.where(duels.blow > 0, results.gain, -1).T
        gains[:, 0] = 0
        aimed, owed = arms.aim[unit, trial] >= 0, arms.charges[unit, trial] > 0
        strength = np.full(len(trials_of_fighters), -np.inf)
        np.maximum.at(strength, fighter, gains[np.arange(len(unit)), self.trials.blocks.take(duels.on)] + FIRST * aimed)
        places = _places(trials_of_fighters, strength)[fighter]
        for place in range(places.max() + 1):
            open_ = np.flatnonzero(places == place)
            gain = np.vecdot(self.fates[duels.on[open_], :STRENGTHS], gains[open_])
            choice = _places(trial[open_], gain)
            second = np.zeros(self.trials.count, np.float32)
            second[trial[open_[choice == 1]]] = np.maximum(gain[choice == 1], 0)
            made = (choice == 0) & ((gain + self._zeal > 0) | aimed[open_] | owed[open_])
            if len(chosen := open_[made]):
                self._strike(
                    duels, chosen, gain[made], second[trial[chosen]], results.evaded.T[chosen], results.fought.T[chosen]
                )

    def _strike(self, duels: Duels, chosen: Ints, gain: Reals, second: Reals, evaded: Flags, fought: Reals) -> None:
        """One attack in each of some trials. *evaded* and *fought* go by the target's strength."""
        blows, fates = self.trials.table.blows, self.fates
        by, on, blow, room = duels.by[chosen], duels.on[chosen], duels.blow[chosen], duels.room[chosen]
        before = fates[on, :STRENGTHS]
        stood, evading, back = np.split(
            blows.fates(
                np.concatenate([blow, blow + 1, duels.back[chosen]]),
                np.concatenate([room, room, self.trials.room.take(by)]),
            ),
            3,
        )
        fates[on, :STRENGTHS] = 0
        fates[on] += np.vecmat(before, np.where(evaded[..., None], evading, stood))
        answered = np.vecdot(before, fought)
        struck = np.vecmat(fates[by, :STRENGTHS], back)
        fates[by] += answered[:, None] * (struck - fates[by])
        there = before[:, 1:].sum(axis=1)
        share = (gain + SECOND_TARGET * second * (1 - there)) / 2
        self.credit.flat[by] += share
        self.credit.flat[on] += share
        self.momentum.flat[by] = (np.vecdot(before[:, 1:], ~evaded[:, 1:]) - answered) * (
            duels.attacks.mode[chosen] == ATTACK
        )
        self.quarry.flat[by] = duels.attacks.target[chosen]
        self.wasted.flat[by] = 1 - there
        self.fights.flat[by] += 1


def _places(group: Ints, score: Reals) -> Ints:
    """Each entry's place within its group, counting from 0 for the highest score."""
    order = np.lexsort((-score, group))
    groups = group[order]
    places = np.empty_like(order)
    places[order] = np.arange(len(order)) - groups.searchsorted(groups)
    return places
