"""The table that a terminal game is played on: it tells what happens, and keeps the map current."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

from bot.cli.battle import save_scene
from bot.cli.chronicle import Chronicle
from bot.cli.console import say
from bot.match import Commit, Match
from engine.game import BOTTOM, Event, Side
from engine.players import Player
from renders.presenter import presenter
from renders.scene import Mark


class Table:
    def __init__(self, match: Match, map_file: Path, computers: Mapping[Side, Player], rng: Random) -> None:
        self.match, self._computers, self._rng = match, computers, rng
        self.presenter = presenter(match.game.scenario.rules)
        self.commits: list[Commit] = []
        self._map_file = map_file
        self._chronicle = Chronicle(match.game.turn)

    def give(self, side: Side, order: str) -> None:
        """Take one order, and tell whatever it made public.

        :raises Refusal: and then nothing has changed.
        """
        if commit := self.match.give(side, order):
            self.commits.append(commit)
            self._tell(commit.events, opening=not self._chronicle.events)
            self._chronicle.add(self.match.game, commit.events)

    def think(self, side: Side) -> None:
        """Let a computer make its next decision."""
        for order in self._computers[side](self.match.view(side), side, self._rng).orders(self.match.view(side), side):
            self.give(side, order)

    def hear_answers(self) -> None:
        """Let a computer answer what it is asked in a person's turn, so that the person's orders can go on."""
        for side in self._computers:
            while side in self.match.game.waiting_for() and not self.match.game.is_turn_of(side):
                self.think(side)

    def retell(self) -> None:
        """Tell the turn in progress again, or else the last one."""
        self._tell(self._chronicle.events or self._chronicle.previous, opening=True)

    def draw(self, side: Side | None, marks: Sequence[Mark] = ()) -> None:
        """Draw the map from a side's edge, with its draft; or as a spectator sees it."""
        drafted = [] if side is None else self.match.drafted(side)[1]
        events = self._chronicle.events + drafted or self._chronicle.previous
        scene = self.presenter.scene(self.match.view(side), events)
        save_scene(self._map_file, replace(scene, marks=(*scene.marks, *marks), seat=side or BOTTOM))

    def _tell(self, events: Sequence[Event], *, opening: bool) -> None:
        if not events:
            return
        view = self.match.view(None)
        if opening:
            print()
            say(self.presenter.headline(view, events))
        say(*self.presenter.report(view, events))
