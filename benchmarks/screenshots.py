"""Simulated screenshots for the docs: the real bot, drawn by simcord's imitation of Discord.

Needs the ``screenshots`` dependency group and ``chromium`` on the path::

    uv run --group screenshots python -m benchmarks.screenshots [FOLDER]
"""

import asyncio
import shutil
import sys
from contextlib import closing
from functools import partialmethod
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import simcord
from playwright.async_api import BrowserType

from bot.discord.client import Hexarch
from bot.referee import Referee
from bot.referee.values import Caller

PHONE, DESKTOP, TALL_DESKTOP = (390, 1040), (900, 760), (900, 1120)
OFFLINE = [
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


class Stage:
    """A channel in which two people play, by the computer's suggestions."""

    def __init__(self, env: simcord.Env, referee: Referee, name: str, folder: Path) -> None:
        self.env, self.referee, self.folder = env, referee, folder
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel(name)
        self.players = [self.guild.add_member(env.create_user(f"Player {number}")) for number in (1, 2)]

    def caller(self, player: Any) -> Caller:
        return Caller(self.guild.id, self.channel.id, player.id)

    @property
    def to_move(self) -> Any:
        battle = self.referee.play.battle(self.caller(self.players[0]))
        return next(player for player in self.players if battle.awaits(player.id))

    async def play(self, scenario: str, side: str, turns: int) -> None:
        await self.players[0].slash(self.channel, "battle new", scenario=scenario, side=side, rated=False)
        await self.players[1].slash(self.channel, "battle join")
        while self.referee.play.battle(self.caller(self.players[0])).turn <= turns:
            orders = self.referee.computer.suggest(self.caller(self.to_move)).orders
            await self.to_move.slash(self.channel, "orders", text="; ".join(orders))
        self.dismiss_private_messages()

    def dismiss_private_messages(self) -> None:
        messages = self.env.backend.messages[self.channel.id]
        for id_ in [id_ for id_, message in messages.items() if message.is_ephemeral]:
            del messages[id_]

    async def open_panel(self) -> Any:
        return (await self.to_move.click(self.channel.last_message, label="Take turn")).response

    async def tap(self, panel: Any, row: int, column: int) -> None:
        await self.to_move.click(panel, custom_id=panel.components[row]["components"][column]["custom_id"])

    async def shoot(self, name: str, size: tuple[int, int]) -> None:
        viewer, path = self.to_move, self.folder / f"simulated-{name}.png"
        async with self.env.preview(self.channel, viewers=[viewer], layout="channel") as preview:
            await preview.screenshot(path, viewer=viewer, mode="viewport", viewport=size)
        print(path)


async def card_game(stage: Stage) -> None:
    await stage.play("amnias-river", "pontus", turns=6)
    await stage.shoot("turn-desktop", DESKTOP)
    await stage.shoot("turn-phone", PHONE)
    panel = await stage.open_panel()
    await stage.shoot("hand-phone", PHONE)
    await stage.tap(panel, 0, 0)
    await stage.tap(panel, 0, 0)
    await stage.shoot("panel-phone", PHONE)


async def written_orders(stage: Stage) -> None:
    await stage.play("kynoskephalai", "rome", turns=6)
    await stage.shoot("warfare-desktop", TALL_DESKTOP)
    await stage.open_panel()
    await stage.shoot("sheet-desktop", TALL_DESKTOP)


async def shoot_all(referee: Referee, folder: Path) -> None:
    async with simcord.run(Hexarch(referee), settle_timeout=30) as env:
        env.backend.bot_user.name = "Hexarch"
        await card_game(Stage(env, referee, "amnias-river", folder))
        await written_orders(Stage(env, referee, "kynoskephalai", folder))


def main() -> None:
    folder = Path(sys.argv[1] if sys.argv[1:] else "docs/images")
    folder.mkdir(parents=True, exist_ok=True)
    launch = partialmethod(BrowserType.launch, executable_path=shutil.which("chromium"), args=OFFLINE)
    with TemporaryDirectory() as scratch, patch.object(BrowserType, "launch", launch):
        referee = Referee.open(f"sqlite:///{scratch}/hexarch.db", workers=0, chance=Random(1))
        with closing(referee):
            asyncio.run(shoot_all(referee, folder))


if __name__ == "__main__":
    main()
