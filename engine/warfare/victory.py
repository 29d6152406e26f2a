"""The Heads, the score and the end of the game (W-30 to W-32)."""

from engine.game import SIDES, Outcome, Score, Side
from engine.warfare.field import Field, Head
from engine.warfare.position import Position


def claims(position: Position, head: Head) -> list[tuple[int, int]]:
    """Each side's army points on the summit, and those of its most valuable unit there."""
    units = [position.at[hex_] for hex_ in head.summit if hex_ in position.at]
    values = [[unit.value for unit in units if unit.side == side] for side in SIDES]
    return [(sum(own), max(own, default=0)) for own in values]


def holder(position: Position, head: Head) -> Side | None:
    """W-31. Nobody holds anything while the armies are hidden."""
    bottom, top = claims(position, head)
    return None if bottom == top or not position.turn else int(top > bottom)


def holders(position: Position) -> list[Side | None]:
    return [holder(position, head) for head in position.field.heads]


def losses(position: Position, side: Side) -> tuple[int, int]:
    """The stands that the side has lost, and their points."""
    stands = points = 0
    for troop in position.field.troops if position.turn else ():
        if troop.side == side:
            unit = position.units.get(troop.id)
            lost = troop.stands - (unit.stands if unit else 0)
            stands, points = stands + lost, points + lost * troop.points
    return stands, points


def score(position: Position, side: Side) -> Score:
    """W-32, as if the game ended now."""
    heads = sum(head.points for head in position.field.heads if holder(position, head) == side)
    return Score(heads + losses(position, 1 - side)[1], losses(position, side)[0])


def _backbone(field: Field, side: Side) -> list[int]:
    """The units whose loss counts: the formed ones, or all in an army that has none."""
    troops = [troop for troop in field.troops if troop.side == side]
    return [troop.id for troop in troops if troop.formed] or [troop.id for troop in troops]


def break_point(field: Field, side: Side) -> int:
    """How many formed units the army breaks on losing (W-30)."""
    return -(-len(_backbone(field, side)) * field.numbers.break_percent // 100)


def units_lost(position: Position, side: Side) -> int:
    """How many of them it has lost."""
    return sum(id_ not in position.units for id_ in _backbone(position.field, side)) if position.turn else 0


def broken(position: Position) -> tuple[Side, ...]:
    return tuple(side for side in SIDES if units_lost(position, side) >= break_point(position.field, side))


def verdict(position: Position) -> Outcome | None:
    """The result, if the turn just played was the last."""
    battle, beaten = position.field.battle, broken(position)
    if len(beaten) == 2:
        return Outcome(None, "Both armies broke.")
    if not beaten and position.turn < battle.turns:
        return None
    points = [score(position, side).points for side in SIDES]
    leader = None if points[0] == points[1] else int(points[1] > points[0])
    end = f"The army of {battle.side_name(beaten[0])} broke" if beaten else f"Turn {battle.turns} ended"
    if leader is None:
        return Outcome(None, f"{end}, with {points[0]} points to each side.")
    lead = f"{points[leader]} points to {points[1 - leader]}"
    if leader in beaten:
        return Outcome(None, f"{end}, but led by {lead}.")
    return Outcome(leader, f"{end}, and {battle.side_name(leader)} led by {lead}.")
