"""A small bare table with Kynoskephalai's troops, and dice that fall as a test says."""

import tomllib
from dataclasses import dataclass, field

import scenarios
from bot.match import split_orders
from engine.dice import Dice
from engine.hexes import Grid
from engine.warfare.events import Moved
from engine.warfare.game import WarfareGame
from engine.warfare.scenario import WarfareScenario

ROME, MACEDON = 0, 1
GRID = Grid(rows=15, columns=15)
TROOPS = tomllib.loads(scenarios.source("kynoskephalai").decode())["troops"]
ROAD = ["A5", "B5", "C5", "D5", "E5", "F5", "G5", "H5", "I5", "J5", "K5"]


@dataclass
class Fixed(Dice):
    """When the given rolls run out a D6 shows 3, and a D10 shows 7: it hits at a chance of 4 or more."""

    d6: list[int] = field(default_factory=list)
    d10: list[int] = field(default_factory=list)

    def roll(self, sides=6):
        self.used += 1
        given, usual = (self.d6, 3) if sides == 6 else (self.d10, 7)
        return given.pop(0) if given else usual


def _army(edge, units, camp, general):
    """Units are named for where they start. The general sits far off, unless he is given a hex."""
    units = {camp: "triarii", **units}
    return {
        "edge": edge,
        "generals": {"chief": {"orders": 6, "with": f"at-{general or camp}"}},
        "units": {
            f"at-{at}": {"type": kind.split()[0], "general": "chief", "zone": "all"} for at, kind in units.items()
        },
        "zones": {"all": {"hexes": list(units)}},
        "deployment": {f"at-{at}": at for at in units},
    }


def battle_data(rome, macedon, ground=None, generals=(None, None), **keys):
    """*ground* gives a symbol to a hex, or to a whole row."""
    ground, rows = ground or {}, {}
    for name in GRID.names.values():
        rows[name[0]] = rows.get(name[0], "") + ground.get(name, ground.get(name[0], "."))
    return {
        "format": 1,
        "title": "A Test",
        "rules": "warfare",
        "map": rows,
        "troops": TROOPS,
        "numbers": {"break-percent": 100},
        "sides": {
            "rome": _army("bottom", rome, "A15", generals[ROME]),
            "macedon": _army("top", macedon, "O15", generals[MACEDON]),
        },
        **keys,
    }


class Table:
    """A game at turn 1. A unit is its type, then any of: column, disordered, fragmented, a facing."""

    def __init__(self, rome=None, macedon=None, ground=None, **keys):
        rome, macedon = rome or {}, macedon or {}
        battle = WarfareScenario.model_validate(battle_data(rome, macedon, ground, **keys))
        assert list(battle.problems()) == []
        self.game = WarfareGame.start(battle, Dice(b""))
        self.position, self.events = self.game.position, []
        self.units = {name: self.position.at[GRID.find(name)] for name in (*rome, *macedon)}
        for name, description in {**rome, **macedon}.items():
            unit, words = self.units[name], description.split()[1:]
            unit.column = "column" in words
            unit.disorder = ("disordered" in words) + 2 * ("fragmented" in words)
            unit.facing = next((int(word) for word in words if word.isdigit()), unit.facing)
        self.play()

    def __getitem__(self, start):
        """The unit that started in that hex."""
        return self.units[start]

    def where(self, start):
        """The hex that it is in now, or None if it has routed."""
        unit = self.units[start]
        return GRID.names[unit.at] if unit.id in self.position.units else None

    def write(self, side, orders):
        for order in split_orders(orders):
            self.game.apply(side, self.game.read(side, order), Dice(b""))

    def play(self, rome="", macedon="", *, first=ROME, d6=(), d10=()):
        """Play a turn. *first* wins the initiative, and the given dice follow."""
        self.write(ROME, f"{rome}; seal")
        self.write(MACEDON, macedon)
        dice = Fixed(b"", d6=[*((6, 1) if first == ROME else (1, 6)), *d6], d10=list(d10))
        self.events = self.game.apply(MACEDON, self.game.read(MACEDON, "seal"), dice)
        return self

    def engage(self, a, b, *, fought=False):
        self.position.engage(self[a], self[b])
        if fought:
            self[a].fought, self[b].fought = self[a].foes, self[b].foes
        return self

    def told(self, kind, start=None):
        """Last turn's events of a kind, or only those about one unit."""
        return [e for e in self.events if isinstance(e, kind) and (not start or e.unit == self[start].id)]

    def steps(self, start):
        """How many hexes the unit moved last turn."""
        return sum(len(move.path) - 1 for move in self.told(Moved, start))

    def strike(self, start):
        strikes = [strike for event in self.events for strike in getattr(event, "strikes", ())]
        return next(strike for strike in strikes if strike.unit == self[start].id)

    def reasons(self, start):
        return dict(self.strike(start).blow.reasons)
