"""What each of many possible attacks should gain: its roll, less the battle back, unless the target evades."""

from typing import NamedTuple

import numpy as np

from engine.ancients.players.arrays import BITS, HEXES, RINGS, Flags, Ints, Reals, count
from engine.ancients.players.sandtable import ATTACK, BATTLE_BACK, Muster
from engine.ancients.players.trials import Trials

BREAKTHROUGH = 0.12
"""What a bonus combat is worth to a unit of ordinary power."""
ROOM_AFTER_A_MOVE = 2
"""The least that a unit is taken to have behind it, once it has moved up to attack."""

# A roll's key packs all that the rules are taken to go by into one number.
_SUPPORTED, _LED, _SUPPOSED, _OUTFLANKED = 1, 2, 4, 8
_HELP, _FROM, _INTO, _ROLLER, _VICTIM, _MODE, _DICE, _BEARING = (1 << bit for bit in (4, 6, 13, 20, 29, 38, 40, 45))
_NOT_FOR_DICE = _SUPPORTED | _LED | _BEARING - _DICE
_NOT_FOR_FLAGS = _INTO - _OUTFLANKED | _BEARING - _DICE


class Attacks(NamedTuple):
    """One entry for each."""

    unit: Ints
    target: Ints
    trial: Ints
    origin: Ints
    """Where the unit attacks from. If that is not where it stands, the attack is one that it might make later."""
    mode: Ints
    dice: Ints
    """Added by the card."""
    near_leader: Flags
    """Whether a leader is next to the origin."""


class Results(NamedTuple):
    gain: Reals
    harm: Reals
    """To the target."""
    lost: Reals
    """The target's blocks."""
    kill: Reals
    fought: Reals
    """The chance of a battle back."""
    evaded: Flags


class Duels:
    def __init__(self, trials: Trials, attacks: Attacks) -> None:
        self.trials, self.attacks = trials, attacks
        table = trials.table
        unit, target, trial = attacks[:3]
        self.by, self.on = unit * trials.count + trial, target * trials.count + trial
        """The places of the attacker and the target in an array by piece and trial."""
        at = trials.at.take(self.on)
        melee = (attacks.mode == ATTACK) & ~table.is_leader.take(target)
        moved = attacks.origin != trials.at.take(self.by)
        self.blow, self.back = self._blows(at, np.flatnonzero(melee), moved)
        self.room = trials.room.take(self.on)
        self._may_evade = melee & table.evades[target, unit] & (self.room > 0)
        self._stake = self._stake_of(target, self.on, at)
        room = np.maximum(trials.room.take(self.by), ROOM_AFTER_A_MOVE * moved)
        tolls = table.blows.tolls(self.back, room, trials.blocks.take(self.by))
        self.risk = _harm(tolls, self._stake_of(unit, self.by, attacks.origin))
        """The harm of the battle back, if it comes."""
        self._breakthrough = table.power.take(unit) * (melee & trials.breaks_through.take(self.by)) * BREAKTHROUGH

    def _stake_of(self, piece: Ints, place: Ints, at: Ints) -> tuple[Reals, ...]:
        table = self.trials.table
        return (
            table.block_worth[piece],
            self.trials.fall_worth.take(place),
            table.hold[piece, at],
            self.trials.leader_worth.take(place),
        )

    def _supported(self, place: Ints, at: Ints, vacated: Ints) -> Flags:
        """Whether each piece would be, in that hex, with no friend left in the vacated one."""
        friends = self.trials.own.reshape(2, -1).take(place, axis=1) & ~BITS.take(vacated, axis=1)
        return count(RINGS.take(at, axis=1) & friends) > 1

    def _blows(self, at: Ints, melee: Ints, moved: Flags) -> tuple[Ints, Ints]:
        trials, table, attacks, by, on = self.trials, self.trials.table, self.attacks, self.by, self.on
        unit, target, trial, origin, mode, dice, near_leader = attacks
        stance = trials.kind * _VICTIM + trials.led * _LED + trials.outflanked * _OUTFLANKED
        rolls = trials.kind * _ROLLER + trials.led * 2 * _HELP
        here, there = table.terrain[origin], table.terrain[at]
        # The keys of later attacks are rougher, and must not stand in for those of this turn's.
        both = moved * _SUPPOSED + (table.ramparts[origin] | table.ramparts[at]) * (origin - at + HEXES) * _BEARING
        ours = rolls.take(by) + near_leader * _HELP + here * _FROM + there * _INTO + both
        theirs = (rolls + trials.near_leader * _HELP).take(on) + there * _FROM + here * _INTO + both
        ours += stance.take(on) + self._supported(on, at, origin) * _SUPPORTED
        theirs += stance.take(by) + self._supported(by, origin, trials.at.take(by)) * _SUPPORTED
        keys = np.concatenate([ours + mode * _MODE + dice * _DICE, theirs[melee] + BATTLE_BACK * _MODE])
        entries = np.concatenate([np.arange(len(unit)), melee])

        def roll(places: Ints) -> list[int]:
            these, muster = entries[places], Muster(trials.at, trials.blocks)
            cases = zip(
                *(each.tolist() for each in (keys[places], trial[these], unit[these], origin[these], target[these])),
                strict=True,
            )
            return [
                table.blow(
                    (key & ~_NOT_FOR_DICE, key & ~_NOT_FOR_FLAGS), key // _MODE % 4, key // _DICE % 32, muster, *combat
                )
                for key, *combat in cases
            ]

        numbers = table.met.look_up(keys, roll)
        back = np.zeros(len(unit), np.intp)
        back[melee] = numbers[len(unit) :]
        return numbers[: len(unit)], back

    def against(self, blocks: Ints) -> Results:
        """If the targets have so many blocks. A column of strengths gives a line of results for each."""
        blows = self.trials.table.blows
        stood, evading = blows.tolls(self.blow, self.room, blocks), blows.tolls(self.blow + 1, self.room, blocks)
        harm, slighter, stays = _harm(stood, self._stake), _harm(evading, self._stake), stood[2]
        gain = harm + (1 - stays) * self._breakthrough - stays * self.risk
        evaded = self._may_evade & (slighter < gain)
        lost, kill, stays, _ = np.where(evaded, evading, stood)
        return Results(np.where(evaded, slighter, gain), np.where(evaded, slighter, harm), lost, kill, stays, evaded)


def _harm(tolls: Reals, stake: tuple[Reals, ...]) -> Reals:
    lost, kill, stays, leader_falls = tolls
    block, fall, ground, leader = stake
    return np.asarray(lost * block + kill * fall + (1 - stays) * ground + leader_falls * leader)
