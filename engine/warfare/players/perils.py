"""Each unit's situation as a row of numbers. They speak of odds and distances, so they fit any troops and table."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.warfare import victory
from engine.warfare.combat import expected_hits, opponent
from engine.warfare.players.prospects import Prospects
from engine.warfare.position import DISORDERED, FRAGMENTED, Position, Unit

Reals: TypeAlias = NDArray[np.float32]

SIGHT = 6
"""Units as far apart as this do not bear on each other."""


def time_left(position: Position) -> tuple[float, ...]:
    """How near the end is, by the clock and by the breaking of an army."""
    turns = position.field.scenario.turns - position.turn
    return 0.5**turns, 0.8**turns, 0.5 ** max(victory.to_break(position) - 1, 0)


def perils(prospects: Prospects, time: tuple[float, ...]) -> Reals:
    """A row for each unit, in the position's order."""
    position = prospects.position
    units = [*position.units.values()]
    dangers = _dangers(prospects)
    rows = [(*time, *_state(position, unit), *_fight(prospects, unit), *dangers[unit.id]) for unit in units]
    return np.hstack([np.array(rows, np.float32), _company(position, units)])


def might(unit: Unit) -> float:
    """About 1 for good heavy foot."""
    troop = unit.troop
    dice = min(troop.weapon.stands[unit.disorder], unit.stands) * troop.weapon.dice
    tenths = troop.strength + troop.weapon.bonus[1] - unit.disorder - 1  # Against light armour.
    return expected_hits(dice, tenths) * (1 + troop.armour / 4) / 4


def _state(position: Position, unit: Unit) -> tuple[float, ...]:
    field, troop = position.field, unit.troop
    return (
        unit.disorder == DISORDERED,
        unit.disorder == FRAGMENTED,
        troop.formed,
        troop.gait == "skirmish-foot",
        troop.gait == "close-foot",
        troop.arm != "foot",
        unit.column,
        might(unit),
        troop.armour / 2,
        min(1, 4 / unit.figures),
        unit.at in field.slope_hexes,
        field.is_summit(unit.at),
        position.is_led(unit),
    )


def _fight(prospects: Prospects, unit: Unit) -> tuple[float, ...]:
    """How its round and its opponent's should go, and what help could come."""
    if not unit.foes:
        return (0,) * 12
    position, fights = prospects.position, prospects.fights
    foe = opponent(position, unit)
    _, hits, beaten, hemmed = fights.get(unit.id, (unit, 0, 0, False))
    wins = fights[foe.id].beaten
    return (
        1,
        len(unit.foes) > 1,
        min(1, hits / unit.figures),
        beaten,
        beaten * (unit.disorder + hemmed == DISORDERED),
        beaten * (unit.disorder + hemmed >= FRAGMENTED),
        wins,
        wins * (foe.disorder == DISORDERED),
        wins * (foe.disorder == FRAGMENTED),
        might(foe),
        beaten * might(foe),
        sum([threat.enemy is foe and threat.duel.win * (1 + threat.sure) / 2 for threat in prospects.threats]),
    )


def _dangers(prospects: Prospects) -> dict[int, list[float]]:
    """The charges that each unit could suffer or make next turn, and the missiles that it faces now."""
    rows = {id_: [0.0] * 9 for id_ in prospects.position.units}
    worst, attackers, best, free_blow, missiles = range(4, 9)
    for unit, enemy, duel, sure in prospects.threats:
        theirs, ours, reach = rows[enemy.id], rows[unit.id], (1 + sure) / 2
        theirs[2 * duel.frontal + sure] += duel.win
        theirs[worst] = max(theirs[worst], duel.win * reach)
        theirs[attackers] += reach / 2
        ours[best] = max(ours[best], duel.win * reach)
        ours[free_blow] = max(ours[free_blow], bool(enemy.foes) * reach)
    for target, hits in prospects.shots:
        rows[target.id][missiles] += min(1, hits / target.figures)
    return rows


def _sort(unit: Unit) -> tuple[float, ...]:
    free = unit.troop.formed and not unit.foes
    return free, free * might(unit), bool(unit.foes) * might(unit), unit.column, not unit.troop.formed


def _company(position: Position, units: list[Unit]) -> Reals:
    """Enemies and friends of each sort, weighed by how near they are, how soon they could come, and who is higher."""
    place, heights = position.field.grid.place, position.field.heights
    where = np.array([(*place(unit.at), heights[unit.at], unit.side) for unit in units], np.float32)
    paces = np.array([unit.pace.hexes for unit in units], np.float32)
    up, across, climb, hostile = (where[:, None] - where).transpose(2, 0, 1)
    distance = np.maximum(abs(up), (abs(up) + abs(across)) / 2)
    near = np.maximum(1 - distance / SIGHT, 0) * (distance > 0)
    soon = np.clip(2 - (distance - 1) / (paces + 0.5), 0, 1) * (near > 0) / 2
    weights = np.array([near, 2 * near**3, soon, near * np.sign(climb)])
    sorts = np.array([_sort(unit) for unit in units], np.float32)
    sums: Reals = np.concatenate([weights * (hostile != 0), weights * (hostile == 0)]) @ sorts
    return sums.transpose(1, 0, 2).reshape(len(units), -1)
