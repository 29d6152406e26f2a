"""What players and moderators settle outside the rules: resigning, offers, deadlines and substitutes."""

from datetime import timedelta
from math import ceil

from bot.referee import flow
from bot.referee.dossier import Dossier, Timer
from bot.referee.lobby import require_deadline, require_room
from bot.referee.office import Desk
from bot.referee.post import Kind
from bot.referee.values import Battle, Caller, Ending, Offer, Status
from bot.store.tables import SeatRow
from engine.game import Refusal
from engine.spelling import counted

UNDER_WAY = (Status.PLAYING, Status.PAUSED)
OFFERED = {Offer.DRAW: Kind.DRAW_OFFERED, Offer.PAUSE: Kind.PAUSE_OFFERED}


class Conduct(Desk):
    """None of these calls reads a game's state, so all of them work on an unreadable one."""

    def resign(self, caller: Caller) -> Battle:
        with self.office.amend(caller) as dossier:
            flow.resign(dossier, _playing(dossier, caller))
            return dossier.facts()

    def close(self, caller: Caller) -> Battle:
        """A moderator ends a challenge or a game, with no result."""
        if not caller.moderator:
            raise Refusal("Only a moderator can close a battle. A player can resign, or offer a draw.")
        with self.office.amend(caller) as dossier:
            dossier.require(Status.CHALLENGE, *UNDER_WAY)
            flow.close(dossier, "A moderator closed it.")
            return dossier.facts()

    def offer(self, caller: Caller, offer: Offer) -> Battle:
        """Propose a draw or a pause, until the opponent ends a turn. To offer it back is to accept."""
        with self.office.amend(caller) as dossier:
            row, seat = dossier.row, _playing(dossier, caller)
            other = dossier.other(seat)
            if offer == Offer.PAUSE:
                dossier.require(Status.PLAYING)
            if other.computer and offer == Offer.DRAW:
                raise Refusal("The computer plays to the end. You can resign.")
            if (row.offer, row.offered_by) == (offer, seat.side):
                raise Refusal(f"You have already offered a {offer}, and {other.name} has yet to answer.")
            if row.offer != offer:
                self.office.spend(caller.user_id, "offers")
            if row.offer == offer or other.computer:
                _agree(dossier, seat, offer)
            else:
                row.offer, row.offered_by = offer, seat.side
                dossier.owe(OFFERED[offer], seat.side, ping=[other.side])
            return dossier.facts()

    def answer(self, caller: Caller, offer: Offer, accept: bool) -> Battle:
        """The answer names its offer, so that an old button cannot accept a newer one of another kind."""
        with self.office.amend(caller) as dossier:
            row, seat = dossier.row, _playing(dossier, caller)
            if row.offer != offer:
                raise Refusal(f"No offer of a {offer} is open.")
            if row.offered_by == seat.side:
                raise Refusal("That is your own offer, for your opponent to answer.")
            if accept:
                _agree(dossier, seat, offer)
            else:
                row.offer = row.offered_by = None
                dossier.owe(Kind.OFFER_DECLINED, seat.side)
            return dossier.facts()

    def resume(self, caller: Caller) -> Battle:
        """Either player may, so that a pause cannot be held for ever. Deadlines start afresh."""
        with self.office.amend(caller) as dossier:
            seat = _playing(dossier, caller)
            dossier.require(Status.PAUSED)
            dossier.row.status = Status.PLAYING
            for each in dossier.seats:
                if each.waiting:
                    flow.start_clock(dossier, each)
                else:
                    each.deadline_at = flow.deadline_from_now(dossier)
            dossier.owe(Kind.RESUMED, seat.side, ping=[dossier.other(seat).side])
            return dossier.facts()

    def claim(self, caller: Caller) -> Battle:
        """Win, because the opponent has missed the deadline."""
        with self.office.amend(caller) as dossier:
            late = _on_the_clock(dossier, caller)
            if dossier.other(late).waiting:
                raise Refusal("The battle is waiting for you too. Give your own orders first.")
            if late.deadline_at and late.deadline_at > dossier.now:
                raise Refusal(f"{late.name} has {_time_left(late.deadline_at - dossier.now)} left.")
            flow.finish(dossier, Ending.CLAIMED, 1 - late.side, f"{late.name} missed the deadline.")
            return dossier.facts()

    def extend(self, caller: Caller, hours: int | None = None) -> Battle:
        """Move the opponent's deadline to *hours* from now, or to a whole turn's time from now."""
        require_deadline(hours)
        with self.office.amend(caller) as dossier:
            late = _on_the_clock(dossier, caller)
            until = dossier.now + timedelta(hours=hours or dossier.row.deadline_hours or 0)
            if late.deadline_at and until < late.deadline_at + timedelta(minutes=1):  # Or a doubled tap.
                raise Refusal(f"{late.name} already has {_time_left(late.deadline_at - dossier.now)} left.")
            self.office.spend(caller.user_id, "offers")
            late.deadline_at = until
            dossier.clear_timers(late.side, Timer.DEADLINE)
            dossier.set_timer(Timer.DEADLINE, late.side, until)
            dossier.owe(Kind.EXTENDED, late.side, ping=[late.side])
            return dossier.facts()

    def offer_seat(self, caller: Caller, user_id: int | None) -> Battle:
        """Ask somebody to take the caller's seat over, or with None take the request back."""
        with self.office.amend(caller) as dossier:
            seat = _playing(dossier, caller)
            if user_id is not None:
                if any(each.user_id == user_id for each in dossier.seats):
                    raise Refusal("A substitute must be somebody who is not playing in this battle.")
                if any(each.substitute_id == user_id for each in dossier.seats):
                    raise Refusal("That person has already been asked, and has yet to answer.")
                self.office.spend(caller.user_id, "offers")
                dossier.owe(Kind.SEAT_OFFERED, seat.side)
            seat.substitute_id = user_id
            return dossier.facts()

    def answer_seat(self, caller: Caller, accept: bool) -> Battle:
        """A substitute takes the hand, the draft and the standing orders, and the game is not rated."""
        with self.office.amend(caller) as dossier:
            dossier.require(*UNDER_WAY)
            seat = next((each for each in dossier.seats if each.substitute_id == caller.user_id), None)
            if seat is None:
                raise Refusal("No seat in this battle is on offer to you.")
            seat.substitute_id = None
            if accept:
                require_room(dossier.session, caller.user_id, dossier.limits.games_per_user)
                _substitute(dossier, seat, caller.user_id)
            else:
                dossier.owe(Kind.SEAT_DECLINED, seat.side, ping=[seat.side])
            return dossier.facts()


