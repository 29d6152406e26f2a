"""What the players see when Discord, the database or the bot itself fails."""

import sqlite3
from contextlib import closing
from datetime import timedelta

import discord
import pytest

from bot.discord import client, posts
from bot.referee.values import Ending
from renders.ancients.presenter import PRESENTER

PASS = "play order two left; end"
REPLY = "play mounted charge; end"


def turns_posted(server):
    return [post.text.split(" ·")[0] for post in server.posts() if post.text.startswith("**Turn")]


@pytest.mark.parametrize("status", [429, 500, 503])
async def test_posts_wait_out_a_passing_fault_and_arrive_in_order(duel, status):
    duel.fail_posts(status, times=None)
    await duel.ann.slash("orders", text=PASS)
    await duel.bob.slash("orders", text=REPLY)
    await duel.wait(minutes=1)
    assert len({body["nonce"] for body in duel.sends()[2:]}) == 1
    duel.mend()
    await duel.wait(minutes=2)
    assert turns_posted(duel) == ["**Turn 1", "**Turn 2"]


async def test_a_post_whose_answer_was_lost_is_not_repeated_after_a_long_outage(duel, monkeypatch):
    send = discord.PartialMessageable.send

    async def unanswered(*args, **kwargs):
        await send(*args, **kwargs)
        raise ConnectionResetError

    duel.env.inject_error("GET", "/channels/*/messages", status=503, times=None)
    with monkeypatch.context() as patch:
        patch.setattr(discord.PartialMessageable, "send", unanswered)
        await duel.ann.slash("orders", text=PASS)
    await duel.wait(hours=1)
    duel.mend()
    await duel.restart()
    await duel.bob.slash("orders", text=REPLY)
    await duel.wait(minutes=11)
    assert turns_posted(duel) == ["**Turn 1", "**Turn 2"]


@pytest.mark.parametrize(("status", "code", "advice"), [(403, 50013, "Attach Files"), (403, 160005, "unlock")])
async def test_a_permanent_refusal_is_not_retried_and_the_player_is_told(duel, status, code, advice):
    duel.fail_posts(status, code, times=None)
    await duel.ann.slash("orders", text=PASS)
    attempts = len(duel.sends())
    await duel.wait(days=1)
    assert len(duel.sends()) == attempts
    assert advice in (await duel.bob.slash("hand")).text
    duel.mend()
    await duel.bob.slash("battle status")
    assert turns_posted(duel) == ["**Turn 1"]
    assert advice not in (await duel.bob.slash("hand")).text


async def test_posts_go_out_when_the_channel_gives_a_permission_back(duel):
    channel, me = duel.env.bot.get_channel(duel.channel.id), duel.guild.me
    await channel.set_permissions(me, send_messages=False)
    await duel.ann.slash("orders", text=PASS)
    assert turns_posted(duel) == []
    await channel.set_permissions(me, send_messages=True)
    await duel.env.settle()
    assert turns_posted(duel) == ["**Turn 1"]


async def test_an_archived_thread_still_gets_its_posts_and_a_deleted_one_is_closed(duel):
    await duel.eve.slash("battle new", scenario="duel", side="rome", computer="easy", thread=True)
    (thread,) = duel.channel.threads
    archived = await duel.env.bot.get_channel(thread.id).edit(archived=True)
    await duel.env.settle()
    await duel.eve.slash("orders", where=thread, text=PASS)
    assert "Turn 2" in duel.posts(thread)[-1].text
    await archived.delete()
    await duel.env.settle()
    assert "no battle" in (await duel.eve.slash("battle list")).text


async def test_one_battle_s_fault_holds_up_no_other(duel):
    duel.env.inject_error("POST", f"/channels/{duel.channel.id}/messages", status=503, times=None)
    await duel.ann.slash("orders", text=PASS)
    other = duel.guild.create_text_channel("other")
    await duel.eve.slash("battle new", where=other, scenario="duel", side="rome")
    assert len(duel.posts(other)) == 1


async def test_a_post_that_automod_blocks_is_sent_without_its_words(duel):
    duel.fail_posts(400, 200000)
    await duel.ann.slash("orders", text=PASS)
    assert duel.last_pinged == [duel.bob.id]
    assert "Order Two Units Left" in (await duel.bob.tap(duel.last_post, "Log")).text


async def test_a_long_report_is_one_message_and_loses_nothing(duel, monkeypatch):
    report = [f"Attack {number}: " + "🟥 " * 30 for number in range(100)]
    monkeypatch.setattr(PRESENTER, "report", lambda view, events: report)
    count = len(duel.posts())
    await duel.ann.slash("orders", text=PASS)
    assert (len(duel.posts()), duel.last_pinged) == (count + 1, [duel.bob.id])
    assert "\n".join(report) in (await duel.last_post.files["text.txt"].read()).decode()


