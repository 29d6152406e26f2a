"""Whom a card can order (ORD-2 to ORD-6, CARD-2 to CARD-X10).

Every legal set of orders can be built one piece at a time, so :func:`addable` is the only rule here,
and a whole ``order`` is checked by building it.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import filterfalse

from engine.ancients.board import BIT, DIVIDERS, GRID, OFF, SECTION_NAMES, SECTIONS
from engine.ancients.cards import Card, Quota
from engine.ancients.pieces import PieceId
from engine.ancients.position import Position
from engine.ancients.units import ANY, GROUPS, Face
from engine.game import BOTTOM, Refusal, Side
from engine.hexes import Area, area, lying_in
from engine.spelling import counted, listed

_ZONE = {hex_: sum((x >= line) + (x > line) for line in DIVIDERS) for hex_ in GRID.names for x in GRID.place(hex_)[1:]}
"""From the left of the map: a section, the hexes that it shares with the next, and so on, from 0 to 4."""


def card_changes(position: Position, side: Side, card: str) -> tuple[int, ...]:
    """Which of the battle's card rules now apply to this card in this side's hands."""
    changes: tuple[int, ...] = ()
    for index in position.battle.rules_on.get(card, ()):
        rule = position.battle.card_rules[index].rule
        if rule.side in (None, side) and rule.in_force(position):
            changes += (index,)
    return changes


def troops(position: Position, hexes: Area = GRID.area) -> list[PieceId]:
    """The side's units in these hexes that are of the kind that the card names."""
    card, turn, at = position.card, position.turn, position.at
    units = [unit for unit in position.battle.units_of(turn.side, card.types) if hexes & BIT[at[unit]]]
    for index in turn.changes:
        if also := position.battle.card_rules[index].also:
            others = [unit for unit in position.on_board(turn.side) if unit not in units and hexes & BIT[at[unit]]]
            units += [unit for unit in others if also.picks(position, unit)]
    return [unit for unit in units if position.profile(unit).range] if card.needs == "missiles" else units


def takes_fallback(position: Position) -> bool:
    """CARD-2. Order Mounted Troops keeps its leaders, so :func:`addable` offers its one unit instead."""
    card = position.card
    if not card.fallback or card.helmet:
        return False
    return not (position.leaders[position.turn.side] if card.needs == "leader" else troops(position))


def eligible(position: Position) -> tuple[PieceId, ...]:
    """The pieces that the card just played might order."""
    card, side = position.card, position.turn.side
    leaders = position.leaders[side]
    hexes = _open_sections(side, card.quotas, ()) if card.quotas else GRID.area
    if card.needs == "contact":
        units = troops(position, hexes & GRID.around(position.units[1 - side]))
    elif card.needs == "leader":
        units = troops(position, hexes & (leaders | GRID.around(leaders)))
        units = [unit for unit in units if position.profile(unit).rallies]
    else:
        units = troops(position, hexes)
    if card.fallback and card.helmet and not units:
        units = [piece for piece in position.on_board(side) if not position.pieces[piece].is_leader]
    if card.helmet or card.led_from:
        orderable = hexes & (leaders if card.helmet else leaders & ~position.units[side])
        units += sorted(lying_in(orderable, position.leader_at))
    if "order" in position.battle.banned:
        units = [piece for piece in units if not position.ban(piece, "order")]
    return tuple(units)


def addable(position: Position, picks: Sequence[PieceId]) -> list[PieceId]:
    """The pieces that could take the card's next order after these."""
    turn, card, origins = position.turn, position.card, position.turn.origins
    if len(picks) >= turn.limit:
        return []
    if not (picks or card.led_from or card.rolls):
        return [*turn.eligible]
    if card.quotas:
        shut = _shut_sections(turn.side, card.quotas, tuple([_ZONE[origins[pick]] for pick in picks]))
    else:
        shut = GRID.area ^ _links(position, card, picks) if card.linked else 0
    if shut == GRID.area:
        return []
    if card.rally_to:
        pieces = [unit for unit in turn.eligible if _blocks_wanted(position, unit) > picks.count(unit)]
    else:
        pieces = [*filterfalse(picks.__contains__, turn.eligible)]
    if shut:
        pieces = [piece for piece in pieces if not shut & BIT[origins[piece]]]
    if card.rolls:
        pieces = _rolled_for(position, card, picks, pieces)
    elif card.fallback and card.helmet and picks and not troops(position):  # CARD-T3
        leaders_only = position.pieces[picks[0]].is_leader
        pieces = [piece for piece in pieces if leaders_only and position.pieces[piece].is_leader]
    for index in turn.changes:
        for command in position.battle.card_rules[index].commands:
            if command.ids.intersection(picks):
                others = [other.ids for other in position.battle.card_rules[index].commands]
                pieces = [piece for piece in pieces if piece in command.ids or not any(piece in ids for ids in others)]
    return pieces


def _blocks_wanted(position: Position, unit: PieceId) -> int:
    """How many blocks Rally could give the unit, counting those that it has given."""
    full = min(position.pieces[unit].profile.blocks, position.card.rally_to)
    return full - position.blocks[unit] + position.turn.picks.count(unit)


