"""The attacks that would be open in the turns to come: the enemy's reply, and the player's own next blow."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.ancients.board import GRID, OFF, RING
from engine.ancients.movement import Mobility, mobility
from engine.ancients.pieces import PieceId
from engine.ancients.players.exchanges import power
from engine.ancients.players.hands import Chance
from engine.ancients.players.sandtable import SandTable, Siege, Stance, Thrust
from engine.ancients.players.strides import strides, within
from engine.ancients.sight import in_sight
from engine.game import Side
from engine.hexes import Area, Hex, hexes_in


class Opening(NamedTuple):
    thrust: Thrust
    origins: Area
    """Every hex from which it could be made."""


class Raider(NamedTuple):
    """An enemy unit, as it could move if none of the player's pieces were in its way."""

    unit: PieceId
    moves: Mobility
    zone: Area
    """Where a piece could be attacked by it, or block it."""


class Threats:
    def __init__(self, table: SandTable, side: Side) -> None:
        self.table = table
        self.side = side
        table.arrange({})
        position = table.position
        self._stances: dict[tuple[PieceId, Hex], Stance] = {}
        self._openings: dict[tuple[PieceId, Area], list[Opening]] = {}
        self._promises: dict[tuple[PieceId, Hex], float] = {}
        units = [unit for unit in position.on_board(1 - side) if not position.pieces[unit].is_leader]
        self._raiders = [self._raider(u) for u in sorted(units, key=lambda u: -power(position.pieces[u].profile))]
        self._menaces = [self._menace(raider) for raider in self._raiders]

    def _raider(self, unit: PieceId) -> Raider:
        position = self.table.position
        moves, ours = mobility(position, unit), position.units[self.side] | position.leaders[self.side]
        ours &= ~(position.impassable(unit) | position.banned_area(unit, "move"))
        moves = moves._replace(enters=moves.enters | ours, rests=moves.rests | ours)
        origins = strides(position, unit, moves._replace(hexes=moves.charge)).attack_from | position.hex_bit(unit)
        return Raider(unit, moves, GRID.around(origins) | within(position.at[unit], position.profile(unit).range))

    def _menace(self, raider: Raider) -> tuple[PieceId, Area, Area]:
        """The hexes that it could attack, and those that it could only fire at, as the turn begins."""
        position, unit = self.table.position, raider.unit
        melee = GRID.around(strides(position, unit, mobility(position, unit)).attack_from | position.hex_bit(unit))
        return unit, melee, raider.zone & within(position.at[unit], position.profile(unit).range) & ~melee

    def exposure(self, piece: PieceId) -> float:
        """A quick guess at the danger to one piece: all that each enemy in reach would gain, were it alone."""
        table, total = self.table, 0.0
        at, siege = table.position.at[piece], table.stance(piece).unharmed
        for unit, melee, fire in self._menaces:
            if (melee | fire) >> at & 1:
                home = table.position.at[unit]
                origins = RING[at] & ~(table.position.units[0] | table.position.units[1])
                if fire >> at & 1 or RING[at] >> home & 1:
                    origin = home
                elif origins := origins & within(home, GRID.distance(home, at) - 1):
                    origin = origins.bit_length() - 1
                else:
                    continue
                mode = "fire" if fire >> at & 1 else "attack"
                thrust = table.thrust(unit, self._stance(unit, origin), origin, at, mode)
                total += max(table.press(siege, thrust).gain, 0)
        return total

    def reply(self, attacked: Mapping[Hex, Siege]) -> list[Chance]:
        """What each enemy unit would gain by an order, best first. They crowd one another, and share targets."""
        table, position = self.table, self.table.position
        ours = position.units[self.side] | position.leaders[self.side]
        sieges: dict[Hex, Siege] = {}
        chances, crowded = [], 0
        for unit, moves, zone in self._raiders:
            if not (near := ours & zone):
                continue
            if (openings := self._openings.get((unit, near))) is None:
                free = moves._replace(enters=moves.enters & ~ours, rests=moves.rests & ~ours)
                openings = self._openings[unit, near] = self._open_to(unit, free)
            most, best = 0.0, None
            for thrust, origins in openings:
                if origins & ~crowded:
                    siege = sieges.get(thrust.target) or sieges.setdefault(thrust.target, table.unharmed(thrust.target))
                    after = siege.further.get(thrust.stroke) or table.press(siege, thrust)
                    if after.gain - siege.gain > most:
                        most, best = after.gain - siege.gain, (thrust.target, after, origins & ~crowded)
            if best:
                target, sieges[target], origins = best
                crowded |= origins & -origins
                at = position.at[unit]
                chances.append(
                    (most * attacked[at].presence if at in attacked else most, at, position.pieces[unit].type)
                )
        return sorted(chances, reverse=True)

    def promise(self, unit: PieceId) -> float:
        """What one of the player's own units could gain in the next turn, from where it now stands."""
        table, at = self.table, self.table.position.at[unit]
        if at == OFF:
            return 0
        if (most := self._promises.get((unit, at))) is None:
            thrusts = (opening.thrust for opening in self._open_to(unit, mobility(table.position, unit)))
            gains = [table.press(table.unharmed(thrust.target), thrust).gain for thrust in thrusts]
            most = self._promises[unit, at] = max([0.0, *gains])
        return most

    def _open_to(self, unit: PieceId, moves: Mobility) -> list[Opening]:
        """Its close combats after a move, and its fire without one."""
        table, position = self.table, self.table.position
        home, side = position.at[unit], position.pieces[unit].side
        enemies = position.units[1 - side] | position.leaders[1 - side]
        if not enemies & within(home, max(moves.charge + 1, reach := position.profile(unit).range)):
            return []
        stands, openings = strides(position, unit, moves).attack_from | 1 << home, []
        for target in hexes_in(GRID.around(stands) & enemies):
            origins = 1 << home if RING[target] >> home & 1 else RING[target] & stands
            origin = (origins & GRID.around(position.leaders[side]) or origins).bit_length() - 1
            openings.append(Opening(table.thrust(unit, self._stance(unit, origin), origin, target, "attack"), origins))
        if reach and not RING[home] & enemies:
            for target in hexes_in(within(home, reach) & enemies):
                if in_sight(position, home, target):
                    thrust = table.thrust(unit, self._stance(unit, home), home, target, "fire")
                    openings.append(Opening(thrust, 1 << home))
        return openings

    def _stance(self, unit: PieceId, origin: Hex) -> Stance:
        if (stance := self._stances.get((unit, origin))) is None:
            with self.table.supposing(unit, origin):
                stance = self._stances[unit, origin] = self.table.stance(unit)
        return stance
