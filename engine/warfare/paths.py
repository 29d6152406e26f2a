"""Finding a way across the table, a ring of hexes at a time."""

from typing import NamedTuple

from engine.hexes import Area, Hex, hexes_in
from engine.warfare.field import Field


class Ways(NamedTuple):
    """The table as one mover finds it."""

    passable: Area
    free: Area
    """Where it may end."""
    stops: Area
    """Where it must end."""
    liked: tuple[Area, ...]
    """What to prefer between ways of one length, the weightiest first."""


def rings(field: Field, start: Hex, ways: Ways, hexes: int, goals: Area = 0) -> list[Area]:
    """The hexes that are 0, 1, 2... steps away, as far as the allowance or the first free goal."""
    around, (passable, free, stops, _) = field.grid.around, ways
    ring = 1 << start
    found, unseen = [ring], passable & ~ring
    goals &= free | ring
    while len(found) <= hexes and not found[-1] & goals and (ring := around(ring) & unseen):
        found.append(ring)
        unseen ^= ring
        ring &= ~stops
    return found


def toward(field: Field, start: Hex, ways: Ways, hexes: int, goals: Area, aim: Hex) -> tuple[list[Hex], int]:
    """The steps that end nearest to a goal, and how many would then be left. Ties go toward *aim*."""
    found = rings(field, start, ways, hexes, goals)
    ends = sum(found) & (ways.free | found[0])
    nearest, left = _nearest(field, ends, goals, ways.passable | found[0])
    if not nearest:
        nearest, left = _nearest(field, ends, goals, field.table)
    steps = next((step for step, ring in enumerate(found) if ring & nearest), 0)
    path: list[Hex] = []
    for step in range(steps, 0, -1):
        choice = field.grid.around(1 << path[-1]) & ~ways.stops if path else nearest
        path.append(_best(field, choice & found[step], ways.liked, aim))
    return path[::-1], left


def _nearest(field: Field, ends: Area, goals: Area, ground: Area) -> tuple[Area, int]:
    around, steps = field.grid.around, 0
    ground &= ~goals
    while goals and not goals & ends:
        goals = around(goals) & ground
        ground ^= goals
        steps += 1
    return goals & ends, steps


def _best(field: Field, choice: Area, liked: tuple[Area, ...], aim: Hex) -> Hex:
    for hexes in liked:
        choice = choice & hexes or choice
    if not choice & choice - 1:
        return choice.bit_length() - 1
    return min(hexes_in(choice), key=lambda hex_: field.span(hex_, aim))


def by_road(field: Field, road: tuple[Hex, ...], start: Hex, ways: Ways, hexes: int, aim: Hex) -> tuple[Hex, ...]:
    """The steps along a road toward its hex that is nearest to *aim*."""
    here, distance = road.index(start), field.grid.distance
    leave = min(range(len(road)), key=lambda place: (distance(road[place], aim), abs(place - here)))
    ahead = road[here + 1 : leave + 1] if leave > here else road[leave:here][::-1]
    path: list[Hex] = []
    for hex_ in ahead[:hexes]:
        if not ways.passable >> hex_ & 1:
            break
        path.append(hex_)
        if ways.stops >> hex_ & 1:
            break
    return to_last_free(tuple(path), ways)


def to_last_free(path: tuple[Hex, ...], ways: Ways) -> tuple[Hex, ...]:
    """The path as far as the last hex in which the mover may end."""
    while path and not ways.free >> path[-1] & 1:
        path = path[:-1]
    return path
