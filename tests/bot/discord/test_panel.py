"""The private panel, and the commands of a turn."""

import asyncio

from bot.discord import panel
from bot.discord.visit import Visit
from bot.referee.values import Caller


async def picture(reply):
    return await reply.files["map.png"].read()


async def test_a_turn_by_taps_edits_one_private_message_and_makes_one_post(duel):
    ann, posts = duel.ann, len(duel.posts())
    first = shown = await ann.tap(duel.last_post, "Take turn")
    assert set(shown.files) == {"map.png", "hand.png"}
    for label in ("Order Two Units Center", "To battle"):
        shown = await ann.tap(shown, label)
        assert shown.message.id == first.message.id
    await ann.slash("orders", text="end")
    assert len(duel.posts()) == posts + 1
    assert duel.last_post.labels == ["Take turn", "My hand", "Map"]
    assert duel.last_pinged == [duel.bob.id]


async def test_a_draft_is_hidden_until_a_roll(duel):
    before = [await picture(await person.slash("map")) for person in (duel.bob, duel.eve)]
    bobs_panel = await duel.bob.slash("doctrine")
    await duel.ann.slash("orders", text="play order three center; order C7 D6; move C7 C8")
    assert [await picture(await person.slash("map")) for person in (duel.bob, duel.eve)] == before
    assert panel.STALE not in (await duel.bob.tap(bobs_panel, "Evade")).text
    await duel.ann.slash("attack", piece="D6", target="E7")
    assert await picture(await duel.eve.slash("map")) != before[1]


async def test_a_stale_tap_changes_nothing_and_shows_the_present(duel):
    one, other = [await duel.ann.tap(duel.last_post, "Take turn") for _ in range(2)]
    one = await duel.ann.tap(one, "Order Two Units Center")
    other = await duel.ann.tap(other, "Line Command")
    assert duel.ann.seat.draft == ("play order-two-center",)
    assert panel.STALE in other.text
    assert other.labels == one.labels


async def test_two_taps_at_once_play_one_card(duel):
    shown = await duel.ann.slash("turn")
    visit = Visit(duel.referee, Caller(duel.guild.id, duel.channel.id, duel.ann.id))
    details = [button["custom_id"].split(":", 3)[3] for button in shown.buttons[:2]]
    replies = await asyncio.gather(*(asyncio.to_thread(panel.tap, visit, detail) for detail in details))
    assert sorted(reply.head for reply in replies) == ["", panel.STALE]
    assert len(duel.ann.seat.draft) == 1


async def test_a_doubled_undo_takes_back_one_step(duel):
    await duel.ann.slash("play", card="Order Three Center")
    await duel.ann.slash("move", piece="C7", to="C8")
    one, other = [await duel.ann.slash("turn") for _ in range(2)]
    await duel.ann.tap(one, "Undo")
    assert panel.STALE in (await duel.ann.tap(other, "Undo")).text
    assert duel.ann.seat.draft == ("play order-three-center",)


async def test_a_dismissed_panel_reopens_where_it_was_even_after_a_restart(duel):
    shown = await duel.ann.slash("play", card="order-three-center")
    shown = await duel.ann.tap(shown, next(label for label in shown.labels if "C7" in label))
    labels = shown.labels
    await duel.restart()
    assert (await duel.ann.tap(duel.last_post, "Take turn")).labels == labels
    await duel.ann.tap(shown, shown.buttons[0])
    assert len(duel.ann.seat.draft) == 2


async def test_the_panel_tells_what_happened_since_and_what_a_tap_caused(duel):
    attacked = await duel.ann.slash("orders", text="play order two center; order D6 D7; attack D6 E7")
    assert "attack **Warriors E7**" in attacked.text
    await duel.ann.slash("end")
    assert "attack **" not in (await duel.bob.tap(duel.last_post, "Take turn")).text
    news = await duel.bob.slash("turn")
    assert "Order Two Units Center" in news.text
    assert "attack **Warriors E7**" in news.text


async def test_a_batch_says_exactly_which_orders_were_taken(duel):
    reply = await duel.ann.slash("orders", text="play order two center; order C7; move C7 I1; end")
    assert "Taken: play order two center; order C7\n" in reply.text
    assert "Order 3, “move C7 I1”, was refused." in reply.text
    assert "Not tried: end" in reply.text
    assert len(duel.ann.seat.draft) == 2


