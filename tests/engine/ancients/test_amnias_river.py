"""The special rules of Amnias River, on small positions. Pontus is South and Bithynia is North."""

import pytest

import scenarios
from engine.dice import Dice
from engine.rulesets import new_game
from tests.engine.ancients.field import NORTH, SOUTH, Field

REARGUARD = "place medium-infantry I1; place auxilia I2; place light-infantry I3"
PHALANX = "; ".join([*(f"place medium-infantry A{number}" for number in range(1, 5)), "place heavy-infantry A5"])


class Amnias(Field):
    SIDES = ("pontus", "bithynia")

    def heading(self, banners):
        return ['extends = "amnias-river"']

    def seat(self, side, cards):
        return []


class Phalanx(Amnias):
    OPTIONS = ("phalanx",)

    def general(self, at):
        return self.north(f"{REARGUARD}; place leader {at}")


def bithynia_attacks(south, north, dice, back=None, **terrain):
    return Amnias(south, north, first=NORTH, **terrain).attack(dice, back=back, by="E7", at="D7")


def test_am_1_bithynia_begins_with_four_cards_against_five_and_seven_banners_win():
    game = new_game(scenarios.load("amnias-river"), Dice(b""))
    assert game.summary()["hand_sizes"] == {"pontus": 5, "bithynia": 4}
    assert (game.waiting_for(), game.position.battle.targets) == ((NORTH,), [7, 7])


@pytest.mark.parametrize("kind", ["hill", "broken-ground", "rough-ground"])
def test_am_2_bithynian_units_keep_off_the_hill_in_their_first_turn(kind):
    field = Amnias("MI A7", "LI F7, L F6", first=NORTH, **{kind: "E7"}).order("F7 F6")
    field.refuses("move F7 E7", "A slow start").refuses("move F7 E7 D6", "A slow start")
    field.do("move F6 E7; end").skip(1).order("F7").do("move F7 E7")


def test_am_2_they_may_attack_and_advance_onto_it():
    assert bithynia_attacks("MI D7", "MI E7", "FG", hill="D7").do("advance")["D7"] == "MI/4"


def test_am_3_the_horse_on_the_pontic_left_wait_for_the_third_turn():
    field = Amnias("MC C5, MC C6, MI C4", "MI I7", first=NORTH).skip(1)
    field.order("C4 C5 C6", "order-medium-troops").refuses("move C5 D5", "The held horse")
    field.do("move C6 D6; move C4 D4; end").skip(1).order("C5").refuses("move C5 D5", "The held horse")
    field.do("end").skip(1).order("C5").do("move C5 D5")


@pytest.mark.parametrize(
    ("north", "orders", "dice", "freed"),
    [
        ("LB E2", "attack E2 C2", "GG", True),
        ("LB E2", "move E2 D2", "", True),
        ("LC E2", "move E2 D2 D3 E4", "", False),
        ("L E2", "move E2 D2", "", False),
    ],
)
def test_am_3_a_shot_at_one_or_an_enemy_unit_that_ends_beside_one_frees_all(north, orders, dice, freed):
    field = Amnias("MC C2, MC A4", north, first=NORTH).order("E2", "order-two-right").do(orders, dice).do("end")
    assert bool(field.order("A4", "order-two-left").choices("move")) == freed


def test_am_3_held_horse_may_attack_and_advance():
    Amnias("MC D2", "MI E2").attack("FGG", by="D2", at="E2", card="order-two-left").do("advance")


@pytest.mark.parametrize(("leaders", "left"), [("L C7", 3), ("L C7, L C8", 3), ("L C7, Archelaus C8", 2)])
def test_am_4_one_helmet_hits_or_two_with_archelaus(leaders, left):
    assert Amnias(f"MI D7, {leaders}", "HI E7").attack("HHHG")["E7"] == f"HI/{left}"
    assert bithynia_attacks(f"MI D7, {leaders}", "HI E7", "GGGGG", back="HHHG")["E7"] == f"HI/{left}"


