"""Hands of cards, and the legend."""

import pytest

from renders.pictures import hand_png, legend_png
from renders.scene import CardFace
from tests.renders.paint.scenes import opened, unit

EMBLEMS = (
    "order-light-troops order-medium-troops order-heavy-troops order-mounted-troops clash-of-shields counter-attack"
    " darken-the-sky double-time first-strike i-am-spartacus line-command move-fire-move mounted-charge rally new"
)


def test_every_card_has_a_drawing_of_its_own():
    cards = [CardFace("", "", "tactic", emblem) for emblem in EMBLEMS.split()]
    cards += [CardFace("", "", "leadership", f"inspired-{name}") for name in ("left", "center", "right", "any")]
    cards += [CardFace("", "", "section", sections=counts) for counts in ((2, 0, 0), (3, 0, 0), (0, 0, 2), (1, 1, 1))]
    assert len({hand_png([card]) for card in cards}) == len(cards)


@pytest.mark.parametrize("count", [0, 1, 2, 5, 7, 12])
def test_a_hand_is_never_more_than_four_cards_wide(count):
    width, height = opened(hand_png([CardFace("Rally", "Roll.", "tactic", "rally")] * count)).size
    assert width // 400 <= 4
    assert (width // 400) * (height // 500) >= count


def test_a_card_shows_its_note():
    assert len({hand_png([CardFace("Rally", "Roll.", "tactic", note=note)]) for note in ("", "1 unit", "2 units")}) == 3


def test_a_legend_shows_each_counter_and_its_name():
    legends = [[], [(unit(), "Hoplites")], [(unit(), "Levy " * 90)], [(unit(figure="camel"), "Hoplites")]]
    assert len(set(map(legend_png, legends))) == len(legends)
