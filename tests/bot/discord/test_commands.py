"""Each command, as a player or a spectator uses it."""

import discord
import pytest

import scenarios
from bot import record
from bot.referee.values import Ending, Status
from tests.bot.discord.battles import PLAIN_DUEL
from tests.bot.discord.server import Person

PASS = "play order two left; end"


async def test_a_named_challenge_is_for_that_player_alone(server):
    await server.ann.slash("battle new", scenario="Lechaeum", side="Athens", opponent=server.bob)
    challenge = server.last_post
    assert server.last_pinged == [server.bob.id]
    assert "somebody else" in (await server.eve.tap(challenge, "Accept")).text
    briefing = await server.eve.tap(challenge, "Briefing")
    assert "Spartan" in briefing.text
    assert "map.png" in briefing.files
    await server.bob.tap(challenge, "Decline")
    assert server.battle.ending == Ending.DECLINED
    assert server.posts()[0].buttons == []


async def test_an_open_challenge_begins_with_the_briefing_and_the_map(server):
    label = next(iter(await server.ann.choices("battle new", "scenario", "amnias")))
    assert "pontus" in (await server.ann.choices("battle new", "side", scenario=label)).values()
    option = next(iter(await server.ann.choices("battle new", "option", scenario=label)))
    await server.ann.slash("battle new", scenario=label, side="pontus", option=option)
    assert server.last_pinged == []
    await server.eve.slash("battle join")
    assert len(server.battle.options) == 1
    assert "map.png" in server.last_post.files
    assert all(part in server.last_post.text for part in server.battle.contributions)
    assert "already has a battle" in (await server.bob.slash("battle new", scenario="zama", side="random")).text


async def test_bad_terms_name_their_cause(server):
    async def refusal(**terms):
        return (await server.ann.slash("battle new", **{"scenario": "zama", "side": "rome"} | terms)).text

    assert "Did you mean 'zama'" in await refusal(scenario="zamma")
    assert "no scenario" in await refusal(scenario="../pyproject.toml")
    assert "not a side" in await refusal(side="sparta")
    assert "yourself" in await refusal(opponent=server.ann)
    assert "A bot cannot" in await refusal(opponent=server.guild.add_member(server.env.create_user("Robot", bot=True)))
    assert server.posts() == []


async def test_no_battle_begins_where_the_bot_cannot_post(server):
    overwrites = {server.env.bot.user: discord.PermissionOverwrite(attach_files=False)}
    muted = server.guild.create_text_channel("muted", overwrites=overwrites)
    assert "Attach Files" in (await server.ann.slash("battle new", where=muted, scenario="zama", side="rome")).text
    assert server.posts(muted) == []


async def test_a_battle_can_have_its_own_thread_and_is_listed_with_a_link(duel):
    await duel.ann.slash("battle new", scenario="lechaeum", side="sparta", thread=True)
    (thread,) = duel.channel.threads
    await duel.bob.tap(duel.posts(thread)[-1], "Accept")
    lines = (await duel.bob.slash("battle list")).text.splitlines()
    assert "Your move" in lines[1]
    assert f"/{thread.id}/{duel.posts(thread)[-1].message.id}" in lines[1]
    assert "A Duel" in lines[3]


async def test_a_pause_needs_consent_and_either_player_resumes(duel):
    await duel.ann.slash("battle pause")
    assert "your own offer" in (await duel.ann.tap(duel.last_post, "Pause")).text
    await duel.bob.tap(duel.last_post, "Pause")
    assert "paused" in (await duel.ann.slash("orders", text=PASS)).text
    assert "Paused" in (await duel.eve.slash("battle status")).text
    await duel.bob.slash("battle resume")
    assert duel.battle.status == Status.PLAYING


async def test_a_draw_can_be_declined_or_agreed(duel):
    await duel.ann.slash("battle draw")
    await duel.bob.slash("battle decline")
    assert "declined" in duel.last_post.text
    await duel.bob.slash("battle draw")
    question = await duel.ann.tap(duel.last_post, "Agree")
    assert duel.battle.status == Status.PLAYING
    await duel.ann.tap(question, "Agree")
    assert (duel.battle.ending, duel.battle.winner) == (Ending.AGREED, None)


async def test_a_missed_deadline_loses_only_when_it_is_claimed(server):
    await server.ann.slash("settings", reminders=0)
    await server.begin("lechaeum", "athens", deadline=2)
    assert " left." in (await server.bob.slash("battle claim")).text
    await server.wait(hours=2, seconds=10)
    assert server.bob.id in server.last_pinged
    await server.bob.slash("battle extend", hours=1)
    await server.restart()
    await server.wait(hours=1, seconds=10)
    assert server.battle.status == Status.PLAYING
    await server.bob.tap(await server.bob.tap(server.last_post, "Claim"), "Claim")
    assert server.battle.ending == Ending.CLAIMED


