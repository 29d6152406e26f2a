"""One game as its players meet it: typed orders, private drafts and undo. It needs no store."""

import re
from copy import copy
from dataclasses import dataclass, field
from typing import Any, Self

from engine.dice import Dice
from engine.game import SIDES, Event, Game, Refusal, Side
from engine.rulesets import new_game
from engine.scenario import Scenario
from engine.spelling import slug

JOIN = "; "


def split_orders(text: str) -> list[str]:
    """The orders in a text, without blanks and ``#`` lines.

    >>> split_orders("play rally; end\\n# a remark")
    ['play rally', 'end']
    """
    lines = [line for line in text.splitlines() if not line.lstrip().startswith("#")]
    return [order.strip() for line in lines for order in re.split("[;；]", line) if order.strip()]


@dataclass(frozen=True)
class Commit:
    """Orders that have become final, as the record writes them, and what they caused."""

    side: Side
    orders: list[str]
    events: list[Event]


@dataclass(repr=False)
class Match:
    """A game, and each side's draft of orders on top of it.

    A draft is private and can be undone. It becomes final with the first order that rolls, draws
    or changes who must decide, so no rule set has to guard undo for itself.
    """

    game: Game[Any]
    """Only what is final."""
    dice: Dice
    drafts: list[list[str]] = field(default_factory=lambda: [[], []])
    """For each side, the steps that undo takes back one by one."""
    _known: dict[str, tuple[Game[Any], list[Event]]] = field(default_factory=dict)
    """What each draft since the last commit led to, so that a long batch does not replay it for every order."""

    @classmethod
    def start(cls, scenario: Scenario, dice: Dice) -> Self:
        return cls(new_game(scenario, dice), dice)

    def copy(self) -> Self:
        return type(self)(self.game.copy(), copy(self.dice), [list(draft) for draft in self.drafts])

    def drafted(self, *sides: Side) -> tuple[Game[Any], list[Event]]:
        """A copy of the game with these sides' drafts carried out, and the events of those drafts."""
        if known := self._known.get(self._key(*sides)):
            return known[0].copy(), list(known[1])
        game, events = self.game.copy(), []
        for side in sides:
            for count, step in enumerate(self.drafts[side]):
                try:
                    for order in step.split(JOIN):
                        events += game.apply(side, game.read(side, order), copy(self.dice))
                except Refusal:  # A stored draft can outlive the rule that allowed it.
                    del self.drafts[side][count:]
                    return self.drafted(*sides)
        return game, events

    def _key(self, *sides: Side) -> str:
        return "|".join(f"{side} {JOIN.join(self.drafts[side])}" for side in sides)

    def view(self, side: Side | None) -> Game[Any]:
        """What a side sees, its own draft included; or what a spectator sees."""
        return (self.game if side is None else self.drafted(side)[0]).view(side)

    def latest(self) -> Game[Any]:
        """The game with both drafts, for a script that plays both sides."""
        return self.drafted(*SIDES)[0]

    def give(self, side: Side, order: str) -> Commit | None:
        """Take one order. Return what became final, or None if only the draft changed.

        :raises Refusal: and then nothing has changed.
        """
        if self.game.outcome():
            raise Refusal("The battle is over.")
        if slug(order) == "undo":
            self._undo(side)
            return None
        game, events = self.drafted(side)
        action = game.read(side, order)
        if game.is_standing(action):
            written, self._known = self._as_final(side, action), {}
            return Commit(side, [written], self.game.apply(side, action, self.dice))
        orders, dice = [*self.drafts[side], game.write(side, action)], copy(self.dice)
        events += game.apply(side, action, dice)
        if (dice.used, game.waiting_for(), game.turn) == (
            self.dice.used,
            self.game.waiting_for(),
            self.game.turn,
        ):
            self.drafts[side] = orders
            self._known[self._key(side)] = game, events
            return None
        self.game, self.dice, self.drafts[side], self._known = game, dice, [], {}
        return Commit(side, JOIN.join(orders).split(JOIN), events)

    def bundle(self, side: Side, count: int) -> None:
        """Make the last orders of a draft one step, so that one undo takes back all that one tap did."""
        if count > 1 and (step := self.drafts[side][-count:]):
            self.drafts[side][-count:] = [JOIN.join(step)]

    def _as_final(self, side: Side, standing: object) -> str:
        """A standing order as the record writes it: by where its piece stands in the final game."""
        try:
            written = self.game.write(side, standing)
            self.game.read(side, written)
        except Refusal:
            raise Refusal("That piece has only just been placed. Give it its standing order after a roll.") from None
        return written

    def _undo(self, side: Side) -> None:
        if not self.drafts[side]:
            raise Refusal("There is nothing to undo. A roll, a draw or a question to the opponent is final.")
        self.drafts[side].pop()
