"""A line that tells a learner what a plan is for."""

from collections.abc import Iterator

from engine.ancients.actions import Attack
from engine.ancients.board import GRID, OFF, hex_name
from engine.ancients.odds import forecast
from engine.ancients.pieces import PieceId
from engine.ancients.players.assault import assault, strongest_first
from engine.ancients.players.search import Search
from engine.ancients.players.strides import distances
from engine.ancients.position import Position
from engine.spelling import counted, listed

MOST_AIMS = 3


def for_turn(search: Search, lead: str) -> str:
    """The words of *lead*, followed by what the orders and moves are for; or nothing, if they achieve nothing."""
    aims = list(dict.fromkeys(_aims(search)))[:MOST_AIMS]
    return f"{lead} to {listed(aims)}." if aims else ""


def _aims(search: Search) -> Iterator[str]:
    table, before, tasks = search.appraiser.table, search.position, search.best.tasks
    moves = {piece: task.to for piece, task in tasks.items() if task.to != before.at[piece]}
    table.arrange(moves)
    after, prizes = table.position, table.prizes
    thrusts = assault(table, strongest_first(table, tasks.values())).thrusts
    for piece, to in moves.items():
        if to == OFF:
            yield f"march {before.describe(piece)} off the field to score"
        elif prizes.held(piece, to) > prizes.held(piece, before.at[piece]):
            yield f"take the objective at {hex_name(to)}"
    if thrusts:
        yield f"make {counted(len(thrusts), 'attack')}"
    gaps = distances(before.units[1 - before.turn.side], 0)
    fighters = {thrust.unit for thrust in thrusts}
    quiet = {piece: to for piece, to in moves.items() if to != OFF and piece not in fighters}
    for piece, to in quiet.items():
        if before.pieces[piece].is_leader:
            yield f"take {before.pieces[piece].title} to {hex_name(to)}"
        elif gaps[to] > gaps[before.at[piece]]:
            yield f"pull {before.describe(piece)} back"
    units = [piece for piece in quiet if not before.pieces[piece].is_leader]
    if closer := sum(gaps[quiet[unit]] < gaps[before.at[unit]] for unit in units):
        yield f"bring {counted(closer, 'unit')} nearer to the enemy"
    if steadied := sum(_gains_support(before, after, unit) for unit in search.appraiser.units):
        yield f"give {counted(steadied, 'more unit')} support"
    elif units and not closer:
        yield "dress the line"


def _gains_support(before: Position, after: Position, unit: PieceId) -> bool:
    return after.is_supported(unit) and not before.is_supported(unit)


def for_attack(position: Position, attack: Attack) -> str:
    odds, _, evade = forecast(position, attack.unit, attack.target)
    verb = "attack" if GRID.distance(position.at[attack.unit], position.at[attack.target]) == 1 else "fire at"
    chances = f"{odds.hit:.0%} to hit" + (f", {odds.kill:.0%} to destroy" if odds.kill >= 0.05 else "")
    unless = ", unless it evades" if evade else ""
    return f"{position.describe(attack.unit)} {verb} {position.describe(attack.target)}: {chances}{unless}."
