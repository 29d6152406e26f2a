"""A line that tells a learner what a plan is for."""

from collections.abc import Iterator

import numpy as np

from engine.ancients.actions import Attack
from engine.ancients.board import GRID, OFF, hex_name
from engine.ancients.odds import forecast
from engine.ancients.players.appraisal import Appraiser
from engine.ancients.players.assault import Assault
from engine.ancients.players.playbook import Turns
from engine.ancients.players.strides import distances
from engine.ancients.position import Position
from engine.spelling import counted, listed

MOST_AIMS = 3


def for_turn(appraiser: Appraiser, turn: Turns, lead: str) -> str:
    """The words of *lead*, followed by what the orders and moves are for; or nothing, if they achieve nothing."""
    aims = list(dict.fromkeys(_aims(appraiser, turn)))[:MOST_AIMS]
    return f"{lead} to {listed(aims)}." if aims else ""


def _aims(appraiser: Appraiser, turn: Turns) -> Iterator[str]:
    book, table, before = appraiser.book, appraiser.table, appraiser.table.start
    moves = {task.piece: task.to for task in book.tasks_in(turn) if task.to != before.at[task.piece]}
    assault = Assault(*book.laid_out(np.column_stack([turn, book.idle])), appraiser.style.zeal)
    fights = assault.fights[:, 0]
    for piece, to in moves.items():
        hold = table.hold[table.place[piece]]
        if to == OFF:
            yield f"march {before.describe(piece)} off the field to score"
        elif hold[to] > hold[before.at[piece]]:
            yield f"take the objective at {hex_name(to)}"
    if fights.any():
        yield f"make {counted(int(fights.sum()), 'attack')}"
    gaps = distances(before.units[1 - before.turn.side], 0)
    quiet = {piece: to for piece, to in moves.items() if to != OFF and not fights[table.place[piece]]}
    for piece, to in quiet.items():
        if before.pieces[piece].is_leader:
            yield f"take {before.pieces[piece].title} to {hex_name(to)}"
        elif gaps[to] > gaps[before.at[piece]]:
            yield f"pull {before.describe(piece)} back"
    units = [piece for piece in quiet if not before.pieces[piece].is_leader]
    if closer := len([unit for unit in units if gaps[quiet[unit]] < gaps[before.at[unit]]]):
        yield f"bring {counted(closer, 'unit')} nearer to the enemy"
    supported, was = ((assault.trials.friends > 1) & ~table.is_leader)[table.ours].T
    if steadied := int((supported & ~was).sum()):
        yield f"give {counted(steadied, 'more unit')} support"
    elif units and not closer:
        yield "dress the line"


def for_attack(position: Position, attack: Attack) -> str:
    odds, _, evade = forecast(position, attack.unit, attack.target)
    verb = "attack" if GRID.distance(position.at[attack.unit], position.at[attack.target]) == 1 else "fire at"
    chances = f"{odds.hit:.0%} to hit" + (f", {odds.kill:.0%} to destroy" if odds.kill >= 0.05 else "")
    cornered = ", since it has no room to retreat" if odds.kill > odds.hit else ""
    unless = ", unless it evades" if evade else ""
    return f"{position.describe(attack.unit)} {verb} {position.describe(attack.target)}: {chances}{cornered}{unless}."
