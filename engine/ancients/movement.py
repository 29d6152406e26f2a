"""Ordered moves (MOVE-1 to MOVE-10, ORD-7 to ORD-9, CARD-T2)."""

from typing import NamedTuple

from engine.ancients.actions import Move
from engine.ancients.board import BIT, GRID, OFF, RING, hex_name
from engine.ancients.falling_back import walk
from engine.ancients.paths import Path
from engine.ancients.pieces import PieceId
from engine.ancients.position import Position
from engine.ancients.units import HEAVY_MOUNTED, INFANTRY, LIGHT_FOOT, Profile
from engine.ancients.victory import exits
from engine.hexes import Area, Hex, hexes_in
from engine.spelling import counted, listed


class Mobility(NamedTuple):
    hexes: int
    charge: int
    """How far it may go to end beside an enemy; at least ``hexes``."""
    enters: Area
    stops: Area
    rests: Area
    """Where it may end."""


def move_fault(position: Position, piece: PieceId) -> str:
    """Why the piece may not move at all now, or nothing if it may."""
    turn, card = position.turn, position.card
    if piece not in turn.ordered:
        return "has no order"
    if card.pace == "still":
        return f"may not move under {card.title}"
    if card.moves_twice:
        if piece in turn.halted:
            return "was stopped by terrain for this turn"
        return "has made its second move" if turn.step == "second-move" and piece in turn.spent else ""
    if turn.step == "battle":
        return "may not move, because all moves come before the first battle"
    if piece in turn.spent:
        return (
            "has already moved" if piece in turn.moved else "lost its own move when a leader and a unit went together"
        )
    return ""


def _allowance(position: Position, piece: PieceId, profile: Profile) -> tuple[int, int]:
    hexes, charge, pace = profile.move, profile.charge, position.card.pace
    if pace == "line":
        hexes, charge = min(hexes, 1), 0
    elif pace == "double" and profile.type in INFANTRY:
        hexes, charge = (hexes, max(charge, 3)) if charge else (max(hexes, 2), 0)
    elif pace == "charge" and profile.type in HEAVY_MOUNTED:
        hexes = max(hexes, 3)
    if position.ground.slow & BIT[position.at[piece]]:
        hexes, charge = min(hexes, 1), 0
    if piece in position.arrived and (arrival := position.pieces[piece].arrival):
        hexes, charge = max(hexes - arrival.move_spent, 0), charge - arrival.move_spent
    return hexes, charge if charge > hexes else hexes


def mobility(position: Position, piece: PieceId) -> Mobility:
    return Mobility(*_mobility(position, piece))


def _mobility(position: Position, piece: PieceId) -> tuple[int, int, Area, Area, Area]:
    """Unnamed, since every list of moves needs it and a named tuple is slow to make."""
    who, start, ground = position.pieces[piece], position.at[piece], position.ground
    side = who.side
    units, leaders = position.units[side], position.leaders[side]
    closed = position.units[1 - side] | position.leaders[1 - side] | ground.barred[who.type]
    if who.bans_on:
        closed |= position.banned_area(piece, "move", "enter")
    if ground.walls:
        closed |= ground.walls & ~RING[start]
    stops = ground.stops[who.type]
    if who.is_leader:
        taken = leaders
    else:
        if lone := leaders & ~units:
            stops |= lone
            closed |= lone if start in position.leader_at else 0
        if not (position.card.through_friends and who.type in LIGHT_FOOT):
            closed |= units
        taken = units
    hexes, charge = _allowance(position, piece, position.profile(piece))
    return hexes, charge, GRID.area ^ closed, stops, GRID.area ^ (closed | taken)


class Survey:
    """Where a piece could go from where it stands, and by which hexes."""

    __slots__ = ("ends", "hexes", "rings", "stops")

    def __init__(self, position: Position, piece: PieceId) -> None:
        hexes, charge, enters, stops, rests = _mobility(position, piece)
        self.hexes, self.stops = hexes, stops
        start = position.at[piece]
        ring = reached = RING[start] & enters if charge else 0
        self.rings = rings = [ring]
        """The hexes first reached by one step, by two, and so on."""
        while len(rings) < charge:
            ring = GRID.around(ring & ~stops) & enters & ~(reached | BIT[start])
            rings.append(ring)
            reached |= ring
        if charge > hexes:
            reached &= sum(rings[:hexes]) | _contact(position, piece)
        self.ends: Area = reached & rests

    def path_to(self, to: Hex) -> Path:
        """The hexes of a shortest move that ends there, or none if no steps lead to it."""
        path: Path = ()
        for ring in self.rings[::-1]:
            if path:
                path = ((ring & RING[path[0]] & ~self.stops).bit_length() - 1, *path)
            elif ring & BIT[to]:
                path = (to,)
        return path


def _contact(position: Position, piece: PieceId) -> Area:
    enemy = 1 - position.pieces[piece].side
    return GRID.around(position.units[enemy] | position.leaders[enemy])


def reach(position: Position, piece: PieceId) -> Area:
    """Every hex where a move by the piece could end."""
    return Survey(position, piece).ends


def may_exit(position: Position, piece: PieceId, survey: Survey | None = None) -> bool:
    return bool(exits(position, piece) and shortest_path(position, piece, OFF, survey))


