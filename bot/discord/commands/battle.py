"""``/battle``."""

import asyncio
from typing import Final, Literal

import discord
from discord.app_commands import Choice, Group, Range, choices, describe

from bot.discord import battles, challenges, shelf
from bot.discord.commands.scenario import offer_options, offer_scenarios
from bot.discord.faults import FAULTS
from bot.discord.messages import Message, clip
from bot.discord.permissions import require_posting
from bot.discord.replies import Interaction, answer, converse, offer
from bot.discord.visit import Visit
from bot.referee.lobby import MAX_DEADLINE_HOURS
from bot.referee.values import Offer, Terms
from engine.game import Refusal
from engine.players import LEVELS

WEEK: Final = 10080
"""Minutes: the longest that Discord keeps a quiet thread in its list."""

group = Group(name="battle", description="Start, join and manage battles")


@group.command(description="Challenge a player, anybody, or the computer")
@describe(
    scenario="The battle to fight",
    side="The army that you command",
    opponent="Whom to challenge. With no opponent and no computer, anybody may accept",
    computer="Play the computer, at this level",
    option="Options of the scenario, separated by commas",
    pace="Whether defenders are answered for by their doctrine (relaxed, the default) or asked (live)",
    deadline="Hours for each turn, after which the other player may claim the win",
    thread="Open a thread for the battle",
    rated="Whether it counts toward ratings (the default). Unrated battles have a Suggest button",
)
@choices(computer=[Choice(name=level, value=level) for level in LEVELS])
async def new(
    interaction: Interaction,
    scenario: str,
    side: str,
    opponent: discord.User | None = None,
    computer: str | None = None,
    option: str | None = None,
    pace: Literal["relaxed", "live"] = "relaxed",
    deadline: Range[int, 1, MAX_DEADLINE_HOURS] | None = None,
    thread: bool = False,
    rated: bool = True,
) -> None:
    async def reply(visit: Visit) -> Message:
        terms = Terms(
            scenario=await asyncio.to_thread(shelf.id_of, visit, scenario),
            side=side,
            opponent_id=_human(opponent),
            computer=computer,
            options=shelf.options_in(option),
            live=pace == "live",
            deadline_hours=deadline,
            rated=rated,
        )
        new_thread = thread and not isinstance(interaction.channel, discord.Thread)
        require_posting(interaction, new_thread=new_thread)
        if not new_thread:
            return await asyncio.to_thread(challenges.challenge, visit, terms)
        checked = await asyncio.to_thread(visit.referee.lobby.check, visit.caller, terms)
        names = " v ".join(user.display_name for user in (interaction.user, opponent) if user)
        thread_id = await _open_thread(interaction, f"{checked.title} · {names}")
        return await asyncio.to_thread(challenges.challenge_in_thread, visit, terms, thread_id)

    await converse(interaction, reply)


def _human(user: discord.User | None) -> int | None:
    if user and user.bot:
        raise Refusal("A bot cannot take a seat. To play the computer, use the computer option of /battle new.")
    return user.id if user else None


async def _open_thread(interaction: Interaction, name: str) -> int:
    if not isinstance(channel := interaction.channel, discord.TextChannel):
        raise Refusal("This kind of channel has no threads. Leave the thread option out.")
    kind = discord.ChannelType.news_thread if channel.is_news() else discord.ChannelType.public_thread
    try:
        return (await channel.create_thread(name=clip(name, 100), type=kind, auto_archive_duration=WEEK)).id
    except FAULTS:
        raise Refusal("Discord would not open a thread just now. Try again, or leave the thread option out.") from None


new.autocomplete("scenario")(offer_scenarios)
new.autocomplete("option")(offer_options)


@new.autocomplete("side")
async def offer_sides(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return await offer(interaction, typed, shelf.sides, interaction.namespace.scenario or "")


@group.command(description="Accept this channel's challenge, or a seat that you were offered")
async def join(interaction: Interaction) -> None:
    await answer(interaction, challenges.join)


@group.command(description="Decline a challenge or an offer, or withdraw your own challenge")
async def decline(interaction: Interaction) -> None:
    await answer(interaction, challenges.say_no)


@group.command(description="Who is playing here, the score, and whose turn it is")
async def status(interaction: Interaction) -> None:
    await answer(interaction, battles.status)


@group.command(name="list", description="Your battles in this server, those that wait for you first")
async def list_(interaction: Interaction) -> None:
    await answer(interaction, battles.listing)


@group.command(description="Give the battle up, at once and for good")
async def resign(interaction: Interaction) -> None:
    await answer(interaction, challenges.give_up)


@group.command(description="Offer a draw, or agree to one")
async def draw(interaction: Interaction) -> None:
    await answer(interaction, battles.propose, Offer.DRAW)


@group.command(description="Ask to stop the clocks and reminders, or agree to it")
async def pause(interaction: Interaction) -> None:
    await answer(interaction, battles.propose, Offer.PAUSE)


@group.command(description="Go on with a paused battle")
async def resume(interaction: Interaction) -> None:
    await answer(interaction, battles.resume)


@group.command(description="Claim the win, when your opponent has missed the deadline")
async def claim(interaction: Interaction) -> None:
    await answer(interaction, battles.claim)


@group.command(description="Give your opponent more time")
@describe(hours="Hours from now. The default is a whole turn's time")
async def extend(interaction: Interaction, hours: Range[int, 1, MAX_DEADLINE_HOURS] | None = None) -> None:
    await answer(interaction, battles.extend, hours)


@group.command(description="Ask somebody to take over your army")
@describe(player="The substitute. Leave it out to take your request back")
async def substitute(interaction: Interaction, player: discord.User | None = None) -> None:
    await answer(interaction, lambda visit: battles.offer_seat(visit, _human(player)))


@group.command(description="For moderators: end this channel's battle with no result")
async def close(interaction: Interaction) -> None:
    await answer(interaction, battles.ask_close)


@group.command(description="Challenge your last opponent here again, with the sides swapped")
async def rematch(interaction: Interaction) -> None:
    await answer(interaction, challenges.rematch)


@group.command(description="Be pinged when this battle ends")
@describe(stop="Stop following it")
async def follow(interaction: Interaction, stop: bool = False) -> None:
    await answer(interaction, battles.follow, stop)
