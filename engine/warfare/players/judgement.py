"""What units and fights are worth to a computer player, in army points."""

from engine.warfare.combat import Forecast
from engine.warfare.position import Unit

BACKBONE = 60
"""What a formed unit is worth beyond its points, because its loss brings the army nearer to breaking."""
RUIN = (0.0, 0.25, 0.56, 1.0, 1.0)
"""The share of a unit's worth that is as good as lost at each step of disorder."""


def worth(unit: Unit) -> float:
    return unit.value + BACKBONE * unit.troop.formed


def setback(unit: Unit, steps: int = 1) -> float:
    """What more disorder would cost."""
    return worth(unit) * (RUIN[unit.disorder + steps] - RUIN[unit.disorder])


def blood(unit: Unit, figures: float) -> float:
    """What losing so many figures would cost."""
    return min(figures, unit.figures) * unit.troop.points / unit.troop.strength


def profit(forecast: Forecast, unit: Unit, enemy: Unit) -> float:
    """What the unit can expect of one round against that enemy."""
    odds = forecast.odds
    gain = odds.win * setback(enemy) + blood(enemy, odds.dealt)
    return gain - odds.lose * setback(unit) - blood(unit, odds.taken)