def shortest_path(position: Position, piece: PieceId, to: Hex, survey: Survey | None = None) -> Path:
    """As :meth:`Survey.path_to`, for an exit too. A *survey* at hand spares making one."""
    survey = survey or Survey(position, piece)
    if to != OFF:
        return survey.path_to(to)
    doors = 0 if position.ban(piece, "move") else exits(position, piece)
    if survey.hexes and doors & position.hex_bit(piece):
        return (OFF,)
    for ring in survey.rings[: max(survey.hexes - 1, 0)]:
        for door in hexes_in(ring & doors & ~survey.stops):
            return (*survey.path_to(door), OFF)
    return ()


def path_fault(position: Position, move: Move) -> str:
    """Why the piece may not go that way, or nothing if it may."""
    piece, to = move.piece, move.to
    if to == position.at[piece]:
        return "must end its move in another hex"
    moves = mobility(position, piece)
    path = (*move.via, to) if move.via else shortest_path(position, piece, to)
    if path:
        return _step_fault(position, piece, moves, path)
    if to == OFF:
        return "cannot leave the board from there"
    if not moves.enters >> to & 1:
        return _closed(position, piece, to)
    ends = [hex_name(hex_) for hex_ in hexes_in(reach(position, piece))]
    legal = (listed(ends, "or") or "no hex") if len(ends) <= 18 else f"{len(ends)} hexes"
    return f"has no way to {hex_name(to)} within {_how_far(position, piece, moves)}. It can reach {legal}"


def _how_far(position: Position, piece: PieceId, moves: Mobility) -> str:
    hexes = counted(moves.charge, "hex", "hexes")
    for terrain in position.ground.at[position.at[piece]]:
        if terrain.slow:
            return f"{hexes} from the {terrain.name}"
    return f"{hexes} under {position.card.title}" if position.card.pace else hexes


def _step_fault(position: Position, piece: PieceId, moves: Mobility, path: Path) -> str:
    at, last = position.at[piece], path[-1]
    if len(path) > (moves.hexes if last == OFF else moves.charge):
        return f"may move only {_how_far(position, piece, moves)}"
    for step, to in enumerate(path):
        if step and moves.stops >> at & 1:
            return f"must stop at {hex_name(at)}"
        if to == OFF:
            return "" if exits(position, piece) >> at & 1 else "cannot leave the board from there"
        if to not in GRID.neighbours[at]:
            return f"cannot step from {hex_name(at)} to {hex_name(to)}: name every hex of the path, or only the last"
        if not moves.enters >> to & 1 or (step and position.ground.walls >> to & 1):
            return _closed(position, piece, to)
        at = to
    if not moves.rests >> last & 1:
        return f"cannot end at {hex_name(last)}, which is taken"
    if len(path) > moves.hexes and not _contact(position, piece) >> last & 1:
        return f"may move {len(path)} hexes only in a charge that ends beside an enemy"
    return ""


def _closed(position: Position, piece: PieceId, to: Hex) -> str:
    who, other = position.pieces[piece], position.piece_at(to)
    if title := position.ban(piece, "move", to) or position.ban(piece, "enter", to):
        return f"may not move to {hex_name(to)} (special rule: {title})"
    for terrain in position.ground.at[to]:
        if who.type in terrain.barred:
            return f"cannot enter the {terrain.name} at {hex_name(to)}"
    if other is None:
        return f"can climb the wall at {hex_name(to)} only with its first step"
    return f"cannot enter {hex_name(to)}, which holds {position.pieces[other].title}"


def make_move(position: Position, move: Move, survey: Survey | None = None) -> None:
    piece, turn = move.piece, position.turn
    if move.via or move.to in GRID.neighbours[position.at[piece]]:
        path = (*move.via, move.to)
    else:
        path = shortest_path(position, piece, move.to, survey)
    if turn.step != "second-move" and (turn.step == "battle" or piece in turn.spent):  # CARD-X8
        turn.step, turn.spent, turn.ordering = "second-move", (), False
    turn.spent += (piece,)
    if (leader := position.leader_of(piece)) is not None:
        turn.spent += (leader,)
    if (joined := position.piece_at(move.to)) is not None:
        turn.spent += (joined,)
    turn.moved += (piece,)
    if move.to != OFF:
        _limit_battle(position, piece, len(path))
        enter(position, piece, move.to)
    walk(position, piece, "move", path)


def _limit_battle(position: Position, piece: PieceId, hexes: int) -> None:
    """MOVE-6 and MOVE-7."""
    profile, turn = position.profile(piece), position.turn
    doubled = position.card.pace == "double" and profile.type in INFANTRY
    if hexes > profile.attack_after and not doubled:
        turn.no_attack += (piece,)
    if hexes > profile.fire_after:
        turn.no_fire += (piece,)
    if profile.charge and hexes > _allowance(position, piece, profile)[0]:
        turn.charging += (piece,)


def enter(position: Position, piece: PieceId, to: Hex) -> None:
    """Note what the terrain that a piece enters does to the rest of its turn (TER-1, TER-6)."""
    turn, type_ = position.turn, position.pieces[piece].type
    for terrain in position.ground.at[to]:
        if type_ in terrain.stops:
            turn.halted += (piece,)
        if type_ in terrain.no_battle:
            turn.no_attack += (piece,)
            turn.no_fire += (piece,)
        if terrain.mire:
            turn.ordering = False  # Orders are all given before any die is seen (ORD-1).
