"""Teach the hard ``warfare`` player what becomes of units, from games between normal players.

    python -m benchmarks.foresight [--games N]

Run it after a change to the rules or to ``perils.py``. A game takes about a second.
"""

import argparse
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import pairwise
from random import Random
from typing import NamedTuple

import numpy as np

import scenarios
from benchmarks.descent import AdamW
from benchmarks.warfare import TABLES
from engine.dice import Dice
from engine.game import SIDES
from engine.warfare.game import WarfareGame
from engine.warfare.orders import Seal
from engine.warfare.players.foresight import FILE, Foresight
from engine.warfare.players.judgement import blood, worth
from engine.warfare.players.levels import normal
from engine.warfare.players.perils import Reals, perils, time_left
from engine.warfare.players.prospects import Prospects
from engine.warfare.players.rehearsal import rested
from engine.warfare.position import Position, Unit
from engine.warfare.sequence import open_turn

DISCOUNT = 0.85
"""How much a loss counts for each turn that it lies ahead."""
TRACE = 0.5
"""From the next turn on, how much a target goes by what happened, and not by what the network expects."""
WIDTH, EPOCHS, BATCH, RATE, DECAY = 32, 12, 256, 8e-3, 0.1


class Lesson(NamedTuple):
    """One unit, after the moves of one turn."""

    unit: int
    seen: Reals
    lost: float
    """The share of its worth that was gone a turn later."""


def _positions(number: int) -> Iterator[Position]:
    """A game after each turn's moves, and at its end. Half of the games have some units placed by chance."""
    dice, rng = Dice(b"foresight %d" % number), Random(number)
    game = WarfareGame.start(scenarios.load(TABLES[number % 2]), dice)
    for side in SIDES * (number // 2 % 2 * 8):
        game.apply(side, rng.choice(game.options(side)[1:]), dice)
    while sides := game.waiting_for():
        for action in normal(game.view(sides[0]), sides[0], rng).actions:
            if action == Seal() and len(sides) == 1 and game.turn:
                yield rested(open_turn(game.position.copy(), game.sheets, replace(dice)))
            game.apply(sides[0], action, dice)
    yield game.position


def _lost(unit: Unit, later: Unit | None) -> float:
    return blood(unit, unit.figures - later.figures) / worth(unit) if later else 1


def practise(number: int) -> list[Lesson]:
    return [
        Lesson(unit.id, seen, _lost(unit, later.units.get(unit.id)))
        for now, later in pairwise(_positions(number))
        for unit, seen in zip(now.units.values(), perils(Prospects(now, {}), time_left(now)), strict=True)
    ]


def _targets(game: Sequence[Lesson], foresight: Foresight, trace: float) -> Reals:
    """By temporal differences, from the last turn back."""
    _, targets = foresight.layers(np.array([lesson.seen for lesson in game]))
    ahead: dict[int, float] = {}
    for place, (unit, _, lost) in reversed(list(enumerate(game))):
        due = lost + (1 - lost) * DISCOUNT * ahead.get(unit, 0)
        ahead[unit] = trace * due + (1 - trace) * targets[place]
        targets[place] = due
    return targets


def _gradient(foresight: Foresight, seen: Reals, targets: Reals) -> Foresight:
    """Of the cross-entropy."""
    hidden, losses = foresight.layers(seen)
    errors = (losses - targets) / len(seen)
    inner = np.outer(errors, foresight.last) * (hidden > 0)
    return Foresight(seen.T @ inner, inner.sum(axis=0), errors @ hidden, errors @ seen, errors.sum(keepdims=True))


def fit(games: Sequence[Sequence[Lesson]]) -> Foresight:
    seen, rng = np.array([lesson.seen for game in games for lesson in game]), np.random.default_rng(0)
    count, features = seen.shape
    shapes = (features, WIDTH), WIDTH, WIDTH, features, 1
    foresight = Foresight._make(rng.normal(0, 0.1, shape).astype(np.float32) for shape in shapes)
    batches = count // BATCH + 1
    descent = AdamW(foresight, [RATE] * len(foresight), DECAY, EPOCHS * batches)
    for epoch in range(EPOCHS):
        targets = np.concatenate([_targets(game, foresight, TRACE if epoch else 1) for game in games])
        for rows in np.array_split(rng.permutation(count), batches):
            descent.step(_gradient(foresight, seen[rows], targets[rows]))
    return foresight


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=300, help="default: 300")
    with ProcessPoolExecutor() as pool:
        games = list(pool.map(practise, range(parser.parse_args().games)))
    np.savez(str(FILE), allow_pickle=False, **fit(games)._asdict())
    print(f"Learnt from {sum(map(len, games)):,} turns of single units, in {len(games):,} games.")


if __name__ == "__main__":
    main()