async def test_bad_orders_are_refused_privately_and_as_plain_text(duel):
    posts = len(duel.posts())
    assert "not playing" in (await duel.eve.slash("end")).text
    assert "Rome" in (await duel.bob.slash("play", card="darken-the-sky")).text
    assert "@everyone" not in (await duel.ann.slash("orders", text="play **@everyone**")).text
    assert "no orders" in (await duel.ann.slash("orders", text=" ; ")).text
    assert "nothing to undo" in (await duel.ann.slash("undo")).text
    assert (len(duel.posts()), duel.ann.seat.draft) == (posts, ())


async def test_autocomplete_offers_what_is_legal_and_lists_a_piece_at_a_time(duel):
    ann = duel.ann
    assert list((await ann.choices("play", "card", "LINE c")).values()) == ["line-command"]
    assert await duel.bob.choices("play", "card") == {}
    await ann.slash("play", card="order three center")
    assert list((await ann.choices("order", "pieces", "d6, c")).values()) == ["d6 C7"]
    label = next(iter(await ann.choices("order", "pieces", "D6 D7 ")))
    assert "Taken" in (await ann.slash("order", pieces=label)).text
    assert list((await ann.choices("attack", "target", piece="D6")).values()) == ["E7"]


async def test_doctrine_is_set_in_private_and_first_strike_is_explained(duel):
    posts = len(duel.posts())
    assert "always" in (await duel.bob.choices("doctrine", "choice", topic="evade")).values()
    assert "Evade: **always**" in (await duel.bob.slash("doctrine", topic="evade", choice="always")).text
    assert len(duel.posts()) == posts


async def test_suggestions_are_for_unrated_games_and_can_be_carried_out(duel):
    assert "Suggest" not in (await duel.ann.slash("turn")).labels
    await duel.ann.slash("battle resign")
    await duel.begin("duel", "rome", rated=False)
    suggestion = await duel.ann.tap(await duel.ann.slash("turn"), "Suggest")
    assert "play " in suggestion.text
    assert duel.ann.seat.draft == ()
    assert await picture(suggestion) != await picture(await duel.ann.slash("turn"))  # The plan is drawn.
    revision = duel.ann.seat.revision
    assert "⛔" not in (await duel.ann.tap(suggestion, "Do it")).text
    assert duel.ann.seat.revision > revision


async def test_a_battle_without_cards_has_no_hand_or_doctrine(ridge):
    assert "My hand" not in ridge.last_post.labels
    assert "Doctrine" not in (await ridge.ann.slash("hand")).labels
    assert "no cards" in (await ridge.ann.slash("play", card="rally")).text
    assert "no doctrine" in (await ridge.ann.slash("doctrine")).text


async def test_a_pasted_turn_is_taken_though_discord_drops_its_new_lines(duel):
    await duel.ann.slash("orders", text="Play Order Two Center order c7 move C7-C8, then end")
    assert "C7→C8" in duel.last_post.text


async def test_half_a_standing_order_changes_nothing_and_says_so(duel):
    assert "needs both" in (await duel.bob.slash("doctrine", choice="always", unit="E7")).text


async def test_a_typed_seal_hands_in_the_sheet_that_the_panel_showed(ridge):
    ann = ridge.ann
    await ann.slash("end")
    await ridge.bob.slash("end")
    shown = (await ann.slash("hand")).text.splitlines()[1:]
    assert any("march to" in line for line in shown)
    assert (await ann.slash("orders", text="seal")).text.splitlines()[2:] == shown
    assert (await ann.slash("end")).text.startswith("Your orders are sealed.")
    await ann.slash("undo")
    assert "march to" not in (await ann.slash("orders", text="seal only")).text


async def test_typed_moves_order_their_units_and_a_refusal_counts_the_orders_as_typed(duel):
    shown = await duel.ann.slash("orders", text="order three center; c7-c8; move D6 A1; end")
    assert "Order 3, “move D6 A1”, was refused" in shown.text
    assert "move C7 C8" in duel.ann.seat.draft
