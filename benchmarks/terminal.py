"""Each ``hexarch`` command as a new process: milliseconds of CPU time from start to exit, the best of two."""

import os
import resource
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.figures import Figure, Target
from benchmarks.subjects import Subject
from bot import record
from bot.match import Commit, Match
from bot.referee import Referee
from bot.referee.values import Caller, Terms
from engine.dice import Dice

HEXARCH = Path(sys.executable).with_name("hexarch")
STARTS = Target(500)


def hexarch(folder: Path, line: str, statuses: Sequence[int] = (0,)) -> float:
    """Run in the folder, which also stands for the user's own data and cache."""
    places = {"DATABASE_URL": "sqlite:///hexarch.db", "XDG_CACHE_HOME": str(folder), "DISCORD_TOKEN": ""}
    places |= {"PYTHONPYCACHEPREFIX": str(folder), "PYTHONDONTWRITEBYTECODE": ""}  # Compiled, as an install is.
    times = []
    for number in range(2):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        words = line.format(n=number).split()
        done = subprocess.run(
            [HEXARCH, *words], input=b"quit\n", capture_output=True, cwd=folder, env=os.environ | places, check=False
        )
        if done.returncode not in statuses:
            raise RuntimeError(f"hexarch {line} failed: {(done.stdout + done.stderr).decode()}")
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        times.append(1000 * (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime))
    return min(times)


def write_files(folder: Path, subject: Subject, seed: int) -> None:
    """The scenario, and the script and record of a game at random, to its end or its 200th turn."""
    scenario, rng = subject.scenario, Random(seed)
    match, script, commits = Match.start(scenario, Dice(record.mix(str(seed), []))), [], list[Commit]()
    while (sides := match.game.waiting_for()) and match.game.turn <= 200:
        view = match.view(sides[0])
        order = view.write(sides[0], rng.choice(view.options(sides[0])))
        script.append(f"{scenario.side_ids[sides[0]]}: {order}\n")
        commits += filter(None, [match.give(sides[0], order)])
    outcome = match.game.outcome()
    ending = record.Ending("played", outcome.winner) if outcome else record.Ending("closing")
    (folder / "battle.toml").write_bytes(subject.file)
    (folder / "first.txt").write_text(script[0], "utf-8")
    (folder / "game.txt").write_text("".join(script), "utf-8")
    (folder / "record.json").write_bytes(record.write(scenario, str(seed), [], commits, ending))


def battle_commands(folder: Path, subject: Subject, seed: int) -> Iterator[Figure]:
    write_files(folder, subject, seed)
    for what, line, target in (
        ("run, one order", f"run battle.toml first.txt --seed {seed}", STARTS),
        ("run, a whole game, with --map", f"run battle.toml game.txt --seed {seed} --map map.png", None),
        ("check", "check battle.toml", None),
        ("play, to the first prompt", "play battle.toml --map map.png", None),
        ("simulate, 2 games at random", "simulate battle.toml --games 2 --players random,random --jobs 1", None),
        ("verify, a whole game", "verify record.json", None),
    ):
        yield Figure(what, subject.name, hexarch(folder, line), target)


def other_commands(folder: Path, subject: Subject) -> Iterator[Figure]:
    with closing(Referee.open(f"sqlite:///{folder}/hexarch.db", workers=0)) as referee:
        for channel in range(1, 21):
            terms = Terms(subject.name, subject.scenario.side_ids[0], computer="easy")
            referee.lobby.challenge(Caller(1, channel, channel), terms)
    for what, line, statuses in (
        ("--help", "--help", (0,)),
        ("scenarios", "scenarios", (0,)),
        ("schema", "schema", (0,)),
        ("health", "health", (0, 1)),
        ("backup, 20 games", "backup backup-{n}.db", (0,)),
        ("copy, 20 games", "copy sqlite:///hexarch.db sqlite:///copy-{n}.db", (0,)),
        ("serve, as far as asking for a token", "serve", (2,)),
    ):
        yield Figure(what, subject.name, hexarch(folder, line, statuses))


def measure(subjects: Sequence[Subject], seed: int) -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        for subject in subjects:
            yield from battle_commands(Path(folder), subject, seed)
        yield from other_commands(Path(folder), subjects[0])
