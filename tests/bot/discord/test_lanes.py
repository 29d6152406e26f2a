"""Replies take turns, only a few are under way at once, and a slow one holds up no other."""

import asyncio

import pytest

from bot.discord import lanes
from renders.pictures import map_png
from tests.renders.paint.scenes import scene

NEVER = 3600


@pytest.mark.parametrize(("head_start", "at_once"), [(NEVER, 1), (0, lanes.LANES)])
async def test_work_waits_for_its_turn_and_for_a_lane(monkeypatch, head_start, at_once):
    monkeypatch.setattr(lanes, "LONGEST_STAY", NEVER)
    monkeypatch.setattr(lanes, "HEAD_START", head_start)
    road, inside, most = lanes.Lanes(), set(), []

    async def work(number):
        async with road.take():
            inside.add(number)
            for _ in range(50):
                await asyncio.sleep(0)
            most.append(len(inside))
            inside.remove(number)

    await asyncio.gather(*map(work, range(10)))
    assert (len(most), max(most)) == (10, at_once)


async def test_work_that_has_drawn_its_map_lets_the_next_begin(monkeypatch):
    monkeypatch.setattr(lanes, "HEAD_START", NEVER)
    road, together = lanes.Lanes(), asyncio.Barrier(2)

    async def work(caption):
        async with road.take():
            await asyncio.to_thread(map_png, scene(caption=caption))
            await together.wait()

    await asyncio.wait_for(asyncio.gather(work("In the lead"), work("Close behind")), 30)


async def test_slow_work_lets_the_next_in(monkeypatch):
    monkeypatch.setattr(lanes, "LONGEST_STAY", 0)
    monkeypatch.setattr(lanes, "HEAD_START", 0)
    road, together = lanes.Lanes(), asyncio.Barrier(lanes.LANES + 1)

    async def work():
        async with road.take():
            return await together.wait()

    assert len(await asyncio.wait_for(asyncio.gather(*(work() for _ in range(together.parties))), 30)) > lanes.LANES
