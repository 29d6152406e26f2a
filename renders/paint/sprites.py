"""Art in the palette's colours, ready to stamp on a sheet."""

from functools import lru_cache

from PIL import Image, ImageChops

from renders.paint import lettering
from renders.paint.palette import SEAM, Colour, indexed
from renders.paint.pen import Art
from renders.paint.sheet import Sheet


class Sprite:
    """An image, the part of it that is solid, and where its corner lies from the point that it is stamped at."""

    __slots__ = ("_height", "_mask", "_pixels", "_width", "left", "top")

    def __init__(self, image: Image.Image, mask: Image.Image | None, left: int, top: int) -> None:
        if mask and (box := mask.getbbox()):
            image, mask, left, top = image.crop(box), mask.crop(box), left + box[0], top + box[1]
        self._pixels = (indexed(image) if image.mode == "RGB" else image).im
        self._mask = [mask.im] if mask else []
        self.left, self.top, (self._width, self._height) = left, top, image.size

    def stamp(self, sheet: Sheet, at: complex) -> None:
        left, top = self.left + round(at.real), self.top + round(at.imag)
        sheet.pixels.paste(self._pixels, (left, top, left + self._width, top + self._height), *self._mask)


def opaque(art: Art, behind: Colour) -> Sprite:
    """Art with the plain background that it will lie on. Having no mask, it is stamped ten times as fast."""
    return Sprite(_flattened(art, behind), None, art.left, art.top)


def sprite(art: Art, behind: Colour = SEAM, *, solid_from: int = 128) -> Sprite:
    """A sheet cannot blend, so soft edges are blended here with the colour most likely to lie behind."""
    return Sprite(_flattened(art, behind), solid(art.image.getchannel("A"), solid_from), art.left, art.top)


def _flattened(art: Art, behind: Colour) -> Image.Image:
    flat = Image.new("RGB", art.image.size, behind)
    flat.paste(art.image, mask=art.image)
    return flat


def solid(alpha: Image.Image, least: int) -> Image.Image:
    """The mask of the pixels that are at least so opaque."""
    return ImageChops.add(alpha, alpha, 2, 128 - least).convert("1", dither=Image.Dither.NONE)


@lru_cache(maxsize=512)
def label(
    text: str, size: int, colour: Colour, behind: Colour, width: int = 999, face: lettering.Face = "Bold"
) -> Sprite:
    """A line of text on a plain background, around its middle."""
    mask = lettering.set_line(*lettering.fit(text, size, width, face), face)
    _, top, _, bottom = mask.getbbox() or (0, 0, 0, 1)
    flat = Image.new("RGB", (mask.width, bottom - top), behind)
    flat.paste(colour, (0, -top), mask)
    return Sprite(flat, None, -mask.width // 2, top - mask.height // 2)
