"""Every colour that a picture may use."""

from functools import cache
from itertools import product
from typing import NamedTuple, TypeAlias

from PIL import Image

Colour: TypeAlias = tuple[int, int, int]


class Livery(NamedTuple):
    """A side's colours."""

    cloth: Colour
    figure: Colour
    trim: Colour
    shade: Colour


INK = (32, 24, 24)
TABLE = (44, 40, 40)
PANEL = (28, 24, 28)
GHOST = (64, 60, 56)
WHITE = (255, 255, 255)
IVORY = (248, 240, 220)
PARCHMENT = (232, 216, 180)
GOLD = (224, 180, 84)
BRONZE = (148, 112, 60)
RED = (196, 44, 40)
FLAME = (252, 136, 40)
SKY = (96, 228, 248)

# One side is dark and the other light, so that no kind of colour blindness confuses them.
LIVERIES = (
    Livery(cloth=(96, 40, 112), figure=IVORY, trim=(208, 160, 220), shade=(56, 24, 68)),
    Livery(cloth=(252, 208, 88), figure=INK, trim=(152, 88, 28), shade=(188, 136, 44)),
)
WEIGHTS = {"light": (32, 124, 60), "medium": (36, 96, 188), "heavy": RED}

HEIGHTS = ((184, 196, 120), (208, 200, 128), (224, 204, 148), (196, 156, 104), (240, 224, 192))
GRASS = HEIGHTS[0]
MEADOW = (172, 188, 112)
TUFT = (140, 160, 88)
SEAM = (124, 128, 80)
OLIVE = (76, 80, 52)
MOSS = (120, 152, 88)
LEAF = (72, 124, 68)
PINE = (40, 84, 52)
SHOOT = (108, 160, 84)
SAND = (228, 208, 156)
OCHRE = (208, 176, 116)
CLAY = (176, 140, 88)
EARTH = (112, 80, 48)
FEN = (140, 172, 140)
WATER = (92, 156, 196)
DEEP = (60, 116, 168)
FOAM = (184, 220, 232)
STONE = (168, 164, 152)
CHALK = (208, 204, 192)
SLATE = (108, 104, 100)
NAVY = (36, 72, 132)
WINE = (140, 36, 36)

CLEAR = 255
"""The one index that has no colour, kept for the parts of an animation's frame that do not change."""


def mix(a: Colour, b: Colour, share: float) -> Colour:
    """The colour that is *share* of the way from one to the other."""
    red, green, blue = (round(x + (y - x) * share) for x, y in zip(a, b, strict=True))
    return red, green, blue


def _colours() -> list[Colour]:
    """The named colours, then the blends that soften the edges between those that often meet."""
    cloths = [colour for livery in LIVERIES for colour in livery]
    named = [INK, TABLE, PANEL, GHOST, WHITE, IVORY, PARCHMENT, GOLD, BRONZE, RED, FLAME, SKY, *cloths]
    named += [*WEIGHTS.values(), *HEIGHTS, MEADOW, TUFT, SEAM, OLIVE, MOSS, LEAF, PINE, SHOOT, SAND, OCHRE]
    named += [CLAY, EARTH, FEN, WATER, DEEP, FOAM, STONE, CHALK, SLATE, NAVY, WINE]
    meetings = [
        (INK, IVORY, 11),
        (PANEL, GOLD, 5),
        *((*pair, 3) for pair in product((PINE, NAVY, WINE), (IVORY, PARCHMENT, GOLD))),
        *((livery.cloth, livery.figure, 7) for livery in LIVERIES),
        *((livery.cloth, livery.trim, 3) for livery in LIVERIES),
        *((colour, WHITE, 5) for colour in WEIGHTS.values()),
        *((*pair, 2) for pair in product([*WEIGHTS.values(), FLAME, SKY, LIVERIES[0].cloth], [INK])),
        *((colour, EARTH, 5) for colour in HEIGHTS),
        *((GRASS, colour, 4) for colour in (OLIVE, INK, WATER)),
        *((PINE, colour, 3) for colour in (MOSS, SHOOT, FEN)),
        *((*pair, 3) for pair in ((WATER, FOAM), (DEEP, FOAM), (DEEP, SAND), (RED, GOLD), (EARTH, INK))),
        *((PARCHMENT, colour, 3) for colour in (RED, BRONZE, LIVERIES[0].cloth)),
        *((*pair, 2) for pair in ((SKY, IVORY), (FLAME, IVORY), (GOLD, IVORY), (SKY, GRASS))),
    ]
    blends = [mix(a, b, (step + 1) / (steps + 1)) for a, b, steps in meetings for step in range(steps)]
    return list(dict.fromkeys(named + blends))


COLOURS = _colours()
CHANNELS = bytes(channel for colour in COLOURS for channel in colour)


@cache
def _reference() -> Image.Image:
    image = Image.new("P", (1, 1))
    image.putpalette(CHANNELS)
    return image


def indexed(image: Image.Image) -> Image.Image:
    """An RGB image in the nearest colours of the palette."""
    return image.quantize(palette=_reference(), dither=Image.Dither.NONE)
