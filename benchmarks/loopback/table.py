"""Seeded players at one battle. They play through interactions, and hold the bot to every answer."""

import asyncio
from collections import Counter
from dataclasses import dataclass, field
from random import Random

from benchmarks.loopback.ledger import Ledger, Stored
from benchmarks.loopback.server import Discord, Member
from benchmarks.loopback.shadow import Shadow, buttons, plan, telltales
from benchmarks.loopback.world import Bar, Channel, Fate, Interaction, Message, until
from bot import record
from bot.discord.panel import STALE
from bot.discord.replies import STOPPING
from bot.match import JOIN, Match, split_orders
from bot.referee.values import Status
from engine.dice import Dice
from engine.game import SIDES, TOP, Side

NOT_SAVED = ("disk is full", "cannot use its database", STOPPING)


class Broken(AssertionError):
    """The bot lost, doubled or leaked something."""


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Broken(otherwise)


@dataclass
class Table:
    discord: Discord
    ledger: Ledger
    channel: Channel
    rng: Random
    tally: Counter[str] = field(default_factory=Counter)

    def __post_init__(self) -> None:
        self.players = [self.discord.member(self.channel) for _ in SIDES]
        self.spectator = self.discord.member(self.channel)

    async def begin(self, scenario: str, *, computer: bool = False, pace: str = "relaxed") -> None:
        """Like people, the players try again until it has worked."""
        challenger, other = self.players
        terms = {"computer": "easy"} if computer else {"opponent": other.id}
        while not (battle := self.ledger.battle(self.channel)):
            await challenger.slash("battle new", scenario=scenario, side="random", pace=pace, **terms)
        if battle.challenger == TOP:
            self.players.reverse()
        while self.stored().battle.status == Status.CHALLENGE:
            await until(lambda: self.channel.posts, "the challenge's post")
            await other.tap(self.channel.posts[0], "Accept")
        with self.ledger.dossier(self.channel) as dossier:
            self.secret, match = dossier.row.secret, Match.start(dossier.scenario, Dice(dossier.dice().seed))
        self.shadow = Shadow(match, 1 - battle.challenger if computer else None)
        self.shadow.owe_opening()
        await self._follow_the_bot(standing_orders=True)

    def stored(self, after: int = 0) -> Stored:
        return self.ledger.stored(self.channel, after)

    @property
    def is_over(self) -> bool:
        return bool(self.shadow.match.game.outcome()) or self.channel.bar is Bar.DELETED

    @property
    def side(self) -> Side:
        """One that must decide. Where both must, each goes first in every other turn."""
        game = self.shadow.match.game
        return game.waiting_for()[game.turn % len(game.waiting_for())]

    @property
    def player(self) -> Member:
        return self.players[self.side]

    async def step(self) -> None:
        if self.rng.random() < 0.2:
            await self.player.complete("move", "piece")
        await (self.tap() if self.rng.random() < 0.3 else self.type_orders())

    async def play_to_next_post(self) -> None:
        owed = len(self.shadow.owed)
        while len(self.shadow.owed) == owed and not self.is_over:
            await self.type_orders()

    async def play_out(self) -> None:
        while not self.is_over:
            await self.type_orders()

    async def type_orders(self) -> Interaction:
        side = self.side
        orders = plan(self.shadow.match, side, self.rng)
        text = JOIN.join(orders[: self.rng.choice([1, len(orders), len(orders)])])
        sent = await self.player.slash("orders", text=text)
        await self._account(side, text, [sent])
        return sent

    async def open_panel(self) -> Message:
        """By the latest post's button if it has one, or by the command."""
        while True:
            posts = [post for post in self.channel.posts[-1:] if "Take turn" in post.text and not post.deleted]
            opened = await (self.player.tap(posts[0], "Take turn") if posts else self.player.slash("turn"))
            if opened.answer and opened.answer.buttons:
                return opened.answer

    async def tap(self, times: int = 1) -> list[Interaction]:
        """Any of the panel's buttons; several times at once, as from two devices, if it gives orders."""
        side, panel = self.side, await self.open_panel()
        ids = [each["custom_id"] for each in panel.buttons if each["custom_id"].startswith("tap:")]
        offered = buttons(self.shadow.match, side, page=ids[0].split(":", 6)[6])
        require(len(ids) == len(offered), "The panel is not the one for this position.")
        choices = list(zip(ids, offered, strict=True))
        custom_id, button = self.rng.choice([each for each in choices if each[1].orders or times == 1] or choices)
        # Each device has its own copy of the panel, so that neither answer hides the other.
        copies = [Message(self.channel, panel.reader, body=dict(panel.body)) for _ in range(times)]
        sent = await asyncio.gather(*(self.player.press(copy, custom_id) for copy in copies))
        await self._account(side, button.orders, sent)
        return sent

    async def _account(self, side: Side, orders: str, sent: list[Interaction]) -> None:
        """Confirmed orders must be stored once; unanswered ones once or not at all; any others not at all."""
        if not orders:
            return
        answers = [each.answer.text for each in sent if each.answer]
        confirmed = sum(not any(words in text for words in (STALE, *NOT_SAVED)) for text in answers)
        require(confirmed <= 1, "One button's orders were confirmed twice.")
        unanswered = any(each.fate.result() is Fate.UNANSWERED for each in sent)
        before, after = self.shadow, self.shadow.copy()
        after.give(side, orders)
        stored = self.stored(after=len(before.commits))
        allowed = [after] if confirmed else [after, before] if unanswered else [before]
        agreeing = [shadow for shadow in allowed if _agrees(shadow, stored, len(before.commits))]
        require(agreeing, f"The store does not agree with the answers {answers} to {orders!r}.")
        self.shadow = agreeing[0]
        fate = "confirmed" if confirmed else "unconfirmed, kept" if self.shadow is after else "unconfirmed, not kept"
        self.tally[f"orders {fate}"] += len(split_orders(orders))
        await self._follow_the_bot()

    async def _follow_the_bot(self, standing_orders: bool = False) -> None:
        """Take over the orders that come from no player: the computer's, and those that a live pace sets."""
        shadow, computer = self.shadow, self.shadow.computer
        if computer is not None:
            await until(lambda: computer not in self.stored(len(shadow.commits)).battle.waiting_for, "the computer")
        elif not standing_orders:
            return
        for commit in self.stored(after=len(shadow.commits)).commits:
            require(standing_orders or commit.side == computer, "The store holds orders that nobody gave.")
            shadow.give(commit.side, JOIN.join(commit.orders))

    async def posted(self) -> None:
        await until(lambda: not self.stored(len(self.shadow.commits)).posts_unsent, "the posts that are owed")

    async def audit(self) -> None:
        """Wait for the posts, then check the whole battle against its shadow."""
        await self.posted()
        shadow, posts = self.shadow, self.channel.posts
        require(_agrees(shadow, self.stored(), 0) or self.channel.bar is Bar.DELETED, "The stored game has changed.")
        require(self.stored().commits == shadow.commits, "The stored dice or orders have changed.")
        missing = len(shadow.owed) - len(posts)
        require(missing == 0 or (missing > 0 and self.channel.bar is Bar.DELETED), f"{missing} posts are missing.")
        for post, owed in zip(posts, shadow.owed, strict=False):
            require(owed.line in post.text, f"A post is out of order. {owed.line!r} is not in: {post.text}")
            require(telltales([post.text]) <= owed.telltales, f"A post tells more than a spectator knows: {post.text}")
            require(self.secret not in post.text, "A post shows the dice's secret.")
            require("record.json" not in post.files or post is posts[-1], "The record was posted early.")
        self.tally["posts"] += len(posts)
        if shadow.match.game.outcome() and not missing:
            self._audit_record(posts[-1])

    def _audit_record(self, final: Message) -> None:
        verified = record.verify(final.files["record.json"])
        given = [commit.orders for commit in self.shadow.commits]
        require([entry.orders for entry in verified.record.log] == given, "The record has other orders.")
        require(verified.record.seed.commitment in self.channel.posts[0].text, "The record has another seed.")
        require(verified.record.checksum in final.text, "The last post has another record's checksum.")
        self.tally[f"records verified, {verified.game.scenario.rules}"] += 1
        self.tally["dice and draws"] += verified.chances


def _agrees(shadow: Shadow, stored: Stored, known: int) -> bool:
    """A computer may have moved since, so its later commits and its draft are passed over."""
    expected = shadow.commits[known:]
    people = [side for side in SIDES if side != shadow.computer]
    return (
        stored.commits[: len(expected)] == expected
        and all(commit.side == shadow.computer for commit in stored.commits[len(expected) :])
        and all(JOIN.join(stored.drafts[side]) == JOIN.join(shadow.match.drafts[side]) for side in people)
    )
