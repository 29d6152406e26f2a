"""The commands for whoever hosts the bot. Each imports only what it needs, since health runs often."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from bot.cli.console import OK, REFUSED, Unusable


def serve(arguments: Namespace) -> int:
    from bot.discord.serve import serve

    return serve()


def health(arguments: Namespace) -> int:
    from bot.health import is_healthy

    healthy = is_healthy()
    print("The bot is connected." if healthy else "No bot is connected from here.")
    return OK if healthy else REFUSED


def backup(arguments: Namespace) -> int:
    from bot import store

    with _database_url() as url:
        store.backup(url, arguments.file)
    print(f"Saved {arguments.file}. It holds hands and seeds, so keep it from the players.")
    return OK


def copy_database(arguments: Namespace) -> int:
    from bot import store

    with _database_url() as url:
        rows = store.copy(url, arguments.url)
    print(f"Copied {rows:,} rows. Set DATABASE_URL to the new database before you start the bot again.")
    return OK


@contextmanager
def _database_url() -> Iterator[str]:
    from bot.settings import BadSetting, Settings
    from bot.store import StoreError

    try:
        yield Settings.load().database_url
    except (BadSetting, StoreError) as error:
        raise Unusable(str(error)) from None
