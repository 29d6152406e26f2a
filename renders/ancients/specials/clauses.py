"""A special rule's words, and those of the clauses that change pieces, rolls and cards.

Phrases are written of several pieces. A word in braces changes when they are said of one.
"""

from collections.abc import Iterator

from engine.ancients.cards import CARDS
from engine.ancients.vocabulary.effects import Ban, CardChange, Clause, Defence, Rolls, Traits
from engine.ancients.vocabulary.special import Special
from engine.spelling import counted, listed
from renders.ancients.specials import happenings
from renders.ancients.specials.selectors import Phrases, cards, kinds, places
from renders.ancients.specials.telling import Telling, agreeing, faces, series, when_true
from renders.ancients.wording import sentence

TRAITS = {
    "blocks": "{have} %s",
    "move": "may move %s",
    "charge": "may charge %s",
    "attack_after": "{attack} only after moving %s or less",
    "fire_after": "{fire} only after moving %s or less",
    "range": "{fire} up to %s",
    "fire_dice": "{fire} %s when still",
    "moving_fire_dice": "{fire} %s after moving",
    "dice": "{attack} with %s",
    "battle_back_dice": "{battle} back with %s",
    "retreat": "{retreat} %s for each flag",
    "retreat_to": "{retreat} toward the %s edge",
    "evades": "may evade %s",
    "banners": "{are} worth %s",
    "helmets": "{let} no more than %s hit in a roll",
    "reach": "{help} with helmets up to %s away",
    "helps": "{help} only %s",
}
MEASURES = {"blocks": ("block", ""), "banners": ("banner", ""), "helmets": ("helmet", ""), "dice": ("die", "dice")}
"""By the last word of a trait's name. All the other numbers are hexes."""
TRAIT_VALUES: dict[tuple[str, object], str] = {
    ("move", 0): "cannot move",
    ("attack_after", 0): "cannot attack after moving",
    ("fire_after", 0): "cannot fire after moving",
    ("range", 0): "{do} not fire",
    ("reach", 0): "{give} helmets only in {their} own hex",
    ("evades", ()): "never {evade}",
    ("helps", ()): "{help} nobody",
    ("fierce", True): "{have} one more die, and may ignore a flag, at full strength",
    ("fierce", False): "{gain} nothing at full strength",
    ("destroyed_at_edge", True): "{are} destroyed by a retreat that the edge cuts short",
    ("destroyed_at_edge", False): "{lose} blocks as usual at the edge",
    ("bonus_combat", "always"): "may make a bonus combat",
    ("bonus_combat", "with-leader"): "{make} a bonus combat only with a leader",
    ("bonus_combat", "never"): "{make} no bonus combat",
    ("rallies", True): "can be rallied",
    ("rallies", False): "cannot be rallied",
    ("supports", True): "{give} support",
    ("supports", False): "{give} no support",
}
COMBATS = {"attack": "attacking", "battle-back": "battling back", "fire": "firing"}
AGAINST = {"attack": "attacks", "battle-back": "battle back", "fire": "fire"}
DEEDS = {"order": ["be ordered"], "battle-back": ["battle back"], "enter": ["move", "advance", "evade", "retreat"]}
OUTFLANKED = "A unit is outflanked when each hex round it holds or touches an enemy unit."


def describe(id_: str, special: Special, phrases: Phrases) -> str:
    """Plain text. *special* has its named rule written out."""
    told = Telling(id_, special, phrases)
    parts = [
        *_effects(told, special),
        *(_card(told, change) for change in special.cards),
        *(happenings.objective(told, objective) for objective in special.objectives),
        *(part for event in special.events for part in happenings.event(told, event)),
    ]
    text = " ".join(sentence(part) for part in parts if part)
    return " ".join(filter(None, [text, *when_true(" outflanked" in text, OUTFLANKED), special.note]))


def _effects(told: Telling, special: Special) -> Iterator[str]:
    """One sentence for all that holds of the same pieces at the same time, after one for their name."""
    phrases = told.phrases
    clauses: list[tuple[Clause, list[str]]] = [
        *((traits, _traits(traits)) for traits in special.traits),
        *((rolls, _rolls(rolls, phrases)) for rolls in special.rolls),
        *((defence, _defence(defence, phrases)) for defence in special.defence),
        *((ban, _ban(ban, phrases)) for ban in special.bans),
    ]
    said: dict[tuple[str, str], list[str]] = {}
    labels: dict[str, str] = {}
    for clause, parts in clauses:
        who = phrases.who(told.who, clause.who)
        subject, pronoun = told.timed(who, told.when, clause.when), phrases.pronoun(told.who, clause.who)
        said.setdefault((subject, pronoun), []).extend(agreeing(part, pronoun) for part in parts)
        if isinstance(clause, Traits) and clause.label and not who.endswith(clause.label):
            labels[subject] = clause.label
    for (subject, pronoun), parts in said.items():
        if subject in labels:
            yield f"{subject} {agreeing('{are}', pronoun)} called {labels[subject]}"
        yield from when_true(parts, f"{pronoun if subject in labels else subject} {series(parts)}")


