"""The real process, shared by these tests and audited after each."""

import pytest_asyncio

from benchmarks.loopback.club import Club


@pytest_asyncio.fixture(scope="package", loop_scope="package")
async def shared_club(tmp_path_factory):
    async with Club.running(tmp_path_factory.mktemp("club")) as club:
        yield club


@pytest_asyncio.fixture(loop_scope="package")
async def club(shared_club):
    yield shared_club
    shared_club.audit()


@pytest_asyncio.fixture(loop_scope="package")
async def table(club):
    """A card game that has just begun. After the test, it is audited against its shadow."""
    table = await club.table("marathon")
    await table.posted()
    yield table
    await table.audit()
