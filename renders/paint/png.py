"""A PNG file in the palette's colours.

Packing is most of a picture's cost, and ISA-L does it five times as fast as Pillow's encoder. The rest of the
file is a few chunks, which are written here.
"""

import struct

from deflate import zlib_compress
from isal import isal_zlib

from renders.paint.palette import CHANNELS

MOST_BYTES = 250_000
"""What a posted file should keep within, so that it loads at once on a phone."""
UNFILTERED = 0
"""The byte before each row."""

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_DEPTH, _INDEXED = 8, 3
_HARDER = (5, 7, 8)
"""Levels of libdeflate, which take about 5, 10 and 20 times as long as ISA-L."""


def write(size: tuple[int, int], rows: memoryview) -> bytes:
    header = _chunk(b"IHDR", struct.pack(">IIBB3x", *size, _DEPTH, _INDEXED)) + _chunk(b"PLTE", CHANNELS)
    return _file(_SIGNATURE + header, isal_zlib.compress(rows, level=1))


def squeezed(file: bytes) -> bytes:
    """One of our files, packed again and harder if it is over :data:`MOST_BYTES`."""
    if len(file) <= MOST_BYTES:
        return file
    start = file.index(b"IDAT")
    rows = isal_zlib.decompressobj().decompress(file[start + 4 :])
    for level in _HARDER:
        if len(file := _file(file[: start - 4], zlib_compress(rows, level))) <= MOST_BYTES:
            break
    return file


def _file(head: bytes, packed: bytes | bytearray) -> bytes:
    return b"".join([head, _chunk(b"IDAT", packed), _chunk(b"IEND")])


def _chunk(kind: bytes, data: bytes | bytearray = b"") -> bytes:
    check = isal_zlib.crc32(data, isal_zlib.crc32(kind))
    return b"".join([struct.pack(">I4s", len(data), kind), data, struct.pack(">I", check)])
