"""The one way that an interaction is answered: acknowledged first, always in private, whatever goes wrong."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from time import monotonic
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeAlias

import discord
from discord.app_commands import Choice

from bot.discord.faults import FAULTS, Setback, describe, diagnose
from bot.discord.messages import Message, clip, lines, size
from bot.discord.sending import parts
from bot.discord.visit import Visit
from bot.referee.faults import trace
from bot.referee.values import Caller
from engine.game import Refusal
from engine.spelling import slug
from renders.markdown import escape
from renders.presenter import Completion

if TYPE_CHECKING:
    from bot.discord.client import Hexarch

Interaction: TypeAlias = "discord.Interaction[Hexarch]"
P = ParamSpec("P")

ALREADY_ACKNOWLEDGED = 40060
RETRY_PAUSE = 1
"""The seconds that discord.py lets pass before it repeats a request by itself."""
MAX_CHOICES = 25
BROKEN = "Something went wrong in the bot. All that it has confirmed is safe: /battle status shows where things stand."
STOPPING = "The bot is restarting, so nothing was changed. Try again in a minute."
SWAMPED = "The bot has more to do than it can manage just now, so nothing was changed. Try again in a minute."
HELD = (
    "⚠️ **This battle's posts were held back**, because {reason}. "
    "None is lost: they are tried again whenever somebody uses the bot here."
)

log = logging.getLogger("hexarch.discord")


def visit_of(interaction: Interaction, battle_id: int | None = None) -> Visit:
    if interaction.guild_id is None or interaction.channel_id is None:
        raise Refusal("Battles are played in a server's channels, not in direct messages.")
    may, channel = interaction.permissions, interaction.channel
    caller = Caller(
        guild_id=interaction.guild_id,
        channel_id=interaction.channel_id,
        user_id=interaction.user.id,
        interaction_id=interaction.id,
        battle_id=battle_id,
        parent_id=channel.parent_id if isinstance(channel, discord.Thread) else None,
        moderator=may.administrator or may.manage_guild or may.manage_messages or may.manage_threads,
        manager=may.administrator or may.manage_guild,
    )
    return Visit(interaction.client.referee, caller, _words(interaction.message))


def _words(message: discord.Message | None) -> str:
    """A long text goes on in an embed."""
    return lines(message.content, *(embed.description or "" for embed in message.embeds)) if message else ""


async def answer(
    interaction: Interaction, reply: Callable[Concatenate[Visit, P], Message], *args: P.args, **kwargs: P.kwargs
) -> None:
    """Answer with what a blocking function makes."""
    await converse(interaction, lambda visit: asyncio.to_thread(reply, visit, *args, **kwargs))


async def converse(
    interaction: Interaction, reply: Callable[[Visit], Awaitable[Message]], battle_id: int | None = None
) -> bool:
    """Answer an interaction, and say whether its request was granted.

    A tap on a private message rewrites that message. Anything else gets a new private one.
    """
    in_place = interaction.message is not None and interaction.message.flags.ephemeral
    with interaction.client.busy():
        if excuse := interaction.client.excuse():
            await _insist(interaction, lambda: interaction.response.send_message(excuse, ephemeral=True))
            return False
        if not await _insist(interaction, lambda: interaction.response.defer(ephemeral=True, thinking=not in_place)):
            return False  # The user has been shown a failure, so nothing may change.
        async with interaction.client.lanes.take():
            message, granted = await _make(interaction, reply, battle_id)
        # A refusal leaves the panel as it is.
        send = _follow_up if in_place and not granted else _rewrite
        if not await _insist(interaction, lambda: send(interaction, message)):
            log.info("Interaction %d could not be answered. What it did stands.", interaction.id)
        return granted


async def _make(
    interaction: Interaction, reply: Callable[[Visit], Awaitable[Message]], battle_id: int | None
) -> tuple[Message, bool]:
    warning = ""
    try:
        visit = visit_of(interaction, battle_id)
        if visit.caller.channel_id in visit.referee.outbox.troubled:
            warning = await asyncio.to_thread(_release_posts, visit)
        return (await reply(visit)).under(warning), True
    except Refusal as refusal:
        return Message(warning, [escape(str(refusal))]), False
    except Exception as error:
        log.error("Interaction %d failed: %s", interaction.id, trace(error))
        return Message(BROKEN), False


def _release_posts(visit: Visit) -> str:
    with suppress(Refusal):
        if reason := visit.referee.outbox.unpark(visit.caller):
            return HELD.format(reason=reason)
    return ""


async def _rewrite(interaction: Interaction, message: Message) -> None:
    fields, files = parts(message)
    await interaction.edit_original_response(**fields, attachments=files)


async def _follow_up(interaction: Interaction, message: Message) -> None:
    fields, files = parts(message)
    await interaction.followup.send(**fields, files=files, ephemeral=True)


async def _insist(interaction: Interaction, request: Callable[[], Awaitable[object]], attempts: int = 2) -> bool:
    """Make a request, and again at once after a passing fault: discord.py does not retry a reset connection."""
    began = monotonic()
    for attempt in range(attempts):
        try:
            await request()
        except FAULTS as error:
            if isinstance(error, discord.HTTPException) and error.code == ALREADY_ACKNOWLEDGED:
                if attempt or monotonic() - began >= RETRY_PAUSE:
                    return True  # An earlier attempt arrived, and only its answer was lost.
                log.warning("Another process took interaction %d. Is this shard running twice?", interaction.id)
                break
            log.warning("A request for interaction %d failed: %s", interaction.id, describe(error))
            if diagnose(error) is not Setback.PASSING:
                break
        except RuntimeError:
            if not interaction.client.is_closed():
                raise
            break  # It came in the bot's last moments, and the HTTP session has closed.
        else:
            return True
    return False


async def offer(
    interaction: Interaction,
    typed: str,
    find: Callable[Concatenate[Visit, P], Iterable[Completion]],
    *args: P.args,
    **kwargs: P.kwargs,
) -> list[Choice[str]]:
    """Autocomplete: those of the values found that fit what has been typed."""
    try:
        found = await asyncio.to_thread(find, visit_of(interaction), *args, **kwargs)
    except Refusal:
        return []
    except Exception as error:
        log.error("Autocomplete failed: %s", trace(error))
        return []
    wanted = slug(typed)
    fitting = [each for each in found if size(each.value) <= 100 and wanted in slug(f"{each.label} {each.value}")]
    fitting.sort(key=lambda each: not slug(each.value).startswith(wanted))
    return [Choice(name=clip(each.label, 100), value=each.value) for each in fitting[:MAX_CHOICES]]
