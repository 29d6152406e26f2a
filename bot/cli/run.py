"""``hexarch run``: referee a script that gives both sides' orders."""

import json
import re
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from bot.cli.battle import checked, save_map, side_named
from bot.cli.chronicle import Chronicle
from bot.cli.console import OK, REFUSED, Unusable, read_file, say, say_plain, warn
from bot.match import Match, split_orders
from bot.record import mix
from engine.dice import BadDice, Dice, LoadedDice
from engine.game import SIDES, Event, Game, Refusal
from engine.spelling import counted, listed, slug
from renders.presenter import presenter
from scenarios.reading import text_of

MAX_SCRIPT_BYTES = 1_000_000


class Stage(NamedTuple):
    """Events that became final, and the position that they led to."""

    game: Game[Any]
    events: list[Event]


class Refused(NamedTuple):
    line: int
    reason: str


class Run(NamedTuple):
    match: Match
    """As it stood before any refused line."""
    stages: list[Stage]
    refused: Refused | None = None


def run(arguments: Namespace) -> int:
    scenario, script = checked(arguments).scenario, _script(arguments.script)
    dice = _dice(arguments.seed, arguments.dice)
    try:
        match = Match.start(scenario, dice)
    except BadDice as error:
        raise Unusable(f"--dice, in the set-up: {error}") from None
    chronicle = Chronicle(match.game.turn)
    match, stages, refused = follow(match, script)
    latest, drafted = match.drafted(*SIDES)
    for game, events in stages:
        if chronicle.add(game, events) and not arguments.json:
            _tell(game, chronicle.previous)
    unfinished = chronicle.events + drafted
    if arguments.map:
        save_map(arguments.map, latest, unfinished or chronicle.previous)
    if arguments.json:
        print(json.dumps(_result(latest, match.dice, refused)))
    else:
        _tell(latest, unfinished)
        _tell_position(latest, match.dice)
        if refused:
            warn(f"Line {refused.line} is refused: {refused.reason}")
    return REFUSED if refused else OK


def follow(match: Match, script: str) -> Run:
    """Take the script's lines as far as the first that is refused, which is void as a whole."""
    stages: list[Stage] = []
    for number, line in enumerate(script.split("\n"), start=1):
        if not (text := line.partition("#")[0].strip()):
            continue
        trial = match.copy()
        try:
            stages += list(_take(trial, text))
        except Refusal as refusal:
            return Run(match, stages, Refused(number, str(refusal)))
        except BadDice as error:
            raise Unusable(f"--dice, at line {number} of the script: {error}") from None
        match = trial
    return Run(match, stages)


def _take(match: Match, line: str) -> Iterator[Stage]:
    scenario = match.game.scenario
    name, *rest = re.split("[:：]", line, maxsplit=1)
    if not rest:
        starts = listed([f"'{side}:'" for side in scenario.side_ids], "or")
        raise Refusal(f"A line starts with the side that gives the order: {starts}.")
    side = side_named(scenario, name)
    for order in split_orders(rest[0]):
        if commit := match.give(side, order):
            yield Stage(match.game.view(None), commit.events)


def _script(path: Path) -> str:
    try:
        return text_of(read_file(path, MAX_SCRIPT_BYTES))
    except UnicodeDecodeError:
        raise Unusable(f"{path} is not UTF-8 text. Save it as UTF-8.") from None


def _dice(seed: int, given: str | None) -> Dice:
    key = mix(str(seed), [])
    if given is None:
        return Dice(key)
    return LoadedDice(key, rolls=tuple(slug(face) for face in re.findall(r"[^\s,|]+", given)))


def _dice_left(dice: Dice) -> int:
    return len(dice.rolls) if isinstance(dice, LoadedDice) else 0


def _result(game: Game[Any], dice: Dice, refused: Refused | None) -> dict[str, Any]:
    ids, winner = game.scenario.side_ids, None
    if outcome := game.outcome():
        winner = "draw" if outcome.winner is None else ids[outcome.winner]
    return {
        "refused": refused and refused._asdict(),
        "waiting_for": [ids[side] for side in game.waiting_for()],
        "winner": winner,
        "dice_left": _dice_left(dice),
        **game.summary(),
    }


def _tell(game: Game[Any], events: list[Event]) -> None:
    if events:
        words, view = presenter(game.scenario.rules), game.view(None)
        say(words.headline(view, events), *words.report(view, events))
        print()


def _tell_position(game: Game[Any], dice: Dice) -> None:
    say_plain(presenter(game.scenario.rules).board_text(game.view(None)))
    if outcome := game.outcome():
        say_plain(outcome.reason)
    else:
        say_plain(f"Waiting for {listed(map(game.scenario.side_name, game.waiting_for()))}.")
    if left := _dice_left(dice):
        print(f"Not rolled: {counted(left, 'die', 'dice')}.")
