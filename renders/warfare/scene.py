"""A view as a map: the table, the troops, and either the turn just played or the one being written."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Literal

from engine.game import BOTTOM, TOP, Event, Side
from engine.warfare import events as told
from engine.warfare import victory
from engine.warfare.field import Field
from engine.warfare.game import WarfareGame, proposed
from engine.warfare.movement import preview
from engine.warfare.position import Position, Unit
from engine.warfare.troops import Troop
from renders.scene import Arrow, Board, Counter, Ground, Loss, Objective, Scene, Standard, Tally
from renders.warfare.summary import stage
from renders.warfare.turns import turns_in

WEIGHTS: dict[str, Literal["light", "medium", "heavy"]] = {"skirmish": "light", "loose": "medium", "close": "heavy"}
KINDS: dict[told.How, Literal["charge", "retreat", "move"]] = {
    "charge": "charge",
    "retreat": "retreat",
    "run": "retreat",
    "fall-back": "retreat",
    "push-back": "retreat",
}


def scene(view: WarfareGame, events: Sequence[Event]) -> Scene:
    position, field, turns = view.position, view.field, turns_in(events)
    latest = turns[-1].events if turns else []
    arrows, losses, caption = list(_arrows(field, latest)), list(_losses(position, latest)), stage(view, events)
    if outcome := view.outcome():
        caption = "A draw" if outcome.winner is None else f"Victory to {view.scenario.side_name(outcome.winner)}"
    elif (side := view.viewer) is not None and view.turn:
        # Of the last turn, a writer needs only the enemy's moves: the rest would tangle with the plans.
        arrows = [*(arrow for arrow in arrows if arrow.side != side), *_plans(view, side)]
        losses, caption = [], f"{stage(view, ())} · your orders"
    return Scene(
        board=_board(field),
        title=view.scenario.title,
        caption=caption,
        tallies=(_tally(view, BOTTOM), _tally(view, TOP)),
        counters=[_counter(unit) for unit in position.units.values()],
        standards=[
            Standard(position.units[unit].at, field.generals[general].side, field.generals[general].name)
            for general, unit in position.generals.items()
        ],
        arrows=[*arrows, *_combats(position)],
        losses=losses,
        objectives=[
            Objective(head.summit, head.name, holder)
            for head, holder in zip(field.heads, victory.holders(position), strict=True)
        ],
        crop=True,
    )


def legend(view: WarfareGame) -> list[tuple[Counter, str]]:
    """The troops in the orders of battle, which are no secret, and then the marks that a counter may bear."""
    kinds = {(troop.side, troop.type): troop for troop in view.field.troops}
    sample = _fresh(max(kinds.values(), key=lambda troop: troop.formed))
    return [
        *((_fresh(troop), troop.type_name) for troop in kinds.values()),
        (replace(sample, facing=12), "The white bar is its front"),
        (replace(sample, column=True), "In column"),
        (replace(sample, disorder=1), "Disordered"),
        (replace(sample, disorder=2), "Fragmented"),
        (replace(sample, frenzied=True), "In a frenzy"),
    ]


@lru_cache(maxsize=32)
def _board(field: Field) -> Board:
    ground = tuple(Ground(hex_, height=height, slope=field.is_slope(hex_)) for hex_, height in field.heights.items())
    return Board(field.grid.rows, field.grid.columns, ground, field.roads)


def _tally(view: WarfareGame, side: Side) -> Tally:
    lost, limit = victory.units_lost(view.position, side), view.field.break_points[side]
    return Tally(view.scenario.side_name(side), view.score(side).points, note=f"{lost} routed · breaks at {limit}")


def _fresh(troop: Troop) -> Counter:
    return Counter(troop.start, troop.side, troop.figure, troop.code, WEIGHTS[troop.order], troop.stands, troop.stands)


def _counter(unit: Unit) -> Counter:
    return replace(
        _fresh(unit.troop),
        at=unit.at,
        strength=unit.stands,
        facing=unit.facing if unit.troop.formed else None,
        column=unit.column,
        disorder=unit.disorder,
        frenzied=unit.frenzied,
    )


def _arrows(field: Field, events: Sequence[Event]) -> Iterator[Arrow]:
    moves: dict[int, list[Arrow]] = defaultdict(list)
    for event in events:
        match event:
            case told.Moved(unit, "follow-up" | "pursuit", path) if moves[unit]:
                moves[unit][-1] = replace(moves[unit][-1], path=moves[unit][-1].path + path[1:])
            case told.Moved(unit, how, path):
                moves[unit].append(Arrow(path, field.troops[unit].side, KINDS.get(how, "move")))
            case told.Shot(unit, _, at, target_at):
                yield Arrow((at, target_at), field.troops[unit].side, "fire")
    for arrows in moves.values():
        yield from arrows


def _combats(position: Position) -> Iterator[Arrow]:
    """Units that touch need not be fighting, so those that are get an arrow each way."""
    for unit in position.units.values():
        yield from (Arrow((unit.at, position.units[foe].at), unit.side, "attack") for foe in unit.foes)


def _plans(view: WarfareGame, side: Side) -> Iterator[Arrow]:
    position, sheet = view.position, proposed(view, side)
    for order in sheet.orders.values():
        route, _ = preview(position, order)
        path = (position.units[order.unit].at, *route.path)
        if order.target is not None and order.kind != "relieve" and route.arrives:
            path += (position.units[order.target].at,)
        if len(path) > 1:
            yield Arrow(path, side, "plan")
    for unit, target in sheet.aims.items():
        yield Arrow((position.units[unit].at, position.units[target].at), side, "fire")


def _losses(position: Position, events: Sequence[Event]) -> Iterator[Loss]:
    """Stands lost, shown where each unit now is; and a wreck where each that is gone last stood."""
    for event in events:
        match event:
            case told.Lost(unit, stands=stands) if stands and unit in position.units:
                yield Loss(position.units[unit].at, position.units[unit].side, stands)
            case told.Routed(unit, at):
                lost = sum(each.stands for each in events if isinstance(each, told.Lost) and each.unit == unit)
                yield Loss(at, position.field.troops[unit].side, lost + event.stands, destroyed=True)
