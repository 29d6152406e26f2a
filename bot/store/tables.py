"""The tables. A change here needs a migration in ``migrations/versions``."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, BigInteger, Index, text
from sqlmodel import Field, SQLModel

SQLModel.metadata.naming_convention = {
    "pk": "pk_%(table_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "ix": "ix_%(table_name)s_%(column_0_N_name)s",
}


def _id(**options: Any) -> Any:
    """A Discord id, or one of ours. Ours are random, so no table has a sequence to keep in step."""
    return Field(sa_type=BigInteger, sa_column_kwargs={"autoincrement": False}, **options)


def _battle_id() -> Any:
    return _id(primary_key=True, foreign_key="battles.id", ondelete="CASCADE")


def _list() -> Any:
    return Field(default_factory=list, sa_type=JSON)


def _partial(name: str, *columns: str, where: str, unique: bool = False) -> Index:
    return Index(name, *columns, unique=unique, sqlite_where=text(where), postgresql_where=text(where))


class Row(SQLModel):
    def __repr_args__(self) -> list[tuple[str, Any]]:
        """Show nothing, so that no log or traceback can print a hand or a seed."""
        return []


class BattleRow(Row, table=True):
    """A challenge, and the game that follows it. Every write to a battle first locks this row."""

    __tablename__ = "battles"
    __table_args__ = (
        _partial("one_battle_to_a_channel", "channel_id", where="ended_at IS NULL", unique=True),
        _partial("open_battles", "guild_id", where="ended_at IS NULL"),
        Index("battles_by_channel", "guild_id", "channel_id", "ordinal"),
        Index("battles_by_parent", "guild_id", "parent_id"),
    )

    id: int = _id(primary_key=True)
    guild_id: int = _id()
    channel_id: int = _id()
    parent_id: int | None = _id(default=None)
    """The channel that holds the thread."""
    ordinal: int
    """Counts the channel's battles."""
    status: str
    created_at: datetime
    ended_at: datetime | None = None

    scenario_id: str
    scenario_hash: str
    title: str
    rules: str
    options: list[str] = _list()
    live: bool
    deadline_hours: int | None = None
    rated: bool
    rated_by_terms: bool
    """As the challenge had it, before a substitute or an early end. A rematch goes by this."""
    challenger: int
    first_leg_id: int | None = _id(default=None)
    """The battle of which this is the rematch."""

    secret: str
    contributions: list[str] = _list()
    """What the players' interactions added to the seed."""
    dice_used: int = 0
    state_format: int
    state: bytes | None = None
    turn: int = 0
    commits: int = 0
    turn_began: int = 0
    """The number of commits when this turn began."""
    reported: int = 0
    """The number of commits that posts have covered."""

    offer: str | None = None
    offered_by: int | None = None
    ending: str | None = None
    winner: int | None = None
    reason: str = ""

    posts_owed: int = 0
    posts_sent: int = 0
    message_id: int | None = _id(default=None)
    """The last message posted."""
    parked: str | None = None
    """Why Discord refuses the battle's posts."""


class SeatRow(Row, table=True):
    __tablename__ = "seats"
    __table_args__ = (
        Index("seats_by_user", "user_id", "active"),
        _partial("seats_on_offer", "substitute_id", where="substitute_id IS NOT NULL"),
    )

    battle_id: int = _battle_id()
    side: int = Field(primary_key=True)
    name: str
    """The army's name."""
    user_id: int | None = _id(default=None)
    computer: str | None = None
    substitute_id: int | None = _id(default=None)
    active: bool = False
    """Whether the user has agreed to a battle that has not ended."""

    revision: int = 0
    draft: list[str] = _list()
    focus: str = ""
    waiting: bool = False
    waiting_since: datetime | None = None
    deadline_at: datetime | None = None
    last_turn: int = -1
    """The latest turn that began by waiting for this side."""
    news_from: int = 0
    """The first turn whose outcome the player has not watched."""
    points: int = 0
    losses: int = 0
    rating_change: float | None = None


class ScenarioRow(Row, table=True):
    """A battle's own copy of its scenario, apart from the row that every tap rewrites."""

    __tablename__ = "scenarios"

    battle_id: int = _battle_id()
    data: bytes


class CommitRow(Row, table=True):
    """Orders that became final, and their events. They are numbered from 1."""

    __tablename__ = "commits"

    battle_id: int = _battle_id()
    number: int = Field(primary_key=True)
    side: int
    turn: int
    orders: list[str] = _list()
    events: bytes


class SnapshotRow(Row, table=True):
    """The state when a turn ended. Turn 0 is the set-up."""

    __tablename__ = "snapshots"

    battle_id: int = _battle_id()
    turn: int = Field(primary_key=True)
    after: int
    through: int
    """The turn's commits are numbered above *after*, up to *through*."""
    state: bytes


class PostRow(Row, table=True):
    """A post that the channel is owed. It is deleted once sent."""

    __tablename__ = "posts"

    battle_id: int = _battle_id()
    number: int = Field(primary_key=True)
    guild_id: int = _id()
    kind: str
    nonce: str
    side: int | None = None
    ping: list[int] = _list()
    """Sides, not users, so that a substitute is pinged and a forgotten user is not."""
    turn: int
    turn_began: int
    after: int
    through: int
    state: bytes | None = None

    due_at: datetime | None = Field(default=None, index=True)
    """Set only on a battle's oldest post, unless that is parked. A claim moves it on by the lease."""
    claimed: bool = False
    attempts: int = 0
    first_tried_at: datetime | None = None


class TimerRow(Row, table=True):
    __tablename__ = "timers"
    __table_args__ = (Index("timers_by_time", "kind", "due_at"),)

    battle_id: int = _battle_id()
    side: int = Field(primary_key=True)
    kind: str = Field(primary_key=True)
    guild_id: int = _id()
    due_at: datetime
    fired: int = 0


class FollowerRow(Row, table=True):
    __tablename__ = "followers"

    battle_id: int = _battle_id()
    user_id: int = _id(primary_key=True, index=True)


class UserRow(Row, table=True):
    __tablename__ = "users"

    id: int = _id(primary_key=True)
    preferences: dict[str, Any] = Field(default_factory=dict, sa_type=JSON)
    standing_orders: dict[str, list[str]] = Field(default_factory=dict, sa_type=JSON)
    """By rule set."""


class RatingRow(Row, table=True):
    __tablename__ = "ratings"

    guild_id: int = _id(primary_key=True)
    user_id: int = _id(primary_key=True, index=True)
    rating: float = 1500
    wins: int = 0
    losses: int = 0
    draws: int = 0


class ServerRow(Row, table=True):
    __tablename__ = "servers"

    id: int = _id(primary_key=True)
    anyone_uploads: bool = False
    left_at: datetime | None = Field(default=None, index=True)


class UploadRow(Row, table=True):
    __tablename__ = "uploads"

    guild_id: int = _id(primary_key=True)
    id: str = Field(primary_key=True)
    title: str
    rules: str
    options: dict[str, str] = Field(default_factory=dict, sa_type=JSON)
    extends: str | None = None
    """The server's own upload that this one is built on."""
    user_id: int | None = _id(default=None, index=True)
    data: bytes


class NoteRow(Row, table=True):
    """Something that the bot remembers about itself, such as the commands that it last synced."""

    __tablename__ = "notes"

    key: str = Field(primary_key=True)
    value: str = ""
