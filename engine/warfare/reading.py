"""The orders language: from what a player types to a checked action."""

from collections.abc import Callable
from typing import cast

from engine.game import Refusal, Side
from engine.hexes import Hex
from engine.spelling import did_you_mean, listed, quoted
from engine.warfare import command
from engine.warfare.combat import is_flanked
from engine.warfare.orders import (
    Action,
    Aim,
    Cancel,
    Fill,
    Kind,
    Order,
    Place,
    Ride,
    Seal,
    Sheet,
    Unseal,
    Wish,
)
from engine.warfare.phrase import Phrase
from engine.warfare.position import Position, Unit
from engine.warfare.purse import fitted, is_overspent, too_dear
from engine.warfare.words import words_of

MAX_LENGTH = 4000
MAX_VIA = 6

USAGE = {
    "advance": "advance UNIT HEX-OR-ENEMY [via HEX...] [face CLOCK] [stay] [through]",
    "charge": "charge UNIT ENEMY [via HEX...] [stay] [through]",
    "march": "march UNIT HEX [via HEX...] [face CLOCK] [through]",
    "relieve": "relieve UNIT FRIEND [stay]",
    "deploy": "deploy UNIT [line|column] [HEX] [face CLOCK]",
    "retreat": "retreat UNIT [HEX] [face CLOCK]",
    "defend": "defend UNIT",
    "recover": "recover UNIT",
    "hold": "hold UNIT",
    "move": "move UNIT [VIA...] HEX",
    "attack": "attack UNIT ENEMY",
    "shoot": "shoot UNIT ENEMY",
    "ride": "ride GENERAL UNIT",
    "initiative": "initiative first|second",
    "cancel": "cancel UNIT|all",
    "suggest": "suggest",
    "fill": "fill ORDER / ORDER...",
    "place": "place UNIT [HEX] [line|column] [face CLOCK]",
    "seal": "seal",
    "unseal": "unseal",
}
SYNONYMS = {
    "end": "seal",
    "done": "seal",
    "stand": "hold",
    "halt": "hold",
    "form": "deploy",
    "face": "deploy",
    "turn": "deploy",
    "fire": "shoot",
    "rally": "recover",
    "withdraw": "retreat",
    "join": "ride",
    "clear": "cancel",
}
FOR_A_UNIT = (*command.KINDS, "move", "attack")
ON_TURN_0 = ("place", "move", "deploy", "ride", "initiative", "suggest", "fill", "seal")


def read(position: Position, sheet: Sheet, side: Side, text: str, suggest: Callable[[], Fill]) -> Action:
    """:raises Refusal: when the order is unreadable or illegal."""
    if len(text) > MAX_LENGTH:
        raise Refusal(f"An order may be at most {MAX_LENGTH} characters long.")
    verb, phrase = _begin(position, side, text)
    if sheet.sealed != (verb == "unseal"):
        raise Refusal(
            "Your orders are sealed. To change them before the other side seals, write: unseal"
            if sheet.sealed
            else "Your orders are not sealed."
        )
    if not position.turn and verb not in (*ON_TURN_0, "unseal"):
        raise Refusal(f"The armies are still deploying (W-9). Write: {USAGE['place']}, or seal")
    if verb == "fill":
        return _fill(position, sheet, side, text)
    action = suggest() if verb == "suggest" else _action(verb, phrase, sheet)
    phrase.finish()
    if isinstance(action, Order) and (reason := command.fault(position, action) or too_dear(position, sheet, action)):
        raise Refusal(reason)
    return action


def _begin(position: Position, side: Side, text: str) -> tuple[str, Phrase]:
    """The verb, which may also follow the unit, and the other words."""
    words = words_of(text)
    for place, word in enumerate(words):
        starts = [verb for verb in USAGE if verb.startswith(word)] if not place and len(word) > 2 else []
        verb = word if word in USAGE else SYNONYMS.get(word, starts[0] if len(starts) == 1 else "")
        if verb and (not place or word != "face" or len(words) == place + 2):
            return verb, Phrase(position, side, words[:place] + words[place + 1 :], USAGE[verb])
    first = words[0] if words else text.strip()
    hint = did_you_mean(first, USAGE) or f" The orders are {listed(USAGE)}."
    raise Refusal(f"{quoted(first)} is not an order.{hint}")


