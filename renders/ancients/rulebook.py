"""The briefing, and the entries that ``/rules`` looks up."""

from collections.abc import Iterator
from dataclasses import replace

from engine.ancients.battle import Battle
from engine.ancients.cards import CARDS, Card
from engine.ancients.terrain import CLOCK, TERRAINS, Terrain
from engine.ancients.units import ANY, GROUPS, PROFILES, Profile, Types
from engine.ancients.vocabulary.special import PACKAGES, Special
from engine.game import SIDES, Side
from engine.spelling import counted, listed, title
from renders.ancients.specials.clauses import describe
from renders.ancients.specials.selectors import Phrases, cards, kinds
from renders.ancients.wording import DIE, card_title, sentence
from renders.markdown import escape, paragraphs
from renders.phrases import spaced
from renders.presenter import Topic

FIRST_TURN = f"""\
**A turn of the card game.** Press **Take turn**. The panel is private, and **Undo** works until you roll.
1. **Play a card.** It says which units may act: a few in one section of the field, a class of troops, or a line.
2. **Move.** Tap a unit and then a hex, or **Stay** to fight where it is. All moves come before any battle.
3. **Battle.** Each button shows its odds. Units fight an adjacent enemy, or fire at a distant one.
4. **End turn.** You draw a card, and the channel gets the story and the map.

**Units.** A counter's number is its blocks, and each hit removes one. Its band is green for light troops, \
blue for medium and red for heavy.
**Dice.** {DIE["light"]} {DIE["medium"]} {DIE["heavy"]} hit a unit of that colour. In close combat \
{DIE["swords"]} hits too (but not for skirmishers), and {DIE["helmet"]} hits if your leader is near. \
{DIE["flag"]} drives the target back. A defender that holds its hex battles back.
**Winning.** Each unit or leader destroyed is a banner. Keep units side by side, with room to retreat.
**Defending** takes no time: your doctrine answers for you.
**Or type a turn:** `play order two center; order C6 C7; move C6 D6; attack D6 E6; end`"""

OPENING_HANDS = "Opening hands"
EDGES = {
    frozenset(CLOCK): "",
    frozenset((1, 11)): " across the two edges that face row I",
    frozenset((5, 7)): " across the two edges that face row A",
}

GENERAL = {
    "Turn": "Play a card, order the pieces that it allows, move them, battle with them, then draw a card.",
    "Dice": f"A die has six faces. {DIE['light']} {DIE['medium']} {DIE['heavy']} are the symbols that hit light, medium"
    f" and heavy troops. {DIE['swords']} swords and {DIE['helmet']} helmets can hit in close combat."
    f" {DIE['flag']} flags drive the target back.",
    "Swords": f"{DIE['swords']} hits in close combat, unless it is rolled by skirmishers (light infantry, slingers,"
    " archers, light cavalry and horse archers) or a war machine. Armour and shelter each ignore one.",
    "Helmets": f"{DIE['helmet']} hits in close combat if a friendly leader is in or next to the roller's hex."
    " Helmets are also what kill leaders.",
    "Blocks": "The number on a counter. Each hit removes one, and the unit is destroyed with its last. Until then it"
    " rolls all its dice.",
    "Command": "Your Command is the size of your hand, unless the scenario gives another number.",
    "Sections": "Two lines cut the field into left, center and right, from your own edge. A hex on a line is in both.",
    "Close combat": "An ordered unit attacks an adjacent enemy. The target's symbol hits, and so as a rule do swords."
    " Helmets hit if a friendly leader is in or next to the roller's hex.",
    "Fire": "A missile unit with no enemy unit beside it rolls 2 dice, or 1 after moving, at a target in range and in"
    " sight. Only the target's symbol hits. Flags count. There is no evade and no battle back.",
    "Line of sight": "Any piece, forest, camp, wall or hill between two hexes blocks sight, but those on one hill see"
    " across it. A line along the edge of hexes is blocked only if both sides of it are.",
    "Evade": "Before the dice, a faster or lighter defender may evade. Only its own symbol then hits it. It falls back"
    " two hexes, does not battle back, and the attacker may not advance.",
    "Flags": "Each flag drives a unit back by its retreat figure. It may ignore one flag for each of: a leader with it,"
    " support, sheltering terrain, and being fierce troops at full strength.",
    "Support": "A unit with friends in two or more neighbouring hexes may ignore one flag. Elephants may not.",
    "Retreat": "Every step is toward the unit's own edge. Each hex that it cannot make costs a block. A lone friendly"
    " leader stops the retreat and joins the unit.",
    "Battle back": "A defender that survives in its hex rolls against its attacker, who cannot evade.",
    "Momentum": "When a defender is destroyed or retreats, the attacker may advance into its hex, and cavalry one hex"
    " further. Mounted units, warriors, and foot with a leader may then make one bonus attack.",
    "Leaders": "A leader moves 3. Helmets hit for his own and adjacent units, and his may ignore a flag. When it"
    " loses a block he falls on two helmets from two dice; when it is destroyed, on one from one. Alone, he falls to"
    " any helmet. If he lives without a unit he flees up to three hexes toward his own edge.",
    "Rampage": "Elephants that must retreat first roll 2 dice at every neighbour, friend or foe. If units block their"
    " retreat, those units lose the blocks instead.",
    "Banners": "Each unit or leader eliminated gives the enemy a banner. The first to reach its target wins.",
    "Doctrine": "Secret standing orders that answer for you when you are attacked, so that a turn takes one sitting.",
    "Undo": "Takes back your last step. A roll, a draw or a question to your opponent makes all before it final.",
    "Typing a turn": "Put semicolons between orders: `play CARD`, `order HEX HEX…`, `move FROM TO`, `attack FROM TO`,"
    " `advance` and `end`. `leader:C3` is a leader without his unit. Moving or attacking with a unit orders it.",
}


