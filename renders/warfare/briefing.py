"""What there is to read about one battle: its opening, and the entries that ``/rules`` looks up."""

from collections import Counter
from collections.abc import Iterator

from engine.game import SIDES, Side
from engine.spelling import counted, listed
from engine.warfare.field import Field
from engine.warfare.numbers import Numbers
from engine.warfare.troops import Troop
from renders.markdown import escape, paragraphs
from renders.phrases import short, spaced
from renders.presenter import Topic
from renders.warfare import rulebook
from renders.warfare.wording import COLOURS, Names, joined


def briefing(field: Field) -> list[str]:
    return [
        *paragraphs(field.scenario.briefing),
        *(_army(field, side) for side in SIDES),
        _aim(field),
        "**Orders are secret.** Both sides deploy unseen, then write each turn's orders at the same time. "
        "The turn is played when the second side seals.",
    ]


def _army(field: Field, side: Side) -> str:
    names, troops = Names(field), field.armies[side]
    kinds = Counter(escape(short(troop.type_name)) for troop in troops)
    units = ", ".join(kind if count == 1 else f"{kind} ×{count}" for kind, count in kinds.most_common())
    generals = listed(f"{names.general(each.id)} ({counted(each.orders, 'order')})" for each in field.staffs[side])
    points = sum(troop.stands * troop.points for troop in troops)
    return f"{COLOURS[side]} **{names.side(side)}**, {counted(points, 'point')} under {generals}: {units}."


def _aim(field: Field) -> str:
    names = Names(field)
    heads = listed(f"{names.head(place)} ({head.points})" for place, head in enumerate(field.heads))
    breaks = listed(f"{field.break_points[side]} for {names.side(side)}" for side in SIDES)
    return (
        "**To win**, have the higher score at the end: the points of the enemy stands lost"
        + (f", and of each summit that you then hold: {heads}. " if heads else ". ")
        + f"The battle ends after turn {field.scenario.turns}, or when an army has lost so many formed units that it "
        f"breaks: {breaks}. "
        "A broken army can at best draw."
    )


def topics(field: Field | None) -> list[Topic]:
    numbers = field.numbers if field else Numbers()
    rules = rulebook.orders(numbers) | rulebook.manoeuvre(numbers) | rulebook.fighting(numbers) | rulebook.READING
    general = [Topic(name, text) for name, text in rules.items()]
    return [*_own_topics(field), *general] if field else general


def _own_topics(field: Field) -> Iterator[Topic]:
    kinds: dict[str, list[Troop]] = {}
    for troop in field.troops:
        kinds.setdefault(troop.type, []).append(troop)
    for troops in kinds.values():
        yield Topic(troops[0].type_name, _troops(field, troops))
    for head in field.heads:
        summit = listed(field.names[hex_] for hex_ in head.summit)
        crested = " It is crested, so it counts as a slope." if any(map(field.is_slope, head.summit)) else ""
        worth = f"Worth {counted(head.points, 'point')} to the side with more army points on {summit} at the end."
        yield Topic(head.name, worth + crested)
    for general in field.generals:
        units = ", ".join(Names(field).unit(troop.id) for troop in field.troops if troop.general == general.id)
        yield Topic(general.name, f"{counted(general.orders, 'order')} a turn, for: {units or 'nobody'}.")


def _troops(field: Field, troops: list[Troop]) -> str:
    troop = troops[0]
    kind = spaced(troop.gait) if troop.arm != "foot" or not troop.formed else f"{troop.order} order foot"
    stands = listed(map(str, sorted({each.stands for each in troops})), "or")
    grades = listed(dict.fromkeys(f"{each.grade} ({each.morale}+)" for each in troops), "or")
    lines = [
        f"{kind.capitalize()} ({escape(troop.code)}).",
        f"Stands: {stands}, each of {counted(troop.strength, 'figure')} and worth {troop.points}. "
        f"Armour {troop.armour}. Morale: {grades}.",
        f"Moves {rulebook.pace(troop.rate)}.",
        f"In column: {rulebook.pace(troop.column_rate)}." if troop.column_rate != troop.rate else "",
        f"{spaced(troop.weapon_id).capitalize()}: {rulebook.arms(troop.weapon)}.",
        f"Shoots with the {troop.missile}, up to {rulebook.hexes(troop.range)}." if troop.missile else "",
        "Can relieve and be relieved by Roman Order." if troop.roman_order else "",
    ]
    return joined(lines, "\n")
