"""The clauses of a special rule that change pieces, rolls, cards and terrain for as long as they hold."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from engine.ancients.terrain import LOOKS, TERRAINS
from engine.ancients.units import LONGEST_REACH, Face
from engine.ancients.vocabulary.selectors import CardId, Cards, Kinds, Places, When, Who
from engine.scenario import Id, Loose, Name, OneOf, Several, Table

Small: TypeAlias = Annotated[int, Field(ge=0, le=8)]
Positive: TypeAlias = Annotated[int, Field(ge=1, le=8)]
Change: TypeAlias = Annotated[int, Field(ge=-8, le=8)]
Faces: TypeAlias = Several[Annotated[Face, Loose]]
ExtraFaces: TypeAlias = Several[Annotated[Literal["swords", "helmet"], Loose]]
Combats: TypeAlias = Several[Annotated[Literal["attack", "battle-back", "fire"], Loose]]


class Clause(Table):
    who: Who | None = None
    """Narrows the special rule's own ``who``."""
    when: When | None = None
    """Narrows the special rule's own ``when``."""


class Traits(Clause):
    """Replaces figures of the unit table."""

    label: Name | None = None
    """What reports and the map call these troops."""
    blocks: Positive | None = None
    move: Small | None = None
    charge: Small | None = None
    """How far it may move if it then attacks, as warriors do."""
    attack_after: Small | None = None
    """The most hexes that it may move and still attack in close combat."""
    fire_after: Small | None = None
    range: Annotated[int, Field(ge=0, le=6)] | None = None
    """0 for a unit that does not fire."""
    fire_dice: Small | None = None
    moving_fire_dice: Small | None = None
    dice: Small | None = None
    """Dice when it attacks in close combat."""
    battle_back_dice: Small | None = None
    fierce: bool | None = None
    """One more die, and one flag to ignore, at full strength."""
    retreat: Small | None = None
    """Hexes for each flag."""
    retreat_to: Annotated[Literal["bottom", "top"], Loose] | None = None
    destroyed_at_edge: bool | None = None
    """A retreat that the board's edge cuts short destroys it."""
    evades: Kinds | None = None
    """The attackers that it may evade."""
    bonus_combat: Annotated[Literal["always", "with-leader", "never"], Loose] | None = None
    rallies: bool | None = None
    banners: Small | None = None
    """What the enemy scores for eliminating it."""
    helmets: Small | None = None
    """For a leader: the most helmets that hit in one roll by his help."""
    reach: Annotated[int, Field(ge=0, le=LONGEST_REACH)] | None = None
    """For a leader: how far away units get his help with helmets. 0 is his own hex."""
    helps: Kinds | None = None
    """For a leader: the units that get his help with helmets and with a flag."""
    supports: bool | None = None
    """Whether it counts toward a neighbour's support."""


class Rolls(Clause):
    """Changes the rolls that the picked units make. A First Strike counts as a battle back."""

    in_: Combats = ("attack", "battle-back")
    against: Who | None = None
    dice: Small | None = None
    """Instead of its usual dice."""
    add_before_terrain: Change = 0
    add: Change = 0
    """After terrain's limits, as a card's dice are."""
    halve: bool = False
    """Rounded up, after all else but ``most``."""
    most: Small | None = None
    hits: ExtraFaces = ()
    misses: ExtraFaces = ()
    """Outranks ``hits``."""
    reroll_swords: bool = False
    """Each sword hit is rolled again, as an elephant's is."""


class Defence(Clause):
    """Changes the rolls made against the picked units."""

    in_: Combats = ("attack", "battle-back", "fire")
    against: Who | None = None
    swords_ignored: Small = 0
    symbols_ignored: Small = 0
    flags_ignored: Small = 0
    no_flags_ignored: bool = False
    save: Annotated[int, Field(ge=2, le=6)] | None = None
    """An ordinary die of this or more cancels a hit by the unit's own symbol."""


Deed: TypeAlias = Literal["order", "move", "enter", "attack", "fire", "advance", "evade", "retreat", "battle-back"]


class Ban(Clause):
    """Forbids something to the picked pieces."""

    no: Several[Annotated[Deed, Loose]]
    """``move`` is an ordered move, and ``enter`` is every way into a hex."""
    into: Places = ()
    """Only these hexes, for ``move``, ``enter``, ``advance``, ``attack`` and ``fire``."""
    unless_adjacent: bool = False
    """Spares the hexes that the piece was next to when the card was played."""
    against: Who | None = None
    """Only these enemies, for ``attack``, ``fire``, ``evade`` and ``battle-back``."""


class CardChange(Table):
    """Makes cards act differently."""

    card: Cards = ()
    """Cards, or kinds such as ``leadership``. The default is every card."""
    side: Id | None = None
    """The default is the side of the special rule's ``who``, or else both."""
    when: When | None = None
    acts_as: CardId | None = None
    void: bool = False
    """It orders nothing, and First Strike cannot be used."""
    most: Annotated[int, Field(ge=1, le=40)] | None = None
    """The most pieces that it orders."""
    extra: Change = 0
    """More orders, in each of its sections; or more dice, for Rally and I Am Spartacus."""
    any_section: bool = False
    also: Who | None = None
    """More units that it may order, within the special rule's ``who``."""
    one_of: Several[Who] = ()
    """Separate commands, of which one card orders only one."""
    wild: Faces = ()
    """Faces that serve as helmets, for Rally and I Am Spartacus."""
    rally_to: Positive | None = None


class TerrainType(Table):
    """A new kind of terrain, or new rules for a known one."""

    like: Annotated[str, Loose, OneOf(TERRAINS, "a terrain")] | None = None
    """The kind to start from. The default is the known kind of this id, or else ``clear``."""
    look: Annotated[str, Loose, OneOf(LOOKS, "a look")] | None = None
    """How the map draws it."""
    barred: Kinds | None = None
    stops: Kinds | None = None
    no_battle: Kinds | None = None
    """Who may not attack or fire in the turn of entering."""
    blocks_sight: bool | None = None
    attack_in: Small | None = None
    """The most close combat dice against a piece here."""
    attack_out: Small | None = None
    mounted_attack_out: Small | None = None
    fire_in: Small | None = None
    fire_out: Small | None = None
    dice_lost: Small | None = None
    shelters: Kinds | None = None
    """Who may ignore its swords and flags."""
    swords_ignored: Small | None = None
    flags_ignored: Small | None = None
    edges: Several[Literal[1, 3, 5, 7, 9, 11]] | None = None
    """The edges across which it shelters, by the clock."""
    advance_out: bool | None = None
    """A unit that it stopped may still advance."""
    slow: bool | None = None
    """A move that starts here is one hex."""
    mire: bool | None = None
    """A piece that enters rolls for a loss, as in a marsh."""
