"""From a card's choices to a turn: a greedy first draft, then one change at a time for as long as that helps."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import NamedTuple, TypeAlias

from engine.ancients import movement, ordering
from engine.ancients.board import OFF, RING
from engine.ancients.pieces import PieceId
from engine.ancients.players.appraisal import IMPOSSIBLE, Appraiser
from engine.ancients.players.assault import Task
from engine.ancients.players.choices import Choice, choices
from engine.ancients.players.exchanges import worth
from engine.ancients.players.style import Style
from engine.ancients.position import Position
from engine.game import Refusal

Tasks: TypeAlias = dict[PieceId, Task]

SHAKEN_CHOICES = 6
"""A piece that is shaken takes any of its best few choices."""
SLIGHT = 1e-4
"""A change that gains less is not worth making."""


class Draft(NamedTuple):
    value: float
    tasks: Tasks


class Search:
    """For the card that *position* is carrying out. Orders already given there stand."""

    def __init__(self, appraiser: Appraiser, position: Position, *, fighting: bool = True) -> None:
        self.appraiser = appraiser
        self.position = position
        turn = position.turn
        self.given = [piece for piece in turn.ordered if position.at[piece] != OFF]
        self.open = [p for p in turn.eligible if turn.ordering and p not in turn.ordered and position.at[p] != OFF]
        self.choices = {p: choices(appraiser, position, p, fighting=fighting) for p in self.given + self.open}
        self._values: dict[frozenset[Task], float] = {}
        self.best = max(map(self._judged, self._first_drafts()), key=lambda draft: draft.value)

    def _judged(self, tasks: Tasks) -> Draft:
        if (value := self._values.get(key := frozenset(tasks.values()))) is None:
            value = self._values[key] = self.appraiser.appraise(tasks.values())
        return Draft(value, tasks)

    def _ranked(self, caution: float) -> dict[PieceId, list[Choice]]:
        return {p: sorted(each, key=lambda c: caution * c.danger - c.gain) for p, each in self.choices.items()}

    def _first_drafts(self) -> Iterator[Tasks]:
        """A careful one, and a bold one: a line that advances together is safer than each unit alone would think."""
        for caution in (1, 0) if self.appraiser.style.caution else (0,):
            ranked = self._ranked(caution)
            merit = {piece: best.gain - caution * best.danger for piece, (best, *_) in ranked.items()}
            pieces = self.given + self._best_group(merit)
            yield self._tasked(sorted(pieces, key=lambda piece: -merit[piece]), ranked)

    def _best_group(self, merit: dict[PieceId, float]) -> list[PieceId]:
        """The pieces to order. A linked group is grown from each of the likeliest starts."""
        starts = sorted(self._addable([]), key=lambda piece: -merit[piece])
        if self.position.card.led_from:
            starts = starts[:1] + [p for p in starts if ordering.anchors(self.position) & self.position.hex_bit(p)]
        groups = []
        for start in starts[: 4 if self.position.card.linked else 1]:
            group = [start]
            while more := self._addable(group):
                group.append(max(more, key=merit.__getitem__))
            groups.append(group)
        return max(groups, key=lambda group: sum(merit[piece] for piece in group), default=[])

    def _addable(self, group: Sequence[PieceId]) -> list[PieceId]:
        more = ordering.addable(self.position, [*self.position.turn.picks, *group]) if self.open else []
        return [piece for piece in more if piece in self.open and piece not in group]

    def _tasked(self, pieces: list[PieceId], ranked: dict[PieceId, list[Choice]]) -> Tasks:
        """Each piece takes its best choice that the others leave open. Those held up by friends then look again."""
        tasks = {piece: self.choices[piece][0].task for piece in pieces}
        at, arrange = self.position.at, self.appraiser.table.arrange
        moves: dict[PieceId, int] = {}
        for piece in pieces + pieces:
            for task, _, _ in ranked[piece]:
                if task == tasks[piece]:
                    break
                if task.to != at[piece] and arrange(moves | {piece: task.to}):
                    tasks[piece], moves[piece] = task, task.to
                    break
        return tasks

    def improve(self) -> None:
        style, ranked = self.appraiser.style, self._ranked(0.7)
        limit, before = len(self._values) + style.work, IMPOSSIBLE
        while self.best.value > before + SLIGHT:
            before = self.best.value
            for tasks in self._changes(ranked, style.breadth):
                if (draft := self._judged(tasks)).value > self.best.value + SLIGHT:
                    self.best = draft
                if len(self._values) >= limit:
                    return

    def shake(self, rng: Random) -> None:
        """Change a few tasks blindly and improve on that. The result stands only if it is better."""
        best, ranked = self.best, self._ranked(rng.random())
        if others := [piece for piece in self.open if piece not in best.tasks]:
            piece = min(rng.choices(others, k=2), key=lambda piece: -ranked[piece][0].gain)
            if rests := self._room_for(piece):
                self.best = Draft(IMPOSSIBLE, rng.choice(rests) | {piece: self.choices[piece][0].task})
        pieces = rng.sample(list(self.best.tasks), len(self.best.tasks))
        for piece in pieces[:2]:
            few = ranked[piece][:SHAKEN_CHOICES]
            ranked[piece] = [*rng.sample(few, len(few)), self.choices[piece][0]]
        self.best = self._judged(self._tasked(pieces, ranked))
        self.improve()
        self.best = max(best, self.best, key=lambda draft: draft.value)

    def _changes(self, ranked: dict[PieceId, list[Choice]], breadth: int) -> Iterator[Tasks]:
        """Drafts that differ by one piece's task from whichever is the best so far."""
        for piece in list(self.best.tasks):
            for task in self._likeliest(piece, ranked, breadth):
                yield self.best.tasks | {piece: task}
        waiting = [piece for piece in self.open if piece not in self.best.tasks]
        waiting.sort(key=lambda piece: ranked[piece][0].danger - ranked[piece][0].gain)
        for piece in waiting[:breadth]:
            rests = self._room_for(piece)
            tasks = self._likeliest(piece, ranked, breadth // 2)
            if rests and tasks:
                rest = max(rests, key=lambda rest: self._judged(rest).value)
                yield from (rest | {piece: task} for task in tasks)

    def _likeliest(self, piece: PieceId, ranked: dict[PieceId, list[Choice]], count: int) -> list[Task]:
        """Its best free choices, then the best that would keep it with its friends, and standing still."""
        position, tasks = self.position, self.best.tasks
        friends = position.units[position.turn.side] & ~position.hex_bit(piece)
        moving = [task for task in tasks.values() if task.piece != piece and not position.pieces[task.piece].is_leader]
        for task in moving:
            friends &= ~position.hex_bit(task.piece)
        for task in moving:
            friends |= 0 if task.to == OFF else 1 << task.to
        free = [choice.task for choice in ranked[piece]]
        if position.pieces[piece].is_leader:
            hosts = movement.reach(position, piece) if free[1:] else 0
            joining = [Task(piece, task.to) for task in moving if task.to != OFF and hosts >> task.to & 1]
            return [*free[:count], *joining, self.choices[piece][0].task]
        free = [task for task in free if task.to == OFF or not friends >> task.to & 1]
        close = [task for task in free[count:] if (RING.get(task.to, 0) & friends).bit_count() > 1]
        return [*free[:count], *close[: (count + 1) // 2], self.choices[piece][0].task]

    def _room_for(self, piece: PieceId) -> list[Tasks]:
        """The best draft if the card could order this piece too, or else each that would let it with one less."""
        tasks = self.best.tasks
        group = [other for other in tasks if other not in self.given]
        if self._orderable([*group, piece]):
            return [tasks]
        spared = [other for other in group if self._orderable([*(p for p in group if p != other), piece])]
        return [{p: task for p, task in tasks.items() if p != other} for other in spared]

    def _orderable(self, group: list[PieceId]) -> bool:
        if len(group) + len(self.position.turn.picks) > self.position.turn.limit:
            return False
        if not self.position.card.linked:
            return group[-1] in self._addable(group[:-1])
        with suppress(Refusal):
            return bool(ordering.in_sequence(self.position, group))
        return False


def rally(position: Position, style: Style) -> tuple[list[PieceId], float]:
    """The units to give Rally's blocks to, one name for each block, and what those blocks are worth."""
    given, picks, total = list(position.turn.picks), list[PieceId](), 0.0

    def healing(unit: PieceId) -> float:
        worths, blocks = worth(position, unit, style), position.blocks[unit] + picks.count(unit)
        return worths[blocks + 1] - worths[blocks]

    while wanting := ordering.addable(position, given + picks):
        unit = max(wanting, key=healing)
        total += healing(unit)
        picks.append(unit)
    return picks, total
