"""Banners for objectives, and the end of the battle (VIC-2 to VIC-5)."""

from collections.abc import Iterable
from functools import cache

from engine.ancients.board import OFF
from engine.ancients.events import Scored, TerrainChanged
from engine.ancients.pieces import PieceId
from engine.ancients.position import Position
from engine.ancients.selection import Rule
from engine.ancients.units import ANY
from engine.ancients.vocabulary.happenings import Moment, Objective
from engine.game import SIDES, Outcome, Side
from engine.hexes import Area, Hex, hexes_in
from engine.spelling import counted


def judge(position: Position, moment: Moment = "at-once") -> None:
    """Bring the objectives up to date, and end the battle if a side has its banners."""
    for index, side in position.battle.contests:
        _score(position, index, side, moment)
    banners, targets = position.banners, position.battle.targets
    if banners[0] < targets[0] and banners[1] < targets[1]:
        return
    if banners[0] >= targets[0] and banners[1] >= targets[1]:
        finish(position, None, "Both sides won their last banner at once.")
    for side in SIDES:
        if banners[side] >= targets[side]:
            on_banners(position, side, f"{position.battle.side_name(side)} has {counted(banners[side], 'banner')}.")


def finish(position: Position, winner: Side | None, reason: str) -> None:
    position.outcome = position.outcome or Outcome(winner, reason)


def on_banners(position: Position, ahead: Side, reason: str) -> None:
    """End the battle for the side that is ahead, if it is far enough ahead."""
    margin = position.battle.scenario.margin
    if margin and position.banners[ahead] - position.banners[1 - ahead] < margin:
        finish(position, None, f"{reason} A lead of less than {margin} is a draw.")
    else:
        finish(position, ahead, reason)


def objective_area(position: Position, rule: Rule[Objective], side: Side) -> Area:
    """Its hexes as the battle opened, so that it outlasts a tile that is removed."""
    return position.battle.ground.area_of(rule.clause.at, side)


@cache
def objective_key(index: int, side: Side) -> str:
    return f"{index} {side}"


def occupied(position: Position, rule: Rule[Objective], side: Side) -> list[Hex]:
    """The objective's hexes that hold a piece of the side that counts for it."""
    held = []
    for hex_ in hexes_in(objective_area(position, rule, side) & (position.units[side] | position.leaders[side])):
        there = position.unit_at.get(hex_), position.leader_at.get(hex_)
        if any(rule.applies(position, piece) for piece in there if piece is not None):
            held.append(hex_)
    return held


def _score(position: Position, index: int, side: Side, moment: Moment) -> None:
    rule, key = position.battle.objectives[index], objective_key(index, side)
    objective = rule.clause
    before, taken = position.scored.get(key, 0), position.taken.get(key, ())
    if objective.kind == "exit" and not taken:
        return
    own_turn = position.turn.side == side or objective.kind == "majority"
    due = objective.checked == "at-once" or (objective.checked == moment and own_turn)
    if not (due or before or taken):
        return
    if objective.kind == "majority":
        ahead = len(occupied(position, rule, side)) > len(occupied(position, rule, 1 - side))
        worth = objective.banners * ahead if due else before
    elif objective.kind == "hold":
        worth = _worth(objective, len(occupied(position, rule, side)))
        worth = worth if due else min(worth, before)  # It is lost as soon as it is left.
    else:
        if due and objective.kind == "capture":
            theirs = position.taken.get(objective_key(index, 1 - side), ())
            fresh = [hex_ for hex_ in occupied(position, rule, side) if hex_ not in taken + theirs]
            change_terrain(position, fresh, remove=objective.remove)
            if fresh:
                taken = position.taken[key] = (*taken, *fresh)
        worth = _worth(objective, len(taken))
    if worth != before:
        position.scored[key] = worth
        award(position, side, worth - before, rule.special)
        if objective.wins and worth:
            finish(position, side, f"{position.battle.side_name(side)} has won {rule.title}.")


def _worth(objective: Objective, count: int) -> int:
    times = count if objective.need is None else count >= objective.need
    return min(times * (objective.banners or objective.wins), objective.most or ANY)


def award(position: Position, side: Side, banners: int, special: str) -> None:
    position.banners[side] = max(position.banners[side] + banners, 0)
    position.events.append(Scored(side, banners, special))


def exits(position: Position, piece: PieceId) -> Area:
    """The hexes from which the piece may march off the board (MOVE-5)."""
    found = 0
    for rule in position.pieces[piece].exits:
        if rule.applies(position, piece):
            found |= objective_area(position, rule, position.pieces[piece].side)
    return found


def count_exit(position: Position, piece: PieceId, from_: Hex) -> None:
    side = position.pieces[piece].side
    for index, rule in enumerate(position.battle.objectives):
        leaves = rule.clause.kind == "exit" and objective_area(position, rule, side) >> from_ & 1
        if leaves and rule.applies(position, piece):
            key = objective_key(index, side)
            position.taken[key] = (*position.taken.get(key, ()), piece)


def change_terrain(
    position: Position, hexes: Iterable[Hex], remove: tuple[str, ...], add: tuple[str, ...] = ()
) -> None:
    changes = dict(position.terrain)
    for hex_ in hexes:
        before = tuple(terrain.id for terrain in position.ground.tiles.get(hex_, ()))
        after = tuple(dict.fromkeys(id_ for id_ in (*before, *add) if id_ not in (*remove, "clear")))
        if after != before:
            changes[hex_] = after
            position.events.append(TerrainChanged(hex_, before, after))
    if changes:
        position.terrain = tuple(sorted(changes.items()))
        position.ground = position.battle.ground_with(position.terrain)


def judge_empty_field(position: Position) -> None:
    """A side with nothing on the board and nothing to come cannot go on, whatever the target."""
    if position.units[0] | position.leaders[0] and position.units[1] | position.leaders[1]:
        return
    left = {piece.side for piece in position.pieces if position.at[piece.id] != OFF or piece.id in position.reserves}
    coming = {piece.side for piece in position.pieces if piece.id not in position.gone}
    if not left:
        finish(position, None, "Neither side has a piece on the field.")
    elif len(coming) == 1:
        (side,) = coming
        finish(position, side, f"{position.battle.side_name(1 - side)} has no piece left on the field.")
