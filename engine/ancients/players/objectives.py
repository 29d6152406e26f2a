"""What a scenario's objectives make each hex worth to each piece."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.ancients.board import OFF
from engine.ancients.pieces import PieceId
from engine.ancients.players.arrays import HEXES, Reals, marked
from engine.ancients.players.strides import distances
from engine.ancients.players.worth import VICTORY
from engine.ancients.position import Position
from engine.ancients.selection import Rule
from engine.ancients.victory import objective_area, objective_key, occupied
from engine.ancients.vocabulary.happenings import Objective
from engine.game import SIDES, Side
from engine.hexes import Area, Hex, area, hexes_in

DENIAL = 0.4
"""The share of a prize that is gained by keeping the enemy from it."""
PULL = 0.55
"""The share of a prize that is gained by standing next to it."""
FADING = 0.8
"""What is left of that with each further hex."""
GUARDED = 4
"""A prize needs no guard while the enemy is further from it than this."""


class Prize(NamedTuple):
    hexes: Area
    worth: float
    """Of each hex."""
    pieces: frozenset[PieceId]
    """Those who can score it."""
    runners: frozenset[PieceId]
    """The few of them who should make for it, while the rest fight."""
    free: Area
    """The hexes that they should make for."""
    exit: bool = False


class Prizes:
    def __init__(self, position: Position) -> None:
        self.position = position
        self.by_side: tuple[list[Prize], list[Prize]] = ([], [])
        for index, rule in enumerate(position.battle.objectives):
            for side in SIDES:
                if prize := _prize(position, index, rule, side):
                    self.by_side[side].append(prize)
                    if denial := _denial(position, prize, 1 - side):
                        self.by_side[1 - side].append(denial)

    def holdings(self, pieces: Sequence[PieceId]) -> Reals:
        """By piece and hex, what the piece would give up with that hex."""
        table = np.zeros((len(pieces), HEXES), np.float32)
        for prize in (*self.by_side[0], *self.by_side[1]):
            if not prize.exit:
                table[[piece in prize.pieces for piece in pieces]] += prize.worth * marked(prize.hexes)
        return table

    def value(self, piece: PieceId, at: Hex) -> float:
        """Of standing there, or of marching ``OFF``."""
        total = 0.0
        for prize in self.by_side[self.position.pieces[piece].side]:
            if piece not in prize.pieces:
                continue
            if prize.exit if at == OFF else prize.hexes >> at & 1 and not prize.exit:
                total += prize.worth
            elif piece in prize.runners and at != OFF:
                steps = int(distances(prize.free, self.position.impassable(piece))[at]) + prize.exit
                total += prize.worth * PULL * FADING ** (steps - 1)
        return total


def _prize(position: Position, index: int, rule: Rule[Objective], side: Side) -> Prize | None:
    objective, hexes = rule.clause, objective_area(position, rule, side)
    pieces = frozenset(piece for piece in position.on_board(side) if piece in rule.who.ids)
    banners = VICTORY if objective.wins else objective.banners
    scored = position.scored.get(objective_key(index, side), 0)
    wanted = objective.need or (-(-objective.most // max(banners, 1)) if objective.most else hexes.bit_count())
    if objective.kind in ("capture", "exit") and scored >= (objective.most or (banners if objective.need else 99)):
        return None
    if objective.kind == "capture":
        hexes &= ~area(hex_ for each in SIDES for hex_ in position.taken.get(objective_key(index, each), ()))
    if not (pieces and hexes):
        return None
    own = area(occupied(position, rule, side)) & hexes
    worth = banners / (objective.need or 1)
    if objective.kind == "majority":
        wanted = len(occupied(position, rule, 1 - side)) + 1
        worth = banners / (1 + abs(own.bit_count() - wanted + 0.5))
    if objective.kind == "exit":
        return Prize(hexes, worth, pieces, _nearest(position, pieces, hexes, max(wanted, 2)), hexes, exit=True)
    missing = wanted - own.bit_count()
    if missing < 0:  # More than enough are there, so that each is worth little.
        worth /= 1 - 2 * missing
    others = frozenset(piece for piece in pieces if not own & position.hex_bit(piece))
    return Prize(hexes, worth, pieces, _nearest(position, others, hexes & ~own, missing + (missing > 0)), hexes & ~own)


def _denial(position: Position, prize: Prize, side: Side) -> Prize | None:
    """The hexes of the enemy's prize that it holds or threatens, as a prize for the side that would stop it."""
    steps = distances(area(position.at[piece] for piece in prize.pieces), 0)
    hexes = area(hex_ for hex_ in hexes_in(prize.hexes) if steps[hex_] <= GUARDED)
    if prize.exit or not hexes:
        return None
    units = frozenset(piece for piece in position.on_board(side) if not position.pieces[piece].is_leader)
    free = hexes & ~position.units[side]
    others = frozenset(unit for unit in units if not hexes & position.hex_bit(unit))
    return Prize(hexes, prize.worth * DENIAL, units, _nearest(position, others, free, free.bit_count()), free)


def _nearest(position: Position, pieces: frozenset[PieceId], goals: Area, count: int) -> frozenset[PieceId]:
    """The units that could be there soonest, and never more than four."""

    def turns(unit: PieceId) -> float:
        return int(distances(goals, position.impassable(unit))[position.at[unit]]) / (position.profile(unit).move + 1)

    units = sorted(piece for piece in pieces if not position.pieces[piece].is_leader) or sorted(pieces)
    return frozenset(sorted(units, key=turns)[: min(count, 4)] if goals and count > 0 else ())
