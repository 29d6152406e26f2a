"""The few turns of a search that are worth rehearsing: the best of each different way of coming to grips."""

from collections.abc import Iterator
from itertools import chain

from engine.ancients.board import OFF
from engine.ancients.players.search import Candidate, Search
from engine.ancients.players.strides import distances
from engine.ancients.players.tasks import Task

LONGEST = 32
OUT_OF_THE_RUNNING = 1.0
"""In banners, how far short of the best."""


def shortlist(search: Search) -> Iterator[Candidate]:
    """The likeliest come first."""
    position, candidates = search.book.table.start, search.candidates()
    enemy = 1 - position.turn.side
    gaps = distances(position.units[enemy] | position.leaders[enemy], 0)

    def engages(task: Task) -> bool:
        return task.to != OFF and gaps[task.to] <= (position.profile(task.piece).range if task.fires else 1)

    best, seen = next(candidates), set[tuple[Task, ...]]()
    for candidate in chain([best], candidates):
        if len(seen) == LONGEST or candidate.merit < best.merit - OUT_OF_THE_RUNNING:
            return
        if (grips := tuple(filter(engages, search.book.tasks_in(candidate.turn)))) not in seen:
            seen.add(grips)
            yield candidate
