"""Small positions with known hands, and computer players to play them."""

from random import Random

from engine.ancients.ruleset import RULES
from engine.game import BOTTOM
from tests.engine.ancients.field import Field


def holding(south, north, *hand, **more):
    """South is to play, and holds exactly these cards."""
    return Field(south, north, cards=len(hand), auto=True, **more).deal(BOTTOM, *hand)


def plan_of(level, field):
    side = field.waiting
    return RULES.player(level)(field.game.view(side), side, Random(0))


def follow(level, field, dice=""):
    """Type the player's next plan into the field, short of a closing attack unless its dice are given.

    Give back its orders, apart from standing ones.
    """
    side, orders = field.waiting, []
    actions = plan_of(level, field).actions
    for action in actions:
        orders.append(field.game.write(side, action))
        if dice or not orders[-1].startswith("attack"):
            field.give(side, orders[-1], dice if action is actions[-1] else "")
    return [order for order in orders if not order.startswith("doctrine")]