def test_am_5_rally_takes_swords_as_helmets_and_stops_at_full_strength():
    field = Amnias("AX/3+L C7, HCH/1 C8", "MI I7").do("play rally", "SSSFF")
    field.refuses("rally C8", "cannot rally").refuses("rally C7 C7 C7", "cannot rally")
    assert field.do("rally C7 C7")["C7"] == "AX/5+L"


def test_am_6_line_command_orders_five_even_when_it_is_copied():
    south, north = (", ".join(f"MI {row}{number}" for number in range(1, 7)) for row in "CG")
    field = Amnias(south, north).do("play line-command").refuses("order C1 C2 C3 C4 C5 C6", "gives 5 orders")
    field.do("order C1 C2 C3 C4 C5; end").do("play counter-attack").refuses("order G1 G2 G3 G4 G5 G6", "gives 5")


def test_am_7_only_the_swords_of_pontic_heavy_horse_hit():
    assert Amnias("HI D7", "HC E7").attack("SSSSS", back="SSSS").position.losses == [0, 0]
    assert Amnias("HC D7", "MI E7").attack("SSGG")["E7"] == "MI/2"


def test_am_8_cataphracts_roll_to_save_each_red_hit_and_no_other():
    assert bithynia_attacks("HC D7", "MI+L E7", "RRHG 64")["D7"] == "HC/1"
    assert Amnias("HC C7", "LB E7", first=NORTH).attack("RR 56", by="E7", at="C7")["C7"] == "HC/3"
    assert bithynia_attacks("HC D7", "MI E7", "FGGG", lake="C7 C8")["D7"] == "HC/1"


def test_am_8_they_never_evade():
    field = Amnias("HC D7", "MI E7", first=NORTH).south("doctrine first-strike ask").attack(by="E7", at="D7")
    field.refuses("evade", "may not evade")


@pytest.mark.parametrize(("code", "evades"), [("AX", True), ("MI", True), ("LI", False), ("MC", False)])
def test_am_9_peltasts_have_five_blocks_and_evade_levies_and_medium_infantry(code, evades):
    field = Amnias("AX D7", f"{code} E7", first=NORTH).south("doctrine first-strike ask").attack(by="E7", at="D7")
    assert (field["D7"], bool(field.choices("evade"))) == ("AX/5", evades)


def test_am_10_scythed_chariots_roll_sword_hits_again_only_when_they_attack():
    assert Amnias("HCH+L D7", "MI E7").attack("SSGG HH")["E7"] == "MI/1"
    assert bithynia_attacks("HCH D7", "MI E7", "GGGG", back="SSG")["E7"] == "MI/2"
    field = Amnias("HCH D7", "MI E7", first=NORTH).deal(SOUTH, "first-strike").south("doctrine first-strike next")
    assert field.attack("SSG GGGG", by="E7", at="D7")["E7"] == "MI/2"


def test_am_11_levies_do_not_fire_run_twice_as_far_and_battle_back_with_two_dice():
    Amnias("MI C7", "AX E7", first=NORTH).order("E7").refuses("attack E7 C7", "does not fire")
    assert Amnias("MI D7", "AX E7").attack("FBBB").row("G") == "AX/4"
    assert Amnias("MI D7", "AX E7").attack("BBBB", back="FG").row("C") == "MI/4"
    Amnias("MI C7", "AX G7", first=NORTH).order("G7", "darken-the-sky").do("move G7 F7")


@pytest.mark.parametrize(
    ("south", "dice", "left"),
    [
        ("MI D7, LI F6", "HB", 3),
        ("MI D7, LI E6, LI F7", "HB", 3),
        ("MI D7, LI E6", "HBGGG", 2),
        ("MI D7, L F6", "HBGGG", 2),
    ],
)
def test_am_12_an_outflanked_unit_battles_back_with_two_dice_at_most_and_no_helmets(south, dice, left):
    assert Amnias(south, "HI+L E7").attack("GGGG", back=dice)["D7"] == f"MI/{left}"


def test_am_12_it_halves_after_terrain_and_never_at_the_boards_edge():
    Amnias("MI D7, LI F6", "HI E7", forest="E7").attack("GG", back="G")
    Amnias("MI H6, LI I6, LI I8, LI H7", "HI I7").attack("GGGG", back="GGGGG", by="H6", at="I7")


