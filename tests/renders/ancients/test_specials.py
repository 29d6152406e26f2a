"""Special rules, as the briefing words them."""

import pytest

import scenarios
from renders.ancients.presenter import PRESENTER
from tests.renders.ancients.table import battle

SOUTH = """leaders = { Scipio = "C7" }
auxilia = ["C5", { at = "C6", tags = "picked" }, { at = "C7", tags = "picked" }]
camel = [{ at = "B2", name = "Baggage" }]"""


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        (
            'who = { tag = "picked" }\ntraits = { label = "Guards", dice = 1, evades = [] }',
            "The Guards attack with 1 die and never evade.",
        ),
        (
            'who = { tag = "picked" }\ndefence = { swords-ignored = 1, in = "attack", against = { type = "camel" } }',
            "Units set up in C6 and C7 ignore 1 sword against attacks by camels.",
        ),
        (
            'who = { side = "north", type = "auxilia" }\ntraits = { label = "Levies", range = 0 }',
            "North's auxilia are called Levies. They do not fire.",
        ),
        (
            'who = { name = "Scipio" }\ntraits = { reach = 0, banners = 2 }',
            "Scipio is worth 2 banners and gives helmets only in his own hex.",
        ),
        (
            'who = { name = "Baggage" }\nobjectives = { kind = "capture", at = "E7", wins = true }',
            "The Baggage wins the battle by standing on E7.",
        ),
        (
            'who = { side = "south" }\nwhen = { to-turn = 2, until = "rule" }\nbans = { no = "move" }\n'
            'events = { on = "attacked" }',
            "Until South's third turn, its units may not move. This ends when one of them is attacked.",
        ),
        (
            'events = { on = "turn-end", side = "north", when = { side = "north", turn = 12 }, winner = "draw" }',
            "At the end of North's 12th turn, the battle is drawn.",
        ),
        (
            'events = { on = "call", side = "south", card = "leadership", hand-size = { north = -1 } }',
            "South may once begin a turn by giving up a leadership card. Then North's hand shrinks by 1 card.",
        ),
        (
            'use = "marian-legions"\nwho = { side = "south", not = { at = "forest" } }',
            "South's medium infantry and heavy infantry outside forest fire 1 die up to 2 hexes,"
            " whether or not they have moved.",
        ),
    ],
)
def test_a_rule_reads_as_english(rule, words):
    scenario = battle(SOUTH, 'auxilia = ["G7"]', more=f"[special.rule]\n{rule}")
    assert PRESENTER.briefing(scenario)[-1] == f"**Rule.** {words}"


@pytest.mark.parametrize("listing", [each for each in scenarios.built_in() if each.rules == "ancients"])
def test_no_shipped_battle_speaks_of_a_tag_or_leaves_a_word_unfinished(listing):
    text = " ".join(text for _, text in PRESENTER.topics(scenarios.load(listing.id, list(listing.options))))
    assert [slip for slip in (" marked ", "{", "%s", " 1 dice", " 1 hexes", "  ") if slip in text] == []
