"""The answers to an attack: to stand or evade, the flags to ignore, and the way back."""

from collections.abc import Iterator
from random import Random

from engine.ancients import doctrine, judgement
from engine.ancients.acting import Acting
from engine.ancients.actions import EVADE, FIRST_STRIKE, STAND, Action, Doctrine, Evade, Retreat
from engine.ancients.combat import Defend, Flags
from engine.ancients.falling_back import FallBack
from engine.ancients.game import AncientsGame
from engine.ancients.players.appraisal import Appraiser
from engine.ancients.players.instinct import Instinct
from engine.ancients.players.rehearsal import rehearse
from engine.ancients.players.style import Style
from engine.ancients.players.throws import Course, Thrower
from engine.ancients.position import Position
from engine.ancients.steps import Question
from engine.dice import Dice
from engine.game import Side

CHOSEN = ("evade", "flags", "retreat")
"""The topics that a player who rehearses would be asked about. First Strike is not one, or its pause could be timed."""


def requests(position: Position, side: Side) -> list[Action]:
    """The standing orders that are still lacking for that."""
    return [Doctrine(topic, "ask") for topic in CHOSEN if doctrine.own_choice(position, side, topic) != "ask"]


def by_doctrine(position: Position, question: Question) -> Action:
    """What the referee would answer under ``auto``."""
    position = position.copy()
    if isinstance(question, FallBack):
        paths = [option.path for option in question.options(position) if isinstance(option, Retreat)]
        return Retreat(judgement.best_path(position, question.piece, paths))
    position.doctrines = [{}, {}]
    return question.standing_answer(position) or question.options(position)[0]


def by_rehearsal(view: AncientsGame, side: Side, style: Style, instinct: Instinct, rng: Random) -> list[Action]:
    """Each answer is judged by what the rest of the turn would then come to, and doctrine's own is tried first."""
    game = view.imagine(rng)
    position, question = game.position, game.question
    assert question is not None
    usual = by_doctrine(position, question)
    answers = [([usual], Course(game, [usual]))]
    answers += [(actions, course) for actions, course in _answers(game, side, question) if actions != [usual]]
    in_battle = position.turn.step == "battle" and any(isinstance(step, Acting) for step in position.stack)
    if not (style.work and in_battle and all(position.units)) or usual == FIRST_STRIKE or len(answers) < 2:
        return [usual]
    start, own_turn = position.copy(), game.is_turn_of(side)
    start.whole = ()  # Its table is for the combats to come.
    if not own_turn:
        # The attacker's hand differs from throw to throw, so its table must know every card that it could hold.
        start.hands[1 - side] += start.deck
    thrower = Thrower(Appraiser(start, style if own_turn else Style(closing=0), instinct), view, side, rng)
    verdict = rehearse(thrower, [course for _, course in answers], style.work.defence)
    return answers[verdict.course if verdict else 0][0]


def _answers(game: AncientsGame, side: Side, question: Question) -> Iterator[tuple[list[Action], Course]]:
    """An evade or a retreat is only as good as its best hex, so the two are chosen together."""
    position, options = game.position, question.options(game.position)
    if isinstance(question, Defend) and EVADE in options:
        options = [STAND, *map(Evade, question.evade_ends(position))]
    elif not isinstance(question, Flags | FallBack):
        return
    for option in options:
        after, dice = game.copy(), Dice(b"")
        if isinstance(question, Flags):
            after.apply(side, option, dice)
            if isinstance(after.question, FallBack) and not dice.used:
                yield from (([option, way], Course(after, [way])) for way in after.options(side))
                continue
        yield [option], Course(game, [option])
