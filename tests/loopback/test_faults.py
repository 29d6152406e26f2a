"""Each fault by itself, on the real process. The fixtures then check every order, die, post and log line."""

import asyncio

import pytest

from benchmarks.loopback.table import Broken
from benchmarks.loopback.world import (
    AUTOMOD,
    MAY_POST,
    PASSING,
    TAKEN,
    TOKEN_EXPIRED,
    TOO_LATE,
    Bar,
    Fate,
    everyone,
    until,
)
from bot.discord.panel import STALE
from bot.referee.values import Status
from bot.store.tables import PostRow
from engine.ancients.cards import CARDS

pytestmark = pytest.mark.asyncio(loop_scope="package")

LOST_ANSWER = PASSING[-1]


async def held(table):
    await table.play_to_next_post()
    await until(lambda: table.stored().battle.parked, "the posts to be held")


async def test_429_500_503_resets_and_lost_answers_neither_lose_nor_double(club):
    async def meet(mishap):
        table = await club.table("marathon")
        await table.posted()
        for route in ("acknowledge", "answer", "post"):
            table.channel.mishaps[route].append(mishap)
        assert (await table.type_orders()).answer
        await table.play_to_next_post()
        await table.audit()
        assert not any(table.channel.mishaps.values())

    await asyncio.gather(*map(meet, PASSING))


async def test_a_post_whose_answer_was_lost_is_found_after_discord_forgets_its_nonce(club, table):
    table.channel.mishaps["post"].append(LOST_ANSWER)
    await table.play_to_next_post()
    await until(lambda: not table.channel.mishaps["post"], "the post")
    club.discord.rest.nonces.clear()
    await table.posted()
    assert len(table.channel.posts) == 3


@pytest.mark.parametrize("mishap", [TOO_LATE, TAKEN], ids=lambda mishap: mishap.name)
async def test_an_interaction_that_has_expired_or_is_another_process_s_changes_nothing(table, mishap):
    table.channel.mishaps["acknowledge"].append(mishap)
    assert (await table.type_orders()).fate.result() is Fate.FAILED
    await table.open_panel()
    assert table.stored()[1:3] == ([], [[], []])


async def test_orders_stand_when_the_token_expires_before_the_answer(table):
    table.channel.mishaps["answer"].append(TOKEN_EXPIRED)
    assert (await table.type_orders()).fate.result() is Fate.UNANSWERED
    assert table.stored()[1:3] != ([], [[], []])


@pytest.mark.parametrize(
    ("bar", "remedy"), [(Bar.HIDDEN, "View Channel"), (Bar.MUTED, "Send Messages"), (Bar.LOCKED, "unlock")]
)
async def test_lost_permissions_and_locks_hold_posts_until_they_are_put_right(club, table, bar, remedy):
    await club.discord.set_thread(table.channel, bar=bar)
    await held(table)
    other = await club.table("marathon")
    await other.audit()
    assert table.channel.refusals == 1
    with club.ledger.dossier(table.channel) as dossier:
        assert dossier.session.get_one(PostRow, (dossier.row.id, 3)).due_at is None

    assert remedy in (await table.player.slash("turn")).shown.text
    await table.play_to_next_post()
    table.channel.bar = None  # With no event to say so.
    while table.stored().posts_unsent:
        await table.spectator.slash("battle status")
    assert len(table.channel.posts) == 4


@pytest.mark.parametrize("mend", ["unlock", "channel", "role"])
async def test_held_posts_go_out_unasked_when_a_moderator_mends_the_cause(club, table, mend):
    await club.discord.set_thread(table.channel, bar=Bar.LOCKED if mend == "unlock" else Bar.MUTED)
    await held(table)
    table.channel.bar, guild_id = None, table.channel.guild_id
    if mend == "unlock":
        await club.discord.set_thread(table.channel)
    elif mend == "channel":
        await club.discord.gateway.dispatch(guild_id, "CHANNEL_UPDATE", club.channels[0].payload())
    else:
        changed = {"guild_id": str(guild_id), "role": everyone(guild_id, MAY_POST)}
        await club.discord.gateway.dispatch(guild_id, "GUILD_ROLE_UPDATE", changed)
    await table.posted()


