"""Kills and faults during play, on the real process: ``python -m benchmarks.chaos``.

Every order, die and post is checked against a shadow of its battle, and the first that differs stops the run.
The seed fixes the choice of faults; the bot's own dice and the machine's timing still vary.
"""

import argparse
import asyncio
import signal
import sys
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import monotonic

from benchmarks.loopback.club import Club
from benchmarks.loopback.gateway import DROPS
from benchmarks.loopback.host import Host
from benchmarks.loopback.table import Table, require
from benchmarks.loopback.world import PASSING, TOKEN_EXPIRED, TOO_LATE, Bar, Mishap, Route, until

SCENARIOS = ("amnias-river", "kynoskephalai-8x5", "lechaeum", "kynoskephalai", "zama")
STALLED = 40
"""Seconds without a step, after which a table is left to catch up."""
ROUTES: tuple[Route, ...] = ("post", "history", "acknowledge", "answer")
MISHAPS: list[tuple[Route, Mishap]] = [
    *((route, mishap) for route in ROUTES for mishap in PASSING),
    ("acknowledge", TOO_LATE),
    ("answer", TOKEN_EXPIRED),
]


class Chaos:
    def __init__(
        self, club: Club, kills: int, faults: int, seed: int = 0, scenarios: Sequence[str] = SCENARIOS
    ) -> None:
        self.club, self.rng = club, club.rng
        self._fate = Random(seed)
        """For the hosts, so that their troubles come in the same order however the tables interleave."""
        self.kills, self.faults = kills, faults
        self.killed = Counter[str]()
        self.injected = club.discord.rest.injected
        """A request's mishap counts only once a request has met it."""
        self._steps = 0
        self._stepped_at: dict[int, float] = {}
        """By table."""
        self._scenarios = cycle(scenarios)

    @property
    def is_done(self) -> bool:
        return self.killed.total() >= self.kills and self.injected.total() >= self.faults

    async def run(self, tables: int, computers: int) -> None:
        """Then the battles are played to their ends, and audited."""
        async with asyncio.TaskGroup() as group:
            group.create_task(self._harm_hosts())
            for number in range(tables):
                group.create_task(self._keep_playing(number, computer=number < computers))
        self.club.audit()

    async def _keep_playing(self, number: int, computer: bool) -> None:
        while True:
            self._stepped_at[number] = monotonic()
            scenario, pace = next(self._scenarios), self.rng.choice(["relaxed", "live"])
            table = await self.club.table(scenario, server=number, computer=computer, pace=pace)
            while not (table.is_over or self.is_done):
                behind = self.injected.total() < self.faults * (self.killed.total() + 1) / max(self.kills, 1)
                if behind:
                    await self._harm_table(table)
                if not table.is_over:
                    await table.step()
                self._steps, self._stepped_at[number] = self._steps + 1, monotonic()
            table.channel.mishaps.clear()
            await table.play_out()
            await table.audit()
            if self.is_done:
                del self._stepped_at[number]
                return

    async def _harm_table(self, table: Table) -> None:
        harms: dict[Callable[[Table], Awaitable[None]], int] = {
            self._spoil_a_request: 120,
            self._tap_twice_at_once: 16,
            self._bar_the_bot: 10,
            self._archive_the_thread: 6,
            self._delete_the_board: 6,
            self._spoil_the_state: 6,
            self._delete_the_thread: 1,
        }
        await self.rng.choices(list(harms), list(harms.values()))[0](table)

    async def _spoil_a_request(self, table: Table) -> None:
        route, mishap = self.rng.choice(MISHAPS)
        if not table.channel.mishaps[route]:
            table.channel.mishaps[route].append(mishap)

    async def _tap_twice_at_once(self, table: Table) -> None:
        self.injected["two taps at once"] += 1
        await table.tap(times=2)

    async def _bar_the_bot(self, table: Table) -> None:
        bar = self.rng.choice([Bar.HIDDEN, Bar.MUTED, Bar.LOCKED])
        await table.posted()
        await table.discord.set_thread(table.channel, bar=bar)
        await table.play_to_next_post()
        await until(lambda: table.stored().battle.parked, "the posts to be held")
        self.injected[f"thread {bar.name.lower()}"] += 1
        await table.discord.set_thread(table.channel)
        # Only a player's next visit sends the held posts.
        while table.stored().battle.parked and len(table.channel.posts) < len(table.shadow.owed):
            await table.spectator.slash("battle status")
            await asyncio.sleep(0.2)

    async def _archive_the_thread(self, table: Table) -> None:
        self.injected["thread archived"] += 1
        await table.discord.set_thread(table.channel, archived=True)

    async def _delete_the_board(self, table: Table) -> None:
        self.injected["board message deleted"] += 1
        await table.posted()  # A post deleted before the bot knows that it arrived is rightly sent again.
        table.channel.posts[-1].deleted = True

    async def _spoil_the_state(self, table: Table) -> None:
        self.injected["state unreadable"] += 1
        with self.club.ledger.spoiled(table.channel):
            answer = (await table.player.slash("turn")).answer
        require(not answer or not answer.buttons, "An unreadable battle was given a panel.")

    async def _delete_the_thread(self, table: Table) -> None:
        self.injected["thread deleted"] += 1
        await table.discord.delete(table.channel)

    async def _harm_hosts(self) -> None:
        gateway = self.club.discord.gateway
        while not self.is_done:
            host, luck = self._fate.choice(self.club.hosts), self._fate.random()
            await self._let_them_play()
            await until(self._all_are_moving, "every table to get on")
            if luck < 0.2:
                how = self._fate.choices(DROPS, [3, 3, 3, 1])[0]
                self.injected[f"gateway: {how}"] += 1
                await gateway.drop(host.shard, how)
            elif luck < 0.3:
                self.injected["disk full"] += 1
                with host.disk_full():
                    await self._let_them_play()
            elif luck < 0.35:
                self.injected["SIGTERM"] += 1
                require(await host.stop(signal.SIGTERM) == 0, "SIGTERM did not give a clean stop.")
                await host.start()
            elif self.killed.total() < self.kills:
                await self._kill(host)

    def _all_are_moving(self) -> bool:
        """Or kills could come faster than a slow machine can start a computer player."""
        connected = all(self.club.discord.gateway.is_up(host.shard) for host in self.club.hosts)
        return connected and all(monotonic() - then < STALLED for then in self._stepped_at.values())

    async def _let_them_play(self) -> None:
        """For a few steps, unless every table is waiting on the bot."""
        enough, give_up = self._steps + self._fate.randint(2, 16), monotonic() + 3
        await until(lambda: self._steps >= enough or monotonic() > give_up or self.is_done, "play")

    async def _kill(self, host: Host) -> None:
        """Blindly, or just where a crash is hardest to mend."""
        rest, struck = self.club.discord.rest, asyncio.Event()
        hook, aim = (
            self._fate.choice(["before", "after"]),
            self._fate.choice([*ROUTES[::2], "answer", "post", None, None]),
        )

        async def strike(route: Route) -> None:
            if route == aim and not struck.is_set():
                struck.set()
                await host.stop()

        setattr(rest, hook, strike)
        with suppress(TimeoutError):
            await asyncio.wait_for(struck.wait(), 2 if aim else self._fate.random() / 10)
        setattr(rest, hook, None)
        await host.stop()
        self.killed[f"{hook} Discord takes the {aim} request" if struck.is_set() else "at a random instant"] += 1
        if self._fate.random() < 0.05:
            await host.launch()
            await asyncio.sleep(self._fate.uniform(0.5, 2))
            await host.stop()
            self.injected["killed again while starting"] += 1
        if len(self.club.hosts) == 1 and self._fate.random() < 0.5:
            rest.nonces.clear()  # As after a long outage.
        await host.start()


