"""``hexarch serve``: from the settings to a running bot, and back to a clean stop."""

import asyncio
import logging
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from typing import Any

import discord

from bot import health, memory
from bot.discord.client import Hexarch
from bot.discord.faults import FAULTS, describe
from bot.referee import Referee, Shard
from bot.referee.faults import trace
from bot.settings import BadSetting, Settings
from bot.store import StoreError
from engine.game import Refusal

FAILED, UNUSABLE = 1, 2
HEARTBEAT_SECONDS = 15
THREADS = 16
"""More than there are cores, because a thread may be waiting for the disk or for a computer player."""

NO_TOKEN = """\
Hexarch needs a Discord bot token.
  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Bot page choose Reset Token, and copy the token. No privileged intent is needed.
  3. Set DISCORD_TOKEN to it, in the environment or in a .env file here, and run `hexarch serve` again.
     The link that invites the bot to your server is then in the log.
To play at once with no token, run `hexarch play`."""
BAD_TOKEN = """\
Discord refused DISCORD_TOKEN. It must be the token from the application's Bot page, not its id or client secret.
Choose Reset Token there for a new one: https://discord.com/developers/applications"""
CLOSE_CODES = {
    4004: BAD_TOKEN,
    4010: "Discord refused SHARD_ID and SHARD_COUNT. Give every process the same count, and an id of its own.",
    4011: "The bot is in too many servers for its shards. Raise SHARD_COUNT, and run a process for each SHARD_ID.",
}

log = logging.getLogger("hexarch.serve")


def serve() -> int:
    """Run the bot until it is told to stop, and give the exit status."""
    try:
        settings = Settings.load()
        token = settings.discord_token.get_secret_value().strip() if settings.discord_token else ""
        if not token:
            return _fail(NO_TOKEN, UNUSABLE)
        if not (token.isascii() and token.isprintable()):
            return _fail(BAD_TOKEN, UNUSABLE)
        _set_up_logging(settings.log_level)
        shard, workers = Shard(settings.shard_id, settings.shard_count), settings.computer_workers
        with closing(
            Referee.open(settings.database_url, limits=settings.limits, shard=shard, workers=workers)
        ) as referee:
            memory.settle()
            asyncio.run(_run(referee, token, workers))
    except (BadSetting, StoreError) as error:
        return _fail(str(error), UNUSABLE)
    except discord.LoginFailure:
        return _fail(BAD_TOKEN, UNUSABLE)
    except discord.ConnectionClosed as error:
        if error.code in CLOSE_CODES:
            return _fail(CLOSE_CODES[error.code], UNUSABLE)
        return _fail(f"Discord closed the connection, with code {error.code}.", FAILED)
    except (*FAULTS, discord.GatewayNotFound) as error:
        return _fail(f"Cannot reach Discord ({describe(error)}). Check the network, and start again.", FAILED)
    except KeyboardInterrupt:  # Where there are no signal handlers.
        pass
    return 0


def _fail(reason: str, status: int) -> int:
    print(reason, file=sys.stderr)
    return status


class _Discreet(logging.Formatter):
    """discord.py logs some errors whole, and aiohttp's can quote a URL with an interaction's token in it."""

    def formatException(self, ei: Any) -> str:  # noqa: N802
        return trace(ei[1]) if ei[1] else ""


def _set_up_logging(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Discreet("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.basicConfig(handlers=[handler], level=logging.WARNING)
    logging.getLogger("hexarch").setLevel(level)
    # Never DEBUG, at which discord.py logs whole messages, with the hands and tokens in them.
    logging.getLogger("discord").setLevel(logging.INFO if level == "DEBUG" else level)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


async def _run(referee: Referee, token: str, workers: int) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    loop.set_default_executor(ThreadPoolExecutor(THREADS + workers))
    with suppress(NotImplementedError):  # Windows has no such handlers.
        for number in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(number, stop.set)
    async with Hexarch(referee, workers=workers) as client:
        running = asyncio.create_task(client.start(token))
        tasks = [running, asyncio.create_task(stop.wait()), asyncio.create_task(_beat(client))]
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        if running.done():
            running.result()
        log.info("Stopping. Whatever is not posted by now is posted at the next start.")
        await client.drain()
        for task in tasks:
            task.cancel()
        referee.computer.thinkers.close()  # Or the thread that waits for one would hold up the exit.


async def _beat(client: Hexarch) -> None:
    while True:
        await client.connected.wait()
        try:
            await asyncio.to_thread(client.referee.housekeeping.check)
            health.beat()
        except Refusal:  # The database is down, and the referee has logged it.
            pass
        except OSError as error:
            log.warning("The health check's file cannot be written: %s", error.strerror)
        await asyncio.sleep(HEARTBEAT_SECONDS)
