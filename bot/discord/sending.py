"""Our messages as discord.py takes them."""

from io import BytesIO
from typing import Any, NamedTuple

import discord

from bot.discord.messages import MAX_ALT_TEXT, Key, Message, Upload, clip, lay_out

STYLES = {
    "plain": discord.ButtonStyle.secondary,
    "primary": discord.ButtonStyle.primary,
    "good": discord.ButtonStyle.success,
    "danger": discord.ButtonStyle.danger,
}


class Parts(NamedTuple):
    """Good for one request, which uses the files up."""

    fields: dict[str, Any]
    """The arguments that sending and editing share."""
    files: list[discord.File]


def parts(message: Message) -> Parts:
    layout = lay_out(message)
    uploads = [*message.uploads, layout.file] if layout.file else message.uploads
    embeds = [discord.Embed(description=layout.embed)] if layout.embed else []
    embeds += [discord.Embed().set_image(url=f"attachment://{each.name}") for each in uploads if each.framed]
    view = inert_view()
    for number, row in enumerate(filter(None, message.rows)):
        for key in row:
            view.add_item(_button(key, number))
    pings = discord.AllowedMentions(users=[discord.Object(user) for user in message.pings])
    fields = {"content": layout.content, "embeds": embeds, "view": view, "allowed_mentions": pings}
    return Parts(fields, [_File(each) for each in uploads])


def inert_view() -> discord.ui.View:
    """A view that discord.py will send but not keep. Taps are recognised by their ids alone.

    In discord.py 2.7.1, a kept view that stops or times out can unregister the handler of every button.
    """
    view = discord.ui.View(timeout=None)
    view.stop()
    return view


def _button(key: Key, row: int) -> discord.ui.Button[Any]:
    label = clip(key.label, 80)
    return discord.ui.Button(
        label=label, custom_id=key.custom_id, style=STYLES[key.style], disabled=key.disabled, row=row
    )


class _File(discord.File):
    def __init__(self, upload: Upload) -> None:
        super().__init__(BytesIO(upload.data), upload.name, description=clip(upload.alt_text, MAX_ALT_TEXT) or None)

    def close(self) -> None:
        """discord.py leaves the buffer referring to itself, which would keep a picture until a full collection."""
        super().close()
        del self.fp.close
