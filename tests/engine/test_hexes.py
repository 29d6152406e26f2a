"""Hex geometry, on boards of several sizes."""

import pytest

from engine.hexes import Grid, area, hexes_in

GRIDS = [Grid(9, 13), Grid(4, 5), Grid(11, 20)]


@pytest.mark.parametrize("grid", GRIDS)
def test_distance_is_the_number_of_steps_between_neighbours(grid):
    for start in list(grid.names)[::7]:
        seen, ring, steps = set(), {start}, 0
        while ring:
            assert {grid.distance(start, hex_) for hex_ in ring} == {steps}
            seen |= ring
            ring, steps = {other for hex_ in ring for other in grid.neighbours[hex_]} - seen, steps + 1
        assert seen == set(grid.names)


@pytest.mark.parametrize("grid", GRIDS)
def test_the_area_around_a_hex_is_its_neighbours_and_never_wraps(grid):
    for hex_, neighbours in grid.neighbours.items():
        assert grid.around(1 << hex_) == area(neighbours)


def test_an_area_lists_its_hexes_in_the_order_of_their_names():
    grid = GRIDS[0]
    hexes = area(map(grid.find, ["B1", "A10", "A2"]))
    assert [grid.names[hex_] for hex_ in hexes_in(hexes)] == ["A2", "A10", "B1"]


@pytest.mark.parametrize(
    ("typed", "name"),
    [("c7", "C7"), (" C 7 ", "C7"), ("c07", "C7"), ("B13", None), ("J1", None), ("A0", None), ("", None)],
)
def test_a_hex_is_found_by_its_name_however_it_is_typed(typed, name):
    assert GRIDS[0].names.get(GRIDS[0].find(typed)) == name
