"""Phrases about a battle that several messages share."""

from datetime import datetime

from bot.discord.messages import Key, mention
from bot.referee.values import Battle, Commander, Ending, Status
from engine.game import SIDES, Side
from engine.spelling import counted, listed, title
from renders.markdown import escape
from renders.presenter import presenter


def when(moment: datetime) -> str:
    """A time that each reader sees as "in 3 hours" or "2 days ago"."""
    return f"<t:{int(moment.timestamp())}:R>"


def span(hours: int) -> str:
    return counted(hours // 24, "day") if hours % 24 == 0 else counted(hours, "hour")


def player(commander: Commander, absent: str = "a former player") -> str:
    if commander.computer:
        return f"the {commander.computer} computer"
    return mention(commander.user_id) if commander.user_id else absent


def army(battle: Battle, side: Side) -> str:
    return f"**{escape(battle.commanders[side].name)}**"


def armies(battle: Battle, sides: tuple[Side, ...]) -> str:
    return listed(army(battle, side) for side in sides)


def line_up(battle: Battle) -> str:
    absent = "an empty seat" if battle.status in (Status.CHALLENGE, Status.CANCELLED) else "a former player"
    return " against ".join(f"{army(battle, side)} ({player(battle.commanders[side], absent)})" for side in SIDES)


def terms(battle: Battle) -> str:
    said = [escape(title(option)) for option in battle.options]
    said += ["Rated" if battle.rated else "Not rated", "Live pace" if battle.live else ""]
    said += [f"{span(battle.deadline_hours)} a turn" if battle.deadline_hours else "No deadline"]
    return " · ".join(filter(None, said))


def score(battle: Battle) -> str:
    bottom, top = battle.commanders
    return f"{escape(bottom.name)} {bottom.score.points} – {top.score.points} {escape(top.name)}"


def result(battle: Battle) -> str:
    undecided = "A draw. " if battle.ending == Ending.PLAYED else ""
    verdict = undecided if battle.winner is None else f"🏆 {army(battle, battle.winner)} wins. "
    return verdict + escape(battle.reason)


def state(battle: Battle) -> str:
    """Where a battle stands, in a line."""
    match battle.status:
        case Status.CHALLENGE:
            return "The challenge waits for an answer."
        case Status.PAUSED:
            return f"Paused on turn {battle.turn}. Either player can go on with /battle resume."
        case Status.PLAYING:
            turn = f"Turn {battle.turn}" if battle.turn else "Setting up"
            return f"{turn} · {score(battle)} · waiting for {armies(battle, battle.waiting_for)}"
    return result(battle)


def link(battle: Battle) -> str:
    """To the battle's last post. Unlike a channel mention, it also reaches an archived thread."""
    place = f"https://discord.com/channels/{battle.guild_id}/{battle.channel_id}"
    return f"[{escape(battle.title)}]({place}/{battle.message_id})" if battle.message_id else f"<#{battle.channel_id}>"


def turn_keys(battle: Battle, first: str = "Take turn") -> list[Key]:
    hand = [Key("My hand", "hand", battle.id)] * presenter(battle.rules).deals_cards
    return [Key(first, "open", battle.id, style="primary"), *hand, Key("Map", "map", battle.id)]


def ending_keys(battle: Battle) -> list[Key]:
    rematch = Key("Rematch", "rematch", battle.id, style="primary")
    return [rematch, Key("Replay", "replay", battle.id), Key("Log", "log", battle.id)]
