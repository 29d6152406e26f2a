"""From a merged tree to a scenario, or to all that is wrong with it."""

from collections.abc import Iterator
from itertools import islice

from pydantic import ValidationError

from engine.rulesets import NAMES, rule_set
from engine.scenario import Key, Problem, Scenario
from engine.spelling import did_you_mean, listed, quoted, slug
from scenarios.reasons import MAX_PROBLEMS, Fault, explain, faults_in
from scenarios.tree import Node

STAND_INS = (None, 1, "unnamed")
"""What is tried in turn in place of a faulty value. None leaves it out."""


def build(tree: Node, problems: list[Problem]) -> Scenario | None:
    """The scenario, if every key is right in itself. All that is wrong is added to *problems*."""
    rules = tree.table.get("rules", Node(None, ("rules",)))
    name = slug(rules.value) if isinstance(rules.value, str) else ""
    if name not in NAMES:
        choices = listed(map(repr, NAMES), "or")
        problems.append(rules.problem(f"This must name the rule set: {choices}.{did_you_mean(name, NAMES)}"))
        return None
    model = rule_set(name).scenario
    try:
        scenario = model.model_validate(tree.plain())
    except ValidationError as error:
        faults = faults_in(tree, error)
        problems += explain(model, faults)
        if len(faults) < MAX_PROBLEMS:
            problems += _problems_of_the_rest(model, tree, faults)
        return None
    problems += _between_keys(scenario, tree)
    return scenario


def _between_keys(scenario: Scenario, tree: Node) -> Iterator[Problem]:
    for problem in islice(scenario.problems(), MAX_PROBLEMS + 1):
        yield tree.follow(problem.key)[1].problem(problem.reason, warning=problem.warning)


def _problems_of_the_rest(model: type[Scenario], tree: Node, faults: list[Fault]) -> Iterator[Problem]:
    """Check the sound keys against each other, so that one mistake does not hide the others."""
    doubted: set[Key] = set()
    for stand_in in STAND_INS:
        doubted |= {fault.node.key for fault in faults}
        tree = _patched(tree, [fault.path for fault in faults], stand_in)
        try:
            scenario = model.model_validate(tree.plain())
        except ValidationError as error:
            faults = faults_in(tree, error)
            continue
        # What is said of a doubted value, or of a table that holds one, may be only an echo.
        echoes = {key[:length] for key in doubted for length in range(len(key) + 1)}
        names = {quoted(slug(key[-1])) for key in doubted if key and isinstance(key[-1], str)}
        # So may what is said of a stand-in's neighbours, such as that the hand is larger than 'cards'.
        guessed = {fault.node.key[:-1] for fault in faults if stand_in and len(fault.path) > 1}
        for problem in _between_keys(scenario, tree):
            echo = problem.key in echoes or problem.key[:-1] in guessed
            if not (problem.warning or echo or any(name in problem.reason for name in names)):
                yield problem
        return


def _patched(node: Node, paths: list[Key], stand_in: object) -> Node:
    """The tree with the stand-in at the end of each path. In a list, the item is left out."""
    below: dict[str | int, list[Key]] = {}
    for path in filter(None, paths):
        below.setdefault(path[0], []).append(path[1:])
    if not below:
        return node
    if isinstance(node.value, list):
        items = [(item, below.get(place, [])) for place, item in enumerate(node.value)]
        return node.holding([_patched(item, rest, stand_in) for item, rest in items if () not in rest])
    entries = dict(node.table)
    for step, rest in below.items():
        name = str(step)
        if () not in rest:
            entries[name] = _patched(entries[name], rest, stand_in)
        elif stand_in is None:
            entries.pop(name, None)
        else:
            entries[name] = Node(stand_in, (*node.key, name))
    return node.holding(entries)
