"""The JSON Schema for editors."""

import json
import tomllib
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

import scenarios
from scenarios.schema import json_schema
from tests.scenarios.samples import SKIRMISH, edited

PUBLISHED = json.loads((Path(__file__).parents[2] / "docs/scenario.schema.json").read_bytes())


def accepts(text):
    return Draft202012Validator(PUBLISHED).is_valid(tomllib.loads(text))


def test_the_published_schema_is_current():
    Draft202012Validator.check_schema(PUBLISHED)
    assert json_schema() == PUBLISHED, "Run: hexarch schema > docs/scenario.schema.json"


@pytest.mark.parametrize("id_", [listing.id for listing in scenarios.built_in()])
def test_it_accepts_each_built_in_battle(id_):
    assert accepts(scenarios.source(id_).decode())


def test_it_accepts_a_file_that_extends_drops_and_offers_an_option():
    assert accepts(SKIRMISH)
    assert accepts("""
        extends = "amnias-river"
        sides.pontus.cards = 6
        options.phalanx = false
        options.long = { description = "A longer battle.", banners = 9, terrain.hill = "E7" }
    """)


@pytest.mark.parametrize(
    "change",
    [("[terrain]", "[terain]"), ("cards = 4", 'cards = "4"'), ('"top"', '"up"'), ('rules = "ancients"', "")],
)
def test_it_rejects_a_mistake(change):
    assert not accepts(edited(change))
