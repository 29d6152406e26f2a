"""A seat's decisions, from whatever point of a turn it is asked at."""

from dataclasses import dataclass
from random import Random

import numpy as np

from engine.ancients import attacks, judgement
from engine.ancients.acting import Acting
from engine.ancients.actions import END, Action, Call, Order, Place, Play, Retreat
from engine.ancients.arrivals import Placing
from engine.ancients.board import hex_name
from engine.ancients.cards import CARDS
from engine.ancients.falling_back import FallBack
from engine.ancients.game import AncientsGame
from engine.ancients.players import reasons
from engine.ancients.players.appraisal import Appraiser
from engine.ancients.players.hands import NAMES, counted
from engine.ancients.players.instinct import Instinct, learnt
from engine.ancients.players.menu import Menu, menu_for, rallied
from engine.ancients.players.script import Script
from engine.ancients.players.search import Search
from engine.ancients.players.style import EASY, Style
from engine.ancients.players.tasks import Task, standing_task
from engine.ancients.position import Position
from engine.ancients.steps import Question
from engine.ancients.turns import ChooseCard
from engine.game import Side
from engine.players import Plan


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
            return Plan([_defend(position, question)], "The odds favour this answer.")
        if calls := [option for option in question.options(position) if isinstance(option, Call)]:
            call = min(calls, key=lambda call: learnt("normal").cards[NAMES.index(call.card)])
            return Plan([call], "Reinforcements are worth more than the card that calls them.")
        if not position.units[side] | position.leaders[side]:
            return Plan([question.options(position)[0]], "There is nobody on the field to order.")
        # The instinct judges each army by the other.
        instinct = self.instinct if position.units[1 - side] | position.leaders[1 - side] else None
        return _Turn(Script(game), self.style.roused(position), instinct, rng).plan()


class _Turn:
    """The rest of a turn, as far as its next roll."""

    def __init__(self, script: Script, style: Style, instinct: Instinct | None, rng: Random) -> None:
        self.script, self.position = script, script.position
        self.style, self.instinct, self.rng = style, instinct, rng
        self.reasons: list[str] = []

    def plan(self) -> Plan:
        script, turn = self.script, self.position.turn
        if isinstance(script.game.question, ChooseCard):
            self._play_card()
        elif turn.step == "move":
            self._rally()
            self._manoeuvre(fighting=True)
        self._advance()
        self._attack()
        if self.position.card.moves_twice:
            self._manoeuvre(fighting=False)
        script.add(END)
        return Plan(script.actions, " ".join(filter(None, self.reasons)) or "Nothing more is worth doing in this turn.")

    def _appraiser(self) -> Appraiser:
        return Appraiser(self.position.copy(), self.style, self.instinct)

    def _play_card(self) -> None:
        position, appraiser = self.position, self._appraiser()
        book, cards = appraiser.book, sorted(set(position.hands[position.turn.side]))
        best = Search(appraiser, [menu_for(book, position, card) for card in cards], self.rng).best
        card = best.menu.card
        self.script.add(Play(card))
        if position.card.rolls:
            self.reasons.append(f"{CARDS[card].title} promises the most, on an average roll.")
        else:
            spare = f"No card achieves much now, and {CARDS[card].title} can best be spared."
            self.reasons.append(reasons.for_turn(appraiser, best.turn, f"Play {CARDS[card].title}") or spare)
        self.script.carry_out(book.tasks_in(best.turn))

    def _rally(self) -> None:
        position = self.position
        if position.card.rally_to and position.turn.ordering and (units := rallied(position)[0]):
            self.reasons.append("Rally's blocks go to the units nearest to being destroyed.")
            self.script.add(Order(tuple(units)))

    def _manoeuvre(self, *, fighting: bool) -> None:
        if self.script.open:
            appraiser = self._appraiser()
            search = Search(appraiser, [Menu(appraiser.book, appraiser.table.start, fighting=fighting)], self.rng)
            before, turn = len(self.script.actions), search.best.turn
            self.script.carry_out(appraiser.book.tasks_in(turn))
            if len(self.script.actions) > before:
                self.reasons.append(reasons.for_turn(appraiser, turn, "Use the orders" if fighting else "Move again"))

    def _best(self, tasks: list[Task], *, or_none: bool = False) -> int:
        """Which of these does best beside the attacks still to come; or one past the last, for making no more."""
        turn, appraiser = self.position.turn, self._appraiser()
        book = appraiser.book
        turns = book.variations(book.rest_of_turn(), book.number(tasks))
        if turn.again is not None and (again := appraiser.table.place.get(turn.again)) is not None:
            # A bonus combat or a second shot is lost unless it comes next.
            turns[again, [task.piece != turn.again for task in tasks]] = book.idle[again]
        turns = np.column_stack([turns, book.idle]) if or_none else turns
        return int(appraiser.appraise(turns, counted(self.position.hands[turn.side])).value.argmax())

    def _advance(self) -> None:
        """Momentum, judged with the bonus combat that it brings."""
        position = self.position
        if not self.script.open or position.turn.momentum is None or not (advances := attacks.advances(position)):
            return
        unit, vacated, first = position.turn.momentum
        bonus = position.profile(unit).bonus_combat
        again = first and (bonus == "always" or (bonus == "with-leader" and position.leader_of(unit) is not None))
        ends = [vacated if advance.extra is None else advance.extra for advance in advances]
        tasks = [Task(unit, to, again, dice=position.card.bonus_combat_dice) for to in ends]
        if choice := self._best([Task(unit, position.at[unit]), *tasks]):
            self.reasons.append(f"{position.describe(unit)} do better to advance than to hold.")
            self.script.add(advances[choice - 1])

    def _attack(self) -> None:
        position = self.position
        if self.script.open and (open_ := attacks.open_attacks(position)):
            tasks = [standing_task(position, each.unit)._replace(aim=position.at[each.target]) for each in open_]
            choice = self._best(tasks, or_none=not attacks.owing(position))
            if choice < len(open_):
                self.reasons.append(reasons.for_attack(position, open_[choice]))
                self.script.add(open_[choice])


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


def _defend(position: Position, question: Question) -> Action:
    """What the referee would answer under ``auto`` doctrine."""
    if isinstance(question, FallBack):
        paths = [option.path for option in question.options(position) if isinstance(option, Retreat)]
        return Retreat(judgement.best_path(position, question.piece, paths))
    position.doctrines = [{}, {}]
    return question.standing_answer(position) or question.options(position)[0]
