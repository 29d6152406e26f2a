"""The simulated server, and battles under way in it."""

import logging
from hashlib import sha256

import pytest
import simcord

from bot.discord import errands, lanes
from renders import pictures
from tests.bot.discord.battles import PLAIN_DUEL, RIDGE
from tests.bot.discord.server import Server


@pytest.fixture(autouse=True)
def _fast_settle(monkeypatch):
    # Simcord otherwise waits 50 ms after each action. This is its private API, hence the exact pin.
    monkeypatch.setitem(simcord.Env._settle_internal.__kwdefaults__, "idle", 0.001)
    # It also sits out, in real time, any timer of under five seconds.
    monkeypatch.setattr(errands, "SHORTEST_NAP", 6)
    # A delay of 0 would not do: it becomes a microsecond, which spins while the clock is being advanced.
    monkeypatch.setattr(errands.Errands, "_plan_soon", lambda self: self._begin(self._planning))
    # And it moves its clock on to any timer that fires, so a slow moment would change the next ids.
    monkeypatch.setattr(lanes, "HEAD_START", 6)
    monkeypatch.setattr(lanes, "LONGEST_STAY", 6)


@pytest.fixture
def painting(monkeypatch):
    """Pictures are slow, so here each is only a hash of what it would show. A test may override this."""
    for name in ("map_png", "hand_png"):
        monkeypatch.setattr(pictures, name, lambda subject: sha256(repr(subject).encode()).digest())


@pytest.fixture
async def server(tmp_path, monkeypatch, caplog, painting):
    """A Discord server with the bot in it. Whatever the test does, it ends with the checks that simcord lacks."""
    async with Server.running(tmp_path) as server:
        server.watch_painting(monkeypatch)
        yield server
        server.check_requests()
    errors = [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert len(errors) == server.expected_errors, errors


@pytest.fixture
async def duel(server):
    """Ann, as Rome, is to play the first turn against Bob."""
    await server.upload("duel", PLAIN_DUEL)
    await server.begin("duel", "rome")
    return server


@pytest.fixture
async def ridge(server):
    """Ann, as Rome, and Bob are both to deploy."""
    await server.upload("ridge", RIDGE)
    await server.begin("ridge", "rome")
    return server
