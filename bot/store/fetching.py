"""Three ways to fetch whole rows. The session's own costs a tap more than the rules do, so taps use the others."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any, NamedTuple, NoReturn, TypeAlias, TypeVar, cast

from sqlalchemy import Table, Update, bindparam, update
from sqlmodel import Session
from sqlmodel.sql.expression import SelectOfScalar

from bot.store.tables import Row

R = TypeVar("R", bound=Row)
Fetch: TypeAlias = Callable[[Session, SelectOfScalar[Any], Mapping[str, Any]], list[Any]]


class _Copy:
    """A row's values. Like a row, it shows none of them in a log."""

    def __init__(self, values: Iterable[tuple[str, Any]]) -> None:
        vars(self).update(values)


class _Fixed(_Copy):
    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("This row was fetched only to be read.")


class _Loan(NamedTuple):
    query: SelectOfScalar[Any]
    row: _Copy
    before: dict[str, Any]


def watch(session: Session, query: SelectOfScalar[R], values: Mapping[str, Any]) -> list[R]:
    """Rows that the session watches, so that later queries see their changes."""
    return list(session.exec(query, params=values))


def peek(session: Session, query: SelectOfScalar[R], values: Mapping[str, Any]) -> list[R]:
    """Rows only to be read."""
    return cast(list[R], _copies(_Fixed, session, query, values))


def borrow(session: Session, query: SelectOfScalar[R], values: Mapping[str, Any]) -> list[R]:
    """Rows whose changes are written only as the transaction ends. The query must be one that is built once."""
    rows = _copies(_Copy, session, query, values)
    session.info.setdefault(_Loan, []).extend(_Loan(query, row, vars(row).copy()) for row in rows)
    return cast(list[R], rows)


def give_back(session: Session) -> None:
    """Write what was assigned to the borrowed rows."""
    for query, row, before in session.info.pop(_Loan, ()):
        if changes := {name: value for name, value in vars(row).items() if value != before[name]}:
            statement, key = _update_for(query)
            session.connection().execute(statement, changes | {f"old_{name}": before[name] for name in key})


def _copies(kind: type[_Copy], session: Session, query: SelectOfScalar[R], values: Mapping[str, Any]) -> list[_Copy]:
    found = session.connection().execute(query, values)
    names = tuple(found.keys())
    return [kind(zip(names, row, strict=True)) for row in found.all()]


@cache
def _update_for(query: SelectOfScalar[Any]) -> tuple[Update, list[str]]:
    """The statement that changes one of a query's rows, and the columns that name the row."""
    (table,) = cast(list[Table], query.get_final_froms())
    key = table.primary_key.columns
    return update(table).where(*(column == bindparam(f"old_{column.name}") for column in key)), key.keys()
