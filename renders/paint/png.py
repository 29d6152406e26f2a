"""A PNG file in the palette's colours.

Packing is most of a picture's cost, and ISA-L does it five times as fast as Pillow's encoder. The rest of the
file is a few chunks, which are written here.
"""

import struct
from collections.abc import Callable
from functools import partial

from deflate import zlib_compress
from isal import isal_zlib

from renders.paint.palette import CHANNELS

MOST_BYTES = 250_000
"""What a file should keep within, so that it loads at once on a phone."""
UNFILTERED = 0
"""The byte before each row."""

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_DEPTH, _INDEXED = 8, 3
_PACKERS: tuple[Callable[[memoryview], bytes | bytearray], ...] = (
    partial(isal_zlib.compress, level=1),
    *(partial(zlib_compress, compresslevel=level) for level in (5, 7, 8)),
)
"""From the quickest, which is nearly always enough, to the tightest."""


def write(size: tuple[int, int], rows: memoryview) -> bytes:
    """A very busy picture is packed again, harder."""
    header = _chunk(b"IHDR", struct.pack(">IIBB3x", *size, _DEPTH, _INDEXED)) + _chunk(b"PLTE", CHANNELS)
    for pack in _PACKERS:
        file = b"".join([_SIGNATURE, header, _chunk(b"IDAT", pack(rows)), _chunk(b"IEND")])
        if len(file) <= MOST_BYTES:
            break
    return file


def _chunk(kind: bytes, data: bytes | bytearray = b"") -> bytes:
    check = isal_zlib.crc32(data, isal_zlib.crc32(kind))
    return b"".join([struct.pack(">I4s", len(data), kind), data, struct.pack(">I", check)])