def _traits(traits: Traits) -> list[str]:
    given = {name: value for name, value in traits if value is not None and name not in ("who", "when", "label")}
    parts = []
    if traits.move and traits.attack_after is not None and traits.attack_after >= traits.move:
        parts.append(f"may move {_amount('move', given.pop('move'))} and still attack")
        del given["attack_after"]
    elif traits.move and traits.attack_after and traits.attack_after == traits.fire_after:
        far, near = _amount("move", given.pop("move")), given.pop("attack_after")
        parts.append(f"may move {far} (but not battle after more than {near})")
        del given["fire_after"]
    if traits.range and traits.fire_dice and traits.fire_dice == traits.moving_fire_dice:
        dice, reach = _amount("dice", given.pop("fire_dice")), _amount("range", given.pop("range"))
        parts.append(f"{{fire}} {dice} up to {reach}, whether or not {{they}} {{have}} moved")
        del given["moving_fire_dice"]
    return parts + [TRAIT_VALUES.get((name, v)) or TRAITS[name] % _amount(name, v) for name, v in given.items()]


def _amount(trait: str, value: int | str | tuple[str, ...]) -> str:
    if isinstance(value, int):
        return counted(value, *MEASURES.get(trait.rpartition("_")[2], ("hex", "hexes")))
    return kinds(value) if isinstance(value, tuple) else value


def _more(count: int, one: str = "die", many: str = "dice") -> str:
    return f"{abs(count)} {'more' if count > 0 else 'fewer'} {one if abs(count) == 1 else many}"


def _rolls(rolls: Rolls, phrases: Phrases) -> list[str]:
    dice = [
        *when_true(rolls.dice is not None, _amount("dice", rolls.dice or 0)),
        *when_true(rolls.add_before_terrain, f"{_more(rolls.add_before_terrain)} within terrain's limits"),
        *when_true(rolls.add, _more(rolls.add)),
        *when_true(rolls.halve, "half {their} dice (rounded up)"),
    ]
    most = when_true(rolls.most is not None, f"at most {_amount('dice', rolls.most or 0)}")
    parts = [
        *when_true(dice or most, "{roll} " + " but ".join([*when_true(dice, ", then ".join(dice)), *most])),
        *when_true(rolls.hits, f"always {{hit}} with {faces(rolls.hits)}"),
        *when_true(rolls.misses, f"{{do}} not hit with {faces(rolls.misses)}"),
        *when_true(rolls.reroll_swords, "{roll} each sword hit again"),
    ]
    close = set(rolls.in_) == {"attack", "battle-back"}
    during = "in close combat" if close else f"when {listed((COMBATS[combat] for combat in rolls.in_), 'or')}"
    during += f" against {phrases.who(rolls.against)}" if rolls.against else ""
    return when_true(parts, f"{listed(parts)}{',' * bool(parts[1:])} {during}")


def _defence(defence: Defence, phrases: Phrases) -> list[str]:
    parts = [
        *when_true(defence.swords_ignored, f"{{ignore}} {counted(defence.swords_ignored, 'sword')}"),
        *when_true(defence.symbols_ignored, f"{{ignore}} {defence.symbols_ignored} of {{their}} own symbols"),
        *when_true(defence.flags_ignored, f"may ignore {counted(defence.flags_ignored, 'more flag')}"),
        *when_true(defence.no_flags_ignored, "may ignore no flags"),
        *when_true(defence.save, f"{{cancel}} each hit by {{their}} own symbol on a die roll of {defence.save}+"),
    ]
    limits = when_true(len(set(defence.in_)) < 3, listed(AGAINST[combat] for combat in defence.in_))
    limits += when_true(defence.against, phrases.who(defence.against))
    return when_true(parts, f"{listed(parts)} against {' by '.join(limits)}") if limits else parts


def _ban(ban: Ban, phrases: Phrases) -> list[str]:
    deeds = dict.fromkeys(word for deed in ban.no for word in DEEDS.get(deed, [deed]))
    into = f" into {places(ban.into)}" if ban.into else ""
    against = f" against {phrases.who(ban.against)}" if ban.against else ""
    unless = ", unless {they} began the turn next to that hex" * ban.unless_adjacent
    return when_true(deeds, f"may not {listed(deeds, 'or')}{into}{against}{unless}")


def _card(told: Telling, change: CardChange) -> str:
    phrases, side = told.phrases, told.side(change.side)
    commands = listed((phrases.who(command) for command in change.one_of), "or")
    rolled = bool(change.card) and all(card in CARDS and CARDS[card].rolls for card in change.card)
    extra = f"rolls {_more(change.extra)}" if rolled else f"gives {_more(change.extra, 'order', 'orders')}"
    parts = [
        *when_true(change.acts_as, f"acts as {change.acts_as and CARDS[change.acts_as].title}"),
        *when_true(change.void, "has no effect"),
        *when_true(change.most, f"orders at most {counted(change.most or 0, 'piece')}"),
        *when_true(change.extra, extra),
        *when_true(change.any_section, "may be used in any section"),
        *when_true(change.also, f"may also order {phrases.who(told.who, change.also)}"),
        *when_true(change.one_of, f"may order only one command: {commands}"),
        *when_true(change.wild, f"counts {faces(change.wild)} as helmets"),
        *when_true(change.rally_to, f"restores a unit to at most {counted(change.rally_to or 0, 'block')}"),
    ]
    text = f"{cards(change.card)} {series(parts)}"
    if side:
        text = f"for {phrases.side(side)}, {text.replace(f' {phrases.whose(side)} ', ' ')}"
    return told.timed(text, told.when, change.when) if parts else ""
