"""A special rule's objectives and events, in plain English."""

from collections.abc import Iterator, Sequence

from engine.ancients.board import GRID
from engine.ancients.cards import CARDS
from engine.ancients.units import PROFILES
from engine.ancients.vocabulary.happenings import Arrival, Objective, Trigger
from engine.ancients.vocabulary.selectors import When, fixed_area
from engine.game import BOTTOM
from engine.spelling import counted, listed
from renders.ancients.specials.selectors import cards, places, within
from renders.ancients.specials.telling import Telling, agreeing, faces, series, when_true
from renders.phrases import ordinal, spaced

TURN_CUES = {"turn-start": "at the start of", "turn-end": "at the end of"}
PIECE_CUES = {
    "attacked": "is attacked",
    "approached": "has an enemy unit move next to it",
    "moved": "ends a move or advance",
    "lost": "is eliminated",
    "left": "leaves the field",
}
ENDINGS = {"draw": "the battle is drawn", "most-banners": "the side with more banners wins"}


def objective(told: Telling, goal: Objective) -> str:
    who, pronoun = told.phrases.who(told.who, goal.who), told.phrases.pronoun(told.who, goal.who)
    prize = "{win} " + ("the battle" if goal.wins else counted(goal.banners, "banner"))
    turn = "any turn" if goal.kind == "majority" else "{their} turn"
    checked = f" {TURN_CUES[goal.checked]} {turn}" if goal.checked in TURN_CUES else ""
    if goal.need:
        standing = f"by standing on any {goal.need} hexes of {places(goal.at, 'and')}{checked}"
    elif len(goal.at) == 1 and GRID.find(goal.at[0]) is not None:
        standing = f"by standing on {goal.at[0]}{checked}"
    else:
        standing = f"for {_each_hex(goal.at)} that {{they}} {{stand}} on{checked}"
    leavers = f"once {goal.need} have marched" if goal.need else "for each that marches"
    deed = {
        "capture": f"{prize} {standing}" + ", and {keep} it for good" * (not goal.wins),
        "hold": f"{prize} {standing}" + ", but only while {they} {stay} there" * (not goal.wins),
        "majority": f"{prize} while {{they}} {{outnumber}} the enemy {within(goal.at, 'and')}{checked}",
        "exit": f"{prize} {leavers if pronoun == 'they' else 'by marching'} off the field from {places(goal.at)}",
    }[goal.kind]
    most = f", up to {counted(goal.most, 'banner')} in all" if goal.most else ""
    removed = f"; the {listed(map(spaced, goal.remove))} there is then removed" if goal.remove else ""
    subject = "either side's units" if who == "units" else who
    return told.timed(f"{subject} {agreeing(deed, pronoun)}{most}{removed}", told.when, goal.when)


def _each_hex(at: Sequence[str]) -> str:
    if all(GRID.find(place) is not None for place in at):
        return f"each of {listed(at)}"
    if all(fixed_area(place, BOTTOM) is None for place in at):
        return f"each {listed(map(spaced, at), 'or')} hex"
    return f"each hex of {places(at, 'and')}"


def event(told: Telling, trigger: Trigger) -> list[str]:
    """One sentence, or two where a player has a choice."""
    phrases, side = told.phrases, told.side(trigger.side)
    whens = [when for when in (told.when, trigger.when) if when and not told.ends_itself]
    turn = f"each of {phrases.whose(side)} turns" if side else "each turn"
    if not trigger.repeat and not trigger.chance:
        turn = f"{phrases.whose(side)} turn" if side else "a turn"
    for index, when in enumerate(whens):
        if side and side == phrases.counted_side(when) and set(trigger.on) <= TURN_CUES.keys():
            turn, whens[index] = _own_turn(told, when, turn)
    cues, effects = listed(_cues(told, trigger, turn), "or"), list(_effects(told, trigger))
    if chance := trigger.chance:
        result = f"any {faces(chance.shows)}" if chance.shows else "all the same face"
        cues += f", if a roll of {counted(chance.dice, 'die', 'dice')} shows {result}"
    if trigger.count > 1:
        cues += f" (the {ordinal(trigger.count)} time that this happens)"
    if told.ends_itself:
        return [f"this ends {cues}", *when_true(effects, f"then {series(effects)}")]
    if trigger.on == ("call",) and not trigger.chance and trigger.count == 1:
        caller = phrases.side(side) if side else "either side"
        offer = f"{caller} may {'once ' * (not trigger.repeat)}begin a turn by giving up {cards(trigger.card)}"
        return [told.timed(offer, *whens), *when_true(effects, f"then {series(effects)}")]
    return [told.timed(f"{cues}, {series(effects) or 'it happens'}", *whens)]


