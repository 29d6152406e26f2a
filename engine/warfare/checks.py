"""What can be wrong between the keys of a scenario. A battle that passes cannot break the rules' code."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from engine.hexes import NAME, Hex
from engine.scenario import Problem
from engine.spelling import did_you_mean, listed, quoted, title
from engine.warfare.layout import MAX_COLUMNS, NO_HEX, Layout, symbols, width
from engine.warfare.words import gist, words_of

if TYPE_CHECKING:
    from engine.warfare.scenario import GeneralEntry, Host, UnitEntry, WarfareScenario

Key = tuple[str | int, ...]


def problems(battle: WarfareScenario) -> Iterator[Problem]:
    if faults := list(_map(battle)):
        yield from faults  # Every hex name would be wrong as well.
        return
    layout = Layout(battle)
    yield from _roads(battle, layout)
    yield from _heads(battle, layout)
    yield from _troops(battle)
    zoned: dict[Hex, str] = {}
    for side, host in battle.sides.items():
        key = ("sides", side)
        yield from _names((*key, "units"), host.units)
        yield from _names((*key, "generals"), host.generals)
        yield from _chain_of_command(key, battle, host)
        yield from _zones(key, host, layout, zoned)
        yield from _deployment(key, host, layout)


def _off_table(key: Key, name: str) -> Problem:
    return Problem(key, f"{quoted(name)} is not a hex on the table.")


def _unknown(key: Key, name: str, known: Iterable[str], what: str) -> Iterator[Problem]:
    if name not in known:
        yield Problem(key, f"{quoted(name)} is not {what}.{did_you_mean(name, known)}")


def _map(battle: WarfareScenario) -> Iterator[Problem]:
    known = [NO_HEX, *symbols(battle)]
    for letter, row in battle.map.items():
        if width(letter, row) > MAX_COLUMNS:
            yield Problem(
                ("map", letter),
                f"Row {letter} is too long: rows A, C, E... hold {MAX_COLUMNS} hexes, the others one fewer.",
            )
        elif strange := [symbol for symbol in row if symbol not in known]:
            yield Problem(("map", letter), f"{strange[0]!r} is not a kind of ground. Use {listed(known, 'or')}.")


def _roads(battle: WarfareScenario, layout: Layout) -> Iterator[Problem]:
    for number, road in enumerate(battle.roads):
        if len(road) < 2:
            yield Problem(("roads", number), "A road needs at least two hexes.")
        hexes = [layout.find(name) for name in road]
        for place, (name, hex_) in enumerate(zip(road, hexes, strict=True)):
            key, before = ("roads", number, place), hexes[place - 1] if place else None
            if hex_ is None:
                yield _off_table(key, name)
            elif hexes.index(hex_) < place:
                yield Problem(key, f"The road passes {quoted(name)} twice.")
            elif before is not None and hex_ not in layout.grid.neighbours[before]:
                yield Problem(key, f"The road has a gap: {quoted(name)} is not next to the hex before it.")


def _heads(battle: WarfareScenario, layout: Layout) -> Iterator[Problem]:
    claimed: set[Hex] = set()
    for number, head in enumerate(battle.heads):
        if head.name in [other.name for other in battle.heads[:number]]:
            yield Problem(("heads", number, "name"), f"Two Heads are called {quoted(head.name)}.")
        for place, name in enumerate(head.summit):
            key = ("heads", number, "summit", place)
            if (hex_ := layout.find(name)) is None:
                yield _off_table(key, name)
            elif hex_ in claimed:
                yield Problem(key, f"{quoted(name)} is already part of a summit.")
            else:
                claimed.add(hex_)


def _troops(battle: WarfareScenario) -> Iterator[Problem]:
    for id_, troop in battle.troops.items():
        if troop.arm == "elephant" and troop.order != "close":
            yield Problem(("troops", id_, "order"), "Elephants are close order.")
        if troop.roman_order and (troop.arm != "foot" or troop.order == "skirmish"):
            yield Problem(("troops", id_, "roman-order"), "Only close and loose order foot use Roman Order.")


def _names(key: Key, entries: Mapping[str, UnitEntry | GeneralEntry]) -> Iterator[Problem]:
    """Orders may use names, so each must be told from the others and from a hex."""
    seen: dict[str, str] = {}
    for id_, entry in entries.items():
        name = entry.name or title(id_)
        words = words_of(name)
        if not words or any(NAME.fullmatch("".join(words[:count]).upper()) for count in (1, 2)):
            yield Problem((*key, id_), f"{quoted(name)} must begin with a word that is not a hex's name.")
        elif seen.setdefault(gist(name), id_) != id_:
            yield Problem((*key, id_), f"{quoted(name)} reads the same as the name of {seen[gist(name)]!r}.")


def _chain_of_command(key: Key, battle: WarfareScenario, host: Host) -> Iterator[Problem]:
    for name, unit in host.units.items():
        entry = (*key, "units", name)
        yield from _unknown((*entry, "type"), unit.type, battle.troops, "one of the troops")
        yield from _unknown((*entry, "general"), unit.general, host.generals, "a general of this side")
        yield from _unknown((*entry, "zone"), unit.zone, host.zones, "a zone of this side")
    for name, general in host.generals.items():
        yield from _unknown((*key, "generals", name, "with"), general.with_, host.units, "a unit of his side")


def _zones(key: Key, host: Host, layout: Layout, zoned: dict[Hex, str]) -> Iterator[Problem]:
    for id_, zone in host.zones.items():
        owner = f"{key[-1]}.zones.{id_}"
        for place, text in enumerate(zone.hexes):
            entry = (*key, "zones", id_, "hexes", place)
            if not (hexes := layout.run(text)):
                yield Problem(entry, f"{quoted(text)} is not a hex on the table, or a run such as C4-C9.")
            elif shared := [hex_ for hex_ in hexes if zoned.setdefault(hex_, owner) != owner]:
                name = layout.grid.names[shared[0]]
                yield Problem(entry, f"Zones may not overlap, but {name} is also in {zoned[shared[0]]}.")


def _deployment(key: Key, host: Host, layout: Layout) -> Iterator[Problem]:
    zones = {id_: {h for text in zone.hexes for h in layout.run(text)} for id_, zone in host.zones.items()}
    taken: dict[Hex, str] = {}
    for name, at in host.deployment.items():
        entry = (*key, "deployment", name)
        if name not in host.units:
            yield from _unknown(entry, name, host.units, "a unit of this side")
        elif (hex_ := layout.find(at)) is None:
            yield _off_table(entry, at)
        elif (zone := host.units[name].zone) in zones and hex_ not in zones[zone]:
            yield Problem(entry, f"{quoted(at)} is outside the zone of {quoted(name)}, which is {zone!r}.")
        elif taken.setdefault(hex_, name) != name:
            yield Problem(entry, f"{quoted(at)} already holds {quoted(taken[hex_])}.")
    for name in host.units:
        if name not in host.deployment:
            yield Problem((*key, "deployment"), f"{quoted(name)} has no hex to start in.")
