"""Replies about a server's scenarios."""

import re

from bot.discord.messages import Message, Upload
from bot.discord.uploads import map_upload
from bot.discord.visit import Visit
from bot.referee.values import Entry
from engine.dice import Dice
from engine.game import SIDES
from engine.rulesets import new_game
from engine.scenario import Scenario
from engine.spelling import listed, slug
from renders.markdown import escape
from renders.presenter import Completion, presenter

DIVIDER = " · "
"""A label is its value, this, and a description. Discord sometimes sends the label for the value."""


def value_of(typed: str) -> str:
    return typed.partition(DIVIDER.strip())[0].strip()


def options_in(typed: str | None) -> list[str]:
    return [option.strip() for option in re.split("[,;]", value_of(typed or "")) if option.strip()]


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
    return f"- `{entry.id}` **{escape(entry.title)}** · {entry.rules}{extras}"


def show(visit: Visit, name: str, chosen: str | None) -> Message:
    return _shown(visit.referee.library.show(visit.caller, id_of(visit, name), options_in(chosen)))


def _shown(scenario: Scenario) -> Message:
    tell = presenter(scenario.rules)
    set_up = new_game(scenario, Dice(b"")).view(None)
    return Message(f"## {escape(scenario.title)}", tell.briefing(scenario), uploads=[map_upload(tell.scene(set_up))])


def upload(visit: Visit, name: str, data: bytes) -> Message:
    kept = visit.referee.library.upload(visit.caller, name, data)
    done = f"{'Replaced' if kept.replaced else 'Added'} `{kept.entry.id}`. Play it with `/battle new`."
    return _shown(kept.scenario).under("\n".join([done, *(f"⚠️ {escape(warning)}" for warning in kept.warnings)]))


def download(visit: Visit, name: str) -> Message:
    id_ = id_of(visit, name)
    file = Upload(f"{slug(id_)}.toml", visit.referee.library.download(visit.caller, id_))
    return Message("Edit it, and add it under a name of your own with `/scenario upload`.", uploads=[file])


def remove(visit: Visit, name: str) -> Message:
    visit.referee.library.remove(visit.caller, id_of(visit, name))
    return Message("The scenario is removed. Battles under way keep their own copy.")


def set_uploaders(visit: Visit, anyone: bool) -> Message:
    visit.referee.library.let_anyone_upload(visit.caller, anyone)
    return Message(f"{'Anybody' if anyone else 'Only those with Manage Server'} may now upload scenarios here.")
