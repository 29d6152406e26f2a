"""What each piece could do with an order from the card being carried out."""

from typing import NamedTuple

from engine.ancients import movement
from engine.ancients.board import GRID, OFF, within
from engine.ancients.pieces import PieceId
from engine.ancients.players.sandtable import FIRE, MOVING_FIRE
from engine.ancients.players.strides import in_footsteps, refuge, strides
from engine.ancients.position import Position
from engine.hexes import Hex, hexes_in


class Task(NamedTuple):
    """Where a piece ends its move, and how it may then fight."""

    piece: PieceId
    to: Hex
    attacks: bool = False
    fires: int = 0
    """``FIRE``, ``MOVING_FIRE`` or 0."""
    dice: int = 0
    """Added by the card."""
    shots: int = 1
    charges: bool = False
    """Whether it has to attack."""
    aim: Hex = OFF
    """Its target, if that is settled. It then attacks before any other unit."""
    refuge: Hex = OFF
    """Where it would go once it has fired, if the card lets it move again."""


def standing_task(position: Position, piece: PieceId) -> Task:
    """What is left to a piece that moves no further before it battles."""
    turn, card, at = position.turn, position.card, position.at[piece]
    again = piece == turn.again
    if position.pieces[piece].is_leader or turn.step == "second-move" or (piece in turn.battled and not again):
        return Task(piece, at)
    fires = card.shots > again and piece not in turn.no_fire and position.profile(piece).range
    return Task(
        piece,
        at,
        card.attacks and piece not in turn.no_attack,
        (MOVING_FIRE if piece in turn.moved else FIRE) if fires else 0,
        card.bonus_combat_dice if again else card.attack_dice,
        1 if again else max(card.shots, 1),
        piece in turn.charging and not again,
        refuge=refuge(position, piece, at) if fires and card.moves_twice else OFF,
    )


def tasks_of(position: Position, piece: PieceId, *, fighting: bool) -> list[Task]:
    """Standing still comes first. Without *fighting* the piece only moves."""
    card, turn = position.card, position.turn
    tasks = [standing_task(position, piece) if fighting else Task(piece, position.at[piece])]
    if card.pace == "still" or (piece in turn.ordered and movement.move_fault(position, piece)):
        return tasks
    if fighting and piece in turn.spent:
        return tasks
    if movement.may_exit(position, piece):
        tasks.append(Task(piece, OFF))
    moves = movement.mobility(position, piece)
    ends, attack_from, fire_from, charges = strides(position, piece, moves)
    if position.pieces[piece].is_leader:
        return tasks + [Task(piece, to) for to in hexes_in(ends)]
    behind = in_footsteps(position, piece, moves)
    # A task says only what matters from its hex, so that most are the same under every card.
    enemy = 1 - turn.side
    enemies, reach = position.units[enemy] | position.leaders[enemy], position.profile(piece).range
    attack_from = (attack_from | behind.attack_from) & GRID.around(enemies) if fighting and card.attacks else 0
    fire_from = fire_from | behind.fire_from if fighting and card.shots else 0
    for to in hexes_in(ends | behind.ends):
        attacks, fires = bool(attack_from >> to & 1), bool(fire_from >> to & 1 and within(to, reach) & enemies)
        dice = card.attack_dice * (attacks or fires)
        then = refuge(position, piece, to) if fires and card.moves_twice else OFF
        tasks.append(Task(piece, to, attacks, MOVING_FIRE * fires, dice, 1, bool(charges >> to & 1), OFF, then))
    return tasks
