"""The card game behind the interface that all rule sets share."""

from collections.abc import Sequence
from dataclasses import fields
from random import Random
from typing import Any, Self, cast

from engine.ancients import doctrine, language
from engine.ancients.actions import Action, Doctrine, Pick
from engine.ancients.battle import battle_of
from engine.ancients.board import OFF, hex_name
from engine.ancients.cards import DECK
from engine.ancients.position import Position
from engine.ancients.state import State
from engine.ancients.steps import Question, Step, settle
from engine.ancients.turns import set_up
from engine.ancients.vocabulary.scenario import AncientsScenario
from engine.dice import Dice
from engine.game import SIDES, Event, Game, Outcome, Refusal, Score, Side
from engine.scenario import Scenario
from engine.storage import from_data, to_data


class AncientsGame(Game[Action]):
    scenario: AncientsScenario

    def __init__(self, position: Position) -> None:
        self.position = position
        self.scenario = position.battle.scenario
        self._questions = cast("list[Question]", position.stack)  # Between actions, the top step is a question.

    @classmethod
    def start(cls, scenario: Scenario, dice: Dice) -> Self:
        assert isinstance(scenario, AncientsScenario)
        position = set_up(battle_of(scenario), dice)
        del position.dice
        return cls(position)

    @classmethod
    def load(cls, scenario: Scenario, data: dict[str, Any]) -> Self:
        assert isinstance(scenario, AncientsScenario)
        stack = [from_data(Step.kinds[step["step"]], step) for step in data["stack"]]
        return cls(Position(battle_of(scenario), from_data(State, data), stack))

    def dump(self) -> dict[str, Any]:
        position = self.position
        state = State(**{field.name: getattr(position, field.name) for field in fields(State)})
        stack = [{"step": type(step).__name__, **to_data(step)} for step in position.stack]
        return {**to_data(state), "stack": stack}

    def copy(self) -> Self:
        return type(self)(self.position.copy())

    def view(self, side: Side | None) -> Self:
        return type(self)(self.position.seen_by(side))

    def imagine(self, rng: Random) -> Self:
        """A game that this view could be of, with the cards that it hides dealt at random."""
        position, unseen = self.position.copy(), list(DECK)
        for card in (*position.discards, position.turn.card, *position.hands[0], *position.hands[1]):
            if card:
                unseen.remove(card)
        rng.shuffle(unseen)
        position.hands = [tuple(card or unseen.pop() for card in hand) for hand in position.hands]
        position.deck = tuple(sorted(unseen))
        return type(self)(position)

    @property
    def turn(self) -> int:
        return self.position.number

    @property
    def question(self) -> Question | None:
        """What is being decided, or None once the battle is over."""
        return self._questions[-1] if self._questions else None

    def waiting_for(self) -> tuple[Side, ...]:
        return (self._questions[-1].side(self.position),) if self._questions else ()

    def options(self, side: Side) -> Sequence[Action]:
        questions, position = self._questions, self.position
        return questions[-1].options(position) if questions and questions[-1].side(position) == side else ()

    def read(self, side: Side, order: str) -> Action:
        if (question := self.question) is None:
            raise Refusal("The battle is over.")
        verb, words = language.split(order)
        if verb != "doctrine" and question.side(self.position) != side:
            raise Refusal(f"It is not your move. The referee is waiting for {self.scenario.side_name(1 - side)}.")
        action = language.Reader(self.position, side, verb, words).read()
        return action if isinstance(action, Doctrine) else question.checked(self.position, action)

    def write(self, side: Side, action: Action) -> str:
        return language.write(self.position, action)

    def apply(self, side: Side, action: Action, dice: Dice) -> list[Event]:
        position = self.position
        if isinstance(action, Doctrine):
            doctrine.set_doctrine(position, side, action)
            return []
        position.dice, position.events = dice, []
        self._questions.pop().answer(position, action)
        if not isinstance(action, Pick):  # One more order changes nothing for the pieces that have theirs.
            position.offers = {}
        settle(position)
        del position.dice
        return position.events

    def outcome(self) -> Outcome | None:
        return self.position.outcome

    def score(self, side: Side) -> Score:
        return Score(self.position.banners[side], self.position.losses[side])

    def summary(self) -> dict[str, Any]:
        position, ids = self.position, self.scenario.side_ids
        standing = [(piece, position.at[piece.id]) for piece in position.pieces if position.at[piece.id] != OFF]
        return {
            "banners": {ids[side]: position.banners[side] for side in SIDES},
            "hand_sizes": {ids[side]: len(position.hands[side]) for side in SIDES},
            "units": [
                {
                    "side": ids[p.side],
                    "type": p.type,
                    "name": p.name,
                    "at": hex_name(at),
                    "blocks": position.blocks[p.id],
                }
                for p, at in standing
                if not p.is_leader
            ],
            "leaders": [{"side": ids[p.side], "name": p.name, "at": hex_name(at)} for p, at in standing if p.is_leader],
        }

    def is_turn_of(self, side: Side) -> bool:
        return self.position.turn.side == side

    def is_standing(self, action: Action) -> bool:
        return isinstance(action, Doctrine)

    def standing_orders(self, side: Side) -> list[str]:
        choices = {topic: doctrine.own_choice(self.position, side, topic) for topic in doctrine.TOPICS}
        return [f"doctrine {topic} {choice}" for topic, choice in choices.items() if choice not in ("auto", "next")]
