"""Backing a database up, and moving it to another."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL, Connection, inspect, select

from bot.store.database import Database, create_private
from bot.store.errors import StoreError, explained
from bot.store.migrate import is_current
from bot.store.tables import BattleRow, Row


def backup(url: str, path: Path | str) -> None:
    """Copy a database as of one instant to a new SQLite file, while the bot goes on using it.

    :raises StoreError: and then no file has been left behind.
    """
    path = Path(path)
    if path.exists():
        raise StoreError(f"{path} already exists. A backup never replaces a file.")
    try:
        with _source(url) as source, TemporaryDirectory(dir=path.parent, prefix=".hexarch-") as folder:
            partial = Path(folder, "backup.db")
            create_private(partial)
            if source.dialect.name != "sqlite":
                copy(url, URL.create("sqlite", database=str(partial)).render_as_string())
            with closing(sqlite3.connect(partial)) as target:
                if isinstance(live := source.connection.driver_connection, sqlite3.Connection):
                    live.backup(target)
                target.execute("PRAGMA journal_mode = DELETE")  # One file, even on a read-only disk.
            partial.rename(path)
    except OSError as error:
        raise StoreError(f"Cannot write {path}: {error.strerror}.") from None


def copy(from_url: str, to_url: str) -> int:
    """Copy everything into an empty database of either kind, all or nothing. Return the number of rows."""
    tables, rows = Row.metadata.sorted_tables, 0
    with _source(from_url) as source:
        if not is_current(source):
            raise StoreError("The database to copy is from an older release. Start the bot on it once first.")
        with closing(Database.open(to_url)) as database, database.begin(writing=True) as target:
            if any(target.execute(select(table).limit(1)).first() for table in tables):
                raise StoreError("The database to copy into is not empty. Nothing was changed.")
            for table in tables:
                found = source.execute(select(table).execution_options(yield_per=500))
                for batch in found.mappings().partitions():
                    target.execute(table.insert(), [dict(row) for row in batch])
                    rows += len(batch)
    return rows


@contextmanager
def _source(url: str) -> Iterator[Connection]:
    with closing(Database(url)) as database:
        if database.file and not database.file.is_file():
            raise StoreError(f"There is no database at {database.file}.")
        with explained(), database.begin() as connection:
            if not inspect(connection).has_table(str(BattleRow.__tablename__)):
                raise StoreError("That is not a Hexarch database.")
            yield connection
