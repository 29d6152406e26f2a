"""Users' text stays text."""

import pytest

from renders.markdown import escape, plain
from tests.renders.ancients.table import battle


@pytest.mark.parametrize("live", ["@everyone", "<@1>", "https://a.example", "Discord.gg/x", "**a**", "[a](b)", "||a||"])
def test_escaped_text_is_no_longer_markup_but_reads_the_same(live):
    assert live not in escape(live)
    assert plain(escape(live)) == live


def test_a_name_cannot_turn_round_the_line_that_it_stands_in():
    scenario = battle('auxilia = [{ at = "C7", name = "Rom\u202ee" }]', 'auxilia = ["G7"]')
    assert scenario.army(0).units["auxilia"][0].name == "Rome"
