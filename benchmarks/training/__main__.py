"""Teach the card game's computer by self-play, and write its instinct.

    python -m benchmarks.training FOLDER [--rounds N] [--games N]

Each round plays more games with the instinct so far, adds their lessons to FOLDER, and fits a new instinct to all the
lessons there. After a change to the features, start with an empty folder and --afresh.
"""

import argparse
import pickle
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.training.course import Course
from benchmarks.training.fitting import fit
from benchmarks.training.lessons import practise
from engine.ancients.players.instinct import FILE, Instinct, learnt


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="it grows by about 0.15 MB a game")
    parser.add_argument("--rounds", type=int, default=10, help="default: 10")
    parser.add_argument("--games", type=int, default=500, help="in each round (default: 500)")
    parser.add_argument("--afresh", action="store_true", help="let easy play the first round")
    arguments = parser.parse_args()
    arguments.folder.mkdir(exist_ok=True)
    rounds = [pickle.loads(path.read_bytes()) for path in sorted(arguments.folder.glob("*.lessons"))]
    instinct: Instinct | None = None if arguments.afresh else learnt()
    for number in range(len(rounds), len(rounds) + arguments.rounds):
        with ProcessPoolExecutor() as pool:
            seeds = [f"practice/{number}/{game}" for game in range(arguments.games)]
            rounds.append(list(pool.map(partial(practise, instinct), seeds)))
        (arguments.folder / f"{number:03}.lessons").write_bytes(pickle.dumps(rounds[-1]))
        instinct = fit(Course(games := [game for each in rounds for game in each]), instinct)
        np.savez(str(FILE), allow_pickle=False, **instinct._asdict())
        print(f"Round {number}: learnt from {sum(map(len, games)):,} lessons in {len(games):,} games.", flush=True)


if __name__ == "__main__":
    main()
