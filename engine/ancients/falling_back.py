"""What follows a loss or a flag: leaders' checks, retreats, evades, flights and marsh rolls.

They are one module because each can lead to the others.
"""

from dataclasses import dataclass
from typing import Literal

from engine.ancients.actions import Action, Retreat
from engine.ancients.board import GRID, OFF, RING, hex_name
from engine.ancients.doctrine import choice
from engine.ancients.events import Cause, Moved, MoveKind
from engine.ancients.judgement import best_path
from engine.ancients.losses import leave, remove_blocks, risk
from engine.ancients.paths import Path, Ways, blockers, flights, hazards, retreat_cost, ways_back
from engine.ancients.pieces import PieceId
from engine.ancients.position import Position
from engine.ancients.rolls import usual_dice
from engine.ancients.steps import Question, Step
from engine.ancients.triggers import cue, listens
from engine.ancients.victory import count_exit, judge
from engine.game import Refusal, Side
from engine.hexes import Hex, area
from engine.spelling import listed


def hurt(position: Position, victims: list[PieceId], blocks: int, cause: Cause) -> None:
    """Take blocks from each victim at the same instant, then check their leaders (LDR-2)."""
    if not blocks:
        return
    leaders = [position.leader_of(victim) for victim in victims]
    for victim in victims:
        remove_blocks(position, victim, blocks, cause)
    judge(position)
    position.push(*(LeaderCheck(leader) for leader in leaders if leader is not None))


@dataclass(frozen=True)
class LeaderCheck(Step):
    """LDR-3 to LDR-5."""

    leader: PieceId

    def run(self, position: Position) -> None:
        at = position.at[self.leader]
        alone = at not in position.unit_at
        if self.leader not in position.checked:
            position.checked += (self.leader,)
            dice = 1 if alone else 2
            hurt(position, [self.leader], risk(position, self.leader, at, dice, "check", needed=dice), "check")
        if alone:
            position.push(FallBack(self.leader, "flight"))


@dataclass(frozen=True)
class FallBack(Question):
    """Which way a unit retreats or evades, or a lone leader flees."""

    piece: PieceId
    kind: Literal["retreat", "evade", "flight"]
    owed: int = 0
    goal: Hex | None = None
    """Where an evader was told to go, before the roll."""

    def side(self, position: Position) -> Side:
        return position.pieces[self.piece].side

    def ways(self, position: Position) -> Ways:
        if self.kind == "flight":
            return Ways(flights(position, self.piece), 0)
        return ways_back(position, self.piece, self.owed, evading=self.kind == "evade")

    def options(self, position: Position) -> list[Action]:
        return [Retreat(path) for path in self._different(position, self.ways(position).paths)]

    def _different(self, position: Position, paths: list[Path]) -> list[Path]:
        """One path for each end and set of risks on the way."""
        risky = hazards(position, self.piece)
        kinds = {(path[-1:], *(h for h in path if h != OFF and risky >> h & 1)): path for path in reversed(paths)}
        return sorted(kinds.values())

    def run(self, position: Position) -> bool:
        if position.at[self.piece] == OFF:
            return False
        paths, short = self.ways(position)
        if not paths:
            hurt(position, [self.piece], 1, "trapped")  # LEV-5
            return False
        chosen = [path for path in paths if path[-1:] == (self.goal,)]
        if not chosen and choice(position, "retreat", self.piece) == "ask" and self._different(position, paths)[1:]:
            return True
        self._go(position, best_path(position, self.piece, chosen or paths), short)
        return False

    def wanted(self, position: Position) -> str:
        ends = listed(map(hex_name, sorted({path[-1] for path in self.ways(position).paths})), "or")
        verb = "flee" if self.kind == "flight" else self.kind
        return f"{position.describe(self.piece)} must {verb}. Answer with retreat and a path, or its last hex: {ends}."

    def checked(self, position: Position, action: Action) -> Action:
        if isinstance(action, Retreat):
            given = action.path[1:] if action.path[0] == position.at[self.piece] else action.path
            paths = self.ways(position).paths
            if given in paths:
                return Retreat(given)
            if matching := [path for path in paths if path[-1:] == given]:
                return Retreat(best_path(position, self.piece, matching))
        raise Refusal(self.wanted(position))

    def answer(self, position: Position, action: Action) -> None:
        assert isinstance(action, Retreat)
        self._go(position, action.path, self.ways(position).short)

    def _go(self, position: Position, path: Path, short: int) -> None:
        if self.kind == "retreat" and short:
            position.push(FallShort(self.piece, short))
        if path:
            walk(position, self.piece, self.kind, path)


