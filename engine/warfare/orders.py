"""What a player can do, and the secret sheet that it is written on."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from engine.hexes import Hex

Kind: TypeAlias = Literal["advance", "charge", "relieve", "deploy", "retreat", "defend", "recover", "march", "hold"]
"""``relieve`` is an Advance by Roman Order. ``march`` and ``hold`` are what a unit does with no order."""

FREE: tuple[Kind, ...] = ("march", "hold")


class Order(NamedTuple):
    unit: int
    kind: Kind
    to: Hex | None = None
    """The hex to make for."""
    target: int | None = None
    """The enemy to attack, or the friend to relieve."""
    via: tuple[Hex, ...] = ()
    facing: int | None = None
    column: bool | None = None
    """The formation to deploy into."""
    stay: bool = False
    """Do not follow up where there is a choice."""
    through: bool = False
    """Pass through formed friends if that is shorter."""


@dataclass(frozen=True, slots=True)
class Fill:
    """Orders for the units that the player has not ordered one by one, the most pressing first."""

    orders: tuple[Order, ...]


@dataclass(frozen=True, slots=True)
class Cancel:
    """Rub out what is written for a unit, or with none the whole sheet."""

    unit: int | None = None


@dataclass(frozen=True, slots=True)
class Aim:
    unit: int
    target: int


@dataclass(frozen=True, slots=True)
class Ride:
    general: int
    unit: int


@dataclass(frozen=True, slots=True)
class Wish:
    """Whether to move first on winning the initiative."""

    first: bool


@dataclass(frozen=True, slots=True)
class Place:
    """Deploy a unit on turn 0. A friend in that hex takes the one that it leaves."""

    unit: int
    at: Hex
    facing: int
    column: bool


@dataclass(frozen=True, slots=True)
class Seal:
    pass


@dataclass(frozen=True, slots=True)
class Unseal:
    pass


Action: TypeAlias = Order | Fill | Cancel | Aim | Ride | Wish | Place | Seal | Unseal


@dataclass(slots=True)
class Sheet:
    """One side's orders for the turn. All but ``sealed`` is secret."""

    sealed: bool = False
    own: dict[int, Order] = field(default_factory=dict)
    """What the player ordered unit by unit, with such marches as still hold from earlier turns."""
    filled: tuple[Order, ...] = ()
    """What was filled in for other units. These give way, last first, when a general runs out of orders."""
    unfinished: tuple[Order, ...] = ()
    """The player's own orders of last turn that could go on. They are suggested again, and bind nobody."""
    aims: dict[int, int] = field(default_factory=dict)
    rides: dict[int, int] = field(default_factory=dict)
    first: bool = True

    @property
    def orders(self) -> dict[int, Order]:
        """What each unit will do if the sheet is sealed as it stands."""
        return {order.unit: order for order in self.filled} | self.own if self.filled else self.own.copy()

    def forget(self, unit: int) -> None:
        self.own.pop(unit, None)
        self.aims.pop(unit, None)
        self.filled = tuple(order for order in self.filled if order.unit != unit)
        self.unfinished = tuple(order for order in self.unfinished if order.unit != unit)

    def copy(self) -> "Sheet":
        own, aims, rides = dict(self.own), dict(self.aims), dict(self.rides)
        return Sheet(self.sealed, own, self.filled, self.unfinished, aims, rides, self.first)
