"""Challenges: making them, answering them, and the return game."""

from datetime import timedelta
from hashlib import sha256

from sqlmodel import Session, col, func, select

from bot.referee import flow
from bot.referee.dossier import STATE_FORMAT, Dossier, Timer
from bot.referee.library import resolve
from bot.referee.office import Desk
from bot.referee.post import Kind
from bot.referee.values import Battle, Caller, Ending, Status, Terms
from bot.store.database import locked
from bot.store.packing import pack
from bot.store.tables import BattleRow, ScenarioRow, SeatRow, ServerRow
from engine.game import SIDES, Refusal, Side
from engine.players import LEVELS
from engine.scenario import Scenario
from engine.spelling import listed, quoted, slug

MAX_DEADLINE_HOURS = 30 * 24


def require_deadline(hours: int | None) -> None:
    if hours is not None and not 1 <= hours <= MAX_DEADLINE_HOURS:
        raise Refusal(f"A deadline is from 1 to {MAX_DEADLINE_HOURS} hours.")


def require_room(session: Session, user_id: int, limit: int) -> None:
    games = select(func.count()).where(col(SeatRow.user_id) == user_id, col(SeatRow.active))
    if session.exec(games).one() >= limit:
        raise Refusal(f"You have reached the limit on unfinished battles, which is {limit}. End one first.")


