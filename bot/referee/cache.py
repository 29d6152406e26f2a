"""What is kept so that a tap need not work it out again."""

from collections import OrderedDict
from collections.abc import Callable
from threading import Lock
from typing import TYPE_CHECKING

from engine.scenario import Scenario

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


__all__ = ["ScenarioCache", "lazy"]


class ScenarioCache:
    """The most recently used scenarios, by the hash of their stored form."""

    def __init__(self, size: int = 128) -> None:
        self._size = size
        self._kept: OrderedDict[str, Scenario] = OrderedDict()
        self._lock = Lock()

    def get(self, digest: str, restore: Callable[[], Scenario]) -> Scenario:
        with self._lock:
            if digest in self._kept:
                self._kept.move_to_end(digest)
                return self._kept[digest]
        scenario = restore()
        with self._lock:
            self._kept[digest] = scenario
            if len(self._kept) > self._size:
                self._kept.popitem(last=False)
        return scenario
