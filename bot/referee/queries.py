"""The statements that every tap runs. They are built once, since building one costs more than running it."""

from functools import cache

from sqlalchemy import bindparam, delete, insert, update
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from bot.store.tables import BattleRow, CommitRow, PostRow, SeatRow, SnapshotRow, TimerRow, UserRow

SEATS = select(SeatRow).where(SeatRow.battle_id == bindparam("battle")).order_by(col(SeatRow.side))
PREFERENCES = select(UserRow.preferences).where(UserRow.id == bindparam("user"))
COMMITS = (
    select(CommitRow.side, CommitRow.orders, CommitRow.events)
    .where(CommitRow.battle_id == bindparam("battle"))
    .where(col(CommitRow.number).between(bindparam("first"), bindparam("last")))
    .order_by(col(CommitRow.number))
)
SNAPSHOTS = (
    select(SnapshotRow.turn, SnapshotRow.state, SnapshotRow.after, SnapshotRow.through)
    .where(SnapshotRow.battle_id == bindparam("battle"))
    .where(col(SnapshotRow.turn).between(bindparam("first"), bindparam("last")))
    .order_by(col(SnapshotRow.turn))
)
TURN_EVENTS = (
    select(CommitRow.events)
    .join(SnapshotRow, col(SnapshotRow.battle_id) == CommitRow.battle_id)
    .where(SnapshotRow.battle_id == bindparam("battle"), SnapshotRow.turn == bindparam("turn"))
    .where(CommitRow.number > SnapshotRow.after, CommitRow.number <= SnapshotRow.through)
    .order_by(col(CommitRow.number))
)
ADD_COMMIT, ADD_SNAPSHOT, ADD_POST, ADD_TIMER = map(insert, (CommitRow, SnapshotRow, PostRow, TimerRow))
CLEAR_TIMERS = delete(TimerRow).where(
    col(TimerRow.battle_id) == bindparam("battle"),
    col(TimerRow.side).in_(bindparam("sides")),
    col(TimerRow.kind).in_(bindparam("kinds")),
)

_POST = col(PostRow.battle_id) == bindparam("battle"), col(PostRow.number) == bindparam("post")
LOCKED_POST = select(PostRow).where(*_POST).with_for_update()
CHANGE_POST, DELETE_POST = update(PostRow).where(*_POST), delete(PostRow).where(*_POST)
PASS_POST = (
    update(BattleRow)
    .where(col(BattleRow.id) == bindparam("battle"), col(BattleRow.posts_sent) + 1 == bindparam("post"))
    .values(posts_sent=bindparam("post"))
    .returning(col(BattleRow.posts_owed))
)
"""It finds nothing if that post has been passed already."""


@cache
def battle(*, by_id: bool, in_channel: bool, lock: bool) -> SelectOfScalar[BattleRow]:
    """Without an id, the channel's latest."""
    query = select(BattleRow)
    if in_channel:
        query = query.where(BattleRow.guild_id == bindparam("guild"), BattleRow.channel_id == bindparam("channel"))
    if by_id:
        query = query.where(BattleRow.id == bindparam("battle"))
    else:
        query = query.order_by(col(BattleRow.ordinal).desc()).limit(1)
    return query.with_for_update() if lock else query
