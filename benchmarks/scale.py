"""Whether a tap or a start costs more in a large database or a long game: ``python -m benchmarks.scale``.

The same turns are played in each case, one interaction at a time. The exit status is 1 if a cost grows.
"""

import argparse
import asyncio
import sys
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.loopback.script import Stage, write_turns
from benchmarks.loopback.stock import Model, every_scenario, stock
from benchmarks.loopback.world import until
from bot.match import Match
from engine.game import Side

SCENARIO, USUAL_TURNS = "zama", 20
BATTLES, STARTS = 100, 3
ABOUT_THE_SAME = 1.25


def _stand_still(match: Match, side: Side, rng: Random) -> list[str]:
    """A card and no orders, so that a long game has the same position as a short one."""
    view = match.view(side)
    return [view.write(side, view.options(side)[0]), "end"]


async def measure(finished: int, length: int) -> dict[str, float]:
    with TemporaryDirectory() as name:
        folder, url = Path(name), f"sqlite:///{name}/hexarch.db"
        if finished:
            stock(url, every_scenario(None), finished, Random(0))
        copies = stock(url, [Model(SCENARIO, length, _stand_still)], BATTLES, Random(1))
        starts = []
        for _ in range(STARTS):
            async with Stage.running(folder, url, copies) as stage:
                starts.append(stage.start_up)
        turns = write_turns(url, copies, BATTLES, Random(2))
        async with Stage.running(folder, url, copies) as stage:
            cpu = stage.host.cpu_seconds()
            for turn in turns:
                await stage.play(turn)
                await until(turn.copy.channel.posts.__len__, "the turn's post")
            cpu = stage.host.cpu_seconds() - cpu
        costs = {"start-up": 1000 * median(starts), "CPU in a turn": 1000 * cpu / len(turns)}
        costs |= {name: median(stage.milliseconds(name)) for name in stage.sent}
        print(f"\n{finished + BATTLES:,} battles in {(folder / 'hexarch.db').stat().st_size / 1e6:,.0f} MB", end=", ")
        print(f"those in play {length} turns long")
        return costs


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stored", type=int, default=100_000, help="battles in the large case; about 50 KB each")
    stored = parser.parse_args().stored
    cases = [(0, USUAL_TURNS), (stored - BATTLES, USUAL_TURNS), (0, 10 * USUAL_TURNS)]
    usual: dict[str, float] = {}
    ratios = []
    for finished, length in cases:
        costs = asyncio.run(measure(finished, length))
        usual = usual or costs
        for name, cost in costs.items():
            ratios.append(cost / usual[name])
            print(f"  {name:22} {cost:7.1f} ms  x {ratios[-1]:.2f}")
    return 0 if max(ratios) <= ABOUT_THE_SAME else 1


if __name__ == "__main__":
    sys.exit(main())
