"""Art in the palette's colours, ready to stamp on a sheet."""

from functools import lru_cache
from io import BytesIO
from typing import NamedTuple

from PIL import Image

from renders.paint import lettering
from renders.paint.palette import SEAM, Colour, indexed
from renders.paint.pen import Art

_SOLID = [0] * 80 + [255] * 176


class Sprite(NamedTuple):
    image: Image.Image
    mask: Image.Image
    left: int
    top: int

    def stamp(self, sheet: Image.Image, at: complex) -> None:
        sheet.paste(self.image, (round(at.real) + self.left, round(at.imag) + self.top), self.mask)


def sprite(art: Art, behind: Colour = SEAM) -> Sprite:
    """A sheet cannot blend, so soft edges are blended here with the colour most likely to lie behind."""
    flat = Image.new("RGB", art.image.size, behind)
    flat.paste(art.image, mask=art.image)
    return Sprite(indexed(flat), art.image.getchannel("A").point(_SOLID, "1"), art.left, art.top)


@lru_cache(maxsize=256)
def label(
    text: str, size: int, colour: Colour, behind: Colour, width: int = 999, face: lettering.Face = "Bold"
) -> Sprite:
    """A line of text on a plain background, around its middle."""
    mask = lettering.set_line(*lettering.fit(text, size, width, face), face)
    flat = Image.new("RGB", mask.size, behind)
    flat.paste(colour, mask=mask)
    return Sprite(indexed(flat), mask.point([0] + [255] * 255, "1"), -mask.width // 2, -mask.height // 2)


def png(sheet: Image.Image) -> bytes:
    file = BytesIO()
    sheet.save(file, "PNG", compress_level=2)
    return file.getvalue()
