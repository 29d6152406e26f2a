"""How ``hard`` looks ahead, with the rehearsals' results given."""

from random import Random

import pytest

from engine.ancients.board import GRID, hex_name
from engine.ancients.players.appraisal import Appraiser
from engine.ancients.players.foresight import FRUITLESS, foreseen
from engine.ancients.players.instinct import learnt
from engine.ancients.players.menu import menu_for
from engine.ancients.players.rehearsal import Rehearsal
from engine.ancients.players.search import Search
from engine.ancients.players.style import HARD
from engine.ancients.players.tasks import Task
from tests.engine.ancients.players.tables import holding


class Given:
    """Stands in for a rehearsal."""

    def __init__(self, rule):
        self.rule, self.asked = rule, []

    def surprise(self, card, tasks):
        self.asked.append(card)
        return self.rule({hex_name(task.to) for task in tasks})


def searched(*hand):
    position = holding("MC B6, MC B8, MI A7", "MI H6, MI H7, MI H8", *hand).game.position
    appraiser = Appraiser(position, HARD, learnt("hard"))
    return Search(appraiser, [menu_for(appraiser.book, position, card) for card in hand], Random(0))


def ends(search, draft):
    return {hex_name(task.to) for task in search.book.tasks_in(draft.turn)}


def test_hexes_that_keep_proving_worse_than_they_looked_are_given_up():
    search = searched("order-three-center")
    traps = ends(search, search.drafts[0])
    best = foreseen(search, Given(lambda hexes: -0.2 * len(hexes & traps)), looks=15)
    assert len(ends(search, best) & traps) <= 1


@pytest.mark.parametrize("surprise", [-0.6, 0.6, None])
def test_a_surprise_that_every_turn_shares_changes_nothing(surprise):
    search = searched("order-three-center")
    best = foreseen(search, Given(lambda _: surprise), looks=15)
    assert best.value >= search.drafts[0].value - 0.01


def test_no_more_turns_are_rehearsed_than_the_budget_allows_and_none_that_depends_on_a_roll():
    rehearsal = Given(lambda _: 0)
    foreseen(searched("i-am-spartacus", "order-two-center"), rehearsal, looks=3)
    assert rehearsal.asked == ["order-two-center"] * 3


def test_rehearsals_that_keep_reaching_no_answer_are_given_up():
    rehearsal = Given(lambda _: None)
    foreseen(searched("order-two-center"), rehearsal, looks=25)
    assert len(rehearsal.asked) == FRUITLESS


def test_a_turn_that_wins_the_battle_has_no_answer_to_rehearse():
    prize = '[special.prize]\nwho = { side = "south" }\nobjectives = { kind = "capture", at = "C7" }'
    field = holding("MI B7", "MI I7", "order-two-center", banners=1, special=prize)
    rehearsal, unit, at = Rehearsal(field.game, learnt("hard"), Random(0)), field.piece("B7"), field.position.at
    goal = GRID.find("C7")
    assert rehearsal.surprise("order-two-center", [Task(unit, goal)]) is None
    assert isinstance(rehearsal.surprise("order-two-center", [Task(unit, at[unit])]), float)
