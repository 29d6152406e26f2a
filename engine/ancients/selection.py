"""A scenario's selectors, made ready to ask.

What never changes about a piece is settled once, so most rules cost nothing during play.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Generic, TypeAlias, TypeVar

from engine.ancients.board import OFF, RING
from engine.ancients.cards import CARD_GROUPS
from engine.ancients.pieces import Piece, PieceId
from engine.ancients.units import GROUPS, Types
from engine.ancients.vocabulary.selectors import When, Who
from engine.game import Side
from engine.spelling import slug

if TYPE_CHECKING:
    from engine.ancients.battle import Battle
    from engine.ancients.position import Position

C = TypeVar("C", covariant=True)

PieceTest: TypeAlias = "Callable[[Position, PieceId], bool]"
Condition: TypeAlias = "Callable[[Position], bool]"


@dataclass(frozen=True, slots=True)
class Selector:
    ids: frozenset[PieceId]
    """The pieces that it can ever pick."""
    tests: tuple[PieceTest, ...] = ()

    def on_board(self, position: "Position") -> list[PieceId]:
        return [piece for piece in sorted(self.ids) if position.at[piece] != OFF and self.picks(position, piece)]

    def picks(self, position: "Position", piece: PieceId) -> bool:
        if piece not in self.ids:
            return False
        for test in self.tests:  # noqa: SIM110 - as below
            if not test(position, piece):
                return False
        return True


@dataclass(frozen=True, slots=True)
class Rule(Generic[C]):
    """One clause of a special rule."""

    clause: C
    special: str
    title: str
    who: Selector
    when: tuple[Condition, ...]
    against: Selector | None = None
    side: Side | None = None
    always: bool = field(init=False)
    """Whether it applies to each of its pieces whatever the position."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "always", not (self.when or self.who.tests or self.against))

    def in_force(self, position: "Position") -> bool:
        for holds in self.when:  # noqa: SIM110 - a generator would double the cost of a hot call
            if not holds(position):
                return False
        return True

    def applies(self, position: "Position", piece: PieceId, other: PieceId | None = None) -> bool:
        if self.always:
            return piece in self.who.ids
        if (self.when and not self.in_force(position)) or not self.who.picks(position, piece):
            return False
        return self.against is None or (other is not None and self.against.picks(position, other))


def types_in(words: Iterable[str]) -> Types:
    return frozenset(type_ for word in words for type_ in GROUPS[word])


def cards_in(words: Iterable[str]) -> frozenset[str]:
    return frozenset(card for word in words for card in CARD_GROUPS[word])


def select(battle: "Battle", *whos: Who | None) -> Selector:
    """The pieces that all of these pick."""
    given = [who for who in whos if who is not None]
    leaders_too = any(map(_names_its_pieces, given))
    ids = frozenset(piece.id for piece in battle.pieces if leaders_too or not piece.is_leader)
    parts = [_select(battle, who) for who in given]
    return Selector(ids.intersection(*(p.ids for p in parts)), tuple(t for p in parts for t in p.tests))


def _names_its_pieces(who: Who) -> bool:
    return bool(who.type or who.name or who.tag or any(map(_names_its_pieces, who.any_of)))


def _select(battle: "Battle", who: Who) -> Selector:
    ids = frozenset(piece.id for piece in _lasting_matches(battle, who))
    tests = list(_tests(battle, who))
    if who.any_of:
        choices = [_select(battle, choice) for choice in who.any_of]
        ids &= frozenset().union(*(choice.ids for choice in choices))
        if any(choice.tests for choice in choices):
            tests.append(lambda position, piece: any(choice.picks(position, piece) for choice in choices))
    if who.not_:
        spared = _select(battle, who.not_)
        if spared.tests:
            tests.append(lambda position, piece: not spared.picks(position, piece))
        else:
            ids -= spared.ids
    return Selector(ids, tuple(tests))


def _lasting_matches(battle: "Battle", who: Who) -> list[Piece]:
    pieces = battle.pieces
    if who.side:
        side = battle.side_of(who.side)
        pieces = [piece for piece in pieces if piece.side == side]
    if types := types_in(who.type):
        pieces = [piece for piece in pieces if piece.type in types]
    if names := set(map(slug, who.name)):
        pieces = [piece for piece in pieces if piece.name and slug(piece.name) in names]
    if tags := set(who.tag):
        pieces = [piece for piece in pieces if tags.intersection(piece.tags)]
    if who.started:
        starts = [battle.ground.area_of(who.started, side) for side in (0, 1)]
        pieces = [piece for piece in pieces if piece.start != OFF and starts[piece.side] >> piece.start & 1]
    return pieces


def _tests(battle: "Battle", who: Who) -> Iterator[PieceTest]:
    if who.at:
        yield lambda p, piece: bool(p.ground.area_of(who.at, p.pieces[piece].side) & p.hex_bit(piece))
    if who.with_leader:
        named = () if "any" in map(slug, who.with_leader) else who.with_leader
        leaders = select(battle, Who.model_validate({"type": "leader", "name": named})).ids
        yield lambda p, piece: p.leader_at.get(p.at[piece]) in leaders
    if who.next_to:
        others = select(battle, who.next_to)
        yield lambda p, piece: _next_to(p, piece, others)
    if who.full_strength is not None:
        yield lambda p, piece: p.is_whole(piece) == who.full_strength
    if who.supported is not None:
        yield lambda p, piece: p.is_supported(piece) == who.supported
    if who.outflanked is not None:
        yield lambda p, piece: p.is_outflanked(piece) == who.outflanked
    if who.moved is not None:
        yield lambda p, piece: (piece in p.turn.moved) == who.moved


def _next_to(position: "Position", piece: PieceId, others: Selector) -> bool:
    ring = RING.get(position.at[piece], 0)
    return any(ring & position.hex_bit(other) and others.picks(position, other) for other in others.ids)


def conditions(battle: "Battle", *whens: When | None) -> tuple[Condition, ...]:
    return tuple(condition for when in whens if when for condition in _conditions(battle, when))


def _conditions(battle: "Battle", when: When) -> Iterator[Condition]:
    side = battle.side_of(when.side or when.during or battle.scenario.first)
    if when.turn:
        yield lambda p: p.turns[side] in when.turn
    if last := when.to_turn:
        yield lambda p: p.turns[side] <= last
    if first := when.from_turn:
        yield lambda p: p.turns[side] >= first
    if when.during:
        active = battle.side_of(when.during)
        yield lambda p: p.turn.side == active
    if banners := when.banners:
        yield lambda p: p.banners[side] >= banners
    if when.present:
        counted, most = select(battle, when.present), len(battle.pieces) if when.at_most is None else when.at_most
        least = int(when.at_most is None) if when.at_least is None else when.at_least
        yield lambda p: least <= len(counted.on_board(p)) <= most
    if cards := cards_in(when.card):
        yield lambda p: p.turn.acting in cards
    if when.after:
        yield lambda p: when.after in p.happened
    if when.until:
        yield lambda p: when.until not in p.happened
