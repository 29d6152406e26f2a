"""Users and servers: lists, ratings, and what is kept of them."""

import pytest

from bot.referee.faults import NoBattle
from bot.referee.post import Kind
from bot.referee.values import Ending, Preferences, Standing, Terms
from engine.game import Refusal
from tests.bot.referee.club import ANN, BOB, CAT, DAN, GUILD, contents


def test_my_battles_in_this_server_come_with_those_waiting_for_me_first(club):
    for channel, side in enumerate(["gaul", "rome", "rome", "rome"]):
        club.begin(side=side, channel=channel)
        club.clock.advance(hours=1)
    club.begin(guild=GUILD + 1, channel=7)
    club.challenge(by=CAT, opponent_id=ANN, channel=4)
    club.conduct.resign(club(ANN, 3))
    club.clock.advance(hours=1)
    club.pass_turns(2, channel=1)
    assert [battle.channel_id for battle in club.people.battles(club(ANN))] == [2, 4, 1, 0]


def test_followers_are_pinged_at_the_end(club):
    club.restart(followers_per_game=1)
    club.begin()
    club.people.follow(club(DAN))
    with pytest.raises(Refusal, match="limit"):
        club.people.follow(club(CAT))
    club.people.follow(club(DAN), False)
    club.people.follow(club(CAT))
    club.people.follow(club(CAT))
    club.conduct.resign(club(ANN))
    assert club.told() == [(Kind.FINAL, ANN, BOB, CAT)]


def test_ratings_are_by_server_and_count_only_real_games(club):
    for turns, rated in ((2, True), (0, True), (2, False), (2, True)):
        club.begin(rated=rated)
        club.pass_turns(turns)
        club.conduct.resign(club(ANN))
    table = [Standing(BOB, 1, 1531, 2, 0, 0), Standing(ANN, 2, 1469, 0, 2, 0)]
    assert club.people.standings(club(CAT)) == table
    career = club.people.career(club(CAT), ANN)
    assert (career.standing, len(career.recent)) == (table[1], 4)
    elsewhere = club(CAT, guild=GUILD + 1)
    assert (club.people.standings(elsewhere), club.people.career(elsewhere, ANN).recent) == ([], [])


def test_preferences_change_one_at_a_time(club):
    club.people.prefer(club(ANN), text_board=True)
    club.people.prefer(club(ANN), reminder_hours=3)
    with pytest.raises(Refusal, match="336 hours"):
        club.people.prefer(club(ANN), reminder_hours=-1)
    club.begin()
    assert club.play.seat(club(ANN)).preferences == Preferences(reminder_hours=3, text_board=True)
    assert club.people.preferences(club(BOB)) == Preferences()


def test_forgetting_leaves_no_trace_of_the_user_and_harms_no_other(club):
    club.begin()
    club.give(ANN, "doctrine evade never")
    club.pass_turns(2)
    club.challenge(by=CAT, opponent_id=ANN, channel=2)
    club.challenge(by=CAT, computer="easy", channel=3)
    club.people.follow(club(ANN, 3))
    club.conduct.offer_seat(club(CAT, 3), ANN)
    assert str(ANN) in str(contents(club.url))
    assert club.people.forget(ANN) == 2
    assert str(ANN) not in str(contents(club.url))
    assert all(ANN not in post.ping for post in club.posts())
    assert [standing.wins for standing in club.people.standings(club(BOB))] == [1]
    assert [battle.channel_id for battle in club.people.battles(club(CAT))] == [3]
    with pytest.raises(Refusal, match="no longer known"):
        club.lobby.rematch(club(BOB))


def test_a_server_is_purged_a_month_after_the_bot_leaves_unless_it_returns(club):
    club.begin(guild=GUILD + 1, channel=2)
    kept = contents(club.url)
    club.begin()
    club.pass_turns(2)
    club.conduct.resign(club(ANN))
    club.housekeeping.reconcile([])
    club.housekeeping.joined(GUILD + 1)
    club.clock.advance(days=29)
    club.housekeeping.left(GUILD)
    assert not club.housekeeping.purge()
    club.clock.advance(days=1)
    assert club.housekeeping.purge()
    assert contents(club.url) == kept


def test_a_finished_game_is_discarded_after_a_year(club):
    club.begin()
    club.conduct.resign(club(ANN))
    club.wait(days=364)
    assert club.history.record(club(CAT))
    club.wait(days=1)
    with pytest.raises(NoBattle):
        club.history.record(club(CAT))
    assert {table for table, rows in contents(club.url).items() if rows} == {"servers", "uploads"}


def test_deleting_a_channel_closes_the_battles_in_its_threads(club):
    club.begin()
    club.lobby.challenge(club(ANN, 2, parent_id=1), Terms("duel", "rome", computer="easy"))
    club.housekeeping.channel_deleted(GUILD, 1)
    assert club.play.battle(club(ANN, 2)).ending == Ending.CLOSED
    assert (club.posts(), len(club.people.battles(club(ANN)))) == ([], 1)


def test_notes_outlast_a_restart(club):
    club.housekeeping.set_note("commands", "old")
    club.housekeeping.set_note("commands", "new")
    club.restart()
    assert (club.housekeeping.note("commands"), club.housekeeping.note("other")) == ("new", None)
