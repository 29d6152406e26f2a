"""Play each computer level against the one below it, from both seats, and time its turns.

    python -m benchmarks.ladder SCENARIO... [--pairs easy:random,normal:easy] [--games N] [--seed N]

The games of a pairing are spread evenly over the scenarios, which may be of either rule set.
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from statistics import fmean, quantiles
from time import process_time
from typing import Any

import scenarios
from bot.cli.selfplay import Result, play_out
from bot.cli.simulate import interval
from engine.game import Event, Game, Side
from engine.players import Plan, Player
from engine.rulesets import computer
from engine.scenario import Scenario

LADDER = "easy:random,normal:easy,hard:normal"


@dataclass
class Timed:
    """A player for one game, with the CPU time of each of its turns. That includes its answers until its next."""

    player: Player
    seat: Side
    seconds: list[float] = field(default_factory=list)
    answers: list[float] = field(default_factory=list)
    """Those that it gives in its opponent's turns, each alone."""

    def watch(self, game: Game[Any], _: Sequence[Event]) -> None:
        if self.seat in game.waiting_for():
            self.seconds.append(0)

    def __call__(self, view: Game[Any], side: Side, rng: Random) -> Plan:
        began = process_time()
        plan = self.player(view, side, rng)
        took = process_time() - began
        self.seconds[-1:] = [sum(self.seconds[-1:]) + took]
        if not view.is_turn_of(side):
            self.answers.append(took)
        return plan


def _verdict(result: Result, seat: Side) -> str:
    if result.outcome is None:
        return "stalled"
    return {seat: "won", None: "drawn"}.get(result.outcome.winner, "lost")


def _rate(verdicts: Counter[str]) -> str:
    wins, games = verdicts["won"], verdicts.total()
    low, high = interval(wins, games)
    return f"won {wins} of {games}, {wins / games:.1%} ({low:.0%} to {high:.0%})"


def pairing(battles: Sequence[Scenario], level: str, rival: str, games: int, seed: int) -> None:
    """Each seed is played twice, with the seats changed."""
    by_battle = {battle.title: Counter[str]() for battle in battles}
    by_seat = [Counter[str](), Counter[str]()]
    seconds, answers, turns = list[float](), list[float](), list[int]()
    for number in range(games):
        deal, seat = divmod(number, 2)
        battle = battles[deal % len(battles)]
        timed = Timed(computer(battle, level), seat)
        players: list[Player] = [computer(battle, rival)]
        players.insert(seat, timed)
        result = play_out(battle, players, f"ladder/{seed}/{deal}", timed.watch)
        for tally in (by_battle[battle.title], by_seat[seat]):
            tally[_verdict(result, seat)] += 1
        seconds += timed.seconds
        answers += timed.answers
        turns.append(result.turns)
    total = by_seat[0] + by_seat[1]
    print(f"{level} against {rival}: {_rate(total)}; {total['drawn']} drawn, {total['stalled']} stalled")
    print(f"  a game: {fmean(turns):.0f} turns on average, {max(turns)} at most")
    for what, times in (("a turn", seconds), ("an answer", answers)):
        if len(times) > 1:
            mean, slow = fmean(times) * 1000, quantiles(times, n=20)[-1] * 1000
            print(f"  CPU for {what} of {level}: mean {mean:.0f} ms, 95th percentile {slow:.0f} ms")
    for name, verdicts in (("bottom seat", by_seat[0]), ("top seat", by_seat[1]), *by_battle.items()):
        if verdicts:
            print(f"  {name}: {_rate(verdicts)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("scenarios", nargs="+", metavar="SCENARIO", help="an id or a file")
    parser.add_argument("--pairs", default=LADDER, help=f"default: {LADDER}")
    parser.add_argument("--games", type=int, default=200, help="for each pairing (default: 200)")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    battles = [scenarios.load(name) for name in arguments.scenarios]
    for pair in arguments.pairs.split(","):
        level, _, rival = pair.partition(":")
        pairing(battles, level, rival, arguments.games, arguments.seed)


if __name__ == "__main__":
    main()
