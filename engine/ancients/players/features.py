"""What the computer notices about each piece once a turn is over. Its :mod:`instinct` judges by these alone."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.ancients.board import GRID, within
from engine.ancients.players.arrays import DISTANCES, FAR, HEXES, Ints, Reals, by_hex, count, marked, pairs
from engine.ancients.players.assault import Assault
from engine.ancients.players.blows import ROOMS, STRENGTHS
from engine.ancients.players.breakthroughs import breakthroughs
from engine.ancients.players.hands import NAMES, own_hand, unseen_hand
from engine.ancients.players.instinct import Army
from engine.ancients.players.sandtable import SandTable
from engine.ancients.players.threats import Threats
from engine.ancients.players.trials import ROWS_BEHIND, Trials
from engine.ancients.units import FOOT, HEAVY_MOUNTED, INFANTRY, MOUNTED, UNITS

Features = dict[str, NDArray[Any]]
"""By name, a number of about one or less for each piece in each trial, or anything that spreads to that shape."""

ENDGAME = 3
"""Once a side needs fewer banners than this, a card that is kept may never be played."""
DRIVEN = 0.4
"""How much a unit that has been driven back still counts where it stood."""

_NEARBY = by_hex(lambda hex_: within(hex_, 2))
_FLANK = np.array([abs(GRID.place(hex_)[1] / (GRID.columns - 1) - 1) for hex_ in range(HEXES)], np.float32)
_LEFT, _LEAVES = np.arange(2 * STRENGTHS) % STRENGTHS, np.arange(2 * STRENGTHS) >= STRENGTHS
_FATES = np.array([_LEFT == 0, _LEFT == 1, _LEFT == 2, _LEFT == 3, _LEFT, _LEAVES], np.float32)
_VIGOUR = np.array([0, 0.55, 0.8, *[1] * STRENGTHS], np.float32)
"""By a unit's blocks, how freely it can use its dice."""
_STEPS_SHORT = np.arange(2 * FAR + 2)
_LOOMING = np.array([_STEPS_SHORT == 0, _STEPS_SHORT == 1, 0.5**_STEPS_SHORT * (_STEPS_SHORT > 1)], np.float32)
"""By how many hexes an enemy's move falls short of an attack: none, one, or more."""
_BACKING = np.array([0, 1, 0.6, 0.25, *[0] * FAR], np.float32)[DISTANCES]
"""By two hexes, how much a friend in one can do for the other."""
_FEARED = (
    "double-time",
    "mounted-charge",
    "clash-of-shields",
    "line-command",
    "first-strike",
    "rally",
    "darken-the-sky",
)


def time_left(trials: Trials) -> Reals:
    """How much a card that is kept still counts."""
    return np.asarray(np.minimum(trials.needs.min(axis=0), ENDGAME) / ENDGAME)


