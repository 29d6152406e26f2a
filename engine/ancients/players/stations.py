"""What it is worth to have a piece in a hex, before any attack by it or on it is counted."""

from math import sqrt

from engine.ancients.board import GRID, OFF, RING
from engine.ancients.paths import homeward
from engine.ancients.pieces import PieceId
from engine.ancients.players.exchanges import power
from engine.ancients.players.sandtable import SandTable
from engine.ancients.players.strides import distances
from engine.hexes import Hex

CRAMPED = {0: 1.0, 1: 0.35}
"""By the rows behind a unit, how much it wants for room to retreat."""
SAFE_GAP = 5
"""How far from the enemy a spent unit would like to be."""
MARSH = 0.04
"""The risk of wading in."""


class Stations:
    def __init__(self, table: SandTable) -> None:
        self.table = table
        self.style = table.style
        self._ground: dict[tuple[PieceId, Hex], float] = {}

    def value(self, piece: PieceId) -> float:
        """Of its hex and its company, as the table now stands."""
        position, style = self.table.position, self.style
        at, who = position.at[piece], position.pieces[piece]
        total = self.ground(piece, at)
        if at == OFF:
            return total
        friends = (position.units[who.side] & RING[at]).bit_count()
        if not who.is_leader:
            return total + style.support * (friends > 1)
        if (host := position.unit_at.get(at)) is not None:
            profile = position.pieces[host].profile
            total += style.escort + style.command * power(profile) * (profile.type in who.profile.helps)
        return total + style.line * friends

    def ground(self, piece: PieceId, at: Hex) -> float:
        """Of the hex alone."""
        if (value := self._ground.get((piece, at))) is None:
            value = self.table.prizes.value(piece, at)
            if at != OFF:
                start = self.table.start
                value += self._approach(piece, at) - MARSH * (at != start.at[piece] and start.ground.mire >> at & 1)
            self._ground[piece, at] = value
        return value

    def _approach(self, piece: PieceId, at: Hex) -> float:
        """Fit troops want to be within striking distance, and spent ones out of it."""
        start, style = self.table.start, self.style
        who = start.pieces[piece]
        profile, enemies = who.profile, start.units[1 - who.side] or start.leaders[1 - who.side]
        gap = distances(enemies, start.ground.barred[who.type])[at]
        if who.is_leader:
            return -style.presence * max(gap - 2, 0)
        rows = abs(GRID.place(at)[0] - (GRID.rows - 1) * homeward(start, piece))
        cramped = style.depth * CRAMPED.get(rows, 0)
        if style.shelter and start.blocks[piece] == 1 < profile.blocks:
            return style.shelter * (min(gap, SAFE_GAP) - SAFE_GAP) - cramped / 2
        skirmishes = profile.range and not profile.swords_hit
        hexes = max(gap - (profile.range if skirmishes else 1), 0)
        pace = sqrt(max(profile.move, 1))  # A hex costs slow troops more orders.
        return -style.closing * (0.5 + power(profile)) * hexes / pace - cramped
