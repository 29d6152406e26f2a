"""A scenario's selectors, made ready to ask.

What never changes about a piece is settled once, so most rules cost nothing during play.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import reduce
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
    test: "PieceTest | None" = None
    """What must also be true of them just now."""

    def on_board(self, position: "Position") -> list[PieceId]:
        return [piece for piece in sorted(self.ids) if position.at[piece] != OFF and self.picks(position, piece)]

    def picks(self, position: "Position", piece: PieceId) -> bool:
        return piece in self.ids and (self.test is None or self.test(position, piece))


@dataclass(frozen=True, slots=True)
class Rule(Generic[C]):
    """One clause of a special rule."""

    clause: C
    special: str
    title: str
    who: Selector
    when: "Condition | None"
    against: Selector | None = None
    side: Side | None = None
    always: bool = field(init=False)
    """Whether it applies to each of its pieces whatever the position."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "always", not (self.when or self.who.test or self.against))

    def in_force(self, position: "Position") -> bool:
        return self.when is None or self.when(position)

    def applies(self, position: "Position", piece: PieceId, other: PieceId | None = None) -> bool:
        who, when, test = self.who.ids, self.when, self.who.test
        if piece not in who or (when and not when(position)) or (test and not test(position, piece)):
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
    return Selector(ids.intersection(*(p.ids for p in parts)), _all_tests([p.test for p in parts if p.test]))


def _all_tests(tests: list[PieceTest]) -> "PieceTest | None":
    return reduce(lambda a, b: lambda p, piece: a(p, piece) and b(p, piece), tests) if tests else None


def _names_its_pieces(who: Who) -> bool:
    return bool(who.type or who.name or who.tag or any(map(_names_its_pieces, who.any_of)))


def _select(battle: "Battle", who: Who) -> Selector:
    ids = frozenset(piece.id for piece in _lasting_matches(battle, who))
    tests = list(_tests(battle, who))
    if who.any_of:
        choices = [_select(battle, choice) for choice in who.any_of]
        ids &= frozenset().union(*(choice.ids for choice in choices))
        if any(choice.test for choice in choices):
            tests.append(lambda position, piece: any(choice.picks(position, piece) for choice in choices))
    if who.not_:
        spared = _select(battle, who.not_)
        if spared.test:
            tests.append(lambda position, piece: not spared.picks(position, piece))
        else:
            ids -= spared.ids
    return Selector(ids, _all_tests(tests))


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


def condition(battle: "Battle", *whens: When | None) -> "Condition | None":
    """Whether all of these hold, or None if they always do."""
    parts = [part for when in whens if when for part in _conditions(battle, when)]
    return reduce(lambda a, b: lambda p: a(p) and b(p), parts) if parts else None


def _conditions(battle: "Battle", when: When) -> Iterator[Condition]:
    side = battle.side_of(when.side or when.during or battle.scenario.first)
    if turns := when.turn:
        yield lambda p: p.turns[side] in turns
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
