"""A position, and the events that led to it, as a scene to be painted."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, cast

from engine.ancients import events as e
from engine.ancients.board import DIVIDERS, GRID, OFF, SECTION_NAMES
from engine.ancients.ground import Ground
from engine.ancients.pieces import Piece, PieceId
from engine.ancients.position import Position
from engine.ancients.terrain import CLOCK, Terrain
from engine.ancients.units import PROFILES
from engine.ancients.victory import objective_area, objective_key, occupied
from engine.game import SIDES, Event, Side
from engine.hexes import Hex, hexes_in
from engine.spelling import counted, title
from renders import scene as s
from renders.ancients.wording import card_title


def scene(position: Position, events: Sequence[Event]) -> s.Scene:
    standing = [piece for piece in position.pieces if position.at[piece.id] != OFF]
    return s.Scene(
        _board(position.ground),
        position.battle.scenario.title,
        _caption(position, events),
        (_tally(position, 0), _tally(position, 1)),
        counters=[counter(position, piece.id) for piece in standing if not piece.is_leader],
        standards=[s.Standard(position.at[p.id], p.side, p.title) for p in standing if p.is_leader],
        arrows=list(dict.fromkeys(_arrows(position, events))),
        losses=_losses(position, events),
        objectives=list(_objectives(position)),
    )


def counter(position: Position, unit: PieceId) -> s.Counter:
    piece = position.pieces[unit]
    profile = piece.profile
    weight = cast(Literal["light", "medium", "heavy"], profile.symbol)
    special = profile.label if profile.label != PROFILES[piece.type].label else piece.name or _tag(piece)
    return s.Counter(
        position.at[unit], piece.side, piece.type, profile.code, weight, position.blocks[unit], profile.blocks, special
    )


def _tag(piece: Piece) -> str:
    """Special rules pick by tags, so the players must see them."""
    return title(piece.tags[0]) if piece.tags else ""


@lru_cache(maxsize=128)
def _board(ground: Ground) -> s.Board:
    hexes = tuple(_hex(at, ground.tiles.get(at, ())) for at in GRID.names)
    return s.Board(GRID.rows, GRID.columns, hexes, dividers=DIVIDERS, sections=tuple(map(str.title, SECTION_NAMES)))


def _hex(at: Hex, tiles: tuple[Terrain, ...]) -> s.Ground:
    # Hills and water lie under whatever stands on them.
    layers = sorted(tiles, key=lambda terrain: (not terrain.high, bool(terrain.covers or terrain.flags_ignored)))
    edges = {CLOCK.index(edge) for terrain in tiles if terrain.look == "rampart" for edge in terrain.edges}
    looks = tuple(dict.fromkeys(terrain.look for terrain in layers if terrain.look != "clear"))
    return s.Ground(at, looks, ramparts=tuple(sorted(edges)))


def _caption(position: Position, events: Sequence[Event]) -> str:
    side_name, turn = position.battle.side_name, position.turn
    if outcome := position.outcome:
        return "A draw" if outcome.winner is None else f"{side_name(outcome.winner)} wins"
    if turn.acting:
        return f"Turn {position.number} · {side_name(turn.side)}: {card_title(turn.card or turn.acting)}"
    for event in reversed(events):
        if isinstance(event, e.CardPlayed):
            return f"Turn {event.turn} · {side_name(event.side)}: {card_title(event.card)}"
    return f"Turn {position.number} · {side_name(turn.side)} to play" if position.number else "Setting up"


def _tally(position: Position, side: Side) -> s.Tally:
    battle, note = position.battle, counted(position.hand_sizes[side], "card")
    return s.Tally(battle.side_name(side), position.banners[side], battle.targets[side], note)


def _arrows(position: Position, events: Sequence[Event]) -> Iterator[s.Arrow]:
    for event in events:
        if isinstance(event, e.Moved):
            forward = event.kind in ("move", "advance")
            yield s.Arrow(event.path, position.pieces[event.piece].side, "move" if forward else "retreat")
        elif isinstance(event, e.Declared):
            yield s.Arrow(
                (event.origin, event.at), position.pieces[event.unit].side, "fire" if event.fire else "attack"
            )


def _losses(position: Position, events: Sequence[Event]) -> list[s.Loss]:
    """One mark for each piece that was hurt: where it now stands, or where it fell."""
    losses: dict[PieceId, s.Loss] = {}
    for event in events:
        if isinstance(event, e.Lost):
            before = losses[event.piece].count if event.piece in losses else 0
            at = event.at if position.at[event.piece] == OFF else position.at[event.piece]
            losses[event.piece] = s.Loss(at, position.pieces[event.piece].side, before + event.blocks, not event.left)
    return list(losses.values())


def _objectives(position: Position) -> Iterator[s.Objective]:
    for index, rule in enumerate(position.battle.objectives):
        kind, keys = rule.clause.kind, [objective_key(index, side) for side in SIDES]
        sides = sorted({position.pieces[piece].side for piece in rule.who.ids})
        hexes = sorted({hex_ for side in sides for hex_ in hexes_in(objective_area(position, rule, side))})
        holders: dict[Hex, Side] = {}
        for side in sides:
            if kind == "capture":
                holders |= dict.fromkeys(position.taken.get(keys[side], ()), side)
            elif kind != "exit" and position.scored.get(keys[side]):
                holders |= dict.fromkeys(hexes if kind == "majority" else occupied(position, rule, side), side)
        for holder in (None, *SIDES):
            if held := tuple(hex_ for hex_ in hexes if holders.get(hex_) == holder):
                yield s.Objective(held, f"Exit: {rule.title}" if kind == "exit" else rule.title, holder)
