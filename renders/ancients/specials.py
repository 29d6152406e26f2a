"""A special rule in plain English, made from the same data that the engine plays."""

from collections.abc import Iterable, Iterator

from engine.ancients.cards import CARDS
from engine.ancients.units import PROFILES
from engine.ancients.vocabulary.effects import Ban, CardChange, Clause, Defence, Rolls, Traits
from engine.ancients.vocabulary.happenings import Arrival, Objective, Trigger
from engine.ancients.vocabulary.special import Special
from engine.spelling import counted, listed
from renders.ancients.selectors import Phrases, cards, kinds, places
from renders.ancients.wording import sentence
from renders.phrases import spaced

TRAITS = {
    "label": "are called {}",
    "blocks": "have {} blocks",
    "move": "have a move of {}",
    "charge": "may charge {} hexes",
    "attack_after": "attack only after a move of at most {}",
    "fire_after": "fire only after a move of at most {}",
    "range": "fire at a range of {}",
    "dice": "attack with {} dice",
    "battle_back_dice": "battle back with {} dice",
    "retreat": "retreat {} hexes for each flag",
    "retreat_to": "retreat toward the {} edge",
    "banners": "are worth {} banners",
    "helmets": "let at most {} helmets hit in a roll",
    "reach": "help with helmets up to {} hexes away",
}
TRAIT_VALUES: dict[tuple[str, object], str] = {
    ("range", 0): "do not fire",
    ("reach", 0): "help only in their own hex",
    ("evades", ()): "never evade",
    ("helps", ()): "help nobody",
    ("fierce", True): "have one more die, and may ignore a flag, at full strength",
    ("fierce", False): "gain nothing at full strength",
    ("destroyed_at_edge", True): "are destroyed by a retreat that the edge cuts short",
    ("destroyed_at_edge", False): "lose blocks as usual at the edge",
    ("bonus_combat", "always"): "may make a bonus combat",
    ("bonus_combat", "with-leader"): "make a bonus combat only with a leader",
    ("bonus_combat", "never"): "make no bonus combat",
    ("rallies", True): "can be rallied",
    ("rallies", False): "cannot be rallied",
    ("supports", True): "give support",
    ("supports", False): "give no support",
}
SINGULAR = {
    "1 blocks": "1 block",
    "1 hexes": "1 hex",
    "1 dice": "1 die",
    "1 banners": "1 banner",
    "1 helmets": "1 helmet",
}
COMBATS = {"attack": "attacking", "battle-back": "battling back", "fire": "firing"}
AGAINST = {"attack": "attacks", "battle-back": "battle back", "fire": "fire"}
DEEDS = {
    "order": "be ordered",
    "move": "make an ordered move",
    "battle-back": "battle back",
    "enter": "move by any means",
}
CHECKED = {"at-once": "", "turn-start": " at the start of a turn", "turn-end": " at the end of a turn"}
PIECE_CUES = {
    "attacked": "is attacked",
    "approached": "has an enemy unit move next to it",
    "moved": "ends a move or advance",
    "lost": "is eliminated",
    "left": "leaves the field",
}


def describe(id_: str, special: Special, phrases: Phrases) -> str:
    """Plain text. *special* has its named rule written out."""
    told = _Telling(id_, special, phrases)
    effects: list[tuple[Clause, list[str]]] = [
        *((traits, _traits(traits)) for traits in special.traits),
        *((rolls, _rolls(rolls, phrases)) for rolls in special.rolls),
        *((defence, _defence(defence, phrases)) for defence in special.defence),
        *((ban, _ban(ban, phrases)) for ban in special.bans),
    ]
    parts = [
        *told.effects(effects),
        *map(told.card, special.cards),
        *map(told.objective, special.objectives),
        *map(told.event, special.events),
    ]
    text = " ".join([*(sentence(part) for part in parts if part), special.note]).strip()
    for plural, singular in SINGULAR.items():
        text = text.replace(f" {plural}", f" {singular}")
    return text


def _given(table: Traits) -> Iterator[tuple[str, object]]:
    names = (name for name in Traits.model_fields if name not in ("who", "when"))
    return ((name, value) for name in names if (value := getattr(table, name)) is not None)


def _traits(traits: Traits) -> list[str]:
    parts = []
    for name, value in _given(traits):
        if (name, value) in TRAIT_VALUES:
            parts.append(TRAIT_VALUES[name, value])
        elif isinstance(value, tuple):
            parts.append(f"{'may evade' if name == 'evades' else 'help only'} {kinds(value, 'and')}")
        elif name.endswith("fire_dice"):
            parts.append(f"fire {value} dice {'after moving' if name.startswith('moving') else 'when still'}")
        else:
            parts.append(TRAITS[name].format(value))
    return parts


def _more(dice: int) -> str:
    return f"{abs(dice)} {'more' if dice > 0 else 'fewer'} {'die' if abs(dice) == 1 else 'dice'}"