def test_am_13_rough_ground_is_broken_ground():
    Amnias("HI D7", "HI E7", rough_ground="D7").attack("GG", back="GG")
    Amnias("WM C7", "HI I7", rough_ground="D7").order("C7").refuses("move C7 D7", "cannot enter")


def test_am_14_mounted_units_neither_enter_nor_attack_it_but_fire_and_battle_back_into_it():
    field = Amnias("LC D7", "MI E7", rough_ground="E7 D6").order("D7")
    field.refuses("move D7 D6", "Rough ground").refuses("attack D7 E7", "Rough ground")
    Amnias("LC C7", "MI E7", rough_ground="E7").attack("GG", by="C7")
    Amnias("MI D7", "MC E7", rough_ground="D7").attack("GG", back="GG")
    assert Amnias("MI D7", "HC E7", rough_ground="F6 F7").attack("FGGG")["E7"] == "HC/1"


def test_am_15_foot_and_leaders_move_into_it_only_from_beside_it_but_retreat_freely():
    field = Amnias("LI B7, L B6, LI C8", "MI I7", rough_ground="D7").order("B7 B6 C8")
    field.refuses("move B7 D7", "Rough ground").refuses("move B6 D7", "Rough ground").do("move C8 D7")
    assert Amnias("LI D7", "LI E7", rough_ground="G6 G7 G8").attack("FB").row("G") == "LI/4"


@pytest.mark.parametrize("code", ["HI", "LI", "AX"])
def test_am_16_foot_in_it_battle_back_with_three_dice(code):
    assert Amnias("MI D7", f"{code} E7", rough_ground="E7").attack("HH", back="BBB")["D7"] == "MI/1"


def test_am_17_bithynia_first_places_its_rearguard_in_row_i_and_nine_banners_win():
    field = Phalanx("MI C7", "MI I7", first=NORTH).refuses("end", "First place your")
    field.refuses("place auxilia H7", "There is room at").refuses("place auxilia I7", "There is room at")
    field.general("I7").refuses("place auxilia I9", "nothing to place").order("I7")
    assert (field["I7"], field.position.battle.targets) == ("MI/4+L", [9, 9])


@pytest.mark.parametrize(("north", "general", "left"), [("MI I7", "I7", 3), ("MI I7", "I8", 4), ("HC I7", "I7", 4)])
def test_am_18_the_general_helps_only_foot_in_his_own_hex(north, general, left):
    field = Phalanx("MI H7", north, first=NORTH).general(general)
    assert field.attack("HGGG", by="I7", at="H7")["H7"] == f"MI/{left}"


@pytest.mark.parametrize(("north", "general", "held"), [("MI I7", "I7", "MI/4+L"), ("MI I7, MI I6", "I8", "MI/3")])
def test_am_18_he_cancels_a_flag_for_his_own_foot_but_is_no_support(north, general, held):
    assert Phalanx("MI H7", north).general(general).attack("FGGG", by="H7", at="I7")["I7"] == held


def test_am_19_from_its_fifth_turn_pontus_may_trade_a_leadership_card_for_the_phalanx():
    field = Phalanx("MI C7", "MI G7").general("I7").skip(6).deal(SOUTH, "leadership-any-section")
    field.refuses("call leadership-any-section", "no reinforcements now").skip(2).deal(SOUTH, "rally")
    field.refuses("call rally", "no reinforcements now").deal(SOUTH, "leadership-any-section", "line-command")
    field.do("call leadership-any-section").refuses("place heavy-infantry A12", "There is room at")
    field.do(f"{PHALANX}; place leader A5").order("A1 A2 A3 A4 A5", "line-command").do("move A5 B5; end")
    assert (field["B5"], len(field.position.hands[SOUTH])) == ("HI/4+L", 4)


def test_am_19_the_call_needs_five_vacant_hexes():
    south = ", ".join(f"MI A{number}" for number in range(1, 7)) + ", L A7"
    field = Phalanx(south, "MI G7").general("I7").skip(8).deal(SOUTH, "inspired-left-leadership")
    field.refuses("call inspired-left-leadership", "Too few").order("A1", "inspired-left-leadership")
