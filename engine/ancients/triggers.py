"""A scenario's events: their cues, and what then happens."""

from engine.ancients.arrivals import Placing, fits, pieces_of
from engine.ancients.board import GRID, OFF
from engine.ancients.deck import resize_hand
from engine.ancients.events import ChanceRolled, Happened, Left
from engine.ancients.pieces import PieceId
from engine.ancients.position import Position
from engine.ancients.selection import Rule, cards_in, select
from engine.ancients.steps import after_combat
from engine.ancients.victory import award, change_terrain, finish, on_banners
from engine.ancients.vocabulary.happenings import Cue, Trigger
from engine.game import Side
from engine.hexes import hexes_in


def cue(
    position: Position, kind: Cue, side: Side | None = None, piece: PieceId | None = None, card: str = ""
) -> list[Rule[Trigger]]:
    """Tell the scenario's events what has occurred, and give back those that happen.

    A piece that is lost or leaves gives its cue while it still stands in its hex.
    """
    if kind not in position.battle.cues:
        return []
    happening = []
    for index, rule in listening(position, kind, side, piece, card):
        if rule.clause.all_gone and not rule.who.ids <= {*position.gone, piece}:
            continue
        if _lucky(position, rule):
            position.cue_counts[index] = position.cue_counts.get(index, 0) + 1
            if position.cue_counts[index] >= rule.clause.count:
                _happen(position, rule, piece)
                happening.append(rule)
    return happening


def listening(
    position: Position, kind: Cue, side: Side | None, piece: PieceId | None, card: str
) -> list[tuple[int, Rule[Trigger]]]:
    found = []
    for index in position.battle.cues.get(kind, ()):
        rule = position.battle.triggers[index]
        event = rule.clause
        if (
            (rule.in_force(position) if piece is None else rule.applies(position, piece))
            and (event.repeat or position.cue_counts.get(index, 0) < event.count)
            and (side is None or rule.side in (None, side))
            and (not card or not event.card or card in cards_in(event.card))
        ):
            found.append((index, rule))
    return found


def listens(position: Position, kind: Cue) -> bool:
    """Whether any event could take this cue now, to spare the search for pieces that would give it."""
    return bool(listening(position, kind, None, None, ""))


def call_fault(position: Position, side: Side, card: str) -> str:
    """Why the side cannot now give up this card for reinforcements, or nothing if it can."""
    if "call" not in position.battle.cues:
        return "This battle has no reinforcements to call."
    if not (rules := listening(position, "call", side, None, card)):
        return "That card calls no reinforcements now. The briefing says which cards do, and from which turn."
    if len(position.hands[side]) < 2:
        return "You need another card to play after the call."
    if not all(fits(position, arrival) for _, rule in rules for arrival in rule.clause.arrive):
        return "Too few of the hexes where they arrive are vacant."
    return ""


def _lucky(position: Position, rule: Rule[Trigger]) -> bool:
    if (chance := rule.clause.chance) is None:
        return True
    faces = position.roll(chance.dice)
    counts = any(face in chance.shows for face in faces) if chance.shows else len(set(faces)) == 1
    position.events.append(ChanceRolled(rule.special, faces, counts))
    return counts


def _happen(position: Position, rule: Rule[Trigger], piece: PieceId | None) -> None:
    event, battle = rule.clause, position.battle
    position.events.append(Happened(rule.special))
    if rule.special not in position.happened:
        position.happened += (rule.special,)
    for side, change in sorted(event.hand_size.items()):
        resize_hand(position, battle.side_of(side), change)
    for side, banners in sorted(event.banners.items()):
        award(position, battle.side_of(side), banners, rule.special)
    for leaver in select(battle, event.withdraw).on_board(position) if event.withdraw else ():
        position.events.append(Left(leaver, position.at[leaver], "move"))
        position.retire(leaver)
    if event.remove_terrain or event.add_terrain:
        own = GRID.area if piece is None else position.hex_bit(piece)
        hexes = position.ground.area_of(event.at, rule.side or 0) if event.at else own
        change_terrain(position, hexes_in(hexes), event.remove_terrain, event.add_terrain)
    for arrival in event.arrive:
        away = (id_ for id_ in pieces_of(position, arrival) if position.at[id_] == OFF)
        position.reserves += tuple(id_ for id_ in away if id_ not in position.gone + position.reserves)
        after_combat(position, Placing(battle.side_of(arrival.side)))
    if event.winner:
        _end(position, event.winner, f"{rule.title} ends the battle.")


def _end(position: Position, winner: str, reason: str) -> None:
    bottom, top = position.banners
    if winner in position.battle.scenario.sides:
        finish(position, position.battle.side_of(winner), reason)
    elif winner == "draw" or bottom == top:
        finish(position, None, reason)
    else:
        on_banners(position, int(top > bottom), reason)