def _action(verb: str, phrase: Phrase, sheet: Sheet) -> Action:
    position = phrase.position
    if verb in ("seal", "unseal"):
        phrase.take("orders", "turn")
        return Seal() if verb == "seal" else Unseal()
    if verb == "initiative":
        if not (wish := phrase.take("first", "second")):
            raise phrase.refusal("Say whether to move first or second on winning the initiative.")
        return Wish(wish == "first")
    if verb == "cancel":
        return Cancel(None if phrase.take("all") else phrase.unit(phrase.side).id)
    if verb == "ride" or (verb in ("place", "move") and phrase.take("leader")):
        return _ride(phrase, sheet)
    if verb == "place" and position.turn:
        raise Refusal(f"The armies are deployed already. Write: {USAGE['move']}")
    unit = phrase.unit(phrase.side)
    if not position.turn:
        return _place(phrase, unit)
    if verb == "shoot":
        return _aim(phrase, unit, phrase.unit(1 - phrase.side))
    order = _order(verb, phrase, unit)
    if verb == "attack" and order.target is not None and _would_rather_shoot(position, unit, order):
        return _aim(phrase, unit, position.units[order.target])
    return order


def _would_rather_shoot(position: Position, unit: Unit, order: Order) -> bool:
    """Skirmishers told to attack formed troops shoot at them. To close, they must be told to charge."""
    target = position.units[cast(int, order.target)]
    if target.side == unit.side or unit.foes or unit.troop.formed or not unit.troop.range:
        return False
    return target.troop.formed or bool(command.fault(position, order))


def _fill(position: Position, sheet: Sheet, side: Side, text: str) -> Fill:
    first, *others = text.split("/")
    parts = [" ".join(words_of(first)[1:]), *others]
    orders, trial = [], sheet.copy()
    for part in filter(str.strip, parts):
        verb, phrase = _begin(position, side, part)
        if verb not in FOR_A_UNIT or not position.turn:
            raise Refusal(f"Only orders to units can be filled in, from turn 1. Write: {USAGE['fill']}")
        order = _order(verb, phrase, phrase.unit(side))
        phrase.finish()
        if order.unit in trial.own:
            raise Refusal(f"{position.label(position.units[order.unit])} has its order already.")
        if reason := command.fault(position, order):
            raise Refusal(reason)
        trial.own[order.unit] = order
        orders.append(order)
    paid = fitted(position, sheet, side, orders)
    if unpaid := [order for order in orders if order not in paid]:
        raise Refusal(too_dear(position, trial, unpaid[0]))
    return Fill(tuple(orders))


def _details(phrase: Phrase, unit: Unit, named_side: Side) -> tuple[Order, bool]:
    """All that follows the unit, in any order; and whether the last hex is meant only as ground."""
    order, ground = Order(unit.id, "hold"), False
    hexes: list[Hex] = []
    via: list[Hex] = []
    while phrase.more():
        if flag := phrase.take("stay", "through"):
            order = order._replace(stay=True) if flag == "stay" else order._replace(through=True)
        elif formation := phrase.take("line", "column"):
            order = order._replace(column=formation == "column")
        elif facing := phrase.facing():
            order = order._replace(facing=facing)
        elif phrase.take("toward", "towards"):
            ground = True
        elif phrase.take("via"):
            via.append(phrase.place(named_side))
            while (hex_ := phrase.hex()) is not None:
                via.append(hex_)
        else:
            hexes.append(phrase.place(named_side))
    route = (*hexes[:-1], *via, *hexes[-1:])
    if len(route) > MAX_VIA + 1:
        raise Refusal(f"An order may name at most {MAX_VIA} hexes on the way.")
    return order._replace(to=route[-1] if route else None, via=route[:-1]), ground


