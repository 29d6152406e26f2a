"""The ways back toward a baseline: retreats, evades and a leader's flight (RET, EVD and LEV)."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from engine.ancients.board import BASELINES, BIT, OFF, REAR, behind
from engine.ancients.pieces import PieceId
from engine.ancients.position import Position
from engine.ancients.rolls import frightens_horses
from engine.ancients.units import HORSES
from engine.game import BOTTOM, TOP, Side
from engine.hexes import Area, Hex

Path: TypeAlias = tuple[Hex, ...]
"""The hexes entered, in order."""

EVADE_HEXES = 2
FLIGHT_HEXES = 3


class Ways(NamedTuple):
    paths: list[Path]
    short: int
    """The hexes owed that none of them can make."""


def homeward(position: Position, piece: PieceId) -> Side:
    """The side toward whose baseline the piece falls back."""
    edge = position.profile(piece).retreat_to
    return position.pieces[piece].side if edge is None else BOTTOM if edge == "bottom" else TOP


def hexes_per_flag(position: Position, roller: PieceId, unit: PieceId) -> int:
    """RET-1 and RET-3."""
    profile = position.profile(unit)
    return profile.retreat + (profile.type in HORSES and frightens_horses(position, roller))


def ends_back(position: Position, unit: PieceId, owed: int, *, evading: bool = False) -> tuple[Area, Area, int]:
    """Where a unit may end, the hexes that it may pass, and how far short it falls (RET-4 to RET-8, EVD-5, EVD-6)."""
    who, start, home = position.pieces[unit], position.at[unit], homeward(position, unit)
    closed = position.units[0] | position.units[1] | position.leaders[1 - who.side] | position.impassable(unit)
    if "retreat" in who.bans_on and not evading:
        closed |= position.banned_area(unit, "retreat")
    leaders, led = position.leaders[who.side], start in position.leader_at
    row = farthest = BIT[start]
    short, passed, joined, short_of_joining = owed, 0, 0, 0
    while owed and (row := behind(home, row) & ~closed):
        owed -= 1
        met = row & leaders
        if row != met:
            farthest, short = row ^ met, owed
        if met and not led:  # A unit with no leader stops where it meets one. One with a leader must pass on.
            row, joined, short_of_joining = row ^ met, joined | met, owed
        passed |= row
    if not (joined and short):
        return joined | farthest, passed, short
    # A short evade costs nothing, so only a longer path can rule it out.
    return joined | farthest if evading and short_of_joining == short else joined, passed, 0


def ways_back(position: Position, unit: PieceId, owed: int, *, evading: bool = False) -> Ways:
    """Every path to one of :func:`ends_back`. Those that end with a leader come first."""
    ends, passed, short = ends_back(position, unit, owed, evading=evading)
    start, rear = position.at[unit], REAR[homeward(position, unit)]
    if ends == BIT[start]:
        return Ways([()], short)
    paths: list[Path] = []
    going: list[Path] = [()]
    for path in going:  # It grows as it is read.
        for to in rear[path[-1] if path else start]:
            if ends & BIT[to]:
                paths.append((*path, to))
            if passed & BIT[to]:
                going.append((*path, to))
    return Ways(sorted(paths, key=lambda path: path[-1] not in position.leader_at), short)


def may_evade(position: Position, unit: PieceId, attacker: PieceId) -> bool:
    """EVD-1 and EVD-2."""
    nimble = position.pieces[attacker].type in position.profile(unit).evades
    if not nimble or position.ban(unit, "evade", enemy=attacker):
        return False
    ends, _, _ = ends_back(position, unit, EVADE_HEXES, evading=True)
    return ends != position.hex_bit(unit)


def why_no_evade(position: Position, unit: PieceId, attacker: PieceId) -> str:
    """The reason, for a unit that :func:`may_evade` turns down."""
    if position.pieces[attacker].type not in position.profile(unit).evades:
        return f"may not evade {position.profile(attacker).label.lower()}"
    if title := position.ban(unit, "evade", enemy=attacker):
        return f"may not evade (special rule: {title})"
    return "cannot evade, because no hex behind it is open"


def flights(position: Position, leader: PieceId) -> list[Path]:
    """Every evade open to a leader (LEV-1 to LEV-9). One that leaves the board ends with ``OFF``."""
    side, home = position.pieces[leader].side, homeward(position, leader)
    closed = position.impassable(leader)
    taken = position.units[1 - side] | position.leaders[0] | position.leaders[1]

    def onward(path: Path, at: Hex) -> Iterator[Path]:
        if path and not taken >> at & 1:
            yield path
        if len(path) < FLIGHT_HEXES:
            if BASELINES[home] >> at & 1:
                yield (*path, OFF)
            for to in REAR[home][at]:
                if not closed >> to & 1:
                    yield from onward((*path, to), to)

    return list(onward((), position.at[leader]))


def hazards(position: Position, piece: PieceId) -> Area:
    """The hexes where a piece that passes must face a roll."""
    who = position.pieces[piece]
    return position.ground.mire | (position.units[1 - who.side] if who.is_leader else 0)


def blockers(position: Position, elephant: PieceId, at: Hex) -> list[PieceId]:
    """Those whom an elephant crushes when its retreat stops there (RAMP-6, RAMP-7)."""
    side, closed = position.pieces[elephant].side, position.impassable(elephant)
    behind = (position.piece_at(to) for to in REAR[homeward(position, elephant)][at] if not closed >> to & 1)
    pieces = (position.pieces[piece] for piece in behind if piece is not None)
    return [piece.id for piece in pieces if not (piece.is_leader and piece.side == side)]


def retreat_cost(position: Position, unit: PieceId, end: Hex, short: int) -> int:
    """The blocks that a unit loses for a retreat that ends there, this many hexes short (RET-5)."""
    if not short or (position.pieces[unit].type == "elephant" and blockers(position, unit, end)):
        return 0
    cornered = position.profile(unit).destroyed_at_edge and BASELINES[homeward(position, unit)] >> end & 1
    return position.blocks[unit] if cornered else short
