"""The story of a turn, in the order that it happened."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from statistics import mode

from engine.game import SIDES, Event
from engine.spelling import counted, listed
from engine.warfare import events as told
from engine.warfare.game import WarfareGame
from engine.warfare.position import STATES
from renders.warfare.fates import fates, generals, state
from renders.warfare.manoeuvres import Manoeuvres
from renders.warfare.turns import Steps, Telling, turns_in, without_morale
from renders.warfare.wording import COLOURS, Names, joined

ONE_POST = 1700
"""A longer story is told again briefly, to leave a post room for its headline and its pings."""

SHOCKS = {
    "friend-routed": "on seeing friends rout",
    "general-fell": "on seeing a general fall",
    "flank-charge": "at a flank charge",
    "missiles": "under missiles",
    "relieved": "on being relieved",
}
HANDICAPS = {"in column": "in column", "taken in flank or rear": "outflanked"}


def report(view: WarfareGame, events: Sequence[Event]) -> list[str]:
    names, turns = Names(view.field), turns_in(events)
    if not turns:
        return [] if view.outcome() else [_seals(names, view)]
    story = []
    for turn in turns:
        if turn.number and len(turns) > 1:
            story.append(f"**Turn {turn.number}**")
        for telling in Telling:
            lines = _turn(names, turn, telling)
            if len("\n".join(lines)) <= ONE_POST:
                break
        story += lines
    return story


def _seals(names: Names, view: WarfareGame) -> str:
    sealed = [side for side in SIDES if side not in view.waiting_for()]
    what = "orders" if view.turn else "deployment"
    return f"{names.side(sealed[0])} has sealed its {what}." if sealed else f"Neither side has sealed its {what}."


def _turn(names: Names, turn: Steps, telling: Telling) -> list[str]:
    if not turn.number:
        return ["The screen is lifted, and both armies stand revealed."]
    (movement, charged), (shooting, shot), (combat, beaten) = map(
        without_morale, (turn.movement, turn.shooting, turn.combat)
    )
    rounds, brief = _rounds(combat), telling >= Telling.BRIEF
    met = _attacks_fought(movement, [fought for fought, _ in rounds]) if telling >= Telling.TIGHT else {}
    manoeuvres = Manoeuvres(names, movement, telling, left_to_combat=met)
    lines = [
        " ".join(_opening(names, turn.opening)),
        manoeuvres.attacks(),
        _morale(names, charged, brief),
        *manoeuvres.moves(),
        joined([_shooting(names, shooting), _morale(names, shot, brief)]),
        *(_combat(names, fought, results, met, telling) for fought, results in rounds),
        _morale(names, beaten, brief),
        " ".join(_closing(names, turn.closing)),
    ]
    if not any(lines[1:]):
        lines.append("Both armies stood still.")
    return [line for line in lines if line]


def _opening(names: Names, events: Sequence[Event]) -> Iterator[str]:
    for event in events:
        match event:
            case told.GeneralMoved(general, unit):
                yield f"{names.general(general)} joined {names.unit(unit)}."
            case told.Initiative([*_, roll], winner, first):
                chose = "moved first" if winner == first else f"let {names.side(first)} move first"
                yield f"{names.side(winner)} won the initiative {max(roll)}–{min(roll)} and {chose}."


def _rolled(rolls: Sequence[int], needs: int, hits: int, brief: bool = False) -> str:
    dice = f"`{' '.join(map(str, sorted(rolls, reverse=True)))}`"
    return f"{dice} {needs}+ → **{hits}**" if brief else f"{dice} on {needs}+ → **{counted(hits, 'hit')}**"


def _shooting(names: Names, events: Sequence[Event]) -> str:
    shots = []
    for event in events:
        match event:
            case told.Shot(unit, target):
                dice = _rolled(event.rolls, event.needs, event.hits)
                shots.append(f"{names.coloured(unit)} shot at {names.unit(target)}: {dice}.")
            case told.Overtaken(unit, other=int(target)):
                shots.append(f"{names.coloured(unit)} had no shot at {names.unit(target)}.")
    return joined(["🏹", *shots, fates(names, events)]) if shots else ""


def _rounds(events: Sequence[Event]) -> list[tuple[told.Fought, list[Event]]]:
    rounds: list[tuple[told.Fought, list[Event]]] = []
    for event in events:
        if isinstance(event, told.Fought):
            rounds.append((event, []))
        else:
            rounds[-1][1].append(event)
    return rounds


def _attacks_fought(movement: Sequence[Event], rounds: Sequence[told.Fought]) -> dict[int, told.Engaged]:
    """For each unit that attacked or charged back and then struck that enemy, how they met."""
    struck = {(strike.unit, strike.target) for fought in rounds for strike in fought.strikes}
    meetings = [event for event in movement if isinstance(event, told.Engaged) and (event.unit, event.target) in struck]
    return {met.target: met for met in meetings if met.countered} | {met.unit: met for met in meetings}


def _combat(
    names: Names, fought: told.Fought, results: Sequence[Event], met: Mapping[int, told.Engaged], telling: Telling
) -> str:
    """Each side's dice, and what came of them. The combat is named for the hex that was most struck at."""
    sides: dict[str, list[told.Strike]] = defaultdict(list)
    for strike in fought.strikes:
        sides[names.colour(strike.unit)].append(strike)
    blows, dice, brief = [], [], telling >= Telling.BRIEF
    for colour, strikes in sides.items():
        aimed = len(fought.strikes) - len(strikes) > 1 and telling < Telling.TERSE
        each = [_strike(names, strike, met.get(strike.unit), aimed, brief) for strike in strikes]
        blows.append(f"{colour} {', '.join(each)}")
        dice.append(",".join(str(strike.die) for strike in strikes))
    place = names.field.names[mode(strike.target_at for strike in fought.strikes)]
    heading = f"⚔️ **{place}**" if brief else f"⚔️ **{place}** (D6 {'–'.join(dice)})"
    result = joined(["" if fought.losers else "No decision.", fates(names, results, telling)])
    return f"{heading} {' v '.join(blows)}. {result}"


