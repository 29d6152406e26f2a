"""Posts arrive in order, and one process at a time holds each."""

from datetime import timedelta

from bot.referee import Shard
from bot.referee.arrears import LEASE
from bot.referee.post import Kind
from tests.bot.referee.club import ANN, BOB, CAT, GUILD


def test_a_post_waits_for_the_one_before_it_but_not_for_other_battles(club):
    club.begin()
    club.pass_turns(3)
    (first,) = club.outbox.claim()
    club.challenge(channel=2)
    assert club.told() == [(Kind.CHALLENGE,)]
    club.outbox.sent(first, 77)
    club.outbox.sent(first, 77)
    rest = club.posts()
    assert [(post.turn, post.view.turn) for post in (first, *rest)] == [(1, 2), (2, 3), (3, 4)]
    assert rest[0].battle.message_id == 77
    assert len({post.nonce for post in (first, *rest)}) == 3
    assert len(first.nonce) == 20


def test_after_a_crash_a_post_returns_marked_as_tried(club):
    club.challenge()
    (first,) = club.outbox.claim()
    club.restart()
    assert club.outbox.claim() == []
    club.referee.recover()
    (again,) = club.outbox.claim()
    assert (first.tried_at, again.tried_at) == (None, club.clock.now)
    assert again.nonce == first.nonce


def test_a_process_whose_lease_ran_out_no_longer_holds_the_post(club):
    club.challenge()
    (slow,) = club.outbox.claim()
    club.clock.now += LEASE
    assert len(club.outbox.claim()) == 1
    club.outbox.retry(slow, after=0)
    assert club.outbox.claim() == []


def test_retries_back_off_up_to_a_limit(club):
    club.challenge()
    waits = []
    for _ in range(12):
        (post,) = club.outbox.claim()
        club.outbox.retry(post)
        assert club.outbox.claim() == []
        waits.append((club.timers.next_due() - club.clock.now) // timedelta(seconds=1))
        club.clock.advance(seconds=waits[-1])
    assert waits == [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 600, 600]


def test_refusals_do_not_lengthen_the_wait_after_a_passing_fault(club):
    club.challenge()
    for _ in range(5):
        club.outbox.park(*club.outbox.claim(), "locked")
        club.outbox.release(GUILD + 1)
        assert club.outbox.claim() == []
        club.outbox.release(GUILD)
    club.outbox.retry(*club.outbox.claim())
    assert club.timers.next_due() - club.clock.now == timedelta(seconds=1)


def test_a_parked_post_waits_for_the_next_interaction_while_the_game_goes_on(club):
    club.begin()
    club.pass_turns(1)
    club.outbox.park(*club.outbox.claim(), "The thread is locked.")
    club.referee.recover()
    assert club.wait(days=2) == []
    assert club.outbox.unpark(club(CAT)) == "The thread is locked."
    club.outbox.park(*club.outbox.claim(), "No access.")
    club.pass_turns(1)
    assert club.told() == [(Kind.TURN, BOB), (Kind.TURN, ANN)]
    assert club.outbox.unpark(club(CAT)) is None


def test_dropping_a_post_frees_the_next(club):
    club.begin()
    club.pass_turns(2)
    club.outbox.drop(*club.outbox.claim())
    assert club.told() == [(Kind.TURN, ANN)]


def test_posts_timers_and_computer_turns_belong_to_their_servers_shard(club):
    guilds = [GUILD + (shard << 22) + 12345 for shard in (0, 1)]
    for guild in guilds:
        club.challenge(guild=guild, channel=guild)
        club.challenge(side="gaul", computer="easy", guild=guild, channel=guild + 1)
    club.clock.advance(days=7)
    for shard, guild in enumerate(guilds):
        club.restart(shard=Shard(shard, 2))
        assert club.timers.run() == 1
        while club.computer.play():
            pass
        posts = club.posts()
        assert {post.battle.guild_id for post in posts} == {guild}
        assert {Kind.CANCELLED, Kind.OPENING} < {post.kind for post in posts}


def test_the_sender_is_woken_only_once_the_post_is_there(club):
    club.begin()
    found = []
    club.office.wake = lambda thinking: found.append(club.timers.next_due())
    club.give(ANN, "play order-two-center")
    club.give(ANN, "end")
    assert found == [club.clock.now]
