"""The Heads, the score and the end of the game (W-30 to W-32)."""

from engine.game import BOTTOM, SIDES, TOP, Outcome, Score, Side
from engine.warfare.field import Head
from engine.warfare.position import Position


def claims(position: Position, head: Head) -> list[tuple[int, int]]:
    """Each side's army points on the summit, and those of its most valuable unit there."""
    units = [position.at[hex_] for hex_ in head.summit if hex_ in position.at]
    values = [[unit.value for unit in units if unit.side == side] for side in SIDES]
    return [(sum(own), max(own, default=0)) for own in values]


def holder(position: Position, head: Head) -> Side | None:
    """W-31. Nobody holds anything while the armies are hidden."""
    bottom, top = position.held[BOTTOM] & head.area, position.held[TOP] & head.area
    if not position.turn or not (bottom or top):
        return None
    if not (bottom and top):
        return BOTTOM if bottom else TOP
    bottom_claim, top_claim = claims(position, head)
    return None if bottom_claim == top_claim else int(top_claim > bottom_claim)


def holders(position: Position) -> list[Side | None]:
    heads = position.field.heads
    if not (position.held[BOTTOM] | position.held[TOP]) & position.field.summits:
        return [None] * len(heads)
    return [holder(position, head) for head in heads]


def losses(position: Position, side: Side) -> tuple[int, int]:
    """The stands that the side has lost, and their points."""
    if not position.turn:
        return 0, 0
    field, army = position.field, position.army(side)
    lost = [(unit.troop, unit.troop.stands - unit.stands) for unit in army if unit.figures < unit.troop.figures]
    if len(army) < len(field.armies[side]):
        lost += [(troop, troop.stands) for troop in field.armies[side] if troop.id not in position.units]
    stands = points = 0
    for troop, count in lost:
        stands, points = stands + count, points + count * troop.points
    return stands, points


def points(position: Position, side: Side, holders: list[Side | None]) -> int:
    """W-32, as if the game ended now."""
    total = losses(position, 1 - side)[1]
    for head, holder in zip(position.field.heads, holders, strict=True) if side in holders else ():
        total += head.points * (holder == side)
    return total


def score(position: Position, side: Side) -> Score:
    return Score(points(position, side, holders(position)), losses(position, side)[0])


def units_lost(position: Position, side: Side) -> int:
    """How many it has lost of the units that count toward breaking."""
    return len(position.field.backbones[side].difference(position.units)) if position.turn else 0


def to_break(position: Position) -> int:
    """The fewest units whose loss would break an army."""
    return min(position.field.break_points[side] - units_lost(position, side) for side in SIDES)


def broken(position: Position) -> tuple[Side, ...]:
    return tuple([side for side in SIDES if units_lost(position, side) >= position.field.break_points[side]])


def verdict(position: Position, scores: tuple[int, int], beaten: tuple[Side, ...]) -> Outcome | None:
    """The result, if the turn just played was the last."""
    battle = position.field.scenario
    if len(beaten) == 2:
        return Outcome(None, "Both armies broke.")
    if not beaten and position.turn < battle.turns:
        return None
    leader = None if scores[0] == scores[1] else int(scores[1] > scores[0])
    end = f"The army of {battle.side_name(beaten[0])} broke" if beaten else f"Turn {battle.turns} ended"
    if leader is None:
        return Outcome(None, f"{end}, with {scores[0]} points to each side.")
    lead = f"{scores[leader]} points to {scores[1 - leader]}"
    if leader in beaten:
        return Outcome(None, f"{end}, but led by {lead}.")
    return Outcome(leader, f"{end}, and {battle.side_name(leader)} led by {lead}.")
