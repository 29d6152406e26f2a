"""Scenes and cards as files to post. Every function here may be called from any thread."""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from functools import lru_cache

from renders.paint import cards as card_painter
from renders.paint import description, legend, maps, png, replay
from renders.paint.layout import view_of
from renders.scene import CardFace, Counter, Scene

on_packing = ContextVar[Callable[[], object]]("on_packing", default=lambda: None)
"""Called when a map is drawn, and only has to be packed. Other threads run at full speed meanwhile."""


@lru_cache(maxsize=16)
def map_png(scene: Scene) -> bytes:
    """An opaque map of 1760 x 1120 pixels, or larger if its hexes would be too small to read.

    A turn's post often shows the same map as the panel that ended the turn, and so do many of a panel's pages.
    """
    sheet = maps.paint(scene, view_of([scene]))
    on_packing.get()()
    return sheet.png()


def posted_png(scene: Scene) -> bytes:
    """A map for the channel. Nobody is waiting for it, so a very busy one is worth the time to make it smaller."""
    return png.squeezed(map_png(scene))


def hand_png(cards: Sequence[CardFace]) -> bytes:
    return _hand_png(tuple(cards))


@lru_cache(maxsize=32)
def _hand_png(cards: tuple[CardFace, ...]) -> bytes:
    """A player sees one hand several times in a turn."""
    return card_painter.paint(cards).png()


def legend_png(entries: Sequence[tuple[Counter, str]]) -> bytes:
    """Counters, each beside its name."""
    return legend.paint(entries).png()


def replay_gif(scenes: Sequence[Scene]) -> bytes:
    """An animation of at most 8 MiB, from scenes of one board as one seat sees it.

    :raises ValueError: when there are no scenes.
    """
    return replay.animate(scenes)


def alt_text(scene: Scene) -> str:
    """The map in at most 1,024 characters of plain text."""
    return description.describe(scene)
