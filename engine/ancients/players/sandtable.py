"""A copy of the position on which pieces are pushed about, and attacks are tried without dice.

Every roll comes from the rules' own :func:`plan_roll`, so special rules are felt here without being named.
Pieces that would fight alike share a :class:`Stance`, and each answer is kept for the one decision.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from typing import Literal, NamedTuple, TypeAlias

from engine.ancients.board import GRID, OFF, REAR, RING
from engine.ancients.events import RollKind
from engine.ancients.paths import hexes_per_flag, homeward
from engine.ancients.pieces import PieceId
from engine.ancients.players.exchanges import Blow, Duel, Stake, Strengths, exchange, worth
from engine.ancients.players.objectives import Prizes
from engine.ancients.players.style import Style
from engine.ancients.position import Position
from engine.ancients.rolls import flag_allowance, plan_roll
from engine.ancients.scoring import Scoring
from engine.ancients.state import Turn
from engine.ancients.units import ANY
from engine.game import Side
from engine.hexes import Area, Hex, area, hexes_in

GROUND = 0.03
"""What a unit loses by being driven from an ordinary hex."""
DEEPEST_RETREAT = 4
"""A unit with this much room behind it is taken to have enough."""

Mode: TypeAlias = Literal["attack", "fire", "moving-fire"]


class Footing(NamedTuple):
    """How a piece stands, as far as a combat can tell."""

    kind: int
    blocks: int
    terrain: tuple[str, ...]
    helped: bool
    """Whether a leader is in its hex or next to it."""
    supported: bool
    room: int
    stake: Stake


@dataclass(slots=True, eq=False)
class Siege:
    """What some attacks on one target should have done, and where each further attack leads."""

    gain: float
    kill: float
    stays: Strengths
    further: "dict[Stroke, Siege]" = field(default_factory=dict)

    @property
    def presence(self) -> float:
        """How much of the target is left to strike back in its own turn."""
        return (1 - self.kill + sum(chance for _, chance in self.stays)) / 2


@dataclass(slots=True, eq=False)
class Stance:
    footing: Footing
    unharmed: Siege
    duels: "dict[Stroke, Duel | None]" = field(default_factory=dict)


Stroke: TypeAlias = tuple[Stance, Mode, int, int]
"""The attacker's stance, how it fights, its card's dice, and its bearing where a rampart makes that matter."""


class Thrust(NamedTuple):
    """One attack that a unit could make."""

    unit: PieceId
    origin: Hex
    target: Hex
    stroke: Stroke


class SandTable:
    def __init__(self, position: Position, style: Style) -> None:
        self.start = position
        self.style = style
        self.position = position.copy()
        self.position.turn = Turn(position.turn.side)
        self.prizes = Prizes(position)
        self._shifted: Mapping[PieceId, Hex] = {}
        self._ramparts = area(h for h, kinds in position.ground.tiles.items() if any(len(k.edges) < 6 for k in kinds))
        self._kinds: dict[object, int] = {}
        self._natures: dict[PieceId, tuple[int, tuple[float, ...], Side, Area]] = {}
        self._stances: dict[Footing, Stance] = {}
        self._places: dict[tuple[PieceId, Hex, Area, Area, Area], Stance] = {}
        self._scorings: dict[object, Scoring | None] = {}
        self._flags: dict[object, tuple[int, int]] = {}

    def arrange(self, moves: Mapping[PieceId, Hex]) -> bool:
        """Set these pieces there, with their leaders, and all others where they began. False if two would collide."""
        start, position, places = self.start, self.position, dict(moves)
        for piece, to in moves.items():
            if (leader := start.leader_at.get(start.at[piece])) is not None:
                places.setdefault(leader, to)
        taken = set()
        for piece, to in places.items():
            is_leader = start.pieces[piece].is_leader
            there = (start.leader_at if is_leader else start.unit_at).get(to)
            if there is not None and there != piece and places.get(there, to) in (to, start.at[piece]):
                return False
            if to != OFF and (to, is_leader) in taken:
                return False
            taken.add((to, is_leader))
        wanted = {piece: start.at[piece] for piece in self._shifted} | places
        changed = [piece for piece, to in wanted.items() if position.at[piece] != to]
        for piece in changed[1:]:
            position.put(piece, OFF)
        for piece in changed:
            position.put(piece, wanted[piece])
        self._shifted = places
        return True

    @contextmanager
    def supposing(self, unit: PieceId, at: Hex) -> Iterator[None]:
        """Stand a unit and its leader in another hex for a moment. Any unit there makes way."""
        position = self.position
        home, other, leader = position.at[unit], position.unit_at.get(at), position.leader_of(unit)
        party = [unit] if leader is None or at in position.leader_at else [unit, leader]
        if other is not None:
            position.put(other, OFF)
        for piece in party:
            position.put(piece, at)
        yield
        for piece in party:
            position.put(piece, home)
        if other is not None and other != unit:
            position.put(other, at)

    def stance(self, piece: PieceId) -> Stance:
        position = self.position
        at, units = position.at[piece], position.units
        near = _SURROUNDINGS[side := position.pieces[piece].side][at]
        place = (piece, at, units[side] & near, units[1 - side] & near, position.leaders[side] & near)
        if (stance := self._places.get(place)) is None:
            footing = self._footing(piece, at, side)
            if (stance := self._stances.get(footing)) is None:
                stance = self._stances[footing] = Stance(footing, Siege(0, 0, ((footing.blocks, 1.0),)))
            self._places[place] = stance
        return stance

    def _footing(self, piece: PieceId, at: Hex, side: Side) -> Footing:
        position = self.position
        kind, worths, home, impassable = self._nature(piece)
        leaders, leader = position.leaders[side], position.leader_of(piece)
        closed = position.units[0] | position.units[1] | impassable
        return Footing(
            kind,
            position.blocks[piece],
            tuple([terrain.id for terrain in position.ground.at[at]]),
            leader is not None or bool(leaders & RING[at]),
            ((position.units[side] | leaders) & RING[at]).bit_count() > 1,
            ANY if position.pieces[piece].type == "elephant" else _room(home, at, closed & _BEHIND[home][at]),
            Stake(
                worths, 0 if leader is None else self._nature(leader)[1][1], GROUND + self.prizes.held(piece, at) / 2
            ),
        )

    def _nature(self, piece: PieceId) -> tuple[int, tuple[float, ...], Side, Area]:
        """A number shared by pieces that the rules treat alike; its worth; its way home; and what it cannot enter."""
        if (nature := self._natures.get(piece)) is None:
            start, who = self.start, self.start.pieces[piece]
            rules = [id(rule) for rule in (*who.rolls, *who.defence, *who.bans) if rule.who.picks(start, piece)]
            profile = start.profile(piece)
            likeness = (who.side, profile, who.tags, who.name, profile.fierce and start.is_whole(piece), *rules)
            kind = self._kinds.setdefault(likeness, len(self._kinds))
            nature = kind, worth(start, piece, self.style), homeward(start, piece), start.impassable(piece)
            self._natures[piece] = nature
        return nature

    def thrust(self, unit: PieceId, stance: Stance, origin: Hex, target: Hex, mode: Mode, dice: int = 0) -> Thrust:
        bearing = target - origin if self._ramparts & (1 << target | 1 << origin) else 0
        return Thrust(unit, origin, target, (stance, mode, dice, bearing))

    def unharmed(self, at: Hex) -> Siege:
        piece = self.position.piece_at(at)
        assert piece is not None
        return self.stance(piece).unharmed

    def press(self, siege: Siege, thrust: Thrust) -> Siege:
        """The siege after one more attack, or the same siege if the rules forbid that attack."""
        if (after := siege.further.get(thrust.stroke)) is None:
            after = siege.further[thrust.stroke] = self._pressed(siege, thrust)
        return after

    def _pressed(self, siege: Siege, thrust: Thrust) -> Siege:
        target = self.position.piece_at(thrust.target)
        assert target is not None
        stance = self.stance(target)
        if thrust.stroke not in stance.duels:
            stance.duels[thrust.stroke] = self._duel(thrust, target, stance.footing)
        if (duel := stance.duels[thrust.stroke]) is None:
            return siege
        gain, kill = siege.gain, siege.kill
        stays: defaultdict[int, float] = defaultdict(float)
        for blocks, chance in siege.stays:
            toll = exchange(duel, blocks)
            gain += chance * toll.gain
            kill += chance * toll.kill
            for left, share in toll.stays:
                stays[left] += chance * share
        return Siege(gain, kill, tuple(stays.items()))

    def _duel(self, thrust: Thrust, target: PieceId, theirs: Footing) -> Duel | None:
        (stance, mode, dice, _), position = thrust.stroke, self.position
        ours, unit = stance.footing, thrust.unit
        if (attack := self._blow(thrust, target, mode, ours, theirs)) is None:
            return None
        if dice:
            attack = attack._replace(scoring=attack.scoring._replace(dice=attack.scoring.dice + dice))
        if mode != "attack" or position.pieces[target].is_leader:
            return Duel(attack, None, None, ours.stake, ours.blocks, theirs.stake, False)
        evade = None
        if theirs.room and position.pieces[unit].type in position.profile(target).evades:
            rolled = attack.scoring
            if not (position.pieces[target].bans and position.ban(target, "evade", enemy=unit)):
                evade = Blow(Scoring(rolled.dice, symbols_ignored=rolled.symbols_ignored, save=rolled.save))
        bonus = position.pieces[unit].profile.bonus_combat
        breaks_through = bonus == "always" or (bonus == "with-leader" and ours.stake.leader > 0)
        back = self._blow(thrust, target, "battle-back", theirs, ours)
        return Duel(attack, evade, back, ours.stake, ours.blocks, theirs.stake, breaks_through)

    def _blow(
        self, thrust: Thrust, target: PieceId, mode: Mode | Literal["battle-back"], by: Footing, on: Footing
    ) -> Blow | None:
        """A roll of the thrust's combat, if the rules allow it."""
        meeting = (mode, by.kind, on.kind, on.terrain, thrust.stroke[3])
        dice, flags = (meeting, by.terrain, by.helped), (meeting, on.supported, on.stake.leader)
        if dice not in self._scorings or flags not in self._flags:
            position, kind = self.position, _ROLLS[mode]
            roller, victim = (target, thrust.unit) if mode == "battle-back" else (thrust.unit, target)
            position.turn.side = position.pieces[thrust.unit].side
            position.turn.moved = () if mode == "fire" else (thrust.unit,)
            with self.supposing(thrust.unit, thrust.origin):
                if dice not in self._scorings:
                    self._scorings[dice] = _scoring(position, kind, roller, victim)
                if flags not in self._flags:
                    allowance = len(flag_allowance(position, kind, roller, victim))
                    self._flags[flags] = allowance, hexes_per_flag(position, roller, victim)
        scoring = self._scorings[dice]
        return scoring and Blow(scoring, *self._flags[flags], on.room)


