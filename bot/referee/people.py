"""What belongs to a user and not to one battle: games, follows, ratings, preferences, and forgetting."""

from collections.abc import Sequence

from sqlmodel import Session, col, delete, func, select, update

from bot.referee import flow
from bot.referee.dossier import Timer, preferences_of
from bot.referee.office import Desk
from bot.referee.values import Battle, Caller, Career, Ending, Preferences, Standing, Status
from bot.store.database import locked
from bot.store.tables import BattleRow, FollowerRow, RatingRow, SeatRow, UploadRow, UserRow
from engine.game import Refusal

MAX_REMINDER_HOURS = 14 * 24


class People(Desk):
    def battles(self, caller: Caller) -> list[Battle]:
        """The caller's unfinished battles in this server: those that wait for them first, longest first."""
        with self.office.read() as session:
            rows = session.exec(
                select(BattleRow)
                .join(SeatRow)
                .where(BattleRow.guild_id == caller.guild_id, col(BattleRow.ended_at).is_(None))
                .where(SeatRow.user_id == caller.user_id)
            )
            dossiers = [self.office.dossier(session, row) for row in rows]
            dossiers.sort(key=lambda each: each.seat_of(caller).waiting_since or each.row.created_at)
            return sorted((each.facts() for each in dossiers), key=lambda b: not b.awaits(caller.user_id))

    def follow(self, caller: Caller, follow: bool = True) -> Battle:
        """Be pinged by the battle's last post, or no longer."""
        with self.office.amend(caller) as dossier:
            session, battle_id, limit = dossier.session, dossier.row.id, dossier.limits.followers_per_game
            dossier.require(Status.CHALLENGE, Status.PLAYING, Status.PAUSED)
            followers = session.exec(select(FollowerRow).where(FollowerRow.battle_id == battle_id)).all()
            mine = next((row for row in followers if row.user_id == caller.user_id), None)
            if follow and not mine:
                if len(followers) >= limit:
                    raise Refusal(f"This battle has {limit} followers, which is the limit.")
                session.add(FollowerRow(battle_id=battle_id, user_id=caller.user_id))
            elif mine and not follow:
                session.delete(mine)
            return dossier.facts()

    def standings(self, caller: Caller, count: int = 20) -> list[Standing]:
        """The top of this server's rating table."""
        with self.office.read() as session:
            table = select(RatingRow).where(RatingRow.guild_id == caller.guild_id)
            rows = session.exec(table.order_by(col(RatingRow.rating).desc(), col(RatingRow.user_id)).limit(count))
            return [_standing(session, row) for row in rows.all()]

    def career(self, caller: Caller, user_id: int, count: int = 10) -> Career:
        """A player's rating in this server, and their latest finished games there."""
        with self.office.read() as session:
            rating = session.get(RatingRow, (caller.guild_id, user_id))
            rows = session.exec(
                select(BattleRow)
                .where(col(BattleRow.id).in_(select(SeatRow.battle_id).where(SeatRow.user_id == user_id)))
                .where(BattleRow.guild_id + 0 == caller.guild_id)  # So that SQLite starts from the user.
                .where(BattleRow.status == Status.OVER)
                .order_by(col(BattleRow.ended_at).desc())
                .limit(count)
            ).all()
            recent = [self.office.dossier(session, row).facts() for row in rows]
            return Career(_standing(session, rating) if rating else None, recent)

    def preferences(self, caller: Caller) -> Preferences:
        with self.office.read() as session:
            return preferences_of(session, caller.user_id)

    def prefer(
        self,
        caller: Caller,
        *,
        reminder_hours: int | None = None,
        own_side_up: bool | None = None,
        text_board: bool | None = None,
    ) -> Preferences:
        """Change the preferences that are given, in every server."""
        if reminder_hours is not None and not 0 <= reminder_hours <= MAX_REMINDER_HOURS:
            raise Refusal(f"Choose from 1 to {MAX_REMINDER_HOURS} hours before a reminder, or 0 for none.")
        given = {"reminder_hours": reminder_hours, "own_side_up": own_side_up, "text_board": text_board}
        with self.office.write() as session:
            user = locked(session, UserRow, id=caller.user_id)
            user.preferences = user.preferences | {k: v for k, v in given.items() if v is not None}
            session.flush()
            preferences = preferences_of(session, caller.user_id)
        if reminder_hours is not None:
            self._restart_reminders(caller)
        return preferences

    def _restart_reminders(self, caller: Caller) -> None:
        with self.office.read() as session:
            mine = select(SeatRow.battle_id).where(SeatRow.user_id == caller.user_id, col(SeatRow.active))
            battle_ids = session.exec(mine.where(col(SeatRow.waiting))).all()
        for battle_id in battle_ids:
            with self.office.write() as session:
                dossier = self.office.fetch(session, battle_id, lock=True)
                if dossier and dossier.row.status == Status.PLAYING and dossier.facts().awaits(caller.user_id):
                    seat = dossier.seat_of(caller)
                    dossier.clear_timers(seat.side, Timer.REMIND)
                    flow.set_reminder(dossier, seat)

    def forget(self, user_id: int) -> int:
        """Erase a user from every server, resigning their games first. Return how many were ended."""
        with self.office.write() as session:
            unfinished = _unfinished(session, user_id)
            for battle_id in unfinished:
                dossier = self.office.fetch(session, battle_id, lock=True)
                if dossier and dossier.row.status == Status.CHALLENGE:
                    flow.cancel(dossier, Ending.WITHDRAWN, "One of its players has left.")
                elif dossier and dossier.row.ended_at is None:
                    for seat in dossier.seats:
                        if seat.user_id == user_id:
                            flow.resign(dossier, seat)
            seats = update(SeatRow)
            session.exec(seats.where(col(SeatRow.user_id) == user_id).values(user_id=None, rating_change=None))
            session.exec(seats.where(col(SeatRow.substitute_id) == user_id).values(substitute_id=None))
            session.exec(update(UploadRow).where(col(UploadRow.user_id) == user_id).values(user_id=None))
            session.exec(delete(FollowerRow).where(col(FollowerRow.user_id) == user_id))
            session.exec(delete(RatingRow).where(col(RatingRow.user_id) == user_id))
            session.exec(delete(UserRow).where(col(UserRow.id) == user_id))
            return len(unfinished)


def _unfinished(session: Session, user_id: int) -> Sequence[int]:
    mine = select(BattleRow.id).join(SeatRow).where(SeatRow.user_id == user_id)
    return session.exec(mine.where(col(BattleRow.ended_at).is_(None)).order_by(col(BattleRow.id))).all()


def _standing(session: Session, row: RatingRow) -> Standing:
    above = select(func.count()).where(col(RatingRow.guild_id) == row.guild_id, col(RatingRow.rating) > row.rating)
    return Standing(row.user_id, session.exec(above).one() + 1, round(row.rating), row.wins, row.losses, row.draws)
