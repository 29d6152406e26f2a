"""Looking up the rules."""

import pytest

import scenarios
from engine.game import Refusal
from renders.lookup import look_up
from renders.presenter import presenter

BOOK = presenter("ancients").topics(scenarios.load("amnias-river"))


@pytest.mark.parametrize(
    ("wanted", "name"),
    [
        (" line  COMMAND", "Line Command"),
        ("li", "Light infantry"),
        ("scythed", "Scythed chariots"),
        ("Archelaus", "Eastern command"),
    ],
)
def test_an_entry_is_found_by_name_by_a_counter_s_letters_or_by_a_word(wanted, name):
    assert look_up(wanted, BOOK).name == name


@pytest.mark.parametrize(
    ("wanted", "words"),
    [
        ("light", "Light cavalry, Light infantry or Order Light Troops"),
        ("elefants", "Did you mean"),
        ("(*", "no entry"),
    ],
)
def test_anything_else_is_refused_with_a_way_forward(wanted, words):
    with pytest.raises(Refusal, match=words):
        look_up(wanted, BOOK)
