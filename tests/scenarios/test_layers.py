"""``extends`` and options."""

import pytest

import scenarios
from scenarios.layers import MAX_BASES, resolve, with_option
from scenarios.reading import read
from tests.scenarios.samples import SKIRMISH, edited, errors, parsed

RESERVES = """
[options.reserves]
description = "Gaul has a reserve."
banners = 3
sides.gaul.units.auxilia = ["I5"]

[options.woods]
description = "A wood on the right."
terrain.forest = ["E12"]
"""


def extended(base, text):
    problems = []
    tree = resolve(f'extends = "base"\n{text}'.encode(), lambda name: base.encode(), problems)
    assert not problems
    return tree.plain()


def added(base, option):
    return with_option(read(base.encode(), []), read(option.encode(), []), []).plain()


def test_a_top_level_key_replaces_the_bases_whole():
    merged = extended('title = "A"\nbanners = 5\nterrain.hill = ["A1"]', 'title = "B"\nterrain.ford = ["A2"]')
    assert merged == {"title": "B", "banners": 5, "terrain": {"ford": ["A2"]}}


def test_an_empty_table_replaces_too():
    assert extended('terrain.hill = ["A1"]', "[terrain]") == {"terrain": {}}


def test_each_key_of_a_side_replaces_the_bases_whole():
    base = '[sides.rome]\ncards = 5\nunits.auxilia = ["A1"]\n[sides.gaul]\ncards = 4'
    assert extended(base, '[sides.Rome]\nunits.elephant = ["A2"]') == {
        "sides": {"rome": {"cards": 5, "units": {"elephant": ["A2"]}}, "gaul": {"cards": 4}}
    }


@pytest.mark.parametrize("table", ["special", "terrain-types", "options"])
def test_tables_of_ids_merge_by_id_and_false_drops_one(table):
    base = f"[{table}]\nkept.a = 1\nchanged.a = 1\ndropped.a = 1"
    merged = extended(base, f"[{table}]\nchanged.b = 2\nDropped = false\nnew.c = 3")
    assert merged == {table: {"kept": {"a": 1}, "changed": {"b": 2}, "new": {"c": 3}}}


def test_dropping_what_is_not_there_is_an_error():
    assert errors('extends = "base"\noptions.reserve = false', base=SKIRMISH + RESERVES) == [
        "options.reserve: There is no 'reserve' to drop. Did you mean 'reserves'?"
    ]


def test_an_option_appends_lists_merges_tables_and_replaces_scalars():
    base = 'banners = 5\n[sides.rome]\ncards = 4\nunits = { auxilia = ["A1"], camel = "A3" }'
    option = 'description = "x"\nbanners = 7\nsides.rome.units = { auxilia = "A2", camel = ["A4"] }'
    assert added(base, option) == {
        "banners": 7,
        "sides": {"rome": {"cards": 4, "units": {"auxilia": ["A1", "A2"], "camel": ["A3", "A4"]}}},
    }


def test_an_option_may_drop_a_special_rule():
    assert added("special.a.x = 1\nspecial.b.x = 1", "special.a = false") == {"special": {"b": {"x": 1}}}


def test_an_option_counts_only_when_chosen():
    by_hand = edited(("banners = 2", "banners = 3"), ('["G5"]', '["G5", "I5"]'))
    assert parsed(SKIRMISH + RESERVES).dump() == parsed(SKIRMISH).dump()
    assert parsed(SKIRMISH + RESERVES, ["Reserves ", "reserves"]).dump() == parsed(by_hand).dump()


def test_the_order_of_choosing_options_changes_nothing():
    text = SKIRMISH + RESERVES + "banners = 1"
    assert parsed(text, ["woods", "reserves"]).dump() == parsed(text, ["reserves", "woods"]).dump()


def test_an_unknown_option_is_refused():
    assert errors(SKIRMISH + RESERVES, ["wood"]) == ["There is no option 'wood'. Did you mean 'woods'?"]


def test_every_option_is_checked_at_its_own_key():
    [error] = errors(SKIRMISH + RESERVES.replace("I5", "I55"))
    assert error.startswith("options.reserves.sides.gaul.units.auxilia[1]: With the option 'reserves': ")


def test_an_option_needs_a_description_and_keeps_the_rule_set():
    found = errors(SKIRMISH + '[options.odd]\nrules = "warfare"')
    assert [error.split(":")[0] for error in found] == ["options.odd", "options.odd.rules"]


def test_an_inherited_option_that_no_longer_fits_stops_only_those_who_choose_it():
    text, base = 'extends = "base"\nsides.gaul.units.warriors = ["I5", "I6"]', SKIRMISH + RESERVES
    warnings = scenarios.check(text.encode(), shelf=lambda _: base.encode()).warnings
    assert any("With the option 'reserves'" in warning.reason for warning in warnings)
    assert "I5" in errors(text, ["reserves"], base=base)[0]


def test_an_inherited_problem_names_its_file():
    [error] = errors('extends = "base"', base=edited(("cards = 4", 'cards = "many"')))
    assert error == "sides.rome.cards: This must be a whole number. (This key comes from 'base'.)"


def test_a_cycle_is_refused():
    assert "cycle" in errors('extends = "a"', a='extends = "b"', b='extends = "A"')[0]


def test_a_long_chain_is_refused():
    chain = {f"n{n}": f'extends = "n{n + 1}"' for n in range(MAX_BASES * 2)}
    assert "at most 8 links" in errors('extends = "n0"', **chain)[0]


def test_an_upload_cannot_hide_a_built_in_battle():
    assert parsed('extends = "Amnias River"', **{"amnias-river": SKIRMISH}) == scenarios.load("amnias-river")


def test_an_upload_never_reaches_a_path(tmp_path, monkeypatch):
    (tmp_path / "base.toml").write_text(SKIRMISH)
    monkeypatch.chdir(tmp_path)
    asked = []
    for name in ("base.toml", "./base", f"{tmp_path.as_posix()}/base.toml", "../battles/amnias-river"):
        with pytest.raises(scenarios.ScenarioError, match="There is no scenario"):
            scenarios.parse(f"extends = '{name}'".encode(), shelf=asked.append)
        with pytest.raises(scenarios.ScenarioError, match="There is no scenario"):
            scenarios.source(name)
    assert not asked


@pytest.mark.parametrize("name", ["my-base", "My Base.toml"])
def test_a_file_may_extend_a_file_beside_it(tmp_path, name):
    (tmp_path / "My Base.toml").write_text(SKIRMISH)
    (tmp_path / "top.toml").write_text(f'extends = "{name}"')
    assert scenarios.load(tmp_path / "top.toml") == parsed(SKIRMISH)


def test_a_file_may_not_extend_one_elsewhere(tmp_path):
    (tmp_path / "base.toml").write_text(SKIRMISH)
    (tmp_path / "inner").mkdir()
    (tmp_path / "inner/top.toml").write_text('extends = "../base.toml"')
    with pytest.raises(scenarios.ScenarioError, match="same folder"):
        scenarios.load(tmp_path / "inner/top.toml")
