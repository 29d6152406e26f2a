"""Elo ratings, kept for each server."""

from bot.referee.dossier import Dossier
from bot.store.database import locked
from bot.store.tables import RatingRow

K = 32


def expected(rating: float, opposed: float) -> float:
    """The share of the point that a player is expected to take.

    >>> round(expected(1900, 1500), 2)
    0.91
    """
    return 1 / (1 + 10 ** ((opposed - rating) / 400))


def settle(dossier: Dossier) -> None:
    """Count a finished game."""
    session, battle = dossier.session, dossier.row
    seats = sorted(dossier.seats, key=lambda seat: seat.user_id or 0)  # One order of locks, so no deadlock.
    rows = [locked(session, RatingRow, guild_id=battle.guild_id, user_id=seat.user_id) for seat in seats]
    opposed = [row.rating for row in reversed(rows)]
    for seat, row, rating in zip(seats, rows, opposed, strict=True):
        if battle.winner is None:
            row.draws, taken = row.draws + 1, 0.5
        elif battle.winner == seat.side:
            row.wins, taken = row.wins + 1, 1
        else:
            row.losses, taken = row.losses + 1, 0
        seat.rating_change = K * (taken - expected(row.rating, rating))
        row.rating += seat.rating_change
