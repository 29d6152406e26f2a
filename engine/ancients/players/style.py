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
    finish: float = 0.46
    """The share of a unit's worth that goes only with its last block."""
    escort: float = 0.15
    """A leader's being with a unit."""
    command: float = 0.05
    """That unit's power, which his help multiplies."""
    presence: float = 0.01
    """Each hex nearer to the enemy, for a leader."""

    support: float = 0.0
    """A unit's having two friends beside it."""
    line: float = 0.0
    """Each friend beside a leader, who shares his cards and his helmets with them."""
    depth: float = 0.0
    """A unit's not having its back to the edge of the field."""
    shelter: float = 0.0
    """Each hex between the enemy and a unit that is down to its last block."""
    caution: float = 0.0
    """The share that counts of what the enemy's best card should gain in reply."""
    wariness: float = 0.0
    """The share that counts of every attack open to the enemy, whatever its cards."""
    promise: float = 0.0
    """The share that counts of every attack that would be open to the player in the next turn."""
    thrift: float = 0.0
    """The share that counts of what a card might do if it were kept."""

    cards: int = 0
    """How many cards have their first draft improved."""
    breadth: int = 0
    """How many of each piece's choices are tried in a draft."""
    work: int = 0
    """The most turns appraised while one draft is improved."""
    shakes: int = 0
    """How often the best drafts are partly undone at random and improved again, to find what no one change would."""

    def roused(self, position: Position) -> "Style":
        """Bolder for as long as a lull lasts, so that two careful players cannot wait for ever."""
        lull = (position.number - OPENING_TURNS - TURNS_FOR_A_BLOCK * sum(position.losses)) / PATIENCE
        if lull <= 0:
            return self
        return replace(
            self,
            closing=self.closing + 0.03 * lull,
            zeal=self.zeal + 0.05 * lull,
            shelter=self.shelter * (1 - lull),
            caution=self.caution / (1 + lull),
            wariness=self.wariness / (1 + lull),
        )


EASY = Style()
NORMAL = Style(
    closing=0.008, zeal=0.1, finish=0.42, command=0.2, presence=0.023, support=0.012, line=0.003, depth=0.025,
    shelter=0.022, caution=1.0, wariness=0.4, promise=0.25, thrift=0.9, cards=2, breadth=3, work=40,
)  # fmt: skip
"""docs/computer.md tells how these weights were found."""
HARD = replace(NORMAL, cards=5, breadth=24, work=800, shakes=8)

STYLES = {"easy": EASY, "normal": NORMAL, "hard": HARD}
