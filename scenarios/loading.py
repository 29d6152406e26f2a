"""Where scenarios come from: the built-in battles, files, uploads and stored games."""

import re
from collections.abc import Callable, Iterable
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from engine.scenario import Problem, Scenario
from engine.spelling import did_you_mean, listed, quoted, slug
from scenarios.checking import build
from scenarios.errors import ScenarioError, unusable
from scenarios.layers import Finder, resolve, with_option
from scenarios.options import chosen, description, options_of
from scenarios.reading import MAX_BYTES, tree_of
from scenarios.reasons import MAX_PROBLEMS
from scenarios.tree import Node

BATTLES = Path(__file__).with_name("battles")
ID = re.compile(r"[\w-]{1,100}")

Shelf: TypeAlias = Callable[[str], bytes | None]
"""Gives a server's own upload by its id."""


class Listing(NamedTuple):
    id: str
    title: str
    rules: str
    options: dict[str, str]
    """Descriptions by id."""


class Checked(NamedTuple):
    scenario: Scenario
    options: dict[str, str]
    """The description of every option that it offers, by id."""
    warnings: list[Problem]


def _no_shelf(id_: str) -> None:
    return None


@cache
def _battles() -> dict[str, Path]:
    return dict(sorted((path.stem, path) for path in BATTLES.glob("*.toml")))


def source(id_: str) -> bytes:
    """The file of a built-in battle. The id is never taken as a path."""
    return _on_shelf(_no_shelf, id_)


def built_in() -> list[Listing]:
    return [_listing(id_) for id_ in _battles()]


@cache
def _listing(id_: str) -> Listing:
    tree = resolve(source(id_), source, [])
    options = {name: description(option) for name, option in options_of(tree, []).items()}
    return Listing(id_, tree.table["title"].value, tree.table["rules"].value, options)


def check(data: bytes, options: Iterable[str] = (), *, shelf: Shelf = _no_shelf) -> Checked:
    """Check an upload, with each of its options. It may extend a built-in battle or one on the shelf.

    :raises ScenarioError: with every problem found.
    """
    return _checked(data, options, partial(_on_shelf, shelf))


def check_file(id_or_path: str | Path, options: Iterable[str] = ()) -> Checked:
    """Check a built-in battle, or a file, which may also extend a file beside it.

    .. warning:: This reads any path. For what a Discord user names, use :func:`source`.
    """
    name, path = str(id_or_path), Path(id_or_path)
    if ID.fullmatch(slug(name)) and (slug(name) in _battles() or not path.is_file()):
        return check(source(name), options)
    return _checked(_file(path), options, partial(_beside, path))


def parse(data: bytes, options: Iterable[str] = (), *, shelf: Shelf = _no_shelf) -> Scenario:
    """The scenario that :func:`check` finds."""
    return check(data, options, shelf=shelf).scenario


def load(id_or_path: str | Path, options: Iterable[str] = ()) -> Scenario:
    """The scenario that :func:`check_file` finds."""
    return check_file(id_or_path, options).scenario


def restore(dumped: dict[str, Any]) -> Scenario:
    """The scenario that :meth:`Scenario.dump` described."""
    problems: list[Problem] = []
    return _playable(build(tree_of(dumped, problems), problems), problems)


def _on_shelf(shelf: Shelf, name: str) -> bytes:
    id_ = slug(name)
    if id_ in _battles():
        return _battles()[id_].read_bytes()
    if ID.fullmatch(id_) and (data := shelf(id_)) is not None:
        return data
    hint = did_you_mean(id_, _battles()) or f" The built-in ones are {listed(_battles())}."
    raise unusable(f"There is no scenario {quoted(name)}.{hint}")


def _beside(path: Path, name: str) -> bytes:
    if name != Path(name).name:
        raise unusable("Only a built-in battle or a file in the same folder can be.")
    files = {slug(file.name): file for file in sorted(path.parent.glob("*.toml"))}
    if file := files.get(slug(name)):
        return _file(file)
    return _on_shelf(lambda id_: _file(files[f"{id_}.toml"]) if f"{id_}.toml" in files else None, name)


def _file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise unusable(f"Cannot read {path}: {error.strerror}.") from None


def _checked(data: bytes, names: Iterable[str], find: Finder) -> Checked:
    problems: list[Problem] = []
    tree = resolve(data, find, problems)
    options = options_of(tree, problems)
    wanted = chosen(options, names, problems)
    tree = tree.without("options")
    scenario = build(tree, problems)
    for name, option in options.items():
        if wanted != [name]:
            # An inherited option may not fit a new set-up, which is no reason to refuse the rest.
            _try_options(tree, {name: option}, problems, warning=bool(option.origin))
    if wanted:
        scenario = _try_options(tree, {name: options[name] for name in wanted}, problems)
    descriptions = {name: description(option) for name, option in options.items()}
    return Checked(_playable(scenario, problems), descriptions, problems)


def _try_options(
    tree: Node, options: dict[str, Node], problems: list[Problem], *, warning: bool = False
) -> Scenario | None:
    """Build the battle with these options, and add the problems that only they cause."""
    if sum(not problem.warning for problem in problems) > MAX_PROBLEMS:
        return None
    found: list[Problem] = []
    for option in options.values():
        tree = with_option(tree, option, found)
    scenario = build(tree, found)
    known, when = set(problems), f"With the option {listed(map(quoted, options))}: "
    problems += [Problem(p.key, when + p.reason, p.warning or warning) for p in found if p not in known]
    return scenario


def _playable(scenario: Scenario | None, problems: list[Problem]) -> Scenario:
    if scenario and all(problem.warning for problem in problems):
        return scenario
    problems = sorted(problems, key=lambda problem: problem.warning)
    if len(problems) > MAX_PROBLEMS:
        problems[MAX_PROBLEMS:] = [Problem((), f"Only the first {MAX_PROBLEMS} problems are shown.")]
    raise ScenarioError(problems)
