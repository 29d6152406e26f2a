"""From banners to the chance of winning the battle, which is what the instinct was taught to foresee."""

from typing import NamedTuple

import numpy as np

from engine.ancients.players.arrays import Ints, Reals
from engine.ancients.players.instinct import Instinct
from engine.ancients.players.sandtable import SandTable

LONGEST_RACE = 10
"""A side that needs more banners is judged as if it needed so many."""
UNIT = 1.3
"""An ordinary unit, with its blocks and its banner."""
STAKE = 0.6
"""How much a banner adds to the logarithm of the odds, before anything is learnt."""


class Race(NamedTuple):
    """How the side whose turn it is stands, in one position or in many."""

    lead: Reals
    """What the enemy's losses are worth, less its own."""
    needs: Ints
    """The banners that it needs, and those that the enemy needs."""

    @classmethod
    def on(cls, table: SandTable) -> "Race":
        wounds = (table.profiled(lambda profile: profile.blocks) - table.blocks)[:, 0] * table.block_worth
        ahead = np.clip(table.needs[1] - table.needs[0], -LONGEST_RACE, LONGEST_RACE)
        lead = wounds[table.theirs].sum() - wounds[table.ours].sum() + UNIT * ahead
        return cls(lead, np.minimum(table.needs, LONGEST_RACE))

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
