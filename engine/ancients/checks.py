"""What can be wrong with a scenario whose keys are each right alone."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping

from engine.ancients.battle import Battle
from engine.ancients.board import OFF, hex_name
from engine.ancients.cards import CARDS, DECK
from engine.ancients.pieces import MAX_PIECES, Piece
from engine.ancients.selection import cards_in
from engine.ancients.terrain import TERRAINS
from engine.ancients.vocabulary.effects import Traits
from engine.ancients.vocabulary.happenings import Trigger
from engine.ancients.vocabulary.scenario import AncientsScenario
from engine.ancients.vocabulary.selectors import NAMED_PLACES, When, Who, fixed_area
from engine.ancients.vocabulary.special import CLAUSES
from engine.game import SIDES
from engine.scenario import Key, Problem, Table, key_of
from engine.spelling import counted, did_you_mean, quoted

MAX_CLAUSES = 600


def problems(scenario: AncientsScenario) -> Iterator[Problem]:
    if too_many := list(_limits(scenario)):
        yield from too_many
        return
    yield from (unknown := list(_unknown_words(scenario)))
    yield from _hands(scenario)
    yield from _clauses(scenario)
    # The set-up is still worth checking when a misspelt word keeps the special rules from being laid out.
    battle = Battle(_without_words(scenario) if unknown else scenario)
    yield from _set_up(battle, strengths=not unknown)
    if not unknown:
        yield from _targets(battle)


def _without_words(scenario: AncientsScenario) -> AncientsScenario:
    terrain = {kind: hexes for kind, hexes in scenario.terrain.items() if kind in _terrain_ids(scenario)}
    return scenario.model_copy(update={"special": {}, "terrain": terrain, "first": scenario.side_ids[0]})


def _terrain_ids(scenario: AncientsScenario) -> set[str]:
    return {*TERRAINS, *scenario.terrain_types}


def _limits(scenario: AncientsScenario) -> Iterator[Problem]:
    specials = scenario.special.values()
    pieces = sum(len(army.leaders) + sum(map(len, army.units.values())) for army in scenario.sides.values())
    arrivals = [arrival for special in specials for event in special.events for arrival in event.arrive]
    pieces += sum(len(arrival.leaders) + sum(arrival.units.values()) for arrival in arrivals)
    if pieces > MAX_PIECES:
        yield Problem(("sides",), f"There are {pieces} pieces, and the limit is {MAX_PIECES}.")
    if (clauses := sum(len(getattr(special, name)) for special in specials for name in CLAUSES)) > MAX_CLAUSES:
        yield Problem(("special",), f"There are {clauses} clauses, and the limit is {MAX_CLAUSES}.")


def _tables(value: object, key: Key) -> Iterator[tuple[Key, Table]]:
    """Every table in a value, at any depth."""
    if isinstance(value, Table):
        yield key, value
        for name in sorted(value.model_fields_set):
            yield from _tables(getattr(value, name), (*key, key_of(name)))
    elif isinstance(value, tuple):
        for index, item in enumerate(value):
            yield from _tables(item, (*key, index))
    elif isinstance(value, Mapping):
        for name, item in value.items():
            yield from _tables(item, (*key, name))


def _unknown_words(scenario: AncientsScenario) -> Iterator[Problem]:
    terrains = _terrain_ids(scenario)
    eventful = {id_ for id_, special in scenario.special.items() if special.events}
    meanings: dict[str, tuple[str, Collection[str]]] = {
        **dict.fromkeys(("first", "side", "during", "hand_size", "banners"), ("a side", scenario.sides)),
        "winner": ("a side, 'draw' or 'most-banners'", {*scenario.sides, "draw", "most-banners"}),
        **dict.fromkeys(("terrain", "remove", "remove_terrain", "add_terrain"), ("a terrain", terrains)),
        **dict.fromkeys(
            ("at", "into", "started"), ("a hex, row, section, edge or terrain", {*terrains, *NAMED_PLACES})
        ),
        **dict.fromkeys(("after", "until"), ("a special rule with events", eventful)),
    }
    for key, table in _tables(scenario, ()):
        for name in sorted(table.model_fields_set & meanings.keys()):
            value, (what, words) = getattr(table, name), meanings[name]
            for word in [value] if isinstance(value, str) else value if isinstance(value, Collection) else []:
                if word not in words and not (name in ("at", "into", "started") and fixed_area(word, 0)):
                    where = (*key, key_of(name), *([word] if isinstance(value, Mapping) else []))
                    yield Problem(where, f"{quoted(word)} is not {what}.{did_you_mean(word, words)}")


def _hands(scenario: AncientsScenario) -> Iterator[Problem]:
    dealt: Counter[str] = Counter()
    for id_, army in scenario.sides.items():
        size = army.opening_cards or army.cards
        if size < army.cards:
            yield Problem(("sides", id_, "opening-cards"), "The first hand cannot be smaller than 'cards'.")
        if len(army.hand) > size:
            yield Problem(("sides", id_, "hand"), f"It lists {len(army.hand)} cards for a hand of {size}.")
        dealt.update(army.hand)
        for card in dict.fromkeys(army.hand):
            if dealt[card] > CARDS[card].copies:
                copies = counted(CARDS[card].copies, "copy", "copies")
                yield Problem(("sides", id_, "hand"), f"The deck has only {copies} of {card}.")
        barred = cards_in(army.not_dealt)
        both_hands = sum(other.opening_cards or other.cards for other in scenario.sides.values())
        if sum(card not in barred for card in DECK) < both_hands:
            yield Problem(("sides", id_, "not-dealt"), "Too few cards are left to deal from.")


def _clauses(scenario: AncientsScenario) -> Iterator[Problem]:
    for id_, special in scenario.special.items():
        for key, table in _tables(special, ("special", id_)):
            if isinstance(table, Traits) and table.blocks and not _for_good(special.who, table.who):
                yield Problem((*key, "blocks"), "Blocks are set once: pick by side, type, name, tag or start.")
            if isinstance(table, Traits) and table.blocks and (special.when or table.when):
                yield Problem((*key, "blocks"), "Blocks are set once, so they cannot have a 'when'.")
            if isinstance(table, When) and not table.present and (table.at_least, table.at_most) != (None, None):
                yield Problem(key, "'at-least' and 'at-most' count the pieces of 'present', which is missing.")
            if isinstance(table, Trigger) and table.withdraw and not {*table.on} <= {"turn-start", "turn-end"}:
                yield Problem((*key, "withdraw"), "Pieces withdraw only on turn-start or turn-end.")
            if isinstance(table, Trigger) and table.free_card and (table.on != ("set-up",) or not table.side):
                yield Problem((*key, "free-card"), "A free card needs a 'side', and on = \"set-up\".")


def _for_good(*selectors: Who | None) -> bool:
    lasting = {"side", "type", "name", "tag", "started", "any_of", "not_"}
    return all(table.model_fields_set <= lasting for _, table in _tables(selectors, ()))


def _set_up(battle: Battle, *, strengths: bool) -> Iterator[Problem]:
    standing: dict[int, list[Piece]] = {}
    for piece in battle.pieces:
        if piece.start == OFF:
            continue
        where = hex_name(piece.start)
        for other in standing.setdefault(piece.start, []):
            if other.side != piece.side or other.is_leader == piece.is_leader:
                yield Problem(piece.key, f"{where} already holds {other.type} of {battle.side_name(other.side)}.")
                break
        standing[piece.start].append(piece)
        for terrain in battle.ground.at[piece.start]:
            if piece.type in terrain.barred:
                yield Problem(piece.key, f"{where} is {terrain.id}, where {piece.type} cannot stand.")
        if strengths and piece.lost >= piece.profile.blocks:
            yield Problem((*piece.key, "lost"), f"It has only {counted(piece.profile.blocks, 'block')} to lose.")
    for side in SIDES:
        if strengths and not any(piece.side == side for piece in battle.pieces):
            yield Problem(("sides", battle.scenario.side_ids[side], "units"), "The side has no pieces.")


def _targets(battle: Battle) -> Iterator[Problem]:
    if battle.objectives or any(rule.clause.banners or rule.clause.winner for rule in battle.triggers):
        return
    for side in SIDES:
        most = sum(piece.profile.banners for piece in battle.pieces if piece.side != side)
        if most < battle.targets[side]:
            reason = f"{battle.side_name(side)} needs {battle.targets[side]} banners, but can win only {most}."
            yield Problem(("banners",), reason, warning=True)
