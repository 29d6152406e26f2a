"""Pydantic's complaints, said plainly and pinned to the keys that the author wrote."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Annotated, Any, NamedTuple, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from engine.scenario import Key, Problem, Scenario
from engine.spelling import did_you_mean, listed, quoted
from scenarios.tree import Node

MAX_PROBLEMS = 100

KINDS = {
    "a table": ("dict_type", "mapping_type", "model_type", "model_attributes_type"),
    "a list": ("list_type", "tuple_type", "set_type", "frozen_set_type"),
    "text in quotes": ("string_type",),
    "a whole number": ("int_type", "int_parsing", "int_from_float"),
    "a number": ("float_type", "float_parsing"),
    "true or false": ("bool_type", "bool_parsing"),
}
KIND_OF = {error: kind for kind, errors in KINDS.items() for error in errors}
REASONS = {
    "missing": "This key is missing.",
    "value_error": "{error}",
    "greater_than": "This must be more than {gt}.",
    "greater_than_equal": "This must be at least {ge}.",
    "less_than": "This must be less than {lt}.",
    "less_than_equal": "This may be at most {le}.",
    "too_long": "This may have at most {max_length} entries.",
    "too_short": "This has too few entries: it needs at least {min_length}.",
    "string_too_long": "This may have at most {max_length} characters.",
    "string_too_short": "This may not be blank.",
    "string_pattern_mismatch": "An id is made of letters, digits and hyphens.",
}


class Fault(NamedTuple):
    path: Key
    """The way to it through the tree, which for a missing key goes one step beyond."""
    node: Node
    error: ErrorDetails


def faults_in(tree: Node, error: ValidationError) -> list[Fault]:
    """Pydantic's errors, less those that only say that a union's other members do not fit."""
    faults = []
    for details in error.errors(include_url=False):
        steps = details["loc"]
        if details["type"] == "missing":
            path, table = tree.follow(steps[:-1])
            faults.append(Fault((*path, steps[-1]), Node(None, (*table.key, steps[-1])), details))
        else:
            faults.append(Fault(*tree.follow(steps), details))
    entered = {f.path[:length] for f in faults for length in range(len(f.path))}
    explained = {f.path for f in faults if f.error["type"] not in KIND_OF}
    return [
        fault
        for fault in faults
        if fault.error["loc"][-1:] == ("[key]",)
        or not (fault.path in entered or (fault.error["type"] in KIND_OF and fault.path in explained))
    ]


def explain(model: type[Scenario], faults: list[Fault]) -> Iterator[Problem]:
    by_path: dict[Key, list[Fault]] = {}
    for fault in faults:
        by_path.setdefault(fault.path, []).append(fault)
    for alike in islice(by_path.values(), MAX_PROBLEMS + 1):
        if kinds := dict.fromkeys(KIND_OF[f.error["type"]] for f in alike if f.error["type"] in KIND_OF):
            reason = f"This must be {listed(kinds, 'or')}."
        else:
            reason = " ".join(dict.fromkeys(_reason(model, fault) for fault in alike))
        yield alike[0].node.problem(reason)


def _reason(model: type[Scenario], fault: Fault) -> str:
    error, context = fault.error, fault.error.get("ctx", {})
    if error["type"] == "extra_forbidden":
        keys = _keys_at(model, fault.path[:-1]) + (["extends", "options"] if len(fault.path) == 1 else [])
        hint = did_you_mean(str(fault.path[-1]), keys) or f" The keys here are {listed(keys)}."
        return "There is no such key." + (hint if keys else "")
    if error["type"] in ("literal_error", "enum"):
        choices, given = context["expected"], error["input"]
        words = choices.split("'")[1::2]
        if not isinstance(given, str):
            return f"This must be {choices}."
        if not words:
            return f"This must be {choices}, with no quotes."
        return f"This must be {choices}, not {quoted(given)}.{did_you_mean(given, words)}"
    if error["type"] in REASONS:
        return REASONS[error["type"]].format_map(context)
    return f"{error['msg']:.300}."


def _keys_at(model: type[Scenario], path: Key) -> list[str]:
    """The keys that the table at the end of a path may have."""
    kinds: list[Any] = [model]
    for step in path:
        if isinstance(step, str):
            kinds = [field for table in _tables(kinds) for field in (get_args(table)[1:] or [_fields(table).get(step)])]
    return list(dict.fromkeys(key for table in _tables(kinds) for key in _fields(table)))


def _tables(kinds: Iterable[Any]) -> Iterator[Any]:
    """The models and mappings in some annotations, looking through lists and unions."""
    for kind in kinds:
        origin = get_origin(kind)
        if origin in (dict, Mapping) or _fields(kind):
            yield kind
        else:
            yield from _tables(get_args(kind)[:1] if origin is Annotated else get_args(kind))


def _fields(kind: Any) -> dict[str, Any]:
    if not (isinstance(kind, type) and issubclass(kind, BaseModel)):
        return {}
    return {field.alias or name: field.annotation for name, field in kind.model_fields.items()}
