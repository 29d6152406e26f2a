"""Long games: reminders, deadlines, offers, substitutes and rematches."""

import pytest

from bot import record
from bot.referee.post import Kind
from bot.referee.values import Ending, Offer, Status
from engine.game import Refusal
from tests.bot.referee.club import ANN, BOB, CAT, DUEL


def quietly(club):
    for user in (ANN, BOB):
        club.people.prefer(club(user), reminder_hours=0)


def test_reminders_back_off_and_stop(club):
    club.begin()
    assert [day for day in range(1, 30) if club.wait(days=1) == [(Kind.REMINDER, ANN)]] == [1, 3, 7]


def test_reminders_follow_the_turn_and_each_users_choice(club):
    club.begin()
    club.pass_turns(1)
    club.posts()
    club.people.prefer(club(BOB), reminder_hours=2)
    assert club.wait(hours=2) == [(Kind.REMINDER, BOB)]
    club.people.prefer(club(BOB), reminder_hours=0)
    assert club.wait(days=30) == []
    assert club.timers.next_due() is None


def test_after_a_deadline_the_opponent_may_extend_or_claim_but_nobody_loses_by_itself(club):
    quietly(club)
    club.begin(deadline_hours=10)
    with pytest.raises(Refusal, match="Rome has 10 hours left"):
        club.conduct.claim(club(BOB))
    assert club.wait(hours=10) == [(Kind.OVERDUE, ANN, BOB)]
    assert club.wait(days=100) == []
    for call in (club.conduct.claim, club.conduct.extend):
        with pytest.raises(Refusal, match="not waiting for Gaul"):
            call(club(ANN))
    club.conduct.extend(club(BOB), 5)
    for call in (club.conduct.claim, lambda caller: club.conduct.extend(caller, 5)):
        with pytest.raises(Refusal, match="has 5 hours left"):
            call(club(BOB))
    assert club.wait(hours=5) == [(Kind.EXTENDED, ANN), (Kind.OVERDUE, ANN, BOB)]
    battle = club.conduct.claim(club(BOB))
    assert (battle.ending, battle.winner) == (Ending.CLAIMED, 1)
    assert record.verify(club.posts()[-1].record).record.ending.how == "claim"


def test_without_a_deadline_nothing_can_be_claimed(club):
    club.begin()
    club.wait(days=300)
    with pytest.raises(Refusal, match="no deadline"):
        club.conduct.claim(club(BOB))


def test_only_a_sealed_player_claims_and_unsealing_buys_no_time(club):
    club.begin_warfare(deadline_hours=10)
    club.wait(hours=9)
    club.give(BOB, "seal; unseal")
    club.wait(hours=1)
    with pytest.raises(Refusal, match="waiting for you too"):
        club.conduct.claim(club(ANN))
    club.give(ANN, "seal")
    battle = club.conduct.claim(club(ANN))
    assert battle.winner == battle.side_of(ANN)


def test_a_pause_needs_consent_and_stops_the_clocks(club):
    club.begin(deadline_hours=10)
    club.conduct.offer(club(ANN), Offer.PAUSE)
    with pytest.raises(Refusal, match="your own offer"):
        club.conduct.answer(club(ANN), Offer.PAUSE, True)
    with pytest.raises(Refusal, match="No offer of a draw"):
        club.conduct.answer(club(BOB), Offer.DRAW, True)
    club.conduct.answer(club(BOB), Offer.PAUSE, True)
    assert club.wait(days=60) == [(Kind.PAUSE_OFFERED, BOB), (Kind.PAUSED,)]
    for call in (club.conduct.claim, lambda caller: club.play.give(caller, "end")):
        with pytest.raises(Refusal, match="paused"):
            call(club(BOB))
    assert club.give(BOB, "doctrine evade never").taken
    with pytest.raises(Refusal, match="paused"):
        club.play.give(club(ANN), "doctrine evade never; play order-two-center")
    club.conduct.resume(club(BOB))
    assert club.wait(hours=9) == [(Kind.RESUMED, ANN)]
    assert club.wait(hours=1) == [(Kind.OVERDUE, ANN, BOB)]