async def test_reminders_back_off_and_stop(duel):
    assert "after 1 hour" in (await duel.ann.slash("settings", reminders=1)).text
    posts, counts = len(duel.posts()), []
    for _ in range(4):
        await duel.wait(hours=3, minutes=1)
        counts.append(len(duel.posts()) - posts)
    assert counts == [2, 2, 3, 3]
    assert duel.last_pinged == [duel.ann.id]


async def test_a_substitute_takes_the_hand_over(duel):
    await duel.ann.slash("battle substitute", player=duel.eve)
    assert duel.last_pinged == [duel.eve.id]
    old_panel = await duel.ann.slash("turn")
    assert "hand.png" in (await duel.eve.tap(duel.last_post, "Take command")).files
    assert "not playing" in (await duel.ann.tap(old_panel, "Line Command")).text


async def test_only_a_moderator_closes_a_battle(duel):
    assert "Only a moderator" in (await duel.ann.slash("battle close")).text
    moderator = Person(duel, "Mod", manage_messages=True)
    question = await moderator.slash("battle close")
    assert "A Duel" in question.text
    assert duel.battle.status == Status.PLAYING
    await moderator.tap(question, "Close")
    assert duel.battle.ending == Ending.CLOSED


async def test_the_end_pings_followers_rates_the_players_and_offers_a_rematch(duel):
    await duel.eve.slash("battle follow")
    await duel.ann.slash("orders", text=PASS)
    await duel.bob.slash("orders", text="play mounted charge; end")
    await duel.ann.slash("battle resign")
    assert duel.eve.id in duel.last_pinged
    assert f"<@{duel.bob.id}> +16" in duel.last_post.text
    assert f"<@{duel.bob.id}> **1516**" in (await duel.eve.slash("ratings")).text
    assert "**Lost**" in (await duel.eve.slash("record", player=duel.ann)).text
    record.verify(await (await duel.eve.tap(await duel.eve.slash("log"), "Dice record")).files["record.json"].read())
    await duel.ann.tap(duel.last_post, "Rematch")
    await duel.bob.tap(duel.last_post, "Accept")
    assert duel.to_move == [duel.bob]
    await duel.bob.slash("battle resign")
    assert "Over both games" in duel.last_post.text


async def test_the_map_from_either_side_of_any_turn_and_as_text(duel):
    async def picture(**options):
        return await (await duel.eve.slash("map", **options)).files["map.png"].read()

    set_up = await picture(turn=0)
    await duel.ann.slash("orders", text="play order two center; order C7; move C7 C8; end")
    assert await picture(turn=0) == set_up != await picture()
    assert await picture(side="Gaul") != await picture(side="rome") == await picture()
    shown = await duel.eve.tap(duel.last_post, "Map")
    assert "C8: " in (shown := await duel.eve.tap(shown, "As text")).text
    assert "C7: " in (shown := await duel.eve.tap(shown, "◀ Earlier")).text
    assert "legend.png" in (await duel.eve.tap(shown, "Legend")).files
    assert "no turn 9" in (await duel.eve.slash("map", turn=9)).text
    assert "not a side" in (await duel.eve.slash("map", side="Sparta")).text
    await duel.eve.slash("settings", **{"text-map": True})
    assert "C8: " in (await duel.eve.slash("map")).text


async def test_a_large_table_is_cropped_unless_asked_for_whole(ridge):
    await ridge.ann.slash("end")
    await ridge.bob.slash("end")
    shown = await ridge.eve.slash("map")
    assert "Map" in (await ridge.eve.tap(shown, "Whole table")).labels


async def test_the_log_and_the_replay(duel):
    assert "Nothing has happened" in (await duel.eve.slash("log")).text
    await duel.ann.slash("orders", text=PASS)
    log = await duel.eve.slash("log")
    assert "Order Two Units Left" in log.text
    assert b"Turn 1" in await (await duel.eve.tap(log, "All")).files["log.txt"].read()
    assert (await (await duel.eve.slash("replay")).files["replay.gif"].read()).startswith(b"GIF")


async def test_help_rules_and_odds(duel):
    eve, quiet = duel.eve, duel.guild.create_text_channel("quiet")
    shown = await eve.slash("help", where=quiet)
    assert "Play a card" in shown.text
    assert "Seal" in (shown := await eve.tap(shown, "Written orders")).text
    assert "/battle new" in (await eve.tap(shown, "All commands")).text
    assert "Warriors" in (await eve.slash("rules", topic=next(iter(await eve.choices("rules", "topic", "warr"))))).text
    assert "Did you mean" in (await eve.slash("rules", topic="warriers")).text
    assert "fragmented" in (await eve.slash("rules", topic="disorder")).text  # Of the other rule set.
    assert "A Duel" in (await eve.slash("rules")).text
    assert "Look any" in (await eve.slash("rules", where=quiet)).text
    target = next(iter(await eve.choices("odds", "target", attacker="D6")))
    assert "%" in (await eve.slash("odds", attacker="D6", target=target)).text
    assert "no battle" in (await eve.slash("odds", where=quiet, attacker="D6", target="E7")).text


