"""Bringing a database's tables up to date."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, text

from bot.store.errors import StoreError

MIGRATION_LOCK = int.from_bytes(b"hexarch")


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    return config


def is_current(connection: Connection) -> bool:
    """Whether the tables are this release's, and not an older one's.

    :raises StoreError: when they are a newer one's.
    """
    scripts = ScriptDirectory.from_config(alembic_config(connection))
    found = MigrationContext.configure(connection).get_current_revision()
    if found and found not in {script.revision for script in scripts.walk_revisions()}:
        raise StoreError(
            f"The database has format {found}, from a newer Hexarch; this one reads up to "
            f"{scripts.get_current_head()}. Upgrade Hexarch, or restore a backup. Nothing was changed."
        )
    return found == scripts.get_current_head()


def migrate(connection: Connection) -> None:
    """Run every missing migration in the caller's transaction, so that all happen or none."""
    if connection.dialect.name == "postgresql":  # Several processes may start at once.
        connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": MIGRATION_LOCK})
    if not is_current(connection):
        command.upgrade(alembic_config(connection), "head")