_ROLLS: dict[str, RollKind] = {"attack": "attack", "fire": "fire", "moving-fire": "fire", "battle-back": "battle-back"}


def _scoring(position: Position, kind: RollKind, roller: PieceId, target: PieceId) -> Scoring | None:
    deed: Literal["attack", "fire", "battle-back"] = "battle-back" if kind == "first-strike" else kind
    if position.ban(roller, deed, position.at[target], target):
        return None
    scoring = plan_roll(position, kind, roller, target).scoring
    return scoring if scoring.dice else None


def _rows_behind(side: Side, at: Hex, closed: Area) -> list[Area]:
    """The hexes that a retreat could reach by one step, by two, and so on."""
    rows, row = [], 1 << at
    for _ in range(DEEPEST_RETREAT):
        if not (row := area(to for hex_ in hexes_in(row) for to in REAR[side][hex_]) & ~closed):
            break
        rows.append(row)
    return rows


@cache
def _room(side: Side, at: Hex, closed: Area) -> int:
    depth = len(_rows_behind(side, at, closed))
    return depth if depth < DEEPEST_RETREAT else 2 * DEEPEST_RETREAT - 2


_BEHIND = [{at: sum(_rows_behind(side, at, 0)[:2]) for at in GRID.names} for side in (0, 1)]
"""Where other pieces are taken to bar a retreat: in the first two rows."""
_SURROUNDINGS = [{at: 1 << at | RING[at] | behind[at] for at in GRID.names} for behind in _BEHIND]
