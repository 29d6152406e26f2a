"""Everything together: our Discord, a process for each shard, and the battles in their servers."""

import asyncio
import re
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from random import Random
from typing import Self

from benchmarks.loopback.host import Host
from benchmarks.loopback.ledger import Ledger
from benchmarks.loopback.server import Discord
from benchmarks.loopback.shadow import telltales
from benchmarks.loopback.table import Table, require
from benchmarks.loopback.world import Channel
from engine.ancients.cards import CARDS

SERVERS = 4
EXPECTED_ERRORS = re.compile(r"The database|Battle \d+ cannot be read|Attempting a reconnect|exception in autocomplete")
"""What a full disk, a spoiled state, a lost gateway and a lost autocomplete rightly log."""


class Club:
    def __init__(self, discord: Discord, folder: Path, url: str, seed: int) -> None:
        self.discord, self.ledger, self.rng = discord, Ledger(url), Random(seed)
        self.hosts = [Host(discord, folder, url, shard) for shard in range(discord.gateway.shards)]
        self.channels = [discord.add(Channel(guild_id=(1000 + number) << 22)) for number in range(SERVERS)]
        """One in each server."""
        self.tables: list[Table] = []
        self.tally = Counter[str]()

    @classmethod
    @asynccontextmanager
    async def running(cls, folder: Path, url: str = "", *, shards: int = 1, seed: int = 0) -> AsyncIterator[Self]:
        """With no *url*, on a new SQLite file in the folder."""
        async with Discord.running(shards) as discord, AsyncExitStack() as stack:
            club = cls(discord, folder, url or f"sqlite:///{folder / 'hexarch.db'}", seed)
            for host in club.hosts:
                stack.push_async_callback(host.stop)
            await asyncio.gather(*(host.start() for host in club.hosts))
            yield club

    async def table(self, scenario: str, *, server: int = 0, computer: bool = False, pace: str = "relaxed") -> Table:
        """A battle that has begun, in a new thread."""
        thread = await self.discord.open_thread(self.channels[server % SERVERS])
        table = Table(self.discord, self.ledger, thread, Random(self.rng.random()), self.tally)
        await table.begin(scenario, computer=computer, pace=pace)
        self.tables.append(table)
        return table

    def audit(self) -> None:
        """No limit was broken, nothing private was said in public, and the logs hold no secret and no surprise."""
        require(not self.discord.rest.offences, f"Discord was offended: {self.discord.rest.offences}")
        log = "".join(host.log for host in self.hosts)
        # Every token starts with "secret-", and every hand and order has a card or a hex in it.
        secrets = ["secret-", *(table.secret for table in self.tables), *(card for card in CARDS if "-" in card)]
        leaked = {secret for secret in secrets if secret in log} | telltales([log])
        require(not leaked, f"The log holds {leaked}.")
        errors = [line for line in log.splitlines() if re.search(r" (ERROR|CRITICAL) |Warning: ", line)]
        surprises = [line for line in errors if not EXPECTED_ERRORS.search(line)]
        require(not surprises, "\n".join(["The log has errors:", *surprises]))
