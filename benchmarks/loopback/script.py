"""Turns worked out beforehand, so that the players' thinking takes no time from the bot while it is measured."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.loopback.host import Host
from benchmarks.loopback.ledger import Ledger
from benchmarks.loopback.server import Discord, Member
from benchmarks.loopback.shadow import buttons, plan
from benchmarks.loopback.stock import Copy
from benchmarks.loopback.table import require
from benchmarks.loopback.world import Channel, Interaction
from bot.discord.replies import SWAMPED
from bot.match import JOIN, Match, split_orders
from engine.game import Side
from renders.presenter import presenter


class Turn(NamedTuple):
    copy: Copy
    side: Side
    button: str
    """The label of the one that is tapped."""
    piece: str
    """The one whose moves are looked up."""
    rest: str
    """The orders that finish the turn."""


def write_turns(url: str, copies: Sequence[Copy], count: int, rng: Random) -> list[Turn]:
    """One for each battle in rotation, until there are enough or all the battles are over."""
    ledger, matches, turns = Ledger(url), list[tuple[Copy, Match]](), list[Turn]()
    for copy in copies[:count]:
        with ledger.dossier(copy.channel) as dossier:
            matches.append((copy, dossier.match))
    while len(turns) < count and (matches := [each for each in matches if each[1].game.waiting_for()]):
        turns += [_write_turn(*each, rng) for each in matches[: count - len(turns)]]
    return turns


def _write_turn(copy: Copy, match: Match, rng: Random) -> Turn:
    side, turn = match.game.waiting_for()[0], match.game.turn

    def goes_on(match: Match) -> bool:
        return side in match.game.waiting_for() and match.game.turn == turn

    def after(orders: str) -> Match:
        trial = match.copy()
        for order in split_orders(orders):
            trial.give(side, order)
        return trial

    # The card that the computer would play; on an order sheet, the first button that does not seal it.
    first = plan(match, side, rng)[0]
    offered = sorted(buttons(match, side), key=lambda button: not button.orders.startswith(first))
    button = next(each for each in offered if goes_on(after(each.orders)))
    for order in split_orders(button.orders):
        match.give(side, order)
    pieces = presenter(match.game.scenario.rules).complete(match.view(side), side, "move", [])
    rest = []
    while goes_on(match):
        for order in plan(match, side, rng):
            match.give(side, order)
            rest.append(order)
    return Turn(copy, side, button.label, pieces[0].value if pieces else "", JOIN.join(rest))


class Missed(Exception):
    """An interaction was turned away or not acknowledged in time, so the rest of its battle's script no longer fits."""


@dataclass
class Stage:
    """The bot at work on a stocked database."""

    discord: Discord
    host: Host
    sent: defaultdict[str, list[Interaction]] = field(default_factory=lambda: defaultdict(list))

    @classmethod
    @asynccontextmanager
    async def running(cls, folder: Path, url: str, copies: Sequence[Copy]) -> AsyncIterator["Stage"]:
        async with Discord.running() as discord:
            discord.rest.deadline = 3
            for copy in copies:
                discord.add(Channel(copy.channel.guild_id, id=copy.channel.guild_id))
                discord.add(copy.channel)
            async with Host(discord, folder, url, LOG_LEVEL="INFO").running() as host:
                yield cls(discord, host)

    async def play(self, turn: Turn, pause: float = 0) -> Interaction:
        """Three interactions answered with a panel and its map, and three autocompletes. It gives the last."""
        channel = turn.copy.channel
        player = Member(self.discord, channel, turn.copy.first_user + turn.side)

        async def do(name: str, interaction: Awaitable[Interaction]) -> Interaction:
            self.sent[name].append(done := await interaction)
            if not done.acknowledged_at:
                raise Missed
            await asyncio.sleep(pause)
            return done

        async def panel(name: str, interaction: Awaitable[Interaction]) -> Interaction:
            shown = (done := await do(name, interaction)).shown
            if shown.text == SWAMPED:
                raise Missed
            require("map.png" in shown.files and "⛔" not in shown.text, f"Not the panel expected: {shown.text}")
            return done

        opening = player.tap(channel.posts[-1], "Take turn") if channel.posts else player.slash("turn")
        opened = await panel("open the panel", opening)
        await do("autocomplete", player.complete("play", "card"))
        await panel("tap", player.tap(opened.shown, turn.button))
        await do("autocomplete", player.complete("move", "piece"))
        await do("autocomplete", player.complete("move", "to", piece=turn.piece))
        return await panel("the rest of the turn", player.slash("orders", text=turn.rest))

    def milliseconds(self, name: str) -> list[float]:
        """From each such interaction to its whole answer."""
        return [1000 * (each.settled_at - each.sent_at) for each in self.sent[name] if each.settled_at]
