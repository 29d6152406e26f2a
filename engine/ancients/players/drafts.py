"""A first turn for a card, put together from what each task would gain alone."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from engine.ancients.board import GRID, OFF
from engine.ancients.players.appraisal import Appraisal, Appraiser
from engine.ancients.players.arrays import Flags, Reals
from engine.ancients.players.menu import Menu
from engine.ancients.players.playbook import Playbook, Turns

WHIM = 0.04
"""How far chance may sway what a task seems to gain."""
FORWARD = ((GRID.steps[0], GRID.steps[5]), (GRID.steps[2], GRID.steps[3]))
"""For each side, the two steps toward the enemy's edge."""


@dataclass(slots=True, eq=False)
class Draft:
    menu: Menu
    turn: Turns
    promise: Reals
    """What each of the menu's tasks seems to add, over leaving its piece without an order."""
    value: float = -np.inf
    tried: Flags = field(init=False)
    """Which of those tasks have ever been tried in this draft."""
    spent: Flags = field(init=False)
    """Which have been tried, or ruled out, since it last changed."""

    def __post_init__(self) -> None:
        self.tried, self.spent = np.zeros((2, len(self.promise)), bool)


def first_drafts(appraiser: Appraiser, menu: Menu, gains: Appraisal, chance: np.random.Generator) -> Iterator[Draft]:
    """Careful and bold ones: a line that advances together is safer than each of its units alone would think."""
    careful, bold, table = gains.value[menu.tasks], gains.bold[menu.tasks], appraiser.table
    leanings = [careful]
    if appraiser.instinct:
        leanings.append(bold)
        if menu.position.card.linked:
            leanings += [bold + (menu.to == table.at.take(menu.piece) + step) for step in FORWARD[table.side]]
    for boldness in chance.random(appraiser.style.whims):
        leanings.append(careful + boldness * (bold - careful) + chance.normal(0, WHIM, len(bold)))
    for leaning in leanings:
        yield Draft(menu, _greedy(appraiser.book, menu, np.where(menu.joins, -np.inf, leaning)), careful.copy())


def _greedy(book: Playbook, menu: Menu, gains: Reals) -> Turns:
    """Each piece takes its best task that the others leave open. Those held up by friends then look again."""
    table, merit = book.table, np.full(book.table.own, -np.inf)
    np.maximum.at(merit, menu.piece, gains)
    pieces = sorted(menu.given + menu.best_group(merit.tolist()), key=lambda piece: -merit[piece])
    order = np.argsort(-gains, kind="stable")
    ranked = {piece: menu.tasks[order[menu.piece[order] == piece]].tolist() for piece in pieces}
    standing = book.idle.copy()
    standing[pieces] = [menu.standing[piece] for piece in pieces]
    turn, leaders = standing.copy(), table.is_leader[table.ours, 0]
    spots = [*zip(table.at[table.ours, 0].tolist(), leaders.tolist(), strict=True)]
    for piece in pieces + pieces:
        for task in ranked[piece]:
            spot = book.tasks[task].to, spots[piece][1]
            if task == turn[piece]:
                break
            if task != standing[piece] and (spot[0] == OFF or spot not in spots):
                turn[piece], spots[piece] = task, spot
                break
    # A unit may have carried its leader to where another was going.
    fallbacks = np.column_stack([turn, np.where(leaders, standing, turn), standing])
    return fallbacks[:, book.possible(fallbacks).argmax()]
