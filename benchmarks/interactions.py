"""Each slash command, autocomplete and button: the 95th percentile of its handler's CPU time, in milliseconds."""

import asyncio
import gc
from collections.abc import Iterator, Sequence
from contextlib import closing
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

import simcord
from discord.app_commands import Command

from benchmarks.figures import Figure, Target, p95
from benchmarks.stopwatch import Club, Person
from benchmarks.subjects import Subject
from bot.discord import buttons, errands
from bot.discord.client import Hexarch
from bot.referee import Referee
from bot.referee.values import Status

AUTOMOD = 200000
ROUNDS = 3
TAPS = 16
"""In each round."""
TYPED = {
    "play": ("card",),
    "order": ("pieces",),
    "move": ("piece", "to"),
    "attack": ("piece", "target"),
    "doctrine": ("topic", "choice", "unit"),
    "odds": ("attacker", "target"),
    "rules": ("topic",),
    "map": ("side",),
}
"""Commands whose options are picked from their autocomplete."""
PANELS = {"button tap", "button undo", "button page", "button open", "button adopt", "/turn", "/end", "/undo"}
PANELS |= {"/play", "/order", "/move", "/attack", "/orders", "/doctrine"}


class Evening:
    """Two players use everything that there is to use."""

    def __init__(self, club: Club, subject: Subject, seed: int) -> None:
        self.club, self.subject, self.rng = club, subject, Random(seed)
        self.ann, self.bob, self.eve = (Person(club, name) for name in ("Ann", "Bob", "Eve"))

    async def spend(self) -> None:
        await self.browse()
        await self.begin("accept")
        self.skip_to(self.subject.turns)
        for _ in range(ROUNDS):
            await self.tap_about()
            await self.type_a_turn()
            await self.look_about()
        await self.negotiate()
        await self.finish()
        await self.change_minds()

    async def browse(self) -> None:
        ann = self.ann
        for name in ("spare", "battle"):
            await ann.slash("scenario upload", file=(f"{name}.toml", self.subject.file))
        for command in ("scenario show", "scenario download", "scenario remove"):
            await ann.choices(command, "scenario")
            await ann.slash(command, scenario="spare")
        await ann.slash("scenario list")
        await ann.slash("scenario uploaders", anyone=True)
        await ann.choices("battle new", "scenario")
        for command, option in (("scenario show", "option"), ("battle new", "option"), ("battle new", "side")):
            await ann.choices(command, option, scenario="battle")

    async def begin(self, answer: str = "") -> None:
        side, opponent = self.subject.scenario.side_ids[0], self.bob.actor
        await self.ann.slash("battle new", scenario="battle", side=side, opponent=opponent, deadline=1, rated=False)
        await self.bob.press("briefing")
        await self.bob.press(answer)

    @property
    def playing(self) -> bool:
        return self.club.referee.play.battle(self.ann.caller).status == Status.PLAYING

    @property
    def mover(self) -> Person:
        waiting = self.club.referee.play.battle(self.ann.caller).waiting_for
        return self.bob if tuple(waiting) == (1,) else self.ann

    @property
    def waiter(self) -> Person:
        return self.ann if self.mover is self.bob else self.bob

    def random_order(self, person: Person) -> str:
        seat = self.club.referee.play.seat(person.caller)
        return seat.view.write(seat.side, self.rng.choice(seat.view.options(seat.side))) if self.playing else "end"

    def skip_to(self, turn: int) -> None:
        """Play at random, straight to the referee, and leave the posts unsent."""
        referee = self.club.referee
        while self.playing and referee.play.battle(self.ann.caller).turn < turn:
            mover = self.mover
            referee.play.give(mover.caller, self.random_order(mover))
        while posts := referee.outbox.claim():
            referee.outbox.drop(posts[0])

    async def tap_about(self) -> None:
        for tap in range(TAPS):
            if tap % 4 == 3:
                await self.type(self.mover, "attack")
            mover = self.mover
            if not mover.buttons("tap"):
                await mover.slash("turn")
            if self.playing:
                await mover.tap(self.rng.choice(mover.buttons("tap")))
            if mover.buttons("undo") and self.rng.random() < 0.1:
                await mover.press("undo")
        mover = self.mover
        for verb in ("open", "suggest", "adopt", "page"):
            await mover.press(verb)

    async def type_a_turn(self) -> None:
        await self.finish_turn()
        mover = self.mover
        for command in ("play", "order", "move", "move", "attack", "doctrine"):
            await self.type(mover, command)
        await mover.slash("undo")
        await mover.slash("orders", text=self.random_order(mover))
        await mover.slash("end")

    async def finish_turn(self) -> None:
        mover = self.mover
        while self.playing and self.mover is mover:
            await mover.slash("orders", text=self.random_order(mover))
            if len(self.club.referee.play.battle(mover.caller).waiting_for) == 2:
                await mover.slash("end")

    async def type(self, person: Person, command: str) -> None:
        filled: dict[str, str] = {}
        for option in TYPED[command]:
            if not (choices := await person.choices(command, option, **filled)):
                return
            filled[option] = self.rng.choice(choices)
        await person.slash(command, **filled)

    async def look_about(self) -> None:
        ann = self.ann
        for command in ("odds", "rules", "map"):
            await self.type(ann, command)
        await ann.tap(self.rng.choice(ann.buttons("map")))
        for command, verb in (("hand", ""), ("help", "help"), ("log", "log"), ("battle status", "hand")):
            await ann.slash(command)
            await ann.press(verb)

    async def negotiate(self) -> None:
        ann, bob, eve = self.ann, self.bob, self.eve
        for command in ("battle list", "ratings", "record", "settings", "replay"):
            await ann.slash(command)
        await eve.slash("battle follow")
        for typed in (True, False):
            await ann.slash("battle pause")
            await bob.press("agree")
            await (ann.slash("battle resume") if typed else ann.press("resume"))
            await ann.slash("battle draw")
            await bob.press("ask-draw")
            await (bob.slash("battle decline") if typed else bob.press("refuse"))
        await ann.slash("battle substitute", player=eve.actor)
        await eve.press("stay-out")

    async def finish(self) -> None:
        await self.finish_turn()
        waiter = self.waiter
        await waiter.slash("battle extend", hours=2)
        for verbs in (["extend"], ["ask-claim", "claim"]):
            await self.club.env.advance_time(7300)
            for verb in verbs:
                await waiter.press(verb)
        for verb in ("replay", "log", "record", "log", "log-file", "rematch"):
            await self.ann.press(verb)
        await self.bob.slash("battle rematch")
        await self.ann.slash("battle resign")

    async def change_minds(self) -> None:
        """The other ways in which a battle can begin and end."""
        await self.begin("decline")
        await self.begin()
        await self.ann.press("withdraw")
        await self.begin()
        self.club.env.inject_error("POST", "/channels/*/messages", status=400, code=AUTOMOD, times=1)
        await self.bob.slash("battle join")
        await self.bob.press("status")  # It is only on the bare post that stands in for a blocked one.
        await self.finish_turn()
        await self.club.env.advance_time(3700)
        await self.waiter.slash("battle claim")
        await self.begin("accept")
        await self.ann.slash("battle substitute", player=self.eve.actor)
        await self.eve.press("relieve")
        await self.bob.slash("battle close")
        await self.bob.press("close")
        await self.ann.slash("forget-me")
        await self.ann.press("forget")


