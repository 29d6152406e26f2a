"""The player's own turn, from wherever it has got to, as far as its next roll."""

from collections.abc import Sequence
from math import inf
from random import Random

from engine.ancients.actions import END, Action, Advance, Attack, Order, Play
from engine.ancients.cards import CARDS
from engine.ancients.game import AncientsGame
from engine.ancients.players import reasons, tactics
from engine.ancients.players.appraisal import Appraiser
from engine.ancients.players.instinct import Instinct
from engine.ancients.players.menu import Menu, menu_for, rallied
from engine.ancients.players.playbook import Turns
from engine.ancients.players.rehearsal import Verdict, rehearse
from engine.ancients.players.script import Script
from engine.ancients.players.search import Search
from engine.ancients.players.shortlist import shortlist
from engine.ancients.players.style import Style
from engine.ancients.players.throws import Course, Thrower
from engine.ancients.turns import ChooseCard
from engine.players import Plan

MOST_OPTIONS = 8
"""Only so many attacks or advances, the likeliest, are rehearsed."""


class Planner:
    def __init__(
        self, view: AncientsGame, script: Script, style: Style, instinct: Instinct | None, rng: Random
    ) -> None:
        self.view, self.script, self.position = view, script, script.position
        self.style, self.instinct, self.rng = style, instinct, rng
        self.work = style.work if instinct else None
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

    def _rehearse(self, appraiser: Appraiser, courses: Sequence[Course], work: float) -> Verdict | None:
        return rehearse(Thrower(appraiser, self.view, self.position.turn.side, self.rng), courses, work)

    def _best_turn(self, appraiser: Appraiser, menus: Sequence[Menu]) -> tuple[Menu, Turns]:
        search = Search(appraiser, menus, self.rng)
        if not self.work or self.position.card.moves_twice:
            return search.best.menu, search.best.turn
        candidates, courses = [*shortlist(search)], {}
        for place, (menu, turn, _) in enumerate(candidates):
            script = Script(self.script.game)
            if isinstance(script.game.question, ChooseCard):
                script.add(Play(menu.card))
            script.carry_out(appraiser.book.tasks_in(turn))
            # A turn with a roll before its attacks, or with moves after them, is taken at its appraisal.
            if script.open and not script.position.card.moves_twice:
                courses[place] = Course(script.game)
        merits = {place: each.merit for place, each in enumerate(candidates)}
        if verdict := self._rehearse(appraiser, [*courses.values()], self.work.turn):
            merits |= dict.fromkeys(courses, -inf) | {[*courses][verdict.course]: verdict.merit}
        return candidates[max(merits, key=merits.__getitem__)][:2]

    def _play_card(self) -> None:
        position, appraiser = self.position, self._appraiser()
        book, cards = appraiser.book, sorted(set(position.hands[position.turn.side]))
        menu, turn = self._best_turn(appraiser, [menu_for(book, position, card) for card in cards])
        card = menu.card
        self.script.add(Play(card))
        if position.card.rolls:
            self.reasons.append(f"{CARDS[card].title} promises the most, on an average roll.")
        else:
            spare = f"No card achieves much now, and {CARDS[card].title} can best be spared."
            self.reasons.append(reasons.for_turn(appraiser, turn, f"Play {CARDS[card].title}") or spare)
        self.script.carry_out(book.tasks_in(turn))

    def _rally(self) -> None:
        position = self.position
        if position.card.rally_to and position.turn.ordering and (units := rallied(position)[0]):
            self.reasons.append("Rally's blocks go to the units nearest to being destroyed.")
            self.script.add(Order(tuple(units)))

    def _manoeuvre(self, *, fighting: bool) -> None:
        if self.script.open:
            appraiser = self._appraiser()
            _, turn = self._best_turn(appraiser, [Menu(appraiser.book, appraiser.table.start, fighting=fighting)])
            before = len(self.script.actions)
            self.script.carry_out(appraiser.book.tasks_in(turn))
            if len(self.script.actions) > before:
                self.reasons.append(reasons.for_turn(appraiser, turn, "Use the orders" if fighting else "Move again"))

    def _choose(self, choice: tactics.Choice) -> Action | None:
        if not (self.script.open and (options := choice(self.position, self.position))):
            return None
        appraiser = self._appraiser()
        (appraisal,) = tactics.weighed(appraiser, [self.position], [options])
        likeliest = sorted(range(len(options)), key=lambda place: -appraisal.value[place])
        actions = [options[place].action for place in likeliest[:MOST_OPTIONS]]
        if not self.work or self.position.card.moves_twice:
            return actions[0]
        fights = len(self.position.turn.battled) + tactics.fights_left(self.position)
        courses = [Course(self.script.game, [action]) for action in actions]
        verdict = self._rehearse(appraiser, courses, self.work.fighting / (1 + fights))
        return actions[verdict.course if verdict else 0]

    def _advance(self) -> None:
        if (momentum := self.position.turn.momentum) and isinstance(action := self._choose(tactics.advancing), Advance):
            self.reasons.append(f"{self.position.describe(momentum[0])} do better to advance than to hold.")
            self.script.add(action)

    def _attack(self) -> None:
        if isinstance(action := self._choose(tactics.attacking), Attack):
            self.reasons.append(reasons.for_attack(self.position, action))
            self.script.add(action)
