"""The PNG files that sheets write, as Pillow reads them."""

from io import BytesIO
from random import Random

import pytest
from PIL import Image

from renders.paint import palette, png
from renders.paint.sheet import Sheet


def patchwork(size):
    rng, made = Random(0), Sheet.blank(size, palette.TABLE)
    for _ in range(300):
        left, top = (rng.randrange(-9, each) for each in size)
        made.fill((left, top, left + 20, top + 12), rng.choice(palette.COLOURS))
    return made


def assert_shows(file, made):
    Image.open(BytesIO(file)).verify()
    assert Image.open(BytesIO(file)).convert("RGB") == made.image().convert("RGB")


@pytest.mark.parametrize("size", [(1, 1), (7, 3), (333, 200)])
def test_a_file_holds_every_pixel_up_to_the_edges(size):
    assert_shows(patchwork(size).png(), patchwork(size))


def test_a_file_too_large_is_packed_harder_and_is_still_given_if_that_fails(monkeypatch):
    made = patchwork((333, 200))
    quick = made.png()
    for most in (len(quick) - 1, 0):
        monkeypatch.setattr(png, "MOST_BYTES", most)
        assert len(png.squeezed(quick)) < len(quick)
        assert_shows(png.squeezed(quick), made)
