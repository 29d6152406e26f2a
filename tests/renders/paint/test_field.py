"""Terrain, heights and roads."""

import pytest

from renders.paint import palette
from renders.paint.figures import FIGURES
from renders.paint.layout import EDGES
from renders.pictures import map_png, posted_png
from renders.scene import Ground
from tests.renders.paint.scenes import GRID, at, board, centre, colour_at, is_near, opened, scene, unit

E7 = at("E7")[0]
KINDS = (
    "hill forest broken-ground rough-ground river ford marsh lake seacoast steep-hill camp bridge rampart"
    " scalable-wall city-wall ditch vineyard"
)


def test_every_terrain_height_and_slope_has_its_own_look():
    hexes = [Ground(E7, (kind,)) for kind in KINDS.split()] + [Ground(E7, ("hill", "forest"))]
    hexes += [Ground(E7, height=height) for height in range(5)] + [Ground(E7, height=1, slope=True)]
    assert len({map_png(scene(board=board(ground))) for ground in hexes}) == len(hexes)


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("kind", ["river", "ford", "bridge"])
def test_water_crosses_only_the_edges_that_lead_to_more(kind, seat):
    rivers = [Ground(hex_, ("river",)) for hex_ in at("F7 E6")]
    shown = scene(board=board(Ground(E7, (kind,)), *rivers), seat=seat)

    def is_wet(name):
        red, _, blue = colour_at(shown, centre(shown, "E7") * 0.55 + centre(shown, name) * 0.45)
        return blue > red + 20

    assert [name for name in ("F7", "E8", "D7", "E6") if is_wet(name)] == ["F7", "E6"]


def test_a_road_runs_from_hex_to_hex():
    shown = scene(board=board(roads=(at("C3 D3 E4"),)))
    assert is_near(colour_at(shown, centre(shown, "D3") * 0.6 + centre(shown, "E4") * 0.4), palette.IVORY)


@pytest.mark.parametrize(("seat", "edge"), [(0, 1), (1, 4)])
def test_a_rampart_lies_along_its_own_edge(seat, edge):
    walled = scene(board=board(Ground(E7, ("rampart",), ramparts=(1,))), seat=seat)
    assert is_near(colour_at(walled, centre(walled, "E7") + EDGES[edge] * 0.91), palette.EARTH)
    assert not is_near(colour_at(walled, centre(walled, "E7") - EDGES[edge] * 0.91), palette.EARTH)


def test_a_board_full_of_terrain_and_troops_is_still_a_small_file():
    kinds = KINDS.split()
    ground = [Ground(hex_, (kinds[hex_ * 7 % len(kinds)],)) for hex_ in GRID.names]
    army = [
        unit(f"{row}{n}", figure=figure, side=int(row > "E"), special="Guard")
        for row in "BCGH"
        for n, figure in enumerate(list(FIGURES)[row in "CH" :: 2], 1)
    ]
    busy = scene(board=board(*ground), counters=army)
    quick, posted = map_png(busy), posted_png(busy)
    assert len(posted) <= 250_000 < len(quick)
    assert opened(posted) == opened(quick)
