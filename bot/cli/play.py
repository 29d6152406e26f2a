"""``hexarch play``: a battle at the keyboard, against the computer or another person."""

import secrets
import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path
from random import Random

from platformdirs import user_cache_path

from bot import record
from bot.cli.arguments import DEFAULT_BATTLE
from bot.cli.battle import checked, side_named
from bot.cli.console import INTERRUPTED, OK, Unusable, say, say_plain, write_file
from bot.cli.seat import Quit, Resigned, Seat
from bot.cli.table import Table
from bot.match import Match
from engine.dice import Dice
from engine.game import SIDES, Refusal, Side
from engine.rulesets import computer, rule_set
from engine.scenario import Scenario

CLEAR_SCREEN = "\x1b[2J\x1b[3J\x1b[H"


def play(arguments: Namespace) -> int:
    scenario = checked(arguments).scenario
    mine = _my_side(scenario, arguments.side)
    seed = str(secrets.randbelow(10**9) if arguments.seed is None else arguments.seed)
    map_file: Path = arguments.map or user_cache_path("hexarch") / "map.png"
    computers = {} if arguments.two_players else {1 - mine: computer(scenario, arguments.level)}
    table = Table(Match.start(scenario, Dice(record.mix(seed, []))), map_file, computers, Random(seed))
    table.draw(mine)
    if arguments.record:
        write_file(arguments.record, b"")  # Better to learn of a bad path now than after the battle.
    seats = {side: Seat(table, side) for side in SIDES if side not in computers}
    if arguments.ask:
        for side in seats:
            for order in rule_set(scenario.rules).live_orders:
                table.give(side, order)
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401  (Importing it gives input() a history.)

    say_plain(f"{scenario.title}\n")
    say(*table.presenter.briefing(scenario))
    if not arguments.two_players:
        say_plain(f"\nYou command {scenario.side_name(mine)}, against the {arguments.level} computer.")
    print(f"Keep the map open; it is redrawn as you play: {map_file.resolve().as_uri()}")
    if arguments.scenario == DEFAULT_BATTLE:
        say_plain("New to the game? 'hexarch play lechaeum --level easy' is a short battle for learning.")
    say_plain("Type a choice's number, or an order. 'suggest' gives advice, 'help' the rules, and 'quit' leaves.")

    status, ending = OK, record.Ending("closing")
    try:
        ending = _battle(table, seats)
    except (Quit, EOFError, KeyboardInterrupt) as leaving:
        status = INTERRUPTED if isinstance(leaving, KeyboardInterrupt) else OK
        print("\nYou leave the field with the battle undecided.")
    print(f"This was --seed {seed}.")
    if arguments.record:
        write_file(arguments.record, record.write(scenario, seed, [], table.commits, ending))
    return status


def _my_side(scenario: Scenario, name: str | None) -> Side:
    try:
        return scenario.first_side if name is None else side_named(scenario, name)
    except Refusal as refusal:
        raise Unusable(f"--side: {refusal}") from None


def _battle(table: Table, seats: dict[Side, Seat]) -> record.Ending:
    scenario, at_keyboard = table.match.game.scenario, None
    while not (outcome := table.match.game.outcome()):
        waiting = table.match.game.waiting_for()
        side = next((side for side in waiting if side in seats), waiting[0])
        if side not in seats:
            table.think(side)
            continue
        if at_keyboard not in (None, side):
            _hand_over(table, side)
        at_keyboard = side
        try:
            seats[side].decide()
        except Resigned:
            _sum_up(table, f"{scenario.side_name(side)} resigns. {scenario.side_name(1 - side)} wins.")
            return record.Ending("resignation", 1 - side)
    table.draw(next(iter(seats)))
    verdict = "A draw." if outcome.winner is None else f"{scenario.side_name(outcome.winner)} wins."
    _sum_up(table, f"{verdict} {outcome.reason}")
    return record.Ending("played", outcome.winner)


def _sum_up(table: Table, result: str) -> None:
    say_plain(f"\n{result}")
    say(table.presenter.epilogue(table.match.view(None), [e for c in table.commits for e in c.events]))


def _hand_over(table: Table, side: Side) -> None:
    """Keep one person's hand or orders from the other."""
    if sys.stdin.isatty() and sys.stdout.isatty():
        name = table.match.game.scenario.side_name(side)
        table.draw(None)
        input(f"\nPress Enter, and pass the keyboard to {name}. ")
        print(CLEAR_SCREEN, end="")
        table.retell()
        input(f"\n{name}, press Enter when you are ready. ")
