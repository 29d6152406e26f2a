"""Battles to present, and the ways that a person plays them."""

from functools import cache
from string import ascii_uppercase

import scenarios
from bot.match import Match, split_orders
from engine.dice import Dice, LoadedDice
from renders.presenter import presenter

PRESENTER = presenter("warfare")
HOSTILE = "@everyone <@1> **x** [a](https://e.x) `_|~#"
"""Every way that a name could format, link or mention."""

TROOPS = {
    "pikes": {"order": "close", "stands": 8, "strength": 4, "armour": 2, "weapon": "pike", "points": 11},
    "legion": {"order": "loose", "stands": 5, "strength": 4, "weapon": "pilum", "points": 12, "roman-order": True},
    "horse": {"arm": "cavalry", "order": "loose", "stands": 3, "strength": 3, "weapon": "spear", "points": 15},
    "bows": {"order": "skirmish", "stands": 3, "strength": 2, "missile": "bow", "points": 6},
}


def _host(edge, units, zone):
    """*units* gives each unit's id, type and hex."""
    return {
        "edge": edge,
        "generals": {f"{edge}-general": {"orders": 3, "with": units[0][0]}},
        "units": {id_: {"type": kind, "general": f"{edge}-general", "zone": "all"} for id_, kind, _ in units},
        "zones": {"all": {"hexes": zone}},
        "deployment": {id_: at for id_, _, at in units},
    }


def _battle(rows, columns, red, blue, **more):
    table = {letter: "." * (columns - row % 2) for row, letter in enumerate(ascii_uppercase[:rows])}
    data = {"format": 1, "title": "Drill", "rules": "warfare", "map": table, "troops": TROOPS}
    return data | {"sides": {"red": red, "blue": blue}} | more


def drill(red, blue, slopes=""):
    """A small plain with these units, each written as ``ID TYPE HEX``, on turn 1. *slopes* names rows."""
    red, blue = ([unit.split() for unit in units] for units in (red, blue))
    data = _battle(11, 11, *(_host(e, u, [at for *_, at in u]) for e, u in (("bottom", red), ("top", blue))))
    data["map"] |= {letter: "/" * len(data["map"][letter]) for letter in slopes}
    match = Match.start(scenarios.restore(data), Dice(b"drill"))
    play(match, "seal", "seal")
    return match


@cache
def monster():
    """As many units, generals, Heads and hexes as a scenario may have, all with the longest and worst of names."""

    def name(stem, number):
        return f"{stem}{chr(97 + number // 26)}{chr(97 + number % 26)}{HOSTILE}".ljust(60, "_")

    def host(edge, rows, front):
        units = [(f"u{n}", list(TROOPS)[n % 4], f"{front[n % 2]}{8 + n // 2}") for n in range(40)]
        army = _host(edge, units, [f"{row}1-{row}39" for row in rows]) | {"name": name(edge, 0)}
        army["generals"] = {f"g{n}": {"name": name("G", n), "orders": 6, "with": f"u{5 * n}"} for n in range(8)}
        for n, unit in enumerate(army["units"].values()):
            unit |= {"name": name("U", n), "general": f"g{n // 5}"}
        return army

    data = _battle(
        26,
        40,
        host("bottom", "ABCDEFGHIJKL", "LK"),
        host("top", "NOPQRSTUVWXYZ", "NO"),
        title=name("T", 0),
        briefing=HOSTILE,
        turns=3,
        heads=[{"name": name("H", n), "summit": [f"M{4 + 3 * n}"]} for n in range(10)],
        troops={id_: kind | {"name": name("K", n)} for n, (id_, kind) in enumerate(TROOPS.items())},
    )
    scenario = scenarios.restore(data)
    assert not list(scenario.problems())
    return scenario


def start(scenario="kynoskephalai", seed=0):
    return Match.start(scenarios.load(scenario) if isinstance(scenario, str) else scenario, Dice(bytes([seed])))


def give(match, side, orders):
    """The events that the orders caused."""
    commits = [match.give(side, order) for order in split_orders(orders)]
    return [event for commit in commits if commit for event in commit.events]


def play(match, bottom="suggest; seal", top="suggest; seal"):
    return give(match, 0, bottom) + give(match, 1, top)


def load_dice(match, rolls):
    match.dice = LoadedDice(b"", rolls=tuple(rolls.split()))


def on_turn(turn, seed=0):
    match = start(seed=seed)
    while match.game.turn < turn:
        play(match)
    return match


@cache
def chronicle(scenario="kynoskephalai", seed=0):
    """A spectator's view after each turn of a game played as suggested, with that turn's events."""
    match, turns = start(scenario, seed), []
    while not match.game.outcome():
        events = play(match)
        turns.append((match.view(None), events))
    return turns


class Phone:
    """One seat's panel, worked by taps alone. Every page that it shows is held to Discord's limits."""

    def __init__(self, match, side):
        self.match, self.side, self.focus, self.taps, self.events = match, side, "", 1, []

    @property
    def panel(self):
        panel = PRESENTER.panel(self.match.view(self.side), self.side, self.focus)
        assert 0 < len(panel.text) <= 1200
        assert len(panel.rows) <= 4
        for row in panel.rows:
            assert 0 < len(row) <= 5
            assert all(0 < len(button.label) <= 80 and len(button.focus) <= 40 for button in row)
        return panel

    @property
    def buttons(self):
        return [button for row in self.panel.rows for button in row]

    @property
    def labels(self):
        return [button.label for button in self.buttons]

    def press(self, button):
        self.events += give(self.match, self.side, button.orders)
        self.focus = button.focus
        self.taps += 1

    def tap(self, *starts):
        """Press the first button whose label starts so, for each in turn."""
        for words in starts:
            buttons = self.buttons
            found = [button for button in buttons if button.label.startswith(words)]
            assert found, (words, [button.label for button in buttons])
            self.press(found[0])
        return self
