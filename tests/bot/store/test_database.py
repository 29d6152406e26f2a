"""Opening a database, and what it guarantees."""

import os
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import event, text, update

from bot.referee.values import Offer
from bot.store import Conflict, Database, StoreError
from bot.store.tables import BattleRow, Row
from tests.bot.referee.club import ANN, ATTACK, BOB, CHANNEL, GUILD, Club, contents


def test_the_migrations_build_the_tables_that_the_code_declares(url):
    with closing(Database.open(url)) as database, database.begin() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Row.metadata) == []


def test_a_new_file_is_private_durable_and_in_wal_mode(tmp_path):
    path = tmp_path / "new folder" / "hexarch.db"
    with closing(Database.open(f"sqlite:///{path}")) as database, database.read() as session:
        pragmas = ("journal_mode", "synchronous", "foreign_keys")
        assert [session.exec(text(f"PRAGMA {name}")).scalar() for name in pragmas] == ["wal", 2, 1]
    assert os.name != "posix" or path.stat().st_mode & 0o077 == 0


def test_the_database_itself_allows_one_battle_to_a_channel(club):
    club.begin()
    club.begin(channel=2)
    with pytest.raises(Conflict), club.office.database.write() as session:
        session.exec(update(BattleRow).values(channel_id=CHANNEL))


def test_a_database_from_a_newer_release_is_refused(club):
    club.begin()
    with club.office.database.write() as session:
        session.exec(text("UPDATE alembic_version SET version_num = '99'"))
    before = contents(club.url)
    with pytest.raises(StoreError, match="format 99, from a newer Hexarch"):
        Database.open(club.url)
    assert contents(club.url) == before


def test_not_a_byte_of_a_newer_file_is_changed(tmp_path):
    path = tmp_path / "newer.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript("CREATE TABLE alembic_version AS SELECT '99' AS version_num")
    before = path.read_bytes()
    with pytest.raises(StoreError, match="newer"):
        Database.open(f"sqlite:///{path}")
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], before)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("hunter2", "must look like"),
        ("sqlite://", "must look like"),
        ("mysql://user:hunter2@host/name", "must look like"),
        ("postgresql://user:hunter2@host:port/name", "must look like"),
        ("sqlite:///{folder}/notes.txt", "not a database"),
        ("sqlite:///{folder}/notes.txt/hexarch.db", "Cannot create"),
        ("sqlite:///{folder}", "unable to open"),
    ],
)
def test_an_unusable_url_is_explained_without_its_password(tmp_path, url, cause):
    (tmp_path / "notes.txt").write_text("Buy olives. " * 100)
    with pytest.raises(StoreError, match=cause) as caught:
        Database.open(url.format(folder=tmp_path))
    assert "hunter2" not in str(caught.value)


def test_an_error_quotes_no_value(club):
    club.begin()
    secret = contents(club.url)["battles"][0].secret
    with pytest.raises(StoreError) as caught, club.office.database.write() as session:
        session.exec(update(BattleRow).values(title=None, reason="hunter2"))
    assert caught.value.__suppress_context__
    assert not any(word in str(caught.value) for word in (secret, "hunter2"))


def test_no_query_of_play_or_start_up_scans_a_table(tmp_path):
    club, asked = Club(f"sqlite:///{tmp_path / 'hexarch.db'}"), {}

    @event.listens_for(club.office.database.engine, "before_cursor_execute")
    def note(connection, cursor, statement, parameters, context, many):
        if "WHERE" in statement:
            asked[statement] = parameters[0] if many else parameters

    club.referee.recover()
    club.begin(deadline_hours=1)
    club.give(BOB, "doctrine evade always")
    club.give(ANN, f"{ATTACK}; end")
    club.wait(days=1)
    for call in (club.history.position, club.play.catch_up, club.people.battles, club.people.standings):
        call(club(BOB))
    club.conduct.offer(club(ANN), Offer.DRAW)
    club.people.career(club(ANN), BOB)
    club.people.forget(ANN)
    for call in (club.computer.play, club.timers.next_due, club.housekeeping.purge):
        call()
    club.housekeeping.channel_deleted(GUILD, CHANNEL)
    club.close()
    assert len(asked) > 40
    with closing(sqlite3.connect(tmp_path / "hexarch.db")) as connection:
        for statement, parameters in asked.items():
            plan = connection.execute(f"EXPLAIN QUERY PLAN {statement}", parameters).fetchall()
            scans = [step for *_, step in plan if step.startswith("SCAN") and step != "SCAN CONSTANT ROW"]
            assert not scans, statement
