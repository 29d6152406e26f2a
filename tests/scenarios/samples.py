"""A small battle for the loader's and the command line's tests."""

import pytest

import scenarios

SKIRMISH = """\
format = 1
title = "A Skirmish"
rules = "ancients"
first = "rome"
banners = 2

[terrain]
hill = ["E2", "E3"]

[sides.rome]
edge = "bottom"
cards = 4
hand = ["order-two-center", "line-command"]
leaders = { Scipio = "C8" }

[sides.rome.units]
heavy-infantry = ["C7", { at = "C8", lost = 2, name = "Triarii" }]
medium-cavalry = ["D7"]

[sides.gaul]
edge = "top"
cards = 4
hand = ["order-two-center"]

[sides.gaul.units]
medium-infantry = ["E7", "G7"]
auxilia = ["G5"]
"""


def edited(*changes, text=SKIRMISH):
    """The text with each (old, new) pair replaced."""
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    return text


def parsed(text, options=(), **shelf):
    return scenarios.parse(text.encode(), options, shelf=lambda id_: shelf[id_].encode() if id_ in shelf else None)


def errors(text, options=(), **shelf):
    """The lines that the author would read, less the warnings."""
    with pytest.raises(scenarios.ScenarioError) as caught:
        parsed(text, options, **shelf)
    return [scenarios.describe(problem) for problem in caught.value.problems if not problem.warning]
