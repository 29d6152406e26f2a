"""The chances of a combat, from the public position alone.

They suppose that each unit ignores every flag that it may. Marsh rolls, the harm that a rampage does and
the risks of a leader's flight are left out, as is the fall of a leader between an attack and its battle back.
"""

from functools import lru_cache
from typing import NamedTuple

from engine.ancients.board import GRID
from engine.ancients.events import RollKind
from engine.ancients.paths import ends_back, hexes_per_flag, may_evade, retreat_cost
from engine.ancients.pieces import PieceId
from engine.ancients.position import Position
from engine.ancients.rolls import Roll, flag_allowance, plan_roll
from engine.ancients.scoring import Scoring, results
from engine.hexes import hexes_in

_NO_RETREAT = ((0, False),)


class Odds(NamedTuple):
    """What one roll does to its target."""

    roll: Roll
    hit: float
    """The chance of at least one hit."""
    blocks: float
    """Blocks lost on average, to hits and to a blocked retreat."""
    kill: float
    retreat: float
    """The chance that it survives and leaves its hex."""
    stays: float
    leader: float
    """The chance that its attached leader falls."""


class Forecast(NamedTuple):
    """A whole attack."""

    attack: Odds
    """If the target stands."""
    back: Odds | None
    """The battle back, if it comes; its chance is ``attack.stays``."""
    evade: Odds | None
    """If the target evades, where it may."""


def roll_odds(position: Position, kind: RollKind, roller: PieceId, target: PieceId, *, evading: bool = False) -> Odds:
    roll = plan_roll(position, kind, roller, target, evading=evading)
    leader = position.leader_of(target)
    allowance = flag_allowance(position, kind, roller, target) if roll.scoring.flags else ()
    # A leader who falls in the check cancels no flag (LDR-6).
    his_flag = leader is not None and allowance[:1] == (position.pieces[leader].title,)
    strength = position.blocks[target]
    most = _most_flags(roll.scoring, strength) - len(allowance) + his_flag
    retreats = _retreats(position, roller, target, most) if most > 0 else _NO_RETREAT
    hit, blocks, kill, retreat, fall = _chances(roll.scoring, strength, len(allowance), his_flag, retreats)
    if evading or position.pieces[target].is_leader:
        retreat = 1 - kill
    return Odds(roll, hit, blocks, kill, retreat, max(1 - kill - retreat, 0), 0 if leader is None else fall)


@lru_cache(maxsize=4096)
def _most_flags(scoring: Scoring, strength: int) -> int:
    """The most flags that a unit could take and survive the hits."""
    return max((flags for hits, flags, _ in results(scoring) if hits < strength), default=0)


@lru_cache(maxsize=4096)
def _chances(
    scoring: Scoring, strength: int, ignored: int, his_flag: bool, retreats: tuple[tuple[int, bool], ...]
) -> tuple[float, float, float, float, float]:
    """The sums behind :class:`Odds`. *retreats* has what each number of accepted flags would do."""
    hit = blocks = kill = retreat = fall = 0.0
    for hits, flags, chance in results(scoring):
        if hits:
            hit += chance
        if hits >= strength:
            blocks, kill, fall = blocks + chance * strength, kill + chance, fall + chance / 6
            continue
        accepted = max(flags - ignored, 0)
        unled = 1 / 36 if hits and his_flag and flags >= ignored else 0
        for taken, share in ((accepted, chance * (1 - unled)), (accepted + 1, chance * unled))[: 1 + bool(unled)]:
            cost, moves = retreats[taken]
            lost = min(hits + cost, strength)
            blocks += share * lost
            if lost == strength:
                kill += share
            elif moves:
                retreat += share
            if lost:
                fall += share / (6 if lost == strength and not hits else 36)
    return hit, blocks, kill, retreat, fall


def _retreats(position: Position, roller: PieceId, unit: PieceId, most: int) -> tuple[tuple[int, bool], ...]:
    """For each number of flags up to *most*: the least that the retreat costs, and whether the unit leaves its hex."""
    per_flag, start = hexes_per_flag(position, roller, unit), position.hex_bit(unit)
    retreats: tuple[tuple[int, bool], ...] = _NO_RETREAT
    for flags in range(1, most + 1):
        ends, _, short = ends_back(position, unit, flags * per_flag)
        cost = min([retreat_cost(position, unit, end, short) for end in hexes_in(ends)]) if short else 0
        retreats += ((cost, ends != start),)
    return retreats


def forecast(position: Position, unit: PieceId, target: PieceId) -> Forecast:
    """Close combat if the two are adjacent, and fire if they are not. Legality is not checked."""
    if GRID.distance(position.at[unit], position.at[target]) > 1:
        return Forecast(roll_odds(position, "fire", unit, target), None, None)
    return melee_forecast(position, unit, target)


def melee_forecast(position: Position, unit: PieceId, target: PieceId) -> Forecast:
    attack = roll_odds(position, "attack", unit, target)
    if position.pieces[target].is_leader:
        return Forecast(attack, None, None)
    answers = not position.ban(target, "battle-back", enemy=unit)
    evades = may_evade(position, target, unit)
    return Forecast(
        attack,
        roll_odds(position, "battle-back", target, unit) if answers else None,
        roll_odds(position, "attack", unit, target, evading=True) if evades else None,
    )
