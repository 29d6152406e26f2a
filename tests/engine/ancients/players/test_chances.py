"""From banners to the chance of winning."""

from engine.ancients.players.chances import Race, chance
from engine.ancients.players.instinct import learnt
from engine.ancients.players.sandtable import SandTable
from engine.ancients.players.style import NORMAL
from engine.ancients.players.trials import Trials
from tests.engine.ancients.field import Field


def race(south="MI B6, MI B7, MI B8", north="MI H6, MI H7, MI H8", **more):
    table = SandTable(Field(south, north, **more).position)
    return Race.of(Trials(table, table.at, table.blocks))


def winning(race):
    return chance(race.log_odds(learnt("hard"), 0))


def test_like_armies_have_even_chances_and_the_enemys_wounds_better_them():
    assert winning(race()) == 0.5
    assert winning(race(north="MI/1 H6, MI H7, MI H8")) > 0.5 > winning(race(south="MI/1 B6, MI B7, MI B8"))


def test_no_side_needs_more_banners_than_the_enemy_has_pieces():
    assert race(north="MI H6, MI H7", banners=9).needs.tolist() == [[2], [3]]
    assert race(banners=1).needs.tolist() == [[1], [1]]


def test_early_losses_do_not_excuse_a_late_lull():
    position = Field("MI B7", "MI H7").position
    position.losses, position.number = [20, 20], 30
    assert NORMAL.roused(position) == NORMAL
    position.number = 50
    assert NORMAL.roused(position).closing > NORMAL.closing
