"""Animations."""

import pytest
from PIL import ImageChops, ImageStat

from renders.paint.replay import animate
from renders.pictures import replay_gif
from tests.renders.paint.scenes import opened, picture, scene, unit

MARCH = [scene(counters=[unit(f"E{n}")], caption=f"Turn {n}") for n in range(1, 13)]


def shows(gif, frame, shown):
    gif.seek(frame)
    difference = ImageChops.difference(gif.convert("RGB"), picture(shown).reduce(2)).convert("L")
    return ImageStat.Stat(difference).extrema[0][1] < 48


def test_each_frame_shows_its_own_scene():
    gif = opened(replay_gif(MARCH[:3] + MARCH[2:3]))
    assert (gif.format, gif.n_frames, gif.info["loop"]) == ("GIF", 4, 0)
    assert [shows(gif, frame, MARCH[2]) for frame in range(4)] == [False, False, True, True]


def test_a_replay_too_large_keeps_its_first_and_last_scenes():
    limit = len(animate(MARCH)) - 1
    file = animate(MARCH, limit)
    gif = opened(file)
    assert len(file) <= limit
    assert shows(gif, 0, MARCH[0])
    assert shows(gif, gif.n_frames - 1, MARCH[-1])


def test_a_replay_of_nothing_is_refused():
    with pytest.raises(ValueError, match="at least one scene"):
        replay_gif([])
