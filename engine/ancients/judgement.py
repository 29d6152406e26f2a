"""How the referee answers for a player whose doctrine is ``auto``. Everything is weighed in banners."""

from collections.abc import Sequence

from engine.ancients.actions import EVADE, FIRST_STRIKE, STAND, Action
from engine.ancients.board import BASELINES, OFF, RING
from engine.ancients.events import RollKind
from engine.ancients.odds import Odds, melee_forecast, roll_odds
from engine.ancients.paths import Path, blockers, hazards, hexes_per_flag, homeward, retreat_cost, ways_back
from engine.ancients.pieces import PieceId
from engine.ancients.position import Position
from engine.ancients.rolls import usual_dice
from engine.ancients.victory import objective_area
from engine.hexes import Hex, hexes_in

BLOCKS = 0.7
"""All of a unit's blocks, apart from the banner for the last of them."""
LAST_BLOCK = 0.6
LEADER = 1.4
GROUND = 0.03
"""A hex given up. An objective's hex is worth a banner."""
FIRST_STRIKE_CARD = 0.22
"""What First Strike must gain now, or it is kept for a better moment."""


def harm(position: Position, odds: Odds) -> float:
    """What a roll is expected to cost its target's side."""
    target = position.pieces[odds.roll.target]
    if target.is_leader:
        return odds.kill * LEADER * target.profile.banners
    return (
        odds.blocks * block_worth(position, target.id)
        + odds.kill * LAST_BLOCK * target.profile.banners
        + odds.leader * LEADER
        + odds.retreat * _ground_worth(position, target.id)
    )


def block_worth(position: Position, unit: PieceId) -> float:
    return BLOCKS / position.pieces[unit].profile.blocks


def _ground_worth(position: Position, unit: PieceId) -> float:
    side, at = position.pieces[unit].side, position.at[unit]
    for rule in position.battle.objectives:
        if rule.clause.kind != "exit" and objective_area(position, rule, side) >> at & 1:
            return max(rule.clause.banners / 4, GROUND)
    return GROUND


def best_defence(position: Position, attacker: PieceId, unit: PieceId, options: Sequence[Action]) -> Action:
    """To stand, to evade or to strike first, of those that the doctrine leaves open."""
    attack, back, evade = melee_forecast(position, attacker, unit)
    blow = harm(position, back) if back else 0
    costs: dict[Action, float] = {STAND: harm(position, attack) - attack.stays * blow}
    if evade:
        # A war machine that evades is out of the battle.
        costs[EVADE] = harm(position, evade) + (BLOCKS / 2 if position.pieces[unit].type == "war-machine" else 0)
    if back:
        costs[FIRST_STRIKE] = back.stays * harm(position, attack) - blow + FIRST_STRIKE_CARD
    return min((option for option in options if option in costs), key=costs.__getitem__)


def flags_to_ignore(position: Position, kind: RollKind, roller: PieceId, unit: PieceId, flags: int, most: int) -> int:
    """Hold the ground, unless a safe retreat gets a unit out of more danger than a battle back is worth."""
    per_flag, start = hexes_per_flag(position, roller, unit), position.at[unit]
    if position.pieces[unit].type == "elephant":
        return most

    def cost(ignored: int) -> float:
        paths, short = ways_back(position, unit, (flags - ignored) * per_flag)
        end = path[-1] if (path := best_path(position, unit, paths)) else start
        lost = retreat_cost(position, unit, end, short)
        if lost >= position.blocks[unit]:
            return BLOCKS + LAST_BLOCK
        total = lost * block_worth(position, unit) + _path_risk(position, unit, path) + _danger(position, unit, end)
        if path:
            return total + _ground_worth(position, unit) + GROUND * len(path)
        return total - (harm(position, roll_odds(position, "battle-back", unit, roller)) if kind == "attack" else 0)

    return min(range(most, -1, -1), key=cost)


def _danger(position: Position, unit: PieceId, at: Hex) -> float:
    """Roughly what the enemies beside a hex that have yet to battle would do to the unit there."""
    enemy = 1 - position.pieces[unit].side
    neighbours = (position.unit_at[hex_] for hex_ in hexes_in(RING[at] & position.units[enemy]))
    turn = position.turn
    due = [other for other in neighbours if turn.side != enemy or (other in turn.ordered and other not in turn.battled)]
    hits = sum(usual_dice(position, "attack", other, unit) for other in due) / 3
    death = min(hits / position.blocks[unit], 1) ** 3
    return (hits * block_worth(position, unit) + death * LAST_BLOCK) * (0.8 if turn.side == enemy else 0.2)


def _path_risk(position: Position, piece: PieceId, path: Path) -> float:
    risky, risk = hazards(position, piece), 0.0
    for hex_ in path:
        if hex_ != OFF and risky >> hex_ & 1:
            guard = position.unit_at.get(hex_) if position.pieces[piece].is_leader else None
            hostile = guard is not None and position.pieces[guard].side != position.pieces[piece].side
            dice = (position.ground.mire >> hex_ & 1) + (
                usual_dice(position, "attack", guard, piece) if guard is not None and hostile else 0
            )
            risk += 1 - (5 / 6) ** dice
    return risk * (LEADER if position.pieces[piece].is_leader else block_worth(position, piece))


def best_path(position: Position, piece: PieceId, paths: Sequence[Path]) -> Path:
    """The safest path, to a hex among friends and away from enemies."""
    if len(paths) == 1:
        return paths[0]
    who = position.pieces[piece]
    friends = position.units[who.side] & ~position.hex_bit(piece)
    enemies, baseline = position.units[1 - who.side], BASELINES[homeward(position, piece)]

    def cost(path: Path) -> float:
        total, end = _path_risk(position, piece, path), path[-1]
        if end == OFF:
            return total + 0.45
        total += 0.1 * (RING[end] & enemies).bit_count() - 0.04 * min((RING[end] & friends).bit_count(), 2)
        if who.is_leader:
            escort = position.unit_at.get(end)
            return total + 0.01 * len(path) + (0.2 if escort is None else -0.02 * position.blocks[escort])
        if who.type == "elephant":
            total += sum(0.1 if position.pieces[b].side == who.side else -0.1 for b in blockers(position, piece, end))
        return total + 0.05 * (baseline >> end & 1) - 0.08 * (end in position.leader_at) + 0.005 * len(path)

    return min(paths, key=cost)


def battles_back(position: Position, unit: PieceId, attacker: PieceId) -> bool:
    """Always, unless an elephant's rampage would cost more than the blow gains (BB-6)."""
    if position.pieces[attacker].type != "elephant":
        return True
    odds, side = roll_odds(position, "battle-back", unit, attacker), position.pieces[unit].side
    trampled = 0.0
    for hex_ in hexes_in(RING[position.at[attacker]]):
        if (piece := position.piece_at(hex_)) is not None:
            last = position.blocks[piece] == 1
            cost = block_worth(position, piece) / 3 + last * LAST_BLOCK * 11 / 36
            trampled += cost if position.pieces[piece].side == side else -cost
    return harm(position, odds) >= odds.retreat * trampled
