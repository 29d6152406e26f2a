"""The machine that the bot runs on: it starts the real process, measures it, and does it harm."""

import asyncio
import os
import resource
import signal
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path

from benchmarks.loopback.server import Discord
from benchmarks.loopback.world import PATIENCE, until

ROOT = Path(__file__).parents[2]


class Host:
    """One shard's process. It is given no setting of ours but these, and no ``.env`` file."""

    def __init__(self, discord: Discord, folder: Path, url: str, shard: int = 0, **settings: str) -> None:
        self.discord, self.folder, self.shard = discord, folder, shard
        self.settings = {
            "PYTHONPATH": str(ROOT),
            "HOME": str(folder / f"home-{shard}"),
            "DISCORD_TOKEN": discord.rest.token,
            "DATABASE_URL": url,
            "SHARD_ID": str(shard),
            "SHARD_COUNT": str(discord.gateway.shards),
            "LOG_LEVEL": "DEBUG",
        } | settings
        self.log = ""
        """All that every run has printed."""
        self._process: asyncio.subprocess.Process | None = None

    @asynccontextmanager
    async def running(self) -> AsyncIterator["Host"]:
        try:
            await self.start()
            yield self
        finally:
            await self.stop()

    @property
    def pid(self) -> int:
        assert self._process
        return self._process.pid

    async def launch(self) -> None:
        self._process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "benchmarks.loopback.launch", str(self.discord.port)),
            cwd=self.folder,
            env=self.settings,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self._reading = asyncio.create_task(self._read(self._process))

    async def _read(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdout
        while chunk := await process.stdout.read(1 << 16):
            self.log += chunk.decode(errors="replace")

    async def start(self) -> None:
        """Launch it, and wait until users can reach it."""
        await self.launch()
        gateway, rest = self.discord.gateway, self.discord.rest
        await until(lambda: self._reading.done() or (gateway.is_up(self.shard) and rest.commands), "start-up")
        if self._reading.done():
            raise RuntimeError(f"The bot did not start:\n{self.log[-3000:]}")

    async def stop(self, how: signal.Signals = signal.SIGKILL) -> int | None:
        if self._process is None:
            return None
        with suppress(ProcessLookupError):
            self._process.send_signal(how)
        return await self.ended()

    async def ended(self) -> int:
        """The exit status. The computer players' processes share the log, so this waits for them too."""
        assert self._process
        async with asyncio.timeout(PATIENCE):
            status = await self._process.wait()
            await asyncio.shield(self._reading)
        self.discord.abandon(self.shard)
        return status

    @contextmanager
    def disk_full(self) -> Iterator[None]:
        """The kernel refuses each of the process's writes to a file."""
        pid, unlimited = self.pid, resource.prlimit(self.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, unlimited[1]))
        try:
            yield
        finally:
            resource.prlimit(pid, resource.RLIMIT_FSIZE, unlimited)

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def megabytes(self) -> float:
        """Resident now."""
        return int(Path(f"/proc/{self.pid}/statm").read_text().split()[1]) * resource.getpagesize() / 1e6
