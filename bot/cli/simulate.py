"""``hexarch simulate``: many games between computer players, and what they say of a battle."""

import json
import os
import signal
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from itertools import count
from math import sqrt
from pathlib import Path
from statistics import fmean
from typing import Any

import scenarios
from bot.cli.battle import checked, save_map
from bot.cli.console import OK, columns, warn
from bot.cli.selfplay import Result, play_out
from engine.game import Event, Game
from engine.rulesets import computer
from engine.scenario import Scenario
from engine.spelling import counted, listed
from renders.presenter import presenter

Z_95 = 1.96


@dataclass(frozen=True)
class Series:
    """All that a worker process needs to play any one of the games."""

    scenario: str
    """Its dump, as JSON."""
    levels: tuple[str, ...]
    """A's and B's."""
    seed: int
    maps: Path | None


def simulate(arguments: Namespace) -> int:
    scenario, games = checked(arguments).scenario, arguments.games
    series = Series(json.dumps(scenario.dump()), tuple(arguments.players), arguments.seed, arguments.maps)
    results = list(_with_progress(_results(series, games, arguments.jobs or _cores()), games))
    figures = _figures(scenario, series, results)
    print(json.dumps(figures) if arguments.json else _table(scenario, figures))
    if stalled := [str(number) for number, result in enumerate(results, start=1) if not result.outcome]:
        warn(f"{counted(len(stalled), 'game')} stalled and had to be stopped: number {listed(stalled)}.")
    return OK


def interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a rate of winning.

    >>> [round(bound, 3) for bound in interval(11, 20)]
    [0.342, 0.742]
    """
    middle = wins + Z_95**2 / 2
    spread = Z_95 * sqrt(wins * (games - wins) / games + Z_95**2 / 4)
    return max(0.0, (middle - spread) / (games + Z_95**2)), min(1.0, (middle + spread) / (games + Z_95**2))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _results(series: Series, games: int, jobs: int) -> Iterator[Result]:
    """Each game is seeded by its own number, so it does not matter which process plays it."""
    play, numbers = partial(_play, series), range(1, games + 1)
    if min(jobs, games) == 1:
        yield from map(play, numbers)
        return
    pool = ProcessPoolExecutor(min(jobs, games), initializer=_stop_quietly)
    try:
        yield from pool.map(play, numbers)
    finally:
        pool.shutdown(cancel_futures=True)


def _stop_quietly() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Or Ctrl-C would print a traceback from each worker.


@cache
def _scenario(dumped: str) -> Scenario:
    return scenarios.restore(json.loads(dumped))


def _play(series: Series, number: int) -> Result:
    scenario, maps = _scenario(series.scenario), count()
    levels = series.levels[::-1] if scenario.first_side else series.levels

    def draw(folder: Path, game: Game[Any], events: Sequence[Event]) -> None:
        save_map(folder / f"game-{number:03}-map-{next(maps):03}.png", game, events)

    players = [computer(scenario, level) for level in levels]
    watch = partial(draw, series.maps) if series.maps else None
    return play_out(scenario, players, f"{series.seed}/{number}", watch)


def _with_progress(results: Iterable[Result], games: int) -> Iterator[Result]:
    """Count in place on a terminal, and in at most ten lines anywhere else."""
    if sys.stderr.isatty():
        print(f"Played 0 of {games}", end="\r", file=sys.stderr, flush=True)
    for done, result in enumerate(results, start=1):
        line = f"Played {done} of {games}"
        if sys.stderr.isatty():
            print(line, end="\r" if done < games else "\n", file=sys.stderr, flush=True)
        elif done * 10 // games > (done - 1) * 10 // games:
            warn(line)
        yield result


def _figures(scenario: Scenario, series: Series, results: list[Result]) -> dict[str, Any]:
    """Each pair is A's and then B's."""
    sides, games = (scenario.first_side, 1 - scenario.first_side), len(results)
    winners = [result.outcome.winner for result in results if result.outcome]
    return {
        "games": games,
        "wins": [winners.count(side) for side in sides],
        "draws": winners.count(None),
        "stalled": games - len(winners),
        "turns": sum(result.turns for result in results),
        "decisions": sum(result.decisions for result in results),
        "players": series.levels,
        "sides": [scenario.side_ids[side] for side in sides],
        "win_intervals": [[round(x, 4) for x in interval(winners.count(side), games)] for side in sides],
        "mean_points": [round(fmean(r.scores[side].points for r in results), 2) for side in sides],
        "mean_losses": [round(fmean(r.scores[side].losses for r in results), 2) for side in sides],
        "turn_range": [min(r.turns for r in results), max(r.turns for r in results)],
        "seed": series.seed,
    }


def _table(scenario: Scenario, figures: dict[str, Any]) -> str:
    games, (shortest, longest) = figures["games"], figures["turn_range"]
    points = "banners" if presenter(scenario.rules).deals_cards else "points"
    rows = [("Side", "Player", "Wins", "Rate", "95% interval", f"Mean {points}", "Mean losses")]
    for place, id_ in enumerate(figures["sides"]):
        wins, (low, high) = figures["wins"][place], figures["win_intervals"][place]
        rows.append(
            (
                scenario.side_name(scenario.side_ids.index(id_)),
                figures["players"][place],
                str(wins),
                f"{wins / games:.0%}",
                f"{low:.0%} to {high:.0%}",
                f"{figures['mean_points'][place]:.1f}",
                f"{figures['mean_losses'][place]:.1f}",
            )
        )
    return (
        f"{scenario.title}: {counted(games, 'game')}, seed {figures['seed']}\n\n{columns(rows)}\n\n"
        f"{counted(figures['draws'], 'draw')}, {figures['stalled']} stalled. A game took {shortest} to "
        f"{longest} turns; on average {figures['turns'] / games:.1f}, "
        f"with {figures['decisions'] / games:.0f} decisions."
    )
