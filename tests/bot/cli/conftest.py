"""Runs the command line in this process, in an empty folder."""

import io
import json
from typing import NamedTuple

import pytest

from bot.cli import main
from tests.scenarios.samples import SKIRMISH


class Done(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def hexarch(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{tmp_path / 'live.db'}")
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    (tmp_path / "skirmish.toml").write_text(SKIRMISH)

    def run(*arguments, typed=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed.encode()), encoding="utf-8"))
        try:
            status = main(arguments)
        except SystemExit as exit_:
            status = exit_.code
        return Done(status, *capsys.readouterr())

    return run
