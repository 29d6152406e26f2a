"""The panel when the referee asks something: a defender's choices, and where to place a piece."""

from engine.ancients.actions import FIRST_STRIKE, Evade, Ignore, Retreat
from engine.ancients.arrivals import Placing, room
from engine.ancients.board import OFF, hex_name
from engine.ancients.combat import BattleBack, Defend, Flags
from engine.ancients.falling_back import FallBack
from engine.ancients.language import write
from engine.ancients.odds import melee_forecast, roll_odds
from engine.ancients.paths import Path, ends_back, hazards, hexes_per_flag
from engine.ancients.position import Position
from engine.hexes import hexes_in
from engine.spelling import counted, listed
from renders.ancients import choices
from renders.ancients.odds import in_full
from renders.ancients.panel.focus import Focus
from renders.ancients.wording import name
from renders.markdown import escape
from renders.paging import ROW, leaf_of, rows
from renders.presenter import Button, Panel
from renders.scene import Mark


def defend_page(position: Position, question: Defend) -> Panel:
    attacker, unit, options = question.attacker, question.unit, question.options(position)
    attack, back, evade = melee_forecast(position, attacker, unit)
    lines = [f"**{name(position, attacker)}** attack your **{name(position, unit)}**."]
    lines.append(f"**Stand:** they roll {in_full(attack)}")
    buttons = [Button("Stand", "stand", style="primary")]
    if back:
        lines.append(f"-# If you hold the hex, you battle back: {in_full(back)}")
    if evade and Evade() in options:
        lines.append(f"**Evade:** they roll {in_full(evade)}, and you fall back with no battle back")
        buttons.append(Button("Evade", "evade", style="primary"))
    if back and FIRST_STRIKE in options:
        lines.append("**First Strike:** you make that roll before theirs, and the card is spent")
        buttons.append(Button("First Strike", "first-strike", style="danger"))
    return Panel(
        "\n".join(lines), [buttons], [Mark(position.at[attacker], "target"), Mark(position.at[unit], "selected")]
    )


def flags_page(position: Position, question: Flags, focus: Focus) -> Panel:
    unit, reasons = question.unit, question.allowance(position)
    buttons = []
    for option in question.options(position):
        assert isinstance(option, Ignore)
        owed = (question.flags - option.flags) * hexes_per_flag(position, question.roller, unit)
        *_, short = ends_back(position, unit, owed)
        result = f"retreat {counted(owed, 'hex', 'hexes')}" if owed else "hold the hex"
        label = f"Ignore {option.flags}: {result}" + (f", {short} blocked" if short else "")
        buttons.append(Button(label, write(position, option), style="danger" if short else "primary"))
    why = escape(listed(dict.fromkeys(reasons))[:300])
    text = f"**{name(position, unit)}** took {counted(question.flags, 'flag')}, and may ignore {len(reasons)} ({why})."
    shown, more = leaf_of(buttons, focus, 3 * ROW)
    return Panel(
        f"{text}\nEach hex of a retreat that is blocked costs a block.",
        rows(shown, more),
        [Mark(position.at[unit], "selected")],
    )


def fall_back_page(position: Position, question: FallBack, focus: Focus) -> Panel:
    piece, risky = question.piece, hazards(position, question.piece)
    paths = [option.path for option in question.options(position) if isinstance(option, Retreat)]

    def button(path: Path) -> Button:
        dangers = [hex_name(at) for at in path if at != OFF and risky >> at & 1]
        label = choices.destination_label(position, piece, path[-1])
        label += f" (rolls at {' '.join(dangers[:4])})" if dangers else ""
        return Button(label[:80], write(position, Retreat(path)), style="danger" if dangers else "plain")

    shown, more = leaf_of([button(path) for path in paths], focus, 3 * ROW)
    text = f"**{name(position, piece)}** must {'flee' if question.kind == 'flight' else question.kind}. Where to?"
    marks = [Mark(path[-1], "option") for path in paths if path[-1] != OFF] + [Mark(position.at[piece], "selected")]
    return Panel(text, rows(shown, more), marks)


def battle_back_page(position: Position, question: BattleBack) -> Panel:
    attacker, unit = question.attacker, question.unit
    odds = roll_odds(position, "battle-back", unit, attacker)
    text = f"**{name(position, unit)}** may battle back at **{name(position, attacker)}**: {in_full(odds)}"
    if position.pieces[attacker].type == "elephant":
        text += "\nA flag on the elephants sets off a rampage against everyone beside them."
    buttons = [Button("Battle back", "battle-back", style="primary"), Button("Hold", "hold")]
    return Panel(text, [buttons], [Mark(position.at[attacker], "target"), Mark(position.at[unit], "selected")])


def placing_page(position: Position, question: Placing, focus: Focus) -> Panel:
    waiting = question.waiting(position)
    piece = chosen if (chosen := focus.piece(waiting)) is not None else waiting[0]
    who, hexes = position.pieces[piece], list(hexes_in(room(position, piece)))
    buttons = [
        Button(choices.destination_label(position, piece, at), f"place {who.type} {hex_name(at)}") for at in hexes
    ]
    shown, more = leaf_of(buttons, focus, 3 * ROW)
    after = waiting[waiting.index(piece) + 1 :] + waiting[: waiting.index(piece)]
    others = [Button(f"{position.pieces[p].title} first", focus=focus.open("place", p), style="primary") for p in after]
    left = sum(position.pieces[other].side == who.side for other in position.reserves)
    text = f"Place **{escape(who.title)}**. You have {counted(left, 'piece')} to place."
    return Panel(text, rows(shown, (more + others)[:ROW]), [Mark(at, "option") for at in hexes])
