"""Dice that can be checked: a game's seed, its record, and the replay that confirms it.

The host commits to a secret before the players add their public contributions, so no one of them
can choose the seed. The record of a finished game reveals all the parts.
"""

import json
from collections.abc import Iterable, Sequence
from hashlib import sha256
from importlib.metadata import version
from itertools import zip_longest
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, ValidationError

import scenarios
from bot.match import Commit
from engine.dice import Dice
from engine.game import Game, Refusal, Side
from engine.rulesets import dump_events, new_game
from engine.scenario import Scenario
from engine.spelling import quoted

FORMAT = 1
MAX_BYTES = 20_000_000

How = Literal["played", "resignation", "agreed-draw", "claim", "closing"]
"""``played`` is any result that the rules gave. The others cut a game short."""


class BadRecord(Exception):
    """The file cannot be read as a record."""


class AlteredRecord(Exception):
    """The record is not what its seed and its orders give."""


class Ending(NamedTuple):
    how: How
    winner: Side | None = None


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, defer_build=True)


class _Seed(_Part):
    commitment: str
    secret: str
    contributions: list[str]


class _Ending(_Part):
    how: How
    winner: str | None


class _Entry(_Part):
    side: str
    orders: list[str]
    events: list[dict[str, Any]]


class Record(_Part):
    """A finished game. Sides are named by their ids in the scenario."""

    format: int
    hexarch: str
    """The release that wrote it."""
    seed: _Seed
    ending: _Ending
    scenario: dict[str, Any]
    log: list[_Entry]
    checksum: str = ""
    """Of all the rest. It covers what a replay cannot, such as who resigned."""

    def digest(self) -> str:
        return _hash(json.dumps(self.model_dump(exclude={"checksum"}), sort_keys=True))


class Verified(NamedTuple):
    record: Record
    game: Game[Any]
    """As the replay left it."""
    chances: int
    """How many dice were rolled and cards drawn."""


def _hash(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def commitment(secret: str) -> str:
    """What the first post shows: the SHA-256 of the secret's text."""
    return _hash(secret)


def mix(secret: str, contributions: Sequence[str]) -> bytes:
    """The seed of the dice: the SHA-256 of all the parts as a JSON list."""
    return sha256(json.dumps([secret, *contributions]).encode()).digest()


def write(
    scenario: Scenario, secret: str, contributions: Sequence[str], commits: Iterable[Commit], ending: Ending
) -> bytes:
    """The record as JSON. *commits* are all that the match gave, standing orders included, in order."""
    ids = scenario.side_ids
    record = Record(
        format=FORMAT,
        hexarch=version("hexarch"),
        seed=_Seed(commitment=commitment(secret), secret=secret, contributions=list(contributions)),
        ending=_Ending(how=ending.how, winner=None if ending.winner is None else ids[ending.winner]),
        scenario=scenario.dump(),
        log=[_Entry(side=ids[c.side], orders=c.orders, events=dump_events(c.events)) for c in commits],
    )
    return _laid_out(record.model_dump() | {"checksum": record.digest()}, levels=4).encode() + b"\n"


def _laid_out(value: object, levels: int, margin: str = "") -> str:
    """JSON with the outer levels spread out, so that each order and each event has one line."""
    if not (levels and value and isinstance(value, dict | list)):
        return json.dumps(value, ensure_ascii=False)
    inner = margin + " "
    if isinstance(value, list):
        lines = [inner + _laid_out(item, levels - 1, inner) for item in value]
        return "[\n" + ",\n".join(lines) + f"\n{margin}]"
    lines = [f"{inner}{_laid_out(key, 0)}: {_laid_out(v, levels - 1, inner)}" for key, v in value.items()]
    return "{\n" + ",\n".join(lines) + f"\n{margin}}}"


def read(data: bytes) -> Record:
    """:raises BadRecord: when the data has not the shape of a record."""
    if len(data) > MAX_BYTES:
        raise BadRecord(f"A record is at most {MAX_BYTES:,} bytes.")
    try:
        fields = json.loads(data)
        if isinstance(fields, dict) and fields.get("format", FORMAT) != FORMAT:
            found = quoted(str(fields["format"]))
            raise BadRecord(f"This record has format {found}, and this release reads format {FORMAT}.")
        return Record.model_validate_json(data.decode("utf-8-sig"))
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "the file"
        raise BadRecord(f"This is not a game's record. At {quoted(where)}: {first['msg']}.") from None
    except (ValueError, RecursionError) as error:
        raise BadRecord(f"This is not a game's record, which is JSON in UTF-8: {error}") from None


def verify(data: bytes) -> Verified:
    """Play the whole game again from its seed, and compare every event.

    .. warning:: This shows that the record agrees with itself. To tie it to a game, compare its
       commitment, contributions and checksum with those posted in the channel.

    :raises BadRecord: when it cannot be read.
    :raises AlteredRecord: at the first thing that does not agree.
    """
    record = read(data)
    if commitment(record.seed.secret) != record.seed.commitment:
        raise AlteredRecord("The secret is not the one that the commitment was made to.")
    try:
        scenario = scenarios.restore(record.scenario)
    except scenarios.ScenarioError as error:
        raise AlteredRecord(f"Its scenario cannot be played. {error}") from None
    dice = Dice(mix(record.seed.secret, record.seed.contributions))
    game = new_game(scenario, dice)
    for number, entry in enumerate(record.log, start=1):
        where = f"Entry {number} of the log, in turn {game.turn}"
        if fault := _replay(game, dice, entry):
            raise AlteredRecord(f"{where}: {fault}{_release_note(record)}")
    _check_ending(game, record.ending)
    if record.digest() != record.checksum:
        raise AlteredRecord("The checksum does not match: something was changed after the game ended.")
    return Verified(record, game, dice.used)


def _replay(game: Game[Any], dice: Dice, entry: _Entry) -> str | None:
    """Carry an entry out, and say what is wrong with it."""
    if entry.side not in game.scenario.side_ids:
        return f"{quoted(entry.side)} is not a side."
    side, events = game.scenario.side_ids.index(entry.side), []
    for order in entry.orders:
        if game.outcome():
            return f"{quoted(order)} comes after the end of the battle."
        try:
            events += game.apply(side, game.read(side, order), dice)
        except Refusal as refusal:
            return f"{quoted(order)} is refused. {refusal}"
    for recorded, replayed in zip_longest(entry.events, dump_events(events)):
        if recorded != replayed:
            return f"the record has {json.dumps(recorded):.300}, but the seed gives {json.dumps(replayed)}."
    return None


def _release_note(record: Record) -> str:
    if record.hexarch == version("hexarch"):
        return ""
    return f" Release {quoted(record.hexarch)} wrote this record and may rule otherwise: check with that one."


def _check_ending(game: Game[Any], ending: _Ending) -> None:
    ids = game.scenario.side_ids
    if outcome := game.outcome():
        winner = None if outcome.winner is None else ids[outcome.winner]
        if (ending.how, ending.winner) != ("played", winner):
            raise AlteredRecord(f"The ending is not the one that the orders lead to. {outcome.reason}")
    elif ending.how == "played":
        raise AlteredRecord("The log stops before the battle is decided.")
    elif ending.winner not in {"agreed-draw": (None,), "closing": (None, *ids)}.get(ending.how, ids):
        raise AlteredRecord(f"The winner does not fit a game that ended by {ending.how}.")
