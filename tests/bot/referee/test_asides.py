"""A question to the computer in a person's turn is answered while the person waits, and makes no post."""

import sys
from unittest.mock import Mock

import pytest

from bot import record
from bot.referee import thinking
from bot.referee.post import Kind
from bot.referee.values import Status
from bot.store.errors import DiskFull
from engine.ancients.events import Answered
from tests.bot.referee.club import AMBUSH, ANN, ATTACK


@pytest.fixture
def begin(club):
    """Hard has had its first turn."""

    def begin(lost=0, more=""):
        club.library.upload(
            club(ANN, manager=True), "ambush", AMBUSH.replace(b"lost = 0", b"lost = %d" % lost) + more.encode()
        )
        club.challenge("ambush", computer="hard")
        while club.computer.play():
            pass
        club.posts()

    return begin


def answered(events):
    return any(isinstance(event, Answered) for event in events)


def test_the_answer_comes_with_the_attack_and_nothing_is_posted(club, begin):
    begin()
    batch = club.give(ANN, ATTACK)
    assert answered(batch.events)
    assert batch.seat.battle.waiting_for == (batch.seat.side,)
    assert batch.seat.revision == club.play.seat(club(ANN)).revision
    assert club.wait(minutes=1) == []
    assert not club.computer.play()


def test_the_orders_after_the_attack_are_taken_too_and_one_post_tells_all(club, begin):
    begin()
    assert len(club.give(ANN, f"{ATTACK}; end").taken) == 4
    (post,) = club.posts()
    assert post.kind == Kind.TURN
    assert answered(post.events)


def test_a_bad_order_after_the_attack_is_refused_by_its_own_number(club, begin):
    begin()
    batch = club.play.give(club(ANN), f"{ATTACK}; move B7 C7; end")
    assert (len(batch.taken), batch.refused.number, batch.untried) == (3, 4, ("end",))
    assert "no order" in batch.refused.reason


def test_an_answer_that_ends_the_battle_is_told_and_recorded(club, begin):
    for _ in range(30):
        begin(lost=3)
        if (batch := club.play.give(club(ANN), f"{ATTACK}; end")).seat.battle.status == Status.OVER:
            break
        club.conduct.resign(club(ANN))
        club.clock.advance(hours=1)
    assert (len(batch.taken), batch.refused.reason) == (3, "The battle is over.")
    assert record.verify(club.posts()[-1].record).chances


@pytest.mark.parametrize("mishap", ["worker", "disk", "restart"])
def test_an_answer_that_fails_comes_later_with_a_ping(club, begin, monkeypatch, mishap):
    def think(question):
        if mishap == "disk":
            monkeypatch.setattr(club.office.database, "write", Mock(side_effect=DiskFull("Full.")))
            return real(question)
        return sys.exit() if mishap == "restart" else 1 / 0

    begin()
    real = thinking.think
    monkeypatch.setattr(thinking, "think", think)
    if mishap == "restart":
        with pytest.raises(SystemExit):
            club.play.give(club(ANN), ATTACK)
        club.restart()
    else:
        batch = club.play.give(club(ANN), f"{ATTACK}; end")
        assert len(batch.taken) == 3
        assert "waiting for Gaul" in batch.refused.reason
    monkeypatch.undo()
    assert not club.computer.play()
    club.clock.advance(seconds=10)
    while club.computer.play():
        pass
    (post,) = club.posts()
    assert (post.kind, post.ping) == (Kind.WAITING, (ANN,))
    assert answered(post.events)


def meanwhile(club, monkeypatch, happening):
    """It happens once, while the computer thinks."""

    def think(question):
        monkeypatch.undo()
        happening()
        return thinking.think(question)

    monkeypatch.setattr(thinking, "think", think)


def test_the_rest_of_the_orders_are_not_taken_once_the_timer_has_answered(club, begin, monkeypatch):
    def time_out():
        club.clock.advance(seconds=10)
        while club.computer.play():
            pass

    begin()
    meanwhile(club, monkeypatch, time_out)
    batch = club.play.give(club(ANN), f"{ATTACK}; end")
    assert (len(batch.taken), batch.seat.battle.turn, batch.seat.battle.waiting_for) == (3, 2, (batch.seat.side,))
    assert "moved on" in batch.refused.reason
    assert club.told() == [(Kind.WAITING, ANN)]


def test_a_resignation_during_the_wait_is_what_the_player_is_shown(club, begin, monkeypatch):
    begin()
    meanwhile(club, monkeypatch, lambda: club.conduct.resign(club(ANN)))
    assert club.play.give(club(ANN), ATTACK).seat.battle.status == Status.OVER
    assert club.play.recall(club(ANN)).battle.status == Status.OVER


def relief(on, turn_of, side, row):
    arrival = f'{{ side = "{side}", units = {{ auxilia = 1 }}, at = "row {row}" }}'
    return f'[special.relief]\nevents = {{ on = "{on}", side = "{turn_of}", arrive = {arrival} }}'


def test_a_turn_that_opens_with_the_computer_placing_is_still_the_persons(club, begin):
    begin(more=relief("turn-start", "rome", "gaul", "I"))
    club.give(ANN, f"{ATTACK}; end")
    assert Kind.WAITING not in [post.kind for post in club.posts()]


def test_the_computer_places_as_the_persons_turn_ends_and_then_plays_its_own_at_once(club, begin):
    begin(more=relief("turn-end", "rome", "gaul", "I"))
    assert club.give(ANN, "play order-two-center; end").seat.battle.turn == 3
    assert club.computer.play()
