"""What it is worth to have a piece in a hex, before any attack by it or on it is counted."""

from engine.ancients.board import OFF, RING
from engine.ancients.pieces import PieceId
from engine.ancients.players.exchanges import power
from engine.ancients.players.sandtable import SandTable
from engine.ancients.players.strides import distances
from engine.ancients.players.style import Style
from engine.ancients.units import FOOT
from engine.hexes import Hex

SAFE_GAP = 4
"""How far from the enemy a spent unit would like to be."""
MARSH = 0.04
"""The risk of wading in."""


class Stations:
    def __init__(self, table: SandTable, style: Style) -> None:
        self.table = table
        self.style = style
        self._ground: dict[tuple[PieceId, Hex], float] = {}

    def value(self, piece: PieceId) -> float:
        """Of its hex and its company, as the table now stands."""
        position, style = self.table.position, self.style
        at, who = position.at[piece], position.pieces[piece]
        total = self.ground(piece, at)
        if at == OFF:
            return total
        friends = (position.units[who.side] & RING[at]).bit_count()
        if who.is_leader:
            if (host := position.unit_at.get(at)) is not None:
                profile = position.pieces[host].profile
                total += style.escort * (1 + power(profile) / 3 * (profile.type in who.profile.helps))
            return total + 2 * style.line * friends
        if friends > 1:
            return total + style.support + 2 * style.line * (who.type in FOOT)
        return total + style.line * friends * (who.type in FOOT)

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
            return -style.closing * max(gap - 2, 0) / 3
        if style.shelter and start.blocks[piece] == 1 < profile.blocks:
            return style.shelter * (min(gap, SAFE_GAP) - SAFE_GAP)
        skirmishes = profile.range and not profile.swords_hit
        pace = max(profile.move, 1) ** 0.5  # A hex costs slow troops more orders.
        return -style.closing * (0.5 + power(profile)) / pace * max(gap - (profile.range if skirmishes else 1), 0)
