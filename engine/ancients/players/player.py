"""A seat's decisions, from whatever point of a turn it is asked at."""

from dataclasses import dataclass
from random import Random

from engine.ancients.acting import Acting
from engine.ancients.actions import Call, Place
from engine.ancients.arrivals import Placing
from engine.ancients.board import hex_name
from engine.ancients.game import AncientsGame
from engine.ancients.players import defence
from engine.ancients.players.appraisal import Appraiser
from engine.ancients.players.hands import NAMES, counted
from engine.ancients.players.instinct import Instinct, learnt
from engine.ancients.players.planner import Planner
from engine.ancients.players.script import Script
from engine.ancients.players.style import EASY, Style
from engine.ancients.players.tasks import Task
from engine.ancients.position import Position
from engine.ancients.turns import ChooseCard
from engine.game import Side
from engine.players import Plan

ANSWER = "The odds favour this answer."


@dataclass(frozen=True)
class Computer:
    """A :data:`engine.players.Player`."""

    style: Style
    instinct: Instinct | None = None
    """With none it weighs only its own attacks, and goes by rules of thumb."""

    def __call__(self, view: AncientsGame, side: Side, rng: Random) -> Plan:
        game = view.imagine(rng)
        position, question = game.position, game.question
        assert question is not None
        if isinstance(question, Placing):
            return _place(position, question)
        if not isinstance(question, ChooseCard | Acting):
            if self.style.work and self.instinct:
                return Plan(defence.by_rehearsal(view, side, self.style, self.instinct, rng), ANSWER)
            return Plan([defence.by_doctrine(position, question)], ANSWER)
        if calls := [option for option in question.options(position) if isinstance(option, Call)]:
            call = min(calls, key=lambda call: learnt("normal").cards[NAMES.index(call.card)])
            return Plan([call], "Reinforcements are worth more than the card that calls them.")
        if not position.units[side] | position.leaders[side]:
            return Plan([question.options(position)[0]], "There is nobody on the field to order.")
        # The instinct judges each army by the other.
        instinct = self.instinct if position.units[1 - side] | position.leaders[1 - side] else None
        plan = Planner(view, Script(game), self.style.roused(position), instinct, rng).plan()
        return Plan([*defence.requests(position, side), *plan.actions], plan.reason) if self.style.work else plan


def _place(position: Position, question: Placing) -> Plan:
    """Units first, so that leaders can choose among them."""
    piece = min(question.waiting(position), key=lambda piece: position.pieces[piece].is_leader)
    places = [o for o in question.options(position) if isinstance(o, Place) and o.piece == piece]
    position.put(piece, places[0].at)
    position.turn.side = position.pieces[piece].side
    appraiser = Appraiser(position, EASY)
    turns = (book := appraiser.book).variations(book.idle, book.number(Task(piece, place.at) for place in places))
    place = places[appraiser.appraise(turns, counted(())).value.argmax()]
    return Plan([place], f"From {hex_name(place.at)}, {position.pieces[piece].title} can best join the battle.")
