"""What pieces are worth. Everything that the computer weighs is in banners."""

from typing import NamedTuple

import numpy as np

from engine.ancients.pieces import PieceId
from engine.ancients.players.arrays import Ints, Reals
from engine.ancients.position import Position
from engine.ancients.triggers import listening
from engine.ancients.units import Profile

BLOCK = 0.13
POWER = 0.07
"""What more a block is worth in a unit of ordinary power."""
FINISH = 0.5
"""The share of a unit's banner that goes only with its last block."""
LEADER = 0.6
"""What a leader is worth alive, besides the banner that he denies the enemy."""
VICTORY = 4
"""An objective that wins the battle, or a piece whose fall does."""
LAST_BANNERS = np.array([1.5, 0.3, 0])
"""What more a piece's fall is worth, by the banners that the enemy would then still need."""


class Worth(NamedTuple):
    block: float
    fall: float
    """What more is lost with the last block."""


def power(profile: Profile) -> float:
    """A unit's use in battle, where medium infantry is 1."""
    hits = (profile.dice + profile.fierce / 2) * (1 if profile.swords_hit else 0.6)
    return (hits + 0.6 * bool(profile.range)) / 4


def banners_needed(position: Position, side: int) -> int:
    """Or the enemy's pieces, if those are fewer, since an army with none has lost."""
    foes = sum(piece.side != side and piece.id not in position.gone for piece in position.pieces)
    return max(min(position.battle.targets[side] - position.banners[side], foes), 1)


def banners_for(position: Position, piece: PieceId) -> int:
    """What the enemy would be sure to get for the piece's fall, with any reward from the scenario's events."""
    who = position.pieces[piece]
    enemy, total = position.battle.scenario.side_ids[1 - who.side], who.profile.banners
    for index, rule in listening(position, "lost", None, piece, ""):
        event = rule.clause
        if not (event.chance or event.all_gone) and position.cue_counts.get(index, 0) + 1 >= event.count:
            total += VICTORY if event.winner == enemy else max(event.banners.get(enemy, 0), 0)
    return total


def urgency(banners: Ints, needed: Ints) -> Reals:
    """What more the falls that give so many *banners* are worth, for being among the last that are *needed*."""
    return np.asarray(LAST_BANNERS.take(needed - banners, mode="clip") * (banners > 0))


def worth(position: Position, piece: PieceId) -> Worth:
    """Apart from any :func:`urgency`."""
    who, banners = position.pieces[piece], banners_for(position, piece)
    return Worth(0, banners + LEADER) if who.is_leader else Worth(BLOCK + POWER * power(who.profile), FINISH * banners)
