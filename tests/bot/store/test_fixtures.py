"""What earlier releases stored must always open. If this fails, write a migration, not a new fixture."""

import gzip
from contextlib import closing
from random import Random

import pytest

import scenarios
from bot import record
from bot.referee.post import Kind
from bot.referee.values import Status
from bot.store import Database
from tests.bot.referee.club import ANN, BOB, CAT, Club
from tests.fixtures import FIXTURES, make

FORMATS = sorted(FIXTURES.glob("format-*"))
each_format = pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)


def test_the_present_format_has_its_fixtures(url):
    with closing(Database.open(url)) as database, database.begin() as connection:
        number = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    assert FIXTURES / f"format-{number}" in FORMATS


@each_format
def test_a_stored_database_opens_and_every_battle_in_it_goes_on(folder, tmp_path):
    path = tmp_path / "stored.db"
    path.write_bytes(gzip.decompress((folder / "database.sqlite.gz").read_bytes()))
    with closing(Club(f"sqlite:///{path}", seed=2)) as club:
        assert [bool(post.view) for post in club.posts() if post.kind == Kind.WAITING] == [True]
        assert record.read(club.history.record(club(CAT, make.FINISHED))).log
        assert len(club.people.standings(club(CAT))) == 2
        assert club.people.preferences(club(BOB)).reminder_hours == 6
        assert club.give(BOB, "evade", make.ASKED).events
        assert club.awaited(make.DRAFTED)[1].draft
        assert club.give(BOB, "seal", make.SEALED).events
        assert club.conduct.resume(club(ANN, make.PAUSED)).status == Status.PLAYING
        assert club.lobby.accept(club(CAT, make.CHALLENGE)).status == Status.PLAYING
        assert club.computer.play()
        for channel in (make.DRAFTED, make.SEALED):
            assert club.step(Random(1), channel).taken
            assert len(club.history.replay(club(CAT, channel))) > 5


@each_format
def test_a_stored_scenario_and_record_open(folder):
    scenario = scenarios.load(folder / "scenario.toml")
    kept = record.read((folder / "record.json").read_bytes())
    assert scenarios.restore(kept.scenario).dump() == scenario.dump()
    assert kept.checksum == kept.digest()
