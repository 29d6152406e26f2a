"""What the rest of Hexarch needs of this rule set."""

from engine.rulesets import RuleSet
from engine.warfare.events import EVENTS
from engine.warfare.game import WarfareGame
from engine.warfare.players.levels import player
from engine.warfare.scenario import WarfareScenario

RULES = RuleSet(scenario=WarfareScenario, game=WarfareGame, events=EVENTS, player=player)
