"""Every command's arguments. Each names its function as ``module:function``."""

from argparse import Action, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

from engine.spelling import did_you_mean, listed, quoted, slug

MAX_GAMES = 100_000
DEFAULT_BATTLE = "amnias-river"


def _count(most: int) -> Callable[[str], int]:
    def count(text: str) -> int:
        if not 1 <= int(text) <= most:
            raise ArgumentTypeError(f"give a number from 1 to {most:,}")
        return int(text)

    return count


def _level(text: str) -> str:
    from engine.players import LEVELS

    levels = ("random", *LEVELS)
    if slug(text) not in levels:
        raise ArgumentTypeError(f"{quoted(text)} is not {listed(levels, 'or')}.{did_you_mean(text, levels)}")
    return slug(text)


def _two_levels(text: str) -> list[str]:
    if text.count(",") != 1:
        raise ArgumentTypeError("give two players with a comma between them, as in normal,easy")
    return [_level(part) for part in text.split(",")]


class _Version(Action):
    def __call__(self, parser: ArgumentParser, namespace: Namespace, *_: Any, **__: Any) -> None:
        from importlib.metadata import version

        print("hexarch", version("hexarch"))
        parser.exit()


def parser() -> ArgumentParser:
    top = ArgumentParser(
        prog="hexarch",
        description="Referees ancient battles on a hex map, in Discord or in the terminal.",
        epilog="To try it with no Discord token: hexarch play lechaeum",
    )
    top.add_argument("--version", action=_Version, nargs=0, help="show the release and exit")
    commands = top.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(name: str, function: str, text: str) -> ArgumentParser:
        added = commands.add_parser(name, help=text, description=f"{text[0].upper()}{text[1:]}.")
        added.set_defaults(command=function)
        return added

    command("serve", "hosting:serve", "run the Discord bot, with the token in DISCORD_TOKEN")
    _play(command("play", "play:play", "play a battle in the terminal"))
    _run(command("run", "run:run", "referee a script of 'side: order' lines"))
    _simulate(command("simulate", "simulate:simulate", "let the computer play itself"))
    _json(command("scenarios", "authoring:list_scenarios", "list the built-in battles"))

    check = command("check", "authoring:check", "report every problem in a scenario file")
    _battle(check, metavar="FILE")
    check.add_argument("--map", type=Path, metavar="FILE", help="draw the set-up in this PNG file")
    command("schema", "authoring:schema", "print the JSON Schema of scenario files, for editors")

    verify = command("verify", "verify:verify", "check the dice and cards of a finished game")
    verify.add_argument("record", type=Path, metavar="RECORD", help="the file from the game's last post")

    backup = command("backup", "hosting:backup", "copy the database to a file, even while the bot runs")
    backup.add_argument("file", type=Path, metavar="FILE", help="a new SQLite file")
    copy = command("copy", "hosting:copy", "copy a database into an empty one, to move or restore it")
    copy.add_argument("source", metavar="FROM", help="a URL in the form of DATABASE_URL")
    copy.add_argument("target", metavar="TO", help="another")
    command("health", "hosting:health", "exit with 0 if the bot on this machine is connected, else 1")
    return top


def _battle(command: ArgumentParser, metavar: str = "SCENARIO", **optional: Any) -> None:
    command.add_argument("scenario", metavar=metavar, help="a built-in battle's id, or a file", **optional)
    command.add_argument(
        "--option", action="append", default=[], metavar="NAME", help="switch on an option; may be repeated"
    )


def _json(command: ArgumentParser) -> None:
    command.add_argument("--json", action="store_true", help="print JSON")


def _play(play: ArgumentParser) -> None:
    _battle(play, nargs="?", default=DEFAULT_BATTLE)
    play.add_argument("--side", help="your side (default: the one that moves first)")
    against = play.add_mutually_exclusive_group()
    against.add_argument(
        "--level", type=_level, default="normal", help="the computer: random, easy, normal (default) or hard"
    )
    against.add_argument("--two-players", action="store_true", help="two people share the keyboard")
    play.add_argument("--ask", action="store_true", help="ask me when I defend, in place of standing orders")
    play.add_argument("--seed", type=int, metavar="N", help="fixes the cards and dice (default: by chance)")
    play.add_argument("--map", type=Path, metavar="FILE", help="the PNG to keep current (default: in a cache)")
    play.add_argument("--record", type=Path, metavar="FILE", help="write the game's record here at its end")


def _run(run: ArgumentParser) -> None:
    _battle(run)
    run.add_argument("script", type=Path, metavar="SCRIPT", help="a text file, or - for standard input")
    run.add_argument("--seed", type=int, default=0, metavar="N", help="fixes the cards and dice (default: 0)")
    run.add_argument("--dice", metavar='"FACE ..."', help="every roll in order; numbers for ordinary dice")
    run.add_argument("--map", type=Path, metavar="FILE", help="draw the last position in this PNG file")
    _json(run)


def _simulate(simulate: ArgumentParser) -> None:
    _battle(simulate)
    add = simulate.add_argument
    add("--games", type=_count(MAX_GAMES), default=20, metavar="N", help="how many (default: 20)")
    add(
        "--players",
        type=_two_levels,
        default="normal,normal",
        metavar="A,B",
        help="each of random, easy, normal or hard; A has the side that moves first (default: normal,normal)",
    )
    add("--seed", type=int, default=0, metavar="N", help="fixes every game (default: 0)")
    add("--jobs", type=_count(60), metavar="N", help="processes to use (default: one for each core)")
    add("--maps", type=Path, metavar="DIR", help="save each map that the bot would post")
    _json(simulate)