def test_a_draw_offer_stands_until_it_is_answered_or_played_past(club):
    club.begin()
    club.conduct.offer(club(ANN), Offer.DRAW)
    with pytest.raises(Refusal, match="already offered"):
        club.conduct.offer(club(ANN), Offer.DRAW)
    club.pass_turns(1)
    assert club.play.battle(club(CAT)).offer == Offer.DRAW
    club.pass_turns(1)
    assert club.play.battle(club(CAT)).offer is None
    club.conduct.offer(club(ANN), Offer.DRAW)
    assert club.conduct.answer(club(BOB), Offer.DRAW, False).offer is None
    club.conduct.offer(club(ANN), Offer.DRAW)
    battle = club.conduct.offer(club(BOB), Offer.DRAW)
    assert (battle.status, battle.ending, battle.winner) == (Status.OVER, Ending.AGREED, None)


def test_a_substitute_who_accepts_takes_the_seat_and_the_game_is_unrated(club):
    club.begin()
    draft = club.give(ANN, "play order-two-center").seat.draft
    with pytest.raises(Refusal, match="not playing in this battle"):
        club.conduct.offer_seat(club(ANN), BOB)
    club.conduct.offer_seat(club(ANN), CAT)
    assert club.told() == [(Kind.SEAT_OFFERED, CAT)]
    with pytest.raises(Refusal, match="not playing"):
        club.play.seat(club(CAT))
    with pytest.raises(Refusal, match="on offer to you"):
        club.conduct.answer_seat(club(BOB), True)
    club.conduct.answer_seat(club(CAT), False)
    assert club.told() == [(Kind.SEAT_DECLINED, ANN)]
    club.conduct.offer_seat(club(ANN), CAT)
    assert not club.conduct.answer_seat(club(CAT), True).rated
    assert club.play.seat(club(CAT)).draft == draft
    with pytest.raises(Refusal, match="not playing"):
        club.play.seat(club(ANN))
    assert club.wait(days=1)[-1] == (Kind.REMINDER, CAT)


def test_only_a_moderator_closes_and_then_nothing_is_rated(club):
    club.begin()
    club.pass_turns(4)
    with pytest.raises(Refusal, match="Only a moderator"):
        club.conduct.close(club(ANN))
    battle = club.conduct.close(club(CAT, moderator=True))
    assert (battle.ending, battle.winner, battle.rated) == (Ending.CLOSED, None, False)
    assert club.people.standings(club(CAT)) == []


def test_a_rematch_swaps_sides_and_scores_the_pair(club):
    club.begin(deadline_hours=5)
    with pytest.raises(Refusal, match="under way"):
        club.lobby.rematch(club(ANN))
    club.give(BOB, "doctrine evade never")
    first = club.give(ANN, "play order-two-center; order D7; attack D7 E7").seat.battle
    assert first.commanders[0].score != first.commanders[1].score
    club.conduct.resign(club(ANN))
    club.library.upload(club(ANN, manager=True), "duel", DUEL.replace(b"Duel", b"Changed"))
    club.lobby.rematch(club(BOB))
    second = club.lobby.accept(club(ANN))
    assert [each.user_id for each in second.commanders] == [BOB, ANN]
    assert (second.title, second.deadline_hours, second.rated) == ("Duel", 5, True)
    assert second.commitment != first.commitment
    club.conduct.resign(club(ANN))
    pair = club.posts()[-1].pair
    assert pair.scores == tuple(each.score for each in reversed(first.commanders))
    assert pair.winner == min((0, 1), key=lambda side: pair.scores[side].losses)
    assert not club.lobby.rematch(club(ANN)).is_rematch
