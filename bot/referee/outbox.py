"""Handing out the posts that are owed: each battle's in order, and each to one process at a time."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import timedelta
from functools import cache

from sqlalchemy import bindparam
from sqlmodel import Session, col, or_, select, update
from sqlmodel.sql.expression import SelectOfScalar

from bot import record
from bot.referee import queries
from bot.referee.aftermath import Aftermath
from bot.referee.arrears import LEASE, doubling
from bot.referee.dossier import Dossier
from bot.referee.faults import Fault, Unreadable
from bot.referee.history import pair_of, record_of
from bot.referee.office import Desk, Shard
from bot.referee.post import Kind, Post
from bot.referee.values import Caller
from bot.store.fetching import peek
from bot.store.tables import BattleRow, FollowerRow, PostRow

LONGEST_WAIT = timedelta(minutes=10)


@dataclass
class Outbox(Desk):
    """Claim a post, send it, then say :meth:`sent`, :meth:`retry`, :meth:`park` or :meth:`drop`.

    A post about which nothing is said comes back when its lease runs out.
    """

    troubled: set[int] = field(default_factory=set)
    """The channels whose posts have been parked. No other is worth an :meth:`unpark`, which every tap would pay for."""

    def claim(self, limit: int = 10) -> list[Post]:
        """Due posts, at most one for each battle. The attempt is on disk before they are returned."""
        self.office.arrears.catch_up()
        now = self.office.clock()
        with self.office.write() as session:
            due = peek(session, _due(self.office.shard), {"now": now, "most": limit})
            for row in due:
                lease = {"due_at": now + LEASE, "claimed": True}
                attempt = {"attempts": row.attempts + 1, "first_tried_at": row.first_tried_at or now}
                session.connection().execute(queries.CHANGE_POST, _key(row.battle_id, row.number) | lease | attempt)
        posts = []
        for row in due:
            with suppress(Fault), self.office.read() as session:  # Logged, and due again after the lease.
                if dossier := self.office.fetch(session, row.battle_id):
                    posts.append(_describe(dossier, row))
        return posts

    def recover(self) -> None:
        """At start-up, take back the posts that this shard's last process died holding."""
        with self.office.write() as session:
            now = self.office.clock()
            held = update(PostRow).where(col(PostRow.due_at) <= now + LEASE, col(PostRow.claimed))
            mine = held.where(self.office.shard.holds(PostRow.guild_id))
            session.exec(mine.values(due_at=now, claimed=False))
            waiting = select(PostRow.battle_id).where(col(PostRow.due_at).is_(None))
            parked = col(BattleRow.id).in_(waiting) & col(BattleRow.parked).is_not(None)
            self.troubled.update(session.exec(select(BattleRow.channel_id).where(parked)))

    def sent(self, post: Post, message_id: int) -> bool:
        """Say whether that is on disk. If not, it is in the arrears."""

        def write() -> None:
            with self.office.write() as session:
                self._advance(session, post, message_id=message_id, parked=None)

        # A post is how this process learns that another has changed the battle, as by forgetting a player.
        self.office.seats.forget(post.battle.channel_id)
        return self.office.arrears.settle(write)

    def drop(self, post: Post) -> None:
        """Give up on a post that can never be sent, so that the next ones can."""
        self._settle(post, lambda dossier, _: self._advance(dossier.session, post))

    def retry(self, post: Post, after: float | None = None) -> None:
        """Try again in *after* seconds, or after a wait that doubles with each attempt."""

        def put_off(dossier: Dossier, row: PostRow) -> None:
            wait = doubling(row.attempts, LONGEST_WAIT) if after is None else timedelta(seconds=after)
            row.due_at, row.claimed = dossier.now + wait, False

        self._settle(post, put_off)

    def park(self, post: Post, reason: str) -> None:
        """Hold the battle's posts until somebody next acts in it. The game goes on."""

        def hold(dossier: Dossier, row: PostRow) -> None:
            row.due_at, row.claimed, dossier.row.parked = None, False, reason
            row.attempts = 0  # Refusals are no reason to wait longer after a passing fault.

        self.troubled.add(post.battle.channel_id)
        self._settle(post, hold)

    def release(self, guild_id: int, channel_id: int | None = None) -> None:
        """Try again the parked posts of a server, or of one channel and its threads."""
        parked = select(BattleRow).where(BattleRow.guild_id == guild_id, col(BattleRow.parked).is_not(None))
        if channel_id:
            parked = parked.where(or_(BattleRow.channel_id == channel_id, BattleRow.parent_id == channel_id))
        with self.office.write() as session:
            for row in session.exec(parked.order_by(col(BattleRow.id)).with_for_update()).all():
                self.office.dossier(session, row).unpark()

    def unpark(self, caller: Caller) -> str | None:
        """Try the caller's battle's posts again if they are parked, and give the reason that they were."""
        with self.office.consult(caller) as dossier:
            if not dossier.row.parked:
                return None
        with self.office.amend(caller) as dossier:
            return dossier.row.parked

    def _settle(self, post: Post, change: Callable[[Dossier, PostRow], None]) -> None:
        """Change the post's rows, unless it is gone or another process has claimed it since."""

        def write() -> None:
            with self.office.write() as session:
                dossier = self.office.fetch(session, post.battle.id, lock=True)
                row = session.exec(queries.LOCKED_POST, params=_key(post.battle.id, post.number)).first()
                if dossier and row and row.attempts == post.attempt:
                    change(dossier, row)

        self.office.arrears.settle(write)

    def _advance(self, session: Session, post: Post, **changes: object) -> None:
        """Pass on to the battle's next post, unless that has been done. The *changes* are to the battle's row."""
        connection, key = session.connection(), _key(post.battle.id, post.number)
        if (owed := connection.scalar(queries.PASS_POST, key | changes)) is None:
            return
        connection.execute(queries.DELETE_POST, key)
        if owed > post.number:
            following = _key(post.battle.id, post.number + 1)
            connection.execute(queries.CHANGE_POST, following | {"due_at": self.office.clock()})
            Aftermath.of(session).wake = True


