"""The panel of standing orders, in plain words."""

from engine.ancients.doctrine import AS_THE_ARMY, TOPICS, own_choice
from engine.ancients.language import piece_name
from engine.ancients.pieces import PieceId
from engine.ancients.position import Position
from engine.game import Side
from engine.spelling import listed
from renders.ancients.choices import from_the_left
from renders.ancients.panel.focus import Focus
from renders.ancients.wording import name, plain_name
from renders.paging import ROW, leaf_of, rows
from renders.presenter import Button, Panel

QUESTIONS = {
    "evade": "Evade",
    "flags": "Flags",
    "retreat": "Retreat path",
    "battle-back": "Battle back",
    "first-strike": "First Strike",
}
CHOICES = {
    "auto": "the referee judges",
    "ask": "ask me",
    "always": "always",
    "never": "never",
    "hold": "ignore all that I may",
    "yield": "ignore none",
    "next": "at the next chance",
    AS_THE_ARMY: "as the army does",
}
MEANINGS = {
    "evade": "Evading troops are hit only by their own symbol and fall back two hexes, but do not battle back.",
    "flags": "A leader, two neighbours or good ground each let a unit ignore a flag and keep its hex.",
    "retreat": "The referee picks the safest path, toward friends and away from enemies.",
    "battle-back": "Battling back can only hurt you against elephants, who may rampage.",
    "first-strike": "With *ask me*, every close combat waits for you, card or no card, so that no pause gives it away.",
}
FIRST_STRIKE = {
    "auto": "The referee will play it for you when the odds make it worth the card.",
    "ask": "You will be asked at each close combat.",
    "next": "It will be played at the next chance.",
    "never": "Your doctrine keeps it in your hand.",
}


def first_strike_notice(position: Position, side: Side) -> str:
    if "first-strike" not in position.hands[side]:
        return ""
    use = FIRST_STRIKE[own_choice(position, side, "first-strike")]
    return f"You hold **First Strike**. {use} Change that under Doctrine."


def doctrine_page(position: Position, side: Side, focus: Focus) -> Panel:
    if focus.page == "doctrine-units":
        return _units_page(position, side, focus)
    unit, topic = focus.piece(position.on_board(side)), focus.page.removeprefix("doctrine-")
    whose = "your army" if unit is None else name(position, unit)
    subject, named = ("", "") if unit is None else (unit, f" {piece_name(position, unit)}")
    overview = focus.open("doctrine", subject)
    if topic in TOPICS:
        now = own_choice(position, side, topic, unit)
        buttons = [
            Button(
                CHOICES[each].capitalize(),
                f"doctrine {topic} {each}{named}",
                overview,
                "good" if each == now else "plain",
            )
            for each in TOPICS[topic] + (() if unit is None else (AS_THE_ARMY,))
        ]
        return Panel(
            f"**{QUESTIONS[topic]}**, for {whose}\n{MEANINGS[topic]}", [buttons, [Button("Back", focus=overview)]]
        )
    topics = ["retreat"] if unit is not None and position.pieces[unit].is_leader else list(TOPICS)
    lines = [f"**Doctrine for {whose}.** It is secret, and answers for you when you are attacked."]
    lines += [f"{QUESTIONS[each]}: **{CHOICES[own_choice(position, side, each, unit)]}**" for each in topics]
    if unit is None and (own := [p for p in position.on_board(side) if _has_own(position, side, p)]):
        lines.append(f"With orders of their own: {listed(piece_name(position, piece) for piece in own[:20])}")
    lines.append("-# The army's is kept for your next game. A unit's follows that unit, and outranks the army's.")
    buttons = [Button(QUESTIONS[each], focus=focus.open(f"doctrine-{each}", subject)) for each in topics]
    back = (
        Button("Done", focus=focus.open(), style="primary")
        if unit is None
        else Button("Back", focus=focus.open("doctrine"))
    )
    return Panel("\n".join(lines), [buttons, [Button("For one unit…", focus=focus.open("doctrine-units")), back]])


def _has_own(position: Position, side: Side, piece: PieceId) -> bool:
    return any(own_choice(position, side, topic, piece) != AS_THE_ARMY for topic in TOPICS)


def _units_page(position: Position, side: Side, focus: Focus) -> Panel:
    def button(piece: PieceId) -> Button:
        page, own = focus.open("doctrine", piece), _has_own(position, side, piece)
        return Button(plain_name(position, piece), focus=page, style="good" if own else "plain")

    shown, more = leaf_of([button(p) for p in from_the_left(position, position.on_board(side))], focus, 3 * ROW)
    text = "**Doctrine for which piece?** Those in green have standing orders of their own."
    return Panel(text, rows(shown, [*more, Button("Back", focus=focus.open("doctrine"))]))