class Observer:
    """For one decision."""

    def __init__(self, table: SandTable) -> None:
        self.table = table
        self.own_hand = own_hand(table)
        self.their_hand, self.unseen = unseen_hand(table)
        self.odds_of_holding = table.start.hand_sizes[1 - table.side] / max(self.unseen.sum(), 1)
        self.natures = _natures(table)

    def notice(self, trials: Trials, assault: Assault, kept: Ints) -> list[Army]:
        """The player's army, and the enemy's. *kept* has the number of each card that the player would still hold."""
        features, aims = self._features(trials, assault, kept)
        seen = np.empty((len(features), *trials.at.shape), np.float32)
        for line, values in zip(seen, features.values(), strict=True):
            line[...] = values
        ours, theirs = self.table.ours, self.table.theirs
        return [Army(seen[:, us], trials.at[us], aims[:, us, them]) for us, them in ((ours, theirs), (theirs, ours))]

    def _features(self, trials: Trials, assault: Assault, kept: Ints) -> tuple[Features, Reals]:
        """And the pieces' aims."""
        table, shape = self.table, trials.at.shape
        dead, one, two, three, blocks, driven = (_FATES @ assault.fates.T).reshape(-1, *shape)
        presence = (1 - dead - (1 - DRIVEN) * driven) * (trials.at >= 0)
        strength = np.maximum(np.rint(blocks / np.maximum(1 - dead, 1e-6)), 1).astype(np.intp)
        force = (
            table.power * presence * _VIGOUR[strength] * np.where(trials.led | trials.near_leader, np.float32(1.3), 1)
        )
        threats = Threats(trials, strength, presence)
        ours, theirs = self.own_hand.prospect(threats, kept), self.their_hand.prospect(threats, self.unseen)
        ordered = np.concatenate([ours.ordered, theirs.ordered])
        attacks = _open_attacks(
            threats, ordered, np.concatenate([ours.ordered_to_dash, theirs.ordered_to_dash]), strength
        )
        opened = breakthroughs(assault, strength, presence) * 8
        falling = dead * (trials.at >= 0)
        held = np.stack([kept, np.broadcast_to(self.unseen * self.odds_of_holding, kept.shape)], axis=1)
        return {
            "credit": assault.credit * 4,
            "fights": assault.fights,
            "momentum": assault.momentum,
            "wasted": assault.wasted,
            "dead": dead,
            "one-block": one,
            "two-blocks": two,
            "three-blocks": three,
            "blocks": blocks / 4,
            "wounds": (table.full * (1 - dead) - blocks) * table.block_worth[:, None] * 2,
            "driven": driven,
            **self.natures,
            **_stakes(trials),
            **_ground(trials),
            **_looming(trials, force),
            **attacks,
            "cover": np.concatenate([ours.cover, theirs.cover * self.odds_of_holding]) / 2,
            "our-best-card": ours.gain,
            "their-best-card": theirs.gain,
            **{f"holds-{card}": held[NAMES.index(card)].take(table.army, axis=0) for card in _FEARED},
            **{f"foe-holds-{card}": held[NAMES.index(card)].take(1 - table.army, axis=0) for card in _FEARED[:3]},
            "dash-cover": np.concatenate([ours.dash_cover, theirs.dash_cover * self.odds_of_holding]),
            "breaks-through": opened * (1 - table.army[:, None]),
            "broken-into": opened * table.army[:, None],
            "victory-now": _at_least(trials.needs[0], falling[table.theirs]),
            "defeat-now": _at_least(trials.needs[1], falling[table.ours]),
            **_of_hosts(trials, {"blocks": blocks / 4, "dead": dead * 2, "worst-kill": attacks["worst-kill"]}),
        }, threats.aims


def _at_least(losses: Ints, dead: Reals) -> Reals:
    """The chance of so many, in each trial. *dead* has each piece's chance of falling."""
    chances = np.zeros((losses.max() + 1, dead.shape[1]), np.float32)
    chances[0] = 1
    for chance in dead[dead.any(axis=1)]:
        chances[1:] += chance * (chances[:-1] - chances[1:])
    return np.take_along_axis(chances, losses[None], 0)


def _of_hosts(trials: Trials, features: Features) -> Features:
    """For attached leaders, these features of their units."""
    attached = trials.table.is_leader & ~trials.alone
    return {f"host-{name}": np.take_along_axis(each, trials.host, 0) * attached for name, each in features.items()}


def _natures(table: SandTable) -> Features:
    profiled = table.profiled
    return {
        "leader": table.is_leader,
        "power": table.power,
        "stride": table.stride / 3,
        "missiles": table.range > 0,
        "long-range": table.range > 2,
        "skirmisher": profiled(lambda p: p.evades >= UNITS),
        "evades-foot": profiled(lambda p: p.evades >= FOOT),
        "elephant": table.rampages,
        "infantry": profiled(lambda p: p.type in INFANTRY),
        "mounted": profiled(lambda p: p.type in MOUNTED),
        "heavy-mounted": profiled(lambda p: p.type in HEAVY_MOUNTED),
        "retreat": profiled(lambda p: p.retreat / 3),
        "fierce": table.fierce,
        "light": profiled(lambda p: p.symbol == "light"),
        "heavy": profiled(lambda p: p.symbol == "heavy"),
        "armoured": profiled(lambda p: p.swords_ignored > 0),
        "full-strength": table.full / 4,
    }


def _stakes(trials: Trials) -> Features:
    table = trials.table
    sides = np.array([table.side, 1 - table.side])[table.army]
    needs, foe_needs = trials.needs[table.army], trials.needs[1 - table.army]
    return {
        "fall": np.minimum(trials.fall_worth, 3) / 2,
        "command": np.minimum(table.start.hand_sizes, 7)[sides, None] / 2 - 2.5,
        "near-victory": 1 / needs,
        "near-defeat": 1 / foe_needs,
        "needs": np.minimum(needs, 8) / 4 - 1,
        "foe-needs": np.minimum(foe_needs, 8) / 4 - 1,
    }


