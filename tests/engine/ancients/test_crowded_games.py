"""Random games on a field crowded with every unit and terrain, under doctrines that keep changing."""

from collections import Counter
from random import Random

import pytest

import scenarios
from engine.ancients.board import GRID, OFF, ROWS
from engine.ancients.cards import DECK
from engine.ancients.doctrine import TOPICS
from engine.ancients.events import Lost, Rallied
from engine.ancients.terrain import TERRAINS
from engine.ancients.units import UNITS
from engine.dice import Dice
from engine.game import SIDES
from engine.hexes import hexes_in
from engine.rulesets import new_game
from tests.engine.playing import play


def crowded(seed, banners=8):
    """Both armies mixed together in the middle rows, with more than their share of elephants and marsh."""
    rng = Random(seed)
    free = [GRID.names[hex_] for row in ROWS[1:8] for hex_ in hexes_in(row)]
    rng.shuffle(free)
    kinds = [*sorted(TERRAINS), "marsh", "marsh", "marsh", "scalable-wall"]
    terrain = {}
    for kind in kinds * 2:
        terrain.setdefault(kind, []).append(free.pop())
    tiles = {name: TERRAINS[kind] for kind, names in terrain.items() for name in names}
    free += tiles
    rng.shuffle(free)

    def place(type_):
        name = next(name for name in free if name not in tiles or type_ not in tiles[name].barred)
        free.remove(name)
        return name

    lines = ["format = 1", 'title = "Crowd"', 'rules = "ancients"', 'first = "south"', f"banners = {banners}"]
    lines += ["[terrain]", *(f"{kind} = {names}" for kind, names in terrain.items())]
    for side, edge in (("south", "bottom"), ("north", "top")):
        units = {type_: [place(type_) for _ in range(4 if type_ == "elephant" else 1)] for type_ in sorted(UNITS)}
        posts = [units["elephant"][0], *(units[type_][0] for type_ in rng.sample(sorted(UNITS - {"elephant"}), 4))]
        posts += [place("leader") for _ in range(3)]
        lines += [f"[sides.{side}]", f'edge = "{edge}"', "cards = 6", f"[sides.{side}.leaders]"]
        lines += [f'{side}{number} = "{name}"' for number, name in enumerate(posts)]
        lines += [f"[sides.{side}.units]", *(f"{type_} = {names}" for type_, names in units.items())]
    return scenarios.parse("\n".join(lines).encode())


def change_doctrine(game, side, rng):
    topic, position = rng.choice(sorted(TOPICS)), game.position
    where = rng.choice(["", *(GRID.names[position.at[piece]] for piece in list(position.on_board(side))[:2])])
    order = f"doctrine {topic} {rng.choice(['ask', *TOPICS[topic]])} {where}"
    assert game.apply(side, game.read(side, order), Dice(b"")) == []


def waver(game, rng):
    if rng.random() < 0.1:
        change_doctrine(game, rng.choice(SIDES), rng)


def audit(game, rng):
    check_cards_and_board(game.position)
    for side in SIDES:
        other = game.view(side).imagine(rng)
        other.position.doctrines[side] = game.position.doctrines[side]
        change_doctrine(other, 1 - side, rng)
        assert other.view(side).dump() == game.view(side).dump()
        assert other.view(None).dump() == game.view(None).dump()


def check_cards_and_board(position):
    cards = [*position.deck, *position.discards, *position.hands[0], *position.hands[1], position.turn.card]
    assert sorted(filter(None, cards)) == list(DECK)
    standing = [(piece, position.at[piece.id]) for piece in position.pieces if position.at[piece.id] != OFF]
    assert len({(piece.is_leader, at) for piece, at in standing}) == len(standing)
    assert len({(piece.side, at) for piece, at in standing}) == len({at for _, at in standing})
    for piece, at in standing:
        assert 0 < position.blocks[piece.id] <= piece.profile.blocks
        assert not position.impassable(piece.id) >> at & 1


def play_and_count(scenario, seed, care):
    game, story = play(scenario, seed, care=care, between=waver, audit=audit)
    position, change, banners = game.position, Counter(), [0, 0]
    for event in story:
        if isinstance(event, Lost):
            change[event.piece] -= event.blocks
            banners[1 - position.pieces[event.piece].side] += not event.left
        elif isinstance(event, Rallied):
            change[event.unit] += 1
    start = new_game(scenario, Dice(b"")).position.blocks
    assert position.blocks == [blocks + change[piece] for piece, blocks in enumerate(start)]
    assert position.banners == banners
    check_cards_and_board(position)


@pytest.mark.parametrize("seed", range(4))
def test_blocks_and_cards_are_conserved_and_no_view_depends_on_a_secret(seed):
    play_and_count(crowded(seed), seed, care=0.15)


def test_the_same_holds_at_every_single_decision():
    play_and_count(crowded(9, banners=3), seed=9, care=1)


def test_the_same_holds_under_special_rules():
    play_and_count(scenarios.load("amnias-river", ["phalanx"]), seed=2, care=0.03)
