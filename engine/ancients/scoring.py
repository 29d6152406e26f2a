"""Which faces of a roll hit, and the exact chance of each result (CC-3 to CC-6, ELE-3, ELE-4)."""

from collections import defaultdict
from functools import cache, lru_cache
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
    showings = _showings(scoring._replace(symbols_ignored=0, save=0, helmets=min(scoring.helmets, 1)))
    saved = cache(lambda symbols: _unsaved(scoring.symbol_hits(symbols), scoring.save))
    hits = cache(lambda swords, helmets: scoring.sword_hits(swords) + scoring.helmet_hits(helmets))
    for (symbols, swords, helmets, flags), chance in showings.items():
        for unsaved, share in saved(symbols):
            chances[unsaved + hits(swords, helmets), flags] += chance * share
    return tuple(Result(hits, flags, chance) for (hits, flags), chance in sorted(chances.items()))


def _unsaved(hits: int, save: int) -> list[tuple[int, float]]:
    """How many of the hits may get past the saves, each with its chance."""
    stays = (save - 1) / 6 if save else 1.0
    counts = range(hits + 1) if save else [hits]
    return [(count, comb(hits, count) * stays**count * (1 - stays) ** (hits - count)) for count in counts]


@lru_cache(maxsize=128)
def _showings(scoring: Scoring) -> dict[tuple[int, int, int, int], float]:
    """The chance of each count of symbols, swords, helmets and flags, counting only faces that matter."""
    sword, helmet, flag = int(scoring.swords), int(scoring.helmets > 0), int(scoring.flags)
    most = scoring.dice + LONGEST_RUN
    due = [min(scoring.dice_due(swords), most) for swords in range(most + 1)]
    rolling, finished, rolled = {(0, 0, 0, 0): 1.0}, {}, 0
    while rolling:
        after: defaultdict[tuple[int, int, int, int], float] = defaultdict(float)
        for showing, chance in rolling.items():
            symbols, swords, helmets, flags = showing
            if rolled == due[swords]:
                finished[showing] = chance
                continue
            sixth = chance / 6
            after[symbols + 1, swords, helmets, flags] += sixth
            after[symbols, swords + sword, helmets, flags] += sixth
            after[symbols, swords, helmets + helmet, flags] += sixth
            after[symbols, swords, helmets, flags + flag] += sixth
            after[showing] += chance / 3
        rolling, rolled = after, rolled + 1
    return finished


def expected_hits(scoring: Scoring) -> float:
    return sum(result.hits * result.chance for result in results(scoring))
