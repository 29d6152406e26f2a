"""What the channel reads: each post that the referee owes, as one message."""

from dataclasses import replace

from bot.discord import wording
from bot.discord.messages import Key, Message, Upload, lines, mention
from bot.discord.uploads import map_upload
from bot.discord.wording import army, player
from bot.referee.post import Kind, Post
from bot.referee.values import Battle
from engine.game import SIDES
from engine.spelling import listed
from renders.markdown import escape
from renders.presenter import presenter

MAX_PINGS = 55
"""As many mentions as fit in the foot of a message."""


def compose(post: Post) -> Message:
    post = replace(post, ping=post.ping[:MAX_PINGS])
    match post.kind:
        case Kind.CHALLENGE:
            message = _challenge(post.battle)
        case Kind.FINAL:
            message = _final(post)
        case Kind.OPENING | Kind.TURN | Kind.WAITING if post.view is None:
            return bare(post)
        case Kind.OPENING:
            message = _opening(post)
        case Kind.TURN:
            message = replace(_story(post), foot=_call(post), rows=[wording.turn_keys(post.battle)])
        case Kind.WAITING:
            message = _waiting(post)
        case _:
            message = _notice(post)
    return _addressed(post, message)


def bare(post: Post) -> Message:
    """A post with no picture and no user's words, for when the real one cannot be made or is rejected."""
    news = f"The battle has moved on, but this post could not be shown. {' '.join(map(mention, post.ping[:MAX_PINGS]))}"
    keys = [Key("Where things stand", "status", post.battle.id, style="primary"), Key("Log", "log", post.battle.id)]
    return _addressed(post, Message(news.strip(), rows=[keys]))


def _addressed(post: Post, message: Message) -> Message:
    first, *others = message.rows[0]
    pings = [user for user in post.ping if mention(user) in message.head + message.foot]
    return replace(message, rows=[[replace(first, nonce=post.nonce), *others]], pings=pings)


def _challenge(battle: Battle) -> Message:
    own, other = battle.challenger, 1 - battle.challenger
    named = battle.commanders[other].user_id
    whom = mention(named) if named else "anybody"
    head = lines(
        f"## {escape(battle.title)}" + " · the return game" * battle.is_rematch,
        f"{player(battle.commanders[own])} takes {army(battle, own)}, and challenges {whom} to command "
        f"{army(battle, other)}.",
        f"-# {wording.terms(battle)}",
        _commitment(battle),
    )
    keys = [Key("Accept", "accept", battle.id, style="good")]
    keys += [Key("Decline", "decline", battle.id, style="danger")] * bool(named)
    return Message(head, rows=[[*keys, Key("Briefing", "briefing", battle.id), Key("Withdraw", "withdraw", battle.id)]])


def _commitment(battle: Battle) -> str:
    return f"-# Dice sealed with `{battle.commitment}`"


def _opening(post: Post) -> Message:
    assert post.view
    battle, tell = post.battle, presenter(post.battle.rules)
    seed = f"{_commitment(battle)}, and mixed with {listed(f'`{part}`' for part in battle.contributions)}"
    head = lines(f"## {escape(battle.title)}", wording.line_up(battle), f"-# {wording.terms(battle)}")
    keys = [*wording.turn_keys(battle), Key("How to play", "help", battle.id)]
    picture = map_upload(tell.scene(post.view, post.turn_events), posted=True)
    return Message(head, [*tell.briefing(post.view.scenario), seed], _call(post), [picture], [keys])


def _story(post: Post, *, with_map: bool = True) -> Message:
    assert post.view
    tell = presenter(post.battle.rules)
    head, body = tell.headline(post.view, post.turn_events), tell.report(post.view, post.events)
    uploads = [map_upload(tell.scene(post.view, post.turn_events), posted=True)] if with_map else []
    return Message(head, body, uploads=uploads)


def _call(post: Post) -> str:
    """Whoever must decide next, and what about."""
    assert post.view
    battle, calls = post.battle, dict[str, list[str]]()
    for side in post.pinged_sides:
        if user := battle.commanders[side].user_id:
            calls.setdefault(presenter(battle.rules).prompt(post.view, side), []).append(mention(user))
    due = [commander.deadline_at for commander in battle.commanders if commander.deadline_at]
    deadline = f"-# Deadline: {wording.when(min(due))}" if calls and due else ""
    return lines(*(f"{listed(users)}, {prompt}" for prompt, users in calls.items()), deadline)


