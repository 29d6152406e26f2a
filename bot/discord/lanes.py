"""Keeps a rush of work from delaying acknowledgements, and from slowing itself.

Python's threads share one interpreter with the event loop. Two that query or draw at once hand it back and forth
hundreds of times, and finish later than if they had taken turns. More than a few leave the loop too little time to
meet Discord's three seconds.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from renders.pictures import on_packing

LANES = 3
LONGEST_STAY = 0.25
"""Seconds. Slower work, such as a replay or a suggestion, carries on but gives up its lane."""
HEAD_START = 0.02
"""Seconds. Work that takes longer to draw its map may be waiting for the database."""


class Lanes:
    def __init__(self) -> None:
        self._lanes, self._lead = asyncio.Semaphore(LANES), asyncio.Semaphore()

    @asynccontextmanager
    async def take(self) -> AsyncIterator[None]:
        """The next work starts when this is packing its map, which needs no interpreter, or has had its head start."""
        loop = asyncio.get_running_loop()
        async with _hold(self._lanes, LONGEST_STAY), _hold(self._lead, HEAD_START) as give_way:
            before = on_packing.set(lambda: loop.call_soon_threadsafe(give_way))
            try:
                yield
            finally:
                on_packing.reset(before)


@asynccontextmanager
async def _hold(places: asyncio.Semaphore, seconds: float) -> AsyncIterator[Callable[[], None]]:
    """Hold a place for so long at most. It gives the way to leave sooner."""
    held: bool = await places.acquire()

    def leave() -> None:
        nonlocal held
        if held:
            held = False
            places.release()

    overstay = asyncio.get_running_loop().call_later(seconds, leave)
    try:
        yield leave
    finally:
        overstay.cancel()
        leave()
