"""The slash commands: their names, options and autocomplete. What each one answers is made elsewhere."""

from typing import Any

from discord.app_commands import Command, Group

from bot.discord.commands import battle, general, scenario, turn

ALL: list[Command[Any, ..., Any] | Group] = [
    each
    for module in (battle, scenario, turn, general)
    for each in vars(module).values()
    if isinstance(each, Command | Group) and each.parent is None
]
