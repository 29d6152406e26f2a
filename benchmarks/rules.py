"""The engine and the scenario checker. Times are CPU time."""

from collections.abc import Iterator, Sequence
from itertools import count
from random import Random
from statistics import fmean

import chess

import scenarios
from benchmarks.figures import Figure, Target, p95, timed
from benchmarks.subjects import Subject, card_battle
from benchmarks.waits import waits_per_turn
from engine.dice import Dice
from engine.rulesets import computer, new_game, rule_set
from engine.scenario import Scenario

RACE_MS = 1000
CHESS_PLIES = 200
WAITS_GAMES = 100


def random_game(scenario: Scenario, seed: int) -> list[int]:
    """How many options there were at each decision that had more than one."""
    dice, rng, choices = Dice(b"%d" % seed), Random(seed), []
    game = new_game(scenario, dice)
    while sides := game.waiting_for():
        options = game.options(sides[0])
        choices.append(len(options))
        game.apply(sides[0], rng.choice(options), dice)
    return [choice for choice in choices if choice > 1]


def random_chess(plies: int, seed: int) -> None:
    board, rng = chess.Board(), Random(seed)
    for _ in range(plies):
        if board.ply() == CHESS_PLIES or not (moves := list(board.legal_moves)):
            board = chess.Board()
            moves = list(board.legal_moves)
        board.push(rng.choice(moves))


def decisions(subject: Subject, seed: int) -> Iterator[Figure]:
    """After each game, python-chess plays a ply for each of its decisions, so that both meet the same load."""
    random_game(subject.scenario, -1)
    ours, theirs, choices, seeds = 0.0, 0.0, list[int](), count(seed)
    while ours < RACE_MS:
        took, game = timed(random_game, subject.scenario, next(seeds))
        ours, choices = ours + took, choices + game
        theirs += timed(random_chess, len(game), len(choices))[0]
    yield Figure("random play: decisions a second", subject.name, 1000 * len(choices) / ours)
    yield Figure("  options in a decision", subject.name, fmean(choices))
    yield Figure("  python-chess's plies a second", subject.name, 1000 * len(choices) / theirs)
    yield Figure("  times python-chess", subject.name, theirs / ours, Target(1, 2, at_least=True))


def resolution(subject: Subject, seed: int) -> Iterator[Figure]:
    """The second seal of each turn, which plays the turn out."""
    player, times = computer(subject.scenario, "easy"), list[float]()
    dice, rng = Dice(b"%d" % seed), Random(seed)
    while len(times) < 40:
        game = new_game(subject.scenario, dice)
        while sides := game.waiting_for():
            for action in player(game.view(sides[0]), sides[0], rng).actions:
                turn = game.turn
                took, _ = timed(game.apply, sides[0], action, dice)
                times += [took] * (0 < turn < game.turn)
    yield Figure("resolving a turn, p95 ms", subject.name, p95(times), Target(20))


def waits(subject: Subject) -> Iterator[Figure]:
    """How often in a turn the game passes to the other player. Once is the least."""
    scenario = subject.scenario
    yield Figure("waits a turn, default doctrine", subject.name, waits_per_turn(scenario, WAITS_GAMES), Target(1))
    asking = waits_per_turn(scenario, WAITS_GAMES, rule_set(scenario.rules).live_orders)
    yield Figure("waits a turn, everything on ask", subject.name, asking)


def checking(seed: int) -> Iterator[Figure]:
    """A file with the special rules of a usual battle, and one with enough more to be ten times its size."""
    usual = card_battle(Random(seed), specials=4)
    tenfold = next(file for n in count(40, 2) if len(file := card_battle(Random(seed), n)) >= 10 * len(usual))
    small, large = (min(timed(scenarios.check, file)[0] for _ in range(5)) for file in (usual, tenfold))
    yield Figure(f"checking a file of {len(usual) // 1000} KB, ms", "large-ancients", small)
    yield Figure("  ten times the size: times as long", "large-ancients", large / small, Target(10))


def measure(subjects: Sequence[Subject], seed: int) -> Iterator[Figure]:
    for subject in subjects:
        yield from decisions(subject, seed)
    for subject in subjects:
        if subject.scenario.rules == "warfare":
            yield from resolution(subject, seed)
    yield from checking(seed)
    yield from waits(subjects[0])
