"""A game, as something to learn from: what the computer noticed in each turn, and what came of it."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from benchmarks.training.setups import practice_battle
from engine.ancients.actions import END, Action, Attack
from engine.ancients.events import Answered, Rallied
from engine.ancients.game import AncientsGame
from engine.ancients.odds import Odds, forecast
from engine.ancients.players.arrays import Ints, Reals
from engine.ancients.players.assault import Assault
from engine.ancients.players.features import Observer
from engine.ancients.players.hands import counted
from engine.ancients.players.instinct import Instinct
from engine.ancients.players.playbook import Playbook
from engine.ancients.players.player import Computer
from engine.ancients.players.sandtable import SandTable
from engine.ancients.players.style import EASY, NORMAL
from engine.ancients.players.worth import worth
from engine.ancients.position import Position
from engine.dice import Dice
from engine.game import SIDES, Side

PUPIL = replace(NORMAL, whims=0, rounds=((3, 20), (2, 30)))
"""Hastier than ``normal``, since more games teach more than better ones."""
RASH = 0.1
"""The share of turns that ``easy`` plays, so that positions which a careful player avoids are seen too."""
LONGEST = 60
SIGNS = (1, -1)
"""What a side's gain is to the bottom side."""


class Lesson(NamedTuple):
    """A moment of a turn: before its first attack, or at its end."""

    turn: int
    side: Side
    pieces: Ints
    own: int
    """How many of the pieces are that side's. They come first."""
    at: Ints
    seen: Reals
    """By piece and feature."""
    credit: Reals
    """By piece, what the planned attacks should gain."""
    kept: Reals
    earned: Reals
    """By every piece of the battle, the bottom side's gains from now until the next lesson."""


def practise(instinct: Instinct | None, seed: str) -> list[Lesson]:
    """Play one game. An attack earns what it should gain and not what it did, which takes out much of the luck."""
    rng, dice = Random(seed), Dice(seed.encode())
    game, lessons = AncientsGame.start(practice_battle(rng), dice), list[Lesson]()
    while game.waiting_for() and (turn := game.turn) < LONGEST:
        player = Computer(PUPIL, instinct) if instinct and rng.random() > RASH else Computer(EASY)
        while game.turn == turn and (sides := game.waiting_for()):
            for action in player(game.view(sides[0]), sides[0], rng).actions:
                if action == END or (isinstance(action, Attack) and not game.position.turn.battled):
                    lessons.append(_lesson(game.position))
                for piece, gain in _applied(game, sides[0], action, dice) * bool(lessons):
                    lessons[-1].earned[piece] += SIGNS[sides[0]] * gain
    position = game.position
    for side in SIDES:  # Once the battle is over, the blocks that its survivors lost cease to matter.
        for piece in position.on_board(side):
            lost = position.pieces[piece].profile.blocks - position.blocks[piece]
            lessons[-1].earned[piece] += SIGNS[side] * lost * worth(position, piece).block
    return lessons


def _lesson(position: Position) -> Lesson:
    book, side = Playbook(table := SandTable(position)), position.turn.side
    turn, observer, kept = book.rest_of_turn()[:, None], Observer(table), counted(position.hands[side])
    assault = Assault(*book.laid_out(turn), zeal=0)
    seen = np.hstack([army.seen for army in observer.notice(assault.trials, assault, kept, book.moves_again[turn])])
    return Lesson(
        turn=position.number,
        side=side,
        pieces=np.array(table.ids),
        own=table.own,
        at=table.at[:, 0],
        seen=seen.T.astype(np.float16),
        credit=assault.credit[:, 0],
        kept=kept[:, 0] * observer.time_left,
        earned=np.zeros(len(position.pieces)),
    )


def _applied(game: AncientsGame, side: Side, action: Action, dice: Dice) -> list[tuple[int, float]]:
    """Apply the action, and share out what it earns the side among the pieces that it concerns."""
    position = game.position
    if not isinstance(action, Attack):
        rallied = [event.unit for event in game.apply(side, action, dice) if isinstance(event, Rallied)]
        return [(unit, worth(position, unit).block) for unit in rallied]
    odds = forecast(position, action.unit, action.target)
    blow, back, evaded = (_harm(position, each) if each else 0 for each in odds)
    answers = {event.choice for event in game.apply(side, action, dice) if isinstance(event, Answered)}
    if odds.back and answers & {"first-strike", "wall"}:
        gain = odds.back.stays * blow - back
    else:
        gain = evaded if "evade" in answers else blow - odds.attack.stays * back
    return [(action.unit, gain / 2), (action.target, gain / 2)]


def _harm(position: Position, odds: Odds) -> float:
    (block, fall), leader = worth(position, odds.roll.target), position.leader_of(odds.roll.target)
    return (
        odds.blocks * block + odds.kill * fall + (0 if leader is None else odds.leader * worth(position, leader).fall)
    )
