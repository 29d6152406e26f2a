"""Slash commands: their legal arguments, and the orders that they stand for."""

from collections.abc import Sequence

from engine.ancients import attacks, language
from engine.ancients.acting import Acting, pickable
from engine.ancients.board import GRID, hex_name
from engine.ancients.cards import CARDS
from engine.ancients.doctrine import TOPICS
from engine.ancients.game import AncientsGame
from engine.ancients.language import piece_name
from engine.ancients.pieces import PieceId
from engine.ancients.position import Position
from engine.ancients.turns import ChooseCard
from engine.game import SIDES, Refusal, Side
from engine.spelling import slug
from renders.ancients import choices
from renders.ancients.odds import brief
from renders.ancients.panel.doctrine import CHOICES, QUESTIONS
from renders.ancients.panel.focus import joined
from renders.phrases import short, value_of
from renders.presenter import Completion


def _piece(position: Position, piece: PieceId, note: str = "") -> Completion:
    value = piece_name(position, piece)
    return Completion(f"{value} · {short(position.pieces[piece].title, 40)} {note}".strip(), value)


def _named(position: Position, side: Side, typed: str) -> PieceId | None:
    try:
        return language.Reader(position, side, *language.split(f"pick {value_of(typed)}")).piece(side)
    except Refusal:
        return None


def complete(view: AncientsGame, side: Side | None, command: str, given: Sequence[str]) -> list[Completion]:
    position = view.position
    if command == "odds":
        return _odds(position, side, given)
    if side is None or position.outcome:
        return []
    if command == "doctrine":
        return _doctrine(position, side, given)
    if view.waiting_for() != (side,):
        return []
    if command == "play" and isinstance(view.question, ChooseCard):
        counts = {card: choices.promise(position, card).words for card in position.hands[side]}
        return [Completion(f"{CARDS[card].title} · orders {count}", card) for card, count in counts.items()]
    if not isinstance(view.question, Acting):
        return []
    if command == "order":
        groups = [" ".join(piece_name(position, piece) for piece in group) for group in choices.groups(position)]
        singles = [_piece(position, piece) for piece in choices.from_the_left(position, pickable(position))]
        return [Completion(group, group) for group in groups if len(group) <= 100] + singles
    if command == "move":
        return _moves(position, side, given)
    return _attacks(position, side, given) if command == "attack" else []


def _moves(position: Position, side: Side, given: Sequence[str]) -> list[Completion]:
    pieces = choices.movers(position, again=position.card.moves_twice) + choices.unordered(position)
    if not given:
        able = (piece for piece in pieces if choices.could_reach(position, piece))
        return [_piece(position, piece) for piece in choices.from_the_left(position, able)]
    if (piece := _named(position, side, given[0])) is None or piece not in pieces:
        return []
    labels = {
        hex_name(to): choices.destination_label(position, piece, to) for to in choices.destinations(position, piece)
    }
    return [
        Completion(f"{to} · {label.removeprefix(to).strip()}".removesuffix(" · "), to) for to, label in labels.items()
    ]


def _attacks(position: Position, side: Side, given: Sequence[str]) -> list[Completion]:
    units = [*position.turn.ordered, *choices.unordered(position)]
    if not given:
        return [_piece(position, unit) for unit in units if attacks.targets(choices.as_ordered(position, unit), unit)]
    if (unit := _named(position, side, given[0])) is None or unit not in units:
        return []
    battles = choices.battles(choices.as_ordered(position, unit), [unit])
    return [_piece(position, battle.target, f"· {brief(battle.chances.attack)}") for battle in battles]


def _doctrine(position: Position, side: Side, given: Sequence[str]) -> list[Completion]:
    if not given:
        return [Completion(f"{topic} · {question}", topic) for topic, question in QUESTIONS.items()]
    if len(given) == 1:
        return [Completion(f"{each} · {CHOICES[each]}", each) for each in TOPICS.get(slug(value_of(given[0])), ())]
    return [_piece(position, piece) for piece in choices.from_the_left(position, position.on_board(side))]


def _odds(position: Position, side: Side | None, given: Sequence[str]) -> list[Completion]:
    if not given:
        units = (piece for own in sorted(SIDES, key=lambda own: own != side) for piece in position.on_board(own))
        return [_piece(position, unit) for unit in units if not position.pieces[unit].is_leader]
    if (at := GRID.find(value_of(given[0]))) is None or (unit := position.unit_at.get(at)) is None:
        return []
    enemies = [p for p in position.on_board(1 - position.pieces[unit].side) if position.piece_at(position.at[p]) == p]
    return [_piece(position, enemy) for enemy in sorted(enemies, key=lambda p: GRID.distance(at, position.at[p]))]


def orders_for(view: AncientsGame, side: Side, command: str, given: Sequence[str]) -> str:
    position, order = view.position, " ".join([command, *map(value_of, given)]).strip()
    if view.waiting_for() != (side,) or not isinstance(view.question, Acting):
        return order
    if command == "order" and position.card.rally_to:
        return f"rally{order.removeprefix(command)}"
    piece = _named(position, side, given[0]) if command in ("move", "attack") else None
    if piece is None:
        return order
    picks = choices.pick(position, piece)
    if picks and position.card.rally_to:
        return order
    # Tried first on a copy, so that an illegal move or attack does not spend an order.
    for each in picks:
        view.read(side, each)
    ordered = choices.as_ordered(position, piece)
    AncientsGame(ordered).read(side, order)
    return joined([*picks, *(choices.spare_orders(ordered) if command == "attack" else []), order])
