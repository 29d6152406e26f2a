"""The rules as ``/rules`` tells them, with the numbers that the engine plays by."""

from engine.spelling import counted, listed
from engine.warfare.combat import COLUMN_STANDS, FLANKED_STANDS
from engine.warfare.manoeuvres import FRENZY_ON
from engine.warfare.numbers import GRADES, RANGES, RATES, WEAPONS, Numbers, Rate, Weapon
from engine.warfare.paces import HEX_INCHES, ROAD_FACTOR, hexes_for
from engine.warfare.purse import FAR_COST
from engine.warfare.reading import USAGE
from engine.warfare.turn import FALLS_ON_DEFEAT, FALLS_ON_ROUT, SHOCK_RANGE
from renders.phrases import spaced
from renders.warfare.wording import joined, signed

FIRST_TURN = """\
**Both sides write their orders in secret, and the turn is played when the second seals.**
1. **Deploy.** Press **Take turn**. Accept the army as it stands, or tap a unit to move it first.
2. **Write orders.** The sheet opens filled in with suggestions, drawn as dotted arrows on your own map. \
Tap a unit to change its order: attacks show their odds, and only legal orders are offered.
3. **Mind your generals.** Each has a few orders a turn. Marching far from the enemy, and holding, are free.
4. **Seal.** You can unseal until the other side seals. Then one post tells the whole turn; \
`/rules reading a report` explains its dice.

Columns are fast on roads and helpless in a fight, so form line in time. Slopes disorder close order lines, \
heavy cavalry and elephants. Flanks are deadly. You score for enemy stands destroyed, and for summits held at the end.

**Or type a turn:** `charge K5 L5; march G11 L10; seal`. Units that you do not name keep their suggested orders; \
with `seal only`, they hold."""

READING = {
    "Reading a report": "A turn is told in the order that it was played: attacks, other moves, shooting, combats.\n"
    "- `9 8 4` on 8+ → **2 hits**: three stands each rolled a D10 and needed 8 or more. A hit removes one figure. "
    "A long report shortens this to `9 8 4` 8+ → **2**.\n"
    "- ⚔️ **K9** (D6 5–4,4): a combat at K9, with each unit's own D6, one side and then the other. "
    "The higher die makes that unit's hits easier. Whoever takes more hits than it deals loses the round.\n"
    "- A single number after a name is its D10 for morale, or a general's for his life.\n"
    "- *Attacked before acting*: an enemy reached the unit first, so it lost its order.\n"
    "- *The map shows 2 moves*: plain moves are left to the arrows when a report is long."
}


def hexes(count: int) -> str:
    return counted(count, "hex", "hexes")


def pace(rate: Rate) -> str:
    tactical, strategic = hexes(hexes_for(rate.tactical)), hexes(hexes_for(rate.strategic))
    return f"{tactical} ({rate.tactical}″) under orders, {strategic} ({rate.strategic}″) on the march"


def arms(weapon: Weapon) -> str:
    good, disordered, fragmented = weapon.stands
    parts = (
        f"up to {counted(good, 'stand')} fight",
        f"{disordered} if disordered, {fragmented} if fragmented" if len({*weapon.stands}) > 1 else "",
        f"{weapon.later_stands} after the first round" if weapon.later_stands < good else "",
        f"{weapon.dice} dice each" if weapon.dice > 1 else "",
    )
    first, later = map(signed, weapon.bonus)
    return joined([joined(parts, ", "), f"{first} in a first round, then {later}" * any(weapon.bonus)], "; ")


def _usage(*verbs: str) -> str:
    return "\n".join(f"`{USAGE[verb]}`" for verb in verbs)


def orders(numbers: Numbers) -> dict[str, str]:
    return {
        "Advance": "Move at the tactical rate toward a hex, or into combat with an enemy, without a charge's bonus. "
        f"Cavalry that are advancing meet a charge from the front with one of their own.\n{_usage('advance')}",
        "Charge": "Go at an enemy before other moves are made, with 1D6 inches added; it may fall short. It fights at "
        f"{signed(numbers.situation_bonus)} unless it is going uphill or either unit is on a slope. "
        f"A unit that is reached before it has acted loses its move.\n{_usage('charge')}",
        "March": f"Move at the strategic rate, for no order. A unit cannot march within "
        f"{hexes(numbers.march_distance)} of a formed enemy or next to a skirmisher, and halts on coming so near. "
        f"It keeps its goal from turn to turn.\n{_usage('march')}",
        "Deploy": "Change formation, facing or both. A unit that is not in combat may also step one hex. "
        f"This is how to turn on an enemy in the flank.\n{_usage('deploy')}",
        "Defend": f"Stand, and do not follow up after winning the first round of a combat.\n{_usage('defend')}",
        "Retreat": "Move away from the nearest enemy without turning, or run from a charge when it comes. "
        f"Leaving a combat costs a disorder, so a fragmented unit cannot.\n{_usage('retreat')}",
        "Recover": f"Stand, and shed one disorder at the end of the turn unless attacked.\n{_usage('recover')}",
        "Hold": f"What a unit does with no order, for nothing: it stands, shoots and fights on.\n{_usage('hold')}",
        "Roman Order": "A unit that has it can take the place of a friend in combat who has it too, if it can reach "
        "that hex in one move. Both it and the enemy fight a first round, and the enemy loses the bonus for "
        f"following up. The friend falls back and tests morale.\n{_usage('relieve')}",
        "Written orders": "A unit is its hex or its name. CLOCK is a corner of the hex, with 12 toward the last row.\n"
        + _usage(*USAGE),
    }


