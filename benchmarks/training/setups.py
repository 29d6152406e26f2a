"""Battles made up for practice, so that what is learnt belongs to the game and to no one set-up."""

from random import Random

import scenarios
from engine.ancients.board import GRID
from engine.ancients.units import PROFILES
from engine.scenario import Scenario

SHIPPED = ("amnias-river", "cannae", "carrhae", "cynoscephalae", "gaugamela", "marathon", "thames")
"""Lechaeum, Trebia and Zama are left out, to show how the computer plays what it has never seen."""
SHIPPED_SHARE = 0.3
SKIRMISH_SHARE = 0.2
"""Of the rest. These teach it what no pitched battle does: the least of armies, and hands of any size."""

LINE = {"medium-infantry": 5, "heavy-infantry": 4, "auxilia": 4, "warriors": 3, "elephant": 1, "light-bow": 1}
SCREEN = {"light-infantry": 8, "light-bow": 4, "light-sling": 3, "auxilia": 3, "elephant": 2, "war-machine": 1}
WINGS = {
    "medium-cavalry": 10, "light-cavalry": 8, "heavy-cavalry": 5, "light-bow-cavalry": 3, "auxilia": 3,
    "cataphract-cavalry": 1, "heavy-chariot": 2, "barbarian-chariot": 2, "camel": 1, "elephant": 2,
}  # fmt: skip
TERRAIN = ("hill", "hill", "hill", "forest", "forest", "broken-ground", "ford", "steep-hill", "camp")


def practice_battle(rng: Random) -> Scenario:
    if rng.random() < SHIPPED_SHARE:
        return scenarios.load(rng.choice(SHIPPED))
    skirmish, size = rng.random() < SKIRMISH_SHARE, max(rng.randint(3, 17), rng.randint(3, 12))
    banners = rng.randint(1, 5) if skirmish else max(round(size * rng.uniform(0.4, 0.6)), min(size - 1, 3))
    lines = ["format = 1", 'title = "Practice"', 'rules = "ancients"', f"banners = {banners}"]
    lines.append(f'first = "{rng.choice(["bottom", "top"])}"')
    taken: set[str] = set()
    for edge in ("bottom", "top"):
        lines += [f"[sides.{edge}]", f'edge = "{edge}"']
        lines += _stragglers(rng, edge, taken) if skirmish else _army(rng, edge, size + rng.randint(-1, 1), taken)
    lines += ["[terrain]", *(f"{kind} = {names}" for kind, names in _terrain(rng, taken).items())]
    return scenarios.parse("\n".join(lines).encode())


def _terrain(rng: Random, taken: set[str]) -> dict[str, list[str]]:
    """Some patches of a few hexes each."""
    kinds: dict[str, str] = {}
    for at in rng.sample([*GRID.names], rng.choice([0, 0, 2, 4, 7])):
        kind = rng.choice(TERRAIN)
        for _ in range(rng.randint(1, 4)):
            if kind == "hill" or GRID.names[at] not in taken:
                kinds[GRID.names[at]] = kind
            at = rng.choice(GRID.neighbours[at])
    return {kind: [name for name in kinds if kinds[name] == kind] for kind in kinds.values()}


def _army(rng: Random, edge: str, size: int, taken: set[str]) -> list[str]:
    """A line of foot with a screen before it, wings beside it and a reserve behind."""
    depth, width = rng.choice([1, 2, 2, 2]), rng.randint(size // 3 + 1, min(size // 2 + 1, 8))
    left = rng.randint(6, 7) - width // 2 + rng.randint(-1, 1)
    line, screen, wings = (rng.choices(list(mix), list(mix.values()), k=3) for mix in (LINE, SCREEN, WINGS))
    posts = [(line, depth, left + step) for step in range(width)]
    extras = [(screen, depth + 1, left + step) for step in range(width)]
    extras += [(line, depth - 1, left + step) for step in range(0, width, 2)]
    extras += [(wings, depth + rng.randint(-1, 1), left + step) for step in (-3, -2, -1, width, width + 1, width + 2)]
    units: dict[str, list[str]] = {}
    placed = []
    for types, row, number in posts + rng.sample(extras, min(size - width, len(extras))):
        name = f"{'ABCDEFGHI'[row if edge == 'bottom' else 8 - row]}{number}"
        if GRID.find(name) is not None and name not in taken:
            taken.add(name)
            units.setdefault(rng.choice(types), []).append(f'"{name}"')
            placed += [name] * (types is not screen)
    return _side(edge, rng.randint(4, 6), rng.sample(placed, min(rng.randint(1, 3), size // 4)), units)


def _stragglers(rng: Random, edge: str, taken: set[str]) -> list[str]:
    """A few units of any kind, some of them worn, on or near their own half of the field."""
    rows = "BCDDEE" if edge == "bottom" else "HGFFEE"
    spots = [f"{rng.choice(rows)}{round(rng.triangular(1, 12))}" for _ in range(rng.randint(1, 5))]
    names = sorted(set(spots) - taken) or [f"{rows[0]}7"]
    taken.update(names)
    units: dict[str, list[str]] = {}
    for name in names:
        (type_,) = rng.choices([*(mix := rng.choice([LINE, LINE, SCREEN, WINGS]))], [*mix.values()])
        lost = rng.randrange(PROFILES[type_].blocks) * (rng.random() < 0.5)
        units.setdefault(type_, []).append(f'{{ at = "{name}", lost = {lost} }}')
    return _side(edge, rng.randint(1, 8), rng.sample(names, rng.random() < 0.3), units)


def _side(edge: str, cards: int, led: list[str], units: dict[str, list[str]]) -> list[str]:
    leaders = ", ".join(f'{edge}{number} = "{at}"' for number, at in enumerate(led))
    listed = [f"{type_} = [{', '.join(each)}]" for type_, each in units.items()]
    return [f"cards = {cards}", f"leaders = {{ {leaders} }}", f"[sides.{edge}.units]", *listed]
