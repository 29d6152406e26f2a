"""The panel in a player's own turn: the card, then moves, then battles."""

from engine.ancients import attacks
from engine.ancients.acting import pickable
from engine.ancients.actions import Call
from engine.ancients.board import OFF, RING, hex_name
from engine.ancients.cards import CARDS
from engine.ancients.language import piece_name, write
from engine.ancients.pieces import PieceId
from engine.ancients.position import Position
from engine.ancients.turns import ChooseCard
from engine.hexes import Hex
from engine.spelling import counted, listed
from renders.ancients import choices
from renders.ancients.odds import brief, one_line
from renders.ancients.panel.focus import Focus, joined
from renders.ancients.wording import DIE, dice, name, plain_name
from renders.paging import ROW, leaf_of, rows
from renders.presenter import Button, Panel
from renders.scene import Mark


def card_page(position: Position, focus: Focus) -> Panel:
    hand = list(dict.fromkeys(position.hands[position.turn.side]))
    if focus.page == "waste" and focus.subject in hand:
        title = CARDS[focus.subject].title
        buttons = [Button(f"Play {title} anyway", f"play {focus.subject}", style="danger"), Button("Back")]
        return Panel(f"**{title}** can order nobody now. Play it anyway, to draw another?", [buttons], shows_hand=True)
    buttons, text = [], "**Play a card.** The number is how many pieces it can order."
    for card in hand:
        if (promise := choices.promise(position, card)).orders:
            buttons.append(Button(f"{CARDS[card].title} · {promise.words}", f"play {card}", style="primary"))
            text += f"\n-# {CARDS[card].title} rolls for its orders at once, so it cannot be undone." * promise.rolls
        else:
            buttons.append(Button(f"{CARDS[card].title} · 0", focus=focus.open("waste", card)))
    for option in ChooseCard().options(position):
        if isinstance(option, Call):
            buttons.append(
                Button(f"Call for help with {CARDS[option.card].title}", f"call {option.card}", style="good")
            )
    shown, more = leaf_of(buttons, focus, 3 * ROW)
    return Panel(text, rows(shown, more), shows_hand=True)


def acting_page(position: Position, focus: Focus) -> Panel:
    turn, card = position.turn, position.card
    second = card.moves_twice and (focus.page == "again" or turn.step == "second-move")
    movers = choices.movers(position, again=second and turn.step != "second-move")
    unordered = [] if second else choices.unordered(position)
    if focus.page == "end" and not attacks.owing(position):
        return _end_page(position, focus)
    if focus.page == "ride" and attacks.advances(position)[1:]:
        return _ride_page(position, focus)
    chosen = focus.piece(choices.movers(position, again=card.moves_twice) + unordered) if focus.subject else None
    if focus.page == "unit" and chosen is not None:
        return _unit_page(position, chosen, focus)
    if card.rally_to and pickable(position):
        return _rally_page(position, focus)
    waiting = unordered + [piece for piece in movers if second or not focus.stays(position, piece)]
    if waiting and (second or turn.step == "move") and focus.page != "battle":
        return _move_page(position, choices.from_the_left(position, unordered + movers), focus)
    return _battle_page(position, focus)


def _heading(position: Position) -> str:
    turn, card = position.turn, position.card
    choosing = pickable(position) and not card.rally_to
    given = f"{len(turn.picks)} of {choices.most_orders(position)}" if choosing else str(len(turn.ordered))
    return f"**{card.title}** {dice(turn.faces)}".strip() + f" · {given} ordered"


def _piece_label(position: Position, piece: PieceId) -> str:
    who = position.pieces[piece]
    return plain_name(position, piece) if who.is_leader else f"{DIE[who.profile.symbol]} {plain_name(position, piece)}"


def _ordered_marks(position: Position) -> list[Mark]:
    return [Mark(position.at[piece], "ordered") for piece in position.turn.ordered if position.at[piece] != OFF]


def _end_button(position: Position, focus: Focus, *, unfinished: bool) -> list[Button]:
    if attacks.owing(position):
        return []
    return [Button("End turn", focus=focus.open("end")) if unfinished else Button("End turn", "end", style="good")]


