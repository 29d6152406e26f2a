"""Keeps a rush of work from delaying acknowledgements.

Python's threads share one interpreter with the event loop. More than a few at work finish no sooner,
and leave the loop too little time to meet Discord's three seconds.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

LANES = 2
"""While one packs a picture or waits for the disk, the other can use the interpreter."""
LONGEST_STAY = 0.25
"""Seconds. Slower work, such as a replay or a suggestion, carries on but lets the next one in."""


class Lanes:
    def __init__(self) -> None:
        self._free = asyncio.Semaphore(LANES)

    @asynccontextmanager
    async def take(self) -> AsyncIterator[None]:
        held: bool = await self._free.acquire()

        def leave() -> None:
            nonlocal held
            if held:
                held = False
                self._free.release()

        overstay = asyncio.get_running_loop().call_later(LONGEST_STAY, leave)
        try:
            yield
        finally:
            overstay.cancel()
            leave()
