"""The shipped battle, on both of its tables."""

import pytest

import scenarios
from engine.dice import Dice
from engine.game import SIDES, Refusal
from engine.hexes import area, hexes_in
from engine.warfare.events import Deployed
from engine.warfare.field import field_of
from engine.warfare.game import WarfareGame
from tests.engine.warfare.table import MACEDON, ROME

TABLES = ("kynoskephalai", "kynoskephalai-8x5")


@pytest.fixture(params=TABLES)
def field(request):
    return field_of(scenarios.load(request.param))


@pytest.fixture
def game():
    return WarfareGame.start(scenarios.load("kynoskephalai"), Dice(b""))


def give(game, side, order):
    return game.apply(side, game.read(side, order), Dice(b""))


def row_widths(field):
    rows = [field.grid.place(hex_)[0] for hex_ in field.heights]
    return [rows.count(row) for row in range(field.grid.rows)]


def test_w2_the_default_table_is_a_diamond_with_the_ridge_on_its_diagonal():
    field = field_of(scenarios.load("kynoskephalai"))
    widths = row_widths(field)
    assert (len(widths), widths[11]) == (23, 21)
    assert widths[:12] == sorted(widths[:12]) == widths[:10:-1]
    assert all(height >= 2 for hex_, height in field.heights.items() if field.names[hex_][0] == "L")


def test_w2_the_other_table_is_an_oblong_with_the_ridge_along_its_length():
    field = field_of(scenarios.load("kynoskephalai-8x5"))
    widths = row_widths(field)
    assert set(widths) == {19, 20}
    assert 20 / (len(widths) * 0.866) == pytest.approx(8 / 5, abs=0.1)
    assert all(height >= 2 for hex_, height in field.heights.items() if field.names[hex_][0] == "H")


def test_w3_three_heads_stand_at_uneven_intervals(field):
    west, middle, east = (head.summit[0] for head in field.heads)
    assert field.grid.distance(west, middle) != field.grid.distance(middle, east)
    assert {hex_ for hex_, height in field.heights.items() if height == 4} == {
        hex_ for head in field.heads for hex_ in head.summit
    }


def test_w3_slopes_and_crests_delay_but_level_tops_and_the_plain_do_not(field):
    assert {(height, field.is_slope(hex_)) for hex_, height in field.heights.items()} == {
        (0, False),
        (1, True),
        (2, False),
        (3, True),
        (4, False),
        (4, True),
    }
    assert [field.is_level_top(head.summit[0]) for head in field.heads] == [True, True, False]


def test_w4_a_road_runs_through_each_saddle_and_the_two_never_merge(field):
    west, east = field.roads
    assert not set(west) & set(east)
    for road, left, right in ((west, *field.heads[:2]), (east, *field.heads[1:])):
        assert [field.grid.place(hex_)[0] for hex_ in road] == list(range(field.grid.rows))
        saddle = road[len(road) // 2]
        assert left.summit[-1] < saddle < right.summit[0]
        assert max(field.heights[hex_] for hex_ in road) == 2
    gaps = [field.grid.distance(a, b) for a, b in zip(west, east, strict=True)]
    assert gaps[0] == gaps[-1] == 2 < gaps[len(gaps) // 2]


def test_w6_the_classes_of_the_roman_troops(field):
    troops = {troop.name: troop for troop in field.troops}
    assert troops["Elephants"].order == troops["Principes 1"].order == "close"
    for name in ("Hastati 1", "Latins 1", "Extraordinarii"):
        assert (troops[name].order, troops[name].strength, troops[name].armour) == ("loose", 4, 1)
    assert troops["Principes 1"].armour == 2


def test_w9_vanguards_almost_touch_and_main_lines_are_far_off_in_column(field):
    def gap(zone):
        ours, theirs = ([t.start for t in field.troops if (t.side, t.zone_id) == (s, zone)] for s in SIDES)
        return min(field.grid.distance(a, b) for a in ours for b in theirs)

    assert gap("vanguard") == 2 < gap("front-line") <= 9
    assert gap("main-line") >= gap("front-line") + 4
    for troop in field.troops:
        assert troop.starts_in_column == troop.zone_id.startswith("main-line")
    for side in SIDES:
        gaits = [troop.gait for troop in field.troops if (troop.side, troop.zone_id) == (side, "front-line")]
        assert gaits.count("loose-foot") > len(gaits) / 2
        assert "heavy-cavalry" in gaits


def test_w9_each_army_is_hidden_until_both_appear_together(game):
    give(game, ROME, "place Velites 1 K9")
    assert give(game, ROME, "seal") == []
    assert {unit.side for unit in game.view(MACEDON).position.units.values()} == {MACEDON}
    assert game.view(None).position.units == {}
    assert game.summary()["units"] == game.summary()["leaders"] == []
    assert give(game, MACEDON, "seal") == [Deployed()]
    assert game.view(MACEDON).position.at[game.field.grid.find("K9")].troop.name == "Velites 1"


def test_w10_zones_are_apart_with_vanguards_on_the_ridge_and_nicanor_rearmost(field):
    zones = {(troop.side, troop.zone_id): troop.zone for troop in field.troops}
    assert sum(zone.bit_count() for zone in zones.values()) == sum(zones.values()).bit_count()
    assert all(field.heights[h] for side in SIDES for h in hexes_in(zones[side, "vanguard"]))
    last_row = area(hex_ for hex_ in field.heights if field.grid.place(hex_)[0] == field.grid.rows - 1)
    wing = [t for t in field.troops if t.type == "phalanx" and field.generals[t.general].name == "Nicanor"]
    assert len(wing) == 3
    assert all(not troop.zone & ~last_row for troop in wing)


def test_w10_a_unit_is_placed_only_in_its_zone_and_the_main_line_only_in_column(game):
    with pytest.raises(Refusal, match=r"Velites 1 .* its zone \(W-10\): J2-J20 or K2-K21"):
        game.read(ROME, "place Velites 1 L10")
    with pytest.raises(Refusal, match="must start in column"):
        game.read(ROME, "place Hastati 1 line")
    with pytest.raises(Refusal, match="still deploying"):
        game.read(ROME, "advance Velites 1 L4")


def test_placing_a_unit_on_a_friend_swaps_them(game):
    units = {unit.troop.name: unit for unit in game.position.army(ROME)}
    before = units["Velites 1"].at, units["Cretans"].at
    give(game, ROME, "place Velites 1 Cretans")
    assert (units["Cretans"].at, units["Velites 1"].at) == before


def test_each_army_has_three_generals_and_about_900_points(field):
    for side in SIDES:
        troops = [troop for troop in field.troops if troop.side == side]
        assert 13 <= len(troops) <= 20
        assert 850 <= sum(troop.stands * troop.points for troop in troops) <= 950
        assert sum(general.side == side for general in field.generals) == 3
