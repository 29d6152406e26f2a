"""What has happened in a battle, as a spectator may know it."""

from sqlmodel import col, select

from bot import record
from bot.referee import queries
from bot.referee.dossier import Dossier
from bot.referee.office import Desk
from bot.referee.values import Caller, Ending, Pair, Position, Status
from bot.store.tables import SeatRow
from engine.game import SIDES, Refusal, Score
from engine.scenario import Scenario

MAX_FRAMES = 200
MAX_NEWS = 4

HOW: dict[str | None, record.How] = {
    Ending.PLAYED: "played",
    Ending.RESIGNED: "resignation",
    Ending.AGREED: "agreed-draw",
    Ending.CLAIMED: "claim",
    Ending.CLOSED: "closing",
}


class History(Desk):
    def scenario(self, caller: Caller) -> Scenario:
        """The battle's own copy, from the challenge on."""
        with self.office.consult(caller) as dossier:
            return dossier.scenario

    def position(self, caller: Caller, turn: int | None = None) -> Position:
        """The end of a turn; or the present, with the last turn's events while this one has none."""
        with self.office.consult(caller) as dossier:
            dossier.require_begun()
            now = dossier.row.turn
            if turn is None:
                return _positions(dossier, now - 1, now)[-1]
            if 0 <= turn <= now and (found := _positions(dossier, turn, turn)):
                return found[0]
            raise Refusal(f"There is no turn {turn}. Choose from 0, the set-up, to {now}.")

    def log(self, caller: Caller, count: int = 5, through: int | None = None) -> list[Position]:
        """The last *count* turns up to turn *through*, or up to now; oldest first."""
        with self.office.consult(caller) as dossier:
            dossier.require_begun()
            last = dossier.row.turn if through is None else max(0, min(through, dossier.row.turn))
            return _positions(dossier, last - min(count, MAX_FRAMES), last)[-count:]

    def replay(self, caller: Caller) -> list[Position]:
        """Every turn so far, or the last 200. It is rate-limited."""
        with self.office.consult(caller) as dossier:
            dossier.require_begun()
            self.office.spend(caller.user_id, "replays")
            return _positions(dossier, dossier.row.turn - MAX_FRAMES, dossier.row.turn)[-MAX_FRAMES:]

    def record(self, caller: Caller) -> bytes:
        """A finished game's record, as its final post carried it."""
        with self.office.consult(caller) as dossier:
            if dossier.row.status != Status.OVER:
                raise Refusal("The record holds the seed, so it is given out only once the battle is over.")
            self.office.spend(caller.user_id, "replays")
            return record_of(dossier)


def news_for(dossier: Dossier, seat: SeatRow) -> list[Position]:
    """What has happened since the player's last turn; oldest first."""
    now = dossier.row.turn
    return [each for each in _positions(dossier, max(seat.news_from, now - MAX_NEWS), now) if each.events]


def _positions(dossier: Dossier, first: int, last: int) -> list[Position]:
    """Those turns. The one in progress counts once something has happened in it, or if it is alone."""
    row = dossier.row
    wanted = {"battle": row.id, "first": first, "last": last}
    snapshots = dossier.session.connection().execute(queries.SNAPSHOTS, wanted).all()
    found = [
        Position(turn, dossier.load(state).view(None), dossier.events(after, through))
        for turn, state, after, through in snapshots
    ]
    if last == row.turn:
        view, events = dossier.load(row.state).view(None), dossier.events(row.turn_began, row.commits)
        if events or not found:
            found.append(Position(row.turn, view, events))
        else:  # Who has sealed, say, can change without an event.
            found[-1] = Position(found[-1].turn, view, found[-1].events)
    return found


def record_of(dossier: Dossier) -> bytes:
    row = dossier.row
    ending = record.Ending(HOW[row.ending], row.winner)
    return record.write(dossier.scenario, row.secret, row.contributions, dossier.commits(0, row.commits), ending)


def pair_of(dossier: Dossier) -> Pair | None:
    """Most points over both games wins the pair, then fewest losses."""
    row = dossier.row
    if row.first_leg_id is None or row.ending == Ending.CLOSED:
        return None
    first_leg = dossier.session.exec(
        select(SeatRow).where(SeatRow.battle_id == row.first_leg_id).order_by(col(SeatRow.side).desc())
    ).all()
    if [seat.user_id for seat in first_leg] != [seat.user_id for seat in dossier.seats]:
        return None  # A substitute came in, or the first game is no longer kept.
    scores = tuple(
        Score(then.points + now.points, then.losses + now.losses)
        for then, now in zip(first_leg, dossier.seats, strict=True)
    )
    if scores[0] == scores[1]:
        return Pair(scores, None)
    return Pair(scores, max(SIDES, key=lambda side: (scores[side].points, -scores[side].losses)))
