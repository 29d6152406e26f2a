"""What a person at the keyboard may ask without giving an order."""

from collections.abc import Callable
from random import Random
from typing import Any

from bot.cli.console import columns, say, say_plain
from bot.match import JOIN
from engine.game import Game, Refusal, Side
from engine.players import ADVISER
from engine.rulesets import computer
from engine.spelling import listed
from renders.lookup import look_up
from renders.presenter import presenter

HELP = (
    ("NUMBER", "Take that choice. Its name or its hex will do too"),
    ("ORDER; ORDER", "Give orders in words"),
    ("undo", "Take back an order, up to the last roll or draw"),
    ("back", "Return to the first page of choices"),
    ("hand", "Read your cards"),
    ("map", "List every piece and its hex"),
    ("odds HEX HEX", "The chances of one piece against another"),
    ("rules [TOPIC]", "Look up a unit, card, terrain or special rule"),
    ("briefing", "The story, and how to win"),
    ("doctrine", "Your standing orders for when you are attacked"),
    ("suggest", "What the computer would do in your place; 'do it' then gives those orders"),
    ("resign, quit", "Give up the battle, or just leave"),
)
ALIASES = {
    "?": "help",
    "h": "help",
    "cards": "hand",
    "status": "map",
    "board": "map",
    "hint": "suggest",
    "rule": "rules",
}


class Counsel:
    """Answers about one side's view."""

    def __init__(self, view: Game[Any], side: Side) -> None:
        self.suggested = ""
        self._view, self._side = view, side
        self._presenter = presenter(view.scenario.rules)

    def answer(self, line: str) -> bool:
        """Answer the line if it is a question, and say whether it was."""
        word, *rest = line.lower().removeprefix("/").replace(",", " ").split() or [""]
        questions: dict[str, Callable[[], None]] = {
            "help": self._help,
            "hand": self.hand,
            "map": lambda: say_plain(self._presenter.board_text(self._view)),
            "briefing": lambda: say(*self._presenter.briefing(self._view.scenario)),
            "odds": lambda: self._odds(rest),
            "rules": lambda: self._rules(" ".join(rest)),
            "suggest": self._suggest,
        }
        if question := questions.get(ALIASES.get(word, word)):
            question()
        return question is not None

    def hand(self) -> None:
        cards = self._presenter.hand(self._view, self._side)
        for card in cards:
            say_plain(f"  {card.title}: {card.text}" + (f" ({card.note})" if card.note else ""))
        if not cards:
            print("You hold no cards.")

    def _help(self) -> None:
        say(self._presenter.first_turn())
        print(f"\nHere the buttons are numbered choices, each with the orders that it gives.\n{columns(HELP)}")

    def _odds(self, words: list[str]) -> None:
        hexes = " ".join(words).replace("-", " ").split()
        if len(hexes) != 2:
            raise Refusal("Name the attacker's hex and the target's, as in: odds C3 D3")
        say(self._presenter.odds(self._view, hexes[0], hexes[1]))

    def _rules(self, name: str) -> None:
        topics = self._presenter.topics(self._view.scenario)
        if not name:
            raise Refusal(f"The topics are {listed(topic.name for topic in topics)}.")
        topic = look_up(name, topics)
        say_plain(topic.name)
        say(topic.text)

    def _suggest(self) -> None:
        plan = computer(self._view.scenario, ADVISER)(self._view.copy(), self._side, Random(0))
        self.suggested = JOIN.join(plan.orders(self._view, self._side))
        say_plain("\n".join(filter(None, [plan.reason, self.suggested, "Type 'do it' to give these orders."])))
