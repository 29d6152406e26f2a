"""Every piece that a scenario can put on the board."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import TYPE_CHECKING, TypeAlias

from engine.ancients.board import GRID, OFF
from engine.ancients.units import PROFILES, Profile
from engine.ancients.vocabulary.effects import Ban, Deed, Defence, Rolls, Traits
from engine.ancients.vocabulary.happenings import Arrival, Objective
from engine.ancients.vocabulary.scenario import AncientsScenario
from engine.game import SIDES, Side
from engine.hexes import Area, Hex
from engine.scenario import Key

if TYPE_CHECKING:
    from engine.ancients.selection import Rule

MAX_PIECES = 200

PieceId: TypeAlias = int
"""A piece's place in ``Battle.pieces``."""


@dataclass(frozen=True, slots=True)
class Bar:
    """A ban, with its hexes at hand: every list of moves asks for them."""

    rule: "Rule[Ban]"
    into: tuple[str, ...]
    hexes: Area
    """Those places for the piece, on the ground as the battle opens."""
    unless_adjacent: bool


@dataclass(slots=True, eq=False)
class Piece:
    """What stays true of a unit or leader for the whole battle."""

    id: PieceId
    side: Side
    type: str
    name: str | None
    tags: tuple[str, ...]
    key: Key
    """Where the scenario file lists it."""
    start: Hex = OFF
    arrival: Arrival | None = None
    lost: int = 0
    blocks: int | None = None
    """A full strength that outranks its type's and any special rule's."""

    is_leader: bool = field(init=False)
    profile: Profile = field(init=False)
    """With the special rules that always hold."""
    traits: "list[Rule[Traits]]" = field(default_factory=list)
    """Those that come and go, and any that follow them."""
    rolls: "list[Rule[Rolls]]" = field(default_factory=list)
    defence: "list[Rule[Defence]]" = field(default_factory=list)
    bans: "list[Rule[Ban]]" = field(default_factory=list)
    bans_on: dict[Deed, list[Bar]] = field(default_factory=dict)
    """The same, by what they forbid."""
    exits: "list[Rule[Objective]]" = field(default_factory=list)
    """The objectives by which it might march off the board."""
    may_shoot: bool = False
    """Whether it has a range, or a special rule might give it one."""
    hindered: set[str] = field(default_factory=set)
    """The kinds of combat that a special rule might forbid it, or leave it no dice for."""

    def __post_init__(self) -> None:
        self.is_leader = self.type == "leader"
        self.profile = PROFILES[self.type]

    @property
    def title(self) -> str:
        return self.name or self.profile.label


def muster(scenario: AncientsScenario) -> Iterator[Piece]:
    """The pieces, in an order that does not depend on the order of the file's keys."""
    ids = count()
    for side in SIDES:
        army, key = scenario.army(side), ("sides", scenario.side_ids[side])
        for type_, units in sorted(army.units.items()):
            for index, unit in enumerate(units):
                yield Piece(
                    next(ids), side, type_, unit.name, unit.tags, (*key, "units", type_, index), _hex(unit.at),
                    lost=unit.lost, blocks=unit.blocks,
                )  # fmt: skip
        for name, leader in sorted(army.leaders.items()):
            yield Piece(next(ids), side, "leader", name, leader.tags, (*key, "leaders", name), _hex(leader.at))
    for id_, special in sorted(scenario.special.items()):
        for arrival in (arrival for event in special.events for arrival in event.arrive):
            side = scenario.side_ids.index(arrival.side)
            coming: list[tuple[str, str | None]] = [
                (type_, None) for type_, number in sorted(arrival.units.items()) for _ in range(number)
            ]
            for type_, called in coming + [("leader", name) for name in arrival.leaders]:
                yield Piece(next(ids), side, type_, called, arrival.tags, ("special", id_), arrival=arrival)


def _hex(name: str) -> Hex:
    return OFF if (hex_ := GRID.find(name)) is None else hex_
