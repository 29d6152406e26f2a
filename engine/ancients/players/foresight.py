"""The choice among thousands of appraised turns, when there is time to rehearse about twenty."""

import numpy as np

from engine.ancients.players.belief import Belief, Contenders
from engine.ancients.players.drafts import Draft
from engine.ancients.players.rehearsal import Rehearsal
from engine.ancients.players.search import Search

WITHIN = 0.35
"""A turn that looks worse than the best by more than this is out of the running."""
SHORT_LIST, LOOKS_IN_A_ROUND = 120, 5
FRUITLESS = 5
"""After so many rehearsals in a row that reach no answer, the rest would be no better."""
SLIGHT = 5e-5
"""A look that promises less is not worth its time."""


def foreseen(search: Search, rehearsal: Rehearsal, looks: int) -> Draft:
    """Round by round: look ahead from the most telling turns, and then add variations on the favourite."""
    contenders = _contenders(search)
    belief = Belief(search.book, contenders.at([]))
    # What follows a roll for orders, or the shots of Move-Fire-Move, cannot be planned yet.
    plannable = np.array([not (menu.position.card.rolls or menu.position.card.moves_twice) for menu in search.menus])

    def favourite(among: Contenders) -> Draft:
        return _draft(search, among.at([int(belief.values(among).argmax())]))

    fruitless = 0
    for look in range(looks):
        if look % LOOKS_IN_A_ROUND == 0:
            search.vary(favourite(contenders))
            contenders = _contenders(search)
            contenders = contenders.at(np.argsort(-belief.hopes(contenders), kind="stable")[:SHORT_LIST])
        # The first look finds only the part of the surprise that all turns share.
        gains = belief.gains(contenders) if len(belief.looked.values) else np.exp(contenders.values)
        gains *= plannable[contenders.menus]
        if gains.max() < SLIGHT or len(gains) == 1 or fruitless == FRUITLESS:
            break
        draft = _draft(search, turn := contenders.at([int(gains.argmax())]))
        surprise = rehearsal.surprise(draft.menu.card, search.book.tasks_in(draft.turn))
        fruitless = fruitless + 1 if surprise is None else 0
        if surprise is not None:
            belief.learn(turn, surprise)
    return favourite(_contenders(search))


def _contenders(search: Search) -> Contenders:
    every = Contenders.joined(
        Contenders(turns, np.full(len(values), search.menus.index(menu)), values)
        for menu, turns, values in search.appraised
    )
    near = every.at(np.flatnonzero(every.values > every.values.max() - WITHIN))
    return near.at(np.unique(np.vstack([near.menus, near.turns]), axis=1, return_index=True)[1])


def _draft(search: Search, one: Contenders) -> Draft:
    like = next(draft for draft in search.drafts if draft.menu is search.menus[one.menus[0]])
    return Draft(like.menu, one.turns[:, 0], like.promise.copy(), one.values[0])
