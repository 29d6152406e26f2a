"""What the commands that stage a battle have in common."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import scenarios
from bot.cli.console import Unusable, write_file
from engine.game import Event, Game, Refusal, Side
from engine.scenario import Scenario
from engine.spelling import listed, quoted
from renders.presenter import presenter
from renders.scene import Scene


def checked(arguments: Namespace) -> scenarios.Checked:
    """The battle that the ``scenario`` and ``--option`` arguments name."""
    try:
        return scenarios.check_file(arguments.scenario, arguments.option)
    except scenarios.ScenarioError as error:
        raise Unusable(f"{arguments.scenario} cannot be played.\n{error}") from None


def side_named(scenario: Scenario, name: str) -> Side:
    if (side := scenario.side_named(name)) is not None:
        return side
    raise Refusal(f"{quoted(name.strip())} is not a side. The sides are {listed(scenario.side_ids)}.")


def save_map(path: Path, game: Game[Any], events: Sequence[Event] = ()) -> None:
    """Draw the map as a spectator sees it."""
    save_scene(path, presenter(game.scenario.rules).scene(game.view(None), events))


def save_scene(path: Path, scene: Scene) -> None:
    from renders.pictures import map_png  # Pillow is slow to import, and most runs draw nothing.

    write_file(path, map_png(scene))