def manoeuvre(numbers: Numbers) -> dict[str, str]:
    rates = "\n".join(
        f"- {spaced(gait).capitalize()}: {pace(rate)}" for gait, rate in {**RATES, **numbers.rates}.items()
    )
    reach = hexes(numbers.command_range)
    return {
        "Deployment": "Each side places its army in secret, every unit within its own zone, and both appear together. "
        f"Some zones hold their units in column.\n{_usage('place', 'ride')}",
        "Turn sequence": "Both sides seal their orders. Then come the initiative, charges, other ordered moves, "
        "marches, shooting, close combat and recovery. Nobody is asked anything on the way.",
        "Initiative": "Each side rolls a D6. The winner moves first or second in every step, as its sheet asked. "
        f"Within a side, the foremost units act first.\n{_usage('initiative')}",
        "Generals": f"Each has so many orders a turn for his own units. One costs 1 within {reach} of him, and "
        f"{FAR_COST} beyond. He may join another unit within {reach} for nothing. On a D10 he falls with "
        f"{FALLS_ON_DEFEAT} when his unit loses a round, and with {FALLS_ON_ROUT} or less when it routs. "
        f"Orders to his units then cost the nearest general {FAR_COST}.\n{_usage('ride')}",
        "Movement": f"A hex is {HEX_INCHES} inches, and a unit that may move can always go one.\n{rates}\n"
        "A unit stops in the front hex of a formed enemy. It goes round formed friends unless told to pass "
        "`through`, which disorders both.",
        "Facing": "A formed unit faces a corner of its hex, and has two front, two flank and two rear hexes. An attack "
        f"on a flank or rear gains {signed(numbers.flank_bonus)}, and only {counted(FLANKED_STANDS, 'stand')} can "
        "fight back, with no weapon bonus. An attacker that starts ahead of a unit must meet its front. "
        "Skirmishers face all ways.",
        "Column": "Close order foot in column move as fast as loose order foot, and slopes do not disorder them. "
        f"But only {counted(COLUMN_STANDS, 'stand')} of a column can fight. It takes a Deploy order to form line.",
        "Roads": f"Foot in column that keep to one road go {ROAD_FACTOR} times as far. A column on a road loses no "
        "inches to slopes, and cavalry and elephants that follow one are not disordered by them.",
        "Slopes": "A move on a slope loses 1D6 inches, unless it is by skirmishers or by a column on a road. Slopes "
        "disorder close order foot in line, and heavy cavalry and elephants off the road, but never make a "
        "disorder worse. Level tops are clear ground; a crested summit is a slope.",
        "Skirmishers": "They face all ways, pass freely through friends and ignore slopes. Skirmish foot run from "
        "formed troops who attack them, and are lost if they have no room to. They may attack only other "
        "skirmish foot, or a flank or rear.",
    }


def fighting(numbers: Numbers) -> dict[str, str]:
    bonus = signed(numbers.situation_bonus)
    ranges = listed(f"{missile} {hexes(far)}" for missile, far in {**RANGES, **numbers.ranges}.items())
    grades = listed(f"{grade} {needs}+" for grade, needs in {**GRADES, **numbers.grades}.items())
    weapons = {**WEAPONS, **numbers.weapons}
    return {
        "Shooting": f"After the moves, each unit with missiles rolls a D10 a stand, or half as many if disordered. A "
        f"die hits on {numbers.missiles_hit_on} or more, plus the target's armour. Ranges: {ranges}. Higher ground "
        "between blocks a shot, and nobody shoots into or out of a combat. The target is the nearest, unless you name "
        f"one.\n{_usage('shoot')}",
        "Close combat": "Each fighting stand rolls a D10. Its chance in ten, from 1 to 9, is its strength plus its "
        f"weapon, less its disorders and the enemy's armour; {bonus} each for charging, following up, higher ground, "
        f"a general and frenzy; and {signed(numbers.flank_bonus)} against a flank or rear. The unit with the higher "
        "D6 adds 1, or 2 if it leads by 3. A hit removes a figure. A unit that takes more hits than it deals loses "
        "the round.",
        "Weapons": "\n".join(f"- {spaced(id_).capitalize()}: {arms(weapon)}" for id_, weapon in weapons.items())
        + "\nElephants gain nothing against the front of pikes in good order.",
        "Push-back": "The loser of a round takes a disorder and falls back a hex. With no room it stays, and takes a "
        "second disorder if an enemy is in the way.",
        "Follow-up": "The winner takes the loser's hex, even onto a slope that disorders it. On a level top it follows "
        "only if it was ordered to attack without `stay`. Under Defend it stands after a first round. "
        "A frenzied unit follows whatever its order, and one that another enemy holds never does.",
        "Disorder": "A unit goes from good order to disordered, to fragmented, to routed, and a routed unit is lost. "
        "Each step is −1 in combat and on morale. Recover sheds one. The map shows them as ! and !!.",
        "Morale": f"A unit tests when a formed friend routs or a general falls within {hexes(SHOCK_RANGE)}, when it is "
        f"charged in flank or rear or relieved, and when missiles cost it a stand. On a D10 it needs: {grades}; "
        "+1 to the roll with a general, −1 for each disorder. A failure is a disorder.",
        "Frenzy": f"A charger in good order that rolls {FRENZY_ON} on a D10 fights at {bonus} and must follow up, "
        "until it is disordered or out of combat.",
        "Heads": "A Head belongs to the side with more army points on its summit hexes, counting surviving stands; on "
        "a tie, to the side with the most valuable unit there. Only who holds it at the very end counts.",
        "Victory": "A side scores the Heads that it holds and the points of the enemy stands lost. The game ends after "
        f"its last turn, or when an army has lost {numbers.break_percent}% of its formed units and breaks. "
        "The higher score wins, but a broken army can only draw.",
    }
