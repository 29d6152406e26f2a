"""A scenario of the card game: its armies, terrain and special rules."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal, TypeAlias

from pydantic import BeforeValidator, Field

from engine.ancients.vocabulary.effects import Positive, Small, TerrainType
from engine.ancients.vocabulary.happenings import Count
from engine.ancients.vocabulary.selectors import CardId, Cards, HexName, UnitType
from engine.ancients.vocabulary.special import Special
from engine.scenario import Army, Id, Loose, Name, Problem, Scenario, Several, Table

HandSize: TypeAlias = Annotated[int, Field(ge=1, le=12)]


class LeaderSetUp(Table):
    at: HexName
    tags: Several[Id] = ()
    """Words by which special rules can pick this piece."""


class UnitSetUp(LeaderSetUp):
    name: Name | None = None
    blocks: Positive | None = None
    """Another full strength."""
    lost: Small = 0
    """Blocks already gone."""


def _as_table(value: object) -> object:
    return {"at": value} if isinstance(value, str) else value


class AncientsArmy(Army):
    cards: HandSize
    """The size of its hand."""
    command: HandSize | None = None
    """Its Command, where that is not the size of its hand."""
    opening_cards: HandSize | None = None
    """A larger first hand, which is not refilled until it is below ``cards``."""
    hand: Several[CardId] = ()
    """Cards dealt first. The rest are drawn at random."""
    not_dealt: Cards = ()
    """Cards that cannot be in its first hand."""
    banners: Count | None = None
    """Its own target, instead of the battle's."""
    leaders: Annotated[
        Mapping[Name, Annotated[LeaderSetUp, BeforeValidator(_as_table, json_schema_input_type=str | LeaderSetUp)]],
        Field(max_length=20),
    ] = {}
    units: Mapping[
        UnitType,
        Several[Annotated[UnitSetUp, BeforeValidator(_as_table, json_schema_input_type=str | UnitSetUp)]],
    ] = {}


class AncientsScenario(Scenario):
    """A battle of the card game."""

    rules: Annotated[Literal["ancients"], Loose]
    first: Id
    """The side that moves first."""
    banners: Count
    """How many banners win."""
    margin: Small = 0
    """A smaller lead than this at the end is a draw."""
    sides: Mapping[Id, AncientsArmy]
    terrain: Mapping[Id, Several[HexName]] = {}
    terrain_types: Annotated[Mapping[Id, TerrainType], Field(max_length=40)] = {}
    special: Annotated[Mapping[Id, Special], Field(max_length=200)] = {}

    @property
    def first_side(self) -> int:
        return self.side_ids.index(self.first)

    def army(self, side: int) -> AncientsArmy:
        return self.sides[self.side_ids[side]]

    def own_problems(self) -> Iterator[Problem]:
        # The checks lay the battle out, and that needs this module.
        from engine.ancients.checks import problems

        return problems(self)
