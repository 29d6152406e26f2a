"""The 60 command cards (CARD-1, CARD-S1 to CARD-X10)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

from engine.ancients.board import SECTION_NAMES
from engine.ancients.units import ANY, FACES, FOOT, GROUPS, MOUNTED, UNITS, Face, Types

Quota: TypeAlias = tuple[int, ...]
"""Orders for the player's left, center and right."""


@dataclass(frozen=True, slots=True)
class Card:
    """What a card orders, and what it changes for those it orders."""

    id: str
    title: str
    kind: Literal["section", "troop", "leadership", "tactic"]
    copies: int
    text: str

    types: Types = UNITS
    needs: Literal["", "contact", "missiles", "leader"] = ""
    """What else a unit needs: an enemy beside it, a range, or a leader at hand."""
    helmet: bool = False
    """Whether it orders leaders too, who may then leave their units."""
    quotas: tuple[Quota, ...] = ()
    """The ways to share its orders among the sections."""
    most: int = ANY
    by_command: int | None = None
    """If set, it orders, or rolls dice, up to the player's Command plus this."""
    linked: bool = False
    led_from: tuple[int, ...] = ()
    """For a leadership card, the sections where its leader may stand."""
    automatic: bool = False
    """Whether it orders every unit that it can, unasked."""
    rolls: bool = False
    wild: tuple[Face, ...] = ("helmet",)
    rally_to: int = 0
    """For Rally, the most blocks that a unit can be brought to."""
    fallback: bool = False
    """Whether a player with none of its troops orders one unit instead."""

    pace: Literal["", "still", "line", "double", "charge"] = ""
    through_friends: bool = False
    moves_twice: bool = False
    attacks: bool = True
    shots: int = 1
    attack_dice: int = 0
    bonus_combat_dice: int = 0
    fire_dice: int = 0
    reshuffles: bool = False


def _section_cards() -> Iterator[Card]:
    for count, number, copies in ((2, "two", (3, 4, 3)), (3, "three", (3, 4, 3)), (4, "four", (1, 1, 1))):
        for index, section in enumerate(SECTION_NAMES):
            yield Card(
                f"order-{number}-{section}", f"Order {number.title()} Units {section.title()}", "section",
                copies[index], f"Up to {number} units or leaders {_where(section)}.", helmet=True,
                quotas=(tuple(count * (other == index) for other in range(3)),),
            )  # fmt: skip


def _inspired_cards() -> Iterator[Card]:
    for index, section in enumerate(SECTION_NAMES):
        yield Card(
            f"inspired-{section}-leadership", f"Inspired {section.title()} Leadership", "leadership", 1,
            f"A leader's hex {_where(section)} and up to four more linked to it; or any one unit.",
            most=5, linked=True, led_from=(index,),
        )  # fmt: skip


def _troop_cards() -> Iterator[Card]:
    for face, copies in zip(FACES[:3], (4, 3, 2), strict=True):
        light = face == "light"
        yield Card(
            f"order-{face}-troops", f"Order {face.title()} Troops", "troop", copies,
            f"As many {face} units as your Command, anywhere." + light * " Light foot may pass through friends.",
            types=GROUPS[face], by_command=0, fallback=True, through_friends=light,
        )  # fmt: skip


def _where(section: str) -> str:
    return "in the center" if section == "center" else f"on your {section}"


_TABLE = (
    *_section_cards(),
    Card(
        "coordinated-attack", "Coordinated Attack", "section", 2, "One unit or leader in each section.",
        helmet=True, quotas=((1, 1, 1),),
    ),
    Card(
        "out-flanked", "Out Flanked", "section", 2, "Two units or leaders on your left, and two on your right.",
        helmet=True, quotas=((2, 0, 2),),
    ),
    *_troop_cards(),
    Card(
        "order-mounted-troops", "Order Mounted Troops", "troop", 1,
        "As many mounted units or leaders as your Command, anywhere.",
        types=MOUNTED, helmet=True, by_command=0, fallback=True,
    ),
    Card(
        "leadership-any-section", "Leadership Any Section", "leadership", 3,
        "A leader's hex and up to three more linked to it; or any one unit.",
        most=4, linked=True, led_from=(0, 1, 2),
    ),
    *_inspired_cards(),
    Card(
        "clash-of-shields", "Clash of Shields", "tactic", 1,
        "Every unit beside an enemy unit may attack with two more dice. None moves or fires.",
        needs="contact", automatic=True, pace="still", shots=0, attack_dice=2,
    ),
    Card(
        "counter-attack", "Counter Attack", "tactic", 2,
        "Repeat the enemy's last card, in the same part of the field.", most=0,
    ),
    Card(
        "darken-the-sky", "Darken the Sky", "tactic", 1, "Every missile unit may fire twice. None moves.",
        needs="missiles", automatic=True, fallback=True, pace="still", attacks=False, shots=2,
    ),
    Card(
        "double-time", "Double Time", "tactic", 2,
        "Up to four linked foot units may move two hexes and still attack; warriors three. None fires.",
        types=FOOT, most=4, linked=True, fallback=True, pace="double", shots=0,
    ),
    Card(
        "first-strike", "First Strike", "tactic", 1,
        "Keep it for the enemy's turn: an attacked unit rolls before its attacker does.", most=0,
    ),
    Card(
        "i-am-spartacus", "I Am Spartacus", "tactic", 1,
        "Roll your Command. A symbol orders a unit of its class, a helmet anyone. Each battles with one more die.",
        helmet=True, by_command=0, rolls=True, attack_dice=1, bonus_combat_dice=1, fire_dice=1, reshuffles=True,
    ),
    Card(
        "line-command", "Line Command", "tactic", 4, "One linked group of foot may move one hex and battle.",
        types=FOOT, linked=True, fallback=True, pace="line",
    ),
    Card(
        "move-fire-move", "Move-Fire-Move", "tactic", 2,
        "As many light units as your Command may move, fire and move again. No close combat.",
        types=GROUPS["light"], by_command=0, fallback=True, through_friends=True, moves_twice=True,
        attacks=False,
    ),
    Card(
        "mounted-charge", "Mounted Charge", "tactic", 2,
        "As many mounted units as your Command attack with one more die. Heavy ones move three. None fires.",
        types=MOUNTED, by_command=0, fallback=True, pace="charge", shots=0, attack_dice=1, bonus_combat_dice=1,
    ),
    Card(
        "rally", "Rally", "tactic", 1,
        "Roll your Command. A symbol or helmet restores a block with or beside a leader, and orders that unit.",
        needs="leader", by_command=0, rolls=True, rally_to=ANY, fallback=True,
    ),
)  # fmt: skip

CARDS = {card.id: card for card in _TABLE}
DECK = tuple(sorted(card.id for card in _TABLE for _ in range(card.copies)))

ONE_UNIT = Card("one-unit", "One Unit", "troop", 0, "Any one unit.", most=1)
"""What a card becomes for a player who has none of its troops (CARD-2, CARD-3)."""

NOTHING = Card("nothing", "Nothing", "tactic", 0, "No orders.", most=0)

CARD_GROUPS: dict[str, tuple[str, ...]] = {
    **{card.kind: tuple(other.id for other in _TABLE if other.kind == card.kind) for card in _TABLE},
    **{card.id: (card.id,) for card in _TABLE},
}
"""Each word that a scenario may use for one or more cards."""


def mirrored(card: str) -> str:
    """The card that names the same part of the table from the other seat."""
    return card.replace("left", "right") if "left" in card else card.replace("right", "left")