def everything(bot: Hexarch) -> Iterator[str]:
    """All that a user can call, so that whatever goes untimed is seen to."""
    for command in bot.tree.walk_commands():
        if isinstance(command, Command):
            name = command.qualified_name
            yield f"/{name}"
            yield from (f"autocomplete /{name} {each.display_name}" for each in command.parameters if each.autocomplete)
    yield from (f"button {verb}" for verb in buttons.REPLIES)


async def times_of(subject: Subject, seed: int, folder: str) -> dict[str, list[float]]:
    url = f"sqlite:///{folder}/{subject.name}.db"
    with closing(Referee.open(url, workers=0, clock=lambda: env.now(), chance=Random(seed))) as referee:
        env = simcord.Env(bot := Hexarch(referee), settle_timeout=60)
        await env.start()
        gc.freeze()  # As the bot does once it has started.
        try:
            club = Club(env, referee)
            with patch.object(asyncio, "to_thread", club.to_thread):
                await Evening(club, subject, seed).spend()
        finally:
            await env.shutdown()
    env.raise_errors()
    return {what: club.times[what] for what in sorted(everything(bot))}


def measure(subjects: Sequence[Subject], seed: int) -> Iterator[Figure]:
    # Simcord otherwise waits 50 ms after each action, and sits out any timer of under five seconds.
    settling = simcord.Env._settle_internal.__kwdefaults__
    naps = patch.multiple(errands, SHORTEST_NAP=6, PLAN_DELAY=0)
    with TemporaryDirectory() as folder, patch.dict(settling, idle=0.001), naps:
        evenings = {subject.name: asyncio.run(times_of(subject, seed, folder)) for subject in subjects}
    calls = list(evenings[subjects[0].name])
    completions = [what for what in calls if what.startswith("autocomplete")]
    for title, group, target in (("panel", PANELS, Target(50, 25)), ("autocomplete", completions, Target(10, 5))):
        for name, times in evenings.items():
            yield Figure(f"every {title}", name, p95([took for what in group for took in times[what]]), target)
    for what in calls:
        yield from (Figure(what, name, p95(times[what])) for name, times in evenings.items() if times[what])
    if untimed := [what for what in calls if not any(times[what] for times in evenings.values())]:
        print(f"Not met in this run: {', '.join(untimed)}.")
