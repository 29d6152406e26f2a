"""Text that fits its space, whatever was typed. It is set from kept glyphs, which is far quicker."""

import unicodedata
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

import font_source_sans_pro
from anyascii import anyascii
from PIL import Image, ImageDraw, ImageFont

Face: TypeAlias = Literal["Semibold", "Bold", "Black"]

LONGEST = 400
"""No space on a picture holds more characters than this."""
SMALLEST = 0.72
"""How far a line may shrink before it is cut short instead."""
PITCH = 1.125
"""From line to line, as a share of the font's size."""
CAPITALS = 0.66
"""The height of a capital, as a share of the font's size."""


class Glyph(NamedTuple):
    mask: Image.Image
    left: int
    top: int
    advance: float


@lru_cache(maxsize=64)
def _font(face: Face, size: int) -> ImageFont.FreeTypeFont:
    path = font_source_sans_pro.font_files_otf[f"SourceSansPro{face}"]
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _glyph(character: str, face: Face, size: int) -> Glyph:
    font = _font(face, size)
    left, top, right, bottom = map(int, font.getbbox(character, anchor="ls"))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), character, 255, font, anchor="ls")
    return Glyph(mask, left, top, _advance(character, face) * size)


@lru_cache(maxsize=4096)
def _advance(character: str, face: Face) -> float:
    return _font(face, 1000).getlength(character) / 1000


@lru_cache(maxsize=4096)
def _stand_in(character: str) -> str:
    """The character if the font has it, or else its plain form, a letter's sound in Latin letters, or nothing."""
    if character.isspace():
        return " "
    category = unicodedata.category(character)[0]
    if category == "C":
        return ""
    if category == "M":  # An accent that no letter has taken up, or a vowel sign.
        return "".join(filter(str.isalpha, anyascii(character)))
    if character.isascii() or _glyph(character, "Bold", 20).mask != _glyph("\uffff", "Bold", 20).mask:
        return character
    plain = unicodedata.normalize("NFKD", character)
    if plain != character:
        return "".join(map(_stand_in, plain))
    return anyascii(character) if category in "LN" else ""


def printable(text: str) -> str:
    """One line of characters that the font can draw."""
    drawn = "".join(map(_stand_in, unicodedata.normalize("NFC", text[:LONGEST])))
    return " ".join(drawn.split())


def measure(text: str, size: float, face: Face = "Bold") -> float:
    return size * sum(_advance(character, face) for character in text)


def _cut(text: str, size: int, width: float, face: Face) -> str:
    if measure(text, size, face) <= width:
        return text
    width -= measure("…", size, face)
    for count, character in enumerate(text):
        width -= measure(character, size, face)
        if width < 0:
            return text[:count].rstrip() + "…"
    return text


def fit(text: str, size: float, width: float, face: Face = "Bold") -> tuple[str, int]:
    """The text and the size at which it fits a width: first it shrinks, and then it is cut short."""
    text = printable(text)
    fitting = width / (measure(text, 1, face) or 1)
    chosen = max(1, int(min(size + 0.5, max(fitting, size * SMALLEST))))
    return _cut(text, chosen, width, face), chosen


def wrap(text: str, size: int, width: float, height: float, face: Face) -> tuple[list[str], int]:
    """The lines and the size at which a paragraph fits a box."""
    words = printable(text).split()
    for chosen in range(size, int(size * SMALLEST) - 1, -2):
        lines: list[str] = []
        for word in words:
            if lines and measure(f"{lines[-1]} {word}", chosen, face) <= width:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        room = max(1, int(height / (chosen * PITCH)))
        if len(lines) <= room and all(measure(line, chosen, face) <= width for line in lines):
            break
    if len(lines) > room:
        lines[room - 1 :] = [" ".join(lines[room - 1 :])]
    return [_cut(line, chosen, width, face) for line in lines], chosen


def set_line(text: str, size: int, face: Face = "Bold") -> Image.Image:
    """The mask of a line of printable text, whose capitals are in the very middle."""
    margin = 1 + size // 10
    mask = Image.new("L", (round(measure(text, size, face)) + 2 * margin, 2 * round(size * 0.68)))
    x, baseline = float(margin), round((mask.height + size * CAPITALS) / 2)
    for character in text:
        glyph = _glyph(character, face, size)
        mask.paste(255, (round(x) + glyph.left, baseline + glyph.top), glyph.mask)
        x += glyph.advance
    return mask
