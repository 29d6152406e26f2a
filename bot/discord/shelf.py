"""Replies about a server's scenarios."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePosixPath

from bot.discord.messages import Message, Upload, lines
from bot.discord.uploads import map_upload
from bot.discord.visit import Visit
from bot.referee.values import Entry
from engine.dice import Dice
from engine.game import SIDES, Refusal
from engine.rulesets import new_game
from engine.scenario import Scenario
from engine.spelling import listed, slug
from renders.markdown import escape
from renders.phrases import DIVIDER, value_of
from renders.presenter import Completion, presenter

MAX_NAME = 40


def options_in(typed: str | None) -> list[str]:
    return [option.strip() for option in value_of((typed or "").replace(";", ",")).split(",") if option.strip()]


def id_of(visit: Visit, typed: str) -> str:
    """A scenario's id, from the id itself, a label or a title."""
    entries, name = visit.referee.library.entries(visit.caller), value_of(typed)
    known = {slug(entry.title): entry.id for entry in entries} | {entry.id: entry.id for entry in entries}
    return known.get(slug(name), name)


def names(visit: Visit, *, uploaded: bool = False) -> list[Completion]:
    entries = [entry for entry in visit.referee.library.entries(visit.caller) if entry.uploaded or not uploaded]
    return [Completion(f"{entry.id}{DIVIDER}{entry.title}", entry.id) for entry in entries]


def sides(visit: Visit, name: str) -> list[Completion]:
    found = []
    if name:
        scenario = visit.referee.library.show(visit.caller, id_of(visit, name))
        found = [Completion(scenario.side_name(side), scenario.side_ids[side]) for side in SIDES]
    return [*found, Completion("Random", "random")]


def options(visit: Visit, name: str, typed: str) -> list[Completion]:
    """Each option that could follow those before the last comma."""
    id_, chosen = id_of(visit, name), options_in(typed.rpartition(",")[0])
    offered = [entry.options for entry in visit.referee.library.entries(visit.caller) if entry.id == id_]
    return [
        Completion(f"{(value := ', '.join([*chosen, option]))}{DIVIDER}{description}", value)
        for each in offered
        for option, description in each.items()
        if option not in chosen
    ]


def listing(visit: Visit) -> Message:
    entries = visit.referee.library.entries(visit.caller)
    body = [_entry(entry) for entry in entries if not entry.uploaded]
    if uploaded := [_entry(entry) for entry in entries if entry.uploaded]:
        body += ["### This server's own", *uploaded]
    return Message("### Scenarios", body, "-# `/scenario show` has the map and the briefing of each.")


def _entry(entry: Entry) -> str:
    extras = f" · options: {escape(listed(entry.options))}" if entry.options else ""
    return f"- `{entry.id}` **{escape(entry.title)}** · {presenter(entry.rules).title.lower()}{extras}"


def show(visit: Visit, name: str, chosen: str | None) -> Message:
    return shown(visit.referee.library.show(visit.caller, id_of(visit, name), options_in(chosen)))


def shown(scenario: Scenario) -> Message:
    tell = presenter(scenario.rules)
    set_up = new_game(scenario, Dice(b"")).view(None)
    return Message(f"## {escape(scenario.title)}", tell.briefing(scenario), uploads=[map_upload(tell.scene(set_up))])


def name_for(file_name: str) -> str:
    """The name that an upload is kept under when none is given.

    >>> name_for("Zama_v1.2 (1).TOML")
    'zama-v1-2-1'
    >>> name_for("Hill Fort.toml.txt")
    'hill-fort'
    """
    return slug(re.sub(r"\W", " ", slug(PurePosixPath(file_name).stem).removesuffix(".toml"))[:MAX_NAME])


def upload(visit: Visit, name: str, data: bytes) -> Message:
    """A file that it replaces is handed back, so that a slip loses nothing."""
    old = []
    with suppress(Refusal):
        old = [Upload("replaced.toml", visit.referee.library.download(visit.caller, name))]
    try:
        kept = visit.referee.library.upload(visit.caller, name, data)
    except Refusal as refusal:
        raise Refusal(f"The file was not added.\n{refusal}") from None
    done = f"{'Replaced' if kept.replaced else 'Added'} `{kept.entry.id}`. Play it with `/battle new`."
    message = shown(kept.scenario).under(lines(done, *(f"⚠️ {escape(warning)}" for warning in kept.warnings)))
    return replace(message, uploads=[*message.uploads, *old])


def download(visit: Visit, name: str) -> Message:
    id_ = id_of(visit, name)
    file = Upload(f"{slug(id_)}.toml", visit.referee.library.download(visit.caller, id_))
    return Message("Edit it, and add it under a name of your own with `/scenario upload`.", uploads=[file])


def remove(visit: Visit, name: str) -> Message:
    """The file is handed back, so that a slip loses nothing."""
    kept = download(visit, name)
    visit.referee.library.remove(visit.caller, id_of(visit, name))
    return replace(kept, head="The scenario is removed, and here is its file. Battles under way keep their own copy.")


def set_uploaders(visit: Visit, anyone: bool) -> Message:
    visit.referee.library.let_anyone_upload(visit.caller, anyone)
    return Message(f"{'Anybody' if anyone else 'Only those with Manage Server'} may now upload scenarios here.")
