"""Art in the palette's colours, ready to stamp on a sheet."""

import math
from functools import lru_cache
from io import BytesIO
from typing import NamedTuple

from PIL import Image

from renders.paint import lettering
from renders.paint.layout import PICTURE
from renders.paint.palette import SEAM, Colour, indexed
from renders.paint.pen import Art

SMALL = 250_000
"""The bytes that a picture of the usual size should keep within. A larger one may have more in proportion."""


class Sprite(NamedTuple):
    image: Image.Image
    mask: Image.Image | None
    left: int
    top: int

    def stamp(self, sheet: Image.Image, at: complex) -> None:
        image, mask, left, top = self
        left, top, (width, height) = left + round(at.real), top + round(at.imag), image.size
        # A map has hundreds of stamps, and the checks in ``Image.paste`` cost more than its copying.
        sheet.im.paste(image.im, (left, top, left + width, top + height), *([mask.im] if mask else []))


def sprite(art: Art, behind: Colour = SEAM) -> Sprite:
    """A sheet cannot blend, so soft edges are blended here with the colour most likely to lie behind."""
    flat = Image.new("RGB", art.image.size, behind)
    flat.paste(art.image, mask=art.image)
    solid = art.image.getchannel("A").convert("1", dither=Image.Dither.NONE)
    return Sprite(indexed(flat), solid, art.left, art.top)


@lru_cache(maxsize=256)
def label(
    text: str, size: int, colour: Colour, behind: Colour, width: int = 999, face: lettering.Face = "Bold"
) -> Sprite:
    """A line of text on a plain background, around its middle."""
    mask = lettering.set_line(*lettering.fit(text, size, width, face), face)
    _, top, _, bottom = mask.getbbox() or (0, 0, 0, 1)
    flat = Image.new("RGB", (mask.width, bottom - top), behind)
    flat.paste(colour, (0, -top), mask)
    return Sprite(indexed(flat), None, -mask.width // 2, top - mask.height // 2)


def png(sheet: Image.Image) -> bytes:
    """Light compression is quick and nearly always enough. A very busy picture is packed again, harder."""
    most = SMALL * max(1, math.prod(sheet.size) / math.prod(PICTURE))
    for level in (3, 6, 8):
        file = BytesIO()
        sheet.save(file, "PNG", compress_level=level)
        if file.tell() <= most:
            break
    return file.getvalue()
