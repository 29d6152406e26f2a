"""A server with a few members, a clock that tests move, and a courier that sends every post."""

from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import count
from random import Random

import pytest
from sqlalchemy import select

from bot.referee import Limits, Referee
from bot.referee.values import Caller, Terms
from bot.store import Database
from bot.store.tables import Row

GUILD, CHANNEL = 900 << 22, 100
ANN, BOB, CAT, DAN = (10**17 + number for number in range(4))

DUEL = b"""
format = 1
title = "Duel"
rules = "ancients"
first = "rome"
banners = 1

[sides.rome]
edge = "bottom"
cards = 2
hand = ["order-two-center", "order-three-center"]
units = { heavy-infantry = ["D7"], medium-infantry = ["B7"] }

[sides.gaul]
edge = "top"
cards = 2
hand = ["order-four-center", "darken-the-sky"]
units = { light-infantry = ["E7"], warriors = ["H7"] }
"""
ATTACK = "play order-two-center; order D7; attack D7 E7"
AMBUSH = (
    DUEL.replace(b'first = "rome"', b'first = "gaul"')
    .replace(b'light-infantry = ["E7"]', b'light-infantry = [{ at = "E7", lost = 0 }]')
    .replace(b'hand = ["order-four-center", "darken-the-sky"]', b'hand = ["order-two-left", "order-two-right"]')
)
"""Gaul moves first, and has no card for its light infantry."""


class Clock:
    def __init__(self):
        self.now = datetime(2027, 1, 1, tzinfo=UTC)

    def __call__(self):
        return self.now

    def advance(self, **time):
        self.now += timedelta(**time)


class Club:
    def __init__(self, url, seed=1):
        self.url, self.clock, self.chance, self.ids = url, Clock(), Random(seed), count(1)
        self.referee = None
        self.restart()

    def __getattr__(self, desk):
        return getattr(self.referee, desk)

    def restart(self, *, workers=0, shard=None, **limits):
        if self.referee:
            self.referee.close()
        self.referee = Referee.open(
            self.url, limits=Limits(**limits), shard=shard, workers=workers, clock=self.clock, chance=self.chance
        )

    def __call__(self, user, channel=CHANNEL, guild=GUILD, **more):
        return Caller(guild, channel, user, next(self.ids), **more)

    def challenge(self, scenario="duel", side="rome", *, by=ANN, channel=CHANNEL, guild=GUILD, **terms):
        caller = self(by, channel, guild, manager=True)
        if scenario == "duel" and "duel" not in [entry.id for entry in self.library.entries(caller)]:
            self.library.upload(caller, "duel", DUEL)
        return self.lobby.challenge(caller, Terms(scenario, side, **terms))

    def begin(self, scenario="duel", side="rome", *, channel=CHANNEL, guild=GUILD, **terms):
        """Ann against Bob, with the opening posts sent."""
        self.challenge(scenario, side, channel=channel, guild=guild, opponent_id=BOB, **terms)
        battle = self.lobby.accept(self(BOB, channel, guild))
        self.posts()
        return battle

    def begin_warfare(self, **terms):
        return self.begin("kynoskephalai-8x5", "random", **terms)

    def give(self, user, text, channel=CHANNEL):
        batch = self.play.give(self(user, channel), text)
        assert batch.refused is None, batch.refused.reason
        return batch

    def pass_turns(self, turns, channel=CHANNEL):
        """Play a card and do nothing with it."""
        for _ in range(turns):
            user, seat = self.awaited(channel)
            cards = [seat.view.write(seat.side, action) for action in seat.view.options(seat.side)]
            self.give(user, f"{cards[0]}; end", channel)

    def awaited(self, channel=CHANNEL):
        battle = self.play.battle(self(CAT, channel))
        user = battle.commanders[battle.waiting_for[0]].user_id
        return user, self.play.seat(self(user, channel))

    def step(self, rng, channel=CHANNEL):
        """One random legal order from whoever is waited for."""
        user, seat = self.awaited(channel)
        return self.give(user, seat.view.write(seat.side, rng.choice(seat.view.options(seat.side))), channel)

    def posts(self):
        sent = []
        while posts := self.outbox.claim():
            for post in posts:
                self.outbox.sent(post, next(self.ids))
            sent += posts
        return sent

    def told(self):
        return [(post.kind, *post.ping) for post in self.posts()]

    def wait(self, **time):
        self.clock.advance(**time)
        self.timers.run()
        return self.told()


def contents(url):
    """Every row of every table."""
    with closing(Database(url)) as database, database.begin() as connection:
        return {
            table.name: connection.execute(select(table).order_by(*table.primary_key)).all()
            for table in Row.metadata.sorted_tables
        }


@pytest.fixture
def club(url):
    club = Club(url)
    yield club
    club.referee.close()
