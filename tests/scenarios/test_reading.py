"""Files as people save them, and the limits."""

import unicodedata

import pytest

import scenarios
from scenarios.reading import MAX_NESTING, MAX_VALUES, read
from tests.scenarios.samples import SKIRMISH, edited, errors, parsed


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("\ufeff" + SKIRMISH, id="byte-order mark"),
        pytest.param(SKIRMISH.replace("\n", "\r\n"), id="CRLF"),
        pytest.param(SKIRMISH.replace("\n", "\r"), id="CR"),
        pytest.param(edited(("heavy-infantry", '"Heavy  Infantry "')), id="spaces in a key"),
        pytest.param(edited(("medium-cavalry", "MEDIUM_CAVALRY"), ("title", "Title")), id="case of keys"),
        pytest.param(SKIRMISH.replace("sides.", "Sides.").replace(".rome", ".ROME"), id="case of a side"),
        pytest.param(edited(('"rome"', '" Rome"'), ('"ancients"', '"Ancients "')), id="ids as values"),
        pytest.param(edited(('"line-command"', '"Line Command"')), id="a card's title"),
        pytest.param(edited(('"D7"', '" d7 "')), id="a hex"),
        pytest.param(edited(('["D7"]', '"D7"')), id="one value for a list"),
    ],
)
def test_an_untidy_file_gives_the_same_battle(text):
    assert parsed(text).dump() == parsed(SKIRMISH).dump()


def test_a_leaders_name_keeps_its_spelling():
    name = "Πύρρος of Épire"
    text = edited(("Scipio", f'" {unicodedata.normalize("NFD", name)}"'))
    assert list(parsed(text).dump()["sides"]["rome"]["leaders"]) == [name]


def test_a_rule_called_leaders_holds_keys_and_not_names():
    tree = read(b'[special.leaders]\nSide = "rome"', [])
    assert tree.plain() == {"special": {"leaders": {"side": "rome"}}}


def test_two_keys_that_become_the_same_are_an_error():
    text = edited(("auxilia", '"Medium Infantry"'))
    assert errors(text) == ["sides.gaul.units.'Medium Infantry': This is the same key as 'medium-infantry'."]


def test_bad_toml_shows_its_line():
    [error] = errors(edited(("auxilia", "light infantry")))
    assert "line 27" in error
    assert """'light infantry = ["G5"]'""" in error
    assert "needs quotes" in error


def test_what_cannot_be_seen_is_named():
    assert errors("\ufeff\r\n") == ["The file is empty."]
    assert "no-break space" in errors(edited(("format = 1", "format =\xa01")))[0]


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_is_named_as_the_cause(encoding):
    with pytest.raises(scenarios.ScenarioError, match="Save the file as UTF-8"):
        scenarios.parse(edited(("Skirmish", "Mêlée")).encode(encoding))


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        pytest.param("#" * (scenarios.MAX_BYTES + 1), "200,000 bytes", id="size"),
        pytest.param("a = " + "[" * 90_000, "16 deep", id="lists"),
        pytest.param("a = " + "{a=" * 50_000, "16 deep", id="tables"),
        pytest.param("a." * 90_000 + "a = 1", "16 deep", id="dotted key"),
        pytest.param("[" + '"a".' * 40_000 + "a]", "16 deep", id="quoted dotted header"),
        pytest.param("[" + "a." * 10 + "a]\n" + "a." * 10 + "a = 1", "16 deep", id="header and key together"),
        pytest.param('a = """x""""\nb = ' + "[" * 9_000, "16 deep", id="after a string that ends in a quote"),
        pytest.param("a = [" + "1," * MAX_VALUES + "]", "20,000 values", id="values"),
        pytest.param("a = " + "9" * 9_000, "too many digits", id="digits"),
        pytest.param(edited(("banners = 2", "banners = 0x" + "f" * 9_000)), "at most", id="hexadecimal"),
        pytest.param("a = " + ". " * 40, "not valid TOML", id="a map's row without its quotes"),
        pytest.param('a = "' + '\\"' * 90_000, "not valid TOML", id="unclosed string"),
    ],
)
def test_a_file_past_a_limit_is_refused(text, limit):
    assert limit in errors(text)[0]


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_brackets_and_dots_in_text_are_not_nesting(quote):
    prose = "[{." * (MAX_NESTING + 1)
    assert parsed(f"briefing = {quote}{prose}{quote} # {prose}\n{SKIRMISH}").briefing == prose
