"""What a picture is put together on."""

from typing import Self

from PIL import Image

from renders.paint import png
from renders.paint.palette import CHANNELS, COLOURS, Colour


class Sheet:
    """One byte to a pixel, each a place in the palette. The rows lie just as a PNG packs them, so none is copied."""

    def __init__(self, size: tuple[int, int], data: bytearray) -> None:
        self.size = self.width, self.height = size
        self._data, stride = memoryview(data), self.width + 1
        self._rows = self._data[:-stride]
        self.indices = Image.frombuffer("P", size, self._data[1:], "raw", "P", stride, 1)  # type: ignore[arg-type]
        """The sheet itself as an image, with no palette."""
        self.pixels = self.indices.im
        """Pillow's core of the image. A map has hundreds of stamps, and ``Image.paste`` checks more than it copies."""

    @classmethod
    def blank(cls, size: tuple[int, int], colour: Colour) -> Self:
        row = bytearray([png.UNFILTERED]) + bytes([COLOURS.index(colour)]) * size[0]
        # Pillow takes each row's first byte for the end of the row before, so it needs one row more.
        return cls(size, row * (size[1] + 1))

    def copy(self) -> Self:
        return type(self)(self.size, bytearray(self._data))

    def fill(self, box: tuple[int, int, int, int], colour: Colour) -> None:
        self.pixels.paste(COLOURS.index(colour), box)

    def image(self) -> Image.Image:
        """A copy."""
        image = self.indices.copy()
        image.putpalette(CHANNELS)
        return image

    def png(self) -> bytes:
        return png.write(self.size, self._rows)
