"""The state of a battle, with the questions and changes that every rule needs."""

from collections.abc import Iterator
from dataclasses import fields
from typing import TYPE_CHECKING, Self

from engine.ancients.battle import Battle
from engine.ancients.board import BIT, GRID, OFF, RING, hex_name
from engine.ancients.cards import ONE_UNIT, Card
from engine.ancients.pieces import Bar, PieceId
from engine.ancients.state import HIDDEN, State
from engine.ancients.units import FACES, Face, Profile
from engine.ancients.vocabulary.effects import Deed
from engine.dice import Dice
from engine.game import BOTTOM, TOP, Event, Side
from engine.hexes import Area, Hex

if TYPE_CHECKING:
    from engine.ancients.acting import Offer
    from engine.ancients.steps import Step


class Position(State):
    """A state, its battle, its pending steps, and an index of who stands where."""

    __slots__ = (
        "battle",
        "card",
        "dice",
        "events",
        "ground",
        "leader_at",
        "leaders",
        "offers",
        "pieces",
        "stack",
        "unit_at",
        "units",
    )

    dice: Dice
    events: list[Event]
    """Set, as the dice are, for the length of one action."""
    offers: "dict[PieceId, Offer]"
    """What each ordered piece may do, as far as it has been asked. Views share it, so any change starts a new one."""

    def __init__(self, battle: Battle, state: State, stack: "list[Step]") -> None:
        for field in fields(State):
            setattr(self, field.name, getattr(state, field.name))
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

    def _public(self) -> Self:
        """A copy of what everybody knows. A new field stays secret until it is named here."""
        new = object.__new__(type(self))
        new.battle, new.pieces, new.stack = self.battle, self.pieces, self.stack.copy()
        new.at, new.blocks, new.gone = self.at.copy(), self.blocks.copy(), self.gone
        new.unit_at, new.leader_at = self.unit_at.copy(), self.leader_at.copy()
        new.units, new.leaders = self.units.copy(), self.leaders.copy()
        new.reserves, new.arrived = self.reserves, self.arrived
        new.terrain, new.ground = self.terrain, self.ground
        new.turn, new.turns, new.number = self.turn.copy(), self.turns.copy(), self.number
        new.card, new.last_card, new.last_sections = self.card, self.last_card, self.last_sections
        new.hand_sizes, new.discards = self.hand_sizes.copy(), self.discards
        new.whole, new.checked = self.whole, self.checked
        new.banners, new.losses, new.outcome = self.banners.copy(), self.losses.copy(), self.outcome
        new.happened, new.cue_counts = self.happened, self.cue_counts.copy()
        new.taken, new.scored = self.taken.copy(), self.scored.copy()
        return new

    def copy(self) -> Self:
        twin = self._public()
        twin.deck, twin.hands, twin.doctrines = self.deck, self.hands.copy(), self.doctrines.copy()
        twin.offers = {}
        return twin

    def seen_by(self, side: Side | None) -> Self:
        """A position made of what is public, and of the side's own secrets."""
        seen = self._public()
        seen.deck = (HIDDEN,) * len(self.deck)
        seen.hands = [(HIDDEN,) * len(self.hands[BOTTOM]), (HIDDEN,) * len(self.hands[TOP])]
        seen.doctrines, seen.offers = [{}, {}], self.offers
        if side is not None:
            seen.hands[side], seen.doctrines[side] = self.hands[side], self.doctrines[side]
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
        self.at[piece], self.offers = to, {}

    def retire(self, piece: PieceId) -> None:
        """Take a piece out of play for good."""
        self.put(piece, OFF)
        self.gone += (piece,)

    def push(self, *steps: "Step") -> None:
        """Do these next, in this order."""
        self.stack += steps[::-1]

    def roll(self, count: int) -> tuple[Face, ...]:
        return tuple([FACES[self.dice.face(FACES)] for _ in range(count)])

    def take_up_card(self) -> None:
        """Bring :attr:`card`, which is the card being carried out as the scenario has it, into line with the turn."""
        self.card: Card = ONE_UNIT if self.turn.fallback else self.battle.card(self.turn.acting, self.turn.changes)
        self.offers = {}

    def profile(self, piece: PieceId) -> Profile:
        who = self.pieces[piece]
        if not who.traits:
            return who.profile
        applying: tuple[int, ...] = ()
        for index, rule in enumerate(who.traits):
            if rule.applies(self, piece):
                applying += (index,)
        return self.battle.profile_with(piece, applying) if applying else who.profile

    def describe(self, piece: PieceId) -> str:
        return f"{self.pieces[piece].title} at {hex_name(self.at[piece])}"

    def hex_bit(self, piece: PieceId) -> Area:
        return BIT[self.at[piece]]

    def on_board(self, side: Side) -> Iterator[PieceId]:
        return (piece.id for piece in self.battle.armies[side] if self.at[piece.id] != OFF)

    def piece_at(self, hex_: Hex) -> PieceId | None:
        """The unit there, or else the lone leader."""
        return self.unit_at[hex_] if hex_ in self.unit_at else self.leader_at.get(hex_)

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
        for bar in self.pieces[piece].bans_on.get(deed, ()):
            there = not bar.into or (into is not None and self._barred(piece, bar) >> into & 1)
            if there and bar.rule.applies(self, piece, enemy):
                return bar.rule.title
        return ""

    def banned_area(self, piece: PieceId, *deeds: Deed) -> Area:
        """The hexes that special rules keep a piece from going into in any of these ways."""
        banned, bans = 0, self.pieces[piece].bans_on
        for deed in deeds:
            for bar in bans.get(deed, ()):
                if bar.rule.always or bar.rule.applies(self, piece):
                    banned |= self._barred(piece, bar)
        return banned

    def _barred(self, piece: PieceId, bar: Bar) -> Area:
        hexes = self.ground.area_of(bar.into, self.pieces[piece].side) if self.terrain and bar.into else bar.hexes
        return hexes & ~RING.get(self.origin(piece), 0) if bar.unless_adjacent else hexes

    def origin(self, piece: PieceId) -> Hex:
        """Where the piece stood when this turn's card was played."""
        origins = self.turn.origins
        return origins[piece] if origins and origins[piece] != OFF else self.at[piece]

    def impassable(self, piece: PieceId) -> Area:
        """The hexes that the piece cannot enter in any way (TER-4)."""
        who = self.pieces[piece]
        barred = self.ground.barred[who.type]
        return barred | self.banned_area(piece, "enter") if "enter" in who.bans_on else barred
