"""One command or tap, with nothing of discord.py left in it."""

from dataclasses import dataclass

from bot.referee import Referee
from bot.referee.values import Caller


@dataclass(frozen=True)
class Visit:
    """What every reply is made from. Replies block, so they are made in a worker thread."""

    referee: Referee
    caller: Caller
    tapped: str = ""
    """The text of the message whose button was tapped."""
