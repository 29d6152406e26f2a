"""Two real processes on one PostgreSQL database."""

import asyncio
from datetime import timedelta

import pytest
from sqlmodel import update

from benchmarks.loopback.club import Club
from benchmarks.loopback.shadow import Owed
from benchmarks.loopback.world import until
from bot.referee.office import utc_now
from bot.store.tables import TimerRow
from tests.bot.store.databases import POSTGRES, postgres_schema


@pytest.mark.skipif(not POSTGRES, reason="HEXARCH_TEST_POSTGRES holds no URL")
async def test_each_post_and_timer_is_handled_by_one_shard_and_one_shard_outlives_the_other(tmp_path):
    with postgres_schema() as url:
        async with Club.running(tmp_path, url, shards=2) as club:
            tables = await asyncio.gather(*(club.table("lechaeum", server=number) for number in range(4)))
            await asyncio.gather(*(table.play_to_next_post() for table in tables))
            await asyncio.gather(*(table.audit() for table in tables))

            await club.hosts[0].stop()
            await tables[1].play_to_next_post()
            await tables[1].audit()
            await club.hosts[1].stop()

            with club.ledger.session(write=True) as session:
                session.exec(update(TimerRow).values(due_at=utc_now() - timedelta(minutes=1)))
            for table in tables:
                table.shadow.owed.append(Owed("The battle waits for", set()))
            await club.hosts[1].start()
            await until_reminded(tables[1::2])
            assert not any(
                table.stored().posts_unsent or "waits" in table.channel.posts[-1].text for table in tables[::2]
            )
            await club.hosts[0].start()
            await until_reminded(tables)

            await asyncio.gather(*(table.play_out() for table in tables))
            await asyncio.gather(*(table.audit() for table in tables))
            club.audit()
            assert club.tally["records verified, ancients"] == 4
            assert club.discord.rest.syncs == 1
            assert club.discord.rest.repeats == 0


async def until_reminded(tables):
    await until(lambda: all("waits" in table.channel.posts[-1].text for table in tables), "the reminders")
