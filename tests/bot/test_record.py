"""The seed, the record, and what verifying it catches."""

import json
from functools import cache
from hashlib import sha256
from random import Random

import pytest

import scenarios
from bot import record
from bot.match import Match
from bot.record import AlteredRecord, BadRecord, Ending
from engine.dice import Dice
from engine.rulesets import NAMES
from tests.scenarios.mutations import slots
from tests.scenarios.samples import SKIRMISH, parsed

SECRET, CONTRIBUTIONS = "ab" * 32, ["1001", "1002"]


def record_of(scenario, orders, ending=None):
    """The record of a game of random orders, with a few undone on the way."""
    match, rng, commits = Match.start(scenario, Dice(record.mix(SECRET, CONTRIBUTIONS))), Random(1), []
    while (sides := match.game.waiting_for()) and (orders := orders - 1):
        side = rng.choice(sides)
        view = match.view(side)
        undo = match.drafts[side] and rng.random() < 0.1
        commits.append(match.give(side, "undo" if undo else view.write(side, rng.choice(view.options(side)))))
    ending = ending or Ending("played", match.game.outcome().winner)
    return record.write(scenario, SECRET, CONTRIBUTIONS, filter(None, commits), ending)


@cache
def whole_game():
    return record_of(parsed(SKIRMISH), orders=20_000)


def forged(data, change):
    """An altered record whose checksum has been made to fit."""
    fields = json.loads(data)
    change(fields)
    return json.dumps(fields | {"checksum": record.read(json.dumps(fields).encode()).digest()}).encode()


def test_the_commitment_is_the_plain_hash_of_the_secret():
    assert record.commitment("a secret") == sha256(b"a secret").hexdigest()


def test_the_seed_depends_on_every_part_and_where_it_ends():
    parts = [("s", ["1", "2"]), ("t", ["1", "2"]), ("s", ["2", "1"]), ("s", ["12"]), ("s1", ["2"]), ("s", [])]
    assert len({record.mix(*part) for part in parts}) == len(parts)


def test_a_whole_game_verifies():
    verified = record.verify(whole_game())
    assert verified.game.outcome()
    assert verified.chances > 20


def test_saving_it_from_an_editor_is_no_alteration():
    resaved = b"\xef\xbb\xbf" + whole_game().replace(b"\n", b"\r\n")
    assert record.verify(resaved).record == record.verify(whole_game()).record


@pytest.mark.parametrize("rules", NAMES)
def test_each_rule_sets_games_verify(rules):
    id_ = next(listing.id for listing in scenarios.built_in() if listing.rules == rules)
    assert record.verify(record_of(scenarios.load(id_), 120, Ending("closing"))).record.log


@pytest.mark.parametrize("ending", [Ending("resignation", 1), Ending("claim", 0), Ending("agreed-draw")])
def test_a_game_cut_short_verifies(ending):
    assert record.verify(record_of(parsed(SKIRMISH), 8, ending)).record.ending.how == ending.how


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda r: r["seed"].update(secret="cd" * 32), "not the one that the commitment"),
        (lambda r: r["seed"].update(contributions=["1001", "1003"]), "Entry"),
        (lambda r: r["log"][0]["events"].pop(), "Entry 1 .* the record has null"),
        (lambda r: r["log"][0]["orders"].insert(0, "attack A1 A2"), "Entry 1 .* is refused"),
        (lambda r: r["log"][0].update(side="carthage"), "not a side"),
        (lambda r: r["log"].pop(), "stops before"),
        (lambda r: r["log"].append(r["log"][0]), "after the end"),
        (lambda r: r["ending"].update(winner=None), "not the one that the orders lead to"),
        (lambda r: r["scenario"].update(first="carthage"), "cannot be played"),
    ],
)
def test_the_replay_catches_a_forger_who_mends_the_checksum(change, complaint):
    with pytest.raises(AlteredRecord, match=complaint):
        record.verify(forged(whole_game(), change))


def test_a_changed_die_is_shown_beside_the_true_one():
    def load_the_dice(fields):
        holder, key = next((h, k) for h, k in slots(fields["log"]) if h[k] == "swords")
        holder[key] = "helmet"

    with pytest.raises(AlteredRecord, match=r"the record has .*helmet.*but the seed gives .*swords"):
        record.verify(forged(whole_game(), load_the_dice))


def test_a_resignation_needs_a_winner():
    with pytest.raises(AlteredRecord, match="does not fit"):
        record.verify(record_of(parsed(SKIRMISH), 8, Ending("resignation")))


def test_a_change_to_any_value_fails():
    fields = json.loads(record_of(parsed(SKIRMISH), 8, Ending("resignation", 0)))
    for holder, key in slots(fields):
        if not isinstance(value := holder[key], dict | list):
            holder[key] = value + 1 if isinstance(value, int) else f"{value} "
            with pytest.raises((AlteredRecord, BadRecord)):
                record.verify(json.dumps(fields).encode())
            holder[key] = value


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"", "JSON"),
        (b"\xff\x00\x01", "JSON"),
        pytest.param(b"[" * 100_000, "JSON", id="deep"),
        (b"[]", "not a game's record"),
        (b'{"format": 1}', "hexarch"),
        (b'{"format": 2}', "this release reads format 1"),
    ],
)
def test_what_is_not_a_record_is_named_so(data, complaint):
    with pytest.raises(BadRecord, match=complaint):
        record.verify(data)
