"""What the bot must be allowed to do. Replies need none of it, so a battle could begin where no post can follow."""

import discord

from bot.discord.replies import Interaction
from engine.game import Refusal
from engine.spelling import listed

ANYWHERE = {
    "view_channel": "View Channel",
    "attach_files": "Attach Files",
    "embed_links": "Embed Links",
    "read_message_history": "Read Message History",
}
IN_A_CHANNEL = {"send_messages": "Send Messages"}
IN_A_THREAD = {"send_messages_in_threads": "Send Messages in Threads"}
FOR_A_NEW_THREAD = IN_A_THREAD | {"create_public_threads": "Create Public Threads"}

INVITE = discord.Permissions(**dict.fromkeys(ANYWHERE | IN_A_CHANNEL | FOR_A_NEW_THREAD, True))


def require_posting(interaction: Interaction, *, new_thread: bool = False) -> None:
    """:raises Refusal: naming what the bot lacks to post a battle here, or in a new thread."""
    channel, granted = interaction.channel, interaction.app_permissions
    in_thread = isinstance(channel, discord.Thread)
    needed = ANYWHERE | (FOR_A_NEW_THREAD if new_thread else IN_A_THREAD if in_thread else IN_A_CHANNEL)
    if missing := [name for flag, name in needed.items() if not (granted.administrator or getattr(granted, flag))]:
        raise Refusal(f"The bot cannot post a battle here. Ask a moderator to give it {listed(missing)}.")
    if isinstance(channel, discord.Thread) and channel.locked:
        raise Refusal("This thread is locked. Ask a moderator to unlock it, or play somewhere else.")
