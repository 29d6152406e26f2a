"""A map's alt text."""

from renders.pictures import alt_text
from renders.scene import Standard, Tally
from tests.renders.paint.scenes import LARGE, at, board, scene, unit


def test_a_small_battle_is_told_in_full():
    units = [unit("C3"), unit("C4", strength=2), unit("G5", side=1, special="Levy")]
    assert alt_text(scene(counters=units, standards=[Standard(at("C3")[0], 0, "Scipio")])) == (
        "Map of A Skirmish. Turn 1. Score: Rome 1 of 5, Gaul 0 of 5."
        " Units of Rome: medium infantry C3 (4), C4 (2); Scipio at C3. Units of Gaul: Levy G5 (4)."
    )


def test_a_huge_battle_still_tells_of_both_sides():
    units = [unit(f"{row}{n}", LARGE, side=int(row > "M")) for row in "ABCXYZ" for n in range(1, 40)]
    text = alt_text(scene(board=board(grid=LARGE), counters=units))
    assert text.endswith("Units of Gaul: 117 in all, in rows X to Z.")


def test_long_and_odd_words_give_one_line_within_the_limit():
    words = "a\nb\0" * 900
    leaders = [Standard(hex_, 0, words) for hex_ in at("A1 A2 A3") * 20]
    text = alt_text(scene(title=words, caption=words, tallies=(Tally(words, 0),) * 2, standards=leaders))
    assert len(text) <= 1024
    assert text.isprintable()
