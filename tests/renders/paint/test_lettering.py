"""Text that must fit and be drawable."""

import pytest

from renders.paint.lettering import fit, measure, printable, wrap


@pytest.mark.parametrize(
    ("typed", "drawn"),
    [
        ("Κυνὸς Κεφαλαί · Дарий", "Κυνὸς Κεφαλαί · Дарий"),
        ("Ame\u0301lie", "Amélie"),
        ("War 🐘 elephants", "War elephants"),
        ("ＲＯＭＥ", "ROME"),
        ("赤壁之戰 208", "ChiBiZhiZhan 208"),
        ("살수 · さくら · पोरस", "salsu · sakura · pors"),
        (" two\nlines\0\u202e ", "two lines"),
    ],
)
def test_text_is_reduced_to_what_the_font_can_draw(typed, drawn):
    assert printable(typed) == drawn


def test_a_line_shrinks_before_it_is_cut():
    width = measure("Neoptolemus", 30)
    assert fit("Neoptolemus", 30, width + 1) == ("Neoptolemus", 30)
    assert fit("Neoptolemus", 30, width * 0.81) == ("Neoptolemus", 24)
    text, size = fit("Neoptolemus", 30, width / 2)
    assert text.endswith("…")
    assert measure(text, size) <= width / 2


@pytest.mark.parametrize("text", ["Order two units.", "word " * 200, "W" * 300, ""])
def test_a_paragraph_stays_in_its_box(text):
    lines, size = wrap(text, 32, 300, 150, "Bold")
    assert len(lines) * size * 1.125 <= 150
    assert all(measure(line, size) <= 300 for line in lines)


def test_a_paragraph_that_fits_keeps_every_word():
    text = "Order up to four foot units in a linked group."
    assert " ".join(wrap(text, 32, 300, 150, "Bold")[0]) == text
