"""What each level cares about, in banners, and how much work it may do."""

from dataclasses import dataclass, replace

from engine.ancients.position import Position

OPENING_TURNS = 10
TURNS_FOR_A_BLOCK = 1.5
"""A battle that sheds blocks more slowly than this is in a lull."""
PATIENCE = 15
"""The turns of lull that halve a player's caution."""


@dataclass(frozen=True, slots=True)
class Style:
    closing: float = 0.03
    """Each hex nearer to the enemy, for a unit of ordinary power."""
    zeal: float = 0.0
    """Making an attack, apart from its odds."""
    escort: float = 0.15
    """A leader's being with a unit."""

    support: float = 0.0
    """A unit's having two friends beside it."""
    line: float = 0.0
    """Each friend beside a foot unit or a leader, since linked troops can share a card."""
    shelter: float = 0.0
    """Each hex between the enemy and a unit that is nearly destroyed."""
    caution: float = 0.0
    """The share that counts of what the enemy's best card should gain in reply."""
    wariness: float = 0.0
    """The share that counts of every attack open to the enemy, whatever its cards."""
    promise: float = 0.0
    """The share that counts of every attack that would be open in the next turn."""
    foresight: float = 0.0
    """The share that counts of what the best card left in the hand would then gain."""
    thrift: float = 0.0
    """The share that counts of what a card might do if it were kept."""

    cards: int = 0
    """How many cards have their first draft improved."""
    breadth: int = 0
    """How many of each piece's choices are tried in a draft."""
    work: int = 0
    """The most turns appraised while one draft is improved."""

    def roused(self, position: Position) -> "Style":
        """Bolder for as long as a lull lasts, so that two careful players cannot wait for ever."""
        lull = (position.number - OPENING_TURNS - TURNS_FOR_A_BLOCK * sum(position.losses)) / PATIENCE
        if lull <= 0:
            return self
        return replace(
            self,
            closing=self.closing * (1 + lull),
            zeal=self.zeal + 0.05 * lull,
            shelter=self.shelter * (1 - lull),
            caution=self.caution / (1 + lull),
            wariness=self.wariness / (1 + lull),
        )


EASY = Style()
NORMAL = Style(
    closing=0.02, zeal=0.02, support=0.02, line=0.006, shelter=0.03, caution=0.7, wariness=0.1, promise=0.15,
    thrift=1.0, cards=2, breadth=3, work=40,
)  # fmt: skip
HARD = replace(NORMAL, promise=0.1, foresight=0.3, cards=4, breadth=8, work=250)

STYLES = {"easy": EASY, "normal": NORMAL, "hard": HARD}