def _strike(names: Names, strike: told.Strike, met: told.Engaged | None, aimed: bool, brief: bool) -> str:
    attack = ""
    if met and met.unit != strike.unit:
        attack = "counter-charge"
    elif met:
        attack = joined(["" if met.aspect == "front" else met.aspect, "charge" if met.charged else "attack"])
    notes = joined([attack, HANDICAPS.get(strike.blow.limit, "")], ", ")
    words = [
        names.unit(strike.unit),
        notes and f"({notes})",
        f"at {names.unit(strike.target)}" if aimed else "",
        _rolled(strike.rolls, strike.needs, strike.hits, brief),
    ]
    return joined(words)


def _morale(names: Names, tests: Sequence[Sequence[Event]], brief: bool) -> str:
    """Each failure in full, and then who passed, by what they were tested for."""
    failures, passes = [], 0
    held: dict[str, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    for test, *results in tests:
        assert isinstance(test, told.MoraleTested)
        if test.passed:
            passes += 1
            held[SHOCKS[test.shock]][test.unit].append(str(test.roll))
            continue
        harm = state(results[0]) if isinstance(results[0], told.Disordered) else "**routed**"
        failure = f"{names.coloured(test.unit)} {harm} {SHOCKS[test.shock]} (`{test.roll}` on {test.needs}+)"
        failures.append(f"{'; '.join([failure, *generals(names, results)])}.")
    steadfast = "; ".join(
        f"{shock}: " + ", ".join(f"{names.unit(unit)} `{' '.join(rolls)}`" for unit, rolls in units.items())
        for shock, units in held.items()
    )
    if not failures:
        return f"Morale held {steadfast}." if passes and not brief else ""
    steady = f"{counted(passes, 'test')} passed." if brief else f"Held {steadfast}."
    return joined(["Morale:", *failures, steady if passes else ""])


def _closing(names: Names, events: Sequence[Event]) -> Iterator[str]:
    recovered: dict[int, list[str]] = defaultdict(list)
    for event in events:
        if isinstance(event, told.Recovered):
            recovered[event.disorder].append(names.coloured(event.unit))
    for disorder, units in recovered.items():
        yield f"{listed(units)} recovered {f'to {STATES[disorder]}' if disorder else 'good order'}."
    for event in events:
        match event:
            case told.HeadChanged(head, int(holder)):
                yield f"{COLOURS[holder]} **{names.side(holder)} took {names.head(head)}.**"
            case told.HeadChanged(head):
                yield f"**Nobody holds {names.head(head)} now.**"
            case told.TurnEnded(broken=broken):
                yield from (f"**The army of {names.side(side)} broke.**" for side in broken)
