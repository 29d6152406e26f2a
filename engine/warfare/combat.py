"""The chances in close combat, with their reasons (W-23). Rulings, odds and players all ask here."""

from functools import cache
from itertools import product
from math import comb
from typing import NamedTuple

from engine.hexes import Hex
from engine.warfare.field import Aspect, Field
from engine.warfare.movement import plan, preview, slope_disorders
from engine.warfare.orders import Order
from engine.warfare.paces import D6
from engine.warfare.position import DISORDERED, GOOD, Position, Unit

FLANKED_STANDS = 2
COLUMN_STANDS = 1
WHOLE_TABLE = 500
"""Inches enough to reach any hex."""


class Blow(NamedTuple):
    """What one unit brings against another in a round, before the opposed dice."""

    dice: int
    tenths: int
    """The sum of the reasons. Each die hits with this chance in ten, but at least 1 and at most 9."""
    first_round: bool
    stands: int
    limit: str
    """Why so many stands fight: ``pike``, ``disordered pike``, ``in column``, ``taken in flank``..."""
    reasons: tuple[tuple[str, int], ...]
    """Plain words, and what each adds."""


class Odds(NamedTuple):
    """The chances of one round, for the first of two units."""

    win: float
    tie: float
    lose: float
    dealt: float
    """Figures, on average."""
    taken: float


class Forecast(NamedTuple):
    """A round between two units, if nothing else moves first."""

    reach: float
    """The chance of making contact this turn."""
    at: Hex
    """Where the attacker would stand."""
    aspect: Aspect
    ours: Blow
    theirs: Blow
    odds: Odds
    runs: bool
    """The target is skirmish foot, which will run rather than fight."""


def must_run(target: Unit, attacker: Unit) -> bool:
    """W-21."""
    return target.troop.gait == "skirmish-foot" and attacker.troop.formed


def charge_tells(field: Field, unit: Unit, target: Unit) -> bool:
    """A charge earns nothing uphill or in delaying terrain."""
    uphill = field.heights[target.at] > field.heights[unit.at]
    return not (uphill or field.is_slope(unit.at) or field.is_slope(target.at))


def opponent(position: Position, unit: Unit) -> Unit:
    """The one enemy that a unit strikes: the first that it met of those in front, if there is one."""
    for id_ in unit.foes:
        if position.aspect(unit, (foe := position.units[id_]).at) == "front":
            return foe
    return position.units[unit.foes[0]]


def is_flanked(position: Position, unit: Unit) -> bool:
    for foe in unit.foes:  # noqa: SIM110
        if position.aspect(unit, position.units[foe].at) != "front":
            return True
    return False


def blow(position: Position, unit: Unit, target: Unit) -> Blow:
    """What the unit strikes an adjacent enemy with."""
    field, troop, weapon = position.field, unit.troop, unit.troop.weapon
    first_round, aspect = target.id not in unit.fought, position.aspect(target, unit.at)
    bonus, each, edge = field.numbers.situation_bonus, 1, 0
    if unit.column:
        stands, limit = COLUMN_STANDS, "in column"
    elif position.aspect(unit, target.at) != "front" or is_flanked(position, unit):
        stands, limit = FLANKED_STANDS, "taken in flank or rear"
    else:
        stands, limit, each = weapon.stands[unit.disorder], troop.weapon_id, weapon.dice
        if stands < weapon.stands[GOOD]:
            limit = f"{limit} out of order"
        if not first_round:
            stands = min(stands, weapon.later_stands)
        if not (troop.weapon_id == "elephant" and aspect == "front" and _is_pike_wall(target)):
            edge = weapon.bonus[not first_round]
    pressing = unit.impetus and (charge_tells(field, unit, target) if unit.impetus == "charging" else not first_round)
    factors = (
        ("strength", troop.strength),
        (troop.weapon_id, edge),
        (unit.impetus, bonus if pressing else 0),
        ("higher ground", bonus if field.heights[unit.at] > field.heights[target.at] else 0),
        ("general", bonus if position.is_led(unit) else 0),
        ("frenzied", bonus if unit.frenzied else 0),
        (aspect, 0 if aspect == "front" else field.numbers.flank_bonus),
        ("disorder", -unit.disorder),
        ("armour", -target.troop.armour),
    )
    reasons, stands = tuple([factor for factor in factors if factor[1]]), min(stands, unit.stands)
    return Blow(stands * each, sum([value for _, value in reasons]), first_round, stands, limit, reasons)


