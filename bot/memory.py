"""Sets the collector and the allocator for a process that runs for months."""

import ctypes
import gc
import platform

YOUNG_OBJECTS = 10_000
"""Between collections. At Python's 700, those of a single tap would set one off."""
M_ARENA_MAX = -8
"""From glibc's ``malloc.h``."""


def settle() -> None:
    """Call it once everything is imported, and before any thread starts."""
    gc.freeze()  # What has been imported is never freed, so the collector need not pause to look at it.
    gc.set_threshold(YOUNG_OBJECTS)
    if platform.libc_ver()[0] == "glibc":
        # Or each thread has a heap of its own, which keeps the room for every picture that it has held at once.
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
