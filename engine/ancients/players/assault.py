"""Who attacks whom, once the moves are made."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine.ancients import attacks
from engine.ancients.actions import Attack
from engine.ancients.board import OFF, RING, within
from engine.ancients.pieces import PieceId
from engine.ancients.players.sandtable import Mode, SandTable, Siege, Thrust
from engine.ancients.players.style import Style
from engine.ancients.position import Position
from engine.ancients.sight import in_sight
from engine.hexes import Hex, hexes_in

SECOND_TARGET = 0.5
"""The share that counts of an attack that a unit could turn to, if its target has gone."""


class Task(NamedTuple):
    """What an ordered piece does: where it ends its move, and how it may then fight."""

    piece: PieceId
    to: Hex
    attacks: bool = False
    fires: Mode | None = None
    dice: int = 0
    """Added by the card."""
    shots: int = 1
    charges: bool = False
    """Whether it has to attack."""


class Assault(NamedTuple):
    gain: float
    sieges: dict[Hex, Siege]
    thrusts: list[Thrust]


def standing_task(position: Position, piece: PieceId) -> Task:
    """What is left to a piece that moves no further in this turn."""
    turn, card, at = position.turn, position.card, position.at[piece]
    if (
        position.pieces[piece].is_leader
        or turn.step == "second-move"
        or (piece in turn.battled and piece != turn.again)
    ):
        return Task(piece, at)
    again = piece == turn.again
    fires = card.shots > again and piece not in turn.no_fire and position.profile(piece).range
    return Task(
        piece,
        at,
        card.attacks and piece not in turn.no_attack,
        ("moving-fire" if piece in turn.moved else "fire") if fires else None,
        card.bonus_combat_dice if again else card.attack_dice,
        1 if again else max(card.shots, 1),
        piece in turn.charging and not again,
    )


def thrusts_of(table: SandTable, task: Task) -> list[Thrust]:
    """The attacks open to a unit that stands where its task takes it."""
    position, unit, at = table.position, task.piece, task.to
    if at == OFF:
        return []
    enemy = 1 - position.pieces[unit].side
    enemies, found = position.units[enemy] | position.leaders[enemy], []
    if task.attacks and (near := RING[at] & enemies):
        stance = table.stance(unit)
        found += [table.thrust(unit, stance, at, target, "attack", task.dice) for target in hexes_in(near)]
    if task.fires and not RING[at] & position.units[enemy]:
        for target in hexes_in(within(at, position.profile(unit).range) & enemies & ~RING[at]):
            if in_sight(position, at, target):
                found.append(table.thrust(unit, table.stance(unit), at, target, task.fires, task.dice))
    return found


def assault(table: SandTable, fighters: Iterable[tuple[Task, Sequence[Thrust]]]) -> Assault:
    """Each unit in turn makes the attack that adds most to those before it, if any adds anything."""
    total, made = 0.0, list[Thrust]()
    sieges: dict[Hex, Siege] = {}
    for task, thrusts in fighters:
        for _ in range(task.shots):
            tries: list[tuple[float, int, Thrust, Siege, Siege]] = []
            for thrust in thrusts:
                siege = sieges.get(thrust.target) or table.unharmed(thrust.target)
                if (after := table.press(siege, thrust)) is not siege:
                    tries.append((after.gain - siege.gain + table.style.zeal, -len(tries), thrust, siege, after))
            tries.sort(reverse=True)
            if tries and (tries[0][0] > 0 or task.charges):
                gain, _, thrust, siege, sieges[tries[0][2].target] = tries[0]
                if len(tries) > 1 and thrust.target in (earlier.target for earlier in made):
                    gain += SECOND_TARGET * max(tries[1][0], 0) * (1 - sum(chance for _, chance in siege.stays))
                total += gain
                made.append(thrust)
    return Assault(total, sieges, made)


def strongest_first(table: SandTable, tasks: Iterable[Task]) -> list[tuple[Task, Sequence[Thrust]]]:
    """Those who have an attack, with their attacks. The best goes first, and may spare the rest a battle back."""
    fighters = [(task, thrusts) for task in tasks if (thrusts := thrusts_of(table, task))]
    return sorted(fighters, key=lambda fighter: -best_alone(table, fighter[1]))


def best_alone(table: SandTable, thrusts: Sequence[Thrust]) -> float:
    return max([table.press(table.unharmed(thrust.target), thrust).gain for thrust in thrusts])


def next_attack(position: Position, style: Style) -> Attack | None:
    """The legal attack to make now, if any is worth making or is owed."""
    targets = {unit: attacks.targets(position, unit) for unit in position.turn.ordered}
    if not any(targets.values()):
        return None
    table, fighters = SandTable(position, style), []
    for task, thrusts in strongest_first(table, (standing_task(position, unit) for unit in targets if targets[unit])):
        if legal := [thrust for thrust in thrusts if position.piece_at(thrust.target) in targets[task.piece]]:
            fighters.append((task, legal))
    openers: list[tuple[bool, float, int, Thrust]] = []
    for task, thrusts in fighters:
        rest = [fighter for fighter in fighters if fighter[0] != task] if style.cards else []
        for thrust in thrusts:
            plan = assault(table, [(task, [thrust]), *rest])
            if plan.thrusts[:1] == [thrust]:
                # A bonus combat or a second shot is lost unless it comes next.
                openers.append((task.piece == position.turn.again, plan.gain, -len(openers), thrust))
    if openers:
        thrust = max(openers)[-1]
        return next(Attack(thrust.unit, t) for t in targets[thrust.unit] if position.at[t] == thrust.target)
    return next((Attack(unit, targets[unit][0]) for unit in attacks.owing(position)), None)
