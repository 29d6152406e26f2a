"""The README and the pages under docs/ are true: their links lead somewhere, and their examples run."""

import re
import shlex
import tomllib
from pathlib import Path

import pytest
from discord.app_commands import Command, Group

import scenarios
from bot.cli.arguments import parser
from bot.cli.run import follow
from bot.discord import commands, learning
from bot.match import Match
from engine.ancients.cards import CARDS
from engine.ancients.units import PROFILES, UNITS
from engine.dice import LoadedDice
from renders.ancients.presenter import PRESENTER
from tests.bot.cli.conftest import hexarch  # noqa: F401
from tests.bot.discord.conftest import _fast_settle, painting, server  # noqa: F401
from tests.renders.ancients.table import NORTH, SOUTH, Table, battle
from tests.scenarios.samples import edited

# ruff: noqa: F811  (The fixtures of both faces are used here.)

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path for path in (ROOT / "README.md", ROOT / "CHANGELOG.md", *(ROOT / "docs").glob("*.md"))}
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
SLASH = {
    command.qualified_name: command
    for top in commands.ALL
    for command in (top.walk_commands() if isinstance(top, Group) else [top])
    if isinstance(command, Command)
}
NO_LOSS = "light " * 40
DRILL = """
format = 1
title = "A Drill"
rules = "ancients"
first = "rome"
banners = 2
sides.rome = { edge = "bottom", cards = 4, hand = "order-two-center", units = { auxilia = ["C6", "C7"] } }
sides.gaul = { edge = "top", cards = 4, units = { auxilia = ["F6", "I1"] } }
"""

every_page = pytest.mark.parametrize("page", PAGES)


def text(page):
    return PAGES[page].read_text(encoding="utf-8")


def blocks(page, language=""):
    return [body for kind, body in BLOCK.findall(text(page)) if kind == language]


def code(page):
    """Each line of each block, and each span of code in the prose."""
    lines = [line for _, body in BLOCK.findall(text(page)) for line in body.splitlines()]
    return lines + [" ".join(span.split()) for span in re.findall(r"`([^`]+)`", BLOCK.sub("", text(page)))]


def anchors(path):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", path.read_text(encoding="utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@every_page
def test_each_link_and_each_path_leads_somewhere(page):
    for target in re.findall(r"\]\((?!https:)([^)]+)\)", text(page)):
        name, _, anchor = target.partition("#")
        path = PAGES[page].parent / name if name else PAGES[page]
        assert path.exists(), target
        assert not anchor or anchor in anchors(path), target
    for path in filter(re.compile(r"(bot|engine|renders|scenarios|tests|benchmarks)/[a-z_/.-]+").fullmatch, code(page)):
        assert (ROOT / path).exists(), path


def test_the_readme_lists_every_page():
    assert [page for page, path in PAGES.items() if page != "README.md" and f"{page})" not in text("README.md")] == []


@every_page
def test_each_command_line_is_understood(page, hexarch):
    for line in code(page):
        if found := re.match(r"(?:\$ |uv run (?:--\S+ \S+ )?)?hexarch ([a-z].*)", line):
            command, *words = shlex.split(found[1], comments=True)
            usage = hexarch(command, "--help")
            assert usage.status == 0, line
            assert all(flag in usage.out for flag in re.findall(r"--[a-z-]+", " ".join(words))), line
            if line in "".join(blocks(page, "sh")).splitlines():
                parser().parse_args([command, *words])


@every_page
def test_each_slash_command_exists_with_its_options(page):
    for line in code(page):
        if found := re.match(r"/((?:battle |scenario )?[a-z-]+)(?: (.*))?$", line):
            assert found[1] in SLASH or found[1] == "data", line  # The container's /data is a folder.
            named = re.findall(r"(?<![\w:])([a-z-]+):(?!\s)", (found[2] or "").partition("text:")[0])
            assert not named or {*named} <= {option.display_name for option in SLASH[found[1]].parameters}, line


@pytest.mark.parametrize("name", SLASH)
def test_each_slash_command_is_in_the_manual_and_in_help(name):
    assert f"`/{name}" in text("playing.md")
    assert name == "help" or re.search(rf"[`/ ]{name.split()[-1]}`", " ".join(learning.COMMANDS))


@pytest.fixture
def files(hexarch):
    """Those that the examples name."""
    Path("fort.toml").write_text("\n".join(blocks("scenarios.md", "toml")))
    Path("turn.txt").write_text(blocks("command-line.md", "text")[0])
    Path("skirmish.toml").write_text(edited(("leaders", "leeders"), ('"top"', '"tpo"')))


@pytest.mark.parametrize("page", ["README.md", "command-line.md", "scenarios.md"])
def test_each_example_of_playing_checking_and_simulating_runs(hexarch, files, page):
    lines = re.findall(r"hexarch ((?:play|check|simulate) ?.*)", "".join(blocks(page, "sh")))
    assert lines
    for line in lines:
        quickly = ["--games", "1", "--players", "easy,random"] * line.startswith("simulate")
        done = hexarch(*shlex.split(line, comments=True), *quickly)
        assert (done.status, bool(done.out)) == (0, True), line


