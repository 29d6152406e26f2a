"""A player's legal choices, likeliest first, for buttons and for autocomplete."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine.ancients import attacks, movement
from engine.ancients.acting import give_order, pickable
from engine.ancients.board import GRID, OFF, REAR, RING, hex_name
from engine.ancients.judgement import harm
from engine.ancients.language import piece_name
from engine.ancients.odds import Forecast, forecast
from engine.ancients.ordering import addable
from engine.ancients.pieces import PieceId
from engine.ancients.position import Position
from engine.ancients.turns import prepare
from engine.game import BOTTOM, Side
from engine.hexes import Area, Hex, hexes_in
from renders.phrases import short

MIDDLE = next(at for at, name in GRID.names.items() if name == "E7")
"""Any hex with both of its forward hexes on the board."""


class Battling(NamedTuple):
    unit: PieceId
    target: PieceId
    chances: Forecast


class Promise(NamedTuple):
    """What a card from the hand would do."""

    orders: int
    rolls: bool
    """Its orders are rolled for as it is played."""

    @property
    def words(self) -> str:
        return f"up to {self.orders}" if self.rolls and self.orders else str(self.orders)


def promise(position: Position, card: str) -> Promise:
    trial = position.copy()
    prepare(trial, card)
    if trial.card.rolls:
        trial.turn.faces = trial.card.wild[:1] * trial.turn.limit
    return Promise(most_orders(trial), trial.card.rolls)


def most_orders(position: Position) -> int:
    """How many orders the card in play can give in all, which is often fewer than it prints."""
    picks = position.turn.picks
    starts = addable(position, picks)[: None if position.card.linked and not picks else 1]
    return max((len(_grown(position, [*picks, first])) for first in starts), default=len(picks))


def _grown(position: Position, start: Sequence[PieceId]) -> list[PieceId]:
    """As many orders as can follow these, keeping to the first one's row where that is a choice."""
    picks, (row, x) = list(start), GRID.place(position.origin(start[0]))

    def out_of_line(piece: PieceId) -> tuple[int, int]:
        other_row, other_x = GRID.place(position.origin(piece))
        return abs(other_row - row), abs(other_x - x)

    while more := addable(position, picks):
        picks.append(min(more, key=out_of_line) if position.card.linked else more[0])
    return picks


