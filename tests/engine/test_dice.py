"""Dice from a seed, and dice from a script."""

from collections import Counter
from hashlib import blake2b

import pytest

from engine.dice import BadDice, Dice, LoadedDice


def test_anyone_with_the_seed_can_work_out_any_roll():
    digest = blake2b(bytes([0] * 7 + [5]), key=b"seed", digest_size=16).digest()
    assert Dice(b"seed", used=5).roll() == int.from_bytes(digest, "big") % 6 + 1


def test_the_faces_come_up_evenly():
    dice = Dice(b"fair")
    counts = Counter(dice.roll() for _ in range(6000))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 20.5  # Chi-squared, one time in 1000.


def test_loaded_dice_fall_as_given_while_cards_still_come_from_the_seed():
    dice = LoadedDice(b"seed", rolls=("flag", "6"))
    assert dice.pick(60) == Dice(b"seed").pick(60)
    assert (dice.face(["swords", "flag"]), dice.roll()) == (1, 6)


@pytest.mark.parametrize(("rolls", "why"), [((), "ran out"), (("flag",), "needs one of: 1 2 3")])
def test_loaded_dice_that_do_not_fit_say_so(rolls, why):
    with pytest.raises(BadDice, match=why):
        LoadedDice(b"", rolls=rolls).roll()