def _is_pike_wall(unit: Unit) -> bool:
    return unit.troop.weapon_id == "pike" and unit.disorder == GOOD and not unit.column


def edge(die: int, against: int) -> int:
    """What the opposed D6 add to a unit's chance."""
    return 2 if die - against >= 3 else int(die > against)


def chance(tenths: int) -> int:
    return min(9, max(1, tenths))


@cache
def expected_hits(dice: int, tenths: int) -> float:
    return dice * sum(chance(tenths + edge(*pair)) for pair in product(D6, D6)) / 360


@cache
def hit_chances(dice: int, tenths: int) -> tuple[float, ...]:
    """The chance of 0, 1, 2... hits."""
    p = tenths / 10
    return tuple(comb(dice, hits) * p**hits * (1 - p) ** (dice - hits) for hits in range(dice + 1))


@cache
def round_odds(dice: int, tenths: int, enemy_dice: int, enemy_tenths: int) -> Odds:
    win = tie = 0.0
    for lead in range(-5, 6):
        weight = (6 - abs(lead)) / 36
        ours = hit_chances(dice, chance(tenths + edge(lead, 0)))
        theirs = hit_chances(enemy_dice, chance(enemy_tenths + edge(0, lead)))
        for hits, likelihood in enumerate(ours):
            win += weight * likelihood * sum(theirs[:hits])
            tie += weight * likelihood * sum(theirs[hits : hits + 1])
    dealt, taken = expected_hits(dice, tenths), expected_hits(enemy_dice, enemy_tenths)
    return Odds(win, tie, max(0.0, 1 - win - tie), dealt, taken)


def matchup(position: Position, unit: Unit, target: Unit) -> Forecast:
    """The next round between two adjacent units, taken as if they fought alone."""
    ours, theirs = blow(position, unit, target), blow(position, target, unit)
    odds = round_odds(ours.dice, ours.tenths, theirs.dice, theirs.tenths)
    runs = must_run(target, unit) and target.id not in unit.foes
    return Forecast(1.0, unit.at, position.aspect(target, unit.at), ours, theirs, odds, runs)


def forecast(position: Position, order: Order) -> Forecast | None:
    """The round that an Advance, a Charge or a relief would bring on; None if it has no way there.

    An enemy that is too far for this turn has a forecast too, with a ``reach`` of 0.
    """
    if order.target is None:
        return None
    unit, target = position.units[order.unit], position.units[order.target]
    if target.id in unit.foes:
        return matchup(position, unit, target)
    route, reach = preview(position, order)
    if not route.arrives and not (route := plan(position, order, WHOLE_TABLE)).arrives:
        return None
    if order.kind == "relieve":
        if not target.foes:
            return None
        target = opponent(position, target).copy()
        target.impetus = ""
    return arrival(position, unit, route.path, target, charging=order.kind == "charge")._replace(reach=reach)


def arrival(position: Position, unit: Unit, path: tuple[Hex, ...], target: Unit, *, charging: bool) -> Forecast:
    """The first round for a unit that comes at an enemy by this path."""
    field, arrived = position.field, unit.copy()
    if slope_disorders(field, unit, path):
        arrived.disorder = DISORDERED
    arrived.at = path[-1] if path else unit.at
    arrived.impetus, arrived.foes = "charging" if charging else "", ()
    arrived.facing = field.facing_toward[unit.side][target.at - arrived.at]
    return matchup(position, arrived, target)