async def test_a_post_that_cannot_be_made_still_pings_and_logs_no_secret(duel, monkeypatch, caplog):
    def fail(post):
        raise KeyError(secret)

    secret, duel.expected_errors = "darken-the-sky", 1
    monkeypatch.setattr(posts, "compose", fail)
    await duel.ann.slash("orders", text=PASS)
    assert duel.last_pinged == [duel.bob.id]
    assert secret not in caplog.text


async def test_a_crash_in_a_reply_is_answered(duel, monkeypatch):
    monkeypatch.setattr(PRESENTER, "panel", None)
    duel.expected_errors = 1
    assert "went wrong" in (await duel.ann.tap(duel.last_post, "Take turn")).text


async def test_an_order_acknowledged_too_late_is_not_taken(duel):
    duel.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await duel.ann.actor.slash(duel.channel, "orders", text=PASS)
    assert duel.battle.turn == 1


async def test_an_expired_token_loses_only_the_private_reply(duel):
    duel.env.inject_error("PATCH", "/webhooks/*", status=404, code=10015)
    await duel.ann.actor.slash(duel.channel, "orders", text=PASS)
    assert turns_posted(duel) == ["**Turn 1"]


async def test_a_reply_is_sent_again_after_a_passing_fault(duel):
    duel.env.inject_error("PATCH", "/webhooks/*", status=503)
    assert "hand.png" in (await duel.ann.slash("hand")).files


async def test_a_deleted_post_stops_nothing(duel):
    await duel.last_post.message.delete()
    await duel.ann.slash("orders", text=PASS)
    assert turns_posted(duel) == ["**Turn 1"]


async def test_a_deleted_channel_closes_its_battles_and_those_of_its_threads(duel):
    other = duel.guild.create_text_channel("other")
    await duel.ann.slash("battle new", scenario="duel", side="rome", thread=True)
    await duel.env.bot.get_channel(duel.channel.id).delete()
    await duel.env.settle()
    assert "no battle" in (await duel.ann.slash("battle list", where=other)).text


async def test_a_channel_found_gone_closes_its_battle(duel):
    duel.fail_posts(404, 10003)
    await duel.ann.slash("orders", text=PASS)
    assert duel.battle.ending == Ending.CLOSED


async def test_a_server_s_data_is_purged_some_time_after_the_bot_leaves(duel, tmp_path):
    def stored():
        with closing(sqlite3.connect(tmp_path / "hexarch.db")) as database:
            return database.execute("SELECT count(*) FROM battles").fetchone()[0]

    await duel.env.bot.get_guild(duel.guild.id).leave()
    await duel.env.settle()
    assert stored() == 1
    duel.referee.office.clock = lambda: duel.now() + timedelta(days=31)
    await duel.wait(hours=1)
    assert stored() == 0


async def test_an_unreadable_battle_says_so_and_can_be_closed(duel, tmp_path):
    with closing(sqlite3.connect(tmp_path / "hexarch.db")) as database, database:
        database.execute("UPDATE battles SET state = x'00'")
    duel.expected_errors = 2
    assert "cannot be read" in (await duel.ann.slash("hand")).text
    await duel.admin.tap(await duel.admin.slash("battle close"), "Close")
    assert "closed" in duel.last_post.text


async def test_the_log_has_an_invitation_that_asks_for_no_more_than_posting(server, caplog):
    with caplog.at_level("INFO", "hexarch"):
        await server.restart()
    assert "scope=bot+applications.commands&permissions=309237763072" in caplog.text


async def test_commands_are_synced_only_when_they_change(server):
    def syncs():
        return sum(request.method == "PUT" for request in server.env.http_requests)

    await server.restart()
    assert syncs() == 1
    server.referee.housekeeping.set_note(f"commands {server.env.bot.application_id}", "another release's")
    await server.restart()
    assert syncs() == 2


async def test_a_swamped_bot_turns_orders_away_unread(duel, monkeypatch, caplog):
    with monkeypatch.context() as rush:
        rush.setattr(client, "MAX_ANSWERING", 0)
        for _ in range(2):
            assert "nothing was changed" in (await duel.ann.slash("orders", text=PASS)).text
    assert turns_posted(duel) == []
    assert caplog.text.count("turned away") == 1
    await duel.ann.slash("orders", text=PASS)
    assert turns_posted(duel) == ["**Turn 1"]
