"""Removing blocks and pieces (BAT-4, VIC-1, VIC-3)."""

from engine.ancients.events import Cause, Left, Lost, MoveKind, Risked
from engine.ancients.pieces import PieceId
from engine.ancients.position import Position
from engine.ancients.triggers import cue
from engine.hexes import Hex


def remove_blocks(position: Position, piece: PieceId, blocks: int, cause: Cause) -> None:
    """Take the blocks and award any banner. The caller judges victory, since some losses come together."""
    who, at = position.pieces[piece], position.at[piece]
    blocks = min(blocks, position.blocks[piece])
    left = position.blocks[piece] - blocks
    banners = 0 if left else position.profile(piece).banners
    position.blocks[piece] = left
    position.losses[who.side] += 0 if who.is_leader else blocks
    position.events.append(Lost(piece, at, cause, blocks, left, banners))
    if not left:
        position.banners[1 - who.side] += banners
        cue(position, "lost", piece=piece)
        position.retire(piece)


def leave(position: Position, piece: PieceId, kind: MoveKind, from_: Hex) -> None:
    """Take a piece out of play, for no banner."""
    position.events.append(Left(piece, from_, kind))
    cue(position, "left", piece=piece)
    position.retire(piece)


def risk(position: Position, piece: PieceId, at: Hex, dice: int, cause: Cause, needed: int = 1) -> int:
    """Roll dice that hurt the piece only with its own symbol, and give the hits."""
    faces = position.roll(dice)
    hits = faces.count(position.pieces[piece].profile.symbol) // needed
    position.events.append(Risked(piece, at, cause, faces, hits))
    return hits
