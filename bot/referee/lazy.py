"""An attribute that is worked out when it is first read."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from functools import cached_property as lazy
else:

    class lazy:  # noqa: N801
        """A ``cached_property`` with no lock. Python 3.11's has one for all instances, which a query must not hold."""

        def __init__(self, make):
            self._make = make

        def __get__(self, instance, owner):
            value = vars(instance)[self._make.__name__] = self._make(instance)
            return value


__all__ = ["lazy"]
