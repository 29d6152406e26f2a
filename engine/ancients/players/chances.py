"""From banners to the chance of winning the battle, which is what the instinct was taught to foresee."""

from typing import NamedTuple

import numpy as np

from engine.ancients.board import OFF
from engine.ancients.players.arrays import Ints, Reals
from engine.ancients.players.instinct import Instinct
from engine.ancients.players.trials import Trials

LONGEST_RACE = 10
"""A side that needs more banners is judged as if it needed so many."""
UNIT = 1.3
"""An ordinary unit, with its blocks and its banner."""
STAKE = 0.6
"""How much a banner adds to the logarithm of the odds, before anything is learnt."""


class Race(NamedTuple):
    """How the side whose turn it is stands, in each trial."""

    lead: Reals
    """What the enemy's losses are worth, less its own."""
    needs: Ints
    """The banners that it needs, and those that the enemy needs."""

    @classmethod
    def of(cls, trials: Trials) -> "Race":
        table, needs = trials.table, trials.needs
        wounds = (table.sign * table.block_worth) @ ((table.full - trials.blocks) * (trials.at != OFF))
        ahead = np.clip(needs[1] - needs[0], -LONGEST_RACE, LONGEST_RACE)
        return cls(wounds + UNIT * ahead, np.minimum(needs, LONGEST_RACE))

    def stake(self, instinct: Instinct) -> Reals:
        """Banners count for more as the end nears."""
        stake: Reals = STAKE * np.e ** instinct.stakes[self.needs].sum(axis=0)
        return stake

    def log_odds(self, instinct: Instinct, value: Reals | float) -> Reals:
        """Of winning, after a turn of that value."""
        lead = self.lead + instinct.needs[self.needs[1]] - instinct.needs[self.needs[0]]
        log_odds: Reals = self.stake(instinct) * (lead + value)
        return log_odds


def chance(log_odds: Reals) -> Reals:
    return np.asarray((1 + np.tanh(log_odds / 2)) / 2)
