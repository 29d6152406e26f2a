"""Backing up, restoring and moving."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.store import StoreError, backup, copy
from tests.bot.referee.club import ANN, ATTACK, BOB, Club, contents


def test_a_backup_restores_to_the_same_game(club, tmp_path):
    club.begin()
    club.give(BOB, "doctrine evade ask")
    club.give(ANN, ATTACK)
    path = tmp_path / "backups" / "100% safe.db"
    path.parent.mkdir()
    backup(club.url, path)
    assert list(path.parent.iterdir()) == [path]
    restored = Club(f"sqlite:///{path.rename(tmp_path / 'restored.db')}")
    assert contents(restored.url) == contents(club.url)
    assert restored.give(BOB, "evade").events == club.give(BOB, "evade").events
    restored.close()


def test_a_backup_made_during_play_is_of_one_instant(club, tmp_path):
    club.begin()
    paths = [tmp_path / f"{number}.db" for number in range(3)]
    with ThreadPoolExecutor(1) as pool:
        backing_up = pool.submit(lambda: [backup(club.url, path) for path in paths])
        while not backing_up.done():
            club.pass_turns(1)
        backing_up.result()
    for path in paths:
        kept = contents(f"sqlite:///{path}")
        (battle,) = kept["battles"]
        assert (battle.commits, battle.turn) == (len(kept["commits"]), len(kept["snapshots"]))


def test_a_backup_that_cannot_be_made_leaves_nothing(club, tmp_path):
    (tmp_path / "old.db").write_text("precious")
    before = set(tmp_path.iterdir())
    for url, name, cause in [
        (club.url, "old.db", "already exists"),
        (club.url, "missing/new.db", "Cannot write"),
        (f"sqlite:///{tmp_path / 'typo.db'}", "new.db", "no database at"),
    ]:
        with pytest.raises(StoreError, match=cause):
            backup(url, tmp_path / name)
    assert (set(tmp_path.iterdir()), (tmp_path / "old.db").read_text()) == (before, "precious")


def test_a_copy_from_sqlite_holds_everything_and_plays_on(url, tmp_path):
    old = Club(f"sqlite:///{tmp_path / 'old.db'}")
    old.begin(deadline_hours=3)
    old.pass_turns(3)
    assert copy(old.url, url) == sum(map(len, contents(old.url).values()))
    assert contents(url) == contents(old.url)
    with pytest.raises(StoreError, match="not empty"):
        copy(old.url, url)
    new = Club(url, seed=2)
    for club in (old, new):
        club.pass_turns(1)
    assert [post.events for post in new.posts()] == [post.events for post in old.posts()]
    old.close()
    new.close()