async def test_a_post_wakes_an_archived_thread(club, table):
    await club.discord.set_thread(table.channel, archived=True)
    await table.play_to_next_post()
    await table.posted()
    assert not table.channel.archived


@pytest.mark.parametrize("announce", [True, False])
async def test_a_deleted_thread_closes_its_battle(club, table, announce):
    async def delete_first(route):
        if route == "post":
            await club.discord.delete(table.channel, announce=False)

    if announce:
        await club.discord.delete(table.channel)
    else:
        club.discord.rest.before = delete_first
        await table.play_to_next_post()
    await until(lambda: table.stored().battle.status == Status.OVER, "the battle to close")
    club.discord.rest.before = None
    assert table.channel.refusals == (not announce)


async def test_a_deleted_channel_closes_the_battles_of_its_archived_threads(club):
    table = await club.table("marathon", server=3)
    await club.discord.set_thread(table.channel, archived=True)
    await club.discord.delete(club.channels[3])
    await until(lambda: table.stored().battle.status == Status.OVER, "the battle to close")


async def test_play_goes_on_when_the_board_message_is_deleted(table):
    table.channel.posts[-1].deleted = True
    assert "map.png" in (await table.open_panel()).files
    await table.play_to_next_post()


async def test_a_post_that_automod_blocks_is_sent_bare_with_its_ping(club):
    table = await club.table("marathon")
    await table.posted()
    table.channel.mishaps["post"].append(AUTOMOD)
    await table.play_to_next_post()
    await table.posted()
    (bare,) = table.channel.posts[2:]
    assert bare.body["allowed_mentions"]["users"] == [table.player.id]
    assert "Turn 1" in (await table.player.tap(bare, "Log")).shown.text


async def test_a_full_disk_refuses_orders_and_loses_nothing(club, table):
    with club.hosts[0].disk_full():
        assert "whoever hosts the bot" in (await table.type_orders()).shown.text
        assert "map.png" in (await table.spectator.slash("map")).shown.files
    await table.play_to_next_post()


async def test_a_post_sent_as_the_disk_fills_holds_up_no_later_one(club, table):
    host, arrived, go_on = club.hosts[0], asyncio.Event(), asyncio.Event()

    async def hold(route):
        if route == "post":
            arrived.set()
            await go_on.wait()

    club.discord.rest.after = hold
    await table.play_to_next_post()
    await arrived.wait()
    club.discord.rest.after, logged = None, len(host.log)
    with host.disk_full():
        go_on.set()
        await until(lambda: "The database" in host.log[logged:], "the write to fail")
    await table.play_to_next_post()


async def test_of_two_taps_at_once_one_counts(table):
    taps = await table.tap(times=2)
    assert sorted(STALE in each.shown.text for each in taps) == [False, True]


async def test_an_unreadable_battle_says_what_to_do_and_stops_no_other(club, table):
    with club.ledger.spoiled(table.channel):
        assert "restore it from a backup" in (await table.player.slash("turn")).shown.text
        assert (await table.player.complete("play", "card")).choices == []
        other = await club.table("marathon")
        await other.play_to_next_post()
        await other.audit()
    await table.play_to_next_post()


@pytest.mark.parametrize("how", ["asked to reconnect", "closed", "cut"])
async def test_a_dropped_gateway_is_resumed_in_the_middle_of_an_order(club, table, how):
    gateway, rest = club.discord.gateway, club.discord.rest
    identified, resumed = gateway.identified, gateway.resumed

    async def drop(route):
        rest.after = None
        await gateway.drop(0, how)

    rest.after = drop
    assert (await table.type_orders()).answer
    await table.open_panel()
    assert (gateway.identified, gateway.resumed) == (identified, resumed + 1)


@pytest.mark.parametrize("harm", ["doubled", "lost", "swapped", "leaked"])
async def test_the_audit_itself_notices(club, harm):
    table = await club.table("marathon")
    await table.play_to_next_post()
    await table.audit()
    posts = table.channel.posts
    if harm == "leaked":
        posts[-1].body["content"] += " ".join(card.title for card in CARDS.values())
    else:
        posts[1:] = {"doubled": [*posts[1:], posts[2]], "lost": posts[1:2], "swapped": posts[:0:-1]}[harm]
    with pytest.raises(Broken):
        await table.audit()
