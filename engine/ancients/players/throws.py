"""The rest of a turn, played many times by the rules themselves with the computer's own dice."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import NamedTuple, TypeVar

import numpy as np

from engine.ancients import attacks
from engine.ancients.acting import Acting
from engine.ancients.actions import END, HOLD, Action, Attack
from engine.ancients.game import AncientsGame
from engine.ancients.players import tactics
from engine.ancients.players.appraisal import Appraisal, Appraiser
from engine.ancients.players.arrays import Reals
from engine.ancients.players.luck import KINDS, EvenDice, bad_luck, even_shares
from engine.ancients.position import Position
from engine.dice import Dice
from engine.game import Side

T = TypeVar("T")

ATTACK, HASTY, BATCH = 2, 0.4, 30
"""The work of an attack, of a hasty appraisal and of setting up a batch, where that of a full appraisal is 1."""


class Course(NamedTuple):
    """A way of going on: a game, and the actions that come first in it."""

    game: AncientsGame
    actions: Sequence[Action] = ()

    @property
    def cost(self) -> float:
        """A guess at the work of one throw."""
        open_ = attacks.open_attacks(position := self.game.position)
        fights = len({attack.unit for attack in open_}) * max(position.card.shots, 1)
        return 2 + fights * (ATTACK + HASTY * len(open_) / 2)


class Results(NamedTuple):
    """By course and throw, for the side whose turn it is."""

    merit: Reals
    luck: Reals
    """Also by each of the battle's pieces, and each of the ``KINDS``."""


@dataclass(slots=True)
class _Throw:
    game: AncientsGame
    course: int
    seed: bytes
    shares: Reals
    """The dice of each unit's first combat and of its second, and last those of anything else."""
    luck: Reals
    ended: bool = False

    @property
    def going(self) -> bool:
        """The battle may have ended, or reinforcements may wait to be placed."""
        return not self.ended and isinstance(self.game.question, Acting)

    @property
    def state(self) -> object:
        """Throws with the same are judged once for all."""
        position, turn = self.game.position, self.game.position.turn
        pieces = *position.at, *position.blocks
        return self.course, pieces, turn.battled, turn.momentum, turn.again, position.hands[turn.side]

    def apply(self, action: Action) -> None:
        """The end of the turn is only noted, since the instinct judges a hand before it is refilled."""
        position, self.ended = self.game.position, action == END
        if not self.ended:
            combat = 2 * action.unit + (action.unit in position.turn.battled) if isinstance(action, Attack) else -1
            blocks, dice = position.blocks.copy(), EvenDice(self.seed, shares=self.shares[combat].tolist())
            for piece, surprise in bad_luck(blocks, self.game.apply(position.turn.side, action, dice)):
                self.luck[piece] += surprise


class Thrower:
    """For *side*, which is either the appraiser's player or defends against it. Both defend by ``auto`` doctrine.

    Each course's *n*-th throw has the same hidden cards, and each unit attacks in it with the same dice. So courses
    differ by far less chance than real turns would.
    """

    def __init__(self, appraiser: Appraiser, view: AncientsGame, side: Side, rng: Random) -> None:
        self.appraiser, self.side, self._view, self._rng = appraiser, side, view, rng
        self.work = 0.0

    def throw(self, courses: Sequence[Course], count: int) -> Results:
        going = throws = self._begin(courses, count)
        while going := [throw for throw in going if throw.going]:
            self._choose(going, tactics.advancing, HOLD, hasty=False)
            self._choose([throw for throw in going if throw.going], tactics.attacking, END, hasty=True)
        merits, luck = _once_each(throws, self._merits), [throw.luck for throw in throws]
        self.work += HASTY * len(throws)
        return Results(np.reshape(merits, (-1, count)), np.reshape(luck, (len(courses), count, -1, KINDS)))

    def _begin(self, courses: Sequence[Course], count: int) -> list[_Throw]:
        rng, rival, pieces, throws = self._rng, 1 - self.side, len(self._view.position.pieces), []
        shares = even_shares(count, 2 * pieces + 1, rng)
        chances = [(self._view.imagine(rng).position, rng.randbytes(8), each) for each in shares]
        for number, course in enumerate(courses):
            for world, seed, each in chances:
                throws.append(throw := _Throw(course.game.copy(), number, seed, each, np.zeros((pieces, KINDS))))
                position = throw.game.position
                position.hands[rival], position.deck, position.doctrines = world.hands[rival], world.deck, [{}, {}]
                for action in course.actions:
                    self._apply(throw, action)
        return throws

    def _apply(self, throw: _Throw, action: Action) -> None:
        self.work += ATTACK * isinstance(action, Attack)
        throw.apply(action)

    def _choose(self, throws: Sequence[_Throw], choice: tactics.Choice, otherwise: Action, *, hasty: bool) -> None:
        """Make that choice in each throw where it arises."""
        actions = _once_each(throws, partial(self._best, choice=choice, otherwise=otherwise, hasty=hasty))
        for throw, action in zip(throws, actions, strict=True):
            if action != HOLD:  # That would also give up a bonus combat or a second shot.
                self._apply(throw, action)

    def _best(self, games: list[AncientsGame], choice: tactics.Choice, otherwise: Action, hasty: bool) -> list[Action]:
        best, start = [otherwise] * len(games), self.appraiser.table.start
        if options := {place: open_ for place, game in enumerate(games) if (open_ := choice(start, game.position))}:
            appraisals = self._weighed([games[place].position for place in options], [*options.values()], hasty)
            for place, appraisal in zip(options, appraisals, strict=True):
                best[place] = options[place][appraisal.value.argmax()].action
        return best

    def _merits(self, games: list[AncientsGame]) -> list[float]:
        """The rules say whether the turn's end decides the battle, and the instinct judges all else."""
        appraiser, table, positions = self.appraiser, self.appraiser.table, [game.position for game in games]
        appraisals = self._weighed(positions, [tactics.ending(table.start, each) for each in positions], False)
        merits = []
        for game, (_, _, winning, merit) in zip(games, appraisals, strict=True):
            merit += appraiser.style.zeal * (len(game.position.turn.battled) - len(table.start.turn.battled))
            if isinstance(game.question, Acting):
                game.apply(table.side, END, Dice(self._rng.randbytes(8)))
            if outcome := game.outcome():
                merit += appraiser.victory * ({table.side: 1, None: 0.5}.get(outcome.winner, 0) - winning)
            merits.append(merit.item())
        return merits

    def _weighed(self, positions: list[Position], options: list[list[tactics.Option]], hasty: bool) -> list[Appraisal]:
        self.work += BATCH + sum(map(len, options)) * (HASTY if hasty else 1)
        return tactics.weighed(self.appraiser, positions, options, hasty=hasty)


def _once_each(throws: Sequence[_Throw], judge: Callable[[list[AncientsGame]], Sequence[T]]) -> list[T]:
    states = [throw.state for throw in throws]
    games = dict(zip(states, (throw.game for throw in throws), strict=True))
    verdicts = dict(zip(games, judge([*games.values()]), strict=True))
    return [verdicts[state] for state in states]
