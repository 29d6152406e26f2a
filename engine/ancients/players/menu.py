"""All that one card lets the player do: whom it could order together, and each piece's tasks."""

from collections.abc import Sequence
from contextlib import suppress

from engine.ancients import deck, ordering
from engine.ancients.board import OFF
from engine.ancients.pieces import PieceId
from engine.ancients.players.hands import counted
from engine.ancients.players.playbook import Playbook
from engine.ancients.players.tasks import tasks_of
from engine.ancients.players.worth import worth
from engine.ancients.position import Position
from engine.ancients.turns import prepare
from engine.ancients.units import Face
from engine.game import Refusal

LINKED_STARTS = 4
AVERAGE_ROLL: tuple[Face, ...] = ("medium", "flag", "light", "helmet", "swords", "heavy") * 4
"""What Rally and I Am Spartacus are judged by, before they are played."""


class Menu:
    """For the card that *position* is carrying out. Orders already given there stand.

    *bonus* is what the card gains apart from its orders. Pieces are given by their places on the sand table.
    """

    def __init__(self, book: Playbook, position: Position, *, fighting: bool = True, bonus: float = 0) -> None:
        self.position, self.bonus = position, bonus
        self.card = position.turn.card or ""
        table, turn = book.table, position.turn
        self._ids, self._place = table.ids, table.place
        given = [piece for piece in turn.ordered if position.at[piece] != OFF]
        self._open = [p for p in turn.eligible if turn.ordering and p not in turn.ordered and position.at[p] != OFF]
        self.given = [table.place[piece] for piece in given]
        self.kept = counted(position.hands[turn.side])
        tasks = {table.place[piece]: tasks_of(position, piece, fighting=fighting) for piece in given + self._open}
        self.tasks = book.number(task for each in tasks.values() for task in each)
        self.piece, self.to = book.piece[self.tasks], book.to[self.tasks]
        self.standing = dict(zip(tasks, book.number(each[0] for each in tasks.values()).tolist(), strict=True))
        hosts = book.units_at(book.idle) >= 0
        attached = table.is_leader.take(self.piece) & hosts[table.at.take(self.piece)]
        self.joins = attached & ~hosts[self.to] & (self.to != OFF)
        """Whether it takes a leader from his unit to an empty hex, which is worth trying only if a unit goes there."""
        self._addable: dict[frozenset[int], list[int]] = {}

    def addable(self, group: Sequence[int]) -> list[int]:
        """Who could be ordered besides this group. Nobody, if the group itself could not be."""
        if (found := self._addable.get(key := frozenset(group))) is None:
            position, picks = self.position, [self._ids[piece] for piece in group]
            more: list[PieceId] = []
            with suppress(Refusal):
                if position.card.linked:
                    picks = ordering.in_sequence(position, picks)
                more = ordering.addable(position, [*position.turn.picks, *picks]) if self._open else []
            found = self._addable[key] = [self._place[p] for p in more if p in self._open and p not in picks]
        return found

    def best_group(self, merit: Sequence[float]) -> list[int]:
        """The pieces to order. A linked group is grown from each of the likeliest starts."""
        position, groups = self.position, []
        starts = sorted(self.addable([]), key=lambda piece: -merit[piece])
        if position.card.led_from:
            anchors = ordering.anchors(position)
            starts = starts[:1] + [piece for piece in starts if anchors & position.hex_bit(self._ids[piece])]
        for start in starts[: LINKED_STARTS if position.card.linked else 1]:
            group = [start]
            while more := self.addable(group):
                group.append(max(more, key=merit.__getitem__))
            groups.append(group)
        return max(groups, key=lambda group: sum(merit[piece] for piece in group), default=[])


def menu_for(book: Playbook, position: Position, card: str) -> Menu:
    """For a copy of the position in which the card has just been played."""
    trial, healing = position.copy(), 0.0
    deck.lay_down(trial, trial.turn.side, card)
    trial.turn.card = card
    prepare(trial, card)
    if trial.card.rolls:
        trial.turn.faces = AVERAGE_ROLL[: trial.turn.limit]
    if trial.card.rally_to:
        units, healing = rallied(trial)
        trial.turn.ordered, trial.turn.ordering = tuple(dict.fromkeys(units)), False
    return Menu(book, trial, bonus=healing)


def rallied(position: Position) -> tuple[list[PieceId], float]:
    """The units to give Rally's blocks to, one name for each block, and what those blocks are worth."""
    given, picks = list(position.turn.picks), list[PieceId]()
    while wanting := ordering.addable(position, given + picks):
        picks.append(
            min(wanting, key=lambda unit: position.blocks[unit] + picks.count(unit) - worth(position, unit).block)
        )
    return picks, sum(worth(position, unit).block for unit in picks)
