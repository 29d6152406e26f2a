"""Failures lose nothing that was confirmed, harm no other battle, and log no secret."""

from traceback import format_exception

import pytest
from sqlalchemy import event, update

from bot.referee import flow
from bot.referee.faults import Fault, Unreadable
from bot.referee.post import Kind
from bot.store.packing import pack
from bot.store.tables import BattleRow, ScenarioRow
from tests.bot.referee.club import ANN, ATTACK, BOB, CAT, Club, contents

CARD = "darken-the-sky"


@pytest.mark.parametrize(
    ("table", "damage"),
    [
        (BattleRow, {"state": b"rubbish"}),
        (BattleRow, {"state": pack({"stack": [], "hands": CARD})}),
        (BattleRow, {"state_format": 2}),
        (ScenarioRow, {"data": pack({"rules": CARD})}),
    ],
)
def test_an_unreadable_battle_harms_no_other_and_can_be_closed(club, caplog, table, damage):
    club.begin()
    with club.office.database.write() as session:
        session.exec(update(table).values(damage))
    club.restart()
    with pytest.raises(Unreadable) as caught:
        club.give(ANN, ATTACK)
    club.begin("lechaeum", "athens", channel=2)
    club.pass_turns(1, channel=2)
    assert len(club.people.battles(club(ANN))) == 2
    club.conduct.close(club(CAT, moderator=True))
    assert {post.kind: bool(post.view) for post in club.posts()} == {Kind.TURN: True, Kind.FINAL: False}
    assert "cannot be read" in caplog.text
    assert CARD not in caplog.text + "".join(format_exception(caught.value))


def test_a_bug_half_way_through_a_batch_undoes_all_of_it(club, monkeypatch, caplog):
    club.begin()
    before = contents(club.url)
    monkeypatch.setattr(flow, "_open_turn", lambda dossier: {}[CARD])
    with pytest.raises(Fault, match="nothing was changed") as caught:
        club.give(ANN, "play order-two-center; end")
    assert contents(club.url) == before
    assert "KeyError" in caplog.text
    assert CARD not in caplog.text + "".join(format_exception(caught.value))


def test_a_full_disk_is_named_and_loses_nothing(tmp_path):
    club = Club(f"sqlite:///{tmp_path / 'small.db'}")
    club.begin()
    engine, turn = club.office.database.engine, 1
    event.listen(engine, "checkout", lambda connection, *_: connection.execute("PRAGMA max_page_count = 1"))

    def play_on():
        nonlocal turn
        for _ in range(30):
            club.pass_turns(1)
            turn += 1

    with pytest.raises(Fault, match="disk is full"):
        play_on()
    assert club.play.seat(club(BOB)).view.turn == turn
    club.restart()
    club.pass_turns(1)
    assert [post.turn for post in club.posts()] == list(range(1, turn + 1))
    club.close()


def test_nothing_that_could_be_logged_shows_a_secret(club):
    club.begin()
    batch = club.play.give(club(BOB), f"doctrine evade never; play {CARD}")
    with club.office.consult(club(BOB)) as dossier:
        shown = repr([batch, dossier, dossier.row, dossier.seats]) + str(dossier.row)
        for secret in (CARD, "evade", dossier.row.secret):
            assert secret not in shown
