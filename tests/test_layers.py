"""Imports point one way."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
OUTSIDE = ("discord", "sqlmodel", "sqlalchemy")
RULE_SETS = ("engine.ancients", "engine.warfare", "renders.ancients", "renders.warfare")

FORBIDDEN = {
    "engine": ("bot", "renders", "scenarios", "PIL", "pathlib", "time", "datetime", *OUTSIDE),
    "engine/ancients": ("engine.warfare",),
    "engine/warfare": ("engine.ancients",),
    "scenarios": ("bot", "renders", *OUTSIDE),
    "renders": ("bot", "scenarios", *OUTSIDE),
    "renders/paint": RULE_SETS,
    "bot": RULE_SETS,
    "bot/referee": ("discord", "bot.discord", "bot.cli"),
    "bot/store": ("discord", "bot.discord", "bot.cli", "bot.referee"),
    "bot/discord": ("sqlmodel", "sqlalchemy", "bot.cli"),
}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize(("folder", "forbidden"), FORBIDDEN.items(), ids=FORBIDDEN)
def test_a_layer_imports_nothing_above_it(folder, forbidden):
    found = [(path.name, name) for path in (ROOT / folder).rglob("*.py") for name in imports(path)]
    assert found
    assert [each for each in found if f"{each[1]}.".startswith(tuple(f"{name}." for name in forbidden))] == []
