"""Keeping a long batch of orders cheap, since it holds the database's write lock."""

from dataclasses import dataclass, field
from typing import Any

from bot.match import Commit, Match
from engine.game import Event, Game, Side


@dataclass(repr=False)
class RememberingMatch(Match):
    """Carries each step of a draft out once, and not again for every order that follows it."""

    _after: dict[tuple[int, Side, str], tuple[Game[Any], list[Event]]] = field(default_factory=dict)
    """What a step led to, by the identity of the game that it was taken in."""

    def drafted(self, *sides: Side) -> tuple[Game[Any], list[Event]]:
        game, events = self.game, []
        for side in sides:
            for step in self.drafts[side]:
                key = id(game), side, step
                if key not in self._after:
                    single = Match(game, self.dice)
                    single.drafts[side].append(step)
                    result = single.drafted(side)
                    if not single.drafts[side]:  # No longer legal, so let the draft be cut short.
                        return super().drafted(*sides)
                    self._after[key] = result
                game, caused = self._after[key]
                events += caused
        return game.copy(), events

    def give(self, side: Side, order: str) -> Commit | None:
        if commit := super().give(side, order):
            self._after.clear()
        return commit
