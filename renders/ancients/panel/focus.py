"""Which page of the panel is open."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.ancients.pieces import PieceId
from engine.ancients.position import Position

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


def joined(orders: Iterable[str]) -> str:
    return "; ".join(orders)