def _faces(faces: Iterable[str]) -> str:
    return listed(face if face in ("swords", "light", "medium", "heavy") else f"{face}s" for face in faces)


def _if(condition: object, phrase: str) -> list[str]:
    return [phrase] if condition else []


def _rolls(rolls: Rolls, phrases: Phrases) -> list[str]:
    parts = [
        *_if(rolls.dice is not None, f"roll {rolls.dice} dice"),
        *_if(rolls.add_before_terrain, f"roll {_more(rolls.add_before_terrain)} within terrain's limits"),
        *_if(rolls.add, f"roll {_more(rolls.add)}"),
        *_if(rolls.halve, "roll half their dice, rounded up"),
        *_if(rolls.most is not None, f"roll at most {rolls.most} dice"),
        *_if(rolls.hits, f"always hit with {_faces(rolls.hits)}"),
        *_if(rolls.misses, f"do not hit with {_faces(rolls.misses)}"),
        *_if(rolls.reroll_swords, "roll each sword hit again"),
    ]
    close = set(rolls.in_) == {"attack", "battle-back"}
    during = "in close combat" if close else f"when {listed((COMBATS[combat] for combat in rolls.in_), 'or')}"
    against = f" against {phrases.who(rolls.against)}" if rolls.against else ""
    return _if(parts, f"{listed(parts)} {during}{against}")


def _defence(defence: Defence, phrases: Phrases) -> list[str]:
    parts = [
        *_if(defence.swords_ignored, f"ignore {counted(defence.swords_ignored, 'sword')}"),
        *_if(defence.symbols_ignored, f"ignore {defence.symbols_ignored} of their own symbols"),
        *_if(defence.flags_ignored, f"may ignore {counted(defence.flags_ignored, 'more flag')}"),
        *_if(defence.no_flags_ignored, "may ignore no flags"),
        *_if(defence.save, f"cancel each hit by their own symbol on a die roll of {defence.save} or more"),
    ]
    during = "" if len(set(defence.in_)) == 3 else f" against {listed(AGAINST[combat] for combat in defence.in_)}"
    by = f" when rolled at by {phrases.who(defence.against)}" if defence.against else ""
    return _if(parts, f"{listed(parts)}{during}{by}") if during or by else parts


def _ban(ban: Ban, phrases: Phrases) -> list[str]:
    into = f" into {places(ban.into)}" if ban.into else ""
    against = f" against {phrases.who(ban.against)}" if ban.against else ""
    unless = ", unless they began the turn next to that hex" * ban.unless_adjacent
    return _if(ban.no, f"may not {listed((DEEDS.get(deed, deed) for deed in ban.no), 'or')}{into}{against}{unless}")


def _of_one(phrase: str) -> str:
    """A phrase about several pieces, as it is said of one."""
    verb, _, rest = phrase.partition(" ")
    if verb in ("never", "always"):
        return f"{verb} {_of_one(rest)}"
    verb = {"are": "is", "have": "has", "do": "does", "may": "may", "can": "can", "cannot": "cannot"}.get(
        verb, verb + "s"
    )
    return f"{verb} {rest}".replace("their own", "its own").strip()


