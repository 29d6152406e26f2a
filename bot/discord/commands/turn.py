"""The commands of a turn. Each is the typed twin of a step in the panel."""

from collections.abc import Callable, Coroutine
from typing import Any

from discord.app_commands import Choice, Range, autocomplete, command, describe

from bot.discord import panel
from bot.discord.replies import Interaction, answer, offer
from bot.discord.visit import Visit
from bot.referee.values import Status
from renders.presenter import Completion, presenter


def _legal(visit: Visit, name: str, *given: str) -> list[Completion]:
    seat = visit.referee.play.recall(visit.caller)
    if seat.battle.status != Status.PLAYING:
        return []
    return presenter(seat.battle.rules).complete(seat.view, seat.side, name, given)


def legal(name: str, *earlier: str) -> Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]:
    """Autocomplete for the option of a command that follows these."""

    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        given = [getattr(interaction.namespace, option) or "" for option in earlier]
        return await offer(interaction, typed, _legal, name, *given)

    return complete


async def offer_pieces(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """A list is completed a piece at a time."""
    *chosen, last = typed.replace(",", " ").split(" ")
    named = {word.casefold() for word in chosen if word}

    def extended(visit: Visit) -> list[Completion]:
        offered = _legal(visit, "order")
        pieces = [each for each in offered if " " not in each.value]
        if not named or not named <= {each.value.casefold() for each in pieces}:
            return offered
        start = " ".join(filter(None, chosen))
        others = [each for each in pieces if each.value.casefold() not in named]
        return [Completion(f"{start} {each.label}", f"{start} {each.value}") for each in others]

    return await offer(interaction, " ".join([*chosen, last]), extended)


@command(description="Open your private panel, where you left it")
async def turn(interaction: Interaction) -> None:
    await answer(interaction, panel.reopen)


@command(description="See your cards, or your order sheet")
async def hand(interaction: Interaction) -> None:
    await answer(interaction, panel.hand)


@command(description="Play a card")
@describe(card="A card in your hand")
@autocomplete(card=legal("play"))
async def play(interaction: Interaction, card: str) -> None:
    await answer(interaction, panel.command, "play", card)


@command(description="Give the card's orders all at once, or write an order on your sheet")
@describe(pieces="The pieces, such as C3 C4 leader:B7")
@autocomplete(pieces=offer_pieces)
async def order(interaction: Interaction, pieces: str) -> None:
    await answer(interaction, panel.command, "order", pieces)


@command(description="Move a piece")
@describe(piece="The hex that it is in", to="Where it goes")
@autocomplete(piece=legal("move"), to=legal("move", "piece"))
async def move(interaction: Interaction, piece: str, to: str) -> None:
    await answer(interaction, panel.command, "move", piece, to)


@command(description="Attack, or fire")
@describe(piece="The hex of your unit", target="The hex of the enemy")
@autocomplete(piece=legal("attack"), target=legal("attack", "piece"))
async def attack(interaction: Interaction, piece: str, target: str) -> None:
    await answer(interaction, panel.command, "attack", piece, target)


@command(description="End your turn, or seal your order sheet")
async def end(interaction: Interaction) -> None:
    await answer(interaction, panel.command, "end")


@command(description="Take back your last order")
async def undo(interaction: Interaction) -> None:
    await answer(interaction, panel.typed, "undo")


@command(description="Give orders as text, as much as a whole turn")
@describe(text="Orders with semicolons between, such as: play order two left; order C3; move C3 D3; end")
async def orders(interaction: Interaction, text: Range[str, 1, 6000]) -> None:
    await answer(interaction, panel.typed, text)


@command(description="See or change the secret standing orders that answer for you when you are attacked")
@describe(topic="What the order is about", choice="What to do", unit="Only for the piece in this hex")
@autocomplete(topic=legal("doctrine"), choice=legal("doctrine", "topic"), unit=legal("doctrine", "topic", "choice"))
async def doctrine(
    interaction: Interaction, topic: str | None = None, choice: str | None = None, unit: str | None = None
) -> None:
    await answer(interaction, panel.doctrine, topic, choice, unit)
