"""A scenario laid out for play: all that stays the same from its first card to its last banner."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache, reduce
from typing import Any, TypeVar

from engine.ancients.board import GRID
from engine.ancients.cards import CARDS, NOTHING, ONE_UNIT, Card
from engine.ancients.ground import Ground
from engine.ancients.pieces import Bar, Piece, PieceId, muster
from engine.ancients.selection import Rule, Selector, cards_in, condition, select, types_in
from engine.ancients.terrain import TERRAINS, Terrain
from engine.ancients.units import ANY, Profile, Types
from engine.ancients.vocabulary.effects import CardChange, Traits
from engine.ancients.vocabulary.happenings import Cue, Objective, Trigger
from engine.ancients.vocabulary.scenario import AncientsScenario
from engine.game import SIDES, Side
from engine.hexes import Hex
from engine.scenario import Table, shared
from engine.spelling import title

COMBATS = ("attack", "battle-back", "fire")

Row = TypeVar("Row", Profile, Terrain)


@dataclass(frozen=True, slots=True)
class CardRule:
    rule: Rule[CardChange]
    cards: frozenset[str]
    also: Selector | None
    commands: tuple[Selector, ...]


class Battle:
    def __init__(self, scenario: AncientsScenario) -> None:
        self.scenario = scenario
        self.first = scenario.first_side
        self.fixed_commands = [scenario.army(side).command for side in SIDES]
        """For each side, its Command where that is not the size of its hand."""
        self.targets = [scenario.army(side).banners or scenario.banners for side in SIDES]
        self.terrains = TERRAINS | {
            id_: replace(changed(TERRAINS.get(type_.like or id_, TERRAINS["clear"]), type_), id=id_)
            for id_, type_ in scenario.terrain_types.items()
        }
        tiles: dict[Hex, tuple[Terrain, ...]] = {}
        for id_, names in sorted(scenario.terrain.items()):
            for hex_ in set(map(GRID.find, names)):
                if hex_ is not None and id_ != "clear":
                    tiles[hex_] = (*tiles.get(hex_, ()), self.terrains[id_])
        self.ground = Ground(tiles)
        """As the battle opens."""
        self.pieces = list(muster(scenario))
        self.specials = {id_: special.written_out() for id_, special in scenario.special.items()}
        self.titles = {id_: special.title or title(id_) for id_, special in self.specials.items()}
        self._give_traits()
        self._hang_rules()
        self.banned = {deed for piece in self.pieces for deed in piece.bans_on}
        """What some special rule may forbid to some piece."""
        self.armies = [[piece for piece in self.pieces if piece.side == side] for side in SIDES]
        self.card_rules = [self._card_rule(rule) for rule in self._rules("cards")]
        self.rules_on = {
            card: [index for index, change in enumerate(self.card_rules) if card in change.cards] for card in CARDS
        }
        """Which of the card rules name each card."""
        self.objectives: list[Rule[Objective]] = list(self._rules("objectives"))
        self.contests = [
            (index, side)
            for index, rule in enumerate(self.objectives)
            for side in SIDES
            if any(piece.id in rule.who.ids for piece in self.armies[side])
        ]
        """Each objective, with each side that has a piece that could count for it."""
        self.triggers: list[Rule[Trigger]] = list(self._rules("events"))
        self.cues: dict[Cue, list[int]] = {}
        """Which of the triggers each cue concerns."""
        for index, trigger in enumerate(self.triggers):
            for cue in dict.fromkeys(trigger.clause.on):
                self.cues.setdefault(cue, []).append(index)
        self.profile_with = lru_cache(maxsize=1024)(self._profile_with)
        self.units_of = cache(self._units_of)
        self.card = lru_cache(maxsize=256)(self._card)
        self.ground_with = lru_cache(maxsize=16)(self._ground_with)

    def side_of(self, id_: str) -> Side:
        return self.scenario.side_ids.index(id_)

    def side_name(self, side: Side) -> str:
        return self.scenario.side_name(side)

    def _rules(self, name: str) -> Iterator[Rule[Any]]:
        for id_, special in self.specials.items():
            for clause in getattr(special, name):
                against = getattr(clause, "against", None)
                side = getattr(clause, "side", None) or (special.who and special.who.side)
                yield Rule(
                    clause,
                    id_,
                    self.titles[id_],
                    select(self, special.who, getattr(clause, "who", None)),
                    condition(self, special.when, clause.when),
                    select(self, against) if against else None,
                    self.side_of(side) if side else None,
                )

    def _give_traits(self) -> None:
        rule: Rule[Traits]
        for rule in self._rules("traits"):
            for piece in (self.pieces[id_] for id_ in rule.who.ids):
                if rule.always:
                    piece.profile = changed(piece.profile, rule.clause)
                if piece.traits or not rule.always:  # The later wins, even over one that comes and goes.
                    piece.traits.append(rule)
        for piece in self.pieces:
            if blocks := 1 if piece.is_leader else piece.blocks:
                piece.profile = replace(piece.profile, blocks=blocks)
            piece.may_shoot = bool(piece.profile.range) or any(rule.clause.range for rule in piece.traits)

    def _hang_rules(self) -> None:
        """Give each piece the rules that can ever pick it, so that no other rule costs it anything."""
        for name in ("rolls", "defence", "bans"):
            for rule in self._rules(name):
                for picked in rule.who.ids:
                    getattr(self.pieces[picked], name).append(rule)
        exits = [rule for rule in self._rules("objectives") if rule.clause.kind == "exit"]
        for piece in self.pieces:
            for rule in piece.bans:
                ban = rule.clause
                hexes = self.ground.area_of(ban.into, piece.side) if ban.into else GRID.area
                for deed in ban.no:
                    piece.bans_on.setdefault(deed, []).append(Bar(rule, ban.into, hexes, ban.unless_adjacent))
            piece.hindered.update(_hindrances(piece))
            piece.exits += [rule for rule in exits if piece.id in rule.who.ids]

    def _card_rule(self, rule: Rule[CardChange]) -> CardRule:
        change = rule.clause
        also = select(self, self.specials[rule.special].who, change.also) if change.also else None
        commands = tuple(select(self, command) for command in change.one_of)
        return CardRule(rule, cards_in(change.card) or frozenset(CARDS), also, commands)

    def _profile_with(self, id_: PieceId, traits: tuple[int, ...]) -> Profile:
        """A piece's profile as these of its passing traits change it."""
        piece = self.pieces[id_]
        profile = reduce(changed, (piece.traits[index].clause for index in traits), piece.profile)
        return replace(profile, blocks=piece.profile.blocks)

    def _units_of(self, side: Side, types: Types) -> tuple[PieceId, ...]:
        return tuple(piece.id for piece in self.armies[side] if piece.type in types)

    def _card(self, id_: str, changes: tuple[int, ...]) -> Card:
        """A card as these of :attr:`card_rules` change it."""
        card = ONE_UNIT if id_ == ONE_UNIT.id else CARDS.get(id_, NOTHING)
        for index in changes if id_ in CARDS else ():
            card = _changed_card(card, self.card_rules[index].rule.clause)
        return card

    def _ground_with(self, changes: tuple[tuple[Hex, tuple[str, ...]], ...]) -> Ground:
        if not changes:
            return self.ground
        return Ground(self.ground.tiles | {hex_: tuple(self.terrains[id_] for id_ in ids) for hex_, ids in changes})


