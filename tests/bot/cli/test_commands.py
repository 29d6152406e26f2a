"""The smaller commands, and bad arguments to any."""

import json
import re
from contextlib import closing
from pathlib import Path

import pytest

from bot import health
from bot.cli.arguments import parser
from bot.store import Database
from tests.scenarios.samples import edited

MANUAL = Path(__file__).parents[3] / "docs/command-line.md"


def test_scenarios_lists_the_built_in_battles(hexarch):
    battles = {battle["id"]: battle for battle in hexarch("scenarios", "--json").json}
    assert battles["amnias-river"]["rules"] == "ancients"
    assert "phalanx" in battles["amnias-river"]["options"]
    assert len(hexarch("scenarios").out.splitlines()) == len(battles) + 1


def test_check_passes_a_file_with_warnings_and_draws_it(hexarch):
    Path("far.toml").write_text(edited(("banners = 2", "banners = 12")))
    done = hexarch("check", "far.toml", "--map", "far.png")
    assert done.status == 0
    assert "Warning: banners: " in done.out
    assert Path("far.png").read_bytes().startswith(b"\x89PNG")


def test_check_lists_every_problem(hexarch):
    Path("bad.toml").write_text(edited(("leaders", "leeders"), ("auxilia", "auxillia")))
    done = hexarch("check", "bad.toml")
    assert (done.status, done.err.count("Did you mean")) == (2, 2)


def test_verify_fails_an_altered_record(hexarch):
    hexarch("play", "skirmish.toml", "--record", "game.json", "--map", "map.png", typed="resign")
    fields = json.loads(Path("game.json").read_bytes())
    fields["ending"]["winner"] = "rome"
    Path("game.json").write_text(json.dumps(fields))
    done = hexarch("verify", "game.json")
    assert (done.status, done.out) == (1, "")
    assert "does NOT verify" in done.err


def test_backup_and_copy_work_on_an_open_database(hexarch):
    with closing(Database.open("sqlite:///live.db")):
        assert hexarch("backup", "saved.db").status == 0
        assert hexarch("copy", "sqlite:///saved.db", "sqlite:///moved.db").status == 0
        assert "already exists" in hexarch("backup", "saved.db").err
    assert all(Path(name).read_bytes().startswith(b"SQLite format 3") for name in ("saved.db", "moved.db"))


def test_health_follows_the_heartbeat(hexarch, monkeypatch, tmp_path):
    monkeypatch.setattr(health, "user_cache_path", lambda name: tmp_path)
    assert hexarch("health").status == 1
    health.beat()
    assert hexarch("health").status == 0


def test_serve_without_a_token_says_how_to_get_one(hexarch):
    done = hexarch("serve")
    assert done.status == 2
    assert "DISCORD_TOKEN" in done.out + done.err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "COMMAND"),
        ("check missing.toml", "Cannot read missing.toml"),
        ("check .", "Cannot read ."),
        ("check latin.txt", "UTF-8"),
        ("check skirmish.toml --map skirmish.toml/map.png", "Cannot write"),
        ("run amnias missing.txt", "Did you mean 'amnias-river'?"),
        ("run amnias-river missing.txt", "Cannot read missing.txt"),
        ("run amnias-river latin.txt", "not UTF-8"),
        ("run amnias-river huge.txt", "at most 1,000,000 bytes"),
        ("run amnias-river - --option phalanks", "Did you mean 'phalanx'?"),
        ("run amnias-river - --seed soon", "--seed"),
        ("simulate amnias-river --games 0", "from 1 to"),
        ("simulate amnias-river --players easy", "two players"),
        ("simulate amnias-river --players easy,hrad", "Did you mean 'hard'?"),
        ("play --side rome", "pontus and bithynia"),
        ("play --record skirmish.toml/game.json", "Cannot write"),
        ("verify skirmish.toml", "not a game's record"),
        ("copy one two", "must look like"),
        ("backup saved.db", "There is no database"),
    ],
)
def test_an_unusable_file_or_argument_is_status_2_with_its_cause(hexarch, line, cause):
    Path("latin.txt").write_bytes("rome: mêlée".encode("latin-1"))
    Path("huge.txt").write_bytes(b"#" * 1_000_001)
    done = hexarch(*line.split())
    assert (done.status, done.out) == (2, "")
    assert cause in done.err


def test_the_manual_has_every_command_and_flag(hexarch):
    manual = MANUAL.read_text(encoding="utf-8")
    commands = re.findall(r"^    ([a-z-]+)", parser().format_help(), re.MULTILINE)
    assert len(commands) > 9
    for command in commands:
        assert f"hexarch {command}" in manual
        for flag in set(re.findall(r"--[a-z-]+", hexarch(command, "--help").out)):
            assert flag in manual
