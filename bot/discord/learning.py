"""Help, the rules and the odds."""

from contextlib import suppress
from functools import cache
from typing import Any

from bot.discord import shelf
from bot.discord.messages import Key, Message
from bot.discord.visit import Visit
from engine import rulesets
from engine.game import Game, Refusal, Side
from engine.scenario import Scenario
from engine.spelling import slug
from renders.lookup import look_up
from renders.markdown import escape
from renders.presenter import Completion, Topic, presenter

START = (
    "**To learn:** `/battle new scenario:lechaeum side:Athens computer:easy` is a short first battle. "
    "`/battle new` also challenges a friend, or anybody."
)
COMMANDS = (
    "## Commands",
    "**Battles** `/battle new` `join` `decline` `status` `list` `resign` `rematch` `follow`",
    "**Your turn, by typing** `/hand` `/play` `/order` `/move` `/attack` `/end` `/undo` `/orders` `/doctrine`",
    "-# `/orders` takes a whole turn as text, with semicolons between the orders.",
    "**Long games** `/battle pause` `resume` `draw` `extend` `claim` `substitute` `close`",
    "**Watching** `/map` `/log` `/replay` `/ratings` `/record`",
    "**Learning** `/rules` `/odds`",
    "**Your own battles** `/scenario list` `show` `upload` `download` `remove` `uploaders`",
    "**You** `/settings` for reminders and maps; `/forget-me` erases what the bot knows of you",
    "-# `/turn` opens your panel. If the buttons in an old thread do nothing, type anything to wake the thread.",
)


def _scenario(visit: Visit) -> Scenario | None:
    with suppress(Refusal):
        return visit.referee.history.scenario(visit.caller)
    return None


def help_(visit: Visit, page: str = "") -> Message:
    """A first turn in one screen: this channel's rule set, unless another page is asked for."""
    if not page:
        page = scenario.rules if (scenario := _scenario(visit)) else rulesets.NAMES[0]
    pages = {name: presenter(name).title for name in rulesets.NAMES} | {"commands": "All commands"}
    keys = [Key(label, "help", detail=name) for name, label in pages.items() if name != page]
    if page in rulesets.NAMES:
        return Message(presenter(page).first_turn(), foot=START, rows=[keys])
    return Message(body=COMMANDS, rows=[keys])


def briefing(visit: Visit) -> Message:
    return shelf.shown(visit.referee.history.scenario(visit.caller))


@cache
def _general_topics() -> list[Topic]:
    """Every rule set's. A name that two of them use is told apart."""
    topics: dict[str, Topic] = {}
    for rules in rulesets.NAMES:
        for name, text in presenter(rules).topics(None):
            topic = Topic(f"{name} ({presenter(rules).title.lower()})" if slug(name) in topics else name, text)
            topics[slug(topic.name)] = topic
    return list(topics.values())


def _topics(visit: Visit) -> list[Topic]:
    scenario = _scenario(visit)
    return presenter(scenario.rules).topics(scenario) if scenario else _general_topics()


def topic_names(visit: Visit) -> list[Completion]:
    return [Completion(topic.name, topic.name) for topic in _topics(visit)]


def rules(visit: Visit, wanted: str | None) -> Message:
    if wanted:
        topic = look_up(wanted, _topics(visit), _general_topics())
        return Message(f"### {escape(topic.name)}", topic.text.split("\n"))
    if _scenario(visit):
        return briefing(visit)
    names = sorted(topic.name for topic in _general_topics())
    return Message("Look any of these up with `/rules topic`.", [escape(" · ".join(names))])


def _view(visit: Visit) -> tuple[Game[Any], Side | None]:
    """A player's own view, draft included; or else a spectator's."""
    if visit.referee.play.battle(visit.caller).side_of(visit.caller.user_id) is None:
        return visit.referee.history.position(visit.caller).view, None
    seat = visit.referee.play.seat(visit.caller)
    return seat.view, seat.side


def pieces(visit: Visit, *given: str) -> list[Completion]:
    view, side = _view(visit)
    return presenter(view.scenario.rules).complete(view, side, "odds", given)


def odds(visit: Visit, attacker: str, target: str) -> Message:
    view, _ = _view(visit)
    return Message(body=presenter(view.scenario.rules).odds(view, attacker, target).split("\n"))