async def _show_progress(chaos: Chaos) -> None:
    while True:
        await asyncio.sleep(60)
        print(f"So far, {chaos.killed.total()} kills and {chaos.injected.total()} faults", file=sys.stderr)


async def _main(options: argparse.Namespace) -> None:
    with TemporaryDirectory() as folder:
        async with Club.running(Path(folder), options.url, shards=options.shards, seed=options.seed) as club:
            club.discord.rest.deadline = 3
            chaos, began = Chaos(club, options.kills, options.faults, options.seed), monotonic()
            progress = asyncio.create_task(_show_progress(chaos))
            try:
                await asyncio.wait_for(chaos.run(options.tables, computers=2), options.minutes * 60)
            except BaseException:
                print(*(host.log[-6000:] for host in club.hosts), file=sys.stderr)
                raise
            finally:
                progress.cancel()
                for title, counts in (("Kills", chaos.killed), ("Faults", chaos.injected)):
                    print(f"{title}: {counts.total():,}", *(f"{n:8,} {k}" for k, n in sorted(counts.items())), sep="\n")
                print("Checked:", *(f"{n:8,} {k}" for k, n in sorted(club.tally.items())), sep="\n")
    print(f"Nothing was lost, doubled or leaked in {len(club.tables)} battles and {monotonic() - began:.0f} s.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--faults", type=int, default=2000, help="besides the kills")
    parser.add_argument("--tables", type=int, default=8, help="battles at once, two of them against the computer")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--url", default="", help="an empty database; the default is a temporary SQLite file")
    parser.add_argument("--shards", type=int, default=1)
    parser.add_argument("--minutes", type=float, default=60, help="after which the run fails")
    asyncio.run(_main(parser.parse_args()))


if __name__ == "__main__":
    main()
