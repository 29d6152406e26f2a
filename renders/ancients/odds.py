"""The odds of a combat, in words."""

from engine.ancients.board import GRID
from engine.ancients.odds import Forecast, Odds, forecast, melee_forecast
from engine.ancients.pieces import PieceId
from engine.ancients.position import Position
from engine.ancients.sight import in_sight
from engine.game import Refusal
from engine.spelling import counted, quoted
from renders.ancients.wording import name
from renders.markdown import escape
from renders.phrases import percent, value_of


def brief(odds: Odds) -> str:
    """Plain text for a button."""
    return f"{odds.roll.scoring.dice}🎲 hit {percent(odds.hit)}" + (f" kill {percent(odds.kill)}" if odds.kill else "")


def in_full(odds: Odds) -> str:
    parts = [counted(odds.roll.scoring.dice, "die", "dice"), f"hit {percent(odds.hit)}", f"{odds.blocks:.1f} blocks"]
    parts += [f"kill {percent(odds.kill)}"] + [f"retreat {percent(odds.retreat)}"] * odds.roll.scoring.flags
    return " · ".join(parts)


def one_line(chances: Forecast) -> str:
    """The blocks are what each side loses on average."""
    attack, back, evade = chances
    trapped = ", as they are hemmed in" * (attack.kill > attack.hit)
    line = f"they lose {attack.blocks:.1f} blocks"
    line += f" (kill {percent(attack.kill)}{trapped}; retreat {percent(attack.retreat)})"
    if back:
        risk = f"{attack.stays * back.blocks:.1f} to the battle back (kill {percent(attack.stays * back.kill)})"
        line += f", you lose {risk}"
    return line + ". They may evade" * bool(evade)


def explained(heading: str, odds: Odds) -> str:
    leader = f" · leader falls {percent(odds.leader)}" if odds.leader else ""
    reasons = f"\n-# {escape('; '.join(odds.roll.reasons))}" if odds.roll.reasons else ""
    return f"**{heading}:** {in_full(odds)}{leader}{reasons}"


def melee_lines(chances: Forecast) -> list[str]:
    attack, back, evade = chances
    lines = [explained("If they stand" if evade else "Attack", attack)]
    if back:
        lines.append(explained(f"Their battle back, {percent(attack.stays)} of the time", back))
    return [*lines, explained("If they evade", evade)] if evade else lines


def between(position: Position, attacker: str, target: str) -> str:
    unit, enemy = _piece(position, attacker), _piece(position, target)
    if position.pieces[unit].is_leader:
        raise Refusal(f"{position.describe(unit)} is a leader, and leaders do not battle.")
    if position.pieces[unit].side == position.pieces[enemy].side:
        raise Refusal(f"{position.describe(unit)} and {position.describe(enemy)} are on the same side.")
    origin, at = position.at[unit], position.at[enemy]
    lines, distance = [f"**{name(position, unit)}** against **{name(position, enemy)}**"], GRID.distance(origin, at)
    if 1 < distance <= position.profile(unit).range:
        heading = "Fire" if in_sight(position, origin, at) else "Fire, were the line of sight clear"
        lines.append(explained(heading, forecast(position, unit, enemy).attack))
    if distance > 1:
        lines.append(f"They are {distance} hexes apart. In close combat, each on the ground where it now stands:")
    return "\n".join(lines + melee_lines(melee_forecast(position, unit, enemy)))


def _piece(position: Position, typed: str) -> PieceId:
    at = GRID.find(value_of(typed))
    if at is None or (piece := position.piece_at(at)) is None:
        raise Refusal(f"There is no piece at {quoted(typed)}. Name a hex, such as E7.")
    return piece
