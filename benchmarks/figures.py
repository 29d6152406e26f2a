"""A measured figure, and the table of them."""

from collections.abc import Callable, Iterable, Sequence
from math import ceil
from time import process_time
from typing import NamedTuple, ParamSpec, TypeVar

from bot.cli.console import columns

P = ParamSpec("P")
T = TypeVar("T")


class Target(NamedTuple):
    limit: float
    goal: float | None = None
    at_least: bool = False

    def met_by(self, value: float) -> bool:
        return value >= self.limit if self.at_least else value <= self.limit

    def __str__(self) -> str:
        goal = "" if self.goal is None else f" (goal {self.goal:g})"
        return f"{'at least' if self.at_least else 'at most'} {self.limit:g}{goal}"


class Figure(NamedTuple):
    what: str
    """The row, with its unit."""
    subject: str
    """The column."""
    value: float
    target: Target | None = None

    @property
    def misses(self) -> bool:
        return self.target is not None and not self.target.met_by(self.value)

    def __str__(self) -> str:
        decimals = 2 if self.value < 3 else 1 if self.value < 100 else 0
        return f"{self.value:,.{decimals}f}{' !' * self.misses}"


def timed(make: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> tuple[float, T]:
    """Milliseconds of CPU time, and the result."""
    start = process_time()
    made = make(*args, **kwargs)
    return 1000 * (process_time() - start), made


def percentile(samples: Sequence[float], share: float) -> float:
    """By nearest rank."""
    return sorted(samples)[ceil(share * len(samples)) - 1]


def p95(samples: Sequence[float]) -> float:
    """Of fewer than 20 samples it is the largest."""
    return percentile(samples, 0.95)


def table(figures: Iterable[Figure]) -> str:
    rows: dict[str, dict[str, Figure]] = {}
    subjects: dict[str, None] = {}
    for figure in figures:
        rows.setdefault(figure.what, {})[figure.subject] = figure
        subjects[figure.subject] = None
    lines = [("", *subjects, "target")]
    for what, row in rows.items():
        target = next((figure.target for figure in row.values() if figure.target), "")
        lines.append((what, *(str(row.get(subject, "-")) for subject in subjects), str(target)))
    return columns(lines)
