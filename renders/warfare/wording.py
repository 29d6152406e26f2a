"""The words for units, ground and orders that every page shares."""

from collections.abc import Iterable

from engine.game import Side
from engine.hexes import Hex
from engine.spelling import counted
from engine.warfare.field import Field
from engine.warfare.orders import Order
from engine.warfare.position import STATES, Position, Unit
from renders.markdown import escape
from renders.phrases import NAME_LENGTH, short

COLOURS = ("🟣", "🟡")
"""Each side's colour on the map."""


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def joined(parts: Iterable[str], between: str = " ") -> str:
    """The parts that are not empty, joined."""
    return between.join(filter(None, parts))


class Names:
    """A battle's names, cut short and safe in Markdown."""

    def __init__(self, field: Field, limit: int = NAME_LENGTH) -> None:
        self.field, self._limit = field, limit

    def _safe(self, name: str) -> str:
        return escape(short(name, self._limit))

    def unit(self, id_: int) -> str:
        return self._safe(self.field.troops[id_].name)

    def general(self, id_: int) -> str:
        return self._safe(self.field.generals[id_].name)

    def head(self, place: int) -> str:
        return self._safe(self.field.heads[place].name)

    def side(self, side: Side) -> str:
        return self._safe(self.field.scenario.side_name(side))

    def placed(self, id_: int, at: Hex) -> str:
        return f"{self.unit(id_)} {self.field.names[at]}"

    def colour(self, unit: int) -> str:
        return COLOURS[self.field.troops[unit].side]

    def coloured(self, unit: int) -> str:
        return f"{self.colour(unit)} {self.unit(unit)}"


def ground(field: Field, hex_: Hex) -> str:
    if field.is_summit(hex_):
        return "crest" if field.is_slope(hex_) else "summit"
    return "slope" if field.is_slope(hex_) else "hilltop" if field.is_level_top(hex_) else "plain"


def condition(position: Position, unit: Unit) -> str:
    """Plain text: what is left of a unit, how it stands and whom it fights."""
    troop, names = unit.troop, position.field.names
    stands = counted(troop.stands, "stand")
    foes = " and ".join(names[position.units[foe].at] for foe in unit.foes)
    parts = (
        stands if unit.stands == troop.stands else f"{unit.stands} of {stands}",
        ("in column" if unit.column else "in line") if troop.formed else "skirmishing",
        STATES[unit.disorder] if unit.disorder else "",
        "frenzied" if unit.frenzied else "",
        foes and f"fighting {foes}",
    )
    return joined(parts, ", ")


def intent(position: Position, order: Order) -> str:
    """Plain text with no names in it: what an order tells its unit to do."""
    names, unit = position.field.names, position.units[order.unit]
    words: list[str] = [order.kind]
    if order.kind == "deploy" and order.column not in (None, unit.column):
        words = ["form column" if order.column else "form line"]
    elif order.kind == "hold" and unit.foes:
        words = ["fight on"]
    if order.target is not None:
        words += ["on"] * (order.kind == "advance") + [names[position.units[order.target].at]]
    if order.to is not None:
        words += ["at" if order.kind == "deploy" else "to", names[order.to]]
    if order.via:
        words.append(f"via {names[order.via[0]]}{'…' * (len(order.via) > 1)}")
    riders = (f"face {order.facing}" * bool(order.facing), "then stay" * order.stay, "through friends" * order.through)
    return joined([" ".join(words), *riders], ", ")
