"""Teach a level of the card game's computer by playing, and write its instinct.

    python -m benchmarks.training LEVEL FOLDER [--rival LEVEL] [--rounds N] [--games N]

Each round plays more games with the instinct so far, adds their lessons to FOLDER, and fits the instinct further to all
the lessons there. After a change to the features, start with an empty folder and --afresh.
"""

import argparse
import pickle
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.training.course import Course
from benchmarks.training.fitting import SHAPES, blank, fit
from benchmarks.training.lessons import practise
from engine.ancients.players.instinct import Instinct, file_of, learnt
from engine.players import LEVELS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("level", choices=SHAPES)
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="about 0.2 MB a game, held twice in memory")
    parser.add_argument("--rival", choices=LEVELS, help="default: it plays itself")
    parser.add_argument("--rounds", type=int, default=10, help="default: 10")
    parser.add_argument("--games", type=int, default=1000, help="in each round (default: 1000)")
    parser.add_argument("--afresh", action="store_true", help="start from a blank instinct, with easy playing")
    arguments = parser.parse_args()
    arguments.folder.mkdir(exist_ok=True)
    rounds = [pickle.loads(path.read_bytes()) for path in sorted(arguments.folder.glob("*.lessons"))]
    instinct: Instinct | None = None if arguments.afresh else learnt(arguments.level)
    for number in range(len(rounds), len(rounds) + arguments.rounds):
        with ProcessPoolExecutor() as pool:
            seeds = [f"practice/{number}/{game}" for game in range(arguments.games)]
            games = pool.map(partial(practise, instinct, arguments.rival), seeds)
            rounds.append([story for game in games for story in game])
        (arguments.folder / f"{number:03}.lessons").write_bytes(pickle.dumps(rounds[-1]))
        course = Course([story for each in rounds for story in each])
        instinct = fit(course, instinct or blank(arguments.level, course.seen.shape[1]))
        np.savez(str(file_of(arguments.level)), allow_pickle=False, **instinct._asdict())
        print(f"Round {number}: learnt from {len(course.kept):,} lessons.", flush=True)


if __name__ == "__main__":
    main()