def _is_idle(position: Position) -> bool:
    turn = position.turn
    could = turn.ordered or pickable(position)
    return bool(could) and not (turn.moved or turn.battled or (position.card.rally_to and turn.picks))


def _can_attack(position: Position, spare_orders: list[str]) -> bool:
    return bool(spare_orders) or any(attacks.targets(position, unit) for unit in position.turn.ordered)


def _end_page(position: Position, focus: Focus) -> Panel:
    if _is_idle(position):
        loss = "Nothing has moved or battled, so the card would be wasted."
    else:
        loss = f"You could still {'attack' if _can_attack(position, choices.spare_orders(position)) else 'move'}."
    text = f"{_heading(position)}\n{loss} End the turn?"
    return Panel(text, [[Button("End turn", "end", style="danger"), Button("Back", focus=focus.open())]])


def _rally_page(position: Position, focus: Focus) -> Panel:
    units = choices.from_the_left(position, pickable(position))
    buttons = [Button(f"+1 {_piece_label(position, unit)}", f"pick {piece_name(position, unit)}") for unit in units]
    shown, more = leaf_of(buttons, focus, 3 * ROW)
    text = f"{_heading(position)}\nTap a unit to give it a block back. Each that you rally is ordered."
    marks = [Mark(position.at[unit], "option") for unit in units]
    return Panel(text, rows(shown, [*more, Button("Rally no more", "rally")]), marks + _ordered_marks(position))


def _move_page(position: Position, pieces: list[PieceId], focus: Focus) -> Panel:
    ordered = position.turn.ordered
    buttons = [_piece_button(position, piece, focus) for piece in pieces]
    together = _together(position, focus)
    shown, more = leaf_of(buttons, focus, (2 if together else 3) * ROW)
    spare = choices.spare_orders(position) if position.turn.step == "move" else []
    onward = [Button("To battle ⚔", joined(spare), focus.open("battle"), "danger")] * _can_attack(position, spare)
    last = more + onward + _end_button(position, focus, unfinished=True)
    text = f"{_heading(position)}\n-# {position.card.text}\nTap a piece to move it, or to order it where it stands."
    marks = [Mark(position.at[piece], "option") for piece in pieces if piece not in ordered]
    return Panel(text, rows(together, shown, last), marks + _ordered_marks(position))


def _piece_button(position: Position, piece: PieceId, focus: Focus) -> Button:
    label = _piece_label(position, piece)
    if piece in position.turn.ordered:
        return Button(label, focus=focus.open("unit", piece), style="primary")
    if choices.could_reach(position, piece):
        return Button(label, focus=focus.open("unit", piece))
    return Button(label, joined(choices.pick(position, piece)), focus.open())  # It can only stay.


def _together(position: Position, focus: Focus) -> list[Button]:
    """Buttons that order a whole linked group, and then march it."""
    buttons = []
    for group in choices.groups(position)[:3]:
        line = choices.from_the_left(position, group)
        label = f"Order {hex_name(position.at[line[0]])}–{hex_name(position.at[line[-1]])} · {len(group)}"
        buttons.append(Button(label, joined(f"pick {piece_name(position, piece)}" for piece in group), style="good"))
    enemies = position.units[1 - position.turn.side]
    free = [p for p in choices.movers(position) if not focus.stays(position, p) and not RING[position.at[p]] & enemies]
    for way in ("left", "right") if position.card.linked and free[1:] else ():
        if orders := choices.march(position, free, left=way == "left"):
            example = "→".join(orders[0].split()[1:])
            label = f"{len(orders)} forward {way} ({example}…)"
            buttons.append(Button(label, joined(orders), focus.open(), "good"))
    return buttons


