"""A game, as something to learn from: what the computer noticed in each turn, and what came of it."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from benchmarks.training.setups import practice_battle
from engine.ancients.actions import END, Action, Attack
from engine.ancients.board import OFF
from engine.ancients.events import Answered, Rallied
from engine.ancients.game import AncientsGame
from engine.ancients.odds import Odds, forecast
from engine.ancients.players.arrays import Ints, Reals
from engine.ancients.players.assault import Assault
from engine.ancients.players.chances import Race
from engine.ancients.players.features import Observer, time_left
from engine.ancients.players.hands import counted
from engine.ancients.players.instinct import Instinct
from engine.ancients.players.playbook import Playbook
from engine.ancients.players.player import Computer
from engine.ancients.players.sandtable import SandTable
from engine.ancients.players.style import EASY, NORMAL
from engine.ancients.players.tactics import rest_of_turn
from engine.ancients.players.worth import worth
from engine.ancients.position import Position
from engine.ancients.ruleset import RULES
from engine.dice import Dice
from engine.game import SIDES, Side

PUPIL = replace(NORMAL, whims=0, rounds=((3, 20), (2, 30)))
"""Hastier than ``normal``, since more games teach more than better ones."""
DISCOUNT = 0.92
"""How much earnings count for each turn that they lie ahead."""
LONGEST = 70
"""A game that lasts longer is counted as drawn."""


class Lesson(NamedTuple):
    """A moment of a turn: before its first attack, or at its end."""

    turn: int
    pieces: Ints
    """The side's own come first."""
    at: Ints
    seen: Reals
    """By piece and feature."""
    aims: tuple[Reals, ...]
    """For each army, by piece and foe."""
    credit: Reals
    """By piece, what the planned attacks should gain."""
    kept: Reals
    race: Race
    earned: Reals
    """By every piece of the battle, what the side gains from now until its next lesson, with average dice."""
    luck: float
    """What the dice, as they fall, add to all of that."""


class Story(NamedTuple):
    """One side's game. A lesson looks on only to that side's next, since only there is that side's hand known."""

    lessons: list[Lesson]
    result: float


def practise(instinct: Instinct | None, rival: str | None, seed: str) -> list[Story]:
    """Play one game, against that level or else against itself."""
    rng, dice = Random(seed), Dice(seed.encode())
    game = AncientsGame.start(practice_battle(rng), dice)
    position, pupil = game.position, Computer(PUPIL if instinct else EASY, instinct)
    learning: dict[Side, list[Lesson]] = {side: [] for side in (rng.sample(SIDES, 1) if rival else SIDES)}
    players = [RULES.player(rival) if rival and side not in learning else pupil for side in SIDES]
    while (sides := game.waiting_for()) and game.turn < LONGEST:
        for action in players[side := sides[0]](game.view(side), side, rng).actions:
            opens = isinstance(action, Attack) and not position.turn.battled
            if side in learning and (opens or action == END) and all(position.units):
                learning[side].append(_lesson(position, ended=action == END))
            _share_out(learning, game, side, action, dice)
    winner = outcome.winner if (outcome := game.outcome()) else None
    stories = [Story(each, 0.5 if winner is None else winner == side) for side, each in learning.items() if each]
    for side, lessons in learning.items():  # Once the battle is over, its survivors' wounds cease to matter.
        for piece in position.pieces if lessons else ():
            wounds = (piece.profile.blocks - position.blocks[piece.id]) * (position.at[piece.id] != OFF)
            lessons[-1].earned[piece.id] += _sign(side, piece.side) * wounds * worth(position, piece.id).block
    return stories


def _sign(side: Side, other: Side) -> int:
    return 1 if side == other else -1


def _lesson(position: Position, *, ended: bool) -> Lesson:
    book, kept = Playbook(table := SandTable(position)), counted(position.hands[position.turn.side])
    turn = book.turns_of([() if ended else rest_of_turn(position, position).values()])
    assault = Assault(*book.laid_out(turn), zeal=0)
    trials = book.after_second_moves(turn, assault.trials)
    armies = Observer(table).notice(trials, assault, kept)
    return Lesson(
        turn=position.number,
        pieces=np.array(table.ids),
        at=trials.at[:, 0],
        seen=np.hstack([army.seen[..., 0] for army in armies]).T.astype(np.float16),
        aims=tuple(army.aims[0].astype(np.float16) for army in armies),
        credit=assault.credit[:, 0],
        kept=kept[:, 0] * time_left(trials),
        race=Race.of(trials),
        earned=np.zeros(len(position.pieces)),
        luck=0,
    )


def _share_out(learning: dict[Side, list[Lesson]], game: AncientsGame, side: Side, action: Action, dice: Dice) -> None:
    """Apply the action, and add what came of it to each side's latest lesson."""
    position, turn = game.position, game.turn
    earned, luck = np.zeros(len(position.pieces)), 0.0
    if isinstance(action, Attack):
        due, luck = _fought(game, side, action, dice)
        earned[[action.unit, action.target]] = due / 2
    else:
        for event in game.apply(side, action, dice):
            if isinstance(event, Rallied):
                earned[event.unit] += worth(position, event.unit).block
    for learner, lessons in learning.items():
        if lessons:
            last, sign = lessons[-1], _sign(learner, side)
            discounted = sign * earned * DISCOUNT ** (turn - last.turn)
            lessons[-1] = last._replace(earned=last.earned + discounted, luck=last.luck + sign * luck)


def _fought(game: AncientsGame, side: Side, attack: Attack, dice: Dice) -> tuple[float, float]:
    """Make the attack. Give back what it should have gained, and what the dice added."""
    table, odds = SandTable(game.position.copy()), forecast(game.position, attack.unit, attack.target)
    blow, back, evaded = (_harm(table, each) if each else 0 for each in odds)
    answers = {event.choice for event in game.apply(side, attack, dice) if isinstance(event, Answered)}
    if odds.back and answers & {"first-strike", "wall"}:
        due = odds.back.stays * blow - back
    else:
        due = evaded if "evade" in answers else blow - odds.attack.stays * back
    return due, table.spoils(table.muster([game.position]).blocks).item() - due


def _harm(table: SandTable, odds: Odds) -> float:
    target, leader = table.place[odds.roll.target], table.start.leader_of(odds.roll.target)
    harm = odds.blocks * table.block_worth[target] + odds.kill * table.fall_worth[target]
    return float(harm if leader is None else harm + odds.leader * table.fall_worth[table.place[leader]])
