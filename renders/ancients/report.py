"""Events told as the story of a turn."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from engine.ancients import events as e
from engine.ancients.board import hex_name
from engine.ancients.pieces import PieceId
from engine.ancients.position import Position
from engine.ancients.scoring import expected_hits
from engine.game import SIDES, Event
from engine.spelling import counted, listed
from renders.ancients.wording import card_title, dice, name, side_name
from renders.markdown import escape
from renders.phrases import spaced

ANSWERS = {
    "stand": "{} stand.",
    "evade": "{} evade.",
    "first-strike": "**First Strike!**",
    "wall": "{} strike first from the wall.",
    "no-battle-back": "{} do not battle back.",
}
CAUSES = {"retreat": " with no room to retreat", "crushed": " under the elephants", "trapped": " with no way out"}
RISKS = {"check": "Check for {}:", "escape": "{} runs the gauntlet:", "marsh": "Marsh, {}:", "rampage": "{}:"}


def headline(position: Position, events: Sequence[Event]) -> str:
    played = next((event for event in reversed(events) if isinstance(event, e.CardPlayed)), None)
    ended = next((event for event in reversed(events) if isinstance(event, e.TurnEnded)), None)
    if played:
        told = _played(position, played)
    elif ended:
        told = f"**{side_name(position, ended.side)}** ends the turn"
    elif position.number:
        told = f"**Turn {position.number} · {side_name(position, position.turn.side)}**"
    else:
        told = "**Setting up**"
    first, second = position.battle.first, 1 - position.battle.first
    score = f"{position.banners[first]} – {position.banners[second]}"
    return f"{told} · {side_name(position, first)} {score} {side_name(position, second)}"


def _played(position: Position, event: e.CardPlayed) -> str:
    told = f"**Turn {event.turn} · {side_name(position, event.side)}** played **{card_title(event.card)}**"
    if event.acting == event.card:
        return told + " as a free card" * event.free
    return told + {"one-unit": " for one unit", "nothing": " for nothing"}.get(
        event.acting, f" as {card_title(event.acting)}"
    )


def report(position: Position, events: Sequence[Event]) -> list[str]:
    cards = sum(isinstance(event, e.CardPlayed) for event in events)
    paragraphs: list[list[str]] = []
    for kind, run in groupby(events, _listed_as):
        if kind:
            paragraphs += [[_list(position, kind, list(run))], []]
            continue
        before: Event | None = None
        for event in run:
            # "They" needs somebody to point to: a post can begin with an answer, and a leader's check come between.
            named = before is None or isinstance(before, e.Risked)
            if (subject := _subject(event)) is not None:
                named = position.pieces[subject].is_leader or _subject(before) != subject
            words = list(_tell(position, event, named=named))
            before = event
            if isinstance(event, e.CardPlayed):  # One card is the headline's to tell.
                paragraphs += [[_played(position, event)] * (cards > 1), []]
            elif isinstance(event, e.Declared | e.Happened | e.ChanceRolled | e.Called) or not paragraphs:
                paragraphs.append(words)
            elif _is_answer(event):
                paragraphs.append(["↳", *words])
            else:
                paragraphs[-1] += words
    told = [" ".join(paragraph) for paragraph in paragraphs if paragraph]
    idle = not told and cards and any(isinstance(event, e.TurnEnded) for event in events)
    return ["Nothing moves or battles."] if idle else told


def _subject(event: Event | None) -> PieceId | None:
    """The piece that this event's sentence is about, if that can be "They"."""
    if isinstance(event, e.FlagsIgnored):
        return event.unit
    return event.piece if isinstance(event, e.Moved) or (isinstance(event, e.Lost) and event.left) else None


def _is_answer(event: Event) -> bool:
    return isinstance(event, e.Rolled) and event.kind == "battle-back"


def _listed_as(event: Event) -> str:
    """The heading under which a run of such events is told as one list."""
    if isinstance(event, e.Moved) and event.kind == "move":
        return "Moves"
    return "Placed" if isinstance(event, e.Placed) else "Rallied" if isinstance(event, e.Rallied) else ""


def _list(position: Position, heading: str, events: list[Event]) -> str:
    items = []
    for event in events:
        if isinstance(event, e.Moved):
            items.append(f"{name(position, event.piece, event.path[0])}→{hex_name(event.path[-1])}")
        elif isinstance(event, e.Placed):
            items.append(name(position, event.piece, event.at))
        elif isinstance(event, e.Rallied):
            items.append(f"{name(position, event.unit, event.at)} +{events.count(event)}")
    return f"{heading}: {', '.join(dict.fromkeys(items))}."


