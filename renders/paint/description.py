"""A scene in words, for those who cannot see the picture."""

from functools import lru_cache

from engine.game import Side
from renders.paint.layout import grid_of
from renders.phrases import short
from renders.scene import Scene

LIMIT = 1024
"""The most characters that Discord takes as a picture's description."""


def describe(scene: Scene) -> str:
    """The score and every piece, in the most detail that fits."""
    score = ", ".join(
        f"{_short(tally.name)} {tally.points}" + (f" of {tally.target}" if tally.target else "")
        for tally in scene.tallies
    )
    opening = [f"Map of {_short(scene.title, 100)}", _short(scene.caption, 160), f"Score: {score}"]
    opening += [
        f"{_short(scene.tallies[objective.holder].name)} holds {_short(objective.name)}"
        for objective in scene.objectives
        if objective.holder is not None
    ]
    for detail in ("names", "codes", "count"):
        sentences = [*opening, _army(scene, 0, detail), _army(scene, 1, detail)]
        text = " ".join(f"{sentence.rstrip('.')}." for sentence in sentences if sentence)
        if len(text) <= LIMIT:
            break
    return _short(text, LIMIT)


def _army(scene: Scene, side: Side, detail: str) -> str:
    names = grid_of(scene.board.rows, scene.board.columns).names
    units = sorted((unit for unit in scene.counters if unit.side == side), key=lambda unit: unit.at)
    kinds: dict[str, list[str]] = {}
    for unit in units:
        kind = _short(unit.special) or unit.figure.replace("-", " ") if detail == "names" else unit.code
        kinds.setdefault(kind, []).append(f"{names[unit.at]} ({unit.strength})")
    parts = [f"{kind} {', '.join(places)}" for kind, places in kinds.items()]
    if detail == "count" and units:
        parts = [f"{len(units)} in all, in rows {names[units[0].at][0]} to {names[units[-1].at][0]}"]
    parts += [
        f"{_short(standard.name) or 'a leader'} at {names[standard.at]}"
        for standard in scene.standards
        if standard.side == side
    ]
    return f"Units of {_short(scene.tallies[side].name)}: {'; '.join(parts) or 'none'}"


@lru_cache(maxsize=512)
def _short(text: str, limit: int = 40) -> str:
    text = text[: 4 * limit]
    line = " ".join((text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)).split())
    return short(line, limit)
