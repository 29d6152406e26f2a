"""What every scenario offers."""

import pytest

import scenarios
from engine.scenario import shared

RENAMED = b'extends = "amnias-river"\nsides.pontus.name = "Bithynia"\nsides.bithynia.name = "King Nicomedes"'


@pytest.mark.parametrize(("typed", "side"), [("PONTUS", 0), (" king  Nicomedes", 1), ("Bithynia", 1), ("Rome", None)])
def test_a_side_is_named_by_its_id_before_its_name(typed, side):
    assert scenarios.parse(RENAMED).side_named(typed) == side


def test_the_first_side_is_the_bottom_one_unless_the_rule_set_says():
    assert [scenarios.load(id_).first_side for id_ in ("amnias-river", "kynoskephalai")] == [1, 0]


def test_a_layout_is_shared_by_one_scenario_and_not_with_an_equal_one():
    one, other, lay_out = scenarios.parse(RENAMED), scenarios.parse(RENAMED), shared(lambda scenario: object())
    assert one == other
    assert lay_out(one) is lay_out(one) is not lay_out(other)
