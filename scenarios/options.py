"""The ``[options.NAME]`` tables: variants of a battle that players may switch on."""

from collections.abc import Iterable

from pydantic import TypeAdapter, ValidationError

from engine.scenario import Id, Problem, Prose
from engine.spelling import did_you_mean, listed, quoted, slug
from scenarios.tree import Node

MAX_OPTIONS = 20
FIXED_KEYS = ("format", "rules", "extends", "options")
"""What no option may change."""

_ID: TypeAdapter[str] = TypeAdapter(Id)
_PROSE: TypeAdapter[str] = TypeAdapter(Prose)


def options_of(tree: Node, problems: list[Problem]) -> dict[str, Node]:
    """The options that are in a shape to be tried, in the order of the file."""
    table = tree.table.get("options", Node({}))
    if not isinstance(table.value, dict) or len(table.value) > MAX_OPTIONS:
        problems.append(table.problem(f"This must be a table of at most {MAX_OPTIONS} options."))
        return {}
    options = {}
    for name, option in table.table.items():
        if not _valid(_ID, name):
            problems.append(option.problem("An option's id is at most 40 letters, digits and hyphens."))
        if not description(option):
            problems.append(option.problem("An option needs a description, of at most 4,000 characters."))
        for key in FIXED_KEYS:
            if key in option.table:
                problems.append(option.table[key].problem("An option may not change this key."))
        options[name] = option.without(*FIXED_KEYS)
    return options


def description(option: Node) -> str:
    return _valid(_PROSE, option.table.get("description", Node("")).value)


def chosen(options: dict[str, Node], names: Iterable[str], problems: list[Problem]) -> list[str]:
    """The ids that the names mean, in the file's order, so that the order of asking changes nothing."""
    wanted = [slug(name) for name in names]
    for name in wanted:
        if name not in options:
            hint = did_you_mean(name, options) or f" This battle has {listed(map(repr, options)) or 'none'}."
            problems.append(Problem((), f"There is no option {quoted(name)}.{hint}"))
    return [name for name in options if name in wanted]


def _valid(kind: TypeAdapter[str], value: object) -> str:
    try:
        return kind.validate_python(value)
    except ValidationError:
        return ""