def _waiting(post: Post) -> Message:
    """Within a turn: a question or its answer, or who has sealed. The map waits for the turn's end."""
    assert post.view
    battle = post.battle
    if post.pinged_sides:
        call = _call(post)
        keys = wording.turn_keys(battle, "Answer" if "?" in call else "Take turn")
        return replace(_story(post, with_map=False), foot=call, rows=[keys])
    told = presenter(battle.rules).report(post.view, post.events)
    waiting = f"The battle waits for {wording.armies(battle, post.view.waiting_for())}."
    return Message(body=[f"-# {line}" for line in told or [waiting]], rows=[wording.turn_keys(battle)])


def _final(post: Post) -> Message:
    battle, story = post.battle, Message()
    body, uploads = [], []
    if post.view:
        tell = presenter(battle.rules)
        story = _story(post, with_map=False) if post.events else story
        body = [*story.body, tell.epilogue(post.view, post.all_events)]
        scene = tell.scene(post.view, post.turn_events)
        uploads = [map_upload(scene if post.view.outcome() else replace(scene, caption=battle.reason), posted=True)]
    if post.record:
        uploads.append(Upload("record.json", post.record))
        body.append(f"-# `hexarch verify record.json` checks every roll. The record's checksum is `{post.checksum}`")
    foot = lines(f"### {wording.result(battle)}", _pair(post), _ratings(battle), " ".join(map(mention, post.ping)))
    head = story.head or f"**{escape(battle.title)}** · {wording.score(battle)}"
    return Message(head, body, foot, uploads, [wording.ending_keys(battle)])


def _pair(post: Post) -> str:
    if not (pair := post.pair):
        return ""
    players = [player(commander) for commander in post.battle.commanders]
    sums = listed(
        f"{players[side]} scored {pair.scores[side].points} (losses {pair.scores[side].losses})" for side in SIDES
    )
    return f"Over both games, {sums}: {'a tie' if pair.winner is None else f'{players[pair.winner]} takes the pair'}."


def _ratings(battle: Battle) -> str:
    changes = [
        f"{player(each)} {each.rating_change:+z.0f}" for each in battle.commanders if each.rating_change is not None
    ]
    return f"Ratings: {' · '.join(changes)}" if changes else ""


def _notice(post: Post) -> Message:
    battle, side = post.battle, post.side or 0
    commander, who = battle.commanders[side], army(battle, side)
    to = "".join(f"{mention(user)} " for user in post.ping)

    def key(label: str, verb: str, detail: str = "") -> Key:
        return Key(label, verb, battle.id, detail)

    def say(text: str, *keys: Key) -> Message:
        return Message(to + text, rows=[keys or wording.turn_keys(battle)])

    def ask(text: str, yes: Key, no: Key) -> Message:
        return say(text, replace(yes, style="good"), no)

    due = f" Deadline: {wording.when(commander.deadline_at)}." if commander.deadline_at else ""
    since = f" The wait began {wording.when(commander.waiting_since)}." if commander.waiting_since else ""
    return {
        Kind.CANCELLED: say(f"**{escape(battle.title)}**: {escape(battle.reason)}", key("How to play", "help")),
        Kind.REMINDER: say(f"The battle waits for {who}.{due or since}"),
        Kind.OVERDUE: ask(
            f"{who} has missed the deadline. The other side may give more time, or claim the win.",
            key("Give more time", "extend"),
            key("Claim the win…", "ask-claim"),
        ),
        Kind.EXTENDED: say(f"{who} has been given more time.{due}"),
        Kind.DRAW_OFFERED: ask(
            f"{who} offers a draw.", key("Agree to a draw…", "ask-draw"), key("Play on", "refuse", "draw")
        ),
        Kind.PAUSE_OFFERED: ask(
            f"{who} asks for a pause.", key("Pause", "agree", "pause"), key("Play on", "refuse", "pause")
        ),
        Kind.OFFER_DECLINED: say("The offer is declined, and the battle goes on."),
        Kind.PAUSED: say("The battle is paused, and its clocks are stopped.", key("Resume", "resume")),
        Kind.RESUMED: say(f"The battle goes on.\n-# {wording.state(battle)}"),
        Kind.SEAT_OFFERED: ask(
            f"{player(commander)} asks you to take over the command of {who}.",
            key("Take command", "relieve"),
            key("Decline", "stay-out"),
        ),
        Kind.SEAT_DECLINED: say(f"The substitute will not take over {who}."),
        Kind.SEAT_TAKEN: say(f"{who} has a new commander: {player(commander)}."),
    }[post.kind]
