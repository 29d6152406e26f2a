"""A look ahead: a turn is played out with imagined dice, and the enemy's answer is searched for with every card.

What counts is how far that answer differs from the instinct's guess at it. Luck moves both alike, so one throw of the
dice tells much.
"""

from collections import Counter
from collections.abc import Sequence
from random import Random

import numpy as np

from engine.ancients import attacks
from engine.ancients.acting import Acting
from engine.ancients.actions import END, Attack, Play
from engine.ancients.game import AncientsGame
from engine.ancients.judgement import harm
from engine.ancients.odds import forecast
from engine.ancients.players.appraisal import Appraiser
from engine.ancients.players.chances import Race
from engine.ancients.players.drafts import Draft
from engine.ancients.players.hands import chances_to_lack, counted
from engine.ancients.players.instinct import Instinct, learnt
from engine.ancients.players.menu import menu_for
from engine.ancients.players.sandtable import Rulings
from engine.ancients.players.script import Script
from engine.ancients.players.search import Search
from engine.ancients.players.style import ANSWER
from engine.ancients.players.tasks import Task
from engine.ancients.position import Position
from engine.ancients.turns import ChooseCard
from engine.dice import Dice

HANDS = 12
"""The enemy's search cannot see the player's hand, so the guess is averaged over this many others."""
STALE = 0.6
"""A hand keeps the cards that were no use, so it is only as good as a fresh one of this share of its size."""


class Rehearsal:
    """From a *game* in which the hidden cards are imagined, and the player is to choose a card."""

    def __init__(self, game: AncientsGame, instinct: Instinct, rng: Random) -> None:
        self.game, self.instinct, self.rng = game.copy(), instinct, rng
        self._rulings, position = Rulings(), self.game.position
        position.doctrines = [{}, {}]
        kept = min(len(position.hands[position.turn.side]) - 1, len(position.deck))
        self._hands = np.hstack([counted(rng.sample(position.deck, kept)) for _ in range(HANDS)])

    def surprise(self, card: str, tasks: Sequence[Task]) -> float | None:
        """How much better off the player is than the instinct thinks.

        None if the battle ends, an army has no unit, or arrivals must be placed before the enemy's card.
        """
        script = Script(self.game)
        script.add(Play(card))
        script.carry_out(tasks)
        game, dice = self.game.copy(), Dice(self.rng.randbytes(16))
        position, side = game.position, game.position.turn.side
        for action in script.actions:
            game.apply(side, action, dice)
        while isinstance(game.question, Acting) and (attack := _keenest(position)):
            game.apply(side, attack, dice)
        if not isinstance(game.question, Acting) or not all(position.units):
            return None
        ended = position.copy()
        game.apply(side, END, dice)
        if not isinstance(game.question, ChooseCard) or position.turn.side == side or not all(position.units):
            return None
        return -self._answer(position) - self._guess(ended)

    def _guess(self, position: Position) -> float:
        position.hands[position.turn.side] = position.deck
        appraiser = Appraiser(position, ANSWER, self.instinct, self._rulings)
        return float(appraiser.appraise(appraiser.book.idle[:, None].repeat(HANDS, axis=1), self._hands).future.mean())

    def _answer(self, position: Position) -> float:
        """What the enemy's best turn is worth to it, on average over every hand that it could hold.

        The small instinct finds the turns, which is quicker. That another judges them keeps its errors from adding up.
        """
        side, appraiser = position.turn.side, Appraiser(position, ANSWER, learnt("normal"), self._rulings)
        hand, book = position.hands[side], appraiser.book
        unseen, menus = Counter(position.deck + hand), []
        for card in sorted(unseen):
            holding = position.copy()
            holding.hands[side] = (card, *hand[1:])
            menus.append(menu_for(book, holding, card))
        best: dict[str, Draft] = {}
        for draft in Search(appraiser, menus, Random(0)).drafts:
            best.setdefault(draft.menu.card, draft)
        turns, kept, bonus = zip(*((d.turn[:, None], d.menu.kept, d.menu.bonus) for d in best.values()), strict=True)
        values = appraiser.going_by(self.instinct).appraise(np.hstack(turns), np.hstack(kept)).value + bonus
        order = np.argsort(-values, kind="stable")
        lacks = chances_to_lack(unseen.total(), round(STALE * len(hand)))
        played = -np.diff(np.take(lacks, np.cumsum([0, *np.take([unseen[card] for card in best], order)])))
        values = values[order] - book.prize[book.idle].sum()
        return Race.on(appraiser.table).sure_value(self.instinct, values, played)


def _keenest(position: Position) -> Attack | None:
    """The attack that gains most by the referee's own reckoning, which is quick."""

    def gain(attack: Attack) -> float:
        blow, back, _ = forecast(position, attack.unit, attack.target)
        return harm(position, blow) - (blow.stays * harm(position, back) if back else 0)

    best = max(attacks.open_attacks(position), key=gain, default=None)
    return best if best and (gain(best) > 0 or attacks.owing(position)) else None
