"""Every test here gets a database of its own."""

from tests.bot.referee.club import club
from tests.bot.store.databases import url

__all__ = ["club", "url"]
