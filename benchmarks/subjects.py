"""The battles that are measured: for each rule set its founding battle, and a large one made up from a seed."""

import json
from collections.abc import Iterator
from random import Random
from string import ascii_uppercase
from typing import Any, NamedTuple

import scenarios
from engine.ancients.board import GRID
from engine.ancients.units import UNITS
from engine.scenario import Scenario

TERRAINS = ("hill", "forest", "broken-ground", "marsh", "camp")
SPECIALS: tuple[dict[str, Any], ...] = (
    {"traits": {"retreat": 2, "bonus-combat": "never"}},
    {"rolls": {"in": "battle-back", "add": 1}},
    {"defence": {"save": 6}},
    {"bans": {"no": "move", "into": "forest"}},
    {"traits": {"who": {"supported": True}, "fierce": True}},
)
TROOPS = {
    "pikes": {"order": "close", "stands": 8, "strength": 4, "weapon": "pike"},
    "swords": {"order": "loose", "stands": 5, "strength": 3},
    "bows": {"order": "skirmish", "stands": 3, "strength": 2, "missile": "bow"},
    "horse": {"arm": "cavalry", "order": "loose", "stands": 3, "strength": 3},
}


class Subject(NamedTuple):
    name: str
    file: bytes
    scenario: Scenario
    turns: int
    """How far into a game the bot's commands are timed."""


def subjects(seed: int) -> list[Subject]:
    rng = Random(seed)
    files = (
        ("amnias-river", scenarios.source("amnias-river"), 2),
        ("large-ancients", card_battle(rng), 200),
        ("kynoskephalai", scenarios.source("kynoskephalai"), 2),
        ("large-warfare", warfare_battle(rng), 20),
    )
    return [Subject(name, file, scenarios.parse(file), turns) for name, file, turns in files]


def card_battle(rng: Random, specials: int = 15) -> bytes:
    """Thirty units and four leaders a side, with a fifth of the board not clear."""
    types = sorted(UNITS)

    def army(edge: str, rows: str) -> dict[str, Any]:
        hexes = rng.sample([name for name in GRID.names.values() if name[0] in rows], 30)
        units: dict[str, list[str]] = {}
        for hex_ in hexes:
            units.setdefault(rng.choice(types), []).append(hex_)
        leaders = {f"{edge.title()} {number}": hexes[number] for number in range(4)}
        return {"edge": edge, "cards": 6, "leaders": leaders, "units": units}

    def special(number: int) -> dict[str, Any]:
        who = {"side": rng.choice(("south", "north")), "type": rng.choice(types)}
        when = {"side": who["side"], "from-turn": rng.randint(1, 9)}
        return {"title": f"Special rule {number}", "who": who, "when": when, **rng.choice(SPECIALS)}

    middle = rng.sample([name for name in GRID.names.values() if name[0] in "DEF"], 25)
    return _toml(
        format=1,
        title="A large card battle",
        rules="ancients",
        first="south",
        banners=28,
        terrain={kind: middle[place :: len(TERRAINS)] for place, kind in enumerate(TERRAINS)},
        sides={"south": army("bottom", "ABC"), "north": army("top", "GHI")},
        special={f"rule-{number}": special(number) for number in range(specials)},
    )


def warfare_battle(rng: Random, columns: int = 28) -> bytes:
    """As many units and generals as a battle may have, on a table of 25 rows."""
    rows = ascii_uppercase[:25]

    def host(edge: str, home: str) -> dict[str, Any]:
        hexes = rng.sample([f"{row}{number}" for row in home for number in range(1, columns)], 40)
        ids = [f"{edge}-{number}" for number in range(len(hexes))]
        return {
            "edge": edge,
            "generals": {f"{edge}-general-{n}": {"orders": 5, "with": ids[5 * n]} for n in range(8)},
            "units": {
                id_: {"type": rng.choice(list(TROOPS)), "general": f"{edge}-general-{n // 5}", "zone": "home"}
                for n, id_ in enumerate(ids)
            },
            "zones": {"home": {"hexes": [f"{row}1-{row}{columns - 1}" for row in home]}},
            "deployment": dict(zip(ids, hexes, strict=True)),
        }

    return _toml(
        format=1,
        title="A large table",
        rules="warfare",
        turns=50,
        map={row: "".join(rng.choices("./", (6, 1), k=columns - place % 2)) for place, row in enumerate(rows)},
        heads=[{"name": f"Hill {number}", "summit": [f"M{number}"]} for number in (5, 14, 23)],
        troops={id_: {**type_, "points": 10} for id_, type_ in TROOPS.items()},
        sides={"south": host("bottom", rows[2:6]), "north": host("top", rows[-6:-2])},
    )


def _toml(**keys: Any) -> bytes:
    return "\n".join(_lines(keys)).encode()


def _lines(table: dict[str, Any], path: str = "") -> Iterator[str]:
    """Dotted keys, with values in the JSON that TOML shares."""
    for key, value in table.items():
        name = f"{path}{json.dumps(key)}"
        if isinstance(value, dict):
            yield from _lines(value, f"{name}.")
        elif isinstance(value, list) and isinstance(value[0], dict):
            yield f"{name} = [{', '.join('{' + ', '.join(_lines(each)) + '}' for each in value)}]"
        else:
            yield f"{name} = {json.dumps(value)}"
