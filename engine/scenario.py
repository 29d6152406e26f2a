"""What every scenario says, whatever its rule set."""

import re
import unicodedata
from abc import abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any, Generic, Literal, NamedTuple, TypeAlias, TypeVar

from annotated_types import GroupedMetadata
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, WithJsonSchema

from engine.spelling import did_you_mean, quoted, slug, title

T = TypeVar("T")

OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")
"""Marks that would turn round the rest of any line in which a name stands."""


def _tidy(text: str) -> str:
    text = unicodedata.normalize("NFC", OVERRIDES.sub("", text)).replace("\r\n", "\n").strip()
    if any(unicodedata.category(letter) == "Cc" and letter not in "\n\t" for letter in text):
        raise ValueError("Text may not hold control characters.")
    return text


def _one_line(text: str) -> str:
    if not (line := " ".join(_tidy(text).split())):
        raise ValueError("This may not be blank.")
    return line


def as_id(value: object) -> object:
    return slug(value) if isinstance(value, str) else value


def _as_list(value: object) -> object:
    return value if isinstance(value, list | tuple) else [value]


def known(word: str, words: Iterable[str], what: str) -> str:
    """Give the word back, or refuse it with the nearest of the known ones."""
    if word not in words:
        raise ValueError(f"{quoted(word)} is not {what}.{did_you_mean(word, words)}")
    return word


@dataclass(frozen=True, eq=False)
class OneOf(GroupedMetadata):
    """Annotates a text that must be one of these words, which the schema then lists for editors."""

    words: Collection[str]
    what: str

    def __iter__(self) -> Iterator[object]:
        yield AfterValidator(lambda word: known(word, self.words, self.what))
        yield WithJsonSchema({"enum": sorted(self.words)})


Loose = BeforeValidator(as_id)
"""Lets ``Heavy Infantry`` stand for ``heavy-infantry``."""

Id: TypeAlias = Annotated[str, Field(min_length=1, max_length=40, pattern=r"^[\w-]+$"), Loose]
Name: TypeAlias = Annotated[str, Field(max_length=60), AfterValidator(_one_line)]
Prose: TypeAlias = Annotated[str, Field(max_length=4000), AfterValidator(_tidy)]
Several: TypeAlias = Annotated[tuple[T, ...], Field(max_length=1000), BeforeValidator(_as_list)]
"""A list, or one value that stands for a list of one."""


Key: TypeAlias = tuple[str | int, ...]
"""The keys and list places that lead to a value in a scenario file."""


def key_of(field: str) -> str:
    """How a file spells a table's field.

    >>> key_of("from_turn"), key_of("not_")
    ('from-turn', 'not')
    """
    return field.strip("_").replace("_", "-")


class Table(BaseModel):
    """A table of a scenario file. Its keys are the field names, with hyphens."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        alias_generator=key_of,
        serialize_by_alias=True,
        use_attribute_docstrings=True,
        defer_build=True,
    )


class Problem(NamedTuple):
    """Something wrong with a scenario file, and the path of keys that leads to it."""

    key: Key
    reason: str
    warning: bool = False


class Army(Table):
    edge: Annotated[Literal["bottom", "top"], Loose]
    """The edge of the map that is this side's own."""
    name: Name | None = None
    """The name in reports. The default is the side's id."""


class Scenario(Table):
    """A whole battle, with what it extends and its chosen options already merged in."""

    format: Literal[1]
    """The version of the file format."""
    title: Name
    rules: Id
    """The rule set."""
    briefing: Prose = ""
    """What the players read when the battle opens."""
    sides: Mapping[Id, Army]

    @property
    def side_ids(self) -> tuple[str, str]:
        """The bottom side's id, then the top side's."""
        bottom, top = sorted(self.sides, key=lambda side: self.sides[side].edge)
        return bottom, top

    @property
    def first_side(self) -> int:
        """The side that moves first, or the bottom one where both move at once."""
        return 0

    def side_named(self, name: str) -> int | None:
        """The side with this id, or else with this name, however it is typed."""
        for names in (self.side_ids, (slug(self.side_name(0)), slug(self.side_name(1)))):
            if slug(name) in names:
                return names.index(slug(name))
        return None

    def side_name(self, side: int) -> str:
        id_ = self.side_ids[side]
        return self.sides[id_].name or title(id_)

    def problems(self) -> Iterator[Problem]:
        """What is wrong between keys that are each right alone. Play only a scenario with no errors."""
        if sorted(army.edge for army in self.sides.values()) != ["bottom", "top"]:
            yield Problem(("sides",), "A battle needs two sides, one on the bottom edge and one on the top.")
        elif "draw" in self.sides:
            yield Problem(("sides", "draw"), "A side may not be called 'draw', which names a result.")
        else:
            yield from self.own_problems()

    @abstractmethod
    def own_problems(self) -> Iterator[Problem]:
        """The rule set's part of :meth:`problems`."""

    def dump(self) -> dict[str, Any]:
        """Plain data that validates back to an equal scenario."""
        return self.model_dump(mode="json", exclude_unset=True)


S = TypeVar("S", bound=Scenario)


@dataclass(slots=True, eq=False)
class _Same(Generic[S]):
    """A key for that very scenario. An equal one will not do, since the order of a file's tables can matter."""

    scenario: S

    def __hash__(self) -> int:
        return id(self.scenario)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.scenario is self.scenario


def shared(lay_out: Callable[[S], T]) -> Callable[[S], T]:
    """Lay a scenario out once, for all the games that are played on it."""
    kept = lru_cache(maxsize=128)(lambda key: lay_out(key.scenario))
    return lambda scenario: kept(_Same(scenario))
