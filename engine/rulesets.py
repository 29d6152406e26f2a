"""The rule sets, each imported only when a battle needs it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from typing import Any, cast

from engine.dice import Dice
from engine.game import Event, Game
from engine.players import Player, random_player
from engine.scenario import Scenario
from engine.storage import from_data, to_data

NAMES = ("ancients", "warfare")


@dataclass(frozen=True)
class RuleSet:
    """What the package ``engine.<name>`` offers as ``ruleset.RULES``."""

    scenario: type[Scenario]
    game: type[Game[Any]]
    events: Sequence[type[Event]]
    player: Callable[[str], Player]
    """The computer player of a level in :data:`engine.players.LEVELS`."""
    live_orders: Sequence[str] = ()
    """The standing orders of a player who is at the table and wants to be asked."""

    def load_events(self, data: Iterable[Mapping[str, Any]]) -> list[Event]:
        return [from_data(self._kinds[fields["event"]], fields) for fields in data]

    @cached_property
    def _kinds(self) -> dict[str, type[Event]]:
        return {kind.__name__: kind for kind in self.events}


def dump_events(events: Iterable[Event]) -> list[dict[str, Any]]:
    return [{"event": type(event).__name__, **to_data(event)} for event in events]


@cache
def rule_set(name: str) -> RuleSet:
    if name not in NAMES:
        raise KeyError(name)
    return cast(RuleSet, import_module(f"engine.{name}.ruleset").RULES)


def new_game(scenario: Scenario, dice: Dice) -> Game[Any]:
    return rule_set(scenario.rules).game.start(scenario, dice)


def computer(scenario: Scenario, level: str) -> Player:
    """The player for a level of :data:`engine.players.LEVELS`, or for ``random``."""
    return random_player if level == "random" else rule_set(scenario.rules).player(level)
