"""The one place that works out a combat roll, with its reasons. Odds, reports and players all use it."""

from typing import NamedTuple

from engine.ancients.board import BIT, GRID, within
from engine.ancients.events import RollKind
from engine.ancients.pieces import PieceId
from engine.ancients.position import Position
from engine.ancients.scoring import Scoring
from engine.ancients.selection import Rule
from engine.ancients.sight import LONGEST_RANGE, line
from engine.ancients.terrain import Terrain
from engine.ancients.units import ANY, CAMELS, HORSES, LONGEST_REACH, MOUNTED
from engine.ancients.vocabulary.effects import Defence, Rolls
from engine.hexes import lying_in

MOST_DICE = 12
"""However a scenario's rules add up."""


class Roll(NamedTuple):
    kind: RollKind
    roller: PieceId
    target: PieceId
    scoring: Scoring
    reasons: tuple[str, ...]
    """Plain text for each thing that changed the dice or what they hit."""


def plan_roll(position: Position, kind: RollKind, roller: PieceId, target: PieceId, *, evading: bool = False) -> Roll:
    """The roll that one piece would now make against another."""
    reasons: list[str] = []
    rules = _roll_rules(position, kind, roller, target)
    dice = _dice(position, kind, roller, target, rules, reasons)
    if position.pieces[target].is_leader:  # Any helmet kills a lone leader, and nothing else counts (LDR-7).
        scoring = Scoring(dice)
    else:
        parried, symbols_ignored, save = _defences(position, kind, roller, target, reasons)
        if evading:
            scoring = Scoring(dice, False, 0, parried, symbols_ignored, False, save)
        else:
            swords, helmets, reroll = _weapons(position, roller, target, parried, rules, reasons, melee=kind != "fire")
            scoring = Scoring(dice, swords, helmets, parried * swords, symbols_ignored, reroll, save, flags=True)
    return Roll(kind, roller, target, scoring, tuple(dict.fromkeys(reasons)))


def dice_count(position: Position, kind: RollKind, roller: PieceId, target: PieceId) -> int:
    return _dice(position, kind, roller, target, _roll_rules(position, kind, roller, target), [])


def has_dice(position: Position, kind: RollKind, roller: PieceId, target: PieceId) -> bool:
    """DICE-3."""
    hexes = BIT[position.at[roller]] | BIT[position.at[target]]
    sure = not (kind in position.pieces[roller].hindered or position.ground.hindering & hexes)
    return sure or dice_count(position, kind, roller, target) > 0


def usual_dice(position: Position, kind: RollKind, roller: PieceId, target: PieceId) -> int:
    """Dice by the unit table alone (UNIT-1, UNIT-4, ELE-1, FIRE-3)."""
    profile = position.profile(roller)
    if kind == "fire":
        return profile.moving_fire_dice if roller in position.turn.moved else profile.fire_dice
    if profile.type == "elephant":
        other = position.profile(target)
        return {"leader": 1, "heavy-chariot": other.battle_back_dice}.get(other.type, other.dice)
    dice = profile.dice if kind == "attack" else profile.battle_back_dice
    return dice + (profile.fierce and position.is_whole(roller))


def _combat(kind: RollKind) -> str:
    return "battle-back" if kind == "first-strike" else kind


def _roll_rules(position: Position, kind: RollKind, roller: PieceId, target: PieceId) -> list[Rule[Rolls]]:
    if not (rules := position.pieces[roller].rolls):
        return rules
    combat = _combat(kind)
    return [rule for rule in rules if combat in rule.clause.in_ and rule.applies(position, roller, target)]


def _defence_rules(position: Position, kind: RollKind, roller: PieceId, target: PieceId) -> list[Rule[Defence]]:
    if not (rules := position.pieces[target].defence):
        return rules
    combat = _combat(kind)
    return [rule for rule in rules if combat in rule.clause.in_ and rule.applies(position, target, roller)]


def _dice(
    position: Position,
    kind: RollKind,
    roller: PieceId,
    target: PieceId,
    rules: list[Rule[Rolls]],
    reasons: list[str],
) -> int:
    """The steps of DICE-2."""
    dice = usual_dice(position, kind, roller, target)

    def becomes(number: int, reason: str) -> int:
        if number == dice:
            return dice
        reasons.append(f"{reason}: {dice} to {max(number, 0)} dice")
        return max(number, 0)

    for rule in rules:
        base = dice if rule.clause.dice is None else rule.clause.dice
        dice = becomes(base + rule.clause.add_before_terrain, rule.title)
    for terrain in position.ground.at[position.at[roller]]:
        if terrain.dice_lost:
            dice = becomes(dice - terrain.dice_lost, terrain.name)
    for terrain, cap in _caps(position, kind, roller, target):
        if cap < dice:
            dice = becomes(cap, terrain.name)
    if kind in ("attack", "fire") and roller in position.turn.ordered:
        card = position.card
        melee_dice = card.bonus_combat_dice if roller == position.turn.again else card.attack_dice
        dice = becomes(dice + (card.fire_dice if kind == "fire" else melee_dice), card.title)
    for rule in rules:
        dice = becomes(dice + rule.clause.add, rule.title)
    for rule in rules:
        halved = (dice + 1) // 2 if rule.clause.halve else dice
        dice = becomes(min(halved, ANY if rule.clause.most is None else rule.clause.most), rule.title)
    return min(dice, MOST_DICE)


