"""What pieces are worth, and what a combat should gain. Everything is weighed in banners."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from engine.ancients.pieces import PieceId
from engine.ancients.players.style import Style
from engine.ancients.position import Position
from engine.ancients.scoring import Scoring, expected_hits, results
from engine.ancients.units import Profile

HEALTH = (0.0, 0.42, 0.75, 1.0, 1.2, 1.37, 1.5, 1.6)
"""For each block beyond its last, how much of the rest of its worth a unit has."""
POWER = 0.4
"""What a unit of ordinary power is worth alive, besides the banner that it denies the enemy."""
LEADER = 0.6
"""The same for a leader."""
BREAKTHROUGH = 0.13
"""What a bonus combat is worth, for each hit that the attacker scores on average."""
LAST_BANNERS = {1: 1.5, 2: 0.3}
"""By the banners that a side still needs, what more the next one is worth."""

Strengths: TypeAlias = tuple[tuple[int, float], ...]
"""For each number of blocks, the chance that a piece still stands in its hex with so many."""


class Stake(NamedTuple):
    """What a piece has to lose."""

    worth: tuple[float, ...]
    """By blocks left."""
    leader: float
    ground: float


class Blow(NamedTuple):
    """A roll, and how its target takes flags."""

    scoring: Scoring
    allowance: int = 0
    per_flag: int = 0
    room: int = 0
    """The hexes that it can retreat."""


class Duel(NamedTuple):
    """All that decides one attack, but for the target's blocks."""

    attack: Blow
    evade: Blow | None
    back: Blow | None
    attacker: Stake
    blocks: int
    """The attacker's."""
    target: Stake
    breaks_through: bool
    """Whether the attacker has a bonus combat if its target leaves."""


class Toll(NamedTuple):
    gain: float
    kill: float
    stays: Strengths


def power(profile: Profile) -> float:
    """A unit's use in battle, where medium infantry is 1."""
    hits = (profile.dice + profile.fierce / 2) * (1 if profile.swords_hit else 0.6)
    return (hits + 0.6 * bool(profile.range)) / 4


def urgency(position: Position, piece: PieceId) -> float:
    """What more the piece's fall is worth for bringing its enemy's victory near."""
    who = position.pieces[piece]
    needed = position.battle.targets[1 - who.side] - position.banners[1 - who.side]
    return LAST_BANNERS.get(max(needed - who.profile.banners + 1, 1), 0) if who.profile.banners else 0


def worth(position: Position, piece: PieceId, style: Style) -> tuple[float, ...]:
    """What the piece is worth to its side with no blocks, with one, and so on."""
    who = position.pieces[piece]
    extra = urgency(position, piece)
    if who.is_leader:
        return 0, who.profile.banners + LEADER + extra
    whole = who.profile.banners + POWER * power(who.profile)
    return 0, *[whole * (style.finish + (1 - style.finish) * share) + extra for share in HEALTH]


@lru_cache(maxsize=1 << 14)
def toll(blow: Blow, stake: Stake, blocks: int) -> Toll:
    """What one roll costs its target. One that flags cannot move is evading, and leaves its hex anyway."""
    harm = kill = 0.0
    stays: defaultdict[int, float] = defaultdict(float)
    for hits, flags, chance in results(blow.scoring):
        owed = max(flags - blow.allowance, 0) * blow.per_flag
        left = max(blocks - hits - max(owed - blow.room, 0), 0)
        cost = stake.worth[blocks] - stake.worth[left]
        if not left:
            cost += stake.leader / 6 + stake.ground
            kill += chance
        else:
            cost += stake.leader / 36 * (left < blocks)
            if (owed and blow.room) or not blow.scoring.flags:
                cost += stake.ground
            else:
                stays[left] += chance
        harm += chance * cost
    return Toll(harm, kill, tuple(stays.items()))


@lru_cache(maxsize=1 << 15)
def exchange(duel: Duel, blocks: int) -> Toll:
    """An attack and its battle back, against a target that evades if that is better for it."""
    gain, kill, stays = toll(duel.attack, duel.target, blocks)
    stands = sum(chance for _, chance in stays)
    if duel.breaks_through:
        gain += (1 - stands) * BREAKTHROUGH * expected_hits(duel.attack.scoring)
    if duel.back:
        gain -= stands * toll(duel.back, duel.attacker, duel.blocks).gain
    if duel.evade and (evaded := toll(duel.evade, duel.target, blocks)).gain < gain:
        return evaded
    return Toll(gain, kill, stays)