def briefing(battle: Battle) -> list[str]:
    scenario = battle.scenario
    margin = f" A lead of less than {scenario.margin} is a draw." if scenario.margin else ""
    armies = "\n".join(_army(battle, side) for side in sorted(SIDES, key=lambda side: side != battle.first))
    story = paragraphs(scenario.briefing)
    return [*story, armies + margin, *(f"**{escape(name)}.** {text}" for name, text in _own_rules(battle))]


def _army(battle: Battle, side: Side) -> str:
    army, pieces = battle.scenario.army(side), [p for p in battle.pieces if p.side == side and not p.arrival]
    leaders = listed(escape(piece.title) for piece in pieces if piece.is_leader)
    parts = [counted(sum(not piece.is_leader for piece in pieces), "unit") + (f" under {leaders}" if leaders else "")]
    parts.append(counted(army.cards, "card") + (f", {army.opening_cards} at first" if army.opening_cards else ""))
    parts += [f"Command {army.command}"] * bool(army.command)
    parts[-1] += f", {len(army.hand)} of them fixed (look up *{OPENING_HANDS}*)" * bool(army.hand)
    parts += [f"is not dealt {cards(army.not_dealt)}"] * bool(army.not_dealt)
    parts += [f"needs {counted(battle.targets[side], 'banner')}"] + ["moves first"] * (side == battle.first)
    return f"**{escape(battle.side_name(side))}** ({army.edge}): {'; '.join(parts)}."


def _own_rules(battle: Battle) -> Iterator[Topic]:
    phrases = Phrases(battle)
    rules = {battle.titles[id_]: escape(describe(id_, special, phrases)) for id_, special in battle.specials.items()}
    for id_, type_ in battle.scenario.terrain_types.items():
        name, terrain = spaced(id_).capitalize(), battle.terrains[id_]
        base = TERRAINS.get(type_.like or "")
        if base and base.stops and name in rules and replace(terrain, id=base.id, look=base.look) == base:
            rules[name] += f" In all else it is {spaced(base.id)}."  # Spelled out, the two might contradict each other.
        else:
            rules[name] = f"{_terrain(terrain)} {rules.get(name, '')}".strip()
    return (Topic(name, text) for name, text in rules.items() if text)


def topics(battle: Battle | None) -> list[Topic]:
    profiles = [*PROFILES.values(), *(piece.profile for piece in (battle.pieces if battle else []))]
    named = {
        title(id_): escape(describe(id_, Special.model_validate({"use": id_}).written_out(), Phrases(None)))
        for id_ in PACKAGES
    }
    texts = {
        **GENERAL,
        **{profile.label: _unit(profile) for profile in reversed(profiles) if profile.type != "leader"},
        **{card.title: _card(card) for card in CARDS.values()},
        **{spaced(id_).capitalize(): _terrain(terrain) for id_, terrain in TERRAINS.items()},
        **named,
    }
    own = {
        name: f"{texts[name]}\n{text}" if name in texts and name not in named else text
        for name, text in (_own_rules(battle) if battle else ())
    }
    if battle and (hands := _opening_hands(battle)):
        own.setdefault(OPENING_HANDS, hands)
    return [Topic(name, text) for name, text in (own | texts | own).items()]


def _opening_hands(battle: Battle) -> str:
    """Anybody may read these in the file, but no post names a card before it is played."""
    hands = {escape(battle.side_name(side)): battle.scenario.army(side).hand for side in SIDES}
    return " ".join(f"{who} starts with {listed(map(card_title, hand))}." for who, hand in hands.items() if hand)


