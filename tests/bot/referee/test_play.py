"""Orders, drafts and taps, in both rule sets."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from random import Random

import pytest

from bot import record
from bot.referee import Referee
from bot.referee.faults import NoBattle
from bot.referee.post import Kind
from bot.referee.values import Ending, Status
from engine.game import Refusal
from engine.rulesets import rule_set
from tests.bot.referee.club import ANN, ATTACK, BOB, CAT, CHANNEL, GUILD, contents


def seen_by(club, user):
    seat = club.play.seat(club(user))
    return seat.battle, seat.revision, seat.focus, seat.view.dump(), seat.events


def seen_by_all(club):
    position = club.history.position(club(CAT))
    return club.play.battle(club(CAT)), position.view.dump(), position.events


def test_a_batch_says_which_orders_were_taken(club):
    club.begin()
    batch = club.play.give(club(ANN), "play order-two-center\norder B7; move B7 G7; end", focus="next")
    assert batch.taken == batch.seat.draft == ("play order-two-center", "order B7")
    assert (batch.refused.number, batch.refused.order, batch.untried) == (3, "move B7 G7", ("end",))
    assert "G7" in batch.refused.reason
    assert batch.seat.focus == ""
    assert club.give(ANN, "undo").seat.draft == ("play order-two-center",)


def test_one_undo_takes_back_one_whole_tap(club):
    club.begin()
    club.give(ANN, "play order-two-center")
    club.play.give(club(ANN), "order B7; doctrine flags hold; move B7 C7", as_one=True)
    assert club.give(ANN, "undo").seat.draft == ("play order-two-center",)


def test_a_draft_and_a_doctrine_show_to_nobody_else(club):
    club.begin()
    before = seen_by(club, BOB), seen_by_all(club)
    club.give(ANN, "doctrine first-strike never; play order-two-center; order B7; move B7 C7")
    assert (seen_by(club, BOB), seen_by_all(club)) == before
    before = seen_by(club, ANN)
    club.give(BOB, "doctrine evade never")
    assert seen_by(club, ANN) == before
    assert club.posts() == []


def test_a_turn_owes_one_post_which_pings_the_next_player(club):
    club.begin()
    club.give(BOB, "doctrine evade always")
    rolled = club.give(ANN, ATTACK).events
    assert rolled
    assert club.posts() == []
    ended = club.give(ANN, "end").events
    (post,) = club.posts()
    assert (post.kind, post.turn, post.ping, post.events) == (Kind.TURN, 1, (BOB,), rolled + ended)
    assert "darken-the-sky" in str(club.play.seat(club(BOB)).view.dump())
    assert "darken-the-sky" not in str(post.view.dump()) + str(club.play.seat(club(ANN)).view.dump())


def test_a_question_survives_a_restart_and_each_hand_over_pings_once(club):
    club.begin()
    club.give(BOB, "doctrine evade ask")
    club.give(ANN, ATTACK)
    club.restart()
    club.give(BOB, "evade")
    asked, answered = club.posts()
    assert [(p.kind, p.side, p.ping) for p in (asked, answered)] == [
        (Kind.WAITING, 0, (BOB,)),
        (Kind.WAITING, 1, (ANN,)),
    ]
    assert asked.view.waiting_for() == (1,)
    assert answered.turn_events == asked.events + answered.events


def test_a_dismissed_panel_reopens_where_it_was(club):
    club.begin()
    revision = club.play.give(club(ANN), "play order-two-center", focus="units").seat.revision
    club.play.give(club(ANN), "", revision=revision, focus="more")
    club.restart()
    seat = club.play.seat(club(ANN))
    assert (seat.focus, seat.revision, seat.draft) == ("more", revision, ("play order-two-center",))


def test_of_taps_at_once_only_one_counts(club):
    club.begin()
    revision = club.give(ANN, "play order-two-center; order B7; move B7 C7").seat.revision
    with ThreadPoolExecutor(4) as pool:
        taps = list(pool.map(lambda tap: club.play.give(tap, "undo", revision=revision), [club(ANN)] * 4))
    assert sorted(tap.stale for tap in taps) == [False, True, True, True]
    assert {len(tap.seat.draft) for tap in taps} == {2}


def test_a_seal_is_posted_but_leaves_the_other_seat_alone(club):
    club.begin_warfare()
    revision = club.play.give(club(BOB), "", focus="page").seat.revision
    club.give(ANN, "seal")
    club.give(ANN, "unseal; seal")
    assert club.told() == [(Kind.WAITING,)] * 3
    club.restart()
    assert club.play.seat(club(BOB)).focus == "page"
    assert not club.play.give(club(BOB), "seal", revision=revision).stale
    (post,) = club.posts()
    assert (post.kind, set(post.ping)) == (Kind.TURN, {ANN, BOB})


def test_unsealing_cannot_flood_the_channel(club):
    club.restart(changes_of_mind=2)
    club.begin_warfare()
    club.give(ANN, "seal; unseal; seal")
    with pytest.raises(Refusal, match="changes of mind"):
        club.give(ANN, "unseal; seal; " * 10)
    assert len(club.posts()) == 3


def test_nothing_is_reached_from_another_seat_channel_or_server(club):
    battle = club.begin()
    club.begin(channel=2)
    before = contents(club.url)
    strangers = [
        club(ANN, 2, battle_id=battle.id),
        club(ANN, CHANNEL, GUILD + 1, battle_id=battle.id),
        club(ANN, CHANNEL, GUILD + 1),
        club(ANN, battle_id=10**30),
        club(ANN, battle_id=-battle.id),
    ]
    for call in (club.play.seat, club.play.battle, club.history.position, club.conduct.resign):
        for caller in strangers:
            with pytest.raises(NoBattle):
                call(caller)
    for call in (club.play.seat, club.play.catch_up, club.conduct.resign, club.computer.suggest):
        with pytest.raises(Refusal, match="not playing"):
            call(club(CAT))
    with pytest.raises(Refusal, match="not playing"):
        club.play.give(club(CAT), "end")
    assert "not your move" in club.play.give(club(BOB), "play darken-the-sky").refused.reason
    assert contents(club.url) == before


def test_the_size_of_orders_is_limited(club):
    club.restart(orders_per_draft=2)
    club.begin()
    for text, cause in (("x" * 6001, "6,000 characters"), ("end;" * 201, "200 orders")):
        with pytest.raises(Refusal, match=cause):
            club.play.give(club(ANN), text)
    assert "limit" in club.play.give(club(ANN), ATTACK).refused.reason
    assert len(club.give(ANN, "undo").seat.draft) == 1


def test_a_long_batch_carries_out_each_order_a_few_times_at_most(club, monkeypatch):
    club.begin_warfare()
    seat = club.play.seat(club(ANN))
    kind, applied = type(seat.view), []
    apply = kind.apply
    monkeypatch.setattr(kind, "apply", lambda *arguments: applied.append(1) or apply(*arguments))
    assert len(club.give(ANN, "suggest; suggest; suggest; undo;" * 50).seat.draft) == 100
    assert len(applied) <= 300


def test_a_stored_draft_that_the_rules_no_longer_allow_is_cut_short(club):
    club.begin()
    with club.office.amend(club(ANN)) as dossier:
        dossier.seats[0].draft = ["play order-two-center", "fly B7", "order B7"]
    assert club.play.seat(club(ANN)).draft == ("play order-two-center",)
    assert club.give(ANN, "order D7").seat.draft == ("play order-two-center", "order D7")


def standing(club, user, channel):
    seat = club.play.seat(club(user, channel))
    return seat.view.standing_orders(seat.side)


def test_standing_orders_carry_to_the_next_game_but_a_live_pace_does_not(club):
    club.begin()
    club.give(BOB, "doctrine evade never; doctrine flags yield; doctrine flags auto")
    club.begin(channel=2, live=True)
    assert "doctrine evade ask" in standing(club, ANN, 2)
    club.give(BOB, "doctrine flags hold", channel=2)
    club.begin(side="gaul", channel=3)
    assert standing(club, BOB, 3) == ["doctrine evade never", "doctrine flags hold"]
    assert standing(club, ANN, 3) == []
    club.conduct.resign(club(ANN, 3))
    assert record.verify(club.posts()[-1].record).game.standing_orders(0) == standing(club, BOB, 3)


def test_a_whole_game_is_told_once_and_its_record_verifies(club):
    club.begin(live=True)
    rng, steps = Random(2), 0
    while club.play.battle(club(CAT)).status == Status.PLAYING:
        user, seat = club.awaited()
        plan = rule_set("ancients").player("easy")(seat.view, seat.side, rng)
        club.give(user, seat.view.write(seat.side, plan.actions[0]))
        if (steps := steps + 1) == 3:
            club.restart()
    *posts, final = club.posts()
    assert steps > 3
    assert (final.kind, final.battle.ending, final.ping) == (Kind.FINAL, Ending.PLAYED, (ANN, BOB))
    assert [event for post in (*posts, final) for event in post.events] == final.all_events
    assert [event for turn in club.history.replay(club(CAT)) for event in turn.events] == final.all_events
    verified = record.verify(final.record)
    assert (verified.game.outcome().winner, verified.record.checksum) == (final.battle.winner, final.checksum)
    with pytest.raises(Refusal, match="over"):
        club.play.give(club(ANN), "end")


def test_a_recalled_seat_follows_every_change_to_the_battle(club):
    club.begin()
    assert club.play.recall(club(ANN)).draft == ()
    assert club.play.recall(club(BOB)).view.waiting_for() == (0,)
    club.give(ANN, "play order-two-center")
    assert club.play.recall(club(ANN)).draft == ("play order-two-center",)
    assert club.play.recall(club(BOB)).draft == ()
    club.give(ANN, "end")
    assert club.play.recall(club(BOB)).view.waiting_for() == (1,)


def test_a_seat_is_recalled_only_for_its_player_server_and_battle(club):
    club.begin()
    club.play.recall(club(ANN))
    for change in ({"user_id": 987}, {"guild_id": 987}, {"channel_id": 987}, {"battle_id": 987}):
        with pytest.raises(Refusal):
            club.play.recall(replace(club(ANN), **change))


def test_a_seat_that_another_process_has_changed_is_read_again_for_its_newer_buttons(club):
    club.begin()
    before = club.play.recall(club(ANN))
    with closing(Referee.open(club.url, workers=0)) as other:
        after = other.play.give(club(ANN), "play order-two-center").seat
    assert club.play.recall(club(ANN)).revision == before.revision
    assert club.play.recall(club(ANN), after.revision).draft == after.draft