def _ground(trials: Trials) -> Features:
    table, at = trials.table, trials.at
    behind = ROWS_BEHIND[table.home, at]
    return {
        "led": trials.led,
        "leader-at-stake": trials.leader_worth / 3,
        "alone": trials.alone,
        "near-leader": trials.near_leader,
        "one-friend": trials.friends > 0,
        "supported": trials.friends > 1,
        "friends": trials.friends / np.float32(3),
        "friends-nearby": count(_NEARBY.take(at, axis=1) & trials.own_units) / np.float32(6),
        "in-contact": trials.foes > 0,
        "foes": trials.foes / np.float32(2),
        "no-room": trials.room == 0,
        "cramped": ROOMS[trials.room] < table.profiled(lambda profile: profile.retreat),
        "room": trials.room / 4,
        "advanced": behind / 6,
        "flank": _FLANK[at],
        "high": marked(table.start.ground.high)[at],
        "rough": table.terrain[at] > 0,
    }


def _looming(trials: Trials, force: Reals) -> Features:
    """The friends and enemies that are near, whether or not anything is in their way."""
    table, at, distances = trials.table, trials.at, trials.distances
    ours, theirs = table.ours, table.theirs
    reach, shot = table.stride + 1, (table.range + table.stride) * (table.range > 0)
    at_us = _LOOMING.take(np.maximum(distances - reach[theirs, None], 0), axis=1)
    at_them = _LOOMING.take(np.maximum(distances - reach[ours], 0), axis=1)
    faced = np.hstack(
        [np.einsum("keot,et->kot", at_us, force[theirs]), np.einsum("keot,ot->ket", at_them, force[ours])]
    )
    shooters = np.vstack([(distances <= shot[theirs, None]).sum(axis=0), (distances <= shot[ours]).sum(axis=1)])
    backing = np.vstack([_backing(at[ours], force[ours]), _backing(trials.enemy_at, force[theirs])])
    leaders = np.int8(FAR) * table.is_leader
    gap = np.vstack(
        [(distances + leaders[theirs, None]).min(0, initial=FAR), (distances + leaders[ours]).min(1, initial=FAR)]
    )
    gap = np.minimum(gap, np.int8(8))
    return {
        "force-in-reach": faced[0] / 3,
        "force-a-hex-short": faced[1] / 3,
        "force-beyond": faced[2],
        "shooters-near": shooters / 3,
        "backing": backing / 4,
        "gap": gap / np.float32(4),
        "gap-of-two": gap == 2,
        "gap-of-three": gap == 3,
        "in-reach": gap <= reach,
        "a-hex-short": gap == reach + 1,
        "in-range-after-a-move": gap <= shot,
    }


def _backing(at: Ints, force: Reals) -> Reals:
    """*at* is for each trial, or else has one line for them all."""
    if at.ndim == 1:
        return np.asarray(_BACKING[at[:, None], at] @ force)
    return np.asarray(np.einsum("pot,ot->pt", _BACKING.take(pairs(at, at)), force))


def _open_attacks(threats: Threats, ordered: Reals, to_dash: Reals, strength: Ints) -> Features:
    """Those that the piece could make, and those that it could suffer.

    *ordered* is each unit's chance of an order, and *to_dash* its chance of one that allows a dash.
    """
    by, on, results, total = threats.by, threats.on, threats.results, threats.total
    weight, gain, chosen, best = threats.plain
    dash = threats.any.weight * threats.dashing
    attackers = total(on, weight * threats.melee)
    crowding = np.minimum(threats.approaches / np.maximum(attackers, 1), 1)
    likely = chosen * (ordered - to_dash).take(by) + threats.any.chosen * to_dash.take(by)
    worst = total(on, np.where(threats.melee, crowding.take(on), 1) * weight * results.lost * (gain > 0))
    return {
        "best-attack": best * 2,
        "all-attacks": total(by, gain),
        "best-kill": threats.most(by, weight * results.kill),
        "fire": total(by, chosen * ~threats.melee),
        "evaded": total(by, chosen * results.evaded),
        "ordered": ordered,
        "likely-gain": best * ordered * 4,
        "attackers": attackers / 3,
        "shooters": total(on, weight * ~threats.melee) / 2,
        "approaches": threats.approaches / np.float32(3),
        "worst-attack": threats.most(on, gain) * 2,
        "all-threats": total(on, gain) * crowding,
        "worst-kill": threats.most(on, weight * results.kill),
        "chosen-harm": total(on, chosen * results.gain) * 2,
        "likely-harm": total(on, likely * results.gain) * 4,
        "likely-losses": np.minimum(total(on, likely * results.lost) / strength, 2) * 2,
        "worst-losses": np.minimum(worst / strength, 3) / 2,
        "would-evade": total(on, chosen * results.evaded),
        "best-dash": (threats.any.best - best) * 2,
        "dashers": total(on, dash) / 2,
        "all-dashes": total(on, threats.any.gain - gain),
        "worst-dash-kill": threats.most(on, dash * results.kill),
    }