async def test_scenarios_are_uploaded_shown_downloaded_and_removed(server):
    ann, file = server.ann, ("My Duel.toml", b"\xef\xbb\xbf" + PLAIN_DUEL.replace("\n", "\r\n").encode())
    assert "Manage Server" in (await ann.slash("scenario upload", file=file)).text
    await server.admin.slash("scenario uploaders", anyone=True)
    assert "Added `my-duel`" in (await ann.slash("scenario upload", file=file)).text
    assert "`my-duel`" in (await ann.slash("scenario list")).text
    assert "map.png" in (await ann.slash("scenario show", scenario="A Duel")).files
    assert await (await ann.slash("scenario download", scenario="my-duel")).files["my-duel.toml"].read() == file[1]
    assert list((await ann.choices("scenario remove", "scenario")).values()) == ["my-duel"]
    assert await (await ann.slash("scenario remove", scenario="my-duel")).files["my-duel.toml"].read() == file[1]
    assert "my-duel" not in (await ann.slash("scenario list")).text


async def test_bad_uploads_name_their_cause(server):
    assert "warriers" in (await server.upload("bad", PLAIN_DUEL.replace("warriors", "warriers"))).text
    assert "may hold" in (await server.upload("big", "#" * (scenarios.MAX_BYTES + 1))).text


async def test_a_scenario_s_words_never_ping_or_format(server):
    words = f"**@everyone** <@{server.eve.id}>"
    await server.upload(
        "rude", PLAIN_DUEL.replace("A Duel", words).replace("cards = 4", f'cards = 4\nname = "{words}"')
    )
    await server.begin("rude", "rome")
    await server.ann.slash("orders", text=PASS)
    await server.ann.slash("battle resign")
    for reply in [*server.posts(), await server.eve.slash("battle status"), await server.ann.slash("record")]:
        assert "@everyone" not in reply.text
        assert f"<@{server.eve.id}>" not in reply.text


async def test_forgetting_asks_first_and_then_resigns(duel):
    question = await duel.ann.slash("forget-me")
    assert duel.battle.status == Status.PLAYING
    await duel.ann.tap(question, "Forget me")
    assert duel.battle.side_of(duel.ann.id) is None
    assert duel.last_pinged == [duel.bob.id]


async def test_when_both_players_press_rematch_it_begins(duel):
    await duel.ann.slash("battle resign")
    final = duel.last_post
    await duel.ann.tap(final, "Rematch")
    assert "You command **Rome**" in (await duel.bob.tap(final, "Rematch")).text
    assert duel.battle.status == Status.PLAYING


async def test_the_posted_record_verifies_and_one_with_another_die_does_not(duel):
    await duel.ann.slash("orders", text="play order two center; order D6; attack D6 E7")
    await duel.ann.slash("battle resign")
    data = await duel.last_post.files["record.json"].read()
    record.verify(data)
    with pytest.raises(record.AlteredRecord):
        record.verify(data.replace(b'"faces": ["', b'"faces": ["swords", "', 1))


async def test_a_file_s_own_name_is_made_fit_to_keep_it_under(server):
    assert "Added `duel-v1-2-1`" in (await server.upload("Duel_v1.2 (1)", PLAIN_DUEL)).text


async def test_an_opening_too_long_for_a_message_still_pings_and_loses_nothing(server):
    rules = "".join(f'[special.rule-{n}]\nuse = "hoplites"\nwho = {{ side = "rome" }}\n' for n in range(60))
    await server.upload("long", f'briefing = "{"_*" * 750}"\n{PLAIN_DUEL}{rules}')
    await server.begin("long", "rome")
    assert server.last_pinged == [server.ann.id]
    assert b"Rule 59" in await server.last_post.files["text.txt"].read()
    assert "map.png" in server.last_post.files


async def test_an_upload_hands_back_the_file_that_it_replaces(server):
    await server.upload("duel", PLAIN_DUEL)
    reply = await server.upload("duel", PLAIN_DUEL.replace("A Duel", "Another"))
    assert await reply.files["replaced.toml"].read() == PLAIN_DUEL.encode()


async def test_a_battle_that_is_played_to_a_draw_says_so(server):
    await server.upload("dusk", PLAIN_DUEL + '[special.dusk]\nevents = { on = "turn-end", winner = "draw" }\n')
    await server.begin("dusk", "rome")
    await server.ann.slash("orders", text=PASS)
    assert "### A draw." in server.last_post.text


async def test_the_legend_s_alt_text_names_troops_and_not_the_samples_of_marks(ridge):
    words = (await ridge.eve.slash("map", show="legend")).files["legend.png"].description
    assert "PHX is Phalanx" in words
    assert "column" not in words
