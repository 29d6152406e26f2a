"""Challenges."""

import pytest

from bot import record
from bot.referee.post import Kind
from bot.referee.values import Ending, Status, Terms
from engine.game import Refusal
from tests.bot.referee.club import ANN, BOB, CAT, DUEL, GUILD


def test_a_named_challenge_is_for_that_opponent_alone(club):
    club.challenge(opponent_id=BOB)
    assert club.told() == [(Kind.CHALLENGE, BOB)]
    for answer in (club.lobby.accept, club.lobby.decline):
        with pytest.raises(Refusal, match="somebody else"):
            answer(club(CAT))
        with pytest.raises(Refusal, match="your own"):
            answer(club(ANN))
    with pytest.raises(Refusal, match="not begun"):
        club.play.seat(club(BOB))
    assert club.lobby.accept(club(BOB)).status == Status.PLAYING
    assert club.told() == [(Kind.OPENING, ANN)]


def test_an_open_challenge_goes_to_the_first_who_accepts(club):
    club.challenge(side=" GAUL ")
    with pytest.raises(Refusal, match="no need to decline"):
        club.lobby.decline(club(BOB))
    assert [each.user_id for each in club.lobby.accept(club(CAT)).commanders] == [CAT, ANN]
    with pytest.raises(Refusal, match="under way"):
        club.lobby.accept(club(BOB))


def test_a_channel_holds_one_battle_until_it_is_declined_withdrawn_or_lapses(club):
    club.challenge(opponent_id=BOB)
    with pytest.raises(Refusal, match="already has a battle"):
        club.challenge(by=CAT)
    with pytest.raises(Refusal, match="Only the challenger"):
        club.lobby.withdraw(club(BOB))
    assert club.lobby.decline(club(BOB)).ending == Ending.DECLINED
    club.challenge()
    assert club.lobby.withdraw(club(ANN)).ending == Ending.WITHDRAWN
    club.challenge()
    club.posts()
    assert club.wait(days=6) == []
    assert club.wait(days=1) == [(Kind.CANCELLED, ANN)]
    assert club.challenge().status == Status.CHALLENGE


def test_the_secret_is_committed_to_before_the_acceptance_adds_to_the_seed(club):
    club.challenge()
    (challenge,) = club.posts()
    accepting = club(BOB)
    club.lobby.accept(accepting)
    with pytest.raises(Refusal, match="only once the battle is over"):
        club.history.record(club(ANN))
    club.conduct.resign(club(BOB))
    seed = record.verify(club.posts()[-1].record).record.seed
    assert record.commitment(seed.secret) == challenge.battle.commitment
    assert seed.contributions == [*challenge.battle.contributions, str(accepting.interaction_id)]


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        (Terms("lecheum", "athens"), "Did you mean 'lechaeum'"),
        (Terms("scenarios/battles/lechaeum.toml", "athens"), "no scenario"),
        (Terms("a\0b", "athens"), "no scenario"),
        (Terms("lechaeum", "rome"), "Choose Athens, Sparta or random"),
        (Terms("lechaeum", "athens", options=["fog"]), "no option 'fog'"),
        (Terms("lechaeum", "athens", ANN), "yourself"),
        (Terms("lechaeum", "athens", BOB, "easy"), "not both"),
        (Terms("lechaeum", "athens", computer="expert"), "easy, normal or hard"),
        (Terms("lechaeum", "athens", deadline_hours=0), "1 to 720 hours"),
    ],
)
def test_bad_terms_are_refused_with_the_cause(club, terms, cause):
    for call in (club.lobby.check, club.lobby.challenge):
        with pytest.raises(Refusal, match=cause):
            call(club(ANN), terms)
    assert club.posts() == []


def test_options_reach_the_game(club):
    option = next(iter(next(e for e in club.library.entries(club(ANN)) if e.id == "amnias-river").options))
    assert club.challenge("amnias-river", "random", options=[option.upper()]).options == (option,)
    played = club.history.scenario(club(CAT)).dump()
    assert played == club.library.show(club(ANN), "amnias-river", [option]).dump()
    assert played != club.library.show(club(ANN), "amnias-river").dump()


def test_games_are_limited_for_each_user_and_server(club):
    club.restart(games_per_user=1, games_per_server=2)
    club.challenge(opponent_id=BOB)
    with pytest.raises(Refusal, match="You have reached"):
        club.challenge(guild=GUILD + 1, channel=2)
    club.challenge(by=BOB, channel=3)  # Being challenged uses up nothing.
    with pytest.raises(Refusal, match="You have reached"):
        club.lobby.accept(club(BOB))
    with pytest.raises(Refusal, match="This server has reached"):
        club.challenge(by=CAT, channel=4)


def test_costly_requests_are_limited_by_the_hour(club):
    club.restart(computer_games=2)
    for channel in (1, 2):
        club.challenge(computer="easy", channel=channel)
        club.clock.advance(minutes=20)
    with pytest.raises(Refusal, match=r"computer games, which is 2 an hour\. Try again in 20 minutes"):
        club.challenge(computer="easy", channel=3)
    club.challenge(by=BOB, computer="easy", channel=3)
    club.clock.advance(minutes=20)
    assert club.challenge(computer="easy", channel=4).status == Status.PLAYING


@pytest.mark.parametrize("what", ["replays", "suggestions", "uploads"])
def test_so_are_replays_suggestions_and_uploads(club, what):
    club.begin(rated=False)
    club.restart(**{what: 1})
    ask = {
        "replays": club.history.replay,
        "suggestions": club.computer.suggest,
        "uploads": lambda caller: club.library.upload(caller, "another", DUEL),
    }[what]
    ask(club(ANN, manager=True))
    with pytest.raises(Refusal, match=f"limit on {what}, which is 1 an hour"):
        ask(club(ANN, manager=True))