def _hindrances(piece: Piece) -> Iterator[str]:
    """The kinds of combat in which the piece cannot be taken to have a roll without working it out."""
    yield from (deed for deed in piece.bans_on if deed in COMBATS)
    for rolls in (rule.clause for rule in piece.rolls):
        if 0 in (rolls.dice, rolls.most) or min(rolls.add, rolls.add_before_terrain) < 0:
            yield from rolls.in_
    rows: tuple[Profile | Traits, ...] = (piece.profile, *(rule.clause for rule in piece.traits))
    borrows_dice = piece.type == "elephant"
    if borrows_dice or any(0 in (row.dice, row.battle_back_dice, row.fire_dice, row.moving_fire_dice) for row in rows):
        yield from COMBATS


def changed(row: Row, table: Table) -> Row:
    """A row of the unit or terrain table, with the figures that a scenario's table gives."""
    given: dict[str, Any] = {}
    for name in table.model_fields_set:
        if (value := getattr(table, name)) is not None and hasattr(row, name):
            given[name] = types_in(value) if isinstance(getattr(row, name), frozenset) else value
    return replace(row, **given)


def _changed_card(card: Card, change: CardChange) -> Card:
    if change.acts_as:
        card = CARDS[change.acts_as]
    if change.void:
        return NOTHING
    quotas = tuple(tuple(orders and max(orders + change.extra, 0) for orders in quota) for quota in card.quotas)
    if change.any_section:
        quotas = tuple(quota[turn:] + quota[:turn] for quota in quotas for turn in range(3))
    most = card.most if card.most in (0, ANY) else max(card.most + change.extra, 0)
    return replace(
        card,
        quotas=quotas,
        led_from=(0, 1, 2) if change.any_section and card.led_from else card.led_from,
        most=min(most, change.most or ANY),
        by_command=None if card.by_command is None else card.by_command + change.extra,
        wild=card.wild + change.wild,
        rally_to=min(card.rally_to, change.rally_to or ANY),
    )


battle_of = shared(Battle)
