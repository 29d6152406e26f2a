"""Opening a database, and its transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from pathlib import Path
from threading import Lock
from typing import Any, Self, TypeVar, cast

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError
from sqlmodel import Session

from bot.store.errors import StoreError, explained
from bot.store.fetching import give_back
from bot.store.migrate import migrate
from bot.store.tables import Row

R = TypeVar("R", bound=Row)

EXPECTED = "DATABASE_URL must look like sqlite:///hexarch.db or postgresql://user:password@host/name."


def parse_url(text: str) -> URL:
    try:
        url = make_url(text.strip())
    except (ArgumentError, ValueError):
        raise StoreError(EXPECTED) from None  # The text may hold a password.
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database and url.database != ":memory:":
        return url.set(drivername="sqlite", database=str(Path(url.database).expanduser()))
    raise StoreError(EXPECTED)


def sqlite_file(url: URL) -> Path | None:
    return Path(url.database) if url.drivername == "sqlite" and url.database else None


def create_private(path: Path) -> None:
    """Make an empty file that only its owner can read, since it will hold hands and seeds."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600, exist_ok=False)
    except OSError as error:
        raise StoreError(f"Cannot create {path}: {error.strerror}.") from None


class Database:
    """Short synchronous transactions, from any thread. Every failure is a :class:`StoreError`."""

    def __init__(self, url: str) -> None:
        """Reach a database as it is. :meth:`open` also brings it up to date."""
        self.url = parse_url(url)
        self.file = sqlite_file(self.url)
        self.engine = _sqlite_engine(self.url) if self.file else _postgresql_engine(self.url)
        # SQLite's own wait for the write lock sleeps, and is not fair.
        self._turnstile: AbstractContextManager[Any] = Lock() if self.file else nullcontext()

    @classmethod
    def open(cls, url: str) -> Self:
        """Open a database, creating or migrating it first. One from a newer release is left untouched."""
        database = cls(url)
        if database.file and not database.file.exists():
            create_private(database.file)
        try:
            with explained():
                with database.begin(writing=True) as connection:
                    migrate(connection)
                if database.file:
                    with closing(database.engine.raw_connection()) as raw:
                        raw.cursor().execute("PRAGMA journal_mode = WAL")
        except StoreError:
            database.close()
            raise
        return database

    @contextmanager
    def begin(self, *, writing: bool = False) -> Iterator[Connection]:
        """A transaction with no session, whose failures are the driver's own."""
        with self.engine.connect() as connection:
            if not (self.file or writing):
                connection.execution_options(isolation_level="REPEATABLE READ")
            connection.begin()
            if self.file:  # Not in a listener: to have one at all slows every statement.
                driver = cast(sqlite3.Connection, connection.connection.dbapi_connection)
                driver.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            yield connection
            if writing:
                connection.commit()

    @contextmanager
    def read(self) -> Iterator[Session]:
        """A consistent snapshot, which blocks nobody."""
        with explained(), self.begin() as connection, Session(connection) as session:
            yield session

    @contextmanager
    def write(self) -> Iterator[Session]:
        """A transaction that is on disk when the block ends, or undone if the block raises."""
        with (
            self._turnstile,
            explained(),
            self.begin(writing=True) as connection,
            Session(connection, expire_on_commit=False) as session,
        ):
            yield session
            give_back(session)
            session.commit()

    def close(self) -> None:
        self.engine.dispose()


def locked(session: Session, table: type[R], **key: Any) -> R:
    """The row with this key, locked until the transaction ends, and made first if there is none."""
    dialect = sqlite if session.get_bind().dialect.name == "sqlite" else postgresql
    session.exec(dialect.insert(table).values(table(**key).model_dump()).on_conflict_do_nothing())
    return session.get_one(table, key, with_for_update=True, populate_existing=True)


def _sqlite_engine(url: URL) -> Engine:
    # The connection used last has its statements prepared and its pages read.
    engine = create_engine(url, hide_parameters=True, pool_size=8, max_overflow=32, pool_use_lifo=True)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        connection.isolation_level = None  # The driver would begin only at the first write.
        for pragma in ("busy_timeout = 10000", "foreign_keys = ON", "synchronous = FULL", "secure_delete = ON"):
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _postgresql_engine(url: URL) -> Engine:
    try:
        return create_engine(url, hide_parameters=True, pool_pre_ping=True, connect_args={"connect_timeout": 10})
    except ImportError:
        raise StoreError("PostgreSQL needs the optional extra: install hexarch[postgres].") from None
