"""``hexarch serve``, with discord.py pointed at a port on loopback: ``python -m benchmarks.loopback.launch PORT``."""

import sys
from typing import Any

LOOPBACK = "127.0.0.1"
LOOK_UPS = ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr")
CONNECTIONS = ("socket.connect", "socket.sendto")


def stay_on_loopback(event: str, arguments: tuple[Any, ...]) -> None:
    """An audit hook, so that no mistake here can make the bot call the real Discord."""
    if event in LOOK_UPS:
        host = arguments[0]
    elif event in CONNECTIONS:
        host = arguments[1][0]
    else:
        return
    if host != LOOPBACK:
        raise PermissionError(f"Only {LOOPBACK} may be reached from here.")


def main(port: int) -> int:
    import discord
    from yarl import URL

    from bot import cli

    discord.http.Route.BASE = f"http://{LOOPBACK}:{port}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = URL(f"ws://{LOOPBACK}:{port}/gateway")
    return cli.main(["serve"])


if __name__ in ("__main__", "__mp_main__"):  # The second is a computer player's process.
    sys.addaudithook(stay_on_loopback)
if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1])))
