"""The clauses of a special rule that make something happen: objectives and events."""

from collections.abc import Mapping
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from engine.ancients.vocabulary.effects import Change, Clause, Faces, Positive, Small
from engine.ancients.vocabulary.selectors import CardId, Cards, Places, UnitType, Who
from engine.scenario import Id, Loose, Name, Several, Table

Count: TypeAlias = Annotated[int, Field(ge=1, le=99)]
Moment: TypeAlias = Literal["at-once", "turn-start", "turn-end"]
Cue: TypeAlias = Literal[
    "set-up", "turn-start", "turn-end", "card", "call", "attacked", "approached", "moved", "lost", "left"
]


class Objective(Clause):
    """Banners for ground. ``who`` says which pieces count, and so which side can score."""

    kind: Annotated[Literal["capture", "hold", "majority", "exit"], Loose]
    """For good; while held; while having more units there than the enemy; or for each piece that leaves."""
    at: Places
    checked: Annotated[Moment, Loose] = "at-once"
    """``turn-start`` and ``turn-end`` mean the scorer's own turn; a majority is checked in every turn."""
    banners: Small = 1
    """For each hex or piece; or for the whole, with ``need`` or a majority."""
    need: Count | None = None
    """How many hexes, or pieces that leave, it takes to score once."""
    most: Count | None = None
    """The most banners that it gives a side."""
    remove: Several[Id] = ()
    """Terrain that goes from a captured hex."""
    wins: bool = False
    """Scoring it wins the battle."""


class Arrival(Table):
    """Pieces that wait off the map, and that their player places."""

    side: Id
    units: Mapping[UnitType, Annotated[int, Field(ge=1, le=40)]] = {}
    leaders: Several[Name] = ()
    tags: Several[Id] = ()
    at: Places
    vacant: bool = False
    """Only in hexes that are empty when they come, so that a leader cannot join troops already there."""
    ordered: bool = False
    """Coming with a card, they are ordered for nothing."""
    move_spent: Small = 0
    """Hexes of movement that entering costs in that turn."""
    battle: bool = True
    """Whether they may battle in that turn."""


class Chance(Table):
    """A roll of battle dice that must succeed for an event to count."""

    dice: Positive = 1
    shows: Faces = ()
    """It succeeds if any die shows one of these; with none given, if all the dice match."""


class Trigger(Clause):
    """Something that happens on a cue, once unless it repeats."""

    on: Several[Annotated[Cue, Loose]]
    side: Id | None = None
    """Whose turn, card or call. The default is the side of the special rule's ``who``, or else either."""
    card: Cards = ()
    """For ``card`` and ``call``: which cards."""
    chance: Chance | None = None
    count: Count = 1
    """It happens on this occurrence of the cue."""
    all_gone: bool = False
    """Only when no piece that ``who`` picks is left."""
    repeat: bool = False

    arrive: Several[Arrival] = ()
    hand_size: Mapping[Id, Change] = {}
    """Cards gained or lost for good, by side."""
    banners: Mapping[Id, Change] = {}
    withdraw: Who | None = None
    """At the start or end of a turn: pieces that leave the field, for no banner."""
    remove_terrain: Several[Id] = ()
    add_terrain: Several[Id] = ()
    at: Places = ()
    """Where terrain changes. The default is the hex of the piece that gave the cue, or else everywhere."""
    free_card: CardId | None = None
    """On ``set-up``: ``side`` carries out this card before the first turn."""
    winner: Id | None = None
    """Ends the battle: a side, ``draw``, or ``most-banners``."""
