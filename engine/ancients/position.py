"""The state of a battle, with the questions and changes that every rule needs."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Self

from engine.ancients.battle import Battle, changed
from engine.ancients.board import GRID, OFF, RING, hex_name
from engine.ancients.cards import ONE_UNIT, Card
from engine.ancients.pieces import PieceId
from engine.ancients.state import HIDDEN, State
from engine.ancients.units import FACES, Face, Profile
from engine.ancients.vocabulary.effects import Ban, Deed
from engine.dice import Dice
from engine.game import Event, Side
from engine.hexes import Area, Hex

if TYPE_CHECKING:
    from engine.ancients.steps import Step

PUBLIC = (
    "at", "blocks", "hand_sizes", "turn", "discards", "number", "turns", "last_card", "last_sections", "banners",
    "losses", "outcome", "whole", "checked", "gone", "reserves", "arrived", "happened", "cue_counts", "taken",
    "scored", "terrain", "battle", "pieces", "stack", "ground", "card", "unit_at", "leader_at", "units", "leaders",
)  # fmt: skip
"""What a view is built from. A new field stays secret until it is named here."""


class Position(State):
    """A state, its battle, its pending steps, and an index of who stands where."""

    dice: Dice
    events: list[Event]
    """Set, as the dice are, for the length of one action."""

    def __init__(self, battle: Battle, state: State, stack: "list[Step]") -> None:
        self.__dict__.update(state.__dict__)
        self.battle = battle
        self.pieces = battle.pieces
        self.stack = stack
        self.ground = battle.ground_with(self.terrain)
        self.take_up_card()
        self.unit_at: dict[Hex, PieceId] = {}
        self.leader_at: dict[Hex, PieceId] = {}
        self.units: list[Area] = [0, 0]
        self.leaders: list[Area] = [0, 0]
        places, self.at = self.at, [OFF] * len(self.at)
        for piece, hex_ in enumerate(places):
            self.put(piece, hex_)

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        twin.at, twin.blocks, twin.stack = self.at[:], self.blocks[:], self.stack[:]
        twin.hands, twin.hand_sizes, twin.doctrines = self.hands[:], self.hand_sizes[:], self.doctrines[:]
        twin.turns, twin.banners, twin.losses = self.turns[:], self.banners[:], self.losses[:]
        twin.units, twin.leaders = self.units[:], self.leaders[:]
        twin.unit_at, twin.leader_at = self.unit_at.copy(), self.leader_at.copy()
        twin.cue_counts, twin.taken, twin.scored = (
            self.cue_counts.copy(),
            self.taken.copy(),
            self.scored.copy(),
        )
        twin.turn = self.turn.copy()
        return twin

    def seen_by(self, side: Side | None) -> Self:
        """A position made of the public fields, and of the side's own secrets."""
        whole, seen = self.copy().__dict__, object.__new__(type(self))
        seen.__dict__ = {name: whole[name] for name in PUBLIC}
        seen.deck = (HIDDEN,) * len(self.deck)
        seen.hands = [hand if own == side else (HIDDEN,) * len(hand) for own, hand in enumerate(self.hands)]
        seen.doctrines = [orders if own == side else {} for own, orders in enumerate(self.doctrines)]
        return seen

    def put(self, piece: PieceId, to: Hex) -> None:
        """Set one piece down, or take it ``OFF``, with no rule applied."""
        who, origin = self.pieces[piece], self.at[piece]
        index, areas = (self.leader_at, self.leaders) if who.is_leader else (self.unit_at, self.units)
        if origin != OFF:
            del index[origin]
            areas[who.side] ^= 1 << origin
        if to != OFF:
            index[to] = piece
            areas[who.side] |= 1 << to
        self.at[piece] = to

    def push(self, *steps: "Step") -> None:
        """Do these next, in this order."""
        self.stack += steps[::-1]

    def roll(self, count: int) -> tuple[Face, ...]:
        return tuple([FACES[self.dice.face(FACES)] for _ in range(count)])

    def take_up_card(self) -> None:
        """Bring :attr:`card`, which is the card being carried out as the scenario has it, into line with the turn."""
        self.card: Card = ONE_UNIT if self.turn.fallback else self.battle.card(self.turn.acting, self.turn.changes)

    def profile(self, piece: PieceId) -> Profile:
        who = self.pieces[piece]
        profile = who.profile
        for rule in who.traits:
            if rule.applies(self, piece):
                profile = changed(profile, rule.clause)
        return profile

    def describe(self, piece: PieceId) -> str:
        return f"{self.pieces[piece].title} at {hex_name(self.at[piece])}"

    def hex_bit(self, piece: PieceId) -> Area:
        return 0 if self.at[piece] == OFF else 1 << self.at[piece]

    def on_board(self, side: Side) -> Iterator[PieceId]:
        return (piece.id for piece in self.battle.armies[side] if self.at[piece.id] != OFF)

    def piece_at(self, hex_: Hex) -> PieceId | None:
        """The unit there, or else the lone leader."""
        return self.unit_at.get(hex_, self.leader_at.get(hex_))

    def leader_of(self, unit: PieceId) -> PieceId | None:
        return None if self.pieces[unit].is_leader else self.leader_at.get(self.at[unit])

    def is_whole(self, unit: PieceId) -> bool:
        return unit in self.whole or self.blocks[unit] == self.pieces[unit].profile.blocks

    def is_supported(self, unit: PieceId) -> bool:
        """Whether two neighbouring hexes hold friends (FLAG-2)."""
        side, count = self.pieces[unit].side, 0
        if (friends := (self.units[side] | self.leaders[side]) & RING.get(self.at[unit], 0)).bit_count() < 2:
            return False
        for hex_ in GRID.neighbours[self.at[unit]]:
            if friends >> hex_ & 1 and (friend := self.piece_at(hex_)) is not None:
                # The lasting profile: a passing one could itself ask about support.
                count += self.pieces[friend].profile.supports
        return count >= 2

    def is_outflanked(self, unit: PieceId) -> bool:
        ring, enemies = RING.get(self.at[unit], 0), self.units[1 - self.pieces[unit].side]
        return ring.bit_count() == 6 and not ring & ~(enemies | GRID.around(enemies))

    def ban(self, piece: PieceId, deed: Deed, into: Hex | None = None, enemy: PieceId | None = None) -> str:
        """The title of a special rule that forbids this, if one does."""
        for rule in self.pieces[piece].bans_on.get(deed, ()):
            there = not rule.clause.into or (into is not None and self._banned_hexes(piece, rule.clause) >> into & 1)
            if there and rule.applies(self, piece, enemy):
                return rule.title
        return ""

    def banned_area(self, piece: PieceId, *deeds: Deed) -> Area:
        """The hexes that special rules keep a piece from going into in any of these ways."""
        banned, bans = 0, self.pieces[piece].bans_on
        for deed in deeds:
            for rule in bans.get(deed, ()):
                if rule.applies(self, piece):
                    banned |= self._banned_hexes(piece, rule.clause)
        return banned

    def _banned_hexes(self, piece: PieceId, ban: Ban) -> Area:
        hexes = self.ground.area_of(ban.into, self.pieces[piece].side) if ban.into else GRID.area
        return hexes & ~RING.get(self.origin(piece), 0) if ban.unless_adjacent else hexes

    def origin(self, piece: PieceId) -> Hex:
        """Where the piece stood when this turn's card was played."""
        origins = self.turn.origins
        return origins[piece] if origins and origins[piece] != OFF else self.at[piece]

    def impassable(self, piece: PieceId) -> Area:
        """The hexes that the piece cannot enter in any way (TER-4)."""
        return self.ground.barred[self.pieces[piece].type] | self.banned_area(piece, "enter")