def _order(verb: str, phrase: Phrase, unit: Unit) -> Order:
    position = phrase.position
    if verb in ("defend", "recover", "hold"):
        return Order(unit.id, cast(Kind, verb))
    order, ground = _details(phrase, unit, unit.side if verb == "relieve" else 1 - unit.side)
    if verb == "deploy":
        return _deploy(phrase, unit, order._replace(kind="deploy"))
    if order.column is not None:
        raise Refusal(f"Changing formation is an order of its own (W-13). Write: {USAGE['deploy']}")
    if order.to is None:
        if verb != "retreat":
            raise phrase.refusal(f"{position.label(unit)} needs somewhere to go.")
        return order._replace(kind="retreat")
    other = None if ground else position.at.get(order.to)
    if verb in ("charge", "attack", "relieve"):
        if other is None:
            raise phrase.refusal(f"There is no unit in {position.field.names[order.to]} to {verb}.")
        return order._replace(kind="relieve" if verb == "relieve" else "charge", to=None, target=other.id)
    if verb in ("advance", "move") and other and not unit.foes:
        if other.side != unit.side:
            return order._replace(kind="advance", to=None, target=other.id)
        if other.foes and other.troop.roman_order and unit.troop.roman_order:
            return order._replace(kind="relieve", to=None, target=other.id)
    if verb == "move":
        marching = not command.fault(position, Order(unit.id, "march"))
        verb = "retreat" if unit.foes else "march" if marching else "advance"
    return order._replace(kind=cast(Kind, verb))


def _deploy(phrase: Phrase, unit: Unit, order: Order) -> Order:
    position = phrase.position
    if order.via or order.stay or order.through:
        raise phrase.refusal(f"{position.label(unit)} may step one hex as it deploys (W-13).")
    if order.column is None and order.facing is None and unit.troop.formed:
        if is_flanked(position, unit):
            foes = [position.units[foe].at for foe in unit.foes]
            attacker = next(at for at in foes if position.aspect(unit, at) != "front")
            order = order._replace(facing=position.field.facing_toward[unit.side][attacker - unit.at])
        if unit.column:
            order = order._replace(column=False)
        if order == Order(unit.id, "deploy"):
            raise phrase.refusal(f"{position.label(unit)} is in line already. Name a formation or a facing.")
    return order


def _aim(phrase: Phrase, unit: Unit, target: Unit) -> Aim:
    if not unit.troop.range:
        raise Refusal(f"{phrase.position.label(unit)} has no missiles (W-22). It can advance or charge.")
    return Aim(unit.id, target.id)


def _ride(phrase: Phrase, sheet: Sheet) -> Ride:
    position = phrase.position
    general, unit = phrase.general(), phrase.unit(phrase.side)
    name, near = position.field.generals[general].name, command.mounts(position, general)
    if unit not in near:
        hexes = listed([position.field.names[other.at] for other in near], "or")
        raise Refusal(f"{position.label(unit)} is too far for {name} to join (W-12). He can reach {hexes}.")
    trial = sheet.copy()
    trial.rides[general] = unit.id
    if is_overspent(position, trial, phrase.side):
        raise Refusal(
            f"With {name} beside {position.label(unit)}, the orders already written would cost too much "
            "(W-12). Cancel one first."
        )
    return Ride(general, unit.id)


def _place(phrase: Phrase, unit: Unit) -> Place:
    position, troop = phrase.position, unit.troop
    order, _ = _details(phrase, unit, unit.side)
    if order.via or order.stay or order.through or order == Order(unit.id, "hold"):
        raise Refusal(f"Say where or how {position.label(unit)} is to stand. Write: {USAGE['place']}")
    at = unit.at if order.to is None else order.to
    column = unit.column if order.column is None else order.column
    if not troop.zone >> at & 1:
        zone = listed(position.field.grid.runs(troop.zone), "or")
        raise Refusal(f"{position.label(unit)} must deploy in its zone (W-10): {zone}.")
    if column and not troop.formed:
        raise Refusal(f"{position.label(unit)} are skirmishers, who form no column (W-7).")
    if troop.starts_in_column and not column:
        raise Refusal(f"{position.label(unit)} must start in column (W-10). It can deploy from turn 1.")
    return Place(unit.id, at, order.facing or unit.facing, column)
