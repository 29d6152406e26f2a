"""Past turns, and what has happened since one's own."""

import pytest

from engine.game import Refusal
from tests.bot.referee.club import ANN, BOB, CAT


def turns(positions):
    return [position.turn for position in positions]


def places(position):
    return {unit["at"] for unit in position.view.summary()["units"]}


def test_any_past_turn_can_be_seen(club):
    club.begin()
    club.give(ANN, "play order-two-center; order B7; move B7 C7; end")
    club.give(BOB, "play order-four-center; order H7; move H7 G7; end")
    seen = [places(club.history.position(club(CAT), turn)) & {"C7", "G7"} for turn in (0, 1, 2, 3, None)]
    assert seen == [set(), {"C7"}, {"C7", "G7"}, {"C7", "G7"}, {"C7", "G7"}]
    assert club.history.position(club(CAT)).turn == 2
    assert club.play.seat(club(ANN)).last_events == club.history.position(club(CAT), 2).events != []
    assert turns(club.history.replay(club(CAT))) == [0, 1, 2]
    assert turns(club.history.log(club(CAT), 2)) == [1, 2]
    assert turns(club.history.log(club(CAT), 1, through=1)) == [1]
    for turn in (-1, 4, 10**30):
        with pytest.raises(Refusal, match="no turn"):
            club.history.position(club(CAT), turn)


def news(club, user):
    return club.play.catch_up(club(user))[1]


def test_news_is_the_turns_that_a_player_did_not_play(club):
    club.begin()
    assert news(club, ANN) == []
    club.pass_turns(3)
    assert turns(news(club, BOB)) == [3]
    assert news(club, ANN) == []


def test_news_of_simultaneous_turns_is_the_last_one_for_both(club):
    club.begin_warfare()
    for user in (ANN, BOB) * 3:
        club.give(user, "suggest; seal")
    assert turns(news(club, ANN)) == turns(news(club, BOB)) == [2]


def test_a_deployment_stays_behind_the_screen(club):
    club.begin_warfare()
    club.give(ANN, "seal")
    assert places(club.history.position(club(CAT))) == set()
    club.give(BOB, "seal")
    sealed, revealed = club.posts()
    assert (places(sealed), bool(places(revealed))) == (set(), True)
