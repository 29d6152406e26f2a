"""Nothing of a deployment or a sheet shows to anybody else, and nobody's names become markup."""

import re
from random import Random

import pytest

from renders.markdown import plain
from tests.renders.warfare.battles import HOSTILE, PRESENTER, Phone, chronicle, give, monster, on_turn, start


def all_that_shows(match, side):
    view = match.view(side)
    shown = [
        PRESENTER.scene(view),
        PRESENTER.report(view, []),
        PRESENTER.headline(view, []),
        PRESENTER.board_text(view),
        PRESENTER.legend(view),
        [PRESENTER.complete(view, side, command, []) for command in ("move", "attack", "order", "odds")],
    ]
    if side is not None:
        focuses = ["", *(button.focus for row in PRESENTER.panel(view, side).rows for button in row)]
        shown += [PRESENTER.panel(view, side, focus) for focus in focuses]
    return shown


@pytest.mark.parametrize("turn", [0, 3])
@pytest.mark.parametrize("watcher", [1, None])
def test_two_different_sheets_look_the_same_to_others(turn, watcher):
    plain_, altered = on_turn(turn), on_turn(turn)
    phone, rng = Phone(altered, 0), Random(turn)
    for _ in range(30):
        phone.press(rng.choice([button for button in phone.buttons if "seal" not in button.orders]))
    assert all_that_shows(altered, 0) != all_that_shows(plain_, 0)
    assert all_that_shows(altered, watcher) == all_that_shows(plain_, watcher)
    for match in (plain_, altered):
        give(match, 0, "suggest; seal")
    assert all_that_shows(altered, watcher) == all_that_shows(plain_, watcher)


def test_behind_the_screen_a_map_shows_only_its_own_army():
    match = start()
    assert {counter.side for counter in PRESENTER.scene(match.view(1)).counters} == {1}
    public = PRESENTER.scene(match.view(None))
    assert [*public.counters, *public.standards, *public.arrows] == []


def test_the_other_sides_seal_leaves_the_buttons_as_they_were():
    match = on_turn(2)
    before = Phone(match, 1).buttons
    give(match, 0, "seal")
    assert Phone(match, 1).buttons == before


def test_names_stay_text():
    scenario, turns = monster(), chronicle.__wrapped__(monster())
    match = start(scenario)
    texts = [*PRESENTER.briefing(scenario), *(topic.text for topic in PRESENTER.topics(scenario))]
    for _ in range(2):
        view = match.view(0)
        focuses = ["", "generals", "ride:0", "form:0", "deploy:0", *(f"unit:{unit}" for unit in range(8))]
        texts += [PRESENTER.panel(view, 0, focus).text for focus in focuses]
        for side in (1, 0):
            give(match, side, "seal")
            texts += PRESENTER.report(match.view(None), [])
    texts += [PRESENTER.odds(view, ours, "N9") for ours in ("L8", "L9", "K8", "K9")]
    for view, events in turns:
        texts += [PRESENTER.headline(view, events), *PRESENTER.report(view, events)]
    texts += [PRESENTER.epilogue(view, [event for _, events in turns for event in events])]
    texts += [PRESENTER.panel(turns[-1][0], 0).text]
    assert HOSTILE in map(plain, texts)
    for text in texts:
        assert not re.search(r"@everyone|<@1|\*\*x|https://|(?<!\\)[_|~]", re.sub(r"`[a-z][^`]*`", "", text)), text
