"""The words in which a special rule says who, where and when."""

import re
from typing import Annotated, TypeAlias

from pydantic import AfterValidator, Field

from engine.ancients.board import BASELINES, GRID, ROWS, SECTION_NAMES, SECTIONS
from engine.ancients.cards import CARD_GROUPS, CARDS
from engine.ancients.units import GROUPS, UNITS
from engine.game import Side
from engine.hexes import Area, area
from engine.scenario import Id, Loose, Name, OneOf, Several, Table
from engine.spelling import quoted, slug

HEXES = re.compile(r"([a-z])-?(\d+)(?:-(?:to-)?([a-z])-?(\d+))?")
_CARD_TITLES = {slug(card.title): card.id for card in CARDS.values()}

NAMED_PLACES: dict[str, tuple[Area, Area]] = {
    "anywhere": (GRID.area, GRID.area),
    "own-edge": BASELINES,
    "enemy-edge": BASELINES[::-1],
    "bottom-edge": (BASELINES[0], BASELINES[0]),
    "top-edge": (BASELINES[1], BASELINES[1]),
    **{name: (SECTIONS[0][index], SECTIONS[1][index]) for index, name in enumerate(SECTION_NAMES)},
    **{f"row-{letter}": (row, row) for letter, row in zip("abcdefghi", ROWS, strict=True)},
}


def _hex_name(text: str) -> str:
    if (hex_ := GRID.find(text)) is None:
        raise ValueError(
            f"{quoted(text)} is not a hex. Rows A, C, E, G and I have hexes 1 to 13; B, D, F and H have 1 to 12."
        )
    return GRID.names[hex_]


def _place(word: str) -> str:
    if not (found := HEXES.fullmatch(word)):
        return word.replace("centre", "center")
    if found[3] not in (None, found[1]):
        raise ValueError(f"A run of hexes stays in one row, as A1-A11 does; {word.upper()} does not.")
    return "-".join(_hex_name(found[1] + number) for number in (found[2], found[4]) if number)


def fixed_area(place: str, side: Side) -> Area | None:
    """The hexes that a place means to a side, or None if it is a kind of terrain."""
    if place in NAMED_PLACES:
        return NAMED_PLACES[place][side]
    ends = [GRID.find(name) for name in place.split("-")]
    hexes = [hex_ for hex_ in ends if hex_ is not None]
    return area(range(min(hexes), max(hexes) + 1)) if hexes == ends else None


def card_id(word: str) -> str:
    """The id for a card's id or title, however ``center`` is spelled."""
    word = word.replace("centre", "center")
    return _CARD_TITLES.get(word, word)


HexName: TypeAlias = Annotated[str, Field(max_length=20), AfterValidator(_hex_name)]
Places: TypeAlias = Several[Annotated[Id, AfterValidator(_place)]]
UnitType: TypeAlias = Annotated[str, Loose, OneOf(UNITS, "a unit type")]
Kinds: TypeAlias = Several[Annotated[str, Loose, OneOf(GROUPS, "a type or group of pieces")]]
CardId: TypeAlias = Annotated[str, AfterValidator(card_id), Loose, OneOf(CARDS, "a card")]
Cards: TypeAlias = Several[Annotated[str, AfterValidator(card_id), Loose, OneOf(CARD_GROUPS, "a card or kind of card")]]
TurnNumber: TypeAlias = Annotated[int, Field(ge=1, le=999)]


class Who(Table):
    """Picks the pieces of which every key is true. Leaders are picked only by type, name or tag."""

    side: Id | None = None
    type: Kinds = ()
    """Unit types, or groups such as ``foot``, ``heavy`` and ``leader``."""
    name: Several[Name] = ()
    tag: Several[Id] = ()
    started: Places = ()
    """Where it was set up."""
    at: Places = ()
    """Where it is now."""
    with_leader: Several[Name] = ()
    """The name of the leader in its hex, or ``any``."""
    next_to: "Who | None" = None
    full_strength: bool | None = None
    supported: bool | None = None
    outflanked: bool | None = None
    """All six hexes round it hold, or touch, an enemy unit."""
    moved: bool | None = None
    """It has moved in this turn."""
    any_of: "Several[Who]" = ()
    not_: "Who | None" = None


class When(Table):
    """Holds while every key is true."""

    side: Id | None = None
    """Whose turns and banners are counted. The default is ``during``, or else the side that moves first."""
    during: Id | None = None
    """Only in this side's turns."""
    turn: Several[TurnNumber] = ()
    from_turn: TurnNumber | None = None
    to_turn: TurnNumber | None = None
    banners: Annotated[int, Field(ge=1, le=99)] | None = None
    """Once the side has this many banners."""
    present: Who | None = None
    """While such pieces are on the board: one or more, unless the next two keys say."""
    at_least: Annotated[int, Field(ge=0, le=200)] | None = None
    at_most: Annotated[int, Field(ge=0, le=200)] | None = None
    card: Cards = ()
    """While one of these cards is being carried out."""
    after: Id | None = None
    """Once an event of this special rule has happened."""
    until: Id | None = None
    """Until an event of this special rule happens."""
