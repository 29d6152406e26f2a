"""Who may attack whom, and who may advance afterwards (BAT, FIRE, CC-1, MOM)."""

from dataclasses import dataclass
from typing import Literal

from engine.ancients.actions import Advance, Attack
from engine.ancients.board import BIT, GRID, HEXES, OFF, RING, hex_name, within
from engine.ancients.falling_back import walk
from engine.ancients.movement import enter
from engine.ancients.pieces import PieceId
from engine.ancients.position import Position
from engine.ancients.rolls import has_dice
from engine.ancients.sight import in_sight
from engine.ancients.steps import Step
from engine.ancients.units import CAVALRY
from engine.hexes import Area, hexes_in, lying_in


def targets(position: Position, unit: PieceId) -> list[PieceId]:
    """Everyone whom the unit may now attack or fire at."""
    if (at := position.at[unit]) == OFF:
        return []
    who = position.pieces[unit]
    enemies = position.units[1 - who.side] | position.leaders[1 - who.side]
    close = RING[at] & enemies
    far = (within(at, position.profile(unit).range) & enemies) ^ close if who.may_shoot else 0
    if not (close or far) or battle_fault(position, unit):
        return []
    if close and _attacker_fault(position, unit):
        close = 0
    if far and _shooter_fault(position, unit):
        far = 0
    # Most targets need no look at the roll: only a special rule or rare terrain can forbid it.
    doubtful = who.hindered or position.ground.hindering & (BIT[at] | close | far)
    found = []
    for hex_ in lying_in(close | far, HEXES):
        if close & BIT[hex_] or in_sight(position, at, hex_):
            target = position.piece_at(hex_)
            assert target is not None
            if not (doubtful and _roll_fault(position, "attack" if close & BIT[hex_] else "fire", unit, target)):
                found.append(target)
    return found


def open_attacks(position: Position) -> list[Attack]:
    return [Attack(unit, target) for unit in position.turn.ordered for target in targets(position, unit)]


def battle_fault(position: Position, unit: PieceId) -> str:
    """Why the unit may not battle at all now, or nothing if it may."""
    turn, who = position.turn, position.pieces[unit]
    if who.is_leader:
        return "is a leader, and leaders do not battle"
    if unit not in turn.ordered:
        return "has no order"
    if turn.step == "second-move":
        return "may not fire once the second moves have begun"
    if unit in turn.battled and unit != turn.again:
        victor, _, first_attack = turn.momentum or (None, None, False)
        if victor == unit and first_attack and not advance_fault(position):
            return "has already battled in this turn, and any bonus combat comes only after: advance"
        return "has already battled in this turn"
    if who.arrival and not who.arrival.battle and unit in position.arrived:
        return "may not battle in the turn it arrives"
    return ""


def target_fault(position: Position, unit: PieceId, target: PieceId) -> str:
    """Why the unit may not battle this enemy, or nothing if it may."""
    origin, at, reach = position.at[unit], position.at[target], position.profile(unit).range
    if (distance := GRID.distance(origin, at)) == 1:
        return _attacker_fault(position, unit) or _roll_fault(position, "attack", unit, target)
    if not reach:
        return f"is not next to {hex_name(at)}, and does not fire"
    if fault := _shooter_fault(position, unit):
        return fault
    if distance > reach:
        return f"has a range of {reach}, and {hex_name(at)} is {distance} hexes away"
    if not in_sight(position, origin, at):
        return f"has no line of sight to {hex_name(at)}"
    return _roll_fault(position, "fire", unit, target)


def _roll_fault(position: Position, kind: Literal["attack", "fire"], unit: PieceId, target: PieceId) -> str:
    wall = position.ground.walls & BIT[position.at[target]] if kind == "attack" else 0
    if wall and wall & position.ground.barred[position.pieces[unit].type] & ~RING[position.origin(unit)]:
        return "may attack a wall only if it began the turn next to it"
    if title := position.ban(unit, kind, position.at[target], target):
        return f"may not battle {position.describe(target)} (special rule: {title})"
    return "" if has_dice(position, kind, unit, target) else "would have no dice to roll"


