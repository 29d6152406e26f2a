"""What can go wrong with a database, in words that hold none of its contents."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import DBAPIError, IntegrityError, SQLAlchemyError

DISK_FULL = ("SQLITE_FULL", "53100")


class StoreError(Exception):
    """The database cannot be used. The text names the cause, and is safe to log."""


class Conflict(StoreError):
    """A write broke a constraint."""


class DiskFull(StoreError):
    pass


@contextmanager
def explained() -> Iterator[None]:
    """Replace a driver's errors, whose text can quote a row and so a hand, with our own."""
    try:
        yield
    except IntegrityError:
        raise Conflict("The database refused a write that conflicts with what it holds.") from None
    except DBAPIError as error:
        raise _explain(error.orig) from None
    except (SQLAlchemyError, sqlite3.Error) as error:
        raise _explain(error) from None


def _explain(error: BaseException | None) -> StoreError:
    code = getattr(error, "sqlite_errorname", None) or getattr(error, "sqlstate", None)
    if code in DISK_FULL:
        return DiskFull("The database's disk is full.")
    # SQLite never quotes values, and neither does PostgreSQL's client when it cannot reach the server.
    if isinstance(error, sqlite3.Error) or (code is None and type(error).__name__ == "OperationalError"):
        return StoreError(f"The database cannot be used: {str(error).strip().splitlines()[0]}")
    return StoreError(f"The database cannot be used: {type(error).__name__} {code or ''}".strip())