@dataclass(frozen=True)
class FallShort(Step):
    """The price of the hexes that a retreat could not make (RET-5, RAMP-6, RAMP-8)."""

    unit: PieceId
    short: int

    def run(self, position: Position) -> None:
        if (at := position.at[self.unit]) == OFF:
            return
        if cost := retreat_cost(position, self.unit, at, self.short):
            hurt(position, [self.unit], cost, "retreat")
        else:
            hurt(
                position,
                own_side_first(position, self.unit, blockers(position, self.unit, at)),
                self.short,
                "crushed",
            )


def own_side_first(position: Position, elephant: PieceId, victims: list[PieceId]) -> list[PieceId]:
    side = position.pieces[elephant].side
    return sorted(victims, key=lambda piece: (position.pieces[piece].side != side, position.at[piece]))


def walk(position: Position, piece: PieceId, kind: MoveKind, path: Path) -> None:
    """Send a piece, and any leader with it, along a legal path."""
    leaves = path[-1] == OFF
    trodden = (position.at[piece],) + (path[:-1] if leaves else path)
    if len(trodden) > 1:
        position.events.append(Moved(piece, kind, trodden))
    if (risky := hazards(position, piece)) and risky & area(trodden):
        Walk(piece, kind, path, trodden[-1]).run(position)
    else:
        _arrive(position, piece, kind, trodden[-1], leaves=leaves)


@dataclass(frozen=True)
class Walk(Step):
    """The rest of a path. It breaks off at each roll on the way, for what that may cause (TER-9, LEV-6)."""

    piece: PieceId
    kind: MoveKind
    path: Path
    last: Hex
    """The last hex of the board that it will enter."""

    def run(self, position: Position) -> None:
        if position.at[self.piece] == OFF:
            return
        risky = hazards(position, self.piece)
        for done, hex_ in enumerate(self.path, 1):
            if hex_ != OFF and risky >> hex_ & 1:
                position.push(Walk(self.piece, self.kind, self.path[done:], self.last))
                self._brave(position, hex_)
                return
        _arrive(position, self.piece, self.kind, self.last, leaves=self.path[-1:] == (OFF,))

    def _brave(self, position: Position, at: Hex) -> None:
        piece, other = self.piece, position.piece_at(at)
        if other is None or at == self.last:
            _set_down(position, piece, at)
        if position.ground.mire >> at & 1:
            hurt(position, [piece], risk(position, piece, at, 1, "marsh"), "marsh")
        guard = position.unit_at.get(at)
        if guard is not None and position.pieces[guard].side != position.pieces[piece].side and position.blocks[piece]:
            dice = usual_dice(position, "attack", guard, piece)
            hurt(position, [piece], risk(position, piece, at, dice, "escape"), "escape")


def _set_down(position: Position, piece: PieceId, at: Hex) -> None:
    alone, leader = position.pieces[piece].is_leader, position.leader_of(piece)
    if at in position.leader_at and (alone or leader is not None):
        return  # Only passing through, on the way off the board.
    if alone or at not in position.unit_at:
        position.put(piece, at)
        if leader is not None:
            position.put(leader, at)


def _arrive(position: Position, piece: PieceId, kind: MoveKind, last: Hex, *, leaves: bool) -> None:
    if leaves:
        for goer in [each for each in (position.leader_of(piece), piece) if each is not None]:
            if kind == "move":
                count_exit(position, goer, last)
            leave(position, goer, kind, last)
    else:
        _set_down(position, piece, last)
        if kind == "evade" and position.pieces[piece].type == "war-machine":
            leave(position, piece, "evade", last)  # EVD-8
        elif kind in ("move", "advance") and position.battle.cues:
            _give_cues(position, piece)
    judge(position)


def _give_cues(position: Position, piece: PieceId) -> None:
    cue(position, "moved", piece=piece)
    who = position.pieces[piece]
    enemies = RING.get(position.at[piece], 0) & (position.units[1 - who.side] | position.leaders[1 - who.side])
    if enemies and not who.is_leader and listens(position, "approached"):
        for hex_ in GRID.neighbours[position.at[piece]]:
            other = position.piece_at(hex_)
            if other is not None and position.pieces[other].side != who.side:
                cue(position, "approached", piece=other)
