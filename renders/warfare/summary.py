"""How a battle stands: its headline, its last word, and the whole map as text."""

from collections.abc import Iterator, Sequence

from engine.game import BOTTOM, SIDES, TOP, Event, Side
from engine.spelling import counted, listed
from engine.warfare import events as told
from engine.warfare import victory
from engine.warfare.game import WarfareGame
from engine.warfare.position import Position, Unit
from renders.warfare.turns import turns_in
from renders.warfare.wording import COLOURS, Names, condition, ground, joined


def stage(view: WarfareGame, events: Sequence[Event]) -> str:
    """Plain text: the turn that these events tell of, or else the one being written."""
    turns = turns_in(events)
    number = turns[-1].number if turns else view.turn
    return f"Turn {number} of {view.scenario.turns}" if number else "Deployment"


def headline(view: WarfareGame, events: Sequence[Event]) -> str:
    names = Names(view.field)
    bottom, top = (f"{COLOURS[side]} {names.side(side)} {view.score(side).points}" for side in SIDES)
    return f"**{stage(view, events)}** · {bottom} · {top}"


def prompt(view: WarfareGame) -> str:
    if not view.turn:
        return "deploy your army in secret."
    last = ", the last" if view.turn == view.scenario.turns else ""
    return f"write your orders for turn {view.turn}{last}."


def epilogue(view: WarfareGame, events: Sequence[Event]) -> str:
    return "\n".join(line for side in SIDES for line in _account(view.position, side, events))


def _account(position: Position, side: Side, events: Sequence[Event]) -> Iterator[str]:
    field, names = position.field, Names(position.field)
    heads = [names.head(place) for place, holder in enumerate(victory.holders(position)) if holder == side]
    fallen = [
        names.general(event.general)
        for event in events
        if isinstance(event, told.GeneralRisked) and event.fell and field.generals[event.general].side == side
    ]
    routs = sum(isinstance(event, told.Routed) and field.troops[event.unit].side == side for event in events)
    losses = f"Lost {counted(victory.losses(position, side)[0], 'stand')}, with {counted(routs, 'unit')} gone"
    losses += f"; {listed(fallen)} fell" if fallen else ""
    held = f", holding {listed(heads)}" if heads else ""
    points = counted(victory.score(position, side).points, "point")
    yield f"{COLOURS[side]} **{names.side(side)}**: {points}{held}. {losses}."

    rolls: list[told.Strike | told.Shot] = [event for event in events if isinstance(event, told.Shot)]
    rolls += [strike for event in events if isinstance(event, told.Fought) for strike in event.strikes]
    ours = [roll for roll in rolls if field.troops[roll.unit].side == side]
    hits, expected = sum(roll.hits for roll in ours), sum(roll.expected for roll in ours)
    tests = [e.passed for e in events if isinstance(e, told.MoraleTested) and field.troops[e.unit].side == side]
    initiatives = [event.winner == side for event in events if isinstance(event, told.Initiative)]
    if initiatives:
        yield (
            f"Luck: {counted(hits, 'hit')} against {expected:.1f} expected; won {sum(initiatives)} of "
            f"{counted(len(initiatives), 'initiative')}; passed {sum(tests)} of {counted(len(tests), 'morale test')}."
        )


def board_text(view: WarfareGame) -> str:
    position, field, scenario = view.position, view.field, view.scenario
    outcome = view.outcome()
    lines = [joined([f"{scenario.title}. {stage(view, ())}.", outcome.reason if outcome else ""])]
    for side in SIDES:
        lines.append(
            f"{scenario.side_name(side)}, from the {'top' if side == TOP else 'bottom'}: "
            f"{counted(view.score(side).points, 'point')}. Has lost {victory.units_lost(position, side)} "
            f"of the {counted(field.break_points[side], 'unit')} that would break it."
        )
        army = sorted(position.army(side), key=lambda unit: unit.at, reverse=side == BOTTOM)
        lines += [_unit_text(position, unit) for unit in army] or [
            f"Its units are {'gone' if view.turn else 'hidden'}."
        ]
    for head, holder in zip(field.heads, victory.holders(position), strict=True):
        held = "nobody" if holder is None else scenario.side_name(holder)
        lines.append(f"{head.name}, at {listed(field.names[hex_] for hex_ in head.summit)}: held by {held}.")
    for what, hexes in (("Slopes", field.slopes), ("Level tops", field.level_tops)):
        if hexes:
            lines.append(f"{what}: {', '.join(field.grid.runs(hexes))}.")
    lines += [f"Road: {', '.join(field.names[hex_] for hex_ in road)}." for road in field.roads]
    return "\n".join(lines)


def _unit_text(position: Position, unit: Unit) -> str:
    field = position.field
    parts = [
        condition(position, unit),
        f"facing {unit.facing} o'clock" if unit.troop.formed else "",
        f"{ground(field, unit.at)} at height {field.heights[unit.at]}" if field.heights[unit.at] else "",
        *(f"with {field.generals[id_].name}" for id_, mount in position.generals.items() if mount == unit.id),
    ]
    return f"{field.names[unit.at]} {unit.troop.name} ({unit.troop.type_name}): {joined(parts, ', ')}."
