"""The part of a turn after its card is played: orders, moves and battles (TURN-2, TURN-3)."""

from dataclasses import dataclass
from functools import cache
from typing import TypeAlias

from engine.ancients import attacks, movement, ordering
from engine.ancients.actions import END, HOLD, Action, Advance, Attack, Move, Order, Pick, Word
from engine.ancients.board import HEXES, OFF, hex_name
from engine.ancients.combat import declare
from engine.ancients.events import Rallied
from engine.ancients.movement import Survey, move_fault
from engine.ancients.pieces import MAX_PIECES, PieceId
from engine.ancients.position import Position
from engine.ancients.steps import Question
from engine.game import Refusal, Side
from engine.hexes import lying_in
from engine.spelling import listed

# Actions are values, so those that every decision lists are made once.
_PICKS = tuple(map(Pick, range(MAX_PIECES)))
_attack = cache(Attack)


@cache
def _moves(piece: PieceId) -> list[Action]:
    """By the hex where each ends."""
    return [Move(piece, to) for to in HEXES]


def give_order(position: Position, piece: PieceId) -> None:
    turn = position.turn
    turn.picks += (piece,)
    if piece not in turn.ordered:
        turn.ordered += (piece,)
    if position.card.rally_to:
        position.blocks[piece] += 1
        position.offers = {}
        position.events.append(Rallied(piece, position.at[piece]))


def pickable(position: Position) -> list[PieceId]:
    """The pieces that could take one more order now."""
    turn = position.turn
    pieces = ordering.addable(position, turn.picks) if turn.ordering else []
    if pieces and turn.moved and not set(position.gone).isdisjoint(pieces):  # A leader may have left with his unit.
        return [piece for piece in pieces if position.at[piece] != OFF]
    return pieces


Offer: TypeAlias = tuple[list[Action], Survey | None]
"""The moves and attacks open to an ordered piece, and the survey that found the moves."""


_NO_OFFER: Offer = [], None


def _offer(position: Position, piece: PieceId) -> Offer:
    if position.at[piece] == OFF:
        return _NO_OFFER
    survey = None if move_fault(position, piece) else Survey(position, piece)
    actions = lying_in(survey.ends, _moves(piece)) if survey else []
    if survey and position.pieces[piece].exits and movement.may_exit(position, piece, survey):
        actions.append(Move(piece, OFF))
    for target in attacks.targets(position, piece):
        actions.append(_attack(piece, target))
    return actions, survey


@dataclass(frozen=True)
class Acting(Question):
    """It lies on the step that ends the turn, and puts itself back after every order but ``end``."""

    frames_turn = True

    def side(self, position: Position) -> Side:
        return position.turn.side

    def run(self, position: Position) -> bool:
        position.checked = ()
        return True

    def options(self, position: Position) -> list[Action]:
        turn, offers = position.turn, position.offers
        options: list[Action] = []
        if turn.ordering and len(turn.picks) < turn.limit:
            for piece in pickable(position):
                options.append(_PICKS[piece])
        for piece in turn.ordered:
            if piece not in offers:
                offers[piece] = _offer(position, piece)
            options += offers[piece][0]
        if turn.momentum:
            options += attacks.advances(position)
        if not (turn.charging and attacks.owing(position)):
            options.append(END)
        return options

    def wanted(self, position: Position) -> str:
        return f"You are carrying out {position.card.title}. You can order, move, attack, advance or end."

    def checked(self, position: Position, action: Action) -> Action:
        match action:
            case Pick(piece):
                if not self._check_orders(position, (piece,)).pieces:
                    _refuse(position, piece, "is already ordered")
            case Order(pieces):
                return self._check_orders(position, pieces)
            case Move(piece):
                _refuse(
                    position,
                    piece,
                    move_fault(position, piece) or movement.path_fault(position, action),
                )
            case Attack(unit, target):
                _refuse(
                    position,
                    unit,
                    attacks.battle_fault(position, unit) or attacks.target_fault(position, unit, target),
                )
            case Advance():
                return _check_advance(position, action)
            case _ if action == END:
                for unit in attacks.owing(position):
                    _refuse(position, unit, "charged, and must attack before the turn ends")
            case _ if action == HOLD:
                if not (position.turn.battled or (position.card.rally_to and position.turn.ordering)):
                    raise Refusal("There is nothing to decline. To finish the turn, say: end.")
            case _:
                raise Refusal(self.wanted(position))
        return action

    def _check_orders(self, position: Position, pieces: tuple[PieceId, ...]) -> Order:
        turn, card = position.turn, position.card
        if (card.automatic or card.rally_to) and not turn.ordering and not pieces:
            return Order(())
        if card.automatic and not turn.ordering and set(pieces) <= set(turn.ordered):
            return Order(())  # Naming them is needless, but harmless.
        if not turn.ordering:
            ordered = listed(position.describe(piece) for piece in turn.ordered if position.at[piece] != OFF)
            raise Refusal(f"This turn's orders have all been given{f': {ordered}' if ordered else ''}.")
        return Order(tuple(ordering.in_sequence(position, pieces)))

    def answer(self, position: Position, action: Action) -> None:
        turn = position.turn
        position.stack.append(self)
        if isinstance(action, Pick):
            give_order(position, action.piece)
        elif isinstance(action, Move):
            turn.again = None
            _, survey = position.offers.get(action.piece, _NO_OFFER)
            movement.make_move(position, action, survey)
        elif isinstance(action, Word):
            turn.ordering, turn.momentum, turn.again = False, None, None
            if action.word == "end":
                position.stack.pop()
        elif isinstance(action, Attack):
            turn.step, turn.ordering, turn.momentum = "battle", False, None
            turn.again = action.unit if action.unit == turn.again else None
            turn.battled += (action.unit,)
            declare(position, action.unit, action.target)
        elif isinstance(action, Order):
            for piece in action.pieces:
                give_order(position, piece)
            turn.ordering = False
        elif isinstance(action, Advance):
            attacks.advance(position, action)


def _refuse(position: Position, piece: PieceId, fault: str) -> None:
    if fault == "has no order":
        ordered = [position.describe(other) for other in position.turn.ordered if position.at[other] != OFF]
        if ordered:
            fault += f". This turn's orders went to {listed(ordered)}"
        elif position.turn.ordering:
            fault += f". First name the card's pieces with: {'rally' if position.card.rally_to else 'order'} HEX"
    if fault:
        raise Refusal(f"{position.describe(piece)} {fault}.")


def _check_advance(position: Position, action: Advance) -> Advance:
    if fault := attacks.advance_fault(position):
        raise Refusal(fault)
    assert position.turn.momentum is not None
    unit, to, _ = position.turn.momentum
    if action.extra == to:
        return Advance()
    if action not in (options := attacks.advances(position)):
        extra = listed((hex_name(option.extra) for option in options if option.extra is not None), "or")
        more = f"and then to {extra}" if extra else "and no further: only cavalry does, after its first attack"
        _refuse(position, unit, f"may advance to {hex_name(to)}, {more}")
    return action