def _own_turn(told: Telling, when: When, otherwise: str) -> tuple[str, When]:
    """The turn that a cue speaks of, and what is left to say of the time."""
    if when.turn:
        return told.phrases.turns(when), when.model_copy(update={"turn": ()})
    return "its turn" if when.from_turn or when.to_turn else otherwise, when


def _cues(told: Telling, trigger: Trigger, turn: str) -> Iterator[str]:
    phrases, side, when = told.phrases, told.side(trigger.side), "whenever" if trigger.repeat else "when"
    player = phrases.side(side) if side else "either side"
    others = {
        **{cue: f"{moment} {turn}" for cue, moment in TURN_CUES.items()},
        "set-up": "before the first turn",
        "card": f"{when} {player} plays {cards(trigger.card)}",
        "call": f"{when} {player} begins a turn by giving up {cards(trigger.card)}",
    }
    yield from (others[cue] for cue in trigger.on if cue in others)
    if deeds := [PIECE_CUES[cue] for cue in trigger.on if cue in PIECE_CUES]:
        if phrases.pronoun(told.who, trigger.who) != "they":
            which = phrases.who(told.who, trigger.who)
        else:
            whom = "them" if told.ends_itself and not trigger.who else phrases.all_of(told.who, trigger.who)
            which = f"{'the last' if trigger.all_gone else 'one'} of {whom}"
        yield f"{when} {which} {listed(deeds, 'or')}"


def _effects(told: Telling, trigger: Trigger) -> Iterator[str]:
    phrases = told.phrases
    yield from (_arrival(told, arrival) for arrival in trigger.arrive)
    for id_, change in trigger.hand_size.items():
        yield f"{phrases.whose(id_)} hand {'grows' if change > 0 else 'shrinks'} by {counted(abs(change), 'card')}"
    for id_, banners in trigger.banners.items():
        yield f"{phrases.side(id_)} {'wins' if banners > 0 else 'loses'} {counted(abs(banners), 'banner')}"
    if who := trigger.withdraw:
        yield f"{phrases.who(who)} {agreeing('{leave}', phrases.pronoun(who))} the field"
    by_a_piece = any(cue in PIECE_CUES for cue in trigger.on)
    where = f"the ground at {places(trigger.at, 'and')}" if trigger.at else "that hex" if by_a_piece else "the field"
    if trigger.remove_terrain:
        yield f"{where} is cleared of {listed(map(spaced, trigger.remove_terrain))}"
    if trigger.add_terrain:
        yield f"{where} becomes {listed(map(spaced, trigger.add_terrain))}"
    if trigger.free_card:
        side = told.side(trigger.side)
        yield f"{phrases.side(side) if side else 'the first side'} carries out a free {CARDS[trigger.free_card].title}"
    if trigger.winner:
        yield ENDINGS.get(trigger.winner) or f"{phrases.side(trigger.winner)} wins"


def _arrival(told: Telling, arrival: Arrival) -> str:
    units = [f"{count} {PROFILES[type_].label.lower()}" for type_, count in arrival.units.items()]
    leaders = when_true(arrival.leaders, f"the leader{'s' * bool(arrival.leaders[1:])} {listed(arrival.leaders)}")
    terms = [
        *when_true(arrival.ordered, "already ordered"),
        *when_true(arrival.move_spent, f"with {counted(arrival.move_spent, 'hex', 'hexes')} of their move spent"),
        *when_true(not arrival.battle, "unable to battle in that turn"),
    ]
    where = f"in vacant hexes of {places(arrival.at)}" if arrival.vacant else within(arrival.at)
    placed = f"{told.phrases.side(arrival.side)} places {listed(units + leaders)} {where.replace('their ', 'its ')}"
    return f"{placed} ({listed(terms)})" if terms else placed
