"""The choices that come once the moves are made: whether to advance, and which attack is next."""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple, TypeAlias

import numpy as np

from engine.ancients import attacks
from engine.ancients.actions import END, HOLD, Action
from engine.ancients.board import OFF
from engine.ancients.pieces import PieceId
from engine.ancients.players.appraisal import Appraisal, Appraiser
from engine.ancients.players.hands import counted
from engine.ancients.players.sandtable import Muster
from engine.ancients.players.tasks import Task, standing_task
from engine.ancients.position import Position

Tasks: TypeAlias = dict[PieceId, Task]


class Option(NamedTuple):
    action: Action
    tasks: Tasks
    """What the turn would come to with it."""


Choice: TypeAlias = Callable[[Position, Position], list[Option]]
"""From a sand table's position and one that has come of it, the options in the second, if it has such a choice."""


def _at_rest(start: Position, position: Position) -> Tasks:
    at, was = position.at, start.at
    return {p: Task(p, at[p], shots=0) for p in start.on_board(start.turn.side) if at[p] != was[p]}


def rest_of_turn(start: Position, position: Position) -> Tasks:
    """The pieces that have orders move no further, and fight as they still may."""
    ordered = [piece for piece in position.turn.ordered if OFF not in (start.at[piece], position.at[piece])]
    return _at_rest(start, position) | {piece: standing_task(position, piece) for piece in ordered}


def fights_left(position: Position) -> int:
    """Roughly, and apart from bonus combats."""
    return len({attack.unit for attack in attacks.open_attacks(position)}) * max(position.card.shots, 1)


def ending(start: Position, position: Position) -> list[Option]:
    return [Option(END, _at_rest(start, position))]


def advancing(start: Position, position: Position) -> list[Option]:
    """Momentum, judged with the bonus combat that it brings."""
    if position.turn.momentum is None or not (advances := attacks.advances(position)):
        return []
    unit, vacated, first = position.turn.momentum
    rest, again = rest_of_turn(start, position), first and attacks.earns_bonus(position, unit)
    options = [Option(HOLD, rest)]
    for advance in advances:
        to = vacated if advance.extra is None else advance.extra
        options.append(Option(advance, rest | {unit: Task(unit, to, again, dice=position.card.bonus_combat_dice)}))
    return options


def attacking(start: Position, position: Position) -> list[Option]:
    """Each open attack, made before the others; and then to make no more."""
    known = start.at  # The table has no place for a piece that has arrived since.
    open_ = [each for each in attacks.open_attacks(position) if OFF not in (known[each.unit], known[each.target])]
    if not open_:
        return []
    rest, options, again = rest_of_turn(start, position), [], position.turn.again
    # A bonus combat or a second shot is lost unless it comes next.
    others = rest if again not in rest else rest | {again: Task(again, position.at[again], shots=0)}
    for attack in open_:
        aimed = rest[attack.unit]._replace(aim=position.at[attack.target])
        options.append(Option(attack, others | {attack.unit: aimed}))
    return options if attacks.owing(position) else options + ending(start, position)


def weighed(
    appraiser: Appraiser, positions: Sequence[Position], options: Sequence[Sequence[Option]], *, hasty: bool = False
) -> list[Appraisal]:
    """The options in each of the positions, all appraised together."""
    table, counts = appraiser.table, [*map(len, options)]
    turns = appraiser.book.turns_of([option.tasks.values() for each in options for option in each])
    kept = np.hstack([counted(position.hands[table.side]) for position in positions]).repeat(counts, axis=1)
    muster = Muster(*(each.repeat(counts, axis=1) for each in table.muster(positions)))
    whole = np.array(appraiser.appraise(turns, kept, muster, hasty=hasty))
    return [Appraisal(*whole[:, start:end]) for start, end in pairwise(accumulate(counts, initial=0))]
