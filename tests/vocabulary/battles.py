"""A test battle with special rules, which are also put into words, as the briefing would."""

from renders.ancients.presenter import PRESENTER
from tests.engine.ancients.field import Field


class Ruled(Field):
    """*top* is more top-level keys, and *keys* more keys for each side."""

    def __init__(self, south, north, special="", *, top="", keys=("", ""), **more):
        self.top, self.keys = top, keys
        super().__init__(south, north, special=special, **more)
        self.briefing = " ".join(PRESENTER.briefing(self.game.scenario))

    def heading(self, banners):
        return [*super().heading(banners), self.top]

    def seat(self, side, cards):
        usual = [line for line in super().seat(side, cards) if f"\n{line[:6]}" not in f"\n{self.keys[side]}"]
        return [*usual, self.keys[side]]

    @property
    def winner(self):
        outcome = self.game.outcome()
        return outcome and ("draw" if outcome.winner is None else self.SIDES[outcome.winner])

    @property
    def hands(self):
        return tuple(map(len, self.position.hands))

    @property
    def story(self):
        return " ".join(PRESENTER.report(self.game.view(None), self.events))
