"""One battle inside one transaction: its rows, its game, and the posts and timers that it needs."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum, auto
from typing import Any

from sqlalchemy import Insert
from sqlmodel import Session, col, update

import scenarios
from bot import record
from bot.match import Commit, Match
from bot.referee import queries
from bot.referee.aftermath import Aftermath
from bot.referee.faults import reading
from bot.referee.lazy import lazy
from bot.referee.limits import Limits
from bot.referee.post import Kind
from bot.referee.unpacked import Unpacked
from bot.referee.values import Battle, Caller, Commander, Ending, Offer, Preferences, Status
from bot.store.fetching import Fetch
from bot.store.packing import pack, unpack
from bot.store.tables import BattleRow, PostRow, ScenarioRow, SeatRow, TimerRow
from engine.dice import Dice
from engine.game import SIDES, Event, Game, Refusal, Score, Side
from engine.rulesets import dump_events, rule_set
from engine.scenario import Scenario
from engine.storage import from_data

STATE_FORMAT = 1
"""Raise it, with a migration of the stored states, when ``Game.load`` can no longer read the old ones."""

NOT_NOW = {
    Status.CHALLENGE: "The battle has not begun: its challenge is still waiting for an answer.",
    Status.PLAYING: "The battle is under way.",
    Status.PAUSED: "The battle is paused. Either player can resume it.",
    Status.OVER: "The battle is over.",
    Status.CANCELLED: "That challenge is no longer open.",
}


class Timer(StrEnum):
    REMIND = auto()
    DEADLINE = auto()
    THINK = auto()
    LAPSE = auto()
    DISCARD = auto()


def preferences_of(session: Session, user_id: int | None) -> Preferences:
    """As last flushed, so that asking does not write a half-changed battle out."""
    chosen = session.connection().scalar(queries.PREFERENCES, {"user": user_id}) if user_id else None
    return from_data(Preferences, chosen) if chosen else Preferences()


@dataclass(repr=False)
class Dossier:
    session: Session
    row: BattleRow
    now: datetime
    limits: Limits
    unpacked: Unpacked
    fetch: Fetch
    """The way that the battle's row was fetched."""
    fresh: list[Commit] = field(default_factory=list)
    """The commits made in this transaction."""

    @lazy
    def seats(self) -> list[SeatRow]:
        return self.fetch(self.session, queries.SEATS, {"battle": self.row.id})

    def seat_of(self, caller: Caller) -> SeatRow:
        for seat in self.seats:
            if seat.user_id == caller.user_id:
                return seat
        raise Refusal("You are not playing in this battle. You can watch it with /map and /log.")

    def other(self, seat: SeatRow) -> SeatRow:
        return self.seats[1 - seat.side]

    def require(self, *statuses: Status) -> None:
        if self.row.status not in statuses:
            raise Refusal(NOT_NOW[Status(self.row.status)])

    def require_begun(self) -> None:
        self.require(Status.PLAYING, Status.PAUSED, Status.OVER)

    def facts(self) -> Battle:
        row = self.row
        return Battle(
            id=row.id,
            guild_id=row.guild_id,
            channel_id=row.channel_id,
            status=Status(row.status),
            scenario_id=row.scenario_id,
            title=row.title,
            rules=row.rules,
            options=tuple(row.options),
            live=row.live,
            deadline_hours=row.deadline_hours,
            rated=row.rated,
            commitment=record.commitment(row.secret),
            contributions=tuple(row.contributions),
            challenger=row.challenger,
            commanders=tuple(map(self._commander, self.seats)),
            turn=row.turn,
            offer=Offer(row.offer) if row.offer else None,
            offered_by=row.offered_by,
            ending=Ending(row.ending) if row.ending else None,
            winner=row.winner,
            reason=row.reason,
            is_rematch=row.first_leg_id is not None,
            message_id=row.message_id,
            parked=row.parked,
        )

    def _commander(self, seat: SeatRow) -> Commander:
        clock_runs = seat.waiting and self.row.status == Status.PLAYING
        return Commander(
            name=seat.name,
            user_id=seat.user_id,
            computer=seat.computer,
            substitute_id=seat.substitute_id,
            waiting=seat.waiting,
            waiting_since=seat.waiting_since if clock_runs else None,
            deadline_at=seat.deadline_at if clock_runs else None,
            score=Score(seat.points, seat.losses),
            rating_change=seat.rating_change,
        )

    @lazy
    def scenario(self) -> Scenario:
        return self.unpacked.scenarios.get(self.row.scenario_hash, self._restore_scenario)

    def _restore_scenario(self) -> Scenario:
        stored = self.session.get_one(ScenarioRow, self.row.id)
        with reading(self.row.id):
            return scenarios.restore(unpack(stored.data))

    def load(self, state: bytes | None) -> Game[Any]:
        scenario = self.scenario
        with reading(self.row.id):
            if state is None or self.row.state_format != STATE_FORMAT:
                raise LookupError
            kind = rule_set(self.row.rules).game
            return self.unpacked.games.get((self.row.id, state), lambda: kind.load(scenario, unpack(state))).copy()

    def dice(self) -> Dice:
        return Dice(record.mix(self.row.secret, self.row.contributions), self.row.dice_used)

    @lazy
    def match(self) -> Match:
        drafts = [list(seat.draft) for seat in self.seats]
        return Match(self.load(self.row.state), self.dice(), drafts)

    def commits(self, after: int, through: int) -> list[Commit]:
        """With their orders, which are secret until the battle is over."""
        stored = self.row.commits - len(self.fresh)
        fresh = self.fresh[max(after - stored, 0) : max(through - stored, 0)]
        if after >= min(through, stored):
            return fresh
        wanted = {"battle": self.row.id, "first": after + 1, "last": min(through, stored)}
        rows = self.session.connection().execute(queries.COMMITS, wanted).all()
        return [Commit(side, list(orders), self._load_events(data)) for side, orders, data in rows] + fresh

    def _load_events(self, data: bytes) -> list[Event]:
        def load() -> list[Event]:
            with reading(self.row.id):
                return rule_set(self.row.rules).load_events(unpack(data))

        return list(self.unpacked.events.get((self.row.id, data), load))

    def pack_events(self, events: list[Event]) -> bytes:
        data = pack(dump_events(events))
        self.unpacked.events.get((self.row.id, data), events.copy)  # The panel and the post are about to read them.
        return data

    def events(self, after: int, through: int) -> list[Event]:
        return [event for commit in self.commits(after, through) for event in commit.events]

    def turn_events(self, turn: int) -> list[Event]:
        """What happened in a turn that has ended."""
        kept = self.session.connection().scalars(queries.TURN_EVENTS, {"battle": self.row.id, "turn": turn})
        return [event for data in kept.all() for event in self._load_events(data)]

    def add(self, statement: Insert, values: dict[str, Any]) -> None:
        """Give the battle a row that this transaction will not change, and that the session need not watch."""
        self.session.connection().execute(statement, values | {"battle_id": self.row.id})

    def owe(self, kind: Kind, side: Side | None = None, ping: Iterable[Side] = (), *, shown: bool = False) -> None:
        """Put a post at the back of the battle's queue."""
        row = self.row
        row.posts_owed += 1
        post = {
            "number": row.posts_owed,
            "guild_id": row.guild_id,
            "kind": kind,
            "nonce": secrets.token_hex(10),  # Random, so that not even a restored backup repeats one.
            "side": side,
            "ping": list(ping),
            "turn": row.turn,
            "turn_began": row.turn_began,
            "after": row.reported,
            "through": row.commits if shown else row.reported,
            "state": row.state if shown else None,
            "due_at": self.now if row.posts_owed == row.posts_sent + 1 else None,
        }
        self.add(queries.ADD_POST, post)
        Aftermath.of(self.session).wake = True

    def report(self, kind: Kind, side: Side | None = None, ping: Iterable[Side] = ()) -> None:
        """Owe a post that shows the position, and tells what no post has told yet."""
        self.owe(kind, side, ping, shown=True)
        self.row.reported = self.row.commits

    def unpark(self) -> None:
        if self.row.parked:
            self.session.exec(
                update(PostRow)
                .where(col(PostRow.battle_id) == self.row.id, col(PostRow.number) == self.row.posts_sent + 1)
                .where(col(PostRow.due_at).is_(None))
                .values(due_at=self.now)
            )
            Aftermath.of(self.session).wake = True

    def set_timer(self, kind: Timer, side: Side, due_at: datetime) -> None:
        """There must be no such timer yet."""
        if self.session.deleted:  # One of them may be this timer's forerunner.
            self.session.flush()
        timer = {"side": side, "kind": kind, "guild_id": self.row.guild_id, "due_at": due_at}
        self.add(queries.ADD_TIMER, timer)
        Aftermath.of(self.session).wake = True
        Aftermath.of(self.session).thinking |= kind == Timer.THINK

    def clear_timers(self, side: Side | None = None, kind: Timer | None = None) -> None:
        held = [each for each in self.session if isinstance(each, TimerRow) and each.battle_id == self.row.id]
        if held or self.session.deleted:  # Only then, since each flush writes the whole battle out.
            self.session.flush()
        sides, kinds = SIDES if side is None else [side], [kind] if kind else list(Timer)
        wanted = {"battle": self.row.id, "sides": sides, "kinds": kinds}
        self.session.connection().execute(queries.CLEAR_TIMERS, wanted)
        for timer in held:
            if timer.side in sides and timer.kind in kinds:
                self.session.expunge(timer)
