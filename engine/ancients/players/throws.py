"""The rest of a turn, played many times by the rules themselves with the computer's own dice."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import NamedTuple, TypeVar

import numpy as np

from engine.ancients import attacks
from engine.ancients.acting import Acting
from engine.ancients.actions import END, HOLD, Action, Advance, Attack
from engine.ancients.arrivals import Placing
from engine.ancients.game import AncientsGame
from engine.ancients.players import tactics
from engine.ancients.players.appraisal import Appraisal, Appraiser
from engine.ancients.players.arrays import Reals
from engine.ancients.players.luck import KINDS, EvenDice, bad_luck, even_shares
from engine.ancients.position import Position
from engine.game import Event, Outcome, Side

T = TypeVar("T")

THROW, ATTACK, HASTY, BATCH = 1, 2, 0.4, 30
"""The work of a throw, an attack, a hasty appraisal and setting up a batch, where that of a full appraisal is 1."""


class Course(NamedTuple):
    """A way of going on: a game, and the actions that come first in it."""

    game: AncientsGame
    actions: Sequence[Action] = ()

    @property
    def cost(self) -> float:
        """A guess at the work of one throw."""
        position = self.game.position
        return THROW + 1 + tactics.fights_left(position) * (ATTACK + HASTY * len(attacks.open_attacks(position)) / 2)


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
    """The dice of each unit's first combat, its second and its advance; and then of an answer, and the turn's end."""
    luck: Reals
    over: bool = False
    """The end of the turn is at first only noted, since the instinct judges a hand before it is refilled."""

    @property
    def state(self) -> object:
        """Throws with the same are judged once for all."""
        position, turn = self.game.position, self.game.position.turn
        field = *position.at, *position.blocks, position.terrain, position.happened
        return self.course, field, turn.battled, turn.momentum, turn.again, position.hands[turn.side]

    def take(self, action: Action) -> None:
        game = self.game
        if action != END:
            blocks = game.position.blocks.copy()
            for piece, surprise in bad_luck(blocks, self._apply(action)):
                self.luck[piece] += surprise
        while isinstance(game.question, Placing):
            self._apply(game.question.options(game.position)[0])
        self.over = action == END or not isinstance(game.question, Acting)

    def end(self) -> Outcome | None:
        if isinstance(self.game.question, Acting):
            self._apply(END)
        return self.game.outcome()

    def _apply(self, action: Action) -> list[Event]:
        turn, line = self.game.position.turn, len(self.shares) - 2 + (action == END)
        if isinstance(action, Attack):
            line = 3 * action.unit + (action.unit in turn.battled)
        elif isinstance(action, Advance) and turn.momentum:
            line = 3 * turn.momentum[0] + 2
        dice = EvenDice(self.seed + line.to_bytes(2), shares=self.shares[line].tolist())
        return self.game.apply(turn.side, action, dice)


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
        while going := [throw for throw in going if not throw.over]:
            self._choose(going, tactics.advancing, HOLD, hasty=False)
            self._choose([throw for throw in going if not throw.over], tactics.attacking, END, hasty=True)
        merits = [*map(self._merit, throws, _once_each(throws, self._endings))]
        luck = np.reshape([throw.luck for throw in throws], (len(courses), count, -1, KINDS))
        self.work += THROW * len(throws)
        return Results(np.reshape(merits, (-1, count)), luck)

    def _begin(self, courses: Sequence[Course], count: int) -> list[_Throw]:
        rng, rival, pieces, throws = self._rng, 1 - self.side, len(self._view.position.pieces), []
        shares = even_shares(count, 3 * pieces + 2, rng)
        chances = [(self._view.imagine(rng).position, rng.randbytes(8), each) for each in shares]
        for number, course in enumerate(courses):
            for world, seed, each in chances:
                throws.append(throw := _Throw(course.game.copy(), number, seed, each, np.zeros((pieces, KINDS))))
                position = throw.game.position
                position.hands[rival], position.deck, position.doctrines = world.hands[rival], world.deck, [{}, {}]
                for action in course.actions:
                    self._take(throw, action)
        return throws

    def _take(self, throw: _Throw, action: Action) -> None:
        self.work += ATTACK * isinstance(action, Attack)
        throw.take(action)

    def _choose(self, throws: Sequence[_Throw], choice: tactics.Choice, otherwise: Action, *, hasty: bool) -> None:
        """Make that choice in each throw where it arises."""
        actions = _once_each(throws, partial(self._best, choice=choice, otherwise=otherwise, hasty=hasty))
        for throw, action in zip(throws, actions, strict=True):
            if action != HOLD:  # That would also give up a bonus combat or a second shot.
                self._take(throw, action)

    def _best(self, games: list[AncientsGame], choice: tactics.Choice, otherwise: Action, hasty: bool) -> list[Action]:
        best, start = [otherwise] * len(games), self.appraiser.table.start
        if options := {place: open_ for place, game in enumerate(games) if (open_ := choice(start, game.position))}:
            appraisals = self._weighed([games[place].position for place in options], [*options.values()], hasty)
            for place, appraisal in zip(options, appraisals, strict=True):
                best[place] = options[place][appraisal.value.argmax()].action
        return best

    def _endings(self, games: list[AncientsGame]) -> list[Appraisal]:
        positions = [game.position for game in games]
        return self._weighed(positions, [tactics.ending(self.appraiser.table.start, each) for each in positions], False)

    def _merit(self, throw: _Throw, ending: Appraisal) -> float:
        """The rules say whether the turn's end decides the battle, and the instinct judges all else."""
        appraiser, start = self.appraiser, self.appraiser.table.start.turn
        fights = len(throw.game.position.turn.battled) - len(start.battled)
        merit = ending.merit.item() + appraiser.style.zeal * fights
        if outcome := throw.end():
            merit += appraiser.victory * ({start.side: 1, None: 0.5}.get(outcome.winner, 0) - ending.winning.item())
        return merit

    def _weighed(self, positions: list[Position], options: list[list[tactics.Option]], hasty: bool) -> list[Appraisal]:
        self.work += BATCH + sum(map(len, options)) * (HASTY if hasty else 1)
        return tactics.weighed(self.appraiser, positions, options, hasty=hasty)


def _once_each(throws: Sequence[_Throw], judge: Callable[[list[AncientsGame]], Sequence[T]]) -> list[T]:
    states = [throw.state for throw in throws]
    games = dict(zip(states, (throw.game for throw in throws), strict=True))
    verdicts = dict(zip(games, judge([*games.values()]), strict=True))
    return [verdicts[state] for state in states]