def _unit_page(position: Position, piece: PieceId, focus: Focus) -> Panel:
    ends, pick = choices.destinations(position, piece), choices.pick(position, piece)
    shown, more = leaf_of(ends, focus, 3 * ROW)
    mire, turn = position.ground.mire, position.turn
    # A first move is followed by the other first moves; any other by the second moves.
    after = focus.open("again" if position.card.moves_twice and piece in turn.spent else "")

    def button(to: Hex) -> Button:
        orders = joined([*pick, f"move {piece_name(position, piece)} {hex_name(to)}"])
        risky = to == OFF or mire >> to & 1
        return Button(choices.destination_label(position, piece, to), orders, after, "danger" if risky else "plain")

    buttons = [button(to) for to in sorted(shown, key=lambda to: choices.as_seen(turn.side, to))]
    stay = Button("Stay", joined(pick), focus.with_staying(position, piece).open(), "primary")
    text = f"{_heading(position)}\nWhere to, **{name(position, piece)}**?"
    text += " ⚔ is beside an enemy." * any("⚔" in each.label for each in buttons)
    if any(to != OFF and mire >> to & 1 for to in shown):
        text += "\nEntering a marsh rolls a die: it cannot be undone, and no more pieces can be ordered after it."
    marks = [Mark(to, "option") for to in ends if to != OFF] + [Mark(position.at[piece], "selected")]
    return Panel(text, rows(buttons, [stay, *more, Button("Back", focus=focus.open())]), marks)


def _battle_page(position: Position, focus: Focus) -> Panel:
    turn, focus = position.turn, focus._replace(page="battle", subject="")
    advance = _advance_buttons(position, focus)
    battles = choices.battles(position, turn.ordered)
    shown, more = leaf_of(battles, focus, 6)
    lines, buttons = [_heading(position)], []
    for unit, target, odds in shown:
        origin, at = hex_name(position.at[unit]), hex_name(position.at[target])
        sign = "🏹" if odds.attack.roll.kind == "fire" else "⚔"
        buttons.append(Button(f"{origin} {sign} {at} · {brief(odds.attack)}", f"attack {origin} {at}", style="danger"))
        lines.append(f"**{origin} {sign} {name(position, target)}**: {one_line(odds)}")
    if owing := attacks.owing(position):
        lines.append(f"{listed(hex_name(position.at[unit]) for unit in owing[:6])} charged, and must attack.")
    if advance:
        lines.append("You may advance. Any other order gives that up.")
    elif not battles:
        lines.append("There is nothing left to attack." if turn.battled else "No ordered unit can attack.")
    if position.card.moves_twice and turn.step != "second-move" and choices.movers(position, again=True):
        more.append(Button("Move again", focus=focus.open("again"), style="primary"))
    if turn.step == "move" and (choices.movers(position) or choices.unordered(position)):
        more.append(Button("Back to moves"))
    last = more + _end_button(position, focus, unfinished=bool(battles) or _is_idle(position))
    marks = [Mark(position.at[battle.target], "target") for battle in battles] + _ordered_marks(position)
    return Panel("\n".join(lines), [*rows(advance), *rows(buttons, width=3), *rows(last)], marks)


def _advance_buttons(position: Position, focus: Focus) -> list[Button]:
    if not (options := attacks.advances(position)) or position.turn.momentum is None:
        return []
    unit, to, _ = position.turn.momentum
    buttons = [Button(f"Advance {hex_name(position.at[unit])}→{hex_name(to)}", "advance", style="primary")]
    further = counted(len(options) - 1, "hex", "hexes")
    return buttons + [Button(f"Advance and ride on · {further}", focus=focus.open("ride"))] * bool(options[1:])


def _ride_page(position: Position, focus: Focus) -> Panel:
    assert position.turn.momentum is not None
    unit, to, _ = position.turn.momentum
    extras = [(option, option.extra) for option in attacks.advances(position) if option.extra is not None]
    buttons = [
        Button(
            f"Back to {hex_name(at)}" if at == position.at[unit] else choices.destination_label(position, unit, at),
            write(position, option),
        )
        for option, at in extras
    ]
    text = f"**{name(position, unit)}** advance to {hex_name(to)}, and then one hex more. Which?"
    return Panel(text, rows(buttons, [Button("Back", focus=focus.open())]), [Mark(at, "option") for _, at in extras])
