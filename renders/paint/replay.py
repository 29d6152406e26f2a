"""A game as an animation."""

from collections.abc import Iterator, Sequence

from PIL import GifImagePlugin, Image, ImageChops

from renders.paint import maps
from renders.paint.layout import View, view_of
from renders.paint.palette import CLEAR, indexed
from renders.scene import Scene

LIMIT = 8 * 1024 * 1024
"""In bytes."""
_PAUSE = 1200
_LAST_PAUSE = 4000


def animate(scenes: Sequence[Scene], limit: int = LIMIT) -> bytes:
    """A GIF at half a map's size. If it would be over the limit, scenes are left out evenly."""
    if not scenes:
        raise ValueError("A replay needs at least one scene.")
    view = view_of(scenes)
    while True:
        gif = b"".join(_chunks(scenes, view))
        if len(gif) <= limit or len(scenes) <= 2:
            return gif
        kept = max(2, int(len(scenes) * 0.8 * limit / len(gif)))
        scenes = [scenes[n * (len(scenes) - 1) // (kept - 1)] for n in range(kept)]


def _chunks(scenes: Sequence[Scene], view: View) -> Iterator[bytes]:
    """The file, a frame at a time: ``Image.save`` would hold every frame in memory."""
    shown = None
    for number, scene in enumerate(scenes, 1):
        frame = indexed(maps.paint(scene, view).image().convert("RGB").reduce(2))
        indices = Image.frombytes("L", frame.size, frame.tobytes())
        if shown is None:
            yield from GifImagePlugin.getheader(frame, info={"loop": 0, "optimize": False})[0]
        else:
            frame.paste(CLEAR, mask=ImageChops.difference(indices, shown).point([255] + [0] * 255, "1"))
        shown = indices
        pause = _LAST_PAUSE if number == len(scenes) else _PAUSE
        yield from GifImagePlugin.getdata(frame, duration=pause, transparency=CLEAR, disposal=1)
    yield b";"
