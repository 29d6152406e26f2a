"""The statements that every tap runs. They are built once, since building one costs more than running it."""

from functools import cache

from sqlalchemy import bindparam
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from bot.store.tables import BattleRow, CommitRow, PostRow, SeatRow, SnapshotRow, UserRow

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
LOCKED_POST = (
    select(PostRow)
    .where(PostRow.battle_id == bindparam("battle"), PostRow.number == bindparam("number"))
    .with_for_update()
)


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
