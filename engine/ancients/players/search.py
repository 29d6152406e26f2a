"""From the cards' menus to a turn: first drafts, and then rounds of changes to the best of them."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from engine.ancients.players.appraisal import Appraisal, Appraiser
from engine.ancients.players.arrays import Ints, Reals
from engine.ancients.players.drafts import Draft, first_drafts
from engine.ancients.players.hands import counted
from engine.ancients.players.menu import Menu
from engine.ancients.players.playbook import Turns

SLIGHT = 1e-4
"""A change that gains less is not worth making."""
HOPE = 0.06
"""How much better than it looks a task may prove, until it has been tried in a draft."""


class Changes(NamedTuple):
    turns: Turns
    """Each of the first has one new task, and the rest have several."""
    tasks: Ints
    """Those new tasks' places in the menu."""
    forgone: Reals
    """The promise of the task whose order each takes."""


class Candidate(NamedTuple):
    menu: Menu
    turn: Turns
    merit: float


class Search:
    def __init__(self, appraiser: Appraiser, menus: Sequence[Menu], rng: Random) -> None:
        self.appraiser, self.book = appraiser, appraiser.book
        self._chance = np.random.default_rng(rng.getrandbits(64))
        self._seen: list[tuple[Menu, Turns, Reals]] = []
        gains = self._glance(menus)
        drafts = _distinct([draft for menu in menus for draft in first_drafts(appraiser, menu, gains, self._chance)])
        for draft, values in self._values({draft: draft.turn[:, None] for draft in drafts}).items():
            draft.value = values[0]
        for count, breadth in appraiser.style.rounds:
            drafts = _distinct(sorted(drafts, key=lambda draft: -draft.value))
            self._improve([draft for draft in drafts[: 2 * count] if not draft.spent.all()][:count], breadth)
        self.best = max(drafts, key=lambda draft: draft.value)

    def candidates(self) -> Iterator[Candidate]:
        """Every turn that was appraised, the most meritorious first."""
        menus = [menu for menu, _, merits in self._seen for _ in merits]
        _, turns, merits = zip(*self._seen, strict=True)
        turn, merit = np.hstack(turns).T, np.concatenate(merits)
        return (Candidate(menus[place], turn[place], merit[place]) for place in np.argsort(-merit, kind="stable"))

    def _glance(self, menus: Sequence[Menu]) -> Appraisal:
        """What each task gains with all else standing still."""
        book, table = self.book, self.book.table
        tasks = np.unique(np.concatenate([book.idle[:1], *(menu.tasks[~menu.joins] for menu in menus)]))
        kept = counted(table.start.hands[table.side])
        values = np.array(self.appraiser.appraise(book.variations(book.idle, tasks), kept, making_way=True))
        gains = np.zeros((len(values), len(book.tasks)))
        gains[:, tasks] = values - values[:, :1]
        return Appraisal(*gains)

    def _values(self, turns: dict[Draft, Turns]) -> dict[Draft, Reals]:
        """Of some turns with each draft's card, all appraised together."""
        counts = [each.shape[1] for each in turns.values()]
        kept = np.hstack([draft.menu.kept for draft in turns]).repeat(counts, axis=1)
        whole, values = self.appraiser.appraise(np.hstack([*turns.values()]), kept), {}
        parts = np.split(np.array([whole.value, whole.merit]), np.cumsum(counts)[:-1], axis=1)
        for draft, part in zip(turns, parts, strict=True):
            values[draft], merits = part + draft.menu.bonus
            self._seen.append((draft.menu, turns[draft], merits))
        return values

    def _improve(self, drafts: Sequence[Draft], breadth: int) -> None:
        changes = {draft: each for draft in drafts if (each := self._changes(draft, breadth)).turns.size}
        if not changes:
            return
        for draft, values in self._values({draft: each.turns for draft, each in changes.items()}).items():
            turns, tasks, forgone = changes[draft]
            draft.promise[tasks] = values[: len(tasks)] - draft.value + forgone
            if values[best := values.argmax()] > draft.value + SLIGHT:
                draft.turn, draft.value, draft.spent[:] = turns[:, best], values[best], False

    def _changes(self, draft: Draft, breadth: int) -> Changes:
        """The likeliest new tasks, each alone; and then together, those that seem to gain and need no new order."""
        book, menu, turn = self.book, draft.menu, draft.turn
        current, giving = turn[menu.piece] == menu.tasks, np.zeros(len(turn))
        giving[menu.piece[current]] = draft.promise[current]
        payer, there = self._payers(draft, giving)[menu.piece], book.units_at(turn)[menu.to]
        blocked = np.where(book.table.is_leader.take(menu.piece), menu.joins & (there < 0), there >= 0)
        draft.spent |= current | blocked & (there != menu.piece) | (payer < 0)
        gain = draft.promise - giving[payer]
        lure = gain + HOPE * ~draft.tried * (1 + self._chance.random(len(gain)))
        tasks = np.flatnonzero(~draft.spent)
        tasks = tasks[np.argsort(-lure[tasks], kind="stable")[:breadth]]
        draft.spent[tasks] = draft.tried[tasks] = True

        turns = book.variations(turn, book.idle[payer[tasks]])
        turns[menu.piece[tasks], np.arange(len(tasks))] = menu.tasks[tasks]
        together = [turn]
        for task in tasks[gain[tasks] > 0]:
            if together[-1][piece := menu.piece[task]] == turn[piece] != book.idle[piece]:
                together.append(together[-1].copy())
                together[-1][piece] = menu.tasks[task]
        turns = np.column_stack([turns, *together[2:]])
        possible = book.possible(turns)
        tasks = tasks[possible[: len(tasks)]]
        return Changes(turns[:, possible], tasks, giving[payer[tasks]])

    def _payers(self, draft: Draft, giving: Reals) -> Ints:
        """For each piece, whose order it would take: its own, that of the least useful piece that will do, or -1."""
        menu, payers = draft.menu, np.full(len(draft.turn), -1)
        group = [piece for piece in self.book.ordered(draft.turn).tolist() if piece not in menu.given]
        for spared in sorted(group, key=lambda piece: -giving[piece]):
            payers[menu.addable([piece for piece in group if piece != spared])] = spared
        own = menu.given + group + menu.addable(group)
        payers[own] = own
        return payers


def _distinct(drafts: Sequence[Draft]) -> list[Draft]:
    return list({(draft.menu, draft.turn.tobytes()): draft for draft in drafts}.values())
