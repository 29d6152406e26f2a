"""Every chance in a game, drawn from a keyed hash so that anyone with the seed can check it."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b


class BadDice(Exception):
    """The dice given for a script ran out, or one does not fit the roll."""


@dataclass(slots=True)
class Dice:
    """Chance number *n* is BLAKE2b of *n*, keyed with the seed (at most 64 bytes)."""

    seed: bytes
    used: int = 0

    def pick(self, count: int) -> int:
        """One of ``range(count)``, such as the place of a card in the deck."""
        digest = blake2b(self.used.to_bytes(8), key=self.seed, digest_size=16).digest()
        self.used += 1
        return int.from_bytes(digest) % count

    def face(self, faces: Sequence[str]) -> int:
        """Roll a die with named faces, and give the place of the face that came up."""
        return self.pick(len(faces))

    def roll(self, sides: int = 6) -> int:
        """Roll an ordinary die, numbered from 1."""
        return self.pick(sides) + 1


@dataclass(slots=True)
class LoadedDice(Dice):
    """Dice that come up as a script says. Cards are still drawn by the seed."""

    rolls: tuple[str, ...] = ()

    def face(self, faces: Sequence[str]) -> int:
        if not self.rolls:
            raise BadDice("The given dice ran out.")
        if self.rolls[0] not in faces:
            raise BadDice(f"The next given die is {self.rolls[0]!r}, but this roll needs one of: {' '.join(faces)}.")
        face, self.rolls = self.rolls[0], self.rolls[1:]
        self.used += 1
        return faces.index(face)

    def roll(self, sides: int = 6) -> int:
        return self.face([str(number) for number in range(1, sides + 1)]) + 1
