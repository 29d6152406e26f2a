"""Whether a tap or a start costs more in a large database or a long game: ``python -m benchmarks.scale``.

The cases take turns in a random order, so that a busy machine slows them alike.
The exit status is 1 if a cost grows.
"""

import argparse
import asyncio
import sys
from collections.abc import Sequence
from contextlib import AsyncExitStack, closing
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from sqlmodel import col, select, update

from benchmarks.loopback.host import Host
from benchmarks.loopback.script import Stage, Turn, write_turns
from benchmarks.loopback.stock import Copy, Model, every_scenario, stock
from benchmarks.loopback.world import until
from bot.match import Match
from bot.store import Database
from bot.store.packing import pack, unpack
from bot.store.tables import BattleRow
from engine.game import Side

SCENARIO, USUAL_TURNS = "cannae", 20
BATTLES, STARTS = 100, 3
ABOUT_THE_SAME = 1.25


def _stand_still(match: Match, side: Side, rng: Random) -> list[str]:
    """A card and no orders, so that a long game has the same position as a short one."""
    view = match.view(side)
    return [view.write(side, view.options(side)[0]), "end"]


class Case(NamedTuple):
    folder: Path
    url: str
    copies: list[Copy]
    turns: list[Turn]


def _deal(url: str, cards: dict[str, Any]) -> None:
    """Give the battles in play these cards, so that every case times the same turn. The first case supplies them."""
    playing = col(BattleRow.ended_at).is_(None)
    with closing(Database(url)) as database, database.write() as session:
        state = unpack(session.exec(select(BattleRow.state).where(playing)).first() or b"")
        state |= {name: cards.setdefault(name, state[name]) for name in ("hands", "deck", "discards", "last_card")}
        session.exec(update(BattleRow).where(playing).values(state=pack(state)))


def _prepare(folder: Path, stored: int, length: int, cards: dict[str, Any]) -> Case:
    folder.mkdir()
    url = f"sqlite:///{folder}/hexarch.db"
    if stored > BATTLES:
        stock(url, every_scenario(None), stored - BATTLES, Random(0))
    copies = stock(url, [Model(SCENARIO, length, _stand_still)], BATTLES, Random(1))
    _deal(url, cards)
    megabytes = (folder / "hexarch.db").stat().st_size / 1e6
    print(f"{folder.name}: {stored:,} battles in {megabytes:,.0f} MB, those in play {length} turns long")
    return Case(folder, url, copies, write_turns(url, copies, BATTLES, Random(2)))


async def _restart(host: Host) -> float:
    """The milliseconds of CPU until it has heard of every server."""
    await host.stop()
    host.log = ""
    await host.start()
    await until(lambda: "Ready" in host.log, "the bot to be ready")
    return 1000 * host.cpu_seconds()


async def measure(cases: Sequence[Case]) -> dict[str, list[float]]:
    """Milliseconds, for each case."""
    async with AsyncExitStack() as stack:
        stages = [await stack.enter_async_context(Stage.running(*case[:3])) for case in cases]
        starts = [[await _restart(stage.host) for stage in stages] for _ in range(STARTS)]
        cpu = [stage.host.cpu_seconds() for stage in stages]
        order = Random(0)  # A fixed one can fall in step with the scheduler.
        for turns in zip(*(case.turns for case in cases), strict=True):
            for stage, turn in order.sample(list(zip(stages, turns, strict=True)), len(stages)):
                await stage.play(turn)
                await until(turn.copy.channel.posts.__len__, "the turn's post")
        cpu = [stage.host.cpu_seconds() - before for stage, before in zip(stages, cpu, strict=True)]
    costs = {
        "CPU to start": [median(times) for times in zip(*starts, strict=True)],
        "CPU in a turn": [1000 * each / BATTLES for each in cpu],
    }
    return costs | {name: [median(stage.milliseconds(name)) for stage in stages] for name in stages[0].sent}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stored", type=int, default=100_000, help="battles in the large case; about 30 KB each")
    sizes = {
        "usual": (BATTLES, USUAL_TURNS),
        "large": (parser.parse_args().stored, USUAL_TURNS),
        "long": (BATTLES, 10 * USUAL_TURNS),
    }
    cards: dict[str, Any] = {}
    with TemporaryDirectory() as folder:
        costs = asyncio.run(measure([_prepare(Path(folder, name), *size, cards) for name, size in sizes.items()]))
    print(f"\n{'Milliseconds':22}", *(f"{name:>16}" for name in sizes))
    for name, row in costs.items():
        print(f"{name:22}", *(f"{cost:9.1f} x {cost / row[0]:.2f}" for cost in row))
    return 0 if all(max(row) <= row[0] * ABOUT_THE_SAME for row in costs.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
