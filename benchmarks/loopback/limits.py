"""Discord's limits on what a bot sends. Each function yields a phrase for each one that is broken."""

import re
from collections.abc import Iterator, Mapping, Sequence, Sized

from benchmarks.loopback.world import Json


def _outside(what: str, value: Sized | None, most: int, least: int = 0) -> Iterator[str]:
    size = len(value.encode("utf-16-le")) // 2 if isinstance(value, str) else len(value or ())
    if not least <= size <= most:
        yield f"{what}: {size} is not from {least} to {most}"


def in_message(body: Json, files: Mapping[str, bytes]) -> Iterator[str]:
    embeds = [embed.get("description", "") for embed in body.get("embeds", [])]
    rows = [row["components"] for row in body.get("components", [])]
    ids = [button["custom_id"] for row in rows for button in row]
    if not (body.get("content") or embeds or files or rows):
        yield "an empty message"
    if len(set(ids)) < len(ids):
        yield "two buttons with one id"
    yield from _outside("content", body.get("content"), 2000)
    yield from _outside("nonce", body.get("nonce"), 25)
    yield from _outside("embeds", embeds, 10)
    yield from _outside("all embeds", "".join(embeds), 6000)
    yield from _outside("files", files, 10)
    yield from _outside("rows", rows, 5)
    yield from _outside("pings", body.get("allowed_mentions", {}).get("users"), 100)
    for text in embeds:
        yield from _outside("embed", text, 4096)
    for data in files.values():
        yield from _outside("file", data, 10 << 20, least=1)
    for attachment in body.get("attachments", []):
        yield from _outside("alt text", attachment.get("description"), 1024)
    for row in rows:
        yield from _outside("row", row, 5, least=1)
        for button in row:
            yield from _outside("label", button.get("label"), 80, least=1)
            yield from _outside("button id", button["custom_id"], 100, least=1)


def in_choices(choices: Sequence[Json]) -> Iterator[str]:
    yield from _outside("choices", choices, 25)
    for choice in choices:
        yield from _outside("choice", choice["name"], 100, least=1)
        yield from _outside("choice's value", str(choice["value"]), 100)


def in_commands(commands: Sequence[Json], most: int = 100) -> Iterator[str]:
    yield from _outside("commands or options", commands, most)
    for command in commands:
        if not re.fullmatch(r"[-_a-z0-9]{1,32}", command["name"]):
            yield f"the name {command['name']!r}"
        yield from _outside("description", command["description"], 100, least=1)
        yield from in_choices(command.get("choices", []))
        yield from in_commands(command.get("options", []), most=25)
