"""``hexarch run``."""

import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from tests.scenarios.samples import edited

OPENING = "rome: play order-two-center; order C7 D7\n"
ATTACK = OPENING + "rome: attack D7 E7\n"
ONE_HIT = "medium light light light light light light"


@pytest.fixture
def run(hexarch):
    return lambda script, *more: hexarch("run", "skirmish.toml", "-", *more, typed=script)


def blocks(done):
    return {unit["at"]: unit["blocks"] for unit in done.json["units"]}


def test_the_json_has_the_position_and_who_is_next(run):
    done = run(ATTACK + "rome: end", "--json", "--dice", ONE_HIT + " flag")
    assert done.status == 0
    assert done.json.items() >= {"refused": None, "waiting_for": ["gaul"], "winner": None}.items()
    assert (done.json["dice_left"], done.json["hand_sizes"]) == (1, {"rome": 4, "gaul": 4})
    assert blocks(done)["E7"] == 3


def test_orders_that_could_still_be_undone_are_shown(run):
    assert "D6" in blocks(run(OPENING + "rome: move C7 D6", "--json"))


def test_a_refused_line_is_void_as_a_whole_dice_and_all(run):
    done = run(OPENING + "rome: move C7 D6; attack D7 E7; move A1 A2\nrome: end", "--json", "--dice", ONE_HIT)
    assert (done.status, done.json["refused"]["line"]) == (1, 2)
    assert done.json | {"refused": None} == run(OPENING, "--json", "--dice", ONE_HIT).json


def test_blank_lines_and_remarks_are_skipped_but_counted(run):
    assert run("# A remark\x0c\n\n" + OPENING + "  \ngaul: end", "--json").json["refused"]["line"] == 5


@pytest.mark.parametrize(("line", "reason"), [("end", "'rome:' or 'gaul:'"), ("roma: end", "not a side")])
def test_a_line_must_name_a_side(run, line, reason):
    done = run(line, "--json")
    assert done.status == 1
    assert reason in done.json["refused"]["reason"]


def test_an_untidy_script_gives_the_same_result(run):
    untidy = "\ufeff ROME : Play Order Two Center ;order c7, d7;\r\nRome:attack d7-e7  # at last\r\n"
    assert run(untidy, "--json", "--dice", ONE_HIT.upper().replace(" ", ", ")) == run(
        ATTACK, "--json", "--dice", ONE_HIT
    )


@pytest.mark.parametrize(("dice", "cause"), [("", "ran out"), ("medium", "ran out"), ("6 6 6", "'6'")])
def test_dice_that_do_not_fit_are_an_unusable_argument(run, dice, cause):
    done = run(ATTACK, "--json", "--dice", dice)
    assert (done.status, done.out) == (2, "")
    assert "line 2" in done.err
    assert cause in done.err


def test_the_seed_fixes_the_dice(run):
    outputs = [run(ATTACK, "--json", "--seed", str(seed)).out for seed in (1, 1, 2, 3, 4, 5)]
    assert outputs[0] == outputs[1]
    assert len(set(outputs)) > 1


def test_the_winner_is_named_and_later_orders_are_refused(run):
    Path("skirmish.toml").write_text(edited(("banners = 2", "banners = 1"), ('"E7"', '{at = "E7", lost = 3}')))
    result = run(ATTACK + "rome: end", "--json", "--dice", "medium light light").json
    assert (result["winner"], result["waiting_for"], result["refused"]["line"]) == ("rome", [], 3)


def test_without_json_it_tells_the_story_in_plain_text(run):
    done = run(ATTACK + "rome: end\nrome: end", "--dice", ONE_HIT)
    assert "Rome played" in done.out
    assert "Waiting for Gaul." in done.out
    assert "**" not in done.out
    assert done.err.startswith("Line 4 is refused: ")


def test_it_draws_the_last_position(run):
    run("", "--map", "before.png")
    run(OPENING + "rome: move C7 D6", "--map", "maps/after.png")
    with Image.open("before.png") as before, Image.open("maps/after.png") as after:
        assert before.size == after.size
        assert before.tobytes() != after.tobytes()


def test_it_imports_neither_discord_nor_sql_nor_pictures(hexarch):
    code = "import sys; from bot.cli import main; main(sys.argv[1:]); print(*sys.modules, file=sys.stderr)"
    command = [sys.executable, "-c", code, "run", "skirmish.toml", "-", "--json"]
    modules = set(subprocess.run(command, input=ATTACK, text=True, capture_output=True, check=True).stderr.split())
    assert "engine.ancients" in modules
    assert not modules & {"discord", "sqlalchemy", "PIL", "engine.warfare"}
