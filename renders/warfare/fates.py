"""What befell each unit in a combat, a volley or a morale test. The past tense suits any name, one or many."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from engine.game import Event
from engine.spelling import counted, listed
from engine.warfare import events as told
from engine.warfare.position import STATES
from renders.warfare.turns import Telling
from renders.warfare.wording import Names, joined

CAUSES = {
    "slope": "by the slope",
    "passing-through": "by passing through",
    "leaving-combat": "by breaking off",
    "hemmed-in": "with an enemy behind",
}
STANDS = {
    "no-room": "had no room to fall back",
    "level-top": "kept the high ground",
    "defending": "stood fast",
    "still-fighting": "stayed to face other foes",
}


def state(event: told.Disordered) -> str:
    return joined([STATES[event.disorder], CAUSES.get(event.cause, "")])


def rout(event: told.Routed) -> str:
    return joined(["**routed**" if event.stands else "**perished**", CAUSES.get(event.cause, "")])


def fates(names: Names, events: Sequence[Event], telling: Telling = Telling.FULL) -> str:
    """One sentence for the units that these events touch and their generals, or nothing."""
    deeds: dict[int, list[str]] = defaultdict(list)
    states: dict[int, str] = {}
    for event in events:
        match event:
            case told.Lost(unit, stands=stands) if stands:
                deeds[unit].append(f"lost {counted(stands, 'stand')}")
            case told.Disordered(unit):
                deeds.setdefault(unit, [])
                states[unit] = state(event)
            case told.Routed(unit):
                deeds[unit] = [rout(event)]
                states.pop(unit, None)
            case told.Moved(unit, "push-back") if telling == Telling.TERSE:
                deeds[unit].append("fell back")
            case told.Moved() | told.Stood() if telling == Telling.TERSE:
                pass
            case told.Moved(unit, "push-back", path):
                deeds[unit].append(f"fell back to {names.field.names[path[-1]]}")
            case told.Moved(unit, how):
                deeds[unit].append("pursued" if how == "pursuit" else "followed up")
            case told.Stood(unit, why=why):
                deeds[unit].append(STANDS[why])
    alike: dict[str, list[str]] = defaultdict(list)
    for unit, done in deeds.items():
        alike[joined([listed(done), states.get(unit, "")], ", ")].append(names.unit(unit))
    clauses = [f"{listed(units)} {fate}" for fate, units in alike.items()]
    whole = "; ".join([*clauses, *generals(names, events, brief=telling >= Telling.BRIEF)])
    return whole and f"{whole}."


def generals(names: Names, events: Sequence[Event], *, brief: bool = False) -> Iterator[str]:
    refuges = {event.general: event.unit for event in events if isinstance(event, told.GeneralMoved)}
    risks = {event.general: event for event in events if isinstance(event, told.GeneralRisked)}
    for general, risk in risks.items():
        name = names.general(general)
        if risk.fell:
            yield f"**{name} fell** (`{risk.roll}`)"
        elif general in refuges:
            yield f"{name} escaped to {names.unit(refuges[general])} (`{risk.roll}`)"
        elif not brief:
            yield f"{name} unhurt (`{risk.roll}`)"
