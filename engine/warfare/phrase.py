"""Picking hexes, units and generals out of the words of one order."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from engine.game import Refusal, Side
from engine.hexes import NAME, Hex
from engine.spelling import did_you_mean, listed, quoted
from engine.warfare.field import FACINGS
from engine.warfare.position import Position, Unit
from engine.warfare.words import FILLERS, gist, words_of

T = TypeVar("T")

LONGEST_NAME = 30
"""Words."""


class Phrase:
    """The words of an order that are yet to be read."""

    def __init__(self, position: Position, side: Side, words: list[str], usage: str) -> None:
        self.position, self.side, self.words, self.usage = position, side, words, usage

    def refusal(self, reason: str) -> Refusal:
        return Refusal(f"{reason} Write: {self.usage}")

    def more(self) -> bool:
        while self.words and self.words[0] in FILLERS:
            del self.words[0]
        return bool(self.words)

    def take(self, *keywords: str) -> str:
        """Read the next word if it is one of these."""
        return self.words.pop(0) if self.more() and self.words[0] in keywords else ""

    def finish(self) -> None:
        if self.more():
            raise self.refusal(f"{quoted(' '.join(self.words))} does not belong in this order.")

    def hex(self) -> Hex | None:
        """Read a hex, as ``C3`` or ``C 3``, if one comes next."""
        if not self.more():
            return None
        count = 2 if len(self.words[0]) == 1 and self.words[1:] and self.words[1].isdecimal() else 1
        name = "".join(self.words[:count]).upper()
        if not NAME.fullmatch(name):
            return None
        hex_ = self.position.field.grid.find(name)
        if hex_ is None or hex_ not in self.position.field.heights:
            raise Refusal(f"{name} is not a hex on this table.")
        del self.words[:count]
        return hex_

    def facing(self) -> int | None:
        """Read ``face 4``, or a bare 4, if it comes next."""
        asked = self.take("face", "facing")
        if not asked and not (self.more() and self.words[0].isdecimal()):
            return None
        if not (clock := self.take(*map(str, FACINGS))):
            corners = listed(map(str, sorted(FACINGS)), "or")
            raise Refusal(f"A unit faces a corner of its hex: {corners} o'clock, with 12 at the top (W-7).")
        return int(clock)

    def named(self, things: Mapping[str, T]) -> T | None:
        """Read a name, or a start of it that no other shares, if one comes next."""
        keys = {key: name for name in things for key in (gist(name), " ".join(words_of(name)))}
        # A name may itself begin with a filler, so try it both ways.
        for _ in range(2):
            for count in range(min(len(self.words), LONGEST_NAME), 0, -1):
                typed = " ".join(self.words[:count])
                begun = dict.fromkeys(name for key, name in keys.items() if key.startswith(typed))
                found = [keys[typed]] if typed in keys else [*begun]
                if found and (typed in keys or self.words[count - 1] not in FILLERS):
                    if len(found) > 1:
                        raise Refusal(f"{quoted(typed)} could be {listed(found, 'or')}.")
                    del self.words[:count]
                    return things[found[0]]
            self.more()
        return None

    def _unknown(self, what: str, names: Iterable[str]) -> Refusal:
        if not self.more():
            return self.refusal(f"This order needs {what}.")
        hint = did_you_mean(self.words[0], [name.casefold() for name in names])
        return self.refusal(f"{quoted(self.words[0])} is not {what}.{hint}")

    def unit(self, side: Side) -> Unit:
        """Read one of that side's units, by its hex or its name."""
        whose = "a unit of yours" if side == self.side else "an enemy unit"
        units = {unit.troop.name: unit for unit in self.position.army(side)}
        words = list(self.words)
        if (hex_ := self.hex()) is not None:
            unit = self.position.at.get(hex_)
            if unit is None or unit.side != side:
                raise Refusal(f"{self.position.field.names[hex_]} does not hold {whose}.")
            return unit
        self.words = words
        if (unit := self.named(units)) is None:
            raise self._unknown(whose, units)
        return unit

    def place(self, side: Side) -> Hex:
        """Read a hex, or the name of one of that side's units for its hex."""
        if (hex_ := self.hex()) is not None:
            return hex_
        places = {unit.troop.name: unit.at for unit in self.position.army(side)}
        if (hex_ := self.named(places)) is None:
            raise self._unknown("a hex or a unit", places)
        return hex_

    def general(self) -> int:
        """Read one of the player's generals, by his name or his hex."""
        position = self.position
        generals = [position.field.generals[id_] for id_ in position.generals]
        own = {general.name: general.id for general in generals if general.side == self.side}
        if (id_ := self.named(own)) is not None:
            return id_
        self.take("leader", "general")
        hex_ = self.hex()
        for id_ in own.values():
            if position.units[position.generals[id_]].at == hex_:
                return id_
        if not own:
            raise Refusal("Every general of yours has fallen (W-29).")
        raise self.refusal(f"Name a general of yours: {listed(own, 'or')}.")
