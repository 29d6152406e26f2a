"""The start of the battle, and the beginning, card and end of each turn (TURN-1 to TURN-7, CARD-X2)."""

from dataclasses import dataclass
from functools import cache

from engine.ancients import deck, ordering
from engine.ancients.acting import Acting, give_order
from engine.ancients.actions import Action, Call, Play
from engine.ancients.arrivals import Placing
from engine.ancients.battle import Battle
from engine.ancients.board import SECTIONS
from engine.ancients.cards import CARDS, DECK, NOTHING, mirrored
from engine.ancients.events import Called, CardPlayed, CommandRolled, TurnEnded
from engine.ancients.position import Position
from engine.ancients.state import State, Turn
from engine.ancients.steps import Question, Step, settle
from engine.ancients.triggers import call_fault, cue
from engine.ancients.victory import judge, judge_empty_field
from engine.dice import Dice
from engine.game import SIDES, Refusal, Side
from engine.hexes import area
from engine.spelling import listed

_play = cache(Play)


def set_up(battle: Battle, dice: Dice) -> Position:
    state = State(
        at=[piece.start for piece in battle.pieces],
        blocks=[piece.profile.blocks - piece.lost for piece in battle.pieces],
        hands=[(), ()],
        hand_sizes=[battle.scenario.army(side).cards for side in SIDES],
        deck=DECK,
        turn=Turn(battle.first),
    )
    position = Position(battle, state, [BeginTurn(battle.first)])
    position.dice, position.events = dice, []
    deck.deal(position)
    for rule in reversed(cue(position, "set-up")):
        if rule.clause.free_card and rule.side is not None:
            position.stack.insert(1, FreeTurn(rule.side, rule.clause.free_card))
    settle(position)
    return position


@dataclass(frozen=True)
class BeginTurn(Step):
    side: Side
    frames_turn = True

    def run(self, position: Position) -> None:
        position.turn, position.card = Turn(self.side), NOTHING
        position.number += 1
        position.turns[self.side] += 1
        position.push(_CHOOSE_CARD)
        if position.reserves:
            position.push(Placing(self.side))
        cue(position, "turn-start", self.side)
        judge(position, "turn-start")


@dataclass(frozen=True)
class FreeTurn(Step):
    """A card that the scenario gives a side before the first turn."""

    side: Side
    card: str

    def run(self, position: Position) -> None:
        position.turn = Turn(self.side)
        position.number += 1
        position.push(*_AFTER_THE_CARD)
        _carry_out(position, self.card, free=True)


@dataclass(frozen=True)
class ChooseCard(Question):
    frames_turn = True

    def side(self, position: Position) -> Side:
        return position.turn.side

    def run(self, position: Position) -> bool:
        return True

    def options(self, position: Position) -> list[Action]:
        side = position.turn.side
        cards = dict.fromkeys(position.hands[side])
        options: list[Action] = [*map(_play, cards)]
        if "call" in position.battle.cues:
            options += [Call(card) for card in cards if not call_fault(position, side, card)]
        return options

    def wanted(self, position: Position) -> str:
        hand = position.hands[position.turn.side]
        return f"Play a card first: {listed((CARDS[card].title for card in dict.fromkeys(hand)), 'or')}."

    def checked(self, position: Position, action: Action) -> Action:
        side = position.turn.side
        if isinstance(action, Play | Call) and action.card not in position.hands[side]:
            raise Refusal(f"You do not hold {CARDS[action.card].title}. {self.wanted(position)}")
        if isinstance(action, Call) and (fault := call_fault(position, side, action.card)):
            raise Refusal(fault)
        return super().checked(position, action)

    def answer(self, position: Position, action: Action) -> None:
        side = position.turn.side
        if isinstance(action, Call):
            deck.discard(position, side, action.card)
            position.events.append(Called(side, action.card))
            position.push(self)
            cue(position, "call", side, card=action.card)
        else:
            assert isinstance(action, Play)
            deck.lay_down(position, side, action.card)
            position.turn.card = action.card
            position.push(*_AFTER_THE_CARD)
            _carry_out(position, action.card)
            cue(position, "card", side, card=action.card)
        if position.battle.cues:
            judge(position)


def prepare(position: Position, card: str) -> None:
    """Work out what the card will do and whom it could order, short of any roll."""
    turn = position.turn
    turn.acting, turn.changes = card, ordering.card_changes(position, turn.side, card)
    position.take_up_card()
    if position.card.id == "counter-attack":
        turn.acting, turn.sections = position.last_card, position.last_sections
        turn.changes = ordering.card_changes(position, turn.side, turn.acting or card)
        position.take_up_card()
    turn.origins = tuple(position.at)
    if ordering.takes_fallback(position):
        turn.fallback = True
        position.take_up_card()
    acting = position.card
    turn.limit = acting.most
    if acting.by_command is not None:
        turn.limit = min(turn.limit, max(deck.command(position, turn.side) + acting.by_command, 0))
    turn.eligible = ordering.eligible(position) if turn.limit else ()


def _carry_out(position: Position, card: str, *, free: bool = False) -> None:
    prepare(position, card)
    turn, acting = position.turn, position.card
    position.events.append(CardPlayed(turn.side, position.number, card, acting.id, free))
    if acting.rolls:
        turn.faces = position.roll(max(deck.command(position, turn.side) + (acting.by_command or 0), 0))
        position.events.append(CommandRolled(turn.side, turn.faces))
    if acting.automatic:
        try:
            everyone = ordering.in_sequence(position, turn.eligible)
        except Refusal:  # A special rule limits the card, so its player must choose.
            return
        for unit in everyone:
            give_order(position, unit)
        turn.ordering = False


@dataclass(frozen=True)
class EndTurn(Step):
    def run(self, position: Position) -> None:
        turn, side = position.turn, position.turn.side
        if turn.card:
            position.push(_BEGIN_TURN[1 - side])
            position.discards += (turn.card,)
            position.last_card, position.last_sections = mirrored(turn.acting), _sections_led(position)
            turn.card = ""
            cue(position, "turn-end", side)
        position.events.append(TurnEnded(side))
        if position.arrived:
            position.arrived = tuple(piece for piece in position.arrived if position.pieces[piece].side != side)
        judge(position, "turn-end")
        judge_empty_field(position)
        if position.card.reshuffles:
            deck.reshuffle(position)
        deck.refill(position, 1 - side)
        deck.refill(position, side)


# Steps are values, so those of every turn are made once.
_BEGIN_TURN = tuple(map(BeginTurn, SIDES))
_CHOOSE_CARD = ChooseCard()
_AFTER_THE_CARD = Acting(), EndTurn()


def _sections_led(position: Position) -> tuple[int, ...]:
    """Where, from the other seat, this turn's Leadership Any Section was used (CARD-X2)."""
    turn = position.turn
    if turn.acting != "leadership-any-section" or not turn.picks:
        return (0, 1, 2)
    group = area(turn.origins[pick] for pick in turn.picks)
    led = group & ordering.anchors(position) or group
    return tuple(index for index, section in enumerate(SECTIONS[1 - turn.side]) if section & led)
