"""Drafts, undo, and what makes orders final."""

import pytest

from bot.match import Match, split_orders
from engine.dice import Dice, LoadedDice
from engine.game import BOTTOM as ROME
from engine.game import TOP as GAUL
from engine.game import Refusal
from tests.scenarios.samples import SKIRMISH, edited, parsed

OPENING = "play order-two-center; order C7 D7; move C7 D6"


@pytest.fixture
def match():
    return Match.start(parsed(SKIRMISH), Dice(b"seed"))


def give(match, side, text):
    return [match.give(side, order) for order in split_orders(text)]


def hexes(game):
    return {unit["at"] for unit in game.summary()["units"]}


def test_orders_are_split_at_lines_and_semicolons():
    assert split_orders(" play rally ;; end\r\n\n  # move; end\nhold；undo") == [
        "play rally",
        "end",
        "hold",
        "undo",
    ]


def test_a_draft_is_seen_only_by_its_own_side(match):
    before = [match.view(seat).dump() for seat in (GAUL, None)]
    assert give(match, ROME, OPENING) == [None, None, None]
    assert "D6" in hexes(match.view(ROME))
    assert [match.view(seat).dump() for seat in (GAUL, None)] == before


def test_undo_takes_back_one_order_at_a_time(match):
    before = match.view(ROME).dump()
    give(match, ROME, f"{OPENING}; Undo")
    assert "C7" in hexes(match.view(ROME))
    assert len(match.drafts[ROME]) == 2
    give(match, ROME, "undo; undo")
    assert match.view(ROME).dump() == before


def test_bundled_orders_are_undone_together_and_recorded_apart(match):
    give(match, ROME, OPENING)
    match.bundle(ROME, 2)
    assert len(match.copy().give(ROME, "attack D7 E7").orders) == 4
    match.give(ROME, "undo")
    assert match.drafts[ROME] == ["play order-two-center"]


def test_a_roll_makes_the_whole_draft_final(match):
    *_, commit = give(match, ROME, f"{OPENING}; attack d7 e7")
    assert (commit.side, len(commit.orders), commit.orders[-1]) == (ROME, 4, "attack D7 E7")
    assert "D6" in hexes(match.view(None))
    with pytest.raises(Refusal, match="nothing to undo"):
        match.give(ROME, "undo")


def test_a_question_to_the_opponent_makes_the_draft_final(match):
    match.give(GAUL, "doctrine first-strike ask")
    drawn = match.dice.used
    *_, commit = give(match, ROME, f"{OPENING}; attack D7 E7")
    assert commit
    assert (match.game.waiting_for(), match.dice.used, match.drafts) == ((GAUL,), drawn, [[], []])


def test_nobody_can_undo_the_others_draft(match):
    give(match, ROME, OPENING)
    with pytest.raises(Refusal):
        match.give(GAUL, "undo")
    assert len(match.drafts[ROME]) == 3


def test_a_standing_order_is_final_at_once_and_leaves_drafts_private(match):
    give(match, ROME, OPENING)
    for side in (ROME, GAUL):
        assert match.give(side, "doctrine evade never").orders == ["doctrine evade never"]
    assert len(match.drafts[ROME]) == 3
    assert "D6" not in hexes(match.view(GAUL))


@pytest.mark.parametrize(("side", "order"), [(ROME, "move D7 I1"), (ROME, "charge!"), (GAUL, "end")])
def test_a_refusal_changes_nothing(match, side, order):
    give(match, ROME, OPENING)
    before = match.copy()
    with pytest.raises(Refusal):
        match.give(side, order)
    assert (match.game.dump(), match.dice, match.drafts) == (before.game.dump(), before.dice, before.drafts)


def test_a_copy_is_independent(match):
    before = match.game.dump(), match.dice.used
    give(match.copy(), ROME, f"doctrine flags hold; {OPENING}; attack D7 E7")
    assert (match.game.dump(), match.dice.used, match.drafts) == (*before, [[], []])


def test_a_stored_draft_is_cut_where_it_is_no_longer_legal(match):
    match.drafts[ROME] = ["play order-two-center", "order A1", "end"]
    match.view(ROME)
    assert match.drafts[ROME] == ["play order-two-center"]


def test_after_victory_every_order_is_refused():
    scenario = parsed(edited(("banners = 2", "banners = 1"), ('"E7"', '{ at = "E7", lost = 3 }')))
    match = Match.start(scenario, LoadedDice(b"seed", rolls=("medium",) * 3))
    give(match, ROME, f"{OPENING}; attack D7 E7")
    assert match.game.outcome().winner == ROME
    for order in ("end", "undo", "doctrine evade never"):
        with pytest.raises(Refusal, match="over"):
            match.give(ROME, order)
