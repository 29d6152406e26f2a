"""What stays the same in every trial of one decision: the pieces' natures, the ground, and the rolls met so far.

Every roll comes from the rules' own :func:`plan_roll`, so special rules are felt here without being named.
"""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.ancients.board import GRID, OFF
from engine.ancients.paths import hexes_per_flag, homeward
from engine.ancients.pieces import PieceId
from engine.ancients.players.arrays import HEXES, Areas, Ints, Memo, Reals, marked, packed
from engine.ancients.players.blows import NO_BLOW, Blow, Blows
from engine.ancients.players.objectives import Prizes
from engine.ancients.players.strides import no_battle
from engine.ancients.players.worth import banners_for, banners_needed, power, urgency, worth
from engine.ancients.position import Position
from engine.ancients.rolls import flag_allowance, plan_roll
from engine.ancients.scoring import Scoring
from engine.ancients.state import Turn
from engine.ancients.units import HEAVY_MOUNTED, INFANTRY, Profile
from engine.hexes import Area, Hex, area

ATTACK, FIRE, MOVING_FIRE, BATTLE_BACK = range(4)
_KINDS: tuple[Literal["attack", "fire", "battle-back"], ...] = ("attack", "fire", "fire", "battle-back")

GROUND = 0.03
"""What a unit loses by being driven from an ordinary hex."""


class Muster(NamedTuple):
    """Where each of a table's pieces stands, and its blocks, in one trial or in each."""

    at: Ints
    blocks: Ints


def _dash(profile: Profile) -> int:
    if profile.type in INFANTRY:
        return 3 if profile.charge else 2
    return 3 if profile.type in HEAVY_MOUNTED else 0


