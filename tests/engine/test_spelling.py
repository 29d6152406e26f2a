"""Words as people type them, and the examples in the engine's docstrings."""

import doctest
import pkgutil
from importlib import import_module

import pytest

import engine
from engine.spelling import counted, did_you_mean, listed, quoted, slug


@pytest.mark.parametrize("typed", ["Light Bow", "light_bow", "LIGHT – BOW ", "ｌｉｇｈｔ\u00a0ｂｏｗ"])
def test_case_gaps_and_dashes_do_not_change_an_id(typed):
    assert slug(typed) == "light-bow"


def test_only_a_close_word_is_suggested():
    assert did_you_mean("Forrest", ["forest", "ford"]) == " Did you mean 'forest'?"
    assert did_you_mean("volcano", ["forest", "ford"]) == ""


def test_a_long_text_is_cut_before_it_is_repeated():
    assert quoted("x" * 500) == repr("x" * 39 + "…")


def test_lists_and_counts_read_well_with_one_item_or_none():
    assert (listed([]), listed(["A1"]), counted(1, "flag"), counted(0, "flag")) == ("", "A1", "1 flag", "0 flags")


def test_the_examples_in_the_engines_docstrings_hold():
    modules = [import_module(found.name) for found in pkgutil.walk_packages(engine.__path__, "engine.")]
    results = [doctest.testmod(module) for module in modules]
    assert sum(result.attempted for result in results)
    assert not sum(result.failed for result in results)