class Lobby(Desk):
    def check(self, caller: Caller, terms: Terms) -> Scenario:
        """Refuse all that :meth:`challenge` would, short of a busy channel. Ask before opening a thread."""
        with self.office.read() as session:
            scenario, _ = self._read_terms(session, caller, terms)
            self._require_room(session, caller)
            return scenario

    def challenge(self, caller: Caller, terms: Terms) -> Battle:
        """Open a battle in the caller's channel. A computer accepts at once."""
        with self.office.read() as session:  # Parsing is slow, so it holds no lock.
            scenario, side = self._read_terms(session, caller, terms)
        with self.office.write() as session:
            return self._open(session, caller, terms, scenario, side).facts()

    def rematch(self, caller: Caller) -> Battle:
        """Challenge the same opponent to the same battle, with the sides swapped."""
        with self.office.amend(caller) as last:
            row, seat = last.row, last.seat_of(caller)
            last.require(Status.OVER)
            other = last.other(seat)
            if not (other.user_id or other.computer):
                raise Refusal("Your opponent is no longer known to the bot.")
            terms = Terms(
                scenario=row.scenario_id,
                side=other.name,
                opponent_id=other.user_id,
                computer=other.computer,
                options=row.options,
                live=row.live,
                deadline_hours=row.deadline_hours,
                rated=row.rated_by_terms,
            )
            dossier = self._open(last.session, caller, terms, last.scenario, other.side)
            if row.first_leg_id is None and row.ending != Ending.CLOSED:  # A third game begins a new pair.
                dossier.row.first_leg_id = row.id
            return dossier.facts()

    def accept(self, caller: Caller) -> Battle:
        """Take the other side of a challenge, and begin."""
        with self.office.amend(caller) as dossier:
            seat = _challenged_seat(dossier, caller)
            require_room(dossier.session, caller.user_id, dossier.limits.games_per_user)
            seat.user_id = caller.user_id
            dossier.row.contributions = [*dossier.row.contributions, str(caller.interaction_id)]
            flow.begin(dossier)
            return dossier.facts()

    def decline(self, caller: Caller) -> Battle:
        with self.office.amend(caller) as dossier:
            if _challenged_seat(dossier, caller).user_id is None:
                raise Refusal("This challenge is open to anybody, so there is no need to decline it.")
            flow.cancel(dossier, Ending.DECLINED, "The challenge was declined.")
            return dossier.facts()

    def withdraw(self, caller: Caller) -> Battle:
        with self.office.amend(caller) as dossier:
            dossier.require(Status.CHALLENGE)
            if dossier.seats[dossier.row.challenger].user_id != caller.user_id:
                raise Refusal("Only the challenger can withdraw a challenge.")
            flow.cancel(dossier, Ending.WITHDRAWN, "The challenge was withdrawn.")
            return dossier.facts()

    def _read_terms(self, session: Session, caller: Caller, terms: Terms) -> tuple[Scenario, Side]:
        if terms.opponent_id == caller.user_id:
            raise Refusal("You cannot challenge yourself. To play alone, choose a computer opponent.")
        if terms.computer is not None and terms.opponent_id is not None:
            raise Refusal("Choose an opponent or a computer, not both.")
        if terms.computer is not None and terms.computer not in LEVELS:
            raise Refusal(f"The computer plays at {listed(LEVELS, 'or')}, not {quoted(terms.computer)}.")
        require_deadline(terms.deadline_hours)
        scenario = resolve(session, caller.guild_id, terms.scenario, terms.options)
        if (side := scenario.side_named(terms.side)) is not None:
            return scenario, side
        if slug(terms.side) == "random":
            return scenario, self.office.chance.choice(SIDES)
        choices = listed([*map(scenario.side_name, SIDES), "random"], "or")
        raise Refusal(f"{quoted(terms.side)} is not a side in {scenario.title}. Choose {choices}.")

    def _require_room(self, session: Session, caller: Caller) -> None:
        limits = self.office.limits
        require_room(session, caller.user_id, limits.games_per_user)
        games = select(func.count()).where(
            col(BattleRow.guild_id) == caller.guild_id, col(BattleRow.ended_at).is_(None)
        )
        if session.exec(games).one() >= limits.games_per_server:
            raise Refusal(
                f"This server has reached its limit on unfinished battles, which is {limits.games_per_server}."
            )

    def _open(self, session: Session, caller: Caller, terms: Terms, scenario: Scenario, side: Side) -> Dossier:
        locked(session, ServerRow, id=caller.guild_id).left_at = None  # One challenge at a time.
        ordinal = _next_ordinal(session, caller)
        self._require_room(session, caller)
        self.office.spend(caller.user_id, "computer_games" if terms.computer else "challenges")
        stored, rated = pack(scenario.dump()), terms.rated and not terms.computer
        row = BattleRow(
            id=self.office.chance.getrandbits(62),
            guild_id=caller.guild_id,
            channel_id=caller.channel_id,
            parent_id=caller.parent_id,
            ordinal=ordinal,
            status=Status.CHALLENGE,
            created_at=self.office.clock(),
            scenario_id=slug(terms.scenario),
            scenario_hash=sha256(stored).hexdigest(),
            title=scenario.title,
            rules=scenario.rules,
            options=list(dict.fromkeys(map(slug, terms.options))),
            live=terms.live,
            deadline_hours=None if terms.computer else terms.deadline_hours,
            rated=rated,
            rated_by_terms=rated,
            challenger=side,
            secret=self.office.chance.randbytes(32).hex(),
            contributions=[str(caller.interaction_id)],
            state_format=STATE_FORMAT,
        )
        session.add(row)
        session.flush()
        seats = [SeatRow(battle_id=row.id, side=each, name=scenario.side_name(each)) for each in SIDES]
        seats[side].user_id, seats[side].active = caller.user_id, True
        seats[1 - side].user_id, seats[1 - side].computer = terms.opponent_id, terms.computer
        session.add_all([*seats, ScenarioRow(battle_id=row.id, data=stored)])
        dossier = self.office.dossier(session, row)
        if terms.computer:
            flow.begin(dossier)
        else:
            dossier.owe(Kind.CHALLENGE, side, ping=[1 - side])
            dossier.set_timer(Timer.LAPSE, side, dossier.now + timedelta(days=dossier.limits.challenge_days))
        return dossier


def _next_ordinal(session: Session, caller: Caller) -> int:
    latest = session.exec(
        select(BattleRow.ordinal, BattleRow.ended_at)
        .where(BattleRow.guild_id == caller.guild_id, BattleRow.channel_id == caller.channel_id)
        .order_by(col(BattleRow.ordinal).desc())
        .limit(1)
    ).first()
    if latest and latest[1] is None:
        raise Refusal("This channel already has a battle or a challenge. Use another channel, or a thread.")
    return latest[0] + 1 if latest else 1


def _challenged_seat(dossier: Dossier, caller: Caller) -> SeatRow:
    dossier.require(Status.CHALLENGE)
    challenger = dossier.seats[dossier.row.challenger]
    seat = dossier.other(challenger)
    if challenger.user_id == caller.user_id:
        raise Refusal("This is your own challenge. You can withdraw it.")
    if seat.user_id not in (None, caller.user_id):
        raise Refusal("This challenge is for somebody else.")
    return seat