def _attacker_fault(position: Position, unit: PieceId) -> str:
    """Why the unit may attack nobody in close combat."""
    if not position.card.attacks:
        return f"may not attack in close combat under {position.card.title}"
    return f"may not attack {_after_that_move(position, unit)}" if unit in position.turn.no_attack else ""


def _shooter_fault(position: Position, unit: PieceId) -> str:
    """Why a unit with missiles may fire at nobody."""
    turn, card = position.turn, position.card
    if not card.shots:
        return f"may not fire under {card.title}"
    if unit in turn.no_fire:
        return f"may not fire {_after_that_move(position, unit)}"
    if unit == turn.again and card.shots == 1:
        return "may take its bonus only as close combat"
    if unit in turn.charging and unit not in turn.battled:
        return "has charged, and must attack in close combat"
    if RING[position.at[unit]] & position.units[1 - turn.side]:
        return "may not fire while it is next to an enemy unit"
    return ""


def _after_that_move(position: Position, unit: PieceId) -> str:
    for terrain in position.ground.at[position.at[unit]]:
        if position.pieces[unit].type in terrain.no_battle:
            return f"in the turn that it enters {terrain.name}"
    return "after moving so far"


def owing(position: Position) -> list[PieceId]:
    """The units that charged and can still attack (MOVE-7)."""
    turn = position.turn
    return [unit for unit in turn.charging if unit not in turn.battled and targets(position, unit)]


def _open_to(position: Position, unit: PieceId) -> Area:
    """The hexes that the unit could step into, its own among them."""
    side, own = position.pieces[unit].side, position.hex_bit(unit)
    closed = position.units[0] | position.units[1] | position.leaders[1 - side]
    closed |= position.leaders[side] if position.leaders[side] & own else 0
    return GRID.area & ~(closed & ~own | position.impassable(unit) | position.banned_area(unit, "advance"))


def advance_fault(position: Position) -> str:
    """Why there is no momentum advance now, or nothing if there is (MOM-2, TER-3)."""
    if position.turn.momentum is None:
        return "No unit may advance now. One may just after its attack destroys or drives back a unit that stood."
    unit, to, _ = position.turn.momentum
    stopping = (t for t in position.ground.at[position.at[unit]] if position.pieces[unit].type in t.stops)
    if not position.profile(unit).advances:
        return f"{position.describe(unit)} never advances."
    if unit in position.turn.halted and not all(terrain.advance_out for terrain in stopping):
        return f"{position.describe(unit)} was stopped by terrain in this turn, and may not advance."
    if not _open_to(position, unit) >> to & 1:
        return f"{position.describe(unit)} cannot enter {hex_name(to)}."
    return ""


def advances(position: Position) -> list[Advance]:
    """The plain advance, then each extra hex that cavalry may add (MOM-4)."""
    if position.turn.momentum is None or advance_fault(position):
        return []
    unit, to, first = position.turn.momentum
    ground, type_ = position.ground, position.pieces[unit].type
    held_back = ground.stops[type_] >> to & 1 or ground.slow & position.hex_bit(unit) or to in position.leader_at
    extra = RING[to] & _open_to(position, unit) if first and type_ in CAVALRY and not held_back else 0
    return [Advance(), *map(Advance, hexes_in(extra))]


def advance(position: Position, action: Advance) -> None:
    turn = position.turn
    assert turn.momentum is not None
    unit, to, first = turn.momentum
    path = (to,) if action.extra is None else (to, action.extra)
    turn.moved += (unit,)
    for hex_ in path:
        enter(position, unit, hex_)
    turn.momentum = None
    if first:
        position.push(OfferBonus(unit))
    walk(position, unit, "advance", path)


def earns_bonus(position: Position, unit: PieceId) -> bool:
    """Whether an advance after its first attack gives the unit a bonus combat."""
    bonus = position.profile(unit).bonus_combat
    return bonus == "always" or (bonus == "with-leader" and position.leader_of(unit) is not None)


@dataclass(frozen=True)
class OfferBonus(Step):
    """MOM-5, once the advance and any marsh roll are over."""

    unit: PieceId

    def run(self, position: Position) -> None:
        if position.at[self.unit] != OFF and earns_bonus(position, self.unit):
            position.turn.again = self.unit
