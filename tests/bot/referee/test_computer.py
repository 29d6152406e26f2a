"""The computer's seat, and its advice."""

import multiprocessing
import pickle
import sys
from datetime import timedelta
from unittest.mock import Mock

import pytest

from bot import record
from bot.referee import thinking
from bot.referee.post import Kind
from bot.referee.values import Ending, Offer, Status
from bot.store.errors import DiskFull
from engine.game import Refusal
from tests.bot.referee.club import ANN, BOB, contents


def think(club):
    while club.computer.play():
        pass
    return club.play.battle(club(ANN))


def test_a_whole_game_against_the_computer_by_its_suggestions(club):
    club.challenge(side="gaul", computer="easy")
    while think(club).status == Status.PLAYING:
        suggestion = club.computer.suggest(club(ANN))
        batch = club.play.give(club(ANN), ";".join(suggestion.orders), revision=suggestion.revision)
        assert batch.taken == suggestion.orders
    final = club.posts()[-1]
    assert (final.battle.ending, final.battle.rated, final.ping) == (Ending.PLAYED, False, (ANN,))
    assert record.verify(final.record).chances


def test_the_computer_seals_without_a_post(club):
    club.challenge("kynoskephalai-8x5", "random", computer="easy")
    for turn in (0, 1):
        battle = think(club)
        assert (battle.turn, battle.waiting_for) == (turn, (battle.side_of(ANN),))
        club.give(ANN, "suggest; seal")
    assert club.told() == [(Kind.OPENING, ANN), (Kind.TURN, ANN), (Kind.TURN, ANN)]


def test_a_worker_is_sent_neither_the_other_hand_nor_the_secret(club, monkeypatch):
    club.challenge("lechaeum", "sparta", computer="easy")
    seat, questions, real = club.play.seat(club(ANN)), [], thinking.think
    monkeypatch.setattr(thinking, "think", lambda question: questions.append(question) or real(question))
    club.computer.play()
    assert set(questions[0].view["hands"][seat.side]).isdisjoint(seat.view.dump()["hands"][seat.side])
    assert contents(club.url)["battles"][0].secret.encode() not in pickle.dumps(questions)


def test_a_restart_while_it_thinks_loses_nothing(club, monkeypatch):
    club.challenge(side="gaul", computer="easy")
    with monkeypatch.context() as patch:
        patch.setattr(thinking, "think", lambda question: sys.exit())
        with pytest.raises(SystemExit):
            club.computer.play()
    club.restart()
    assert not club.computer.play()
    club.referee.recover()
    assert not think(club).commanders[0].waiting


def test_a_decision_that_the_database_refused_is_made_again_soon(club, monkeypatch):
    def fill_the_disk(question):
        monkeypatch.setattr(club.office.database, "write", Mock(side_effect=DiskFull("Full.")))
        return real(question)

    club.challenge(side="gaul", computer="easy")
    club.posts()
    real = thinking.think
    monkeypatch.setattr(thinking, "think", fill_the_disk)
    club.computer.play()
    monkeypatch.undo()
    assert club.timers.next_due() - club.clock.now < timedelta(seconds=5)
    think(club)
    club.clock.advance(seconds=5)
    assert not think(club).commanders[0].waiting


def test_suggestions_cannot_take_every_thread(club, monkeypatch):
    def ask_again_meanwhile(question):
        return club.computer.suggest(club(ANN))

    club.begin(rated=False)
    with monkeypatch.context() as patch:
        patch.setattr(club.computer.thinkers, "ask", ask_again_meanwhile)
        with pytest.raises(Refusal, match="busy"):
            club.computer.suggest(club(ANN))
    assert club.computer.suggest(club(ANN)).orders


def test_a_worker_that_hangs_or_dies_is_replaced(club, monkeypatch):
    club.restart(workers=1)
    club.challenge("lechaeum", "sparta", computer="easy")
    with monkeypatch.context() as patch:
        patch.setattr(thinking, "TIME_LIMIT", 0)
        assert think(club).turn == 1
    club.clock.advance(seconds=1)
    assert club.computer.play()
    (worker,) = [child for child in multiprocessing.active_children() if child.name == "hexarch-computer"]
    worker.kill()
    worker.join()
    assert think(club).turn == 2


def test_a_level_that_keeps_failing_gives_way_and_no_card_is_logged(club, monkeypatch, caplog):
    real = thinking.think
    illegal = thinking.Answer(("play order-two-center", "play darken-the-sky"), "")
    monkeypatch.setattr(thinking, "think", lambda q: illegal if q.level == "hard" else real(q))
    club.challenge(side="gaul", computer="hard")
    for _ in range(3):
        think(club)
        assert club.history.position(club(ANN)).events == []
        club.clock.advance(minutes=1)
    think(club)
    assert club.history.position(club(ANN)).events or contents(club.url)["seats"][0].draft
    assert caplog.text
    assert "darken" not in caplog.text.lower()


def test_the_computer_grants_a_pause_but_not_a_draw(club):
    club.challenge(side="gaul", computer="easy")
    with pytest.raises(Refusal, match="plays to the end"):
        club.conduct.offer(club(ANN), Offer.DRAW)
    club.conduct.offer(club(ANN), Offer.PAUSE)
    assert not club.computer.play()
    club.conduct.resume(club(ANN))
    assert club.computer.play()


def test_suggestions_are_for_the_awaited_player_of_an_unrated_game(club):
    club.begin()
    with pytest.raises(Refusal, match="unrated"):
        club.computer.suggest(club(ANN))
    club.begin(channel=2, rated=False)
    with pytest.raises(Refusal, match="not waiting for you"):
        club.computer.suggest(club(BOB, 2))
    before = contents(club.url)
    assert club.computer.suggest(club(ANN, 2)) == club.computer.suggest(club(ANN, 2))
    assert contents(club.url) == before
