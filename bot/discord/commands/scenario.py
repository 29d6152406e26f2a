"""``/scenario``."""

import asyncio

import discord
from discord.app_commands import Choice, Group, autocomplete, describe

import scenarios
from bot.discord import shelf
from bot.discord.faults import FAULTS
from bot.discord.messages import Message
from bot.discord.replies import Interaction, answer, converse, offer
from bot.discord.visit import Visit
from engine.game import Refusal

group = Group(name="scenario", description="The battles that this server can play")


async def offer_scenarios(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return await offer(interaction, typed, shelf.names)


async def offer_uploads(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return await offer(interaction, typed, shelf.names, uploaded=True)


async def offer_options(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return await offer(
        interaction, typed.rpartition(",")[2], shelf.options, interaction.namespace.scenario or "", typed
    )


@group.command(name="list", description="The built-in scenarios, and this server's own")
async def list_(interaction: Interaction) -> None:
    await answer(interaction, shelf.listing)


@group.command(description="A scenario's map and briefing")
@describe(scenario="The scenario", option="Its options, separated by commas")
@autocomplete(scenario=offer_scenarios, option=offer_options)
async def show(interaction: Interaction, scenario: str, option: str | None = None) -> None:
    await answer(interaction, shelf.show, scenario, option)


@group.command(description="Check a scenario file, and add it to this server")
@describe(file="A TOML file", name="The name to keep it under. The default is the file's")
async def upload(interaction: Interaction, file: discord.Attachment, name: str | None = None) -> None:
    async def reply(visit: Visit) -> Message:
        if file.size > scenarios.MAX_BYTES:
            raise Refusal(f"A scenario file may hold {scenarios.MAX_BYTES:,} bytes, and this has {file.size:,}.")
        try:
            data = await file.read()
        except FAULTS:
            raise Refusal("Discord did not hand the file over. Send it again.") from None
        return await asyncio.to_thread(shelf.upload, visit, name or shelf.name_for(file.filename), data)

    await converse(interaction, reply)


@group.command(description="A scenario's file, to edit")
@describe(scenario="The scenario")
@autocomplete(scenario=offer_scenarios)
async def download(interaction: Interaction, scenario: str) -> None:
    await answer(interaction, shelf.download, scenario)


@group.command(description="Remove one of this server's own scenarios")
@describe(scenario="The scenario")
@autocomplete(scenario=offer_uploads)
async def remove(interaction: Interaction, scenario: str) -> None:
    await answer(interaction, shelf.remove, scenario)


@group.command(description="Choose who may upload scenarios to this server")
@describe(anyone="True for every member; false for those with Manage Server")
async def uploaders(interaction: Interaction, anyone: bool) -> None:
    await answer(interaction, shelf.set_uploaders, anyone)