def _playing(dossier: Dossier, caller: Caller) -> SeatRow:
    seat = dossier.seat_of(caller)
    dossier.require(*UNDER_WAY)
    return seat


def _agree(dossier: Dossier, seat: SeatRow, offer: Offer) -> None:
    row = dossier.row
    if offer == Offer.DRAW:
        flow.finish(dossier, Ending.AGREED, None, "The players agreed a draw.")
    else:
        row.status, row.offer, row.offered_by = Status.PAUSED, None, None
        dossier.clear_timers()
        dossier.owe(Kind.PAUSED, seat.side)


def _time_left(left: timedelta) -> str:
    """A span, since the reader's time zone is not known."""
    hours, minutes = divmod(ceil(left / timedelta(minutes=1)), 60)
    return " and ".join(counted(count, unit) for count, unit in ((hours, "hour"), (minutes, "minute")) if count)


def _on_the_clock(dossier: Dossier, caller: Caller) -> SeatRow:
    """The caller's opponent, if a deadline runs against them."""
    late = dossier.other(dossier.seat_of(caller))
    dossier.require(Status.PLAYING)
    if not dossier.row.deadline_hours:
        raise Refusal("This battle has no deadline.")
    if not late.waiting:
        raise Refusal(f"The battle is not waiting for {late.name}.")
    return late


def _substitute(dossier: Dossier, seat: SeatRow, user_id: int) -> None:
    row = dossier.row
    seat.user_id, seat.focus, seat.revision = user_id, "", seat.revision + 1
    row.rated, row.offer, row.offered_by = False, None, None
    if seat.waiting and row.status == Status.PLAYING:  # The deadline stands, unless the opponent extends it.
        dossier.clear_timers(seat.side, Timer.REMIND)
        flow.set_reminder(dossier, seat)
    dossier.owe(Kind.SEAT_TAKEN, seat.side)
