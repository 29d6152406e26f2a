"""The attacks that would be open in the turns to come: the enemy's reply, and the player's own next blow."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from engine.ancients.board import GRID, OFF, RING, within
from engine.ancients.movement import Mobility, mobility
from engine.ancients.pieces import PieceId
from engine.ancients.players.exchanges import power
from engine.ancients.players.hands import Chance
from engine.ancients.players.sandtable import Mode, SandTable, Siege, Stance, Thrust
from engine.ancients.players.strides import strides
from engine.ancients.position import Position
from engine.ancients.sight import in_sight
from engine.game import BOTTOM, Side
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


def _by_power(position: Position, side: Side) -> list[PieceId]:
    units = [unit for unit in position.on_board(side) if not position.pieces[unit].is_leader]
    return sorted(units, key=lambda unit: -power(position.pieces[unit].profile))


def _rearmost(hexes: Area, side: Side) -> Hex:
    """The likeliest hex to attack from is on the attacker's own side, where it has friends and room to retreat."""
    return (hexes & -hexes if side == BOTTOM else hexes).bit_length() - 1


class Threats:
    def __init__(self, table: SandTable, side: Side) -> None:
        self.table = table
        self.side = side
        table.arrange({})
        self._stances: dict[tuple[PieceId, Hex, bool, Area], Stance] = {}
        self._replies: dict[tuple[PieceId, Area], list[Opening]] = {}
        self._follow_ups: dict[tuple[PieceId, Hex, Area, Area], list[Opening]] = {}
        self._own = _by_power(table.position, side)
        self._raiders = [self._raider(unit) for unit in _by_power(table.position, 1 - side)]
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
                    origin = _rearmost(origins, 1 - self.side)
                else:
                    continue
                mode: Mode = "fire" if fire >> at & 1 else "attack"
                thrust = table.thrust(unit, self._stance(unit, origin), origin, at, mode)
                total += max(table.press(siege, thrust).gain, 0)
        return total

    def reply(self, attacked: Mapping[Hex, Siege]) -> list[Chance]:
        """What each enemy unit would gain by an order, if it is still there after the player's attacks."""
        position = self.table.position
        ours, open_ = position.units[self.side] | position.leaders[self.side], []
        for unit, moves, zone in self._raiders:
            if near := ours & zone:
                if (openings := self._replies.get((unit, near))) is None:
                    free = moves._replace(enters=moves.enters & ~ours, rests=moves.rests & ~ours)
                    openings = self._replies[unit, near] = self._open_to(unit, free)
                open_.append(openings)
        chances = self._shared_out(open_)
        return sorted([(g * attacked[at].presence if at in attacked else g, at, t) for g, at, t in chances])[::-1]

    def follow_up(self) -> float:
        """What the player's own units would gain in the next turn, if all had orders."""
        position, open_ = self.table.position, []
        for unit in self._own:
            if (at := position.at[unit]) != OFF:
                place = (unit, at, position.units[self.side] & RING[at], position.leaders[self.side] & within(at, 2))
                if (openings := self._follow_ups.get(place)) is None:
                    openings = self._follow_ups[place] = self._open_to(unit, mobility(position, unit))
                open_.append(openings)
        return sum([gain for gain, _, _ in self._shared_out(open_)])

    def _shared_out(self, units: Iterable[list[Opening]]) -> list[Chance]:
        """Each unit takes the opening that adds most to those taken before it, and a hex that no other can then use."""
        table, position = self.table, self.table.position
        sieges: dict[Hex, Siege] = {}
        chances, crowded = [], 0
        for openings in units:
            most, best = 0.0, None
            for thrust, origins in openings:
                if origins & ~crowded:
                    siege = sieges.get(thrust.target) or sieges.setdefault(thrust.target, table.unharmed(thrust.target))
                    after = siege.further.get(thrust.stroke) or table.press(siege, thrust)
                    if after.gain - siege.gain > most:
                        most, best = after.gain - siege.gain, (thrust, after, origins & ~crowded)
            if best:
                thrust, after, origins = best
                sieges[thrust.target] = after
                crowded |= origins & -origins
                chances.append((most, position.at[thrust.unit], position.pieces[thrust.unit].type))
        return chances

    def _open_to(self, unit: PieceId, moves: Mobility) -> list[Opening]:
        """Its close combats after a move, and its fire without one."""
        table, position = self.table, self.table.position
        home, side = position.at[unit], position.pieces[unit].side
        enemies = position.units[1 - side] | position.leaders[1 - side]
        if not enemies & within(home, max(moves.charge + 1, reach := position.profile(unit).range)):
            return []
        stands, openings = strides(position, unit, moves).attack_from | 1 << home, []
        led = GRID.around(position.leaders[side] & ~(1 << home))
        for target in hexes_in(GRID.around(stands) & enemies):
            origins = 1 << home if RING[target] >> home & 1 else RING[target] & stands
            origin = _rearmost(origins & led or origins, side)
            openings.append(Opening(table.thrust(unit, self._stance(unit, origin), origin, target, "attack"), origins))
        if reach and not RING[home] & enemies:
            for target in hexes_in(within(home, reach) & enemies):
                if in_sight(position, home, target):
                    thrust = table.thrust(unit, self._stance(unit, home), home, target, "fire")
                    openings.append(Opening(thrust, 1 << home))
        return openings

    def _stance(self, unit: PieceId, origin: Hex) -> Stance:
        position = self.table.position
        leaders = position.leaders[position.pieces[unit].side]
        place = (unit, origin, position.at[unit] in position.leader_at, leaders & RING[origin])
        if (stance := self._stances.get(place)) is None:
            with self.table.supposing(unit, origin):
                stance = self._stances[place] = self.table.stance(unit)
        return stance