def groups(position: Position) -> list[list[PieceId]]:
    """The largest linked groups that the card could order whole, with few pieces in common."""
    if not position.card.linked or position.turn.picks:
        return []
    found = [_grown(position, [first]) for first in pickable(position)]
    distances = {piece: _to_enemy(position, piece, position.at[piece]) for piece in position.turn.eligible}
    found.sort(key=lambda group: (-len(group), sum(distances[piece] for piece in group)))
    chosen: list[list[PieceId]] = []
    for group in found:
        if group[1:] and all(len(set(group) & set(other)) <= len(group) // 2 for other in chosen):
            chosen.append(group)
    return chosen


def as_ordered(position: Position, piece: PieceId) -> Position:
    """The position in which the piece has an order."""
    if piece in position.turn.ordered:
        return position
    trial = position.copy()
    trial.events = []
    give_order(trial, piece)
    return trial


def pick(position: Position, piece: PieceId) -> list[str]:
    """The order that a piece still needs before it can act, if any."""
    return [] if piece in position.turn.ordered else [f"pick {piece_name(position, piece)}"]


def unordered(position: Position) -> list[PieceId]:
    """The pieces that acting with would order. Rally's are ordered only by regaining a block."""
    return [] if position.card.rally_to else pickable(position)


def movers(position: Position, *, again: bool = False) -> list[PieceId]:
    """The ordered pieces that may move; with *again*, those too that would begin the second moves."""
    turn = position.turn
    pieces = (piece for piece in turn.ordered if position.at[piece] != OFF and (again or piece not in turn.spent))
    return [piece for piece in pieces if not movement.move_fault(position, piece) and ends(position, piece)]


def ends(position: Position, piece: PieceId) -> list[Hex]:
    survey = movement.Survey(position, piece)
    return [*hexes_in(survey.ends), *movement.shortest_path(position, piece, OFF, survey)[-1:]]


def as_seen(side: Side, at: Hex) -> tuple[int, int]:
    """A hex's row from the top and place from the left, on a map with the side's own edge at the bottom."""
    row, x = GRID.place(at)
    return (-row, x) if side == BOTTOM else (row, -x)


def from_the_left(position: Position, pieces: Iterable[PieceId]) -> list[PieceId]:
    def place(piece: PieceId) -> tuple[tuple[int, int], bool]:
        who = position.pieces[piece]
        return as_seen(who.side, position.at[piece])[::-1], who.is_leader

    return sorted(pieces, key=place)


def _enemies(position: Position, piece: PieceId) -> Area:
    enemy = 1 - position.pieces[piece].side
    return position.units[enemy] | position.leaders[enemy]


def _to_enemy(position: Position, piece: PieceId, at: Hex) -> int:
    enemies, near, distance = _enemies(position, piece), 1 << at, 0
    while enemies and not near & enemies:
        near, distance = near | GRID.around(near), distance + 1
    return distance


def could_reach(position: Position, piece: PieceId) -> list[Hex]:
    """Where a piece could move, once it has an order."""
    position = as_ordered(position, piece)
    return [] if movement.move_fault(position, piece) else ends(position, piece)


def destinations(position: Position, piece: PieceId) -> list[Hex]:
    """The same, likeliest first: among friends, at a fighting distance, or a safe one after firing."""
    position = as_ordered(position, piece)
    who, start = position.pieces[piece], position.at[piece]
    friends = position.units[who.side] & ~(1 << start)
    wanted = min(position.profile(piece).range, 3) or 1

    def unlikely(to: Hex) -> float:
        if to == OFF:
            return -9
        distance = _to_enemy(position, piece, to)
        if who.is_leader:
            return distance - 5 * (friends >> to & 1)
        company = min((RING[to] & friends).bit_count(), 2)
        gap = max(distance - wanted, 0) if piece not in position.turn.battled else max(4 - distance, 0)
        return gap - 0.3 * company + 0.2 * GRID.distance(start, to)

    return sorted(could_reach(position, piece), key=unlikely)


def destination_label(position: Position, piece: PieceId, to: Hex) -> str:
    if to == OFF:
        return "Off the field"
    notes = [terrain.name for terrain in position.ground.at[to]][:1]
    if (host := position.piece_at(to)) is not None:
        notes.insert(0, short(position.pieces[host].title))
    contact = " ⚔" if RING[to] & _enemies(position, piece) else ""
    return f"{hex_name(to)}{contact} {', '.join(notes)}".strip()


def march(position: Position, pieces: Iterable[PieceId], *, left: bool) -> list[str]:
    """Orders that take each of these one hex forward, to its player's left or right, where it can go."""
    trial, side, orders = position.copy(), position.turn.side, []
    ahead = sorted(REAR[1 - side][MIDDLE], key=lambda to: as_seen(side, to))
    step = ahead[0 if left else 1] - MIDDLE
    for piece in sorted(pieces, key=lambda piece: position.at[piece] * step, reverse=True):
        start, to = trial.at[piece], trial.at[piece] + step
        # A marsh would roll, and a roll must be a player's own choice.
        open_ = movement.reach(trial, piece) & ~trial.ground.mire
        if to in REAR[1 - side][start] and open_ >> to & 1 and trial.piece_at(to) is None:
            orders.append(f"move {piece_name(trial, piece)} {hex_name(to)}")
            for goer in (trial.leader_of(piece), piece):
                if goer is not None:
                    trial.put(goer, to)
    return orders


def battles(position: Position, units: Iterable[PieceId]) -> list[Battling]:
    """The attacks open to these ordered units: any that is owed or would lapse, then the most telling."""
    found = [
        Battling(unit, target, forecast(position, unit, target))
        for unit in units
        for target in attacks.targets(position, unit)
    ]
    turn = position.turn
    return sorted(
        found, key=lambda b: (b.unit != turn.again, b.unit not in turn.charging, -harm(position, b.chances.attack))
    )


def spare_orders(position: Position) -> list[str]:
    """The card's unused orders, given to the units that can do most from where they stand."""
    orders: list[str] = []
    while options := [b for unit in unordered(position) for b in battles(as_ordered(position, unit), [unit])[:1]]:
        best = max(options, key=lambda option: harm(position, option.chances.attack)).unit
        orders += pick(position, best)
        position = as_ordered(position, best)
    return orders
