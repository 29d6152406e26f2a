"""The course of a battle: it begins, orders move it on, and it ends. Each step owes its posts."""

from datetime import datetime, timedelta

from bot.match import Commit, Match
from bot.referee import queries, ratings
from bot.referee.dossier import Dossier, Timer, preferences_of
from bot.referee.post import Kind
from bot.referee.values import Ending, Status
from bot.store.database import locked
from bot.store.packing import pack
from bot.store.tables import SeatRow, UserRow
from engine.game import SIDES, Refusal, Side
from engine.rulesets import rule_set

LONGEST_AWAITED = timedelta(seconds=10)
"""After that, a computer's answer comes by its timer, and with a post."""


def begin(dossier: Dossier) -> None:
    """Deal, once both seats are taken and the seed has all its parts."""
    row = dossier.row
    dossier.clear_timers()
    dossier.match = Match.start(dossier.scenario, dossier.dice())
    for seat in dossier.seats:
        seat.active = True
        if seat.user_id:
            _give_standing_orders(dossier, seat)
    _keep_position(dossier)
    game = dossier.match.game
    row.status, row.turn = Status.PLAYING, game.turn
    if game.turn > 0:
        _keep_snapshot(dossier, turn=0)
    dossier.report(Kind.OPENING, ping=game.waiting_for())
    _open_turn(dossier)


def _give_standing_orders(dossier: Dossier, seat: SeatRow) -> None:
    """They go in as ordinary orders, so that the record holds them."""
    match, rules = dossier.match, dossier.row.rules
    user = dossier.session.get(UserRow, seat.user_id)
    remembered = user.standing_orders.get(rules, []) if user else []
    for order in [*remembered, *(rule_set(rules).live_orders if dossier.row.live else ())]:
        try:
            standing = match.game.is_standing(match.game.read(seat.side, order))
        except Refusal:  # It comes from another scenario, or another release.
            continue
        if standing and (commit := match.give(seat.side, order)):
            _keep_commit(dossier, commit)


def take(dossier: Dossier, seat: SeatRow, order: str, *, awaited: bool = False) -> Commit | None:
    """Give one order, and do all that follows from it. An answer that its asker has *awaited* needs no post.

    :raises Refusal: and then nothing has changed.
    """
    match = dossier.match
    standing = match.game.standing_orders(seat.side)
    commit = match.give(seat.side, order)
    seat.draft = list(match.drafts[seat.side])
    seat.revision += 1
    if commit:
        _keep_commit(dossier, commit)
        _keep_position(dossier)
        _remember(dossier, seat, standing)
        _move_on(dossier, seat, awaited)
    return commit


def _keep_commit(dossier: Dossier, commit: Commit) -> None:
    row = dossier.row
    row.commits += 1
    dossier.fresh.append(commit)
    told = {"side": commit.side, "orders": commit.orders, "events": dossier.pack_events(commit.events)}
    dossier.add(queries.ADD_COMMIT, {"number": row.commits, "turn": row.turn, **told})


def _keep_position(dossier: Dossier) -> None:
    match = dossier.match
    dossier.row.state, dossier.row.dice_used = pack(match.game.dump()), match.dice.used
    for seat in dossier.seats:
        seat.points, seat.losses = match.game.score(seat.side)


def _keep_snapshot(dossier: Dossier, turn: int) -> None:
    row = dossier.row
    dossier.add(
        queries.ADD_SNAPSHOT, {"turn": turn, "after": row.turn_began, "through": row.commits, "state": row.state}
    )


def _remember(dossier: Dossier, seat: SeatRow, before: list[str]) -> None:
    """Carry over only what the player changed, and not what a live pace or a substitute's seat set."""
    after = dossier.match.game.standing_orders(seat.side)
    if seat.user_id and after != before:
        user, rules = locked(dossier.session, UserRow, id=seat.user_id), dossier.row.rules
        changed = set(before) ^ set(after)
        kept = [order for order in user.standing_orders.get(rules, []) if order not in changed]
        user.standing_orders = user.standing_orders | {rules: kept + [o for o in after if o in changed]}


def _move_on(dossier: Dossier, actor: SeatRow, awaited: bool) -> None:
    game = dossier.match.game
    if outcome := game.outcome():
        finish(dossier, Ending.PLAYED, outcome.winner, outcome.reason)
    elif game.turn != dossier.row.turn:
        dossier.report(Kind.TURN, actor.side, ping=game.waiting_for())
        _close_turn(dossier, actor)
        _open_turn(dossier)
    elif changed := [seat for seat in dossier.seats if seat.waiting != (seat.side in game.waiting_for())]:
        called = _hand_over(dossier, actor, changed)
        if asked := asked_computer(dossier):
            set_thinking(dossier, asked, awaited=True)
        elif not awaited and (called or not actor.computer):  # That a computer has sealed is no news.
            dossier.report(Kind.WAITING, actor.side, ping=called)


