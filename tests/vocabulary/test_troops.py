"""The ways in which published scenarios change troops, leaders and terrain."""

import pytest

from engine.ancients.vocabulary.special import PACKAGES
from tests.vocabulary.battles import Ruled


def named(package, who='{ side = "south" }'):
    return f'[special.rule]\nuse = "{package}"\nwho = {who}'


def test_legions_apply_to_one_side_only():
    field = Ruled("MI C7, HI B5", "MI F7", named("julian-legions")).order("C7 B5").do("move C7 D7; move B5 D6")
    field.refuses("attack D6 F7", "may not fire after moving so far")
    assert field.do("attack D7 F7; end", "B")["F7"] == "MI/3"
    field.order("F7").refuses("attack F7 D7", "does not fire")


def test_leader_the_unit_with_alexander_rolls_one_more_die_past_terrains_limit():
    field = Ruled("HC+Alexander D7, HC D6", "HI E7", '[special.a]\nuse = "alexander"', hill="E7").order("D7 D6")
    assert field.do("attack D7 E7", "RRR").do("attack D6 E7", "GG")["E7"] == "HI/1"


def test_leader_foot_that_starts_with_caesar_moves_two_hexes_and_attacks():
    field = Ruled("HI+Caesar B7, HI B6", "MI E7", '[special.c]\nuse = "julius-caesar"').order("B7 B6")
    field.refuses("move B6 D6", "no way")
    assert field.do("move B7 D7; attack D7 E7", "BGGGGG")["E7"] == "MI/3"


def test_weak_leaders_help_only_the_unit_that_they_are_with():
    rule = '[special.satraps]\ntraits = { who = { type = "leader" }, reach = 0 }'
    assert Ruled("MI D7, L C7", "MI E7", rule).attack("HHGG")["E7"] == "MI/4"
    assert Ruled("MI+L D7", "MI E7", rule).attack("HHGG")["E7"] == "MI/2"


@pytest.mark.parametrize("package", ["sacred-band", "silver-shields"])
def test_elite_units_hit_with_helmets_unled_and_ignore_a_flag(package):
    field = Ruled("HI D7", "MI E7", named(package, '{ started = "D7" }')).attack("HGGGG", back="FGGG")
    assert (field["D7"], field["E7"]) == ("HI/4", "MI/3")


def test_elite_companions_ignore_a_sword_and_a_flag():
    assert Ruled("HI D7", "MC E7", named("companions", '{ side = "north" }')).attack("SSFGG")["E7"] == "MC/2"


def test_immortals_shoot_as_archers_do():
    assert Ruled("MI C7", "HI F7", named("immortals")).attack("RR", by="C7", at="F7")["F7"] == "HI/2"


def test_unit_package_barbarian_chariots_have_a_third_die_and_a_flag_at_full_strength():
    field = Ruled("BCH D7", "MI E7", named("barbarian-chariots")).attack("BBG", back="FRRR")
    assert (field["D7"], field["E7"]) == ("BCH/3", "MI/2")


def test_hoplites_take_a_mounted_charge_with_its_die_but_move_one_hex():
    field = Ruled("MI C7, HI C6", "HI E7", named("hoplites")).do("play mounted-charge")
    field.refuses("order C6", "cannot order").do("order C7").refuses("move C7 E8", "no way")
    assert field.do("move C7 D7; attack D7 E7", "RGGGG")["E7"] == "HI/3"


def test_spartan_hoplites_have_five_blocks_and_still_four_dice():
    assert Ruled("MI D7", "HI E7", named("spartan-hoplites")).attack("GGGG")["D7"] == "MI/5"


def test_cataphracts_medium_cavalry_that_ignore_one_sword():
    rule = '[special.armour]\nwho = { side = "north", type = "Medium Cavalry" }\ndefence = { swords-ignored = 1 }'
    assert Ruled("MI D7", "MC E7", rule).attack("SSGG")["E7"] == "MC/2"


def test_pinned_recruits_fight_but_never_leave_their_camp():
    rule = '[special.recruits]\nwho = { started = "camp" }\nbans = { no = ["move", "advance", "evade", "retreat"] }'
    field = Ruled("MI D7", "MI/1 E7, MI E8", rule, camp="D7").order("D7").refuses("move D7 C7", "Recruits")
    field.do("attack D7 E7", "BGG").refuses("advance", "cannot enter").do("end")
    assert field.attack("FFGG", by="E8", at="D7")["D7"] == "MI/3"


def test_pinned_units_can_be_barred_from_an_area():
    rule = '[special.shy]\nwho = { side = "south" }\nbans = { no = "enter", into = ["row D", "C8"] }'
    assert Ruled("MI C7", "MI I1", rule).order("C7").choices("move") == {"B6", "B7", "C6"}


def test_retreat_a_slave_unit_cut_short_at_its_own_edge_is_destroyed_whole():
    rule = '[special.slaves]\nwho = { side = "north" }\ntraits = { destroyed-at-edge = true }'
    assert Ruled("MI H7", "MI I7, MI I1", rule).attack("FGGG", by="H7", at="I7").banners == (1, 0)
    assert Ruled("MI D7, MI F6, MI F7", "MI E7", rule).attack("FGGG")["E7"] == "MI/3"


def test_retreat_a_detachment_can_fall_back_toward_the_other_edge():
    rule = '[special.behind]\nwho = { started = "E7" }\ntraits = { retreat-to = "bottom" }'
    assert Ruled("MI F7", "MI E7", rule).attack("FGGG", by="F7").row("D") == "MI/4"


