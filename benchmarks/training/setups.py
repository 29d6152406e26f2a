"""Battles made up for practice, so that what is learnt belongs to the game and to no one set-up."""

from random import Random

import scenarios
from engine.ancients.board import GRID
from engine.scenario import Scenario

SHIPPED = ("amnias-river", "cannae", "carrhae", "cynoscephalae", "gaugamela", "marathon", "thames")
"""Lechaeum, Trebia and Zama are left out, to show how the computer plays what it has never seen."""
SHIPPED_SHARE = 0.35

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
    size = rng.randint(3, 17)
    lines = ["format = 1", 'title = "Practice"', 'rules = "ancients"', f'first = "{rng.choice(["bottom", "top"])}"']
    lines.append(f"banners = {max(round(size * 0.45), min(size - 1, 3))}")
    taken: set[str] = set()
    for edge in ("bottom", "top"):
        lines += _army(rng, edge, size + rng.randint(-1, 1), taken)
    free = [name for name in GRID.names.values() if name not in taken]
    terrain: dict[str, list[str]] = {}
    for name in rng.sample(free, rng.choice([0, 0, 3, 6, 10])):
        terrain.setdefault(rng.choice(TERRAIN), []).append(name)
    lines += ["[terrain]", *(f"{kind} = {names}" for kind, names in terrain.items())]
    return scenarios.parse("\n".join(lines).encode())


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
            units.setdefault(rng.choice(types), []).append(name)
            placed += [name] * (types is not screen)
    leaders = ", ".join(
        f'{edge}{n} = "{at}"' for n, at in enumerate(rng.sample(placed, min(rng.randint(1, 3), size // 4)))
    )
    head = [f"[sides.{edge}]", f'edge = "{edge}"', f"cards = {rng.randint(4, 6)}", f"leaders = {{ {leaders} }}"]
    return [*head, f"[sides.{edge}.units]", *(f"{type_} = {names}" for type_, names in units.items())]
