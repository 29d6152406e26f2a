"""``hexarch simulate`` and its game loop."""

from pathlib import Path

import pytest

from bot.cli import selfplay, simulate
from engine.players import Plan, random_player
from tests.scenarios.samples import SKIRMISH, edited, parsed

RANDOM = ("simulate", "skirmish.toml", "--players", "random,random", "--json")


def test_a_seed_gives_the_same_figures_on_any_number_of_cores(hexarch):
    one, two = (hexarch(*RANDOM, "--games", "4", "--seed", "7", "--jobs", jobs) for jobs in "12")
    assert one.json == two.json
    assert sum(one.json["wins"]) + one.json["draws"] == one.json["games"] == 4
    assert one.json["decisions"] > one.json["turns"] > 4
    assert one.json["turns"] != hexarch(*RANDOM, "--games", "4", "--seed", "8", "--jobs", "1").json["turns"]
    assert "Played 4 of 4" in one.err


@pytest.mark.parametrize(("first", "edge"), [("rome", 0), ("gaul", 1)])
def test_player_a_has_the_side_that_moves_first(hexarch, monkeypatch, first, edge):
    seats = {}

    def computer(scenario, level):
        def player(view, side, rng):
            seats[level] = side
            return random_player(view, side, rng)

        return player

    monkeypatch.setattr(simulate, "computer", computer)
    Path("skirmish.toml").write_text(edited(('first = "rome"', f'first = "{first}"')))
    figures = hexarch("simulate", "skirmish.toml", "--games", "1", "--players", "Hard, easy", "--json").json
    assert seats == {"hard": edge, "easy": 1 - edge}
    assert figures["sides"][0] == first
    assert figures["mean_points"][figures["wins"].index(1)] >= 2


def test_players_are_given_only_their_views():
    def player(view, side, rng):
        assert view.dump() == view.view(side).dump()
        return random_player(view, side, rng)

    assert selfplay.play_out(parsed(SKIRMISH), [player, player], "1").outcome


def test_a_player_that_does_nothing_stalls_the_game():
    assert selfplay.play_out(parsed(SKIRMISH), [lambda *_: Plan([])] * 2, "1").outcome is None


def test_a_stalled_game_is_reported_and_is_no_draw(hexarch, monkeypatch):
    monkeypatch.setattr(selfplay, "MAX_TURNS", 1)
    done = hexarch(*RANDOM, "--games", "2", "--jobs", "1")
    assert (done.json["stalled"], done.json["draws"], done.json["wins"]) == (2, 0, [0, 0])
    assert "2 games stalled" in done.err


def test_it_saves_the_set_up_and_a_map_for_each_turn(hexarch, monkeypatch):
    monkeypatch.setattr(selfplay, "MAX_TURNS", 2)
    hexarch(*RANDOM, "--games", "1", "--maps", "maps")
    assert sorted(path.name for path in Path("maps").iterdir()) == [f"game-001-map-00{n}.png" for n in range(3)]


def test_the_table_gives_rates_with_intervals(hexarch):
    out = hexarch("simulate", "skirmish.toml", "--games", "1", "--players", "random,random").out
    assert "100%  21% to 100%" in out
    assert "0%    0% to 79%" in out


def test_the_interval_is_wilsons():
    assert simulate.interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert simulate.interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
