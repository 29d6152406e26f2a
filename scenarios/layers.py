"""Laying one tree over another: ``extends`` replaces, and an option adds."""

from collections.abc import Callable
from typing import TypeAlias

from engine.scenario import Problem
from engine.spelling import did_you_mean, quoted
from scenarios.errors import ScenarioError, describe
from scenarios.reading import read
from scenarios.tree import ID_TABLES, Node

MAX_BASES = 8

Finder: TypeAlias = Callable[[str], bytes]
"""Gives the file that ``extends`` names, or raises a ScenarioError that says why there is none."""

Merge: TypeAlias = Callable[[Node, Node], Node]


def resolve(data: bytes, find: Finder, problems: list[Problem]) -> Node:
    """A file's tree, with all that it extends merged in."""
    files, trees = [data], [read(data, problems)]
    while link := trees[-1].table.get("extends"):
        name = link.value
        if not isinstance(name, str):
            raise ScenarioError([*problems, link.problem("This must be one scenario's id, in quotes.")])
        if len(files) > MAX_BASES:
            raise ScenarioError([link.problem(f"A chain of extends may have at most {MAX_BASES} links.")])
        try:
            files.append(find(name))
            trees.append(read(files[-1], problems, origin=quoted(name)))
        except ScenarioError as error:
            reason = f"{quoted(name)} cannot be extended. {describe(error.problems[0])}"
            raise ScenarioError([*problems, link.problem(reason)]) from None
        if files[-1] in files[:-1]:
            raise ScenarioError([link.problem(f"This makes a cycle: {quoted(name)} would extend itself.")])
    merged = Node({})
    for tree in reversed(trees):
        merged = _laid_over(merged, tree.without("extends"), _replaced, problems)
    return merged


def with_option(tree: Node, option: Node, problems: list[Problem]) -> Node:
    return _laid_over(tree, tree.holding(option.without("description").value), _added, problems)


def _laid_over(base: Node, top: Node, merge: Merge, problems: list[Problem]) -> Node:
    entries = dict(base.table)
    for name, node in top.table.items():
        below = entries.get(name)
        if name in ID_TABLES and isinstance(node.value, dict):
            merge_entry = _by_key(merge) if name == "sides" else merge
            entries[name] = _by_id(below or Node({}), node, merge_entry, problems)
        else:
            entries[name] = merge(below, node) if below else node
    return top.holding(entries)


def _by_id(base: Node, top: Node, merge: Merge, problems: list[Problem]) -> Node:
    dropped = [name for name, node in top.table.items() if node.value is False]
    for name in dropped:
        if name not in base.table:
            reason = f"There is no {quoted(name)} to drop.{did_you_mean(name, list(base.table)[:200])}"
            problems.append(top.table[name].problem(reason))
    return _by_key(merge)(base, top).without(*dropped)


def _by_key(merge: Merge) -> Merge:
    """The merge of two tables that uses *merge* for the keys that both have."""

    def merge_tables(base: Node, top: Node) -> Node:
        if not isinstance(top.value, dict):
            return top
        below = base.table
        return top.holding(below | {k: merge(below[k], v) if k in below else v for k, v in top.table.items()})

    return merge_tables


def _replaced(base: Node, top: Node) -> Node:
    return top


def _added(base: Node, top: Node) -> Node:
    if isinstance(base.value, list) or isinstance(top.value, list):
        # As everywhere in a file, a lone value stands for a list of one.
        return top.holding([n for x in (base, top) for n in (x.value if isinstance(x.value, list) else [x])])
    return _by_key(_added)(base, top)
