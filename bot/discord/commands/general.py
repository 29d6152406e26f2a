"""The commands that are for everybody: watching, learning, and one's own record and settings."""

import discord
from discord.app_commands import Choice, Range, autocomplete, command, describe, rename

from bot.discord import learning, people, watching
from bot.discord.replies import Interaction, answer, offer
from bot.referee.people import MAX_REMINDER_HOURS


async def offer_sides(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return await offer(interaction, typed, watching.sides)


async def offer_topics(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return await offer(interaction, typed, learning.topic_names)


async def offer_attackers(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return await offer(interaction, typed, learning.pieces)


async def offer_targets(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return await offer(interaction, typed, learning.pieces, interaction.namespace.attacker or "")


@command(name="map", description="The map of this channel's battle")
@describe(
    turn="A past turn; 0 is the set-up",
    side="The army whose edge is nearest to you",
    show="The map, the whole table uncropped, the map as text, or the legend",
)
@autocomplete(side=offer_sides)
async def map_(
    interaction: Interaction,
    turn: Range[int, 0] | None = None,
    side: str | None = None,
    show: watching.Form | None = None,
) -> None:
    await answer(interaction, watching.board, turn, side, show)


@command(description="The story of the battle, turn by turn")
@describe(turn="The last turn to show")
async def log(interaction: Interaction, turn: Range[int, 0] | None = None) -> None:
    await answer(interaction, watching.log, turn)


@command(description="An animation of the battle so far")
async def replay(interaction: Interaction) -> None:
    await answer(interaction, watching.replay)


@command(name="help", description="How to play a turn, and all the commands")
async def help_(interaction: Interaction) -> None:
    await answer(interaction, learning.help_)


@command(description="Look up a unit, card, terrain or rule")
@describe(topic="What to look up. Leave it out for this battle's briefing")
@autocomplete(topic=offer_topics)
async def rules(interaction: Interaction, topic: str | None = None) -> None:
    await answer(interaction, learning.rules, topic)


@command(description="The chances between any two pieces, with the reasons")
@describe(attacker="The hex of the attacker", target="The hex of the target")
@autocomplete(attacker=offer_attackers, target=offer_targets)
async def odds(interaction: Interaction, attacker: str, target: str) -> None:
    await answer(interaction, learning.odds, attacker, target)


@command(description="This server's rating table")
async def ratings(interaction: Interaction) -> None:
    await answer(interaction, people.ratings)


@command(description="A player's rating and latest battles in this server")
@describe(player="The player. The default is you")
async def record(interaction: Interaction, player: discord.User | None = None) -> None:
    await answer(interaction, people.career, (player or interaction.user).id)


@command(description="See or change your reminders, and how your maps are shown")
@describe(
    reminders="Hours before the first reminder that it is your turn; 0 for none",
    own_side="Draw /map from your own side of the table, as your panel is",
    text_map="Give the map and your cards as text too, for a screen reader",
)
@rename(own_side="own-side", text_map="text-map")
async def settings(
    interaction: Interaction,
    reminders: Range[int, 0, MAX_REMINDER_HOURS] | None = None,
    own_side: bool | None = None,
    text_map: bool | None = None,
) -> None:
    await answer(interaction, people.settings, reminders, own_side, text_map)


@command(name="forget-me", description="Erase all that the bot knows of you")
async def forget_me(interaction: Interaction) -> None:
    await answer(interaction, people.ask_to_forget)
