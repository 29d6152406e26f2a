"""Starting, stopping and killing the real process."""

import asyncio
import signal

import pytest

from benchmarks.chaos import Chaos
from benchmarks.loopback.host import Host
from benchmarks.loopback.launch import stay_on_loopback
from benchmarks.loopback.server import Discord
from benchmarks.loopback.world import until

pytestmark = pytest.mark.asyncio(loop_scope="package")


async def test_a_kill_just_after_discord_takes_a_post_does_not_double_it(club, table):
    (host,), rest = club.hosts, club.discord.rest

    async def kill(route):
        if route == "post":
            rest.after = None
            await host.stop()
            rest.nonces.clear()
            await host.start()

    rest.after = kill
    await table.play_to_next_post()
    await table.posted()
    assert len(table.channel.posts) == 3


async def test_sigterm_answers_all_that_it_acknowledged_and_the_next_start_syncs_nothing(club, table):
    (host,), rest = club.hosts, club.discord.rest
    gates = []

    async def hold(route):
        if route == "acknowledge":
            gates.append(gate := asyncio.Event())
            await gate.wait()

    rest.before = hold
    first = asyncio.create_task(table.type_orders())
    await until(lambda: gates, "an acknowledgement")
    logged = len(host.log)
    stopping = asyncio.create_task(host.stop(signal.SIGTERM))
    await until(lambda: "Stopping" in host.log[logged:], "the bot to begin stopping")
    late = asyncio.create_task(table.spectator.slash("map"))
    await until(lambda: len(gates) == 2, "a second acknowledgement")
    rest.before = None
    gates[0].set()
    assert (await first).answer
    gates[1].set()
    assert "restarting" in (await late).shown.text
    assert await stopping == 0

    await host.start()
    await table.play_to_next_post()
    assert rest.syncs == 1


async def test_a_bad_token_a_gateway_out_of_service_and_too_many_starts_are_explained(tmp_path):
    async def start(name, **settings):
        host = Host(discord, tmp_path, f"sqlite:///{tmp_path}/{name}.db", **settings)
        await host.launch()
        status = await host.ended()
        assert "secret-" not in host.log
        return status, host.log

    async with Discord.running() as discord:
        discord.gateway.out_of_service, discord.rest.sessions_left = True, 30
        refused, unreached = await asyncio.gather(start("one", DISCORD_TOKEN="secret-mistake"), start("two"))
    assert refused[0] == 2
    assert "Discord refused DISCORD_TOKEN" in refused[1]
    assert unreached[0] == 1
    assert "only 30 more connections today" in unreached[1]
    assert "Cannot reach Discord" in unreached[1]


async def test_kills_and_faults_during_play_of_both_rule_sets(club):
    club.discord.rest.injected.clear()
    chaos = Chaos(club, kills=2, faults=8, scenarios=("lechaeum", "kynoskephalai-8x5"))
    await chaos.run(tables=2, computers=1)
    assert chaos.killed.total() == 2
    assert club.tally["records verified, ancients"]
    assert club.tally["records verified, warfare"]


async def test_the_launcher_lets_only_loopback_through():
    """The hook is only called, so nothing is looked up or dialled."""
    stay_on_loopback("socket.connect", (None, ("127.0.0.1", 80)))
    for event, arguments in (("socket.connect", (None, ("elsewhere", 80))), ("socket.getaddrinfo", ("elsewhere", 80))):
        with pytest.raises(PermissionError):
            stay_on_loopback(event, arguments)
