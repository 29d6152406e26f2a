"""A turn in words."""

import pytest

from engine.warfare import events as told
from renders.markdown import plain
from renders.warfare.report import ONE_POST
from tests.renders.warfare.battles import PRESENTER, chronicle, drill, give, load_dice, play, start


def story(match, bottom, top, dice=""):
    if dice:
        load_dice(match, dice)
    events = play(match, f"{bottom}; seal", f"{top}; seal")
    return [plain(line) for line in PRESENTER.report(match.view(None), events)]


def test_a_charge_is_told_from_the_initiative_to_the_follow_up():
    match = drill(["phalanx pikes E5"], ["hastati legion F5"])
    dice = "5 2  3 4  6 1  10 9 8 7 6 5 1 1  1 2 3 9  4"
    assert story(match, "charge E5 F5", "advance F5 G5", dice) == [
        "Red won the initiative 5–2 and moved first.",
        "🟣 Phalanx charged Hastati F5.",
        "🟡 Attacked before acting: Hastati.",
        "⚔️ F5 (D6 6–1) 🟣 Phalanx 10 9 8 7 6 5 1 1 on 3+ → 6 hits v 🟡 Hastati 9 3 2 1 on 6+ → 1 hit. "
        "Hastati lost 1 stand and fell back to G6, disordered; Phalanx followed up; Top General unhurt (4).",
    ]


def test_a_charge_that_falls_short_shows_its_dice():
    match = drill(["phalanx pikes C5"], ["hastati legion F5"])
    assert "🟣 Phalanx fell short of Hastati (charge +1″)." in story(match, "charge C5 F5", "", "5 2 1")


def test_a_slope_explains_a_short_move_and_a_disorder():
    match = drill(["riders horse C5"], ["hastati legion K5"], slopes="DE")
    lines = story(match, "advance C5 F5", "initiative second", "2 5 6")
    assert lines[0] == "Blue won the initiative 5–2 and let Red move first."
    assert lines[1].endswith("(slope −6″). Disordered by the slope: Riders.")


def test_skirmishers_are_driven_off_and_then_shoot():
    lines = story(drill(["hastati legion E5"], ["archers bows F5"]), "charge E5 F5", "")
    assert lines[1].startswith("🟣 Hastati drove Archers back to H")
    assert lines[2].startswith("🏹 🟡 Archers shot at Hastati: ")


@pytest.mark.parametrize(
    ("stay", "words"), [("", "🟣 Hastati drove Archers back"), ("stay", "🟡 Archers gave way to an attack")]
)
def test_a_drive_off_is_not_credited_to_an_earlier_attacker(stay, words):
    match = drill(["slingers bows F4", "hastati legion E5"], ["archers bows F5"])
    lines = story(match, f"charge F4 F5; charge E5 F5 {stay}", "advance F5 G5")
    assert lines[1].startswith(f"🟣 Slingers charged Archers F5. {words}")


def test_a_named_target_out_of_range_is_explained():
    lines = story(drill(["archers bows C5"], ["hastati legion I5"]), "shoot C5 I5", "")
    assert lines[1] == "🏹 🟣 Archers had no shot at Hastati."


def test_a_quiet_turn_says_so():
    assert story(drill(["archers bows C5"], ["hastati legion I5"]), "", "")[1] == "Both armies stood still."


def test_a_seal_is_one_short_line():
    match = start()
    events = give(match, 1, "seal")
    assert PRESENTER.report(match.view(None), events) == ["Macedon has sealed its deployment."]


def test_no_roll_to_hit_rout_or_overtaken_order_goes_untold():
    for view, events in [turn for seed in range(4) for turn in chronicle(seed=seed)]:
        lines = PRESENTER.report(view, events)
        text, names = "\n".join(lines), [troop.name for troop in view.field.troops]
        fights = [event for event in events if isinstance(event, told.Fought)]
        assert sum(line.startswith("⚔️") for line in lines) == len(fights)
        for roll in [e for e in events if isinstance(e, told.Shot)] + [s for f in fights for s in f.strikes]:
            assert f"`{' '.join(map(str, sorted(roll.rolls, reverse=True)))}`" in text
        for event in events:
            if isinstance(event, told.Overtaken | told.Disordered):
                assert names[event.unit] in text
            if isinstance(event, told.Routed):
                ends = ("outed**", "erished**", "the field**")
                assert any(names[event.unit] in line and any(end in line for end in ends) for line in lines)


def test_a_usual_turn_fits_one_post():
    lengths = [len("\n".join(PRESENTER.report(*turn))) for seed in range(4) for turn in chronicle(seed=seed)]
    assert sum(length <= ONE_POST for length in lengths) >= 0.8 * len(lengths)


def test_several_turns_are_told_under_their_numbers():
    turns = chronicle()[:3]
    lines = PRESENTER.report(turns[-1][0], [event for _, events in turns for event in events])
    assert [line for line in lines if line.startswith("**Turn")] == ["**Turn 1**", "**Turn 2**"]


def test_the_headline_names_the_turn_played_and_the_prompt_the_next():
    view, events = chronicle()[2]
    assert PRESENTER.headline(view, events).startswith("**Turn 2 of 14** · 🟣 Rome ")
    assert PRESENTER.prompt(view, 0) == "write your orders for turn 3."


def test_the_epilogue_counts_losses_and_luck():
    match = drill(["phalanx pikes E5"], ["hastati legion F5"])
    load_dice(match, "5 2 3 4 6 1 10 9 8 7 6 5 1 1 1 2 3 9 4")
    events = play(match, "charge E5 F5; seal", "seal")
    assert plain(PRESENTER.epilogue(match.view(None), events)).splitlines()[:3] == [
        "🟣 Red: 12 points. Lost 0 stands, with 0 units gone.",
        "Luck: 6 hits against 5.3 expected; won 1 of 1 initiative; passed 0 of 0 morale tests.",
        "🟡 Blue: 0 points. Lost 1 stand, with 0 units gone.",
    ]


def test_the_text_board_has_every_unit_and_the_ground():
    text = PRESENTER.board_text(drill(["phalanx pikes C5"], ["archers bows I5"], slopes="C").view(None))
    assert "C5 Phalanx (Pikes): 8 stands, in line, facing 12 o'clock, slope at height 1, with Bottom General." in text
    assert "I5 Archers (Bows): 3 stands, skirmishing, with Top General." in text
    assert "Slopes: C1-C11." in text