def _rolled_for(position: Position, card: Card, picks: Sequence[PieceId], pieces: list[PieceId]) -> list[PieceId]:
    """Those for whom a die is left: one of their class, or a wild one (CARD-X6, CARD-X10)."""
    spare: list[Face] = ["helmet" if face in card.wild else face for face in position.turn.faces]
    for pick in picks:
        symbol = position.pieces[pick].profile.symbol
        spare.remove(symbol if symbol in spare else "helmet")
    return [piece for piece in pieces if "helmet" in spare or position.pieces[piece].profile.symbol in spare]


@lru_cache(maxsize=4096)
def _open_sections(side: Side, quotas: tuple[Quota, ...], taken: tuple[int, ...]) -> Area:
    """The hexes where one more order would fit the quotas, after orders in these zones (CARD-S4)."""

    def fits(quota: Quota, zones: tuple[int, ...]) -> bool:
        first, middle, last = quota if side == BOTTOM else quota[::-1]
        counts = [zones.count(zone) for zone in range(5)]
        spill = max(counts[0] + counts[1] - first, 0) + max(counts[3] + counts[4] - last, 0)
        return counts[0] <= first and counts[4] <= last and counts[2] + spill <= middle

    open_ = [zone for zone in range(5) if any(fits(quota, (*taken, zone)) for quota in quotas)]
    return area(hex_ for hex_, zone in _ZONE.items() if zone in open_)


@lru_cache(maxsize=4096)
def _shut_sections(side: Side, quotas: tuple[Quota, ...], taken: tuple[int, ...]) -> Area:
    """The hexes that these orders have closed to more: the whole board, once the card has none left."""
    still_open = _open_sections(side, quotas, tuple(sorted(taken)))
    return _open_sections(side, quotas, ()) & ~still_open if still_open else GRID.area


def _sections(position: Position, sections: Sequence[int]) -> Area:
    hexes = 0
    for section in sections:
        hexes |= SECTIONS[position.turn.side][section]
    return hexes


def anchors(position: Position) -> Area:
    """The hexes of the leaders from whom a leadership card can start (CARD-L1 to CARD-L3)."""
    turn = position.turn
    hexes = _sections(position, [section for section in position.card.led_from if section in turn.sections])
    starts = [turn.origins[leader] for leader in position.battle.units_of(turn.side, GROUPS["leader"])]
    return hexes & area([start for start in starts if start != OFF])


def _links(position: Position, card: Card, picks: Sequence[PieceId]) -> Area:
    """The hexes where one more order would keep the group linked (CARD-4, CARD-L5)."""
    origins = position.turn.origins
    group = area(map(origins.__getitem__, picks))
    if not card.led_from:
        return GRID.around(group)
    starts = anchors(position)
    if not picks:
        units = area([origins[unit] for unit in position.turn.eligible if not position.pieces[unit].is_leader])
        return starts | units & _sections(position, position.turn.sections)
    return GRID.around(group) if group & starts else GRID.around(group) & starts


def in_sequence(position: Position, pieces: Sequence[PieceId]) -> list[PieceId]:
    """These pieces, in an order in which the card can add them to its picks.

    :raises Refusal: if it cannot order them all.
    """
    picks, waiting = list(position.turn.picks), list(pieces)
    if position.card.led_from:
        starts = anchors(position)
        waiting.sort(key=lambda piece: not starts >> position.origin(piece) & 1)
    while waiting:
        possible = addable(position, picks)
        if (piece := next((piece for piece in waiting if piece in possible), None)) is None:
            raise Refusal(_why_not(position, picks, waiting[0], possible))
        picks.append(piece)
        waiting.remove(piece)
    return picks[len(position.turn.picks) :]


def _why_not(position: Position, picks: list[PieceId], piece: PieceId, possible: list[PieceId]) -> str:
    card, turn, name = position.card, position.turn, position.describe(piece)
    if title := position.ban(piece, "order"):
        return f"{name} cannot be ordered ({title})."
    if piece in picks and not card.rally_to:
        return f"{name} can take only one order in a turn."
    if position.pieces[piece].is_leader and position.at[piece] in position.unit_at and not card.helmet:
        return f"{card.title} does not let {name} leave his unit. Order the hex, and he goes with it."
    if not turn.limit:
        return f"This card gives no orders now, so there is none for {name}. To finish the turn, say: end."
    if len(picks) >= turn.limit and turn.limit < ANY:
        return f"{card.title} gives {counted(turn.limit, 'order')} here, so none is left for {name}."
    if not picks and not _sections(position, turn.sections) >> position.origin(piece) & 1:
        where = listed((SECTION_NAMES[section] for section in turn.sections), "or")
        return f"{name} is not in your {where}, and a Counter Attack must use the section that the enemy chose."
    verb = "rally" if card.rally_to else "order"
    others = f" It could {verb} {listed(map(position.describe, possible[:8]), 'or')}." if possible else ""
    rolled = f" You rolled {' '.join(turn.faces)}." if card.rolls else ""
    return f"{card.title} cannot {verb} {name}{' as well' if picks else ''}. The card: {card.text}{rolled}{others}"
