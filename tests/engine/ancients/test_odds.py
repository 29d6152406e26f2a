"""The odds, against every way that the dice of the real combat can fall."""

from dataclasses import dataclass
from math import sqrt

import pytest

from engine.ancients.board import OFF
from engine.ancients.odds import forecast
from engine.ancients.scoring import Scoring, expected_hits, results
from engine.dice import Dice
from tests.engine.ancients.field import NORTH, SOUTH, Field


class Unrolled(Exception):
    """The combat needs one more die."""


@dataclass
class Branch(Dice):
    faces: tuple[int, ...] = ()

    def pick(self, count):
        if self.used == len(self.faces):
            raise Unrolled
        self.used += 1
        return self.faces[self.used - 1]


def attacked(game, action, dice):
    after = game.copy()
    after.apply(SOUTH, action, dice)
    return after.position


def every_ending(game, action, faces=()):
    try:
        yield attacked(game, action, Branch(b"", faces=faces)), 6 ** -len(faces)
    except Unrolled:
        for face in range(6):
            yield from every_ending(game, action, (*faces, face))


def measured(before, target, endings):
    """Blocks lost, and the chances of a kill, a retreat and the leader's fall."""
    leader, totals = before.leader_of(target), [0, 0, 0, 0]
    for after, chance in endings:
        left = after.blocks[target]
        facts = (
            before.blocks[target] - left,
            not left,
            after.at[target] not in (OFF, before.at[target]),
            leader is not None and not after.blocks[leader],
        )
        totals = [total + chance * fact for total, fact in zip(totals, facts, strict=True)]
    return totals


def ready(south, north, evading=False, **more):
    field, origin = Field(south, north, **more), south.split(",")[0].split()[1]
    game = field.north("doctrine evade " + ("always" if evading else "never")).order(origin).game
    chances = forecast(game.position, field.piece(origin), field.piece("E7"))
    odds = chances.evade if evading else chances.attack
    foretold = [odds.blocks, odds.kill, odds.retreat, odds.leader]
    return game, game.read(SOUTH, f"attack {origin} E7"), field.piece("E7"), foretold


@pytest.mark.parametrize(
    ("south", "north", "more"),
    [
        ("AX D7", "MI/2 E7", {}),
        ("AX+L D7", "MI E7", {"camp": "E7"}),
        ("MC D7", "CAM E7", {}),
        ("CAM D7", "HC E7", {}),
        ("LB C7", "LC E7", {}),
        ("LI D7", "MI/2+L E7, MI F7", {"lake": "F6"}),
        ("LI D7", "MI/1+L E7", {"lake": "G6 G7 G8"}),
        ("AX D7", "LI/2 E7", {"evading": True}),
        ("AX D7", "L E7", {}),
        ("LI D7", "HC E7", {"special": "[special.armour]\ndefence = { save = 5 }"}),
    ],
)
def test_the_odds_are_exact(south, north, more):
    game, action, target, foretold = ready(south, north, **more)
    assert measured(game.position, target, every_ending(game, action)) == pytest.approx(foretold)


def test_they_hold_for_an_elephants_endless_rolls():
    game, action, target, foretold = ready("EL D7", "HCC E7")
    dice, trials = Dice(b"elephant"), 2000
    endings = ((attacked(game, action, dice), 1 / trials) for _ in range(trials))
    assert measured(game.position, target, endings) == pytest.approx(foretold, abs=3 / sqrt(trials))


def test_a_die_whose_swords_are_rolled_again_is_worth_two_fifths_of_a_hit():
    scoring = Scoring(1, swords=True, reroll=True)
    assert sum(result.chance for result in results(scoring)) == pytest.approx(1)
    assert expected_hits(scoring) == pytest.approx(2 / 5)


def test_they_are_the_same_from_every_seat():
    field = Field("HI D7", "LI E7").deal(NORTH, "first-strike").north("doctrine evade always")
    pair = field.piece("D7"), field.piece("E7")
    assert forecast(field.match.view(None).position, *pair) == forecast(field.position, *pair)
