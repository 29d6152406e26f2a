"""How many taps a turn takes in Discord, counted from the post that pings; and what a stray tap can do."""

from bot.referee.values import Status

PARADE = """
format = 1
title = "A Parade"
rules = "ancients"
first = "rome"
banners = 3

[sides.rome]
edge = "bottom"
cards = 4
hand = ["order-three-center", "line-command"]
units = { heavy-infantry = %s }

[sides.gaul]
edge = "top"
cards = 4
not-dealt = "first-strike"
units = { medium-infantry = %s }

# So that no roll changes which buttons there are.
[special.steady]
who = { side = "gaul" }
traits = { blocks = 8 }
defence = { flags-ignored = 8 }
bans = { no = "battle-back" }
"""


class Thumb:
    def __init__(self, server):
        self.player, self.shown, self.taps = server.ann, server.last_post, 0

    async def tap(self, *words):
        """For each of the words in turn, the first button that has it."""
        for word in words:
            found = [button for button in self.shown.buttons if word in button["label"]]
            assert found, f"No {word!r} among {self.shown.labels}"
            self.shown = await self.player.tap(self.shown, found[0])
            self.taps += 1


async def parade(server, rome, gaul):
    await server.upload("parade", PARADE % (rome, gaul))
    await server.begin("parade", "rome")
    return Thumb(server)


async def test_three_moves_and_two_attacks_take_at_most_14_taps(server):
    thumb = await parade(server, ["C6", "C7", "C8"], ["E6", "E8"])
    await thumb.tap("Take turn", "Order Three Units Center", "C6", "D6", "C7", "D7", "C8", "D8")
    await thumb.tap("D6 ⚔ E6", "D8 ⚔ E8", "End turn", "End turn")
    assert (server.last_post.text.count("→"), server.last_post.text.count("** attack **")) == (3, 2)
    assert server.last_pinged == [server.bob.id]
    assert thumb.taps <= 14


async def test_a_line_of_eight_with_a_correction_and_four_attacks_takes_at_most_18_taps(server):
    thumb = await parade(server, [f"C{number}" for number in range(3, 11)], ["E3", "E5", "E7", "E9"])
    await thumb.tap("Take turn", "Line Command", "Order C3–C10", "infantry C10", "Stay", "7 forward right")
    await thumb.tap("⚔ E3", "⚔ E5", "⚔ E7", "⚔ E9", "End turn", "End turn")
    assert (server.last_post.text.count("→"), server.last_post.text.count("** attack **")) == (7, 4)
    assert server.last_pinged == [server.bob.id]
    assert thumb.taps <= 18


async def test_changing_three_written_orders_takes_at_most_18_taps(ridge):
    for player in (ridge.ann, ridge.bob):
        await player.slash("end")
    thumb = Thumb(ridge)
    await thumb.tap("Take turn")
    for unit in ("Hastati 1", "Principes 1", "Latins 2"):
        await thumb.tap(unit, "Defend")
    await thumb.tap("Seal")
    assert thumb.shown.text.count("defend") == 3
    assert ridge.to_move == [ridge.bob]
    assert thumb.taps <= 18


async def test_no_single_tap_on_a_post_ends_a_battle(server):
    await server.begin("lechaeum", "athens", deadline=1)
    await server.wait(hours=2)
    await server.ann.slash("battle draw")
    buttons = [(screen, button) for screen in server.posts()[1:] for button in screen.buttons]
    assert {"Claim the win…", "Agree to a draw…"} <= {button["label"] for _, button in buttons}
    # Those that ask first are tapped while what they ask about is still open.
    for screen, button in sorted(buttons, key=lambda pair: not pair[1]["label"].endswith("…")):
        await server.bob.tap(screen, button)
        assert server.battle.status == Status.PLAYING, button["label"]
