"""Whole games, and the secrets that must last through them."""

from random import Random

import pytest

from bot import record
from bot.referee.values import Ending, Status
from engine.ancients.cards import CARDS
from tests.bot.discord import limits
from tests.bot.discord.battles import DUEL, PLAIN_DUEL
from tests.bot.discord.server import Server
from tests.bot.referee.club import AMBUSH, ATTACK

OPENERS = ("Take turn", "Answer")


async def take_turn_by_commands(player, rng):
    """Only with what autocomplete offers, sending the label as Discord sometimes does."""
    await player.slash("play", card=rng.choice(list(await player.choices("play", "card"))))
    for command, second in (("move", "to"), ("attack", "target")):
        if command == "move" and await player.choices("attack", "piece"):
            continue
        for _ in range(3):
            if pieces := list(await player.choices(command, "piece")):
                piece = rng.choice(pieces)
                best = next(iter(await player.choices(command, second, piece=piece)))
                assert "Taken" in (await player.slash(command, piece=piece, **{second: best})).text
    await player.slash("end")


def cards_named(person, server, since):
    """The cards that anything newly shown to a person names: in text, buttons or alt text."""
    shown = ""
    for message in server.channel.history(viewer=person.actor)[since:]:
        shown += f"{message.content} {message.components} {[each.description for each in message.attachments]}"
    return {id_ for id_, card in CARDS.items() if card.title in shown}


@pytest.mark.parametrize("painting", ["real"])
async def test_a_whole_game_by_commands_survives_a_restart_and_shows_no_hand(duel):
    rng, played, held, restarted = Random(2), set(), {duel.ann: set(), duel.bob: set()}, False
    since = {person: len(duel.channel.history(viewer=person.actor)) for person in (duel.ann, duel.bob, duel.eve)}
    while duel.battle.status == Status.PLAYING:
        (player,), posts, turn = duel.to_move, len(duel.posts()), duel.battle.turn
        assert duel.last_pinged == [player.id]
        for person in held:
            held[person] |= set(person.seat.view.position.hands[person.seat.side])
        assert "hand.png" in (await player.tap(duel.last_post, "My hand")).files
        assert "not playing" in (await duel.eve.tap(duel.last_post, "My hand")).text
        assert await duel.eve.choices("play", "card") == {}
        await take_turn_by_commands(player, rng)
        assert len(duel.posts()) == posts + 1
        assert "map.png" in duel.last_post.files
        played |= {id_ for id_, card in CARDS.items() if f"played **{card.title}" in duel.last_post.text}
        if turn % 2:
            await duel.restart()
            restarted = True
    assert restarted
    assert duel.battle.ending == Ending.PLAYED
    assert cards_named(duel.eve, duel, since[duel.eve]) == played
    for person in held:
        held[person] |= set(person.seat.view.position.hands[person.seat.side])
        assert cards_named(person, duel, since[person]) <= played | held[person]
    assert "wins" in duel.last_post.text
    assert sorted(duel.last_pinged) == [duel.ann.id, duel.bob.id]
    data = await duel.last_post.files["record.json"].read()
    record.verify(data)
    assert record.read(data).checksum in duel.last_post.text
    assert duel.battle.commitment in duel.posts()[0].text


async def tap_at_random(server, rng, finishers=()):
    """Each player taps the latest post, then anything in the panel, until the battle is no longer theirs to move."""
    for _ in range(200):
        if server.battle.status != Status.PLAYING:
            return
        player = server.to_move[0]
        shown = await player.tap(server.last_post, next(x for x in OPENERS if x in server.last_post.labels))
        for taps in range(200):
            assert "⛔" not in shown.text
            assert "out of date" not in shown.text
            if player not in server.to_move:
                break
            wanted = [each for each in shown.buttons if each["label"].startswith(finishers)] if taps > 8 else []
            choices = wanted or shown.buttons
            weights = [8 if each["custom_id"].startswith("tap:") else 1 for each in choices]
            shown = await player.tap(shown, rng.choices(choices, weights)[0])
    raise AssertionError("The game did not end.")


