"""One unit's page: its best attacks, its likeliest moves, and the ways to all of its other orders."""

from collections.abc import Iterator
from dataclasses import replace

from engine.warfare import shooting
from engine.warfare.combat import matchup, opponent
from engine.warfare.orders import Aim, Cancel, Order
from engine.warfare.position import Unit
from engine.warfare.purse import purse_for
from renders.paging import ROW, leaf_of
from renders.phrases import percent
from renders.presenter import Button, Panel
from renders.scene import Mark
from renders.warfare import choices
from renders.warfare.odds import prospect
from renders.warfare.panel.desk import Desk, Focus, in_rows, link, page
from renders.warfare.panel.hexes import KEY, hex_button
from renders.warfare.wording import intent, joined

VERBS = {"charge": "Charge", "advance": "Advance on", "relieve": "Relieve"}
ATTACKS_A_PAGE = 10
LIKELY_HEXES = 3


class Option:
    """An attack or a shot: its button, the line that explains it, and its mark on the map."""

    def __init__(self, desk: Desk, verb: str, target: Unit, button: Button, detail: str) -> None:
        self.button = replace(button, label=f"{verb} {desk.field.names[target.at]} · {button.label}")
        self.line = f"{verb} {desk.names.placed(target.id, target.at)}: {detail}"
        self.mark = Mark(target.at, "target")


def unit(desk: Desk, focus: Focus) -> Panel | None:
    if (unit_ := desk.unit(focus)) is None:
        return None
    options = _options(desk, unit_)
    shown = options if len(options) <= ROW else options[: ROW - 1]
    more = [link("More attacks…", Focus("attacks", unit_.id))] if options != shown else []
    gaits = choices.gaits(desk.view, unit_)
    likely = choices.destinations(desk.position, unit_, gaits[0])[:LIKELY_HEXES] if gaits and not unit_.foes else []
    moves = [hex_button(desk, Order(unit_.id, gaits[0], hex_), f"{gaits[0].title()} ") for hex_ in likely]
    rows = [
        [*(option.button for option in shown), *more],
        [*moves, *(link(f"{kind.title()}…", Focus(kind, unit_.id)) for kind in gaits)],
        list(_standing(desk, unit_)),
        [*_amendments(desk, unit_), link("Back", desk.home(unit_))],
    ]
    lines = [*_situation(desk, unit_), *(option.line for option in shown), KEY if moves else ""]
    if desk.order_of(unit_).target is not None:
        lines.append("-# A winner can stay only on a level top, or when skirmishers run from it.")
    marks = [Mark(unit_.at, "selected"), *(option.mark for option in shown), *(Mark(h, "option") for h in likely)]
    return page(lines, rows, marks)


def attacks(desk: Desk, focus: Focus) -> Panel | None:
    if (unit_ := desk.unit(focus)) is None or not (options := _options(desk, unit_)):
        return None
    shown, more = leaf_of(options, focus, ATTACKS_A_PAGE)
    rows = in_rows([option.button for option in shown], [*more, link("Back", Focus("unit", unit_.id))])
    marks = [Mark(unit_.at, "selected"), *(option.mark for option in shown)]
    return page([desk.heading(unit_), *(option.line for option in shown)], rows, marks)


def _situation(desk: Desk, unit_: Unit) -> Iterator[str]:
    position = desk.position
    yield desk.heading(unit_)
    whose = "Your order" if unit_.id in desk.sheet.own else "Suggested"
    yield f"{whose}: **{intent(position, desk.order_of(unit_))}**. {desk.price(unit_)}"
    if unit_.foes:
        enemy = opponent(position, unit_)
        yield f"Next round against {desk.names.placed(enemy.id, enemy.at)}: {prospect(matchup(position, unit_, enemy))}"


def _options(desk: Desk, unit_: Unit) -> list[Option]:
    position, home, options = desk.position, desk.home(unit_), []
    purse, present = purse_for(position, desk.sheet, unit_), desk.order_of(unit_)
    for order, target, round_ in choices.attacks(position, unit_):
        if purse.affords(order):
            chosen = (order.kind, order.target) == (present.kind, present.target)
            gist = "they run" if round_.runs else f"win {percent(round_.odds.win)}"
            if round_.reach < 1:
                gist = f"reach {percent(round_.reach)}, {gist}"
            button = desk.button(gist, present if chosen else order, home, chosen=chosen)
            options.append(Option(desk, VERBS[order.kind], target, button, prospect(round_)))
    # A unit that is told to shoot should not walk out of range first.
    moving = present.to is not None or present.target is not None or present.kind == "retreat"
    halt = desk.view.write(desk.side, Order(unit_.id, "hold")) if moving else ""
    for target in shooting.targets(position, unit_):
        hits = f"{shooting.volley(position, unit_, target).expected:.1f} hits"
        button = desk.button(hits, Aim(unit_.id, target.id), home, chosen=desk.sheet.aims.get(unit_.id) == target.id)
        button = replace(button, orders=joined([halt, button.orders], "; "))
        options.append(Option(desk, "Shoot", target, button, f"stands, for {hits} on average"))
    return options


def _standing(desk: Desk, unit_: Unit) -> Iterator[Button]:
    home, present = desk.home(unit_), desk.order_of(unit_)
    if desk.allows(Order(unit_.id, "deploy", column=not unit_.column)):
        yield link("Form or turn…", Focus("deploy", unit_.id))
    for kind in ("defend", "recover", "hold"):
        label = "Fight on" if kind == "hold" and unit_.foes else kind.title()
        yield from desk.offer(label, Order(unit_.id, kind), home, chosen=kind == present.kind)
    if not unit_.foes and desk.allows(Order(unit_.id, "retreat")):
        yield link("Retreat…", Focus("retreat", unit_.id))


def _amendments(desk: Desk, unit_: Unit) -> Iterator[Button]:
    """Changes to the order that it has."""
    order, here = desk.order_of(unit_), Focus("unit", unit_.id)
    if order.target is not None:
        yield from desk.offer(
            f"If it wins: {'stay' if order.stay else 'follow'}", order._replace(stay=not order.stay), here
        )
    if unit_.troop.formed and order.kind in ("march", "advance", "retreat") and order.target is None:
        yield link("End facing…", Focus("face", unit_.id))
    if unit_.troop.formed and order.kind in ("march", "advance", "charge"):
        label = f"Friends: {'pass through' if order.through else 'go round'}"
        yield from desk.offer(label, order._replace(through=not order.through), here)
    if unit_.id in desk.sheet.own or unit_.id in desk.sheet.aims:
        yield desk.button("Suggest again", Cancel(unit_.id), desk.home(unit_))
