"""The commands for whoever hosts the bot. Each imports only what it needs, since health runs often."""

from argparse import Namespace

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
    from bot.settings import BadSetting, Settings

    try:
        store.backup(Settings.load().database_url, arguments.file)
    except (BadSetting, store.StoreError) as error:
        raise Unusable(str(error)) from None
    print(f"Saved {arguments.file}. It holds hands and seeds, so keep it from the players.")
    return OK


def copy(arguments: Namespace) -> int:
    from bot import store

    try:
        rows = store.copy(arguments.source, arguments.target)
    except store.StoreError as error:
        raise Unusable(str(error)) from None
    print(f"Copied {rows:,} rows. Set DATABASE_URL to the new database before you start the bot again.")
    return OK
