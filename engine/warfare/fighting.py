"""Rolling the shooting and the close combats, and what comes of them (W-22 to W-25)."""

from typing import Literal

from engine.hexes import Hex
from engine.warfare import events as told
from engine.warfare.combat import blow, chance, edge, expected_hits, opponent
from engine.warfare.events import Moved, Strike
from engine.warfare.position import Position, Unit
from engine.warfare.shooting import targets, volley
from engine.warfare.turn import FALLS_ON_DEFEAT, Turn


def _roll(turn: Turn, dice: int, needs: int) -> tuple[tuple[int, ...], int]:
    rolls = tuple([turn.dice.roll(10) for _ in range(dice)])
    return rolls, len([roll for roll in rolls if roll >= needs])


def _shooters(position: Position, aims: dict[int, int]) -> list[Unit]:
    """The units that may have a shot, or that have been given a target."""
    within, held = position.field.within, position.held
    return [
        unit
        for troop in position.field.missile_troops
        if (unit := position.units.get(troop.id))
        and (within(unit.at, troop.range) & held[1 - troop.side] or troop.id in aims)
    ]


def shoot(turn: Turn, aims: dict[int, int]) -> None:
    """Everybody shoots at once: no loss is taken until all have rolled."""
    position = turn.position
    hits_on: dict[int, int] = {}
    for unit in turn.in_sequence(_shooters(position, aims)):
        seen = targets(position, unit)
        if unit.id in aims:
            if (named := position.units.get(aims[unit.id])) in seen:
                seen = [named]
            else:
                turn.tell(told.Overtaken(unit.id, unit.at, "shoot", "no-shot", aims[unit.id]))
        if seen:
            target = seen[0]
            shot = volley(position, unit, target)
            rolls, hits = _roll(turn, shot.dice, shot.needs)
            turn.tell(told.Shot(unit.id, target.id, unit.at, target.at, shot.needs, rolls, hits, shot.expected))
            hits_on[target.id] = hits_on.get(target.id, 0) + hits
    for id_, hits in hits_on.items():
        target = position.units[id_]
        stands_lost = turn.hurt(target, hits)
        if not target.figures:
            turn.rout(target, "missiles")
        elif stands_lost:
            turn.shocks.append((target, "missiles"))
    turn.test_morale()


def combats(position: Position, fighters: list[Unit]) -> list[list[Unit]]:
    """The fighters, in groups that are in combat with one another."""
    groups: list[list[Unit]] = []
    grouped: set[int] = set()
    for first in fighters:
        if first.id not in grouped:
            group = [first]
            grouped.add(first.id)
            for unit in group:
                group += [position.units[foe] for foe in unit.foes if foe not in grouped]
                grouped.update(unit.foes)
            groups.append(group)
    return groups


def fight(turn: Turn) -> None:
    """A round of every combat. Morale is tested after the last, so that none sways another."""
    position = turn.position
    if not (fighters := [unit for unit in position.units.values() if unit.foes]):
        return
    fighters = turn.in_sequence(fighters)
    rounds = [(group, _strikes(turn, group)) for group in combats(position, fighters)]
    for unit in fighters:
        unit.impetus, unit.fought = "", unit.foes
    for group, strikes in rounds:
        _settle(turn, group, strikes)
    turn.test_morale()


def _strikes(turn: Turn, group: list[Unit]) -> list[Strike]:
    dice = {unit.id: turn.dice.roll() for unit in group}
    strikes = []
    for unit in group:
        target = opponent(turn.position, unit)
        struck, die = blow(turn.position, unit, target), dice[unit.id]
        added = edge(die, dice[target.id])
        needs, expected = 11 - chance(struck.tenths + added), expected_hits(struck.dice, struck.tenths)
        rolls, hits = _roll(turn, struck.dice, needs)
        strikes.append(Strike(unit.id, target.id, unit.at, target.at, struck, die, added, needs, rolls, hits, expected))
    return strikes


def _settle(turn: Turn, group: list[Unit], strikes: list[Strike]) -> None:
    units = {unit.id: unit for unit in group}
    taken = dict.fromkeys(units, 0)
    for strike in strikes:
        taken[strike.target] += strike.hits
    losers = [strike.unit for strike in strikes if taken[strike.unit] > strike.hits]
    turn.tell(told.Fought(strikes, losers))
    for unit in group:
        turn.hurt(unit, taken[unit.id])
    beaten = [unit for unit in group if unit.id in losers or not unit.figures]
    vacated = []
    for loser in beaten:
        against = sorted((s for s in strikes if s.target == loser.id), key=lambda strike: -strike.hits)
        left = loser.at
        _give_way(turn, loser, against[0].at)
        if loser.at != left or not turn.stands(loser):
            vacated.append((loser, left, [s for s in against if units[s.unit] not in beaten]))
    for loser, left, against in vacated:
        for strike in against:
            if left not in turn.position.at:
                _follow(turn, units[strike.unit], loser, left, strike.blow.first_round)
    for unit in group:
        if turn.stands(unit):
            turn.position.part(unit)


def ways_back(position: Position, loser: Unit, threat: Hex) -> list[Hex]:
    """The hex directly away from an enemy, then those beside it, the nearer to home first."""
    steps = position.field.grid.steps
    away = steps.index(loser.at - threat)
    beside = sorted((loser.at + steps[away - 1], loser.at + steps[(away + 1) % 6]), reverse=bool(loser.side))
    return [hex_ for hex_ in (loser.at + steps[away], *beside) if hex_ in position.field.heights]


def _give_way(turn: Turn, loser: Unit, threat: Hex) -> None:
    """W-24."""
    position = turn.position
    if loser.figures:
        turn.disorder(loser, "combat")
    else:
        turn.rout(loser, "combat")
    if not turn.stands(loser):
        return
    behind = ways_back(position, loser, threat)
    if room := [hex_ for hex_ in behind if hex_ not in position.at]:
        turn.travel(loser, Moved(loser.id, "push-back", (loser.at, room[0])))
    else:
        turn.tell(told.Stood(loser.id, loser.at, "no-room"))
        if any(position.at[hex_].side != loser.side for hex_ in behind):
            turn.disorder(loser, "hemmed-in")
    if turn.stands(loser):
        turn.risk_generals(loser, FALLS_ON_DEFEAT)


def _reason_to_stay(
    turn: Turn, unit: Unit, loser: Unit, first_round: bool
) -> Literal["still-fighting", "level-top", "defending"] | None:
    """W-25."""
    position, order = turn.position, turn.order_of(unit)
    touching = position.field.grid.neighbours[unit.at]
    if any(foe != loser.id and position.units[foe].at in touching for foe in unit.foes):
        return "still-fighting"
    if unit.frenzied:
        return None
    if position.field.is_level_top(unit.at):
        return None if order.kind in ("advance", "charge", "relieve") and not order.stay else "level-top"
    return "defending" if order.kind == "defend" and first_round else None


def _follow(turn: Turn, unit: Unit, loser: Unit, left: Hex, first_round: bool) -> None:
    if why := _reason_to_stay(turn, unit, loser, first_round):
        turn.tell(told.Stood(unit.id, unit.at, why))
        return
    turn.face(unit, left)
    turn.travel(unit, Moved(unit.id, "follow-up" if turn.stands(loser) else "pursuit", (unit.at, left)))
    if turn.stands(loser):
        unit.impetus = "following up"
        if turn.position.aspect(unit, loser.at) != "front":
            turn.face(unit, loser.at)
