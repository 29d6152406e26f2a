"""The movement step in words: each attack in its order, then each side's other moves in groups."""

from collections import defaultdict
from collections.abc import Container, Sequence

from engine.game import SIDES, Event, Side
from engine.hexes import Hex
from engine.spelling import counted
from engine.warfare import events as told
from renders.warfare import fates
from renders.warfare.turns import Telling
from renders.warfare.wording import COLOURS, Names, joined

MOVES = {"advance": "Advanced", "charge": "Ended a charge", "retreat": "Retreated", "march": "Marched"}
SETBACKS = {
    "attacked": "Attacked before acting",
    "enemy-near": "Too near the enemy to march on",
    "blocked": "Found the way blocked",
}
FAILURES = {
    "fell-short": "fell short of {}",
    "blocked": "found no way to {}",
    "target-gone": "found {} already routed",
    "target-escaped": "could not catch {}",
    "no-combat": "found {} no longer in need of relief",
}
SLOWED = "Slowed by slopes"
GROUPS = (*MOVES.values(), SLOWED, "Formed line", "Formed column", "Redeployed", *SETBACKS.values())


def _dice(move: told.Moved | None) -> str:
    """The inches that dice added to a move or took from it."""
    if move is None:
        return ""
    added, lost = f"charge +{move.charge_die}″", f"slope −{move.slope_die}″"
    both = joined([added if move.charge_die else "", lost if move.slope_die else ""], ", ")
    return both and f"({both})"


class Manoeuvres:
    def __init__(self, names: Names, events: Sequence[Event], telling: Telling, left_to_combat: Container[int]) -> None:
        """The attacks of the units in *left_to_combat* are told with their combats instead."""
        self._names, self._events, self._telling, self._left_to_combat = names, events, telling, left_to_combat
        self._failures: list[tuple[int, str]] = []
        self._attacks: list[tuple[int, str]] = []
        self._moves: dict[int, told.Moved] = {}
        """Those that no attack has told of."""
        self._groups: dict[str, list[tuple[int, str]]] = defaultdict(list)
        for event in events:
            self._note(event)

    def attacks(self) -> str:
        attacks = [f"{self._names.coloured(unit)} {deed}." for unit, deed in self._attacks]
        return joined([*attacks, *(f"{fate}." for fate in fates.generals(self._names, self._events))])

    def moves(self) -> list[str]:
        return [f"{COLOURS[side]} {words}" for side in SIDES if (words := self._side(side))]

    def _note(self, event: Event) -> None:
        names = self._names
        match event:
            case told.Engaged():
                self._engagement(event)
            case told.Relieved(unit, friend, at):
                self._attack(unit, f"relieved {names.placed(friend, at)} by Roman Order")
            case told.Moved(_, "run", path):
                self._drive_off(event, path[0], f"back to {names.field.names[path[-1]]}")
            case told.Routed(_, at, "dispersed"):
                self._drive_off(event, at, "**from the field**, with nowhere to run")
            case told.Moved(unit, how) if how not in ("follow-up", "fall-back", "deploy"):
                self._moves[unit] = event
            case told.Reformed(unit, at, _, column, changed):
                formed = "Formed column" if column else "Formed line"
                self._groups[formed if changed else "Redeployed"].append((unit, names.placed(unit, at)))
            case told.Overtaken():
                self._setback(event)
            case told.Frenzied(unit):
                self._groups["Frenzied"].append((unit, names.unit(unit)))
            case told.Disordered(unit):
                self._groups[fates.state(event).capitalize()].append((unit, names.unit(unit)))
            case told.Routed(unit):
                self._groups[fates.rout(event).title()].append((unit, names.unit(unit)))

    def _attack(self, unit: int, deed: str) -> None:
        self._moves.pop(unit, None)
        self._attacks.append((unit, deed))

    def _engagement(self, met: told.Engaged) -> None:
        if met.unit in self._left_to_combat:
            self._moves.pop(met.unit, None)
            return
        verb = "charged" if met.charged else "closed with"
        aspect = "" if met.aspect == "front" else f" in the **{met.aspect}**"
        answer = ", who charged too" if met.countered else ""
        self._attack(met.unit, f"{verb} {self._names.placed(met.target, met.target_at)}{aspect}{answer}")

    def _drive_off(self, flight: told.Moved | told.Routed, left: Hex, where: str) -> None:
        """The attacker is known if it takes the skirmishers' hex, or cost them their order without a combat."""
        place = next(place for place, event in enumerate(self._events) if event is flight)
        after = next((event for event in self._events[place + 1 :] if isinstance(event, told.Moved)), None)
        engaged = {event.unit for event in self._events[:place] if isinstance(event, told.Engaged)}
        deed = f"drove {self._names.unit(flight.unit)} {where}"
        match self._events[:place], after:
            case _, told.Moved(attacker, "follow-up", path) if path[-1] == left:
                self._attack(attacker, deed)
            case [*_, told.Overtaken(unit, why="attacked", other=int(attacker))], _ if (
                unit == flight.unit and attacker not in engaged
            ):
                self._attack(attacker, deed)
            case _:
                self._attacks.append((flight.unit, f"gave way to an attack and ran {where}"))

    def _setback(self, event: told.Overtaken) -> None:
        names, unit = self._names, event.unit
        if event.why == "attacked" or event.other is None:
            self._groups[SETBACKS[event.why]].append((unit, names.unit(unit)))
        else:
            dice = _dice(self._moves.pop(unit, None)) if event.why == "fell-short" else ""
            self._failures.append((unit, joined([FAILURES[event.why].format(names.unit(event.other)), dice])))

    def _side(self, side: Side) -> str:
        names, troops = self._names, self._names.field.troops
        moves = [move for move in self._moves.values() if troops[move.unit].side == side]
        named = [move for move in moves if move.slope_die or self._telling == Telling.FULL]
        groups: dict[str, list[str]] = {heading: [] for heading in GROUPS}
        for move in named:
            if self._telling == Telling.TERSE:
                groups[SLOWED].append(names.unit(move.unit))
                continue
            words = joined([names.placed(move.unit, move.path[-1]), _dice(move)])
            groups[MOVES.get(move.how, "Advanced")].append(words)
        for heading, entries in self._groups.items():
            groups[heading] = [words for unit, words in entries if troops[unit].side == side]
        others = counted(len(moves) - len(named), "other move" if named else "move")
        parts = [
            *(f"{names.unit(unit)} {failure}." for unit, failure in self._failures if troops[unit].side == side),
            *(f"{heading}: {', '.join(entries)}." for heading, entries in groups.items() if entries),
            f"The map shows {others}." if moves != named else "",
        ]
        return joined(parts)
