"""Placing reinforcements, and pieces that a player sets up."""

from dataclasses import dataclass

from engine.ancients.actions import Action, Place
from engine.ancients.board import hex_name
from engine.ancients.events import Placed
from engine.ancients.pieces import PieceId
from engine.ancients.position import Position
from engine.ancients.steps import Question
from engine.ancients.victory import judge
from engine.ancients.vocabulary.happenings import Arrival
from engine.game import Refusal, Side
from engine.hexes import Area, area, hexes_in
from engine.spelling import listed


def room(position: Position, piece: PieceId) -> Area:
    """Where a waiting piece may be placed."""
    who = position.pieces[piece]
    if (arrival := who.arrival) is None:
        return 0
    own, enemy = who.side, 1 - who.side
    closed = position.units[enemy] | position.leaders[enemy] | position.impassable(piece)
    closed |= position.leaders[own] if who.is_leader else position.units[own]
    if arrival.vacant:
        company = (other for other in position.on_board(own) if position.pieces[other].arrival is arrival)
        closed |= (position.units[own] | position.leaders[own]) & ~area(position.at[other] for other in company)
    return position.ground.area_of(arrival.at, own) & ~closed


def pieces_of(position: Position, arrival: Arrival) -> list[PieceId]:
    return [piece.id for piece in position.pieces if piece.arrival is arrival]


def fits(position: Position, arrival: Arrival) -> bool:
    """Whether there is a hex for each of its units."""
    pieces = pieces_of(position, arrival)
    units = [piece for piece in pieces if not position.pieces[piece].is_leader] or pieces
    return all(room(position, unit).bit_count() >= len(units) for unit in units)


@dataclass(frozen=True)
class Placing(Question):
    """Asked again and again while a waiting piece has room. One with none waits for its side's next turn."""

    owner: Side

    def side(self, position: Position) -> Side:
        return self.owner

    def waiting(self, position: Position) -> list[PieceId]:
        """The next piece of each type that has room."""
        first: dict[str, PieceId] = {}
        for piece in position.reserves:
            if position.pieces[piece].side == self.owner and room(position, piece):
                first.setdefault(position.pieces[piece].type, piece)
        return list(first.values())

    def options(self, position: Position) -> list[Action]:
        return [Place(piece, at) for piece in self.waiting(position) for at in hexes_in(room(position, piece))]

    def run(self, position: Position) -> bool:
        return bool(self.waiting(position))

    def wanted(self, position: Position) -> str:
        types = listed(position.pieces[piece].type for piece in self.waiting(position))
        return f"First place your {types}, each with: place TYPE HEX."

    def checked(self, position: Position, action: Action) -> Action:
        if isinstance(action, Place) and not (free := room(position, action.piece)) >> action.at & 1:
            hexes = listed(map(hex_name, hexes_in(free)), "or") or "no hex just now"
            title = position.pieces[action.piece].title
            raise Refusal(f"{title} cannot be placed at {hex_name(action.at)}. There is room at {hexes}.")
        return super().checked(position, action)

    def answer(self, position: Position, action: Action) -> None:
        assert isinstance(action, Place)
        piece, turn = action.piece, position.turn
        position.put(piece, action.at)
        position.reserves = tuple(other for other in position.reserves if other != piece)
        position.arrived += (piece,) * bool(position.number)
        arrival = position.pieces[piece].arrival
        if arrival and arrival.ordered and turn.acting and turn.side == self.owner:
            turn.ordered += (piece,)
        position.events.append(Placed(piece, action.at))
        position.push(self)
        judge(position)