def _close_turn(dossier: Dossier, actor: SeatRow) -> None:
    row = dossier.row
    _keep_snapshot(dossier, row.turn)
    movers = [seat for seat in dossier.seats if seat.last_turn == row.turn]
    for seat in movers:  # Nobody watches a simultaneous turn unfold.
        seat.news_from = row.turn if len(movers) > 1 else row.turn + 1
    row.turn, row.turn_began = dossier.match.game.turn, row.commits
    if row.offered_by != actor.side:  # To play on is to decline.
        row.offer = row.offered_by = None
    dossier.clear_timers()


def _open_turn(dossier: Dossier) -> None:
    waiting = dossier.match.game.waiting_for()
    for seat in dossier.seats:
        seat.revision += 1
        seat.focus, seat.waiting = "", seat.side in waiting
        if seat.waiting:
            seat.last_turn = dossier.row.turn
            start_clock(dossier, seat)


def _hand_over(dossier: Dossier, actor: SeatRow, changed: list[SeatRow]) -> list[Side]:
    """Within a turn. Say who is called on. A seat that is still deciding is untouched, so its buttons stay good."""
    called: list[Side] = []
    for seat in changed:
        seat.revision += 1
        seat.focus, seat.waiting = "", not seat.waiting
        dossier.clear_timers(seat.side)
        if seat.waiting and seat is actor:  # Unsealing buys no time.
            set_timers(dossier, seat)
        elif seat.waiting:
            called.append(seat.side)
            start_clock(dossier, seat)
    return called


def asked_computer(dossier: Dossier) -> SeatRow | None:
    """A computer that has a question to answer in its opponent's turn."""
    waiting = (seat for seat in dossier.seats if seat.computer and seat.waiting)
    return next((seat for seat in waiting if not dossier.match.game.is_turn_of(seat.side)), None)


def set_thinking(dossier: Dossier, seat: SeatRow, *, awaited: bool) -> None:
    """Renew a computer's timer. An *awaited* answer is first left to the call that waits for it."""
    dossier.clear_timers(seat.side, Timer.THINK)
    if seat.waiting:
        dossier.set_timer(Timer.THINK, seat.side, dossier.now + LONGEST_AWAITED * awaited)


def deadline_from_now(dossier: Dossier) -> datetime | None:
    hours = dossier.row.deadline_hours
    return dossier.now + timedelta(hours=hours) if hours else None


def start_clock(dossier: Dossier, seat: SeatRow) -> None:
    seat.waiting_since, seat.deadline_at = dossier.now, deadline_from_now(dossier)
    set_timers(dossier, seat)


def set_timers(dossier: Dossier, seat: SeatRow) -> None:
    if seat.computer:
        dossier.set_timer(Timer.THINK, seat.side, dossier.now)
        return
    set_reminder(dossier, seat)
    if seat.deadline_at:
        dossier.set_timer(Timer.DEADLINE, seat.side, seat.deadline_at)


def set_reminder(dossier: Dossier, seat: SeatRow) -> None:
    if hours := preferences_of(dossier.session, seat.user_id).reminder_hours:
        dossier.set_timer(Timer.REMIND, seat.side, dossier.now + timedelta(hours=hours))


def finish(dossier: Dossier, ending: Ending, winner: Side | None, reason: str) -> None:
    """End a game. It needs no state, so even an unreadable one can be ended."""
    row = dossier.row
    _end(dossier, Status.OVER, ending, reason)
    row.winner = winner
    # A game given up before both sides have had a turn says nothing of their skill.
    row.rated &= ending == Ending.PLAYED or (ending != Ending.CLOSED and row.turn > 2)
    if row.rated:
        ratings.settle(dossier)
    dossier.report(Kind.FINAL, ping=SIDES)


def cancel(dossier: Dossier, ending: Ending, reason: str) -> None:
    """End a challenge."""
    _end(dossier, Status.CANCELLED, ending, reason)
    tell = ending in (Ending.DECLINED, Ending.LAPSED)
    dossier.owe(Kind.CANCELLED, dossier.row.challenger, ping=[dossier.row.challenger] if tell else [])


def close(dossier: Dossier, reason: str) -> None:
    """End a challenge or a game with no result."""
    if dossier.row.status == Status.CHALLENGE:
        cancel(dossier, Ending.CLOSED, reason)
    else:
        finish(dossier, Ending.CLOSED, None, reason)


def resign(dossier: Dossier, seat: SeatRow) -> None:
    finish(dossier, Ending.RESIGNED, dossier.other(seat).side, f"{seat.name} resigned.")


def _end(dossier: Dossier, status: Status, ending: Ending, reason: str) -> None:
    row, limits = dossier.row, dossier.limits
    row.status, row.ending, row.reason, row.ended_at = status, ending, reason, dossier.now
    row.offer = row.offered_by = None
    for seat in dossier.seats:
        seat.revision += 1
        seat.active = seat.waiting = False
        seat.draft, seat.focus, seat.substitute_id = [], "", None
    dossier.clear_timers()
    days = limits.keep_finished_days if status == Status.OVER else limits.challenge_days
    dossier.set_timer(Timer.DISCARD, row.challenger, dossier.now + timedelta(days=days))
