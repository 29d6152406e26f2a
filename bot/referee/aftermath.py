"""What a transaction leaves for this process to do once it is on disk."""

from dataclasses import dataclass, field
from typing import Self

from sqlmodel import Session


@dataclass
class Aftermath:
    wake: bool = False
    """There is a new post or timer."""
    thinking: bool = False
    """One of those is a computer's turn."""
    channels: set[int] = field(default_factory=set)
    """Those whose battles may have changed."""

    @classmethod
    def of(cls, session: Session) -> Self:
        aftermath: Self = session.info.setdefault(cls, cls())
        return aftermath