class _Telling:
    """Clauses told with the ``who`` and ``when`` of their special rule."""

    def __init__(self, id_: str, special: Special, phrases: Phrases) -> None:
        self.special, self.phrases, self.when = special, phrases, special.when
        self.ends_itself = bool(special.when and special.when.until == id_)
        if special.when and self.ends_itself:  # Its event's own sentence says so.
            self.when = special.when.model_copy(update={"until": None})

    def _timed(self, clause: Clause | CardChange, text: str) -> str:
        when = self.phrases.when(self.when, clause.when)
        return f"{when}, {text}" if when else text

    def _side(self, side: str | None) -> str:
        side = side or (self.special.who.side if self.special.who else None)
        return self.phrases.side(side) if side else ""

    def effects(self, effects: list[tuple[Clause, list[str]]]) -> Iterator[str]:
        """One sentence for all that holds of the same pieces at the same time."""
        by_subject: dict[str, list[str]] = {}
        for clause, parts in effects:
            subject = self._timed(clause, self.phrases.who(self.special.who, clause.who))
            one = self.phrases.is_one(self.special.who, clause.who)
            by_subject.setdefault(subject, []).extend(map(_of_one, parts) if one else parts)
        return (f"{subject} {listed(parts)}" for subject, parts in by_subject.items() if parts)

    def card(self, change: CardChange) -> str:
        phrases, side = self.phrases, self._side(change.side)
        commands = listed((phrases.who(command) for command in change.one_of), "or")
        parts = [
            *_if(change.acts_as, f"acts as {change.acts_as and CARDS[change.acts_as].title}"),
            *_if(change.void, "has no effect"),
            *_if(change.most, f"orders at most {change.most}"),
            *_if(change.extra, f"gives {abs(change.extra)} {'more' if change.extra > 0 else 'fewer'} orders or dice"),
            *_if(change.any_section, "may be used in any section"),
            *_if(change.also, f"may also order {phrases.who(self.special.who, change.also)}"),
            *_if(change.one_of, f"may order only one command: {commands}"),
            *_if(change.wild, f"counts {_faces(change.wild)} as helmets"),
            *_if(change.rally_to, f"restores a unit to at most {change.rally_to} blocks"),
        ]
        subject = cards(change.card) + (f", played by {side}," if side else "")
        return self._timed(change, f"{subject} {listed(parts)}") if parts else ""

    def objective(self, objective: Objective) -> str:
        who, where = self.phrases.who(self.special.who, objective.who), places(objective.at, "and")
        prize = "the battle" if objective.wins else counted(objective.banners, "banner")
        hexes = f"for any {objective.need} hexes" if objective.need else "for each hex"
        leaving = f"once {objective.need} have" if objective.need else "for each that has"
        deed = {
            "capture": f"win {prize}, for good, {hexes} that they stand on in {where}",
            "hold": f"count {prize} {hexes} that they hold in {where}",
            "majority": f"count {prize} while they outnumber the enemy in {where}",
            "exit": f"win {prize} {leaving} marched off the field from {where}",
        }[objective.kind]
        most = f", up to {objective.most}" if objective.most else ""
        removed = f"; the {listed(map(spaced, objective.remove))} there is then removed" if objective.remove else ""
        return self._timed(objective, f"{who} {deed}{CHECKED[objective.checked]}{most}{removed}")

    def event(self, event: Trigger) -> str:
        count = f", on occasion number {event.count}" if event.count > 1 else ", every time" if event.repeat else ""
        chance = ""
        if event.chance:
            result = f"show any {_faces(event.chance.shows)}" if event.chance.shows else "all match"
            chance = f", if {counted(event.chance.dice, 'battle die', 'battle dice')} {result}"
        effects = listed([*_if(self.ends_itself, "this ends"), *self._effects(event)]) or "it happens"
        told = f"{self._cues(event)}{chance}{count}, {effects}"
        return told if self.ends_itself else self._timed(event, told)

    def _cues(self, event: Trigger) -> str:
        side = self._side(event.side)
        counted_for = {when.side for when in (self.when, event.when) if when}
        turn = "the turn" if event.side and event.side in counted_for else f"a turn of {side}" if side else "any turn"
        others = {
            "set-up": "before the first turn",
            "turn-start": f"at the start of {turn}",
            "turn-end": f"at the end of {turn}",
            "card": f"when {side or 'either side'} plays {cards(event.card)}",
            "call": f"if {side or 'either side'} gives up {cards(event.card)} before playing a card",
        }
        cues = [others[cue] for cue in event.on if cue in others]
        if deeds := [PIECE_CUES[cue] for cue in event.on if cue in PIECE_CUES]:
            which = (
                ""
                if self.phrases.is_one(self.special.who, event.who)
                else "the last of the "
                if event.all_gone
                else "one of the "
            )
            cues.append(f"when {which}{self.phrases.who(self.special.who, event.who)} {listed(deeds, 'or')}")
        return listed(cues, "or")

    def _effects(self, event: Trigger) -> Iterator[str]:
        side = self.phrases.side
        yield from map(self._arrival, event.arrive)
        for id_, change in event.hand_size.items():
            yield f"the hand of {side(id_)} {'grows' if change > 0 else 'shrinks'} by {abs(change)}"
        for id_, banners in event.banners.items():
            yield f"{side(id_)} {'wins' if banners > 0 else 'loses'} {counted(abs(banners), 'banner')}"
        yield from _if(event.withdraw, f"the field is left by {self.phrases.who(event.withdraw)}")
        where = f" at {places(event.at, 'and')}" if event.at else ""
        yield from _if(
            event.remove_terrain, f"the ground{where} is cleared of {listed(map(spaced, event.remove_terrain))}"
        )
        yield from _if(event.add_terrain, f"{listed(map(spaced, event.add_terrain))} appears{where}")
        if event.free_card:
            yield f"{self._side(event.side)} carries out a free {CARDS[event.free_card].title}"
        endings = {"draw": "the battle is drawn", "most-banners": "the side with more banners wins"}
        if event.winner:
            yield endings.get(event.winner) or f"{side(event.winner)} wins"

    def _arrival(self, arrival: Arrival) -> str:
        pieces = [f"{count} {PROFILES[type_].label.lower()}" for type_, count in arrival.units.items()]
        terms = [
            *_if(arrival.ordered, "already ordered"),
            *_if(arrival.move_spent, f"with {arrival.move_spent} hexes of their move spent"),
            *_if(not arrival.battle, "unable to battle in that turn"),
        ]
        where = f"{'vacant hexes of ' * arrival.vacant}{places(arrival.at)}"
        placed = f"{self.phrases.side(arrival.side)} places {listed([*pieces, *arrival.leaders])} in {where}"
        return f"{placed} ({listed(terms)})" if terms else placed