def _card(card: Card) -> str:
    fallback = f" With no {'leader' if card.rally_to else 'such troops'}, it orders any one unit." * card.fallback
    leaders = " A leader may be ordered to leave his unit." * card.helmet
    return f"{card.text}{leaders}{fallback} The deck has {card.copies}."


def _types(types: Types) -> str:
    """The fewest words for these types: the largest groups first."""
    words, left = [], set(types)
    for word, group in sorted(GROUPS.items(), key=lambda item: -len(item[1])):
        if group <= left:
            words.append(word)
            left -= group
    return kinds(words)


def _unit(unit: Profile) -> str:
    dice = "its opponent's dice" if unit.type == "elephant" else counted(unit.dice, "die", "dice")
    if unit.type != "elephant" and unit.battle_back_dice != unit.dice:
        dice += f", or {unit.battle_back_dice} when battling back"
    fire = f"fires {counted(unit.fire_dice, 'die', 'dice')} at a range of {unit.range}" if unit.range else ""
    if unit.range and unit.fire_after:
        fire += f", or {unit.moving_fire_dice} after moving"
    facts = [
        f"{counted(unit.blocks, 'block')}; moves {unit.move}"
        + (f", or {unit.charge} to charge" if unit.charge else ""),
        f"may not attack after moving more than {unit.attack_after}" * (unit.attack_after < unit.move),
        f"close combat: {dice}",
        "its swords miss" * (not unit.swords_hit),
        "sword hits are rolled again, and it rampages before it retreats" * (unit.type == "elephant"),
        fire,
        "at full strength it has one more die and may ignore a flag" * unit.fierce,
        f"ignores {'all swords' if unit.swords_ignored >= ANY else 'a sword'}" * bool(unit.swords_ignored),
        "ignores a symbol rolled by horses, who retreat further from it"
        * (unit.type in GROUPS["camels"] | {"elephant"}),
        f"evades {_types(unit.evades)}" if unit.evades else "never evades",
        f"retreats {counted(unit.retreat, 'hex', 'hexes')} for each flag",
        {"always": "may make a bonus attack", "with-leader": "a bonus attack needs a leader", "never": ""}[
            unit.bonus_combat
        ],
    ]
    return f"{DIE[unit.symbol]} {unit.symbol.title()} ({unit.code}). " + " ".join(
        sentence(fact) for fact in facts if fact
    )


def _terrain(terrain: Terrain) -> str:
    def cap(what: str, dice: int) -> str:
        return f"{what} rolls at most {counted(dice, 'die', 'dice')}" if dice < ANY else ""

    if terrain.barred >= GROUPS["all"]:
        return "No piece can enter it." + " It blocks sight." * terrain.blocks_sight
    shelter = [counted(terrain.swords_ignored, "sword")] * bool(terrain.swords_ignored)
    shelter += [counted(terrain.flags_ignored, "flag")] * bool(terrain.flags_ignored)
    edges = EDGES.get(frozenset(terrain.edges), f" across the edges at {listed(map(str, terrain.edges))} o'clock")
    into, out = "into it" + " from below" * terrain.high, "out of it"
    melee = {into: terrain.attack_in, out: terrain.attack_out}
    if terrain.attack_in == terrain.attack_out and not terrain.high:
        melee = {"into or out of it": terrain.attack_in}
    facts = [
        f"{_types(terrain.barred)} cannot enter" * bool(terrain.barred),
        f"{'all ' * (terrain.stops >= GROUPS['all'])}{_types(terrain.stops)} stop on entering" * bool(terrain.stops),
        f"{_types(terrain.no_battle)} may not battle in that turn" * bool(terrain.no_battle),
        "it blocks sight" * terrain.blocks_sight,
        *(cap(f"close combat {way}", dice) for way, dice in melee.items()),
        cap("close combat out of it by mounted units", terrain.mounted_attack_out),
        cap("fire into it", terrain.fire_in),
        cap("fire out of it", terrain.fire_out),
        f"a unit in it rolls {counted(terrain.dice_lost, 'die', 'dice')} fewer" * bool(terrain.dice_lost),
        f"{_types(terrain.shelters)} in it may ignore {listed(shelter)}{edges}" * bool(shelter),
        "a move that starts in it is one hex" * terrain.slow,
        "a piece that enters rolls a die, and its own symbol costs it a block" * terrain.mire,
        "it is entered only by a first step, and its defender strikes first" * terrain.wall,
    ]
    return " ".join(sentence(fact) for fact in facts if fact) or "It has no effect."
