"""Starting and stopping."""

import asyncio
import logging
import os
import signal
import sys
from unittest.mock import Mock

import discord
import pytest

from bot import health
from bot.discord import replies, serve
from bot.discord.client import Hexarch


@pytest.fixture(autouse=True)
def _host(tmp_path, monkeypatch):
    """A host with a token, whose bot can reach no Discord: each test says how `start` ends."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{tmp_path}/hexarch.db")
    monkeypatch.setenv("DISCORD_TOKEN", "not.a.token")
    monkeypatch.setattr(health, "_heartbeat", lambda: tmp_path / "heartbeat")
    monkeypatch.setattr(Hexarch, "start", None)
    yield
    for name in ("hexarch", "discord"):
        logging.getLogger(name).setLevel(logging.NOTSET)


@pytest.mark.parametrize(
    ("name", "value", "told"),
    [
        ("DISCORD_TOKEN", " ", "discord.com/developers"),
        ("DISCORD_TOKEN", "two\nlines", "refused DISCORD_TOKEN"),
        ("SHARD_COUNT", "many", "SHARD_COUNT"),
        ("DATABASE_URL", "mysql://user:hunter2@host/db", "DATABASE_URL"),
    ],
)
def test_a_bad_setting_is_named(monkeypatch, capsys, name, value, told):
    monkeypatch.setenv(name, value)
    assert serve.serve() == 2
    said = capsys.readouterr().err
    assert told in said
    assert "hunter2" not in said


@pytest.mark.parametrize(
    ("error", "status", "told"),
    [(discord.LoginFailure(), 2, "refused DISCORD_TOKEN"), (ConnectionResetError(), 1, "Cannot reach Discord")],
)
def test_a_failed_login_is_explained(monkeypatch, capsys, error, status, told):
    async def start(client, token):
        raise error

    monkeypatch.setattr(Hexarch, "start", start)
    assert serve.serve() == status
    assert told in capsys.readouterr().err


def test_a_logged_error_shows_where_it_arose_but_not_its_text():
    url = "webhooks/1/a-token"
    try:
        raise OSError(f"Can not write request body for {url}")
    except OSError:
        logged = serve._Discreet().formatException(sys.exc_info())
    assert "OSError" in logged
    assert url not in logged


async def test_a_reply_that_finds_the_bot_closed_is_given_up_quietly():
    closed = Mock(**{"client.is_closed.return_value": True})
    assert not await replies._insist(closed, Mock(side_effect=RuntimeError("Session is closed")))


def test_a_shard_beats_while_connected_and_stops_cleanly_on_sigterm(monkeypatch):
    async def start(client, token):
        assert (client.shard_id, client.shard_count) == (1, 2)
        assert not health.is_healthy()
        await client.on_connect()
        while not health.is_healthy():  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        os.kill(os.getpid(), signal.SIGTERM)
        await asyncio.Event().wait()

    monkeypatch.setenv("SHARD_ID", "1")
    monkeypatch.setenv("SHARD_COUNT", "2")
    monkeypatch.setenv("LOG_LEVEL", "debug")
    monkeypatch.setattr(Hexarch, "start", start)
    assert serve.serve() == 0
    assert not logging.getLogger("discord.http").isEnabledFor(logging.DEBUG)
