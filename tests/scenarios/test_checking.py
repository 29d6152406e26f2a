"""Every problem at once, each with its key and a plain reason."""

import json

import pytest

import scenarios
from scenarios.reasons import MAX_PROBLEMS
from tests.scenarios.samples import SKIRMISH, edited, errors, parsed


@pytest.mark.parametrize(
    ("old", "new", "key", "reason"),
    [
        ("[terrain]", "[Terain]", "Terain", "There is no such key. Did you mean 'terrain'?"),
        ("leaders", "leeders", "sides.rome.leeders", "Did you mean 'leaders'?"),
        ("lost", "lots", "sides.rome.units.heavy-infantry[2].lots", "Did you mean 'lost'?"),
        ("hand", "colour", "sides.rome.colour", "The keys here are edge, "),
        ("auxilia", '"Auxillia "', "sides.gaul.units.'Auxillia '", "Did you mean 'auxilia'?"),
        ("line-command", "line-comand", "sides.rome.hand[2]", "Did you mean 'line-command'?"),
        ('"top"', '"tpo"', "sides.gaul.edge", "must be 'bottom' or 'top', not 'tpo'. Did you mean 'top'?"),
        ('"ancients"', '"ancient"', "rules", "Did you mean 'ancients'?"),
        ('title = "A Skirmish"', "", "title", "This key is missing."),
        ('title = "A Skirmish"', "title = 2020-01-01", "title", "This must be text in quotes."),
        ("A Skirmish", "x" * 61, "title", "at most 60 characters"),
        ("cards = 4", "cards = 1.5", "sides.rome.cards", "This must be a whole number."),
        ("format = 1", "format = 2", "format", "must be 1"),
        ("format = 1", 'format = "1"', "format", "must be 1, with no quotes"),
        ('"E3"', '"E33"', "terrain.hill[2]", "E33"),
        ('"top"', '"bottom"', "sides", "one on the bottom edge and one on the top"),
    ],
)
def test_one_mistake_gives_one_error_at_its_key(old, new, key, reason):
    [error] = errors(edited((old, new)))
    assert error.startswith(f"{key}: ")
    assert reason in error


def test_mistakes_in_keys_and_between_keys_come_together():
    text = edited(
        ('title = "A Skirmish"', 'titel = "A Skirmish"'),
        ("banners = 2", 'banners = "two"'),
        ('first = "rome"', 'first = "roma"'),
        ("auxilia", "auxillia"),
        ('"G7"', '"C7"'),
    )
    found = errors(text)
    assert {"title", "titel", "banners", "first", "sides.gaul.units.auxillia"} < {e.split(":")[0] for e in found}
    assert sum("C7" in error for error in found) == 1
    assert len(found) == 6


def test_a_key_that_the_model_spells_otherwise_is_still_found():
    text = edited(('W = "-', 'w = "?'), text=scenarios.source("kynoskephalai").decode())
    assert errors(text)[0].startswith("map.w: '?' is not")


def test_a_flood_of_problems_is_cut_short():
    found = errors("".join(f"key{n} = 1\n" for n in range(5_000)) + SKIRMISH)
    assert len(found) == MAX_PROBLEMS + 1
    assert found[-1] == "Only the first 100 problems are shown."


def test_a_warning_does_not_stop_a_load():
    checked = scenarios.check(edited(("banners = 2", "banners = 12")).encode())
    assert checked.scenario.title == "A Skirmish"
    assert {warning.key[-1] for warning in checked.warnings} == {"banners"}


def test_a_stored_scenario_is_checked_like_a_file():
    with pytest.raises(scenarios.ScenarioError, match="first"):
        scenarios.restore(parsed(SKIRMISH).dump() | {"first": "carthage"})


def test_an_unknown_battle_gets_the_nearest():
    with pytest.raises(scenarios.ScenarioError, match="Did you mean 'amnias-river'"):
        scenarios.load("amnias-rivr")


@pytest.mark.parametrize("listing", scenarios.built_in(), ids=lambda listing: listing.id)
def test_a_built_in_battle_is_as_listed_and_survives_storage(listing):
    for options in ([], *([option] for option in listing.options), list(listing.options)):
        scenario, offered, warnings = scenarios.check(scenarios.source(listing.id), options)
        assert (scenario.rules, offered, warnings) == (listing.rules, listing.options, [])
        assert scenarios.restore(json.loads(json.dumps(scenario.dump()))) == scenario
    assert scenarios.load(listing.id).title == listing.title
