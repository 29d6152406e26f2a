"""One process under a steady load: ``python -m benchmarks.load``.

Turns begin on the clock, whether or not the bot keeps up. Each is six interactions, and owes the channel a post.
The exit status is 1 if a target is missed.
"""

import argparse
import asyncio
import sys
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import monotonic, process_time

from benchmarks.figures import percentile
from benchmarks.loopback.script import Missed, Stage, Turn, write_turns
from benchmarks.loopback.stock import Copy, every_scenario, stock
from benchmarks.loopback.world import Channel, until

PAUSE = 0.3
"""Seconds that a player takes between two interactions."""
WARM_UP = 100
"""Turns played one after another first, so that the boards are drawn as in a bot that has been up a while."""
TURNS_PLAYED = range(1, 7)
"""A battle is played so far for each scenario, and copied. There are too many for a copy to reuse a picture."""
MAX_ACKNOWLEDGE, MAX_MEGABYTES, MAX_GROWTH = 250, 400, 1.1


async def _drive(stage: Stage, turns: Sequence[Turn], rate: float) -> list[float]:
    """Play the turns, and give the milliseconds from each one's last order to its post."""
    busy, abandoned, waits = defaultdict[Channel, asyncio.Lock](asyncio.Lock), set[Channel](), list[float]()

    async def play(turn: Turn) -> None:
        async with busy[channel := turn.copy.channel]:
            if channel in abandoned:
                return
            posts = len(channel.posts)
            try:
                ended = await stage.play(turn, PAUSE)
            except Missed:
                abandoned.add(channel)
            else:
                await until(lambda: len(channel.posts) > posts, "a turn's post")
                waits.append(1000 * (channel.posts[posts].sent_at - ended.sent_at))

    began = monotonic()
    async with asyncio.TaskGroup() as group:
        for number, turn in enumerate(turns):
            await asyncio.sleep(began + number / rate - monotonic())
            group.create_task(play(turn))
    return waits


async def _watch(stage: Stage, megabytes: list[float]) -> None:
    while True:
        megabytes.append(stage.host.megabytes())
        await asyncio.sleep(0.5)


async def measure(folder: Path, url: str, copies: Sequence[Copy], turns: Sequence[Turn], rate: float) -> bool:
    async with Stage.running(folder, url, copies) as stage:
        for turn in turns[:WARM_UP]:
            await stage.play(turn)
        await until(lambda: all(turn.copy.channel.posts for turn in turns[:WARM_UP]), "the first posts")
        quiet = {name: percentile(stage.milliseconds(name), 0.5) for name in stage.sent}
        stage.sent.clear()
        megabytes: list[float] = []
        watching = asyncio.create_task(_watch(stage, megabytes))
        began, cpu, own_cpu = monotonic(), stage.host.cpu_seconds(), process_time()
        waits = await _drive(stage, turns[WARM_UP:], rate)
        seconds, cpu, own_cpu = monotonic() - began, stage.host.cpu_seconds() - cpu, process_time() - own_cpu
        watching.cancel()

    sent = [each for group in stage.sent.values() for each in group]
    acknowledged = [1000 * (each.acknowledged_at - each.sent_at) for each in sent if each.acknowledged_at]
    slowest, missed = percentile(acknowledged, 0.99), len(sent) - len(acknowledged)
    quarters = [max(megabytes[len(megabytes) * n // 4 : len(megabytes) * (n + 1) // 4 + 1]) for n in range(4)]
    print(f"\n{len(waits):,} turns and {len(sent):,} interactions in {seconds:.1f} s, offered at {rate} turns a second")
    print(f"{'Milliseconds to':28} {'alone':>7} {'median':>7} {'99%':>7} {'worst':>7}")
    rows = {"acknowledge": acknowledged, **{name: stage.milliseconds(name) for name in quiet}, "the turn's post": waits}
    for name, times in rows.items():
        alone = f"{quiet[name]:.1f}" if name in quiet else ""
        print(f"{name:28} {alone:>7}", *(f"{percentile(times or [0], share):7.1f}" for share in (0.5, 0.99, 1)))
    print(f"The bot's CPU: {1000 * cpu / len(sent):.1f} ms an interaction, or {1000 * cpu / len(waits):.1f} ms a turn")
    print(f"Cores in use: {cpu / seconds:.2f} by the bot, and {own_cpu / seconds:.2f} by its Discord and players")
    print("Most memory in each quarter of the run:", ", ".join(f"{each:.0f}" for each in quarters), "MB")
    targets = {
        "keeps up": len(waits) == len(turns) - WARM_UP and seconds < len(waits) / rate + 6 * PAUSE + 3,
        f"99% acknowledged in {MAX_ACKNOWLEDGE} ms": slowest < MAX_ACKNOWLEDGE,
        f"none past 3 s ({missed} were)": not missed,
        f"under {MAX_MEGABYTES} MB": max(quarters) < MAX_MEGABYTES,
        "memory level": quarters[3] < quarters[1] * MAX_GROWTH,
    }
    for target, met in targets.items():
        print("met   " if met else "MISSED", target)
    return all(targets.values())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stored", type=int, default=10_000, help="battles, those in play included")
    parser.add_argument("--playing", type=int, default=1000)
    parser.add_argument("--rate", type=float, default=25, help="player-turns a second")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        url, rng = f"sqlite:///{folder}/hexarch.db", Random(options.seed)
        stock(url, every_scenario(None), options.stored - options.playing, rng)
        copies = stock(url, every_scenario(*TURNS_PLAYED), options.playing, rng)
        turns = write_turns(url, copies, WARM_UP + int(options.rate * options.seconds), rng)
        print(f"{options.stored:,} battles stored, and {options.playing:,} of them in play")
        return 0 if asyncio.run(measure(Path(folder), url, copies, turns, options.rate)) else 1


if __name__ == "__main__":
    sys.exit(main())
