"""What a picture is put together on, and how it becomes a PNG file.

Packing is most of a picture's cost, and ISA-L does it five times as fast as Pillow's encoder. So a sheet's pixels
are kept just as a PNG wants them, and the file's few chunks are written here.
"""

import struct
from collections.abc import Callable
from functools import partial
from typing import Self, TypeAlias

from deflate import zlib_compress
from isal import isal_zlib
from PIL import Image

from renders.paint.palette import CHANNELS, COLOURS, Colour

Box: TypeAlias = tuple[int, int, int, int]

MOST_BYTES = 250_000
"""What a file should keep within, so that it loads at once on a phone."""

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_DEPTH, _INDEXED, _UNFILTERED = 8, 3, 0
_PACKERS: tuple[Callable[[memoryview], bytes | bytearray], ...] = (
    partial(isal_zlib.compress, level=1),
    *(partial(zlib_compress, compresslevel=level) for level in (5, 7, 8)),
)
"""From the quickest, which is nearly always enough, to the tightest."""


class Sheet:
    """One byte to a pixel, each a place in the palette."""

    def __init__(self, size: tuple[int, int], data: bytearray) -> None:
        self.size = self.width, self.height = size
        self._data, stride = memoryview(data), self.width + 1
        self._rows = self._data[:-stride]
        self._image = Image.frombuffer("P", size, self._data[1:], "raw", "P", stride, 1)  # type: ignore[arg-type]
        self.pixels = self._image.im
        """Pillow's core of the image. A map has hundreds of stamps, and ``Image.paste`` checks more than it copies."""

    @classmethod
    def blank(cls, size: tuple[int, int], colour: Colour) -> Self:
        row = bytearray([_UNFILTERED]) + bytes([COLOURS.index(colour)]) * size[0]
        # Pillow takes each row's first byte for the end of the row before, so it needs one row more.
        return cls(size, row * (size[1] + 1))

    def copy(self) -> Self:
        return type(self)(self.size, bytearray(self._data))

    def fill(self, box: Box, colour: Colour) -> None:
        self.pixels.paste(COLOURS.index(colour), box)

    def image(self) -> Image.Image:
        """A copy."""
        image = self._image.copy()
        image.putpalette(CHANNELS)
        return image

    def png(self) -> bytes:
        """A very busy picture is packed again, harder."""
        header = _chunk(b"IHDR", struct.pack(">IIBB3x", *self.size, _DEPTH, _INDEXED)) + _chunk(b"PLTE", CHANNELS)
        for pack in _PACKERS:
            file = b"".join([_SIGNATURE, header, _chunk(b"IDAT", pack(self._rows)), _chunk(b"IEND")])
            if len(file) <= MOST_BYTES:
                break
        return file


def _chunk(kind: bytes, data: bytes | bytearray = b"") -> bytes:
    check = isal_zlib.crc32(data, isal_zlib.crc32(kind))
    return b"".join([struct.pack(">I4s", len(data), kind), data, struct.pack(">I", check)])
