"""The drawing on each command card, around the origin in a space of about 330 x 150."""

import re
from collections.abc import Callable, Sequence

from renders.paint import counters, figures, foot
from renders.paint import palette as p
from renders.paint.palette import Colour, Livery
from renders.paint.pen import Pen, polar, star
from renders.scene import CardFace

_SECTIONS = ("left", "center", "right")
_TROOPS = {
    "light": ("light-infantry", "light-bow"),
    "medium": ("medium-infantry", "medium-cavalry"),
    "heavy": ("heavy-infantry", "elephant"),
}


def draw(pen: Pen, card: CardFace, colour: Colour) -> None:
    livery = Livery(cloth=p.PARCHMENT, figure=colour, trim=p.GOLD, shade=p.INK)
    troops = re.fullmatch(r"order-(light|medium|heavy)-troops", card.emblem)
    if card.emblem in _DRAWINGS:
        _DRAWINGS[card.emblem](pen, livery)
    elif troops:
        _troops(pen, livery, troops[1])
    elif card.kind == "leadership":
        named = [name in card.emblem for name in _SECTIONS]
        for panel in _sections(pen, livery, named if any(named) else [True] * 3):
            figures.helmet(panel.at(2 - 12j, 1.35), livery._replace(figure=p.IVORY))
    elif any(card.sections):
        counts = filter(None, card.sections)
        for panel, count in zip(_sections(pen, livery, card.sections), counts, strict=True):
            panel.shape("0,-62 26,-38 -26,-38", p.GOLD)
            panel.write(0, str(count), 88, p.IVORY, width=88, face="Black")
    else:
        figures.helmet(pen.at(0, 2.2), livery)


def _sections(pen: Pen, livery: Livery, chosen: Sequence[int]) -> list[Pen]:
    """Draw the battlefield's three sections, and give a pen for each of those that are chosen."""
    panels = []
    for x, name, lit in zip((-108, 0, 108), _SECTIONS, chosen, strict=True):
        panel = pen.at(x)
        panel.plate((-50, -70, 50, 70), 8, livery.figure if lit else p.IVORY, p.BRONZE)
        panel.write(52j, name.upper(), 22, p.GOLD if lit else p.BRONZE)
        panels += [panel] * bool(lit)
    return panels


def _arrow(pen: Pen, colour: Colour) -> None:
    pen.shape("-24,-7 2,-7 2,-18 26,0 2,18 2,7 -24,7", colour)


def _troops(pen: Pen, livery: Livery, weight: str) -> None:
    counters.class_shape(pen.at(0, 4.2), weight, p.WEIGHTS[weight])
    for x, figure in zip((-102, 102), _TROOPS[weight], strict=True):
        figures.draw(pen.at(x + 40j, 1.35, mirror=x > 0), figure, livery._replace(figure=p.INK))


def _mounted(pen: Pen, livery: Livery) -> None:
    for x, figure in ((-80, "medium-cavalry"), (78, "light-cavalry")):
        figures.draw(pen.at(x + 54j, 1.85), figure, livery)


def _charge(pen: Pen, livery: Livery) -> None:
    figures.draw(pen.at(34 + 70j, 2.4), "heavy-cavalry", livery)
    _haste(pen, livery)


def _haste(pen: Pen, livery: Livery) -> None:
    for x, y in ((-140, -30), (-155, 0), (-135, 30)):
        pen.line([complex(x, y), complex(x + 62, y)], p.BRONZE, 6)


def _double_time(pen: Pen, livery: Livery) -> None:
    figures.draw(pen.at(-50 + 66j, 2.3), "medium-infantry", livery)
    for x in (70, 112):
        pen.at(x).shape("-14,-42 6,-42 34,0 6,42 -14,42 14,0", p.BRONZE)


def _line(pen: Pen, livery: Livery) -> None:
    for x in (-72, 75):
        figures.draw(pen.at(x + 48j, 1.95), "heavy-infantry", livery)
    pen.line("-150,58 150,58", p.BRONZE, 6)