def _key(battle_id: int, number: int) -> dict[str, object]:
    return {"battle": battle_id, "post": number}


@cache
def _due(shard: Shard) -> SelectOfScalar[PostRow]:
    due = select(PostRow).where(col(PostRow.due_at) <= bindparam("now"), shard.holds(PostRow.guild_id))
    return due.order_by(col(PostRow.due_at)).limit(bindparam("most")).with_for_update(skip_locked=True)


def _describe(dossier: Dossier, row: PostRow) -> Post:
    """From the row as it was before this attempt."""
    post = Post(
        battle=dossier.facts(),
        number=row.number,
        kind=Kind(row.kind),
        nonce=row.nonce,
        side=row.side,
        ping=_pinged(dossier, row),
        pinged_sides=tuple(row.ping),
        attempt=row.attempts + 1,
        tried_at=row.first_tried_at,
        turn=row.turn,
    )
    with suppress(Unreadable):  # The bare facts can still be told.
        if row.state:
            untold = dossier.events(row.after, row.through)
            whole = untold if row.after == row.turn_began else dossier.events(row.turn_began, row.through)
            post = replace(post, view=dossier.load(row.state).view(None), events=untold, turn_events=whole)
        if row.kind == Kind.FINAL:
            data = record_of(dossier)
            post = replace(
                post,
                all_events=dossier.events(0, row.through),
                record=data,
                checksum=record.read(data).checksum,
                pair=pair_of(dossier),
            )
    return post


def _pinged(dossier: Dossier, row: PostRow) -> tuple[int, ...]:
    users = [dossier.seats[side].user_id for side in row.ping]
    if row.kind == Kind.SEAT_OFFERED and row.side is not None:
        users.append(dossier.seats[row.side].substitute_id)
    if row.kind == Kind.FINAL:
        users += dossier.session.exec(select(FollowerRow.user_id).where(FollowerRow.battle_id == row.battle_id))
    return tuple(dict.fromkeys(user for user in users if user))
