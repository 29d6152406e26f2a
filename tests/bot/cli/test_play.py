"""``hexarch play``."""

import json
import re
from pathlib import Path
from random import Random

import pytest

import scenarios
from bot.cli import table
from tests.bot.referee.club import AMBUSH, ATTACK


@pytest.fixture
def scenes(monkeypatch):
    """The maps that would have been painted."""
    drawn = []
    monkeypatch.setattr(table, "save_scene", lambda path, scene: drawn.append(scene))
    return drawn


@pytest.fixture
def play(hexarch, scenes):
    def run(typed, *more):
        return hexarch("play", "skirmish.toml", "--seed", "1", "--record", "game.json", *more, typed=typed)

    return run


def logged():
    return [(entry["side"], *entry["orders"]) for entry in json.loads(Path("game.json").read_bytes())["log"]]


def test_with_no_arguments_it_opens_a_battle_and_draws_its_map(hexarch):
    done = hexarch("play", "--map", "map.png")
    assert done.status == 0
    assert "Amnias River" in done.out
    assert "normal computer" in done.out
    assert Path("map.png").read_bytes().startswith(b"\x89PNG")


def test_the_computer_answers_a_typed_turn(play, scenes):
    assert play("play line command; end\nquit\n").status == 0
    assert [side for side, *_ in logged()][:2] == ["rome", "gaul"]
    assert scenes[0] != scenes[-1]


def test_the_computer_opens_when_i_take_the_other_side(play, scenes):
    play("", "--side", "Gaul", "--level", "random")
    assert logged()[0][0] == "rome"
    assert scenes[-1].seat == 1


@pytest.mark.parametrize("more", [("--level", "easy", "--ask"), ("--two-players",)])
def test_a_whole_game_by_numbers_alone_gives_a_record_that_verifies(hexarch, play, monkeypatch, capsys, more):
    rng = Random(3)

    def choose(prompt):
        return rng.choice(re.findall(r"^ +(\d+)  (?!Undo)", capsys.readouterr().out, re.MULTILINE))

    monkeypatch.setattr("builtins.input", choose)
    assert play("", *more).status == 0
    assert json.loads(Path("game.json").read_bytes())["ending"]["how"] == "played"
    assert hexarch("verify", "game.json").status == 0


def test_one_undo_takes_back_all_that_one_choice_did(play):
    pages = play("play order-two-center\n1\n1\nundo\n").out.split("Rome> ")
    assert "1 of 2 ordered" in pages[3]
    assert pages[4] == pages[1]


def test_a_refusal_says_which_orders_were_taken(play):
    out = play("play order-two-center; order A1; end\n99\nundo\nundo\n").out
    assert "Taken: play order-two-center. Stopped at 'order A1'" in out
    assert "There is no choice '99'" in out
    assert out.count("nothing to undo") == 1


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("help", "resign, quit"),
        ("hand", "Line Command: "),
        ("map", "G5"),
        ("odds d7-e7", "%"),
        ("odds", "as in: odds"),
        ("rules", "Elephant"),
        ("rules elefant", "Did you mean 'elephant"),
        ("doctrine", "vade"),
        ("suggest", "play "),
    ],
)
def test_a_question_is_answered_and_gives_no_order(play, question, answer):
    assert answer in play(question).out.split("Rome> ")[1]
    assert not logged()


def test_resigning_is_recorded(hexarch, play):
    assert "Gaul wins" in play("resign").out
    assert "by resignation. Gaul won." in hexarch("verify", "game.json").out


def test_ctrl_c_leaves_quietly_and_still_writes_the_record(play, monkeypatch):
    def interrupt(prompt):
        raise KeyboardInterrupt

    monkeypatch.setattr("builtins.input", interrupt)
    assert play("").status == 130
    assert logged() == []


@pytest.mark.parametrize("id_", [listing.id for listing in scenarios.built_in()])
def test_each_built_in_battle_opens(hexarch, scenes, id_):
    done = hexarch("play", id_, "--level", "random", "--seed", "1", typed="1\n")
    assert done.status == 0
    assert "   1  " in done.out


def test_a_suggestion_can_be_carried_out_and_a_resignation_is_summed_up(play):
    done = play("suggest\ndo it\nresign\n")
    assert "; ".join(logged()[0][1:]) in done.out
    assert "expected" in done.out


def test_a_typed_seal_keeps_the_suggested_orders(hexarch, scenes):
    hexarch("play", "kynoskephalai-8x5", "--level", "random", "--record", "game.json", typed="seal\nseal\n")
    assert [orders[0].split()[0] for side, *orders in logged() if side == "rome"] == ["seal", "fill"]


def test_the_end_names_the_winner(play):
    with Path("skirmish.toml").open("a") as file:
        file.write('\n[special.dusk]\nevents = { on = "turn-end", winner = "gaul" }\n')
    assert "\nGaul wins. " in play("play line command; end\n").out


def test_a_choice_is_taken_by_its_name_or_its_hex_as_by_its_number(play):
    by_number = play("play order-two-center\n1.\n1)\n").out.split("Rome> ")
    piece, to = (re.search(r"^ +1  .*?([A-I]\d+)", page, re.MULTILINE)[1] for page in by_number[1:3])
    assert play(f"order two units center\n{piece.lower()}\n{to}\n").out.split("Rome> ") == by_number


def test_a_unit_of_written_orders_is_chosen_by_its_name(hexarch, scenes):
    pages = hexarch("play", "kynoskephalai", "--level", "random", typed="z9\nvelites 1\n").out.split("Rome> ")
    assert "No one choice is Z9" in pages[1]
    assert "Velites 1" in pages[2].splitlines()[1]


def test_do_it_needs_a_suggestion_and_q_leaves(play):
    out = play("do it\nq\nresign\n").out
    assert "Type 'suggest' first." in out
    assert "undecided" in out


def test_hards_answer_to_an_attack_does_not_cut_a_line_of_orders_short(hexarch, scenes):
    Path("ambush.toml").write_bytes(AMBUSH)
    hexarch(
        "play", "ambush.toml", "--side=rome", "--level=hard", "--seed=1", "--record=game.json", typed=f"{ATTACK}; end"
    )
    log = [(side, orders[-1].split()[0]) for side, *orders in logged()]
    assert log.index(("rome", "attack")) < log.index(("gaul", "evade")) < log.index(("rome", "end"))
