"""Real processes on one database: racing each other, and killed without warning."""

import multiprocessing

from bot import record
from bot.referee.post import Kind
from tests.bot.referee.club import ANN, BOB, Club

SPAWN = multiprocessing.get_context("spawn")
CHANNELS = range(1, 9)


def race(url, barrier, taps, results):
    """Make the same taps, fire the same timers and claim the same posts as the other process."""
    barrier.wait()
    club = Club(url)  # Both migrate the empty database at once.
    barrier.wait()
    taken = []
    for channel, revision in taps.get():
        barrier.wait()
        if not club.play.give(club(ANN, channel), "play order-two-center; end", revision=revision).stale:
            taken.append(channel)
    club.clock.advance(days=1)
    barrier.wait()
    fired = club.timers.run()
    barrier.wait()
    results.put((taken, fired, [(post.battle.channel_id, post.number, post.kind) for post in club.posts()]))
    club.close()


def test_two_processes_handle_each_tap_timer_and_post_exactly_once(url):
    barrier, taps, results = SPAWN.Barrier(2, timeout=60), SPAWN.Queue(), SPAWN.Queue()
    racers = [SPAWN.Process(target=race, args=(url, barrier, taps, results), daemon=True) for _ in range(2)]
    for racer in racers:
        racer.start()
    club = Club(url)
    for channel in CHANNELS:
        club.begin(channel=channel)
    for _ in racers:
        taps.put([(channel, club.play.seat(club(ANN, channel)).revision) for channel in CHANNELS])
    taken, fired, posts = zip(*(results.get(timeout=90) for _ in racers), strict=True)
    for racer in racers:
        racer.join()
    club.close()
    assert sorted(taken[0] + taken[1]) == list(CHANNELS)
    assert sum(fired) == len(CHANNELS)
    owed = [(channel, *post) for channel in CHANNELS for post in ((3, Kind.TURN), (4, Kind.REMINDER))]
    assert sorted(posts[0] + posts[1]) == owed


def play_for_ever(url, pipe):
    club = Club(url)
    while True:
        club.pass_turns(1)
        pipe.send("confirmed")


def test_a_killed_process_loses_no_confirmed_turn(club):
    club.begin()
    ours, theirs = SPAWN.Pipe()
    player = SPAWN.Process(target=play_for_ever, args=(club.url, theirs), daemon=True)
    player.start()
    theirs.close()
    for _ in range(10):
        ours.recv()
    player.kill()
    player.join()
    club.restart()
    turn = club.conduct.resign(club(BOB)).turn
    *turns, final = club.posts()
    assert turn > 10
    assert [post.turn for post in turns] == list(range(1, turn))
    assert record.verify(final.record).game.turn == turn
