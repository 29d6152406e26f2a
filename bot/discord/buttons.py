"""Every button's handler. A tap is understood from its id alone, so it works after any restart."""

import asyncio
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Self

import discord

from bot.discord import battles, challenges, learning, panel, people, watching
from bot.discord.faults import FAULTS
from bot.discord.messages import Message
from bot.discord.replies import Interaction, converse
from bot.discord.sending import inert_view
from bot.discord.visit import Visit
from bot.referee.values import Offer
from engine.game import Refusal

Reply = Callable[[Visit, str], Message]
"""Is given the key's detail."""

ANSWERS: dict[str, Reply] = {
    "accept": lambda visit, _: challenges.accept(visit),
    "decline": lambda visit, _: challenges.decline(visit),
    "withdraw": lambda visit, _: challenges.withdraw(visit),
    "agree": lambda visit, offer: battles.answer(visit, Offer(offer), accept=True),
    "refuse": lambda visit, offer: battles.answer(visit, Offer(offer), accept=False),
    "relieve": lambda visit, _: battles.answer_seat(visit, accept=True),
    "stay-out": lambda visit, _: battles.answer_seat(visit, accept=False),
}
"""These settle the question that their post asks, whose buttons are then greyed out."""

REPLIES: dict[str, Reply] = ANSWERS | {
    "tap": panel.tap,
    "undo": panel.undo,
    "page": panel.turn_to,
    "adopt": panel.adopt,
    "open": lambda visit, _: panel.reopen(visit),
    "hand": lambda visit, _: panel.hand(visit),
    "suggest": lambda visit, _: panel.suggest(visit),
    "map": watching.board_key,
    "log": watching.log_key,
    "log-file": lambda visit, _: watching.log_file(visit),
    "record": lambda visit, _: watching.record(visit),
    "replay": lambda visit, _: watching.replay(visit),
    "help": learning.help_,
    "briefing": lambda visit, _: learning.briefing(visit),
    "status": lambda visit, _: battles.status(visit),
    "rematch": lambda visit, _: challenges.rematch(visit),
    "resume": lambda visit, _: battles.resume(visit),
    "extend": lambda visit, _: battles.extend(visit),
    "ask-claim": lambda visit, _: battles.ask_claim(visit),
    "claim": lambda visit, _: battles.claim(visit),
    "ask-draw": lambda visit, _: battles.ask_draw(visit),
    "close": lambda visit, _: battles.close(visit),
    "forget": lambda visit, _: people.forget(visit),
}


class Tap(
    discord.ui.DynamicItem[discord.ui.Button[Any]],
    template=r"(?s)(?P<verb>[a-z-]+):(?P<battle>[0-9]{1,19}):[0-9a-f]*:(?P<detail>.*)",
):
    def __init__(self, match: re.Match[str]) -> None:
        super().__init__(discord.ui.Button(custom_id=match[0]))
        self.verb, self.battle_id, self.detail = match["verb"], int(match["battle"]), match["detail"]

    @classmethod
    async def from_custom_id(cls, interaction: Any, item: discord.ui.Item[Any], match: re.Match[str], /) -> Self:
        return cls(match)

    async def callback(self, interaction: Interaction) -> None:  # type: ignore[override]
        granted = await converse(
            interaction, lambda visit: asyncio.to_thread(self._reply, visit), self.battle_id or None
        )
        if granted and self.verb in ANSWERS and interaction.message and not interaction.message.flags.ephemeral:
            await _grey_out(interaction.message)

    def _reply(self, visit: Visit) -> Message:
        if self.verb not in REPLIES:
            raise Refusal("That button is from another release of the bot. /battle status shows where things stand.")
        return REPLIES[self.verb](visit, self.detail)


async def _grey_out(message: discord.Message) -> None:
    """The buttons stay, since the courier knows a post by them. They are harmless if this fails."""
    view = inert_view()
    for button in discord.ui.View.from_message(message).children:
        if isinstance(button, discord.ui.Button):
            view.add_item(discord.ui.Button(label=button.label, custom_id=button.custom_id, disabled=True))
    with suppress(*FAULTS):
        await message.edit(view=view)
