"""What a battle must be: a second game, on the same seed, that is given each confirmed order once."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from bot.match import Commit, Match, split_orders
from engine.ancients.cards import CARDS
from engine.game import SIDES, Event, Side
from engine.rulesets import computer
from renders.markdown import plain
from renders.pictures import alt_text
from renders.presenter import Button, presenter

TELLTALES = re.compile("|".join([r"\b[A-Z][0-9]{1,2}\b", *(re.escape(card.title) for card in CARDS.values())]))
"""Hexes and cards, which are what a draft, a sealed sheet or a hand would give away."""


class Owed(NamedTuple):
    """A post that the channel must get."""

    line: str
    """Its text holds this."""
    telltales: set[str]
    """All that it may name, being all that a spectator knows of it."""


def telltales(texts: Iterable[str]) -> set[str]:
    return set(TELLTALES.findall(plain("\n".join(texts))))


def plan(match: Match, side: Side, rng: Random) -> list[str]:
    """The easy computer's next orders in that seat."""
    return computer(match.game.scenario, "easy")(match.view(side), side, rng).orders(match.view(side), side)


def buttons(match: Match, side: Side, page: str = "") -> list[Button]:
    panel = presenter(match.game.scenario.rules).panel(match.view(side), side, page)
    return [button for row in panel.rows for button in row]


@dataclass
class Shadow:
    match: Match
    computer: Side | None = None
    commits: list[Commit] = field(default_factory=list)
    owed: list[Owed] = field(default_factory=list)
    _this_turn: list[Event] = field(default_factory=list)
    _told: int = 0
    """How many of this turn's events a post has told."""

    def copy(self) -> "Shadow":
        lists = list(self.commits), list(self.owed), list(self._this_turn)
        return Shadow(self.match.copy(), self.computer, *lists, self._told)

    def owe_opening(self) -> None:
        scenario = self.match.game.scenario
        if self.computer is None:
            self.owed.append(Owed("challenges", set()))
        self._owe("mixed with", *presenter(scenario.rules).briefing(scenario))

    def give(self, side: Side, text: str) -> None:
        for order in split_orders(text):
            turn, waiting = self.match.game.turn, self.match.game.waiting_for()
            if commit := self.match.give(side, order):
                self.commits.append(commit)
                self._this_turn += commit.events
                self._move_on(side, turn, waiting)

    def _move_on(self, side: Side, turn: int, waiting: tuple[Side, ...]) -> None:
        game = self.match.game
        tell, view = presenter(game.scenario.rules), game.view(None)
        if game.outcome():
            self.match.drafts = [[], []]
            self._owe("hexarch verify", tell.epilogue(view, [event for each in self.commits for event in each.events]))
        elif game.turn != turn:
            self._owe(tell.headline(view, self._this_turn))
            self._this_turn, self._told = [], 0
        elif 1 - side in set(game.waiting_for()) - set(waiting):
            self._owe(tell.headline(view, self._this_turn) if 1 - side != self.computer else "")
        elif game.waiting_for() != waiting and side != self.computer:
            self._owe("", with_map=False)

    def _owe(self, line: str, *also: str, with_map: bool = True) -> None:
        game, events = self.match.game, self._this_turn
        tell, view = presenter(game.scenario.rules), game.view(None)
        known = [*also, tell.headline(view, events), *tell.report(view, events[self._told :])]
        known += [tell.prompt(view, side) for side in SIDES if side in game.waiting_for()]
        known += [alt_text(tell.scene(view, events))] if with_map else []
        self.owed.append(Owed(line, telltales(known)))
        self._told = len(events)