def _clash(pen: Pen, livery: Livery) -> None:
    pen.at(-8j).shape(star(9, 66, 30), p.GOLD)
    for mirror, colour in ((False, livery.figure), (True, p.INK)):
        soldier = pen.at(0, mirror=mirror).at(-72 + 62j, 2.2)
        figures.draw(soldier, "legionary" if mirror else "auxilia", livery._replace(figure=colour))


def _counter_attack(pen: Pen, livery: Livery) -> None:
    for turn, colour in ((0, livery.figure), (180, p.BRONZE)):
        half = pen.at(0, turn=turn)
        half.line([polar(54, degrees) for degrees in range(-76, 40, 6)], colour, 20)
        half.at(polar(54, 36), turn=44).shape("-2,-27 40,0 -2,27", colour)


def _darken(pen: Pen, livery: Livery) -> None:
    pen.shape([point - 4j for point in star(14, 70, 50)], p.GOLD)
    for n in range(7):
        arrow = pen.at(complex(n * 39 - 108, n % 2 * 40 - 20), 1.7, turn=20 + n * 7)
        foot.spear(arrow, livery, -26, 28)
        arrow.shape("-28,-4 -20,-4 -16,0 -20,4 -28,4 -25,0", livery.figure)


def _sword(pen: Pen, livery: Livery) -> None:
    pen.shape("-36,-11 58,-12 90,0 58,12 -36,11", p.IVORY, livery.figure, 4)
    pen.line("-32,0 56,0", livery.figure, 2.5)
    pen.line("-40,-22 -40,22", livery.figure, 11)
    pen.line("-44,0 -72,0", livery.figure, 13)
    pen.disc(-78, 11, livery.figure)


def _first_strike(pen: Pen, livery: Livery) -> None:
    pen.at(72 - 22j).shape(star(8, 54, 22), p.GOLD)
    _sword(pen.at(-14 + 6j, 1.2, turn=-18), livery)


def _broken_chain(pen: Pen, livery: Livery) -> None:
    for mirror in (False, True):
        chain = pen.at(-12j, mirror=mirror).at(0, turn=16)
        for x in (62, 122):
            chain.plate((x - 24, -15, x + 24, 15), 15, p.BRONZE)
            chain.plate((x - 16, -7, x + 16, 7), 7, livery.cloth)
        chain.line("74,0 110,0", livery.figure, 9)
        chain.shape("30,-12 50,-4 44,0 50,6 30,10", livery.cloth)
    _sword(pen.at(0, 0.8, turn=-90), livery)


def _move_fire_move(pen: Pen, livery: Livery) -> None:
    figures.draw(pen.at(-10 + 64j, 2.2), "light-bow", livery)
    _arrow(pen.at(-118, 1.5), p.BRONZE)
    _arrow(pen.at(118, 1.5), p.BRONZE)


def _rally(pen: Pen, livery: Livery) -> None:
    pen.line("0,-56 0,72", p.EARTH, 7)
    pen.shape("-40,-46 40,-46 40,34 20,22 0,34 -20,22 -40,34", livery.figure)
    pen.line("-48,-46 48,-46", p.BRONZE, 7)
    pen.disc(-63j, 10, p.BRONZE)
    pen.at(-10j).shape(star(8, 25, 11), p.GOLD)
    for mirror in (False, True):
        _arrow(pen.at(0, mirror=mirror).at(-104, 1.5), p.BRONZE)


_DRAWINGS: dict[str, Callable[[Pen, Livery], None]] = {
    "order-mounted-troops": _mounted,
    "clash-of-shields": _clash,
    "counter-attack": _counter_attack,
    "darken-the-sky": _darken,
    "double-time": _double_time,
    "first-strike": _first_strike,
    "i-am-spartacus": _broken_chain,
    "line-command": _line,
    "move-fire-move": _move_fire_move,
    "mounted-charge": _charge,
    "rally": _rally,
}
