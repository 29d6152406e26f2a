"""A server's own scenarios."""

import pytest

from engine.game import Refusal
from tests.bot.referee.club import ANN, BOB, CAT, DUEL, GUILD


def extending(base):
    return f'format = 1\nextends = "{base}"\ntitle = "Variant"\n'.encode()


@pytest.fixture
def manager(club):
    return club(ANN, manager=True)


def test_an_upload_belongs_to_its_server(club, manager):
    saved = b"\xef\xbb\xbf" + DUEL.replace(b"\n", b"\r\n")
    assert club.library.upload(manager, "My Duel.TOML", saved).entry.id == "my-duel"
    assert club.library.download(club(BOB), "MY DUEL") == saved
    assert club.library.upload(manager, "variant", extending("my-duel")).scenario.side_ids == ("rome", "gaul")
    elsewhere = club(ANN, guild=GUILD + 1, manager=True)
    assert not any(entry.uploaded for entry in club.library.entries(elsewhere))
    for call in (club.library.download, club.library.show, club.library.remove):
        with pytest.raises(Refusal, match="no scenario"):
            call(elsewhere, "my-duel")
    for base in ("my-duel", "scenarios/battles/lechaeum.toml"):
        with pytest.raises(Refusal, match="cannot be extended"):
            club.library.upload(elsewhere, "variant", extending(base))


def test_uploads_need_manage_server_unless_it_says_otherwise(club, manager):
    with pytest.raises(Refusal, match="Manage Server"):
        club.library.upload(club(BOB), "duel", DUEL)
    with pytest.raises(Refusal, match="Manage Server"):
        club.library.let_anyone_upload(club(BOB), True)
    club.library.let_anyone_upload(manager, True)
    assert [club.library.upload(club(BOB), "duel", DUEL).replaced for _ in range(2)] == [False, True]
    with pytest.raises(Refusal, match="Only its uploader"):
        club.library.upload(club(CAT), "duel", DUEL)
    with pytest.raises(Refusal, match="Only its uploader"):
        club.library.remove(club(CAT), "duel")
    club.library.remove(manager, "duel")
    assert not any(entry.uploaded for entry in club.library.entries(manager))


def test_a_bad_upload_is_refused_and_replaces_nothing(club, manager):
    club.restart(uploads_per_server=2)
    club.library.upload(manager, "duel", DUEL)
    club.library.upload(manager, "variant", extending("duel"))
    for name, data, cause in [
        ("duel", extending("variant"), "cycle"),
        ("duel", DUEL.replace(b"banners", b"baners"), "Did you mean 'banners'"),
        ("duel", b"#" * 300_000, "at most"),
        ("../duel", DUEL, "cannot name"),
        ("lechaeum", DUEL, "built-in"),
        ("third", DUEL, "limit"),
    ]:
        with pytest.raises(Refusal, match=cause):
            club.library.upload(manager, name, data)
    assert club.library.download(manager, "duel") == DUEL


def test_a_base_cannot_be_removed_from_under_another_upload(club, manager):
    club.library.upload(manager, "duel", DUEL)
    club.library.upload(manager, "variant", extending("Duel"))
    with pytest.raises(Refusal, match="'variant' extends"):
        club.library.remove(manager, "duel")


def test_an_upload_follows_a_change_in_the_base_of_its_base(club, manager):
    club.library.upload(manager, "duel", DUEL)
    club.library.upload(manager, "variant", extending("Duel"))
    club.library.upload(manager, "another", extending("variant"))
    assert club.library.show(manager, "another").side_ids == ("rome", "gaul")
    club.library.upload(manager, "duel", DUEL.replace(b"gaul", b"spain"))
    assert club.library.show(manager, "another").side_ids == ("rome", "spain")


def test_a_running_game_keeps_its_own_copy(club, manager):
    club.begin()
    club.library.remove(manager, "duel")
    club.restart()
    assert club.give(ANN, "play order-two-center; end").seat.view.scenario.title == "Duel"
