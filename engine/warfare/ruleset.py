"""What the rest of Hexarch needs of this rule set."""

from engine.rulesets import RuleSet
from engine.warfare.events import EVENTS
from engine.warfare.game import Warfare
from engine.warfare.players.levels import player
from engine.warfare.scenario import Battle

RULES = RuleSet(scenario=Battle, game=Warfare, events=EVENTS, player=player)
