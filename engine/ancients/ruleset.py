"""The card game, as the rest of the program finds it."""

from engine.ancients.doctrine import TOPICS
from engine.ancients.events import EVENTS
from engine.ancients.game import AncientsGame
from engine.ancients.vocabulary.scenario import AncientsScenario
from engine.players import Player
from engine.rulesets import RuleSet


def _player(level: str) -> Player:
    # Imported here, so that refereeing a game between people does not pay for it.
    from engine.ancients.players.instinct import learnt
    from engine.ancients.players.player import Computer
    from engine.ancients.players.style import STYLES

    return Computer(STYLES[level], None if level == "easy" else learnt(level))


RULES = RuleSet(AncientsScenario, AncientsGame, EVENTS, _player, [f"doctrine {topic} ask" for topic in TOPICS])
