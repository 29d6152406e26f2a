"""Inches made into hexes (W-1, W-15)."""

from dataclasses import dataclass
from functools import cache
from math import ceil
from typing import get_args

from engine.warfare.orders import Kind

HEX_INCHES = 5
ROAD_FACTOR = 1.5
D6 = range(1, 7)


@cache
def hexes_for(inches: float) -> int:
    """W-1: to the nearest hex, halves down, and never less than one.

    >>> [hexes_for(inches) for inches in (2, 7.5, 8, 22.5)]
    [1, 1, 2, 4]
    """
    return max(1, ceil(inches / HEX_INCHES - 0.5))


def best_die(kind: Kind) -> int:
    """The most inches that a die can add to such a move."""
    return D6[-1] if kind == "charge" else 0


@dataclass(frozen=True, slots=True)
class Pace:
    """How far one kind of order takes a unit."""

    inches: int
    """Before any die."""
    road_inches: float
    hexes: int
    """With the best of dice."""
    road_hexes: int
    steady: bool
    """Whether the best of dice take it as far on a slope."""


@cache
def paces(tactical: int, strategic: int, road_factor: float) -> dict[Kind, Pace]:
    def pace(inches: int, die: int) -> Pace:
        road, hexes = inches * road_factor, hexes_for(inches + die)
        return Pace(inches, road, hexes, hexes_for(road + die), hexes == hexes_for(inches + die - D6[0]))

    return {kind: pace(strategic if kind == "march" else tactical, best_die(kind)) for kind in get_args(Kind)}
