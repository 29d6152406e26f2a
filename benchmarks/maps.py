"""Posted maps, against python-chess with CairoSVG at the same pixel count: ``python -m benchmarks.maps``.

Seeded games are played, and each turn's map is made once and in order, as the bot would make it. So new
captions, arrows and crops all count. Times are CPU time. It needs the ``bench`` dependency group.
"""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from io import BytesIO
from itertools import cycle, islice
from multiprocessing import get_context
from random import Random
from statistics import fmean, median
from time import process_time
from typing import Any, NamedTuple, TypeVar

import cairosvg
import chess
import chess.svg
from PIL import Image

import scenarios
from bot.cli.battle import computer
from bot.cli.selfplay import play_out
from engine.game import Event, Game
from renders.pictures import map_png, replay_gif
from renders.presenter import presenter
from renders.scene import Scene

T = TypeVar("T")

BATTLES = ("amnias-river", "kynoskephalai")
TURNS = 40


class Timing(NamedTuple):
    """Times are in milliseconds."""

    median: float
    mean: float
    peer: float
    """The median for a chess board of as many pixels."""
    largest: int
    """In bytes."""


def timed(make: Callable[[T], bytes], subject: T) -> tuple[float, bytes]:
    start = process_time()
    made = make(subject)
    return 1000 * (process_time() - start), made


def game_scenes(battle: str, seed: str = "maps") -> list[Scene]:
    """The maps that one game between computer players would post."""
    scenario = scenarios.load(battle)
    scenes = []

    def watch(game: Game[Any], events: Sequence[Event]) -> None:
        scenes.append(presenter(scenario.rules).scene(game.view(None), events))

    play_out(scenario, [computer(scenario, "easy")] * 2, seed, watch)
    return scenes[:TURNS]


def chess_png(board: chess.Board, pixels: int) -> bytes:
    svg = chess.svg.board(board, lastmove=board.peek(), size=round(math.sqrt(pixels)))
    return bytes(cairosvg.svg2png(bytestring=svg.encode()))


def posted_maps(scenes: Sequence[Scene]) -> Timing:
    """Each map but the first, taking turns with a chess position so that both meet the same load."""
    map_png(scenes[0])
    board, rng = chess.Board(), Random(0)
    ours, theirs, sizes = [], [], []
    for scene in scenes[1:]:
        took, picture = timed(map_png, scene)
        ours.append(took)
        sizes.append(len(picture))
        board.push(rng.choice(list(board.legal_moves)))
        theirs.append(timed(partial(chess_png, pixels=math.prod(Image.open(BytesIO(picture)).size)), board)[0])
    return Timing(median(ours), fmean(ours), median(theirs), max(sizes))


def cold_map(scene: Scene) -> float:
    """Milliseconds for a map in a new process, which has drawn nothing yet."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(timed, map_png, scene).result()[0]


def replay(scenes: Sequence[Scene]) -> tuple[float, int]:
    """Milliseconds and bytes for a replay of 40 turns. A shorter game is repeated."""
    took, gif = timed(replay_gif, list(islice(cycle(scenes), TURNS)))
    return took, len(gif)


def main() -> None:
    for battle in BATTLES:
        games = [game_scenes(battle, seed) for seed in ("first", "second", "third")]
        print(battle)
        # The first game draws most of the sprites. A bot that has been running meets the later ones.
        for name, scenes in (("first game", games[0]), ("later games", games[1] + games[2])):
            maps = posted_maps(scenes)
            print(
                f"  {name:11}  median {maps.median:4.1f} ms ({maps.peer / maps.median:4.1f}x)"
                f"  mean {maps.mean:4.1f} ms ({maps.peer / maps.mean:4.1f}x)"
                f"  chess {maps.peer:.0f} ms  largest {maps.largest / 1000:.0f} KB"
            )
        took, size = replay(games[0])
        print(f"  from cold    {cold_map(games[0][1]):.0f} ms")
        print(f"  replay       {took:.0f} ms, {size / 1000:.0f} KB")


if __name__ == "__main__":
    main()
