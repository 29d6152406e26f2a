"""What a whole turn is worth: its attacks, the ground that it takes, and what it leaves open to both sides."""

from collections.abc import Collection
from functools import cached_property

from engine.ancients.board import OFF
from engine.ancients.players.assault import Task, assault, best_alone, strongest_first, thrusts_of
from engine.ancients.players.hands import Chance, UnseenHand
from engine.ancients.players.reply import Threats
from engine.ancients.players.sandtable import SandTable
from engine.ancients.players.stations import Stations
from engine.ancients.players.style import Style
from engine.ancients.position import Position

IMPOSSIBLE = float("-inf")
ORDERED = 0.35
"""Roughly the chance that the enemy's next card orders any one unit."""


class Appraiser:
    """For the side whose turn it is, and for one decision."""

    def __init__(self, position: Position, style: Style) -> None:
        self.style = style
        self.side = position.turn.side
        self.table = SandTable(position, style)
        self.stations = Stations(self.table)
        self.threats = Threats(self.table, self.side) if style.caution else None
        self.army = list(position.on_board(self.side))
        self.units = [piece for piece in self.army if not position.pieces[piece].is_leader]
        self._glances: dict[Task, tuple[float, float]] = {}
        self._replies: dict[tuple[Chance, ...], float] = {}

    @cached_property
    def _their_hand(self) -> UnseenHand:
        return UnseenHand(self.table.start, 1 - self.side)

    def glance(self, task: Task) -> tuple[float, float]:
        """What one task gains with all else standing still, and the danger that it runs."""
        if (seen := self._glances.get(task)) is None:
            seen = self._glances[task] = self._glance(task)
        return seen

    def _glance(self, task: Task) -> tuple[float, float]:
        table, style, piece, start = self.table, self.style, task.piece, self.table.start
        if task.to == OFF:
            return self.stations.ground(piece, OFF), 0
        is_leader = start.pieces[piece].is_leader
        moves = {piece: task.to}
        if not is_leader and (other := start.unit_at.get(task.to, piece)) != piece:
            moves[other] = OFF
        if not table.arrange(moves):
            return IMPOSSIBLE, 0
        if is_leader:
            gain = self.stations.value(piece)
        else:
            gain = self.stations.ground(piece, task.to)
            if task.to in start.leader_at and task.to not in start.unit_at:
                gain += style.escort
            if thrusts := thrusts_of(table, task):
                blow = (best_alone(table, thrusts) + style.zeal) * task.shots
                gain += blow if task.charges else max(blow, 0)
        if self.threats is None or (is_leader and task.to in start.unit_at):
            return gain, 0
        danger = self.threats.exposure(piece) * (style.caution * ORDERED + style.wariness)
        return gain, danger if is_leader else danger - self.stations.value(piece) + self.stations.ground(piece, task.to)

    def appraise(self, tasks: Collection[Task]) -> float:
        """The worth of a turn in which the ordered pieces do this."""
        table, style, start = self.table, self.style, self.table.start
        if not table.arrange({task.piece: task.to for task in tasks if task.to != start.at[task.piece]}):
            return IMPOSSIBLE
        attack = assault(table, strongest_first(table, tasks))
        total = attack.gain + sum(map(self.stations.value, self.army))
        if self.threats is None:
            return total
        reply = tuple(self.threats.reply(attack.sieges))
        if (cost := self._replies.get(reply)) is None:
            cost = style.wariness * sum(chance[0] for chance in reply)
            cost = self._replies[reply] = cost + (style.caution * self._their_hand.best_gain(reply) if reply else 0)
        return total - cost + style.promise * self.threats.follow_up()
