"""What a posted map shows."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations

import pytest
from PIL import ImageStat

from renders.paint import palette
from renders.paint.figures import FIGURES
from renders.paint.layout import HEADING
from renders.pictures import map_png
from renders.scene import Arrow, Loss, Mark, Objective, Standard, Tally
from tests.renders.paint.scenes import at, centre, changed, colour_at, is_near, opened, picture, scene, unit

E7 = at("E7")[0]


def all_differ(scenes):
    return len({map_png(each) for each in scenes}) == len(scenes)


def test_a_map_is_one_small_opaque_png_of_eleven_by_seven():
    army = [unit(f"{row}{n}", figure=f) for row in "CG" for n, f in enumerate(list(FIGURES)[:13], 1)]
    file = map_png(scene(counters=army))
    image = opened(file)
    assert (image.format, image.size, image.has_transparency_data) == ("PNG", (1760, 1120), False)
    assert len(file) < 250_000


def test_the_palette_leaves_an_index_for_animations():
    assert len(palette.COLOURS) <= palette.CLEAR


def test_a_counter_is_drawn_in_its_own_hex():
    left, top, right, bottom = changed(scene(), scene(counters=[unit("C3")]))
    middle = centre(scene(), "C3")
    assert middle.real - 62 <= left < middle.real < right <= middle.real + 62
    assert middle.imag - 66 <= top < middle.imag < bottom <= middle.imag + 66


def test_every_figure_is_a_drawing_of_its_own():
    assert all_differ([scene(counters=[unit(figure=figure)]) for figure in [*FIGURES, "unheard-of"]])


def test_everything_known_of_a_unit_shows():
    states = [{}, {"side": 1}, {"code": "HI"}, {"weight": "light"}, {"weight": "heavy"}, {"special": "Levy"}]
    states += [{"strength": 3}, {"full_strength": 12}, {"column": True}, {"frenzied": True}]
    states += [{"disorder": 1}, {"disorder": 2}, *({"facing": hour} for hour in range(2, 13, 2))]
    assert all_differ([scene(counters=[unit(**state)]) for state in states])


def test_the_sides_differ_without_colour():
    middle = centre(scene(), "E7")
    box = (middle.real - 44, middle.imag - 36, middle.real + 44, middle.imag + 10)
    dark, light = (
        ImageStat.Stat(picture(scene(counters=[unit(side=side)])).convert("L").crop(box)).median[0] for side in (0, 1)
    )
    assert light - dark > 80


@pytest.mark.parametrize(("seat", "hour", "toward"), [(0, 12, -60j), (0, 6, 60j), (1, 12, 60j), (1, 2, -56 + 30j)])
def test_a_unit_points_at_the_corner_it_faces_from_either_seat(seat, hour, toward):
    shown = scene(counters=[unit(facing=hour)], seat=seat)
    assert is_near(colour_at(shown, centre(shown, "E7") + toward), palette.WHITE)


def test_each_kind_of_arrow_mark_and_holder_has_its_own_look():
    kinds = ("move", "charge", "attack", "fire", "retreat", "plan")
    scenes = [scene(arrows=[Arrow(at("C3 D3 E4"), 0, kind)]) for kind in kinds]
    scenes += [scene(marks=[Mark(E7, kind)]) for kind in ("selected", "ordered", "option", "target")]
    scenes += [scene(objectives=[Objective(at("E7 E8"), "Hill", holder)]) for holder in (None, 0, 1)]
    scenes += [scene(losses=[Loss(E7, 0, *loss)]) for loss in ((1, False), (2, False), (2, True))]
    scenes += [scene(standards=[Standard(E7, side, "Scipio")]) for side in (0, 1)]
    assert all_differ([scene(), *scenes])


@pytest.mark.parametrize("path", ["", "E7", "E7 E7"])
def test_an_arrow_that_goes_nowhere_is_not_drawn(path):
    assert changed(scene(), scene(arrows=[Arrow(at(path), 0, "move")])) is None


def test_a_blow_is_not_shown_striking_the_friend_who_took_the_hex():
    before = scene(counters=[unit("E7")])
    assert changed(before, replace(before, arrows=[Arrow(at("E6 E7"), 0, "attack")])) is None
    assert changed(before, replace(before, arrows=[Arrow(at("E6 E7"), 1, "attack")]))


def test_no_arrow_covers_a_strength():
    before = scene(counters=[unit("E7")])
    blows = [Arrow(at(f"{name} E7"), 1, "attack") for name in ("D6", "D7", "E6", "E8", "F6", "F7")]
    middle = centre(before, "E7") + 37 + 31j
    box = (middle.real - 12, middle.imag - 13, middle.real + 12, middle.imag + 13)
    assert picture(before).crop(box) == picture(replace(before, arrows=blows)).crop(box)


def test_the_score_shows_as_banners_or_as_points():
    tallies = [Tally("Rome", *score) for score in ((0, 5), (1, 5), (1, 6), (1, None), (1, 40), (-250, None))]
    assert all_differ([scene(tallies=(tally, Tally("Gaul", 0))) for tally in tallies])


@pytest.mark.parametrize("words", ["W" * 5000, "赤壁 🐘\n\t\0\u202e" * 40, "Z" + "\u0301" * 300, ""])
def test_odd_words_stay_in_their_places(words):
    left, _, right, bottom = changed(scene(), scene(title=words, caption=words))
    assert (left >= 470, right <= 1760 - 470, bottom <= HEADING) == (True, True, True)
    _, _, right, bottom = changed(scene(), scene(tallies=(Tally(words, 1, 5, words), Tally("Gaul", 0, 5))))
    assert (right <= 345, bottom <= HEADING) == (True, True)
    named = scene(counters=[unit(special=words, code=words)], standards=[Standard(E7, 0, words)])
    left, _, right, _ = changed(scene(), named)
    assert right - left <= 130


def test_threads_make_the_same_pictures_as_one_alone():
    scenes = [scene(counters=[unit(code=a + b)], caption=a + b, seat=a < "C") for a, b in combinations("ABCDE", 2)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(map_png, scenes))
    map_png.cache_clear()
    assert together == [map_png(each) for each in scenes]


def test_blows_both_ways_are_one_sign_between_the_two():
    before = scene(counters=[unit("E6"), unit("E7", side=1)])
    blows = [Arrow(at("E6 E7"), 0, "attack"), Arrow(at("E7 E6"), 1, "attack")]
    left, _, right, _ = changed(before, replace(before, arrows=blows))
    assert right - left < 46
    assert left < centre(before, "E6").real + 62 < right