def test_match_up_foot_cannot_ignore_flags_rolled_by_elephants():
    rule = """
    [special.terror]
    who = { side = "north", type = "foot" }
    defence = { against = { type = "elephant" }, no-flags-ignored = true }
    """
    assert Ruled("EL D7", "MI+L E7", rule).attack("FGGG")["E7"] == ""
    assert Ruled("MI D7", "MI+L E7", rule).attack("FGGG")["E7"] == "MI/4+L"


def test_match_up_unsupported_heavy_infantry_battle_back_at_legions_with_three_dice():
    rule = named("tactical-flexibility", '{ side = "north" }')
    assert Ruled("MI D7", "HI E7", rule).attack("GGGG", back="BBB")["D7"] == "MI/1"
    assert Ruled("MI D7", "HI E7, MI F6, MI F7", rule).attack("GGGG", back="BGGGG")["D7"] == "MI/3"


def test_reinforcements_a_leadership_card_brings_units_that_fight_but_do_not_move_and_the_enemy_answers():
    rule = """
    [[special.relief.events]]
    on = "card"
    side = "south"
    card = "leadership"
    arrive = [
        { side = "south", units = { warriors = 2 }, leaders = "Chief", at = "D6-D8", ordered = true, move-spent = 8 },
        { side = "north", units = { heavy-infantry = 1 }, at = "own-edge" },
    ]
    """
    field = Ruled("MI A1", "MI E7", rule).skip(2).do("play leadership-any-section")
    field.refuses("place warriors C7", "cannot be placed").do("place warriors D6; place warriors D7; place leader D7")
    field.north("place heavy-infantry I7").refuses("move D6 C6", "no way")
    assert field.do("attack D7 E7", "HGGG")["E7"] == "MI/3"
    assert field["I7"] == "HI/4"


def test_reinforcements_come_when_a_side_is_losing_and_wait_for_room():
    rule = """
    [[special.reserve.events]]
    on = "turn-start"
    side = "north"
    when = { side = "south", banners = 1 }
    arrive = { side = "north", units = { auxilia = 2 }, at = "I7" }
    """
    field = Ruled("HI D7", "MI/1 E7, MI I1", rule).skip(2).attack("BGGGG").do("end")
    field.deal(1, "order-four-center").north("place auxilia I7")
    field.order("I7").do("move I7 H7; end").skip(1).north("place auxilia I7")
    assert (field["H7"], field["I7"]) == ("AX/4", "AX/4")


def test_player_chosen_set_up_leaders_are_placed_after_the_cards_are_dealt():
    rule = '[special.staff]\nevents = { on = "set-up", arrive = { side = "north", leaders = "Late", at = "anywhere" } }'
    field = Ruled("MI C7", "MI G7", rule)
    assert field.hands == (5, 5)
    assert field.refuses("place leader C7", "cannot be placed").north("place leader G7")["G7"] == "MI/4+L"


def test_passability_no_hill_can_be_entered_and_a_river_can_be_made_fordable():
    rule = '[terrain-types.hill]\nbarred = "all"\n[terrain-types.river]\nlike = "ford"'
    field = Ruled("LC C7", "MI I1", rule, hill="D6", river="D7").order("C7").refuses("move C7 D6", "hill")
    assert field.refuses("move C7 D7 E7", "must stop").do("move C7 D7")["D7"] == "LC/3"


def test_tile_removed_a_rampart_goes_once_an_enemy_unit_enters_it():
    rule = """
    [special.breach]
    events = { on = "moved", who = { side = "south", at = "rampart" }, repeat = true, remove-terrain = "rampart" }
    """
    field = Ruled("MI C7, MI C9", "MI I1", rule, rampart="D7 D8 D9").order("C7 C9").do("move C7 D7; move C9 D9")
    assert len(field.position.ground.tiles) == 1


def test_terrain_custom_a_ditch_stops_everyone_and_changes_no_combat():
    rule = '[terrain-types.ditch]\nlook = "ditch"\nstops = "all"'
    field = Ruled("HC C7", "MI E7", rule, ditch="D7").order("C7").refuses("move C7 D7 E8", "must stop")
    assert field.do("move C7 D7; attack D7 E7", "BBBG")["E7"] == "MI/1"


def test_bespoke_a_procedure_that_cannot_be_enforced_is_a_note_to_the_players():
    field = Ruled("MI C7", "MI G7", '[special.raid]\nnote = "North moves only on *helmets*."')
    assert r"**Raid.** North moves only on \*helmets\*." in field.briefing


def test_cosmetic_a_label_changes_what_a_unit_is_called_and_nothing_else():
    field = Ruled("MI D7", "MI E7", '[special.hired]\nwho = { started = "D7" }\ntraits = { label = "Campanians" }')
    assert "**Campanians D7** attack" in field.attack("BGGG").story


def test_none_a_battle_needs_no_special_rule():
    assert Ruled("MI D7", "MI/1 E7", banners=1).attack("BGGG").winner == "south"


@pytest.mark.parametrize("package", PACKAGES)
def test_every_named_rule_is_described_from_its_data(package):
    assert "South" in Ruled("MI D7", "MI E7", named(package)).briefing.partition("**Rule.**")[2]


def test_the_later_trait_wins_even_over_one_that_comes_and_goes():
    rule = "[special.a]\ntraits = [{ when = { to-turn = 5 }, dice = 1 }, { dice = 2 }]"
    assert Ruled("MI D7", "MI E7", rule).attack("BB")["E7"] == "MI/2"
