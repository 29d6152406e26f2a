"""Posted maps, against python-chess with CairoSVG at the same pixel count.

Seeded games are played, and each turn's map is made once and in order, as the bot would make it. So new
captions, arrows and crops all count. Times are CPU time.
"""

import math
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from io import BytesIO
from itertools import cycle, islice
from multiprocessing import get_context
from random import Random
from statistics import fmean
from typing import Any

import cairosvg
import chess
import chess.svg
from PIL import Image

from benchmarks.figures import Figure, Target, timed
from benchmarks.subjects import Subject
from bot.cli.selfplay import play_out
from engine.game import Event, Game
from engine.rulesets import computer
from engine.scenario import Scenario
from renders.pictures import map_png, posted_png, replay_gif
from renders.presenter import presenter
from renders.scene import Scene

TURNS = 40
POSTED = 12
"""The maps of a game that are raced. The early ones cost most, having the most new sprites."""
FASTER = Target(6, 10, at_least=True)


def game_scenes(scenario: Scenario, seed: str) -> list[Scene]:
    """The maps that one game between computer players would post."""
    scenes = []

    def watch(game: Game[Any], events: Sequence[Event]) -> None:
        scenes.append(presenter(scenario.rules).scene(game.view(None), events))

    play_out(scenario, [computer(scenario, "easy")] * 2, seed, watch)
    return scenes[:TURNS]


def chess_png(board: chess.Board, pixels: int) -> bytes:
    svg = chess.svg.board(board, lastmove=board.peek(), size=round(math.sqrt(pixels)))
    return bytes(cairosvg.svg2png(bytestring=svg.encode()))


def posted_maps(scenes: Sequence[Scene]) -> tuple[float, float, int]:
    """Mean milliseconds for a map and for a chess board, which take turns, and the most bytes in a map."""
    board, rng = chess.Board(), Random(0)
    ours, theirs, sizes = [], [], []
    for scene in scenes:
        map_png.cache_clear()
        took, picture = timed(posted_png, scene)
        ours.append(took)
        sizes.append(len(picture))
        board.push(rng.choice(list(board.legal_moves)))
        theirs.append(timed(chess_png, board, math.prod(Image.open(BytesIO(picture)).size))[0])
    return fmean(ours), fmean(theirs), max(sizes)


def in_a_new_process(name: str, first: Sequence[Scene], later: Sequence[Scene]) -> list[Figure]:
    """The first game draws most of the sprites. A bot that has been running meets the later one."""
    cold, _ = timed(posted_png, first[0])
    figures = [Figure("first map from cold, ms", name, cold, Target(500, 200))]
    largest = 0
    for game, scenes in (("rest of the first game", first[1:]), ("a later game", later)):
        ours, theirs, size = posted_maps(scenes[:POSTED])
        figures.append(Figure(f"{game}: mean ms", name, ours))
        figures.append(Figure(f"{game}: times as fast as chess", name, theirs / ours, FASTER))
        largest = max(largest, size)
    took, _ = timed(replay_gif, list(islice(cycle(first), TURNS)))  # A shorter game is repeated.
    figures.append(Figure("largest map, KB", name, largest / 1000, Target(250)))
    return [*figures, Figure(f"replay of {TURNS} turns, ms", name, took, Target(1500, 500))]


def measure(subjects: Sequence[Subject], seed: int) -> Iterator[Figure]:
    for subject in subjects:
        games = [game_scenes(subject.scenario, f"{seed}/{number}") for number in range(2)]
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            yield from pool.submit(in_a_new_process, subject.name, *games).result()
