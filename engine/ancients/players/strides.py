"""Where a piece can go, and from which of those hexes it could still fight."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from engine.ancients.board import GRID, RING
from engine.ancients.ground import Ground
from engine.ancients.movement import Mobility, mobility
from engine.ancients.pieces import PieceId
from engine.ancients.players.arrays import FAR, Ints, marked
from engine.ancients.position import Position
from engine.ancients.units import INFANTRY
from engine.hexes import Area, Hex, area, hexes_in

SAFE = 4
"""A skirmisher gains little by running further than this from the enemy."""


class Strides(NamedTuple):
    ends: Area
    attack_from: Area
    fire_from: Area
    charges: Area
    """Where it would then have to attack."""


def _waves(start: Area, enters: Area, stops: Area = 0) -> Iterator[Area]:
    """The hexes first reached by one step, by two, and so on."""
    seen, wave = start, GRID.around(start) & enters & ~start
    while wave:
        yield wave
        seen |= wave
        wave = GRID.around(wave & ~stops) & enters & ~seen


@lru_cache(maxsize=512)
def distances(goals: Area, barred: Area) -> Ints:
    """The steps from each hex to the nearest goal. Where no way leads round what is barred, as the crow flies."""
    steps = distances(goals, 0).copy() if barred else np.where(marked(GRID.area), FAR, 0).astype(np.int8)
    for count, wave in enumerate((goals, *_waves(goals, GRID.area & ~barred))):
        steps[marked(wave)] = count
    return steps


@lru_cache(maxsize=512)
def no_battle(ground: Ground, type_: str) -> Area:
    return area(hex_ for hex_ in ground.tiles if any(type_ in terrain.no_battle for terrain in ground.at[hex_]))


def strides(position: Position, piece: PieceId, moves: Mobility) -> Strides:
    """Under the card being carried out, if there is one. The script checks each move with the rules."""
    profile, enemy = position.profile(piece), 1 - position.pieces[piece].side
    doubled = position.card.pace == "double" and profile.type in INFANTRY
    ends = attack_from = fire_from = charges = 0
    waves = _waves(position.hex_bit(piece), moves.enters, moves.stops)
    for steps, wave in zip(range(1, moves.charge + 1), waves, strict=False):
        if steps > moves.hexes:
            wave &= GRID.around(position.units[enemy] | position.leaders[enemy])
            charges |= wave
        ends |= wave
        attack_from |= wave if doubled or steps <= profile.attack_after else 0
        fire_from |= wave if profile.range and steps <= profile.fire_after else 0
    ready = moves.rests & ~no_battle(position.ground, profile.type)
    return Strides(ends & moves.rests, attack_from & ready, fire_from & ready, charges)


def in_footsteps(position: Position, unit: PieceId, moves: Mobility) -> Strides:
    """The steps into neighbouring hexes that friends would first have to leave."""
    friends = RING[position.at[unit]] & position.units[position.pieces[unit].side]
    friends &= ~(position.impassable(unit) | position.banned_area(unit, "move"))
    hexes = min(moves.hexes, 1)
    return strides(position, unit, Mobility(hexes, hexes, friends, 0, friends))


def refuge(position: Position, unit: PieceId, start: Hex) -> Hex:
    """A likely end for a second move from that hex: out of the enemy's reach, and if it can be, where it began."""
    moves, side = mobility(position, unit), position.pieces[unit].side
    home, gaps = position.at[unit], distances(position.units[1 - side], 0)
    halted = unit in position.turn.halted or (start != home and moves.stops >> start & 1)
    waves = islice(_waves(1 << start, moves.enters | 1 << home, moves.stops), 0 if halted else moves.hexes)
    ends = hexes_in(sum(waves) & (moves.rests | 1 << home) | 1 << start)
    return max(ends, key=lambda to: (min(gaps[to], SAFE), to == home, (RING[to] & position.units[side]).bit_count()))
