"""Fitting text into Discord's limits."""

from random import Random

import pytest

from bot.discord.messages import Layout, Message, clip, lay_out, size


def test_a_short_message_is_all_content():
    assert lay_out(Message("head", ["one", "two"], "foot")) == Layout("head\none\ntwo\nfoot")


def test_a_report_that_overflows_moves_whole_into_an_embed():
    report = ["x" * 1000] * 3
    assert lay_out(Message("head", report, "foot")) == Layout("head\nfoot", "\n".join(report))


def test_a_longer_report_breaks_between_paragraphs_and_keeps_its_ping_in_the_content():
    report = [f"Attack {number}: " + "🟥 " * 40 for number in range(40)]
    layout = lay_out(Message("head", report, "<@1>, your turn."))
    *first, ping = layout.content.split("\n")
    assert ping == "<@1>, your turn."
    assert first + layout.embed.split("\n") == ["head", *report]
    assert layout.file is None


@pytest.mark.parametrize("seed", range(30))
def test_any_text_fits_and_nothing_is_lost(seed):
    rng = Random(seed)
    words = ["flag ", "⚔️ ", "🟥", "\n", "x" * 300]
    body = ["".join(rng.choices(words, k=rng.randrange(60))) for _ in range(rng.randrange(1, 6))]
    layout = lay_out(Message("head", body))
    assert size(layout.content) <= 2000
    assert size(layout.embed) <= 4096
    shown = layout.file.data.decode() if layout.file else layout.content + layout.embed
    assert "".join(shown.split()) == "".join("".join(["head", *body]).split())


def test_clipping_counts_an_emoji_as_two_and_never_halves_one():
    assert clip("🟥" * 5, 6) == "🟥🟥…"
