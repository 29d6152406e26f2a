"""Only a few replies are made at once, and a slow one holds up no other."""

import asyncio

from bot.discord import lanes


async def test_work_waits_for_a_lane(monkeypatch):
    monkeypatch.setattr(lanes, "LONGEST_STAY", 3600)
    road, inside, most = lanes.Lanes(), set(), []

    async def work(number):
        async with road.take():
            inside.add(number)
            await asyncio.sleep(0)
            most.append(len(inside))
            inside.remove(number)

    await asyncio.gather(*map(work, range(10)))
    assert (len(most), max(most)) == (10, lanes.LANES)


async def test_slow_work_lets_the_next_in(monkeypatch):
    monkeypatch.setattr(lanes, "LONGEST_STAY", 0)
    road, together = lanes.Lanes(), asyncio.Barrier(lanes.LANES + 1)

    async def work():
        async with road.take():
            return await together.wait()

    assert len(await asyncio.wait_for(asyncio.gather(*(work() for _ in range(together.parties))), 30)) > lanes.LANES
