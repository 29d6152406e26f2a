"""The plan of battle: where each unit should be making for."""

from engine.game import Side
from engine.hexes import Hex, hexes_in
from engine.warfare import victory
from engine.warfare.movement import minds_slopes
from engine.warfare.position import Position, Unit

NEAR = 3
"""Hexes within which a unit leaves high ground to go for an enemy, even when its side is ahead."""


def stations(position: Position, side: Side) -> dict[int, Hex]:
    """Summits for those best placed to take them, the ridge while the army gathers, and then the enemy."""
    field, found = position.field, _garrisons(position, side)
    enemies = [enemy for enemy in position.army(1 - side) if enemy.troop.formed] or position.army(1 - side)
    ahead = victory.score(position, side).points > victory.score(position, 1 - side).points
    gathering = 4 * sum(unit.column for unit in position.army(side)) > len(position.army(side))
    for unit in position.army(side):
        if unit.id in found:
            continue
        enemy = min(enemies, key=lambda enemy: field.span(unit.at, enemy.at), default=unit)
        clear = field.distance(unit.at, enemy.at) > NEAR
        content = (ahead or gathering) and clear and field.is_level_top(unit.at)
        forming = unit.column or (gathering and clear and unit.troop.formed and not content)
        top = _forming_ground(position, unit, {*found.values()}) if forming else None
        found[unit.id] = top if top is not None else unit.at if content else enemy.at
    return found


def _garrisons(position: Position, side: Side) -> dict[int, Hex]:
    field, bids = position.field, []
    turns_left = field.scenario.turns - position.turn + 1
    for unit in position.army(side):
        speed = unit.pace.hexes
        unsuited = 2 * (not unit.troop.formed) + 1.5 * minds_slopes(unit) + (unit.troop.arm != "foot")
        for head in field.heads:
            for place, hex_ in enumerate(sorted(head.summit, key=lambda hex_: field.span(hex_, unit.at))):
                turns = field.distance(unit.at, hex_) / speed
                if unit.at == hex_ and unit.troop.formed:
                    bids.append((-1.0, unit.id, hex_))
                elif turns <= turns_left and not unit.foes:
                    bids.append((turns + unsuited * min(1, (turns_left - 1) / 4) + place / 9, unit.id, hex_))
    found: dict[int, Hex] = {}
    for _, id_, hex_ in sorted(bids):
        if id_ not in found and hex_ not in found.values():
            found[id_] = hex_
    return found


def _forming_ground(position: Position, unit: Unit, claimed: set[Hex]) -> Hex | None:
    """Level high ground off the road, near to the unit and to the line of the summits."""
    field = position.field
    taken = position.formed[unit.side] & ~(1 << unit.at) | position.formed[1 - unit.side]
    rows = [field.grid.place(hex_)[0] for head in field.heads for hex_ in head.summit]
    crest = sum(rows) / len(rows) if rows else field.grid.rows / 2

    def cost(hex_: Hex) -> float:
        return field.distance(unit.at, hex_) + 1.1 * abs(field.grid.place(hex_)[0] - crest)

    tops = [hex_ for hex_ in hexes_in(field.level_tops & ~field.road_area & ~taken) if hex_ not in claimed]
    return min(tops, key=cost, default=None)
