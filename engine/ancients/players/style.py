"""How eager each level is, and how much work it may do."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from engine.ancients.position import Position

OPENING_TURNS = 10
TURNS_FOR_A_BLOCK = 1.5
"""A battle that sheds blocks more slowly than this is in a lull."""
LONGEST_FIGHT = 30
"""No losses excuse more turns than this."""
PATIENCE = 15
"""The turns of lull that make a player as eager as ``easy`` always is."""


class Work(NamedTuple):
    """What may go into rehearsals, counted in appraisals."""

    turn: int
    """To choose the card and the moves."""
    fighting: int
    """For all of the turn's attacks and advances."""
    defence: int
    """For each answer to an attack."""


@dataclass(frozen=True, slots=True)
class Style:
    closing: float = 0.03
    """In banners, each hex nearer to the enemy, for a unit of ordinary power."""
    zeal: float = 0.0
    """In banners, making an attack, apart from its odds."""
    whims: int = 0
    """How many more first drafts each card gets, made with some chance in them."""
    rounds: tuple[tuple[int, int], ...] = ()
    """For each round of improvement, how many of the best drafts take part, and how many changes each tries."""
    work: Work | None = None
    """None for a player that does not rehearse."""

    def roused(self, position: Position) -> "Style":
        """Bolder for as long as a lull lasts, so that two careful players cannot wait for ever."""
        fighting = min(TURNS_FOR_A_BLOCK * sum(position.losses), LONGEST_FIGHT)
        lull = (position.number - OPENING_TURNS - fighting) / PATIENCE
        return replace(self, closing=self.closing + 0.03 * lull, zeal=self.zeal + 0.05 * lull) if lull > 0 else self


EASY = Style()
NORMAL = Style(closing=0.02, whims=2, rounds=((10, 24), (6, 30), (4, 40), (3, 60), (2, 60)))
HARD = Style(
    closing=0.01,
    whims=5,
    rounds=((20, 20), (12, 24), (8, 40), (4, 60), (3, 80), (2, 80)),
    work=Work(16_000, 12_000, 2_000),
)

STYLES = {"easy": EASY, "normal": NORMAL, "hard": HARD}