async def test_the_card_game_can_be_finished_by_random_taps(server):
    await server.upload("duel", PLAIN_DUEL.replace("banners = 2", "banners = 1"))
    await server.begin("duel", "rome", pace="live", rated=False)
    await tap_at_random(server, Random(3), finishers=("⚔", "To battle", "End turn"))
    assert server.battle.ending == Ending.PLAYED


@pytest.mark.parametrize("painting", ["real"])
async def test_a_whole_game_of_written_orders_keeps_a_sealed_sheet_secret_through_a_restart(ridge):
    ann, bob = ridge.ann, ridge.bob
    await ann.slash("end")
    await bob.slash("end")
    assert sorted(ridge.last_pinged) == [ann.id, bob.id]
    bobs_panel = await bob.tap(ridge.last_post, "Take turn")
    before = (await ridge.eve.slash("map")).files["map.png"].description
    piece = next(iter((await ann.choices("move", "piece")).values()))
    await ann.slash("move", piece=piece, to=next(iter(await ann.choices("move", "to", piece=piece))))
    await ann.slash("end")
    assert "sealed" in ridge.last_post.text
    assert piece not in ridge.last_post.text
    assert (ridge.last_post.files, ridge.last_pinged) == ({}, [])
    await ridge.restart()
    assert (await ridge.eve.slash("map")).files["map.png"].description == before
    await bob.tap(bobs_panel, "Seal")
    assert ridge.battle.turn == 2
    assert "Turn 1" in ridge.last_post.text
    assert "map.png" in ridge.last_post.files
    await tap_at_random(ridge, Random(1), finishers=("Seal", "Accept", "Back", "Order sheet"))
    assert ridge.battle.ending == Ending.PLAYED
    record.verify(await ridge.last_post.files["record.json"].read())


async def test_the_computer_answers_each_turn(server):
    await server.upload("duel", PLAIN_DUEL)
    await server.ann.slash("battle new", scenario="duel", side="gaul", computer="easy")
    assert server.battle.commitment in server.posts()[0].text
    assert "Turn 1 · Rome" in server.last_post.text
    assert server.last_pinged == [server.ann.id]


async def test_who_holds_first_strike_does_not_show(tmp_path, painting):
    async def as_seen(card):
        (folder := tmp_path / card).mkdir()
        async with Server.running(folder) as server:
            await server.upload("duel", DUEL % card)
            await server.begin("duel", "rome")
            await server.bob.slash("doctrine", topic="first-strike", choice="ask")
            shown = await server.ann.slash("orders", text="play order two center; order D6 D7")
            await server.ann.slash("odds", attacker="D6", target="E7")
            await server.ann.slash("attack", piece="D6", target="E7")
            assert server.last_pinged == [server.bob.id]
            question = await server.bob.tap(server.last_post, "Answer")
            assert any("First Strike" in label for label in question.labels) == (card == "first-strike")
            await server.bob.tap(question, "Stand")
            await server.ann.tap(shown, shown.buttons[0])
            await server.ann.slash("end")
            await server.eve.slash("map")
            await server.eve.slash("log")
            seen = [each for person in (server.ann, server.eve) for each in server.channel.history(viewer=person.actor)]
            return [
                (
                    each.content,
                    [
                        (button.label, button.custom_id.split(":")[3:])
                        for row in each.components
                        for button in row.children
                    ],
                    [await attachment.read() for attachment in each.attachments],
                )
                for each in seen
            ], [limits.pings(body) for body in server.sends()]

    (shown, pings), (shown_without, pings_without) = await as_seen("first-strike"), await as_seen("mounted-charge")
    assert pings == pings_without
    for one, other in zip(shown, shown_without, strict=True):
        assert one == other


async def test_hards_answer_to_an_attack_comes_in_the_attackers_own_panel(server):
    await server.upload("ambush", AMBUSH.decode())
    await server.ann.slash("battle new", scenario="ambush", side="rome", computer="hard")
    posted = len(server.posts())
    shown = await server.ann.slash("orders", text=ATTACK)
    assert "evade" in shown.text
    assert "End turn" in " ".join(shown.labels)
    assert len(server.posts()) == posted
