"""Where battles are kept: SQLite by default, or PostgreSQL."""

from bot.store.database import Database
from bot.store.errors import Conflict, StoreError
from bot.store.transfer import backup, copy

__all__ = ["Conflict", "Database", "StoreError", "backup", "copy"]
