"""Which faces of a roll hit, and the exact chance of each result (CC-3 to CC-6, ELE-3, ELE-4)."""

from collections import defaultdict
from functools import lru_cache
from math import comb
from typing import NamedTuple

LONGEST_RUN = 12
"""Sword hits past this many destroy any unit twice over, so the odds follow re-rolls no further."""


class Scoring(NamedTuple):
    dice: int
    swords: bool = False
    helmets: int = 0
    """The most helmets that hit."""
    swords_ignored: int = 0
    symbols_ignored: int = 0
    reroll: bool = False
    save: int = 0
    """The least number on an ordinary die that cancels a symbol's hit, or 0."""
    flags: bool = False
    """Whether flags count."""

    def symbol_hits(self, symbols: int) -> int:
        return max(symbols - self.symbols_ignored, 0)

    def sword_hits(self, swords: int) -> int:
        return max(swords - self.swords_ignored, 0) if self.swords else 0

    def helmet_hits(self, helmets: int) -> int:
        return min(helmets, self.helmets)

    def dice_due(self, swords: int) -> int:
        """How many dice the roll has in all, once it has shown this many swords."""
        return self.dice + (self.sword_hits(swords) if self.reroll else 0)


class Result(NamedTuple):
    hits: int
    flags: int
    chance: float


@lru_cache(maxsize=2048)
def results(scoring: Scoring) -> tuple[Result, ...]:
    """Every number of hits and flags that the roll can give, saves included."""
    chances: defaultdict[tuple[int, int], float] = defaultdict(float)
    stays = (scoring.save - 1) / 6 if scoring.save else 1.0
    for (symbols, swords, helmets, flags), chance in _showings(scoring).items():
        saveable = scoring.symbol_hits(symbols)
        others = scoring.sword_hits(swords) + scoring.helmet_hits(helmets)
        for unsaved in range(saveable + 1) if scoring.save else [saveable]:
            share = comb(saveable, unsaved) * stays**unsaved * (1 - stays) ** (saveable - unsaved)
            chances[unsaved + others, flags] += chance * share
    return tuple(Result(hits, flags, chance) for (hits, flags), chance in sorted(chances.items()))


def _showings(scoring: Scoring) -> dict[tuple[int, int, int, int], float]:
    """The chance of each count of symbols, swords, helmets and flags, counting only faces that matter."""
    sword, helmet, flag = int(scoring.swords), int(scoring.helmets > 0), int(scoring.flags)
    rolling, finished, rolled = {(0, 0, 0, 0): 1.0}, {}, 0
    while rolling:
        after: defaultdict[tuple[int, int, int, int], float] = defaultdict(float)
        for showing, chance in rolling.items():
            symbols, swords, helmets, flags = showing
            if rolled == scoring.dice_due(swords) or rolled == scoring.dice + LONGEST_RUN:
                finished[showing] = chance
                continue
            after[symbols + 1, swords, helmets, flags] += chance / 6
            after[symbols, swords + sword, helmets, flags] += chance / 6
            after[symbols, swords, helmets + helmet, flags] += chance / 6
            after[symbols, swords, helmets, flags + flag] += chance / 6
            after[showing] += chance / 3
        rolling, rolled = after, rolled + 1
    return finished


def expected_hits(scoring: Scoring) -> float:
    return sum(result.hits * result.chance for result in results(scoring))
