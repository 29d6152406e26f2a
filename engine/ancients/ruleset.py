"""The card game, as the rest of the program finds it."""

from engine.ancients.doctrine import TOPICS
from engine.ancients.events import EVENTS
from engine.ancients.game import AncientsGame
from engine.ancients.vocabulary.scenario import AncientsScenario
from engine.players import Player, random_player
from engine.rulesets import RuleSet


def _player(level: str) -> Player:
    return random_player


RULES = RuleSet(AncientsScenario, AncientsGame, EVENTS, _player, [f"doctrine {topic} ask" for topic in TOPICS])
