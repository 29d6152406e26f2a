"""Every command, autocomplete and button, tried by those who have no right to the battle."""

import pytest

from benchmarks.loopback.server import SUBCOMMAND
from benchmarks.loopback.shadow import telltales
from benchmarks.loopback.world import Message
from bot.discord.buttons import REPLIES
from engine.ancients.cards import CARDS

pytestmark = pytest.mark.asyncio(loop_scope="package")

MODERATOR = 8
DETAILS = {"agree": "draw", "refuse": "draw", "undo": "0", "adopt": "0", "page": "doctrine"}
PERSONAL = ("forget", "help")
"""Buttons that work with no battle."""


def commands(club):
    for command in club.discord.rest.commands:
        groups = [each for each in command.get("options", []) if each["type"] == SUBCOMMAND]
        for each in groups or [command]:
            yield " ".join(dict.fromkeys([command["name"], each["name"]])), each.get("options", [])


def cards_in(*texts):
    return telltales(texts) & {card.title for card in CARDS.values()}


async def every_button(member, table, tap_id):
    """As if the bot had once shown them to this member, with this battle's id."""
    battle = table.stored().battle.id
    ids = [f"{verb}:{battle}::{DETAILS.get(verb, '')}" for verb in REPLIES if verb not in ("tap", *PERSONAL)]
    for custom_id in [tap_id, *ids]:
        button = {"type": 2, "style": 1, "label": "Tap", "custom_id": custom_id}
        body = {"content": "```\nend\n```", "components": [{"type": 1, "components": [button]}]}
        yield custom_id, (await member.press(Message(member.channel, member.id, body=body), custom_id)).shown


async def test_a_spectator_can_change_nothing_and_see_no_hand(club, table):
    tap_id, before = (await table.open_panel()).buttons[0]["custom_id"], table.stored()
    for name, options in commands(club):
        if name.startswith(("scenario", "rules", "help", "battle new")):  # These are not about a battle.
            continue
        given = {option["name"]: "end" for option in options if option.get("required")}
        assert not cards_in((await table.spectator.slash(name, **given)).shown.text), name
        for option in filter(lambda option: option.get("autocomplete"), options):
            choices = (await table.spectator.complete(name, option["name"])).choices
            assert not choices or name in ("map", "odds"), name
    async for custom_id, shown in every_button(table.spectator, table, tap_id):
        assert not cards_in(shown.text) or custom_id.startswith("briefing"), custom_id
    assert table.stored() == before


async def test_a_battles_id_gives_nothing_in_another_channel_or_server_even_to_its_player(club, table):
    tap_id, before = (await table.open_panel()).buttons[0]["custom_id"], table.stored()
    for server in (0, 1):
        other = await club.table("lechaeum", server=server)
        visitor = table.player._replace(channel=other.channel, permissions=MODERATOR)
        async for custom_id, shown in every_button(visitor, table, tap_id):
            assert shown.text.startswith("That battle is not in this channel"), custom_id
        await other.audit()
    assert table.stored() == before


async def test_the_opponent_cannot_use_the_buttons_of_the_player_to_move(table):
    tap_id, before = (await table.open_panel()).buttons[0]["custom_id"], table.stored()
    opponent = table.players[1 - table.side]
    own = cards_in((await opponent.slash("hand")).shown.text)
    own.add("First Strike")  # The doctrine page names it to everybody.
    async for custom_id, shown in every_button(opponent, table, tap_id):
        assert cards_in(shown.text) <= own or custom_id.startswith("briefing"), custom_id
    assert table.stored() == before
