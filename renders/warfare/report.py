"""The story of a turn, in the order that it happened."""

from collections.abc import Iterator, Sequence

from engine.game import SIDES, Event
from engine.spelling import counted
from engine.warfare import events as told
from engine.warfare.game import Warfare
from engine.warfare.position import STATES
from renders.warfare.fates import fates, generals, state
from renders.warfare.manoeuvres import Manoeuvres
from renders.warfare.turns import Steps, turns_in, without_morale
from renders.warfare.wording import COLOURS, Names, sentence

ONE_POST = 1700
"""A longer story is told again briefly, to leave a post room for its headline and its pings."""

SHOCKS = {
    "friend-routed": "a rout nearby",
    "general-fell": "a general's fall",
    "flank-charge": "a flank charge",
    "missiles": "missile losses",
    "relieved": "being relieved",
}
HANDICAPS = {"in column": "in column", "taken in flank or rear": "outflanked"}


def report(view: Warfare, events: Sequence[Event]) -> list[str]:
    names, turns = Names(view.field), turns_in(events)
    if not turns:
        return [] if view.outcome() else [_seals(names, view)]
    story = []
    for turn in turns:
        if turn.number and len(turns) > 1:
            story.append(f"**Turn {turn.number}**")
        lines = _turn(names, turn, brief=False)
        story += lines if len("\n".join(lines)) <= ONE_POST else _turn(names, turn, brief=True)
    return story


def _seals(names: Names, view: Warfare) -> str:
    sealed = [side for side in SIDES if side not in view.waiting_for()]
    what = "orders" if view.turn else "deployment"
    return f"{names.side(sealed[0])} has sealed its {what}." if sealed else f"Neither side has sealed its {what}."


def _turn(names: Names, turn: Steps, *, brief: bool) -> list[str]:
    if not turn.number:
        return ["The screen is lifted, and both armies stand revealed."]
    (movement, charged), (shooting, shot), (combat, beaten) = map(
        without_morale, (turn.movement, turn.shooting, turn.combat)
    )
    lines = [
        " ".join(_opening(names, turn.opening)),
        *Manoeuvres(names, movement).lines(brief=brief),
        _morale(names, charged, brief),
        _shooting(names, shooting),
        _morale(names, shot, brief),
        *_combats(names, combat, brief),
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


def _rolled(rolls: Sequence[int], needs: int, hits: int) -> str:
    return f"`{' '.join(map(str, sorted(rolls, reverse=True)))}` on {needs}+, **{counted(hits, 'hit')}**"


def _shooting(names: Names, events: Sequence[Event]) -> str:
    shots = []
    for event in events:
        match event:
            case told.Shot(unit, target):
                dice = _rolled(event.rolls, event.needs, event.hits)
                shots.append(f"{names.coloured(unit)} shot at {names.unit(target)}: {dice}.")
            case told.Overtaken(unit, other=int(target)):
                shots.append(f"{names.coloured(unit)} had no shot at {names.unit(target)}.")
    return sentence(["🏹", *shots, fates(names, events)]) if shots else ""


def _combats(names: Names, events: Sequence[Event], brief: bool) -> Iterator[str]:
    rounds: list[tuple[told.Fought, list[Event]]] = []
    for event in events:
        if isinstance(event, told.Fought):
            rounds.append((event, []))
        else:
            rounds[-1][1].append(event)
    for fought, results in rounds:
        strikes = fought.strikes
        opposed = "" if brief else f" (D6 {'–'.join(str(strike.die) for strike in strikes)})"
        blows = "; ".join(_strike(names, strike, strikes) for strike in strikes)
        result = sentence(["" if fought.losers else "No decision.", fates(names, results)])
        yield f"⚔️ **{names.field.names[strikes[0].target_at]}**{opposed} {blows}. {result}"


def _strike(names: Names, strike: told.Strike, strikes: Sequence[told.Strike]) -> str:
    enemies = sum(names.colour(other.unit) != names.colour(strike.unit) for other in strikes)
    handicap = HANDICAPS.get(strike.blow.limit)
    words = [
        names.coloured(strike.unit),
        f"({handicap})" if handicap else "",
        f"at {names.unit(strike.target)}" if enemies > 1 else "",
        _rolled(strike.rolls, strike.needs, strike.hits),
    ]
    return sentence(words)


def _morale(names: Names, tests: Sequence[Sequence[Event]], brief: bool) -> str:
    """Each failure in full, and then who passed."""
    failures, passes = [], []
    for test, *results in tests:
        assert isinstance(test, told.MoraleTested)
        if test.passed:
            passes.append(f"{names.unit(test.unit)} `{test.roll}`")
            continue
        harm = state(results[0]) if isinstance(results[0], told.Disordered) else "**routed**"
        failure = f"{names.coloured(test.unit)} {harm} by {SHOCKS[test.shock]} (`{test.roll}` on {test.needs}+)"
        failures.append(f"{'; '.join([failure, *generals(names, results)])}.")
    steady = f"{counted(len(passes), 'test')} passed." if brief else f"Passed: {', '.join(passes)}."
    return sentence(["Morale:", *failures, steady if passes else ""]) if tests else ""


def _closing(names: Names, events: Sequence[Event]) -> Iterator[str]:
    for event in events:
        match event:
            case told.Recovered(unit, disorder=disorder):
                to = f", but only to {STATES[disorder]}" if disorder else " good order"
                yield f"{names.coloured(unit)} recovered{to}."
            case told.Overtaken(unit):
                yield f"{names.coloured(unit)} could not recover under attack."
            case told.HeadChanged(head, int(holder)):
                yield f"{COLOURS[holder]} **{names.side(holder)} took {names.head(head)}.**"
            case told.HeadChanged(head):
                yield f"**Nobody holds {names.head(head)} now.**"
            case told.TurnEnded(broken=broken):
                yield from (f"**The army of {names.side(side)} broke.**" for side in broken)