def _caps(position: Position, kind: RollKind, roller: PieceId, target: PieceId) -> list[tuple[Terrain, int]]:
    """TER-2."""
    ground, origin = position.ground, position.at[roller]
    own, other = ground.at[origin], ground.at[position.at[target]]
    if not (own or other):
        return []
    if kind == "fire":
        return [(terrain, terrain.fire_out) for terrain in own] + [(terrain, terrain.fire_in) for terrain in other]
    caps = [(terrain, terrain.attack_out) for terrain in own]
    if position.pieces[roller].type in MOUNTED:
        caps = [(terrain, min(cap, terrain.mounted_attack_out)) for terrain, cap in caps]
    as_high = ground.high >> origin & 1
    return caps + [(terrain, terrain.attack_in) for terrain in other if not (terrain.high and as_high)]


def _shelters(position: Position, roller: PieceId, target: PieceId) -> list[Terrain]:
    """The terrain that protects the target from where the roller stands (TER-11 to TER-14)."""
    at, origin, type_ = position.at[target], position.at[roller], position.pieces[target].type
    if not position.ground.sheltering & BIT[at] or GRID.distance(at, origin) > LONGEST_RANGE:
        return []
    kinds, edges = position.ground.at[at], line(at, origin).edges
    return [kind for kind in kinds if type_ in kind.shelters and any(edge in kind.edges for edge in edges)]


def _shies(position: Position, kind: RollKind, roller: PieceId, target: PieceId) -> bool:
    """Whether horses are in close combat with camels or elephants (UNIT-6, ELE-6)."""
    return kind != "fire" and position.pieces[roller].type in HORSES and frightens_horses(position, target)


def frightens_horses(position: Position, piece: PieceId) -> bool:
    return position.pieces[piece].type in CAMELS or position.pieces[piece].type == "elephant"


def _defences(
    position: Position, kind: RollKind, roller: PieceId, target: PieceId, reasons: list[str]
) -> tuple[int, int, int]:
    """How many swords and symbols the target ignores, and its save."""
    symbols = int(_shies(position, kind, roller, target))
    if symbols:
        reasons.append("horses shy: one symbol ignored")
    swords = position.profile(target).swords_ignored
    if shelters := _shelters(position, roller, target):
        swords += max(terrain.swords_ignored for terrain in shelters)
    save = 0
    for rule in _defence_rules(position, kind, roller, target):
        swords += rule.clause.swords_ignored
        symbols += rule.clause.symbols_ignored
        if rule.clause.symbols_ignored:
            reasons.append(f"{rule.title}: symbols ignored")
        if rule.clause.save:
            save = min(save or ANY, rule.clause.save)
            reasons.append(f"{rule.title}: saves on {save} or more")
    return swords, symbols, save


def _weapons(
    position: Position,
    roller: PieceId,
    target: PieceId,
    parried: int,
    rules: list[Rule[Rolls]],
    reasons: list[str],
    *,
    melee: bool,
) -> tuple[bool, int, bool]:
    """Whether swords hit, the most helmets that do, and whether swords are rolled again (CC-4, CC-5, ELE-3, FIRE-4)."""
    profile = position.profile(roller)
    swords, reroll = melee and profile.swords_hit, profile.type == "elephant"
    helmets, helper = _leader_help(position, roller) if melee else (0, "")
    for rule in rules:
        swords |= "swords" in rule.clause.hits
        reroll |= rule.clause.reroll_swords
        if "helmet" in rule.clause.hits:
            helmets, helper = ANY, rule.title
    for rule in rules:
        if swords and "swords" in rule.clause.misses:
            swords = False
            reasons.append(f"{rule.title}: swords miss")
        if helmets and "helmet" in rule.clause.misses:
            helmets = 0
            reasons.append(f"{rule.title}: helmets miss")
    if helmets:
        reasons.append(f"{helper}: helmets hit" + (f", at most {helmets}" if helmets < ANY else ""))
    if swords and parried:
        swords = parried < ANY
        ignored = parried if swords else "all"
        reasons.append(f"swords ignored by {position.pieces[target].title}: {ignored}")
    if swords and reroll:
        reasons.append("sword hits are rolled again")
    return swords, helmets, swords and reroll


def _leader_help(position: Position, unit: PieceId) -> tuple[int, str]:
    """The most helmets that a leader lets the unit hit with, and who he is."""
    who, best = position.pieces[unit], (0, "")
    at = position.at[unit]
    for leader in lying_in(position.leaders[who.side] & (BIT[at] | within(at, LONGEST_REACH)), position.leader_at):
        profile = position.profile(leader)
        if who.type in profile.helps and GRID.distance(position.at[leader], at) <= profile.reach:
            best = max(best, (profile.helmets, position.pieces[leader].title))
    return best


def flag_allowance(position: Position, kind: RollKind, roller: PieceId, unit: PieceId) -> tuple[str, ...]:
    """A reason for each flag of this roll that the unit may ignore (FLAG-1)."""
    profile, reasons = position.profile(unit), []
    leader = position.leader_of(unit)
    if leader is not None and profile.type in position.profile(leader).helps:
        reasons.append(position.pieces[leader].title)
    if profile.type == "elephant":
        reasons += ["horses shy"] * _shies(position, kind, roller, unit)
    elif position.is_supported(unit):
        reasons.append("support")
    if profile.fierce and position.is_whole(unit):
        reasons.append("full strength")
    if shelters := _shelters(position, roller, unit):
        best = max(shelters, key=lambda terrain: terrain.flags_ignored)
        reasons += [best.name] * best.flags_ignored
    for rule in _defence_rules(position, kind, roller, unit):
        if rule.clause.no_flags_ignored:
            return ()
        reasons += [rule.title] * rule.clause.flags_ignored
    return tuple(reasons)
