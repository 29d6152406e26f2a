"""Engine dataclasses to and from plain JSON data."""

from functools import cache
from typing import Any, TypeVar, cast

from pydantic import TypeAdapter

T = TypeVar("T")


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def to_data(value: object) -> dict[str, Any]:
    return cast(dict[str, Any], _adapter(cast(type, type(value))).dump_python(value, mode="json"))


def from_data(kind: type[T], data: object) -> T:
    """:raises pydantic.ValidationError: when the data is not of that kind."""
    return cast(T, _adapter(cast(type, kind)).validate_python(data))