@pytest.mark.parametrize("session", blocks("command-line.md", "console"))
def test_a_command_prints_what_the_manual_shows(hexarch, files, session):
    command, _, shown = session.partition("\n")
    done = hexarch(*command.split()[2:])
    start, cut, _ = shown.partition("...")
    assert (done.out + done.err)[: len(start) if cut else None] == start


async def test_the_examples_of_starting_a_battle_start_one(server):
    starts = blocks("playing.md")[0]
    for number, line in enumerate(starts.splitlines()):
        options = {k: server.bob if v == "@friend" else v for k, v in re.findall(r"(\w+):(\S+)", line)}
        channel = server.guild.create_text_channel(f"battle-{number}")
        await server.ann.slash("battle new", where=channel, **options)
        assert server.posts(channel)
    assert starts.splitlines()[0] in learning.START


@pytest.mark.parametrize("turn", blocks("playing.md")[1:])
async def test_the_examples_of_a_typed_turn_are_taken_whole(server, turn):
    await server.upload("drill", DRILL)
    await server.begin("drill", "rome")
    await server.ann.slash("orders", text=turn.strip().removeprefix("/orders text:"))
    assert server.to_move == [server.bob]


def test_the_turn_in_help_can_be_typed():
    table = Table(battle('heavy-infantry = ["C6", "C7"]', 'warriors = ["E6"]', hand=["order-two-center"]), NO_LOSS)
    table.give(SOUTH, re.findall("`(.*)`", PRESENTER.first_turn())[-1])
    assert table.match.game.waiting_for() == (NORTH,)


def test_the_card_games_example_turn_is_legal():
    south = 'leaders = { Scipio = "B7" }\nheavy-infantry = ["C6", "C7"]'
    north = 'medium-infantry = [{ at = "E7", lost = 3 }, "F7"]'
    table = Table(battle(south, north, hand=["order-three-center"]), f"medium {NO_LOSS}")
    table.give(SOUTH, blocks("ancients.md")[0])
    assert (table.units()["E7"], table.match.game.waiting_for()) == (4, (NORTH,))


def test_the_table_of_units_has_the_engines_figures():
    rows = [[cell.strip() for cell in line.split("|")[1:]] for line in text("ancients.md").splitlines()]
    told = {type_: row[1:8] for row in rows if len(row) == 11 for type_ in re.findall("`(.*?)`", row[0])}
    assert told.keys() == set(UNITS)
    for type_, (code_, symbol, blocks_, move, reach, dice, flag) in told.items():
        unit = PROFILES[type_]
        assert unit.code in code_.split(", ")
        figures = (symbol, int(blocks_), int(move), int(reach or 0), int(flag))
        assert figures == (unit.symbol, unit.blocks, unit.move, unit.range, unit.retreat)
        assert type_ == "elephant" or dice == f"{unit.dice} / {unit.battle_back_dice}"


def test_the_table_of_cards_adds_up_to_the_deck():
    copies = re.findall(r"^\| CARD-[STLX][^|]*\|[^|]*\| ([\d, ]+) \|", text("ancients.md"), re.MULTILINE)
    assert sum(map(int, ", ".join(copies).split(", "))) == sum(card.copies for card in CARDS.values())


def test_the_phalanx_can_be_called_as_the_page_shows():
    hand = 'hand = ["leadership-any-section", "line-command"]'
    (variant,) = blocks("amnias-river.md", "toml")
    assert not scenarios.check(variant.encode()).warnings
    scenario = scenarios.parse(variant.replace("[sides.pontus]", f"[sides.pontus]\n{hand}").encode(), ["phalanx"])
    table, pontus = Table(scenario), SOUTH
    while table.match.game.turn < 10:
        (side,) = table.match.game.waiting_for()
        view = table.match.view(side)
        orders = [view.write(side, option) for option in view.options(side)]
        spare = [order for order in orders if not re.search("call|leadership-any|line-command|rally|spartacus", order)]
        table.give(side, "end" if "end" in orders else spare[0])
    table.give(pontus, blocks("amnias-river.md")[0])
    assert {"A5", "A6", "A7", "A8", "A9"} <= {unit["at"] for unit in table.match.latest().summary()["units"]}


def test_the_written_orders_example_is_legal():
    match = Match.start(scenarios.load("kynoskephalai"), LoadedDice(b"manual", rolls=("3", "4") * 200))
    run = follow(match, blocks("warfare.md", "text")[0])
    assert (run.refused, run.match.game.turn) == (None, 2)


def test_the_changelog_has_this_release():
    assert f"## {tomllib.loads((ROOT / 'pyproject.toml').read_text())['project']['version']}" in text("CHANGELOG.md")