class SandTable:
    """For the side whose turn it is. The pieces on the board are numbered afresh: its own first, and units first."""

    def __init__(self, position: Position) -> None:
        self.start, self.side = position, position.turn.side
        self.prizes = Prizes(position)
        pieces, ground, sides = position.pieces, position.ground, (self.side, 1 - self.side)
        armies = [sorted(position.on_board(side), key=lambda piece: pieces[piece].is_leader) for side in sides]
        self.ids = armies[0] + armies[1]
        self.place = {piece: index for index, piece in enumerate(self.ids)}
        self.own = len(armies[0])
        """How many of the pieces are the player's."""
        self.ours, self.theirs = slice(0, self.own), slice(self.own, None)
        self.needs = np.array([[banners_needed(position, side)] for side in sides])
        """The banners that the player needs, and those that the enemy needs."""
        self.profiles = [position.profile(piece) for piece in self.ids]

        self.at, self.blocks = self.muster([position])
        self.is_leader = self.each(lambda piece: pieces[piece].is_leader, bool)
        self.army = self.each(lambda piece: pieces[piece].side != self.side, np.intp)[:, 0]
        self.sign = 2 * self.army - 1
        """1 for a piece whose loss is the player's gain, and else -1."""
        self.home = self.each(lambda piece: homeward(position, piece), np.intp)
        self.banners = self.each(lambda piece: banners_for(position, piece), np.intp)
        blocks, self._falls = np.array([worth(position, piece) for piece in self.ids]).T
        self.block_worth, self.fall_worth = blocks.astype(np.float32), self.fall_worth_with(self.needs)[:, 0]
        self.full = self.profiled(lambda profile: profile.blocks)
        self.fierce = self.profiled(lambda profile: profile.fierce, bool)
        self.power = self.profiled(power)
        self.range = self.profiled(lambda profile: profile.range, np.int8)
        self.stride = self.profiled(lambda p: min(max(p.move, p.charge), p.attack_after), np.int8) * ~self.is_leader
        """How far it may move and still attack."""
        self.dash = np.maximum(self.stride, self.profiled(_dash, np.int8))
        """How far under Double Time or Mounted Charge."""
        self.bonus = self.profiled(lambda p: ("never", "with-leader", "always").index(p.bonus_combat), np.int8)
        self.rampages = self.profiled(lambda profile: profile.type == "elephant", bool)
        self.impassable = self._areas(position.impassable)
        self.open = self._areas(
            lambda p: GRID.area & ~(ground.barred[pieces[p].type] | position.banned_area(p, "move", "enter"))
        )
        self.stops = self._areas(lambda piece: ground.stops[pieces[piece].type])
        self.no_battle = self._areas(lambda piece: no_battle(ground, pieces[piece].type))
        self.evades = np.array([self._evades(*each) for each in zip(self.ids, self.profiles, strict=True)])
        """By target, then by attacker."""
        self.hold = GROUND + self.prizes.holdings(self.ids) / 2
        """By piece and hex, what it would lose by being driven off."""

        kinds: dict[object, int] = {}
        self.kind = self.each(lambda piece: kinds.setdefault(self._likeness(piece), len(kinds)), np.intp)
        """A number shared by the pieces that the rules treat alike."""
        terrains: dict[object, int] = {(): 0}
        self.terrain = np.zeros(HEXES, np.intp)
        for hex_ in ground.tiles:
            self.terrain[hex_] = terrains.setdefault(tuple(kind.id for kind in ground.at[hex_]), len(terrains))
        self.ramparts = marked(area(h for h, tiles in ground.tiles.items() if any(len(t.edges) < 6 for t in tiles)))
        self.slow = marked(ground.slow)

        self.blows, self.met = Blows(), Memo()
        self._stage = position.copy()
        self._stage.turn = Turn(self.side)
        self._stage.take_up_card()
        self._staged = self.at[:, 0].tolist()
        self._scorings: dict[int, Scoring] = {}
        self._flags: dict[int, tuple[int, int]] = {}

    def muster(self, positions: Sequence[Position]) -> Muster:
        """A trial for each of these, which have come of the table's own position."""
        return Muster(*np.array([(each.at, each.blocks) for each in positions]).T[self.ids].swapaxes(0, 1))

    def fall_worth_with(self, needs: Ints) -> Reals:
        """By piece and trial, if the sides need so many banners."""
        return np.asarray(self._falls[:, None] + urgency(self.banners, needs[1 - self.army]), np.float32)

    def spoils(self, blocks: Ints) -> Reals:
        """The blocks and banners won since the table was set, less those lost, in each trial."""
        lost = self.block_worth[:, None] * (self.blocks - blocks) + self.fall_worth[:, None] * (blocks == 0)
        return np.asarray(self.sign @ lost)

    def each(self, value: Callable[[PieceId], object], dtype: type = np.float32) -> NDArray[Any]:
        """A column with a value for each piece."""
        return np.array([value(piece) for piece in self.ids], dtype)[:, None]

    def profiled(self, value: Callable[[Profile], object], dtype: type = np.float32) -> NDArray[Any]:
        return np.array([value(profile) for profile in self.profiles], dtype)[:, None]

    def _areas(self, area_of: Callable[[PieceId], Area]) -> Areas:
        return packed(map(area_of, self.ids))[..., None]

    def _evades(self, piece: PieceId, profile: Profile) -> list[bool]:
        start = self.start
        if "evade" not in start.pieces[piece].bans_on:
            return [other.type in profile.evades for other in self.profiles]
        return [start.pieces[p].type in profile.evades and not start.ban(piece, "evade", enemy=p) for p in self.ids]

    def _likeness(self, piece: PieceId) -> object:
        start, who = self.start, self.start.pieces[piece]
        every = (*who.rolls, *who.defence, *who.bans)
        rules = [id(rule) for rule in every if rule.who.picks(start, piece) and rule.in_force(start)]
        profile = start.profile(piece)
        return who.side, profile, who.tags, who.name, profile.fierce and start.is_whole(piece), *rules

    def blow(
        self,
        keys: Sequence[int],
        mode: int,
        dice: int,
        muster: Muster,
        trial: int,
        attacker: int,
        origin: Hex,
        target: int,
    ) -> int:
        """The number of the blow in one combat of one trial, with the attacker at *origin*.

        Combats with the same first key share their dice, and those with the same second key their flags.
        """
        dice_key, flags_key = keys
        if dice_key not in self._scorings or flags_key not in self._flags:
            stage, kind = self._arranged(muster.at[:, trial].tolist(), attacker, origin), _KINDS[mode]
            unit, other = self.ids[attacker], self.ids[target]
            stage.blocks[unit], stage.blocks[other] = muster.blocks[[attacker, target], trial].tolist()
            roller, victim = (other, unit) if mode == BATTLE_BACK else (unit, other)
            stage.turn.side, stage.turn.moved = stage.pieces[unit].side, () if mode == FIRE else (unit,)
            if dice_key not in self._scorings:
                banned = stage.ban(roller, kind, stage.at[victim], victim)
                self._scorings[dice_key] = Scoring(0) if banned else plan_roll(stage, kind, roller, victim).scoring
            if flags_key not in self._flags:
                allowance = len(flag_allowance(stage, kind, roller, victim))
                self._flags[flags_key] = allowance, hexes_per_flag(stage, roller, victim)
        if not (scoring := self._scorings[dice_key]).dice:
            return self.blows.number(NO_BLOW)
        return self.blows.number(
            Blow(scoring._replace(dice=scoring.dice + dice) if dice else scoring, *self._flags[flags_key])
        )

    def _arranged(self, places: list[Hex], attacker: int, origin: Hex) -> Position:
        """The rules' own position with the pieces there. The attacker and its leader displace any at *origin*."""
        if (home := places[attacker]) != origin:
            places = [origin if at == home else OFF if at == origin else at for at in places]
        moves = [(piece, to) for piece, at, to in zip(self.ids, self._staged, places, strict=True) if at != to]
        for piece, _ in moves:
            self._stage.put(piece, OFF)
        for piece, to in moves:
            self._stage.put(piece, to)
        self._staged = places
        return self._stage