def _tell(position: Position, event: Event, *, named: bool) -> Iterator[str]:
    def they(unit: PieceId) -> str:
        return _title(position, unit) if named else "They"

    match event:
        case e.Declared(unit, origin, target, at, fire, bonus):
            verb = ("fire again at" if bonus else "fire at") if fire else "press on against" if bonus else "attack"
            yield f"**{name(position, unit, origin)}** {verb} **{name(position, target, at)}**."
        case e.Answered(unit, choice):
            yield ANSWERS[choice].format(they(unit))
        case e.Rolled():
            yield from _roll(position, event)
        case e.Risked(piece, at, cause, faces, hits):
            who = name(position, piece, at) if cause == "rampage" else _title(position, piece)
            safe = " safe." if position.pieces[piece].is_leader else " no loss."
            yield f"{RISKS[cause].format(who)} {dice(faces)}{'' if hits else safe}"
        case e.FlagsIgnored(unit, ignored, _, reasons):
            why = escape(listed(dict.fromkeys(reasons)))
            deed = f"ignore {counted(ignored, 'flag')} ({why})" if ignored else "choose to give ground"
            yield f"{they(unit)} {deed}."
        case e.Rampaged():
            yield "**The elephants rampage!**"
        case e.Lost():
            yield _loss(position, event, they(event.piece) if event.left else _title(position, event.piece))
        case e.Moved(piece, kind, path):
            yield f"{they(piece)} {'flees' if kind == 'flight' else kind} to {hex_name(path[-1])}."
        case e.Left(piece, at):
            yield f"{name(position, piece, at)} leave{'s' * position.pieces[piece].is_leader} the field."
        case _:
            yield from _tell_of_the_scenario(position, event)


def _tell_of_the_scenario(position: Position, event: Event) -> Iterator[str]:
    match event:
        case e.CommandRolled(side, faces):
            yield f"{side_name(position, side)} rolls {dice(faces)}"
        case e.Called(side, card):
            yield f"{side_name(position, side)} gives up **{card_title(card)}** to call for help."
        case e.Scored(side, banners, special):
            change = f"{'wins' if banners > 0 else 'loses'} {counted(abs(banners), 'banner')}"
            yield f"**{side_name(position, side)} {change}** ({_special(position, special)})."
        case e.ChanceRolled(special, faces, counts):
            yield f"{_special(position, special)}: {dice(faces)} {'It counts.' if counts else 'Nothing.'}"
        case e.Happened(special):
            ends = any(rule.until == special for rule in (s.when for s in position.battle.specials.values()) if rule)
            yield f"*{_special(position, special)}{': no longer' * ends}.*"
        case e.HandChanged(side, size, discarded):
            loses = f", and loses {listed(map(card_title, discarded))}" if discarded else ""
            yield f"{side_name(position, side)} now has a hand of {size}{loses}."
        case e.TerrainChanged(at, _, after):
            yield f"{hex_name(at)} is now {escape(listed(map(spaced, after))) or 'clear'}."
        case e.Reshuffled():
            yield "The deck is reshuffled."


def _title(position: Position, piece: PieceId) -> str:
    return escape(position.pieces[piece].title)


def _special(position: Position, id_: str) -> str:
    return escape(position.battle.titles[id_])


def _roll(position: Position, event: e.Rolled) -> Iterator[str]:
    if event.kind in ("battle-back", "first-strike"):
        yield f"{_title(position, event.roller)} {'battle back' if event.kind == 'battle-back' else 'strike'}."
    count = event.scoring.dice
    yield dice(event.faces[:count]) + (f" then {dice(event.faces[count:])}" if event.faces[count:] else "")
    result = [counted(event.hits, "hit") if event.hits else "no hit"]
    if event.flags:
        result.append(counted(event.flags, "flag"))
    if event.saves:
        result.append(f"{event.saved} saved on {' '.join(map(str, event.saves))}")
    why = [reason for reason in event.reasons if _mattered(reason, event)]
    yield ", ".join(result) + (f" *({escape('; '.join(why))})*." if why else ".")


def _mattered(reason: str, event: e.Rolled) -> bool:
    """A reason about a face that did not come up would only be noise."""
    effect = reason if reason.startswith("swords") else reason.rpartition(": ")[2]
    for word, shown in (("sword", "swords" in event.faces), ("helmet", "helmet" in event.faces)):
        if word in effect:
            return shown
    return bool(event.ignored) if "symbol" in effect else "saves" not in effect


def _loss(position: Position, event: e.Lost, who: str) -> str:
    piece, cause = position.pieces[event.piece], CAUSES.get(event.cause, "")
    who = name(position, event.piece, event.at) if event.cause == "crushed" else who
    if event.left:
        return f"{who} lose {counted(event.blocks, 'block')}{cause}, {event.left} left."
    prize = f": {counted(event.banners, 'banner')} to {side_name(position, 1 - piece.side)}" if event.banners else ""
    return f"**{who} {'falls' if piece.is_leader else 'are destroyed'}{cause}{prize}.**"


def epilogue(position: Position, events: Sequence[Event]) -> str:
    lines = [f"The battle lasted {counted(position.number, 'turn')}."]
    for side in SIDES:
        rolls = [ev for ev in events if isinstance(ev, e.Rolled) and position.pieces[ev.roller].side == side]
        fallen = [ev.piece for ev in events if isinstance(ev, e.Lost) and not ev.left]
        lost = [position.pieces[piece] for piece in fallen if position.pieces[piece].side == side]
        units = sum(not piece.is_leader for piece in lost)
        losses = [counted(position.losses[side], "block")] + [counted(units, "unit")] * bool(units)
        losses += [escape(piece.title) for piece in lost if piece.is_leader][:3]
        hits, expected = sum(roll.hits for roll in rolls), sum(expected_hits(roll.scoring) for roll in rolls)
        lines.append(
            f"**{side_name(position, side)}**: {counted(position.banners[side], 'banner')}; lost {listed(losses)};"
            f" rolled {counted(hits, 'hit')} against {expected:.1f} expected ({hits - expected:+z.1f})."
        )
    return "\n".join(lines)
