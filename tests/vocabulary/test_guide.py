"""The guide to writing a battle is true of the format."""

import re
from pathlib import Path

import scenarios
from bot.match import Match
from engine.ancients.terrain import TERRAINS
from engine.ancients.units import GROUPS
from engine.ancients.vocabulary.scenario import AncientsScenario
from engine.ancients.vocabulary.special import PACKAGES
from engine.dice import LoadedDice

GUIDE = (Path(__file__).parents[2] / "docs" / "scenarios.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```toml\n(.*?)```", GUIDE, re.DOTALL)


def test_the_file_is_playable_after_each_step_and_gives_no_warning():
    assert len(EXAMPLES) == 4
    for count in range(1, len(EXAMPLES) + 1):
        assert not scenarios.check("\n".join(EXAMPLES[:count]).encode()).warnings
    assert scenarios.parse("\n".join(EXAMPLES).encode(), ["relief"]).banners == 4


def test_the_guides_objective_scores():
    text = "\n".join(EXAMPLES).replace('["C6", "C8"]', '["G7"]').replace('light-sling = ["G7"]', "")
    match = Match.start(scenarios.parse(text.encode()), LoadedDice(b"guide"))
    assert match.game.score(0).points == 1


def test_every_key_and_word_of_the_format_is_in_the_guide():
    schema = AncientsScenario.model_json_schema()
    keys = {key for table in (schema, *schema["$defs"].values()) for key in table.get("properties", ())}
    words = set(re.findall(r"[a-z-]+", " ".join(re.findall(r"`([^`\n]+)`", GUIDE))))
    assert {*keys, *PACKAGES, *TERRAINS, *GROUPS} - words == set()
