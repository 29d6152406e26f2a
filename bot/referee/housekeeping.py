"""What Discord tells the bot about servers and channels, and the clearing up that follows."""

from collections.abc import Collection
from datetime import timedelta

from sqlmodel import col, delete, or_, select, update

from bot.referee import flow
from bot.referee.office import Desk
from bot.store.database import locked
from bot.store.tables import BattleRow, NoteRow, PostRow, RatingRow, ServerRow, UploadRow

PURGE_BATCH = 100
"""Battles deleted in one transaction, so that a large server's purge holds up no tap for long."""


class Housekeeping(Desk):
    def left(self, guild_id: int) -> None:
        """The bot was removed. The server's data is kept for a while, in case it is added again."""
        with self.office.write() as session:
            server = locked(session, ServerRow, id=guild_id)
            server.left_at = server.left_at or self.office.clock()

    def joined(self, guild_id: int) -> None:
        with self.office.write() as session:
            session.exec(update(ServerRow).where(col(ServerRow.id) == guild_id).values(left_at=None))

    def reconcile(self, guild_ids: Collection[int]) -> None:
        """Catch up on being added and removed while down, given all of this shard's servers."""
        present = set(guild_ids)
        with self.office.write() as session:
            for server in session.exec(select(ServerRow).where(self.office.shard.holds(ServerRow.id))):
                server.left_at = None if server.id in present else server.left_at or self.office.clock()

    def purge(self) -> bool:
        """Delete some of what a long-left server stored, and say whether there was any."""
        before = self.office.clock() - timedelta(days=self.office.limits.keep_after_leaving_days)
        with self.office.write() as session:
            gone = select(ServerRow).where(col(ServerRow.left_at) <= before)
            gone = gone.where(self.office.shard.holds(ServerRow.id)).limit(1)
            if not (server := session.exec(gone.with_for_update(skip_locked=True)).first()):
                return False
            some = select(BattleRow.id).where(BattleRow.guild_id == server.id).limit(PURGE_BATCH)
            if session.exec(delete(BattleRow).where(col(BattleRow.id).in_(some))).rowcount < PURGE_BATCH:
                session.exec(delete(RatingRow).where(col(RatingRow.guild_id) == server.id))
                session.exec(delete(UploadRow).where(col(UploadRow.guild_id) == server.id))
                session.delete(server)
            return True

    def channel_deleted(self, guild_id: int, channel_id: int) -> None:
        """Close the battles of a channel or thread, and of its threads, and give up on their posts."""
        with self.office.write() as session:
            here = select(BattleRow.id).where(BattleRow.guild_id == guild_id)
            inside = here.where(BattleRow.channel_id == channel_id).union(here.where(BattleRow.parent_id == channel_id))
            rows = session.exec(
                select(BattleRow)
                .where(col(BattleRow.id).in_(inside))
                .where(or_(col(BattleRow.ended_at).is_(None), BattleRow.posts_owed > BattleRow.posts_sent))
                .order_by(col(BattleRow.id))
                .with_for_update()
            ).all()
            for row in rows:
                if row.ended_at is None:
                    flow.close(self.office.dossier(session, row), "Its channel was deleted.")
                session.exec(delete(PostRow).where(col(PostRow.battle_id) == row.id))
                row.posts_sent = row.posts_owed

    def note(self, key: str) -> str | None:
        """What :meth:`set_note` last kept, such as the hash of the synced commands."""
        with self.office.read() as session:
            note = session.get(NoteRow, key)
            return note.value if note else None

    def set_note(self, key: str, value: str) -> None:
        with self.office.write() as session:
            locked(session, NoteRow, key=key).value = value

    def check(self) -> None:
        """:raises Fault: when the database does not answer."""
        self.note("")
