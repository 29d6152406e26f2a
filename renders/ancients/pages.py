"""Which page of the panel is open, and how buttons are fitted onto it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from engine.ancients.pieces import PieceId
from engine.ancients.position import Position
from renders.presenter import Button

T = TypeVar("T")

ROW = 5
MOST_STAYING = 64


class Focus(NamedTuple):
    """A panel's ``focus``, taken apart. Anything unreadable is the page for what must be done now."""

    page: str = ""
    subject: str = ""
    leaf: int = 0
    """Which screenful of a long list."""
    staying: int = 0
    """A bit for each of the turn's ordered pieces that has been told to stay where it is."""

    @classmethod
    def read(cls, text: str) -> "Focus":
        page, subject, leaf, staying, *_ = [*text.split(":"), "", "", ""]
        try:
            return cls(page, subject, int(leaf or 0), int(staying or "0", 16))
        except ValueError:
            return cls()

    def __str__(self) -> str:
        return f"{self.page}:{self.subject}:{self.leaf or ''}:{self.staying:x}".removesuffix(":0").rstrip(":")

    def open(self, page: str = "", subject: object = "") -> str:
        return str(Focus(page, str(subject), 0, self.staying))

    def piece(self, among: Iterable[PieceId]) -> PieceId | None:
        return next((piece for piece in among if str(piece) == self.subject), None)

    def stays(self, position: Position, piece: PieceId) -> bool:
        ordered = position.turn.ordered
        return piece in ordered and bool(self.staying >> ordered.index(piece) & 1)

    def with_staying(self, position: Position, piece: PieceId) -> "Focus":
        place = (*position.turn.ordered, piece).index(piece)
        return self._replace(staying=self.staying | (1 << place if place < MOST_STAYING else 0))


def screenful(items: Sequence[T], size: int, focus: Focus) -> tuple[Sequence[T], list[Button]]:
    """The items to show, and a More button if there are others."""
    leaves = -(-len(items) // size)
    if leaves <= 1:
        return items, []
    leaf = focus.leaf % leaves
    more = Button(f"More ({leaf + 1}/{leaves})", focus=str(focus._replace(leaf=(leaf + 1) % leaves)))
    return items[leaf * size : (leaf + 1) * size], [more]


def rows(*bands: Sequence[Button], width: int = ROW) -> list[Sequence[Button]]:
    """Each band of buttons on rows of its own."""
    return [band[start : start + width] for band in bands for start in range(0, len(band), width)]


def joined(orders: Iterable[str]) -> str:
    return "; ".join(orders)
