"""Imports point one way."""

import ast
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
OUTSIDE = ("discord", "sqlmodel", "sqlalchemy")
ANCIENTS = ("engine.ancients", "renders.ancients")
WARFARE = ("engine.warfare", "renders.warfare")
RULE_SETS = (*ANCIENTS, *WARFARE)
FORBIDDEN = {
    "engine/**/*.py": ("bot", "renders", "scenarios", "PIL", "pathlib", "time", "datetime", *OUTSIDE),
    "engine/*.py": RULE_SETS,
    "engine/ancients/**/*.py": WARFARE,
    "renders/ancients/**/*.py": WARFARE,
    "engine/warfare/**/*.py": ANCIENTS,
    "renders/warfare/**/*.py": ANCIENTS,
    "scenarios/*.py": ("bot", "renders", *RULE_SETS, *OUTSIDE),
    "renders/**/*.py": ("bot", "scenarios", *OUTSIDE),
    "renders/*.py": RULE_SETS,
    "renders/paint/*.py": RULE_SETS,
    "bot/**/*.py": RULE_SETS,
    "bot/referee/*.py": ("discord", "bot.discord", "bot.cli", "renders"),
    "bot/store/**/*.py": ("discord", "bot.discord", "bot.cli", "bot.referee"),
    "bot/discord/**/*.py": ("sqlmodel", "sqlalchemy", "bot.cli"),
}


@cache
def imports(path):
    """Each name that a file imports, anywhere in it, with its module before it."""
    names = []
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names += [f"{node.module}.{alias.name}" for alias in node.names]
    return names


def importers(files, packages):
    paths, starts = list(ROOT.glob(files)), tuple(f"{package}." for package in packages)
    assert paths
    return {path.name for path in paths for name in imports(path) if f"{name}.".startswith(starts)}


@pytest.mark.parametrize(("files", "forbidden"), FORBIDDEN.items(), ids=FORBIDDEN)
def test_a_layer_imports_nothing_above_it(files, forbidden):
    assert importers(files, [*forbidden, "benchmarks", "tests"]) == set()


def test_the_card_games_rules_meet_its_computer_only_in_the_rule_set():
    assert importers("engine/ancients/*.py", ["engine.ancients.players"]) == {"ruleset.py"}
