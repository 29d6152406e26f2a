"""A plan written as legal actions, each tried on a copy of the game as it is added."""

from collections.abc import Sequence

from engine.ancients import movement, ordering
from engine.ancients.acting import Acting
from engine.ancients.actions import END, Action, Attack, Move, Order
from engine.ancients.board import GRID, OFF
from engine.ancients.game import AncientsGame
from engine.ancients.players.tasks import Task
from engine.dice import Dice


class Script:
    def __init__(self, game: AncientsGame) -> None:
        self.game = game.copy()
        self.position = self.game.position
        self.actions: list[Action] = []
        self.open = True
        """False once an action has rolled, drawn or raised a question, since nothing is known beyond that."""

    def add(self, action: Action) -> None:
        if not self.open:
            return
        self.actions.append(action)
        if action == END or isinstance(action, Attack):
            self.open = False
            return
        dice = Dice(b"")
        self.game.apply(self.position.turn.side, action, dice)
        self.open = not dice.used and isinstance(self.game.question, Acting)

    def carry_out(self, tasks: Sequence[Task]) -> None:
        """Give the orders, and make the moves in a sequence that keeps the pieces out of one another's way."""
        position = self.position
        if self.open and (fresh := [task.piece for task in tasks if task.piece not in position.turn.ordered]):
            self.add(Order(tuple(ordering.in_sequence(position, fresh))))
        due = [Move(task.piece, task.to) for task in tasks if task.to != position.at[task.piece]]
        due.sort(key=lambda move: 0 if move.to == OFF else -GRID.distance(position.at[move.piece], move.to))
        while self.open and (legal := [move for move in due if self._is_legal(move)]):
            move = next((move for move in legal if not self._hinders(move, due)), legal[0])
            due.remove(move)
            self.add(move)

    def _is_legal(self, move: Move) -> bool:
        position = self.position
        if position.at[move.piece] == OFF or movement.move_fault(position, move.piece):
            return False
        if move.to == OFF:
            return bool(movement.shortest_path(position, move.piece, OFF))
        return bool(movement.reach(position, move.piece) >> move.to & 1)

    def _hinders(self, move: Move, due: list[Move]) -> bool:
        """Whether it would cost another piece its move, by joining it or carrying it off (ORD-7 to ORD-9)."""
        company = (self.position.leader_of(move.piece), self.position.piece_at(move.to))
        return any(other.piece in company for other in due)
