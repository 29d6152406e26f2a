"""A small battle, and a thumb to tap through its panel."""

import scenarios
from bot.match import Match, split_orders
from engine.dice import LoadedDice
from renders.ancients.presenter import PRESENTER

SOUTH, NORTH = 0, 1


def battle(south, north, *, hand=(), enemy_hand=(), more=""):
    """Armies are TOML, such as ``auxilia = ["C7"]``; a ``leaders`` line may come first."""

    def army(side, edge, text, cards):
        leaders, _, units = text.partition("\n") if text.startswith("leaders") else ("", "", text)
        dealt = f'cards = 5\nhand = {list(cards)}\nnot-dealt = "first-strike"'
        return f'[sides.{side}]\nedge = "{edge}"\n{dealt}\n{leaders}\n[sides.{side}.units]\n{units}\n'

    head = 'format = 1\ntitle = "A Test"\nrules = "ancients"\nfirst = "south"\nbanners = 3\n'
    text = head + army("south", "bottom", south, hand) + army("north", "top", north, enemy_hand) + more
    return scenarios.parse(text.encode())


class Table:
    def __init__(self, scenario, dice="", seed=b"table"):
        self.match = Match.start(scenario, LoadedDice(seed, rolls=tuple(dice.split())))
        self.focus, self.events, self.taps = ["", ""], [], 0

    def give(self, side, orders):
        for order in split_orders(orders):
            if commit := self.match.give(side, order):
                self.events += commit.events

    def panel(self, side=SOUTH):
        return PRESENTER.panel(self.match.view(side), side, self.focus[side])

    def buttons(self, side=SOUTH):
        return [button for row in self.panel(side).rows for button in row]

    def labels(self, side=SOUTH):
        return [button.label for button in self.buttons(side)]

    def press(self, button, side=SOUTH):
        self.give(side, button.orders)
        self.focus[side] = button.focus
        self.taps += 1

    def tap(self, *words, side=SOUTH):
        """Tap, for each of the words in turn, the first button that has it."""
        for word in words:
            found = [button for button in self.buttons(side) if word in button.label]
            assert found, f"No {word!r} among {self.labels(side)}"
            self.press(found[0], side)

    def report(self):
        return "\n".join(PRESENTER.report(self.match.view(None), self.events))

    def units(self):
        return {unit["at"]: unit["blocks"] for unit in self.match.latest().summary()["units"]}
