"""The chances between two units, with the engine's reasons."""

from collections.abc import Iterator

from engine.game import Refusal
from engine.spelling import counted, quoted, slug
from engine.warfare import command, shooting
from engine.warfare.combat import Blow, Forecast, chance, forecast, matchup, opponent
from engine.warfare.orders import Order
from engine.warfare.position import Position, Unit
from renders.markdown import escape
from renders.phrases import percent, spaced
from renders.warfare.wording import Names, joined, signed

OPPOSED = "-# The odds allow for the opposed D6, and take the two as fighting alone with nothing else moving first."


def find_unit(position: Position, text: str) -> Unit:
    """The unit in that hex, or the only one of that name.

    :raises Refusal: when there is none.
    """
    if (hex_ := position.field.grid.find(text)) is not None:
        if hex_ not in position.at:
            raise Refusal(f"There is no unit to be seen in {position.field.names[hex_]}.")
        return position.at[hex_]
    named = [unit for unit in position.units.values() if slug(unit.troop.name) == slug(text)]
    if len(named) != 1:
        raise Refusal(f"{quoted(text)} does not name one unit. Give the hex that it stands in, such as C3.")
    return named[0]


def prospect(round_: Forecast) -> str:
    """Plain text: the gist of a forecast."""
    reach = f"reaches {percent(round_.reach)}" if round_.reach < 1 else ""
    if round_.runs:
        return joined([reach, "they will run"], ", ")
    aspect = "" if round_.aspect == "front" else f"in the {round_.aspect}"
    return joined([reach, aspect, f"wins {percent(round_.odds.win)}, loses {percent(round_.odds.lose)}"], ", ")


def odds(position: Position, unit: Unit, other: Unit) -> str:
    """:raises Refusal: for two friends, unless one can relieve the other."""
    names = Names(position.field)
    title = f"**{names.placed(unit.id, unit.at)}** against **{names.placed(other.id, other.at)}**"
    if other.id in unit.foes:
        lines = [title, *_round(names, "Next round", matchup(position, unit, other), unit, other)]
    elif unit.side == other.side:
        lines = _relief(position, unit, other)
    else:
        lines = [title, *_volley(position, unit, other), *_attacks(position, unit, other)]
    return "\n".join(lines)


def _relief(position: Position, unit: Unit, friend: Unit) -> list[str]:
    names, order = Names(position.field), Order(unit.id, "relieve", target=friend.id)
    if command.fault(position, order) or (round_ := forecast(position, order)) is None:
        raise Refusal(f"{position.label(unit)} and {position.label(friend)} are on one side. Name an enemy.")
    title = f"**{names.placed(unit.id, unit.at)}** relieving **{names.placed(friend.id, friend.at)}**"
    return [title, *_round(names, "Roman Order", round_, unit, opponent(position, friend))]


def _volley(position: Position, unit: Unit, target: Unit) -> Iterator[str]:
    if unit.troop.missile:
        shot = shooting.volley(position, unit, target)
        now = "" if target in shooting.targets(position, unit) else ", once it has a shot"
        notes = joined(["halved by disorder" * shot.halved, f"armour {shot.armour}" * bool(shot.armour)], ", ")
        dice = joined([f"{counted(shot.dice, 'die', 'dice')} on {shot.needs}+", notes and f"({notes})"])
        yield f"**Shooting**{now}: {dice}, for {shot.expected:.1f} hits on average."


def _attacks(position: Position, unit: Unit, target: Unit) -> Iterator[str]:
    charge = Order(unit.id, "charge", target=target.id)
    if reason := command.fault(position, charge):
        yield escape(reason)
    charged, advanced = forecast(position, charge), forecast(position, charge._replace(kind="advance"))
    if charged is None:
        yield "" if reason else "It has no way into contact as things stand."
        return
    if advanced and advanced.reach and not reason:
        yield f"**Advance**: {prospect(advanced)}."
    heading = "Charge" if charged.reach else "Charge, from nearer than it is now"
    yield from _round(Names(position.field), heading, charged._replace(reach=charged.reach or 1), unit, target)


def _round(names: Names, heading: str, round_: Forecast, unit: Unit, enemy: Unit) -> Iterator[str]:
    if round_.runs:
        yield f"**{heading}**: {prospect(round_)}. Skirmish foot do not stand against formed troops."
        return
    yield f"**{heading}**: {prospect(round_)}, ties {percent(round_.odds.tie)}."
    yield f"{names.coloured(unit.id)}: {_blow(round_.ours)}. {round_.odds.dealt:.1f} hits on average."
    yield f"{names.coloured(enemy.id)}: {_blow(round_.theirs)}. {round_.odds.taken:.1f} hits on average."
    yield OPPOSED


def _blow(blow: Blow) -> str:
    reasons = ", ".join(f"{spaced(reason)} {signed(value)}" for reason, value in blow.reasons)
    dice = f"{counted(blow.dice, 'die', 'dice')} ({spaced(blow.limit)})"
    return f"{dice}, each hitting {chance(blow.tenths)} in 10 ({reasons})"
