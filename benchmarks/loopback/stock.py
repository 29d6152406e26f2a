"""A large database, made by playing a few battles through the referee and copying their rows."""

from collections.abc import Callable, Sequence
from contextlib import closing
from itertools import cycle
from random import Random
from typing import Any, NamedTuple

from sqlalchemy import BigInteger, Column, MetaData, String, Table, delete, insert, select

import scenarios
from benchmarks.loopback.shadow import plan
from benchmarks.loopback.world import Channel
from bot.match import JOIN, Match
from bot.referee import Limits, Referee
from bot.referee.values import Caller, Terms
from bot.store.tables import Row
from engine.game import SIDES, Side

SERVERS = 200
COPIED = ("battles", "seats", "scenarios", "commits", "snapshots", "timers")
COPIES = Table(
    "copies",
    MetaData(),
    *(Column(name, BigInteger) for name in ("model", "id", "guild_id", "channel_id", "user_id")),
    Column("secret", String),
    prefixes=["TEMPORARY"],
)

Tactics = Callable[[Match, Side, Random], list[str]]


class Model(NamedTuple):
    scenario: str
    turns: int | None = None
    """With none, it is played to its end."""
    tactics: Tactics = plan


class Copy(NamedTuple):
    channel: Channel
    first_user: int
    """The bottom side's. The top side's is the next number."""


def every_scenario(*turns: int | None) -> list[Model]:
    return [Model(listing.id, each) for each in turns for listing in scenarios.built_in()]


def stock(url: str, models: Sequence[Model], count: int, rng: Random) -> list[Copy]:
    """Add battles, each with its own players and thread, and with its own dice from here on."""
    limits = Limits(challenges=10 * len(models), games_per_user=len(models))
    with closing(Referee.open(url, limits=limits, workers=0, chance=rng)) as referee:
        played = [_play(referee, model, rng) for model in models]
        copies, rows = [], []
        for number, model in zip(range(count), cycle(played)):
            guild_id, user_id = (1000 + number % SERVERS) << 22, rng.getrandbits(60)
            channel = Channel(guild_id, parent_id=guild_id, id=rng.getrandbits(60))
            copies.append(Copy(channel, user_id))
            ids = {"model": model, "id": rng.getrandbits(62), "guild_id": guild_id, "channel_id": channel.id}
            rows.append(ids | {"user_id": user_id, "secret": rng.randbytes(32).hex()})
        with referee.office.database.begin(writing=True) as connection:
            COPIES.create(connection)
            connection.execute(insert(COPIES), rows)
            for name in COPIED:
                connection.execute(_copying(Row.metadata.tables[name]))
            battles = Row.metadata.tables["battles"]
            connection.execute(delete(battles).where(battles.c.id.in_(played)))
            COPIES.drop(connection)
    return copies


def _copying(table: Table) -> Any:
    key = "id" if table.name == "battles" else "battle_id"
    new: dict[str, Any] = {key: COPIES.c.id, "parent_id": COPIES.c.guild_id}
    new |= {name: COPIES.c[name] for name in ("guild_id", "channel_id", "secret")}
    if table.name == "seats":
        new["user_id"] = COPIES.c.user_id + table.c.side
    rows = select(*(new.get(column.name, column) for column in table.c))
    return insert(table).from_select(table.c.keys(), rows.where(table.c[key] == COPIES.c.model).order_by(COPIES.c.id))


def _play(referee: Referee, model: Model, rng: Random) -> int:
    channel_id = rng.getrandbits(60)
    callers = [Caller(1 << 22, channel_id, user_id=1 + side) for side in SIDES]
    bottom = scenarios.load(model.scenario).side_ids[0]
    referee.lobby.challenge(callers[0], Terms(model.scenario, bottom, rated=False))
    battle = referee.lobby.accept(callers[1])
    while battle.waiting_for and (model.turns is None or battle.turn <= model.turns):
        side = battle.waiting_for[0]
        with referee.office.consult(callers[side]) as dossier:
            orders = model.tactics(dossier.match, side, rng)
        batch = referee.play.give(callers[side], JOIN.join(orders))
        assert not batch.refused, batch.refused.reason
        battle = batch.seat.battle
    while posts := referee.outbox.claim():
        referee.outbox.sent(posts[0], message_id=1)
    ended_early = model.turns is not None and not battle.waiting_for
    return _play(referee, model, rng) if ended_early else battle.id
