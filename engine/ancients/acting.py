"""The part of a turn after its card is played: orders, moves and battles (TURN-2, TURN-3)."""

from dataclasses import dataclass
from functools import cache

from engine.ancients import attacks, movement, ordering
from engine.ancients.actions import END, HOLD, Action, Advance, Attack, Move, Order, Pick, Word
from engine.ancients.board import GRID, OFF, hex_name
from engine.ancients.combat import declare
from engine.ancients.events import Rallied
from engine.ancients.pieces import PieceId
from engine.ancients.position import Position
from engine.ancients.steps import Question
from engine.game import Refusal, Side
from engine.hexes import hexes_in
from engine.spelling import listed

# Actions are values, so those that every decision lists are made once.
_pick = cache(Pick)
_attack = cache(Attack)


@cache
def _moves(piece: PieceId) -> list[Move]:
    """By the hex where each ends."""
    return [Move(piece, to) for to in range(max(GRID.names) + 1)]


def give_order(position: Position, piece: PieceId) -> None:
    turn = position.turn
    turn.picks += (piece,)
    if piece not in turn.ordered:
        turn.ordered += (piece,)
    if position.card.rally_to:
        position.blocks[piece] += 1
        position.offers.clear()
        position.events.append(Rallied(piece, position.at[piece]))


def pickable(position: Position) -> list[PieceId]:
    """The pieces that could take one more order now."""
    turn = position.turn
    pieces = ordering.addable(position, turn.picks) if turn.ordering else []
    if turn.moved and not set(position.gone).isdisjoint(pieces):  # A leader may have left with his unit.
        return [piece for piece in pieces if position.at[piece] != OFF]
    return pieces


class Offer:
    """The moves and attacks open to an ordered piece, and the survey that found the moves."""

    __slots__ = ("actions", "survey")

    def __init__(self, position: Position, piece: PieceId) -> None:
        self.actions: list[Action] = []
        self.survey: movement.Survey | None = None
        if position.at[piece] != OFF and not movement.move_fault(position, piece):
            self.survey = movement.Survey(position, piece)
            self.actions += map(_moves(piece).__getitem__, hexes_in(self.survey.ends))
            if position.battle.objectives and movement.may_exit(position, piece):
                self.actions.append(Move(piece, OFF))
        for target in attacks.targets(position, piece):
            self.actions.append(_attack(piece, target))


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
        turn = position.turn
        options: list[Action] = [*map(_pick, pickable(position))] if turn.ordering else []
        for piece in turn.ordered:
            if (offer := position.offers.get(piece)) is None:
                offer = position.offers[piece] = Offer(position, piece)
            options += offer.actions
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
                    movement.move_fault(position, piece) or movement.path_fault(position, action),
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
            return
        offers, position.offers = position.offers, {}
        match action:
            case Move(piece):
                turn.again = None
                movement.make_move(position, action, offers[piece].survey if piece in offers else None)
            case Word(word):
                turn.ordering, turn.momentum, turn.again = False, None, None
                if word == "end":
                    position.stack.pop()
            case Order(pieces):
                for piece in pieces:
                    give_order(position, piece)
                turn.ordering = False
            case Attack(unit, target):
                turn.step, turn.ordering, turn.momentum = "battle", False, None
                turn.again = unit if unit == turn.again else None
                turn.battled += (unit,)
                declare(position, unit, target)
            case Advance():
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
