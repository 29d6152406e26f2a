"""Measure the ``warfare`` rules against the bands that they are tuned to.

    python -m benchmarks.warfare [rounds] [lazy] [balance] [--games N] [--seed N]

With no part named it measures all of them, which takes about ten minutes of one core at 200 games.
The levels' strength and speed are measured by ``benchmarks.ladder``.
"""

import argparse
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from random import Random
from statistics import median

import scenarios
from engine.dice import Dice
from engine.game import Side
from engine.hexes import hexes_in
from engine.players import Plan, Player
from engine.scenario import Scenario
from engine.warfare import purse
from engine.warfare.combat import matchup
from engine.warfare.events import Engaged, Shot
from engine.warfare.game import WarfareGame
from engine.warfare.orders import Fill, Order, Seal
from engine.warfare.players.easy import advise
from engine.warfare.players.levels import easy, normal
from engine.warfare.position import Unit

TABLES = ("kynoskephalai", "kynoskephalai-8x5")


def camp(view: WarfareGame, side: Side, rng: Random) -> Plan:
    """Never give an order."""
    return Plan([Seal()])


def climb(view: WarfareGame, side: Side, rng: Random) -> Plan:
    """Go for the summits and form up on the ridge as ``easy`` does, and otherwise stand still."""
    if not view.turn:
        return Plan([Seal()])
    position = view.position
    summits = hexes_in(view.field.summits)

    def is_lazy(order: Order) -> bool:
        unit = position.units[order.unit]
        if order.target is not None:
            return unit.at not in summits and position.units[order.target].at in summits
        return order.kind in ("deploy", "recover") or order.to in summits or unit.column

    orders = filter(is_lazy, advise(position, side))
    return Plan([Fill(purse.fitted(position, view.sheets[side], side, orders)), Seal()])


PLAYERS: dict[str, Player] = {"camp": camp, "climb": climb, "easy": easy, "normal": normal}


@dataclass
class Record:
    """What a run of games was like."""

    winners: Counter[Side | None] = field(default_factory=Counter)
    lengths: list[int] = field(default_factory=list)
    first_blows: list[int] = field(default_factory=list)
    first_phalanx: list[int] = field(default_factory=list)
    last_phalanx: list[int] = field(default_factory=list)

    def share(self, side: Side | None) -> str:
        return f"{self.winners[side] / len(self.lengths):.0%}"


def play(scenario: Scenario, players: tuple[Player, Player], seed: int, record: Record) -> None:
    dice, rng = Dice(b"benchmark %d" % seed), Random(seed)
    game, formed, blows = WarfareGame.start(scenario, dice), dict[int, int](), []
    while sides := game.waiting_for():
        side, turn = sides[0], game.turn
        actions = players[side](game.view(side), side, rng).actions
        events = [event for action in actions for event in game.apply(side, action, dice)]
        if turn and events:
            blows += [turn for event in events if isinstance(event, Shot | Engaged)]
            for unit in game.position.units.values():
                if unit.troop.weapon_id == "pike" and not unit.column and game.field.heights[unit.at]:
                    formed.setdefault(unit.id, turn)
    outcome = game.outcome()
    assert outcome is not None
    record.winners[outcome.winner] += 1
    record.lengths.append(game.turn)
    record.first_blows += blows[:1]
    record.first_phalanx += sorted(formed.values())[:1]
    record.last_phalanx += sorted(formed.values())[-1:]


def match(table: str, bottom: str, top: str, seeds: Iterable[int]) -> Record:
    scenario, record = scenarios.load(table), Record()
    for seed in seeds:
        play(scenario, (PLAYERS[bottom], PLAYERS[top]), seed, record)
    shares = f"Rome {record.share(0):>4}  Macedon {record.share(1):>4}  drawn {record.share(None):>3}"
    print(f"{table:18} {bottom:>6} v {top:6} {len(record.lengths)} games  {shares}", flush=True)
    return record


def rounds(seeds: range) -> None:
    """Single rounds, worked out exactly."""
    position = WarfareGame.start(scenarios.load(TABLES[0]), Dice(b"")).position
    position.generals.clear()

    def unit(type_: str, at: str, facing: int, disorder: int = 0, column: bool = False) -> Unit:
        found = next(unit for unit in position.units.values() if unit.troop.type == type_).copy()
        found.at, found.facing = position.field.grid.find(at) or 0, facing
        found.disorder, found.column = disorder, column
        return found

    charging, pressing = unit("phalanx", "G8", 6), unit("phalanx", "I8", 6, disorder=1)
    charging.impetus, pressing.impetus = "charging", "following up"
    tired = unit("hastati", "H8", 12, disorder=1)
    pressing.fought, tired.fought = (tired.id,), (pressing.id,)
    for name, band, phalanx, romans in (
        ("charging hastati", "70-90%", charging, unit("hastati", "F8", 12)),
        ("charging principes", "60-80%", charging, unit("principes", "F8", 12)),
        ("following up disordered hastati", "75-92%", pressing, tired),
        ("against relieving principes", "25-45%", unit("phalanx", "I8", 6, 1), unit("principes", "H8", 12)),
        ("taken in flank", "under 10%", unit("phalanx", "G8", 6), unit("hastati", "G9", 10)),
        ("caught in column", "under 10%", unit("phalanx", "G8", 6, column=True), unit("hastati", "F8", 12)),
    ):
        odds = matchup(position, phalanx, romans).odds
        print(f"Phalanx {name:32} wins {odds.win / (odds.win + odds.lose):4.0%} of decided rounds ({band})")


def lazy(seeds: range) -> None:
    """Half of the games from each seat."""
    half = len(seeds) // 2
    for idler, rival in (("camp", "easy"), ("climb", "easy"), ("climb", "normal")):
        for table in TABLES:
            match(table, idler, rival, seeds[:half])
            match(table, rival, idler, seeds[half:])


def balance(seeds: range) -> None:
    for level in ("easy", "normal"):
        for table in TABLES:
            record = match(table, level, level, seeds)
            in_band = sum(8 <= length <= 14 for length in record.lengths) / len(record.lengths)
            print(
                f"    median turns: first blow {median(record.first_blows):g}, "
                f"first phalanx in line on the ridge {median(record.first_phalanx):g}, "
                f"last {median(record.last_phalanx):g}, end {median(record.lengths):g} "
                f"({in_band:.0%} end in turns 8 to 14)"
            )


PARTS: dict[str, Callable[[range], None]] = {part.__name__: part for part in (rounds, lazy, balance)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--games", type=int, default=200, help="games for each pairing on each table")
    parser.add_argument("--seed", type=int, default=0, help="the first game's seed")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    for name in arguments.parts or PARTS:
        PARTS[name](range(arguments.seed, arguments.seed + arguments.games))


if __name__ == "__main__":
    main()
