"""Restored scenarios, kept so that a tap need not validate one again."""

from collections import OrderedDict
from collections.abc import Callable
from threading import Lock

from engine.scenario import Scenario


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
