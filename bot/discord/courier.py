"""Sends the outbox. The referee hands out each battle's posts in order; battles are sent side by side."""

import asyncio
import logging
from datetime import timedelta

import discord

from bot.discord import posts
from bot.discord.faults import FAULTS, Setback, describe, diagnose
from bot.discord.lanes import Lanes
from bot.discord.messages import Message
from bot.discord.sending import parts
from bot.referee import Referee
from bot.referee.faults import trace
from bot.referee.post import Post

CLOCK_SKEW = timedelta(minutes=5)
MAX_SEARCHED = 1000
"""Messages, from the first attempt on, among which a post of uncertain fate is looked for."""

REASONS = {
    Setback.FORBIDDEN: "the bot lacked a permission here. It needs View Channel, Send Messages (or Send Messages "
    "in Threads), Attach Files, Embed Links and Read Message History, which a moderator can give it",
    Setback.LOCKED: "this thread was locked or could not be reopened. A moderator can unlock it",
}

log = logging.getLogger("hexarch.courier")


async def deliver(client: discord.Client, referee: Referee, lanes: Lanes, post: Post) -> bool:
    """Send one post, tell the referee what came of it, and say whether all went well."""
    # Not get_channel: an archived thread is not in the cache, and sending to it wakes it.
    channel = client.get_partial_messageable(post.battle.channel_id, guild_id=post.battle.guild_id)
    try:
        sent = await _already_sent(channel, post) or await _send(channel, lanes, post)
    except FAULTS as error:
        fault = diagnose(error)
        log.warning("Post %d of battle %d was not sent: %s", post.number, post.battle.id, describe(error))
        if fault is Setback.PASSING:
            after = error.retry_after if isinstance(error, discord.RateLimited) else None
            await asyncio.to_thread(referee.outbox.retry, post, after)
        elif fault is Setback.REJECTED:
            await asyncio.to_thread(referee.outbox.drop, post)
        elif fault is Setback.GONE:
            await asyncio.to_thread(referee.housekeeping.channel_deleted, post.battle.guild_id, channel.id)
        else:
            await asyncio.to_thread(referee.outbox.park, post, REASONS[fault])
        return False
    return await asyncio.to_thread(referee.outbox.sent, post, sent.id)


async def _already_sent(channel: discord.PartialMessageable, post: Post) -> discord.Message | None:
    """An earlier attempt may have arrived unanswered, and Discord forgets a nonce within minutes."""
    if post.tried_at is None:
        return None
    start = max(discord.utils.time_snowflake(post.tried_at - CLOCK_SKEW), post.battle.message_id or 0)
    try:
        async for message in channel.history(after=discord.Object(start), limit=MAX_SEARCHED):
            if any(f":{post.nonce}:" in custom_id for custom_id in _custom_ids(message)):
                return message
    except discord.Forbidden:  # The bot may still be allowed to send, with only the nonce to guard it.
        pass
    return None


def _custom_ids(message: discord.Message) -> list[str]:
    rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
    return [key.custom_id or "" for row in rows for key in row.children]


async def _send(channel: discord.PartialMessageable, lanes: Lanes, post: Post) -> discord.Message:
    async def send(message: Message) -> discord.Message:
        fields, files = parts(message)
        return await channel.send(**fields, files=files, nonce=post.nonce)

    async with lanes.take():
        message = await asyncio.to_thread(_compose, post)
    try:
        return await send(message)
    except discord.HTTPException as error:
        if diagnose(error) is not Setback.REJECTED:
            raise
        log.warning("Post %d of battle %d is sent bare: %s", post.number, post.battle.id, describe(error))
        return await send(posts.bare(post))


def _compose(post: Post) -> Message:
    try:
        return posts.compose(post)
    except Exception as error:  # One post that cannot be drawn must not hold up the battle.
        log.error("Post %d of battle %d cannot be made: %s", post.number, post.battle.id, trace(error))
        return posts.bare(post)
