"""What each piece could do with an order from the card being carried out."""

from typing import NamedTuple

from engine.ancients import movement
from engine.ancients.board import OFF
from engine.ancients.pieces import PieceId
from engine.ancients.players.appraisal import IMPOSSIBLE, Appraiser
from engine.ancients.players.assault import Task, standing_task
from engine.ancients.players.strides import in_footsteps, strides
from engine.ancients.position import Position
from engine.ancients.victory import exits
from engine.hexes import hexes_in


class Choice(NamedTuple):
    task: Task
    gain: float
    """At a glance, over leaving the piece without an order."""
    danger: float
    """Likewise."""


def choices(appraiser: Appraiser, position: Position, piece: PieceId, *, fighting: bool = True) -> list[Choice]:
    """Standing still comes first. Without *fighting* the piece only moves."""
    idle = Task(piece, position.at[piece])
    tasks = [standing_task(position, piece) if fighting else idle, *_moves(position, piece, fighting=fighting)]
    idle_gain, idle_danger = appraiser.glance(idle)
    glances = zip(tasks, map(appraiser.glance, tasks), strict=True)
    return [Choice(task, gain - idle_gain, risk - idle_danger) for task, (gain, risk) in glances if gain != IMPOSSIBLE]


def _moves(position: Position, piece: PieceId, *, fighting: bool) -> list[Task]:
    card, who = position.card, position.pieces[piece]
    if card.pace == "still" or (piece in position.turn.ordered and movement.move_fault(position, piece)):
        return []
    if fighting and piece in position.turn.spent:
        return []
    moves = movement.mobility(position, piece)
    ends, attack_from, fire_from, charges = strides(position, piece, moves)
    tasks = [Task(piece, OFF)] if exits(position, piece) and movement.shortest_path(position, piece, OFF) else []
    if who.is_leader:
        escorts = ends & position.units[who.side]
        attached = position.at[piece] in position.unit_at
        return tasks + [Task(piece, to) for to in hexes_in(escorts if escorts or attached else ends)]
    behind = in_footsteps(position, piece, moves)
    attack_from = attack_from | behind.attack_from if fighting and card.attacks else 0
    fire_from = fire_from | behind.fire_from if fighting and card.shots else 0
    for to in hexes_in(ends | behind.ends):
        attacks, fires = bool(attack_from >> to & 1), fire_from >> to & 1
        tasks.append(
            Task(piece, to, attacks, "moving-fire" if fires else None, card.attack_dice, 1, bool(charges >> to & 1))
        )
    return tasks
