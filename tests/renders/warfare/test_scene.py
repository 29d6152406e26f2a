"""What the map is given to draw."""

from engine.warfare import victory
from renders.pictures import legend_png, map_png
from tests.renders.warfare.battles import PRESENTER, chronicle, drill, give, load_dice, on_turn, play


def arrows(match, scene):
    names = match.game.field.names
    return {(arrow.kind, arrow.side, " ".join(names[hex_] for hex_ in arrow.path)) for arrow in scene.arrows}


def test_the_map_matches_the_position_all_through_a_game():
    for view, events in chronicle():
        scene, position = PRESENTER.scene(view, events), view.position
        assert {(c.at, c.side, c.strength, c.column, c.disorder, c.frenzied) for c in scene.counters} == {
            (u.at, u.side, u.stands, u.column, u.disorder, u.frenzied) for u in position.units.values()
        }
        assert all((c.facing is None) != position.at[c.at].troop.formed for c in scene.counters)
        assert len(scene.standards) == len(position.generals)
        assert [objective.holder for objective in scene.objectives] == victory.holders(position)
        assert [tally.points for tally in scene.tallies] == [view.score(side).points for side in (0, 1)]
        assert not any(arrow.kind == "plan" for arrow in scene.arrows)
    assert map_png(scene).startswith(b"\x89PNG")
    assert legend_png(PRESENTER.legend(view)).startswith(b"\x89PNG")


def test_the_losses_on_the_maps_add_up_to_the_stands_lost():
    losses = [loss for turn in chronicle() for loss in PRESENTER.scene(*turn).losses]
    for side in (0, 1):
        assert sum(loss.count for loss in losses if loss.side == side) == chronicle()[-1][0].score(side).losses


def test_a_turn_shows_both_sides_moves_and_who_is_still_fighting():
    match = drill(["phalanx pikes D4"], ["hastati legion F5"])
    load_dice(match, "5 2 6 4 6 1 10 9 8 7 6 5 1 1 1 2 3 9 4")
    events = play(match, "charge D4 F5; seal", "seal")
    assert arrows(match, PRESENTER.scene(match.view(None), events)) == {
        ("charge", 0, "D4 E5 F5"),
        ("retreat", 1, "F5 G6"),
        ("attack", 0, "F5 G6"),
        ("attack", 1, "G6 F5"),
    }


def test_a_players_own_map_draws_the_sheet_with_its_suggestions():
    match = drill(["hastati legion C5"], ["phalanx pikes K5"])
    assert {kind for kind, *_ in arrows(match, PRESENTER.scene(match.view(0)))} == {"plan"}
    give(match, 0, "march C5 C7")
    assert arrows(match, PRESENTER.scene(match.view(0))) == {("plan", 0, "C5 C6 C7")}


def test_a_suggested_plan_is_drawn_in_place_of_the_usual_suggestions():
    view = on_turn(1).view(0)
    trial, events = PRESENTER.rehearsed(view, 0, ["fill march B9 F7", "seal"])
    assert len(PRESENTER.scene(trial, events).arrows) == 1 < len(PRESENTER.scene(view).arrows)
