"""``hexarch verify``: check a finished game's record."""

from argparse import Namespace

from bot import record
from bot.cli.console import OK, REFUSED, Unusable, columns, read_file, say_plain, warn
from engine.spelling import counted

ENDINGS = {
    "resignation": "It ended by resignation.",
    "agreed-draw": "It ended in an agreed draw.",
    "claim": "It was claimed after a missed deadline.",
    "closing": "It was closed unfinished.",
}


def verify(arguments: Namespace) -> int:
    try:
        found, game, chances = record.verify(read_file(arguments.record, record.MAX_BYTES))
    except record.BadRecord as error:
        raise Unusable(f"{arguments.record}: {error}") from None
    except record.AlteredRecord as error:
        warn(f"{arguments.record} does NOT verify. {error}")
        return REFUSED
    scenario, orders = game.scenario, sum(len(entry.orders) for entry in found.log)
    ending = outcome.reason if (outcome := game.outcome()) else ENDINGS[found.ending.how]
    if found.ending.winner and not outcome:
        ending += f" {scenario.side_name(scenario.side_ids.index(found.ending.winner))} won."
    say_plain(f"Verified: {scenario.title}, {counted(orders, 'legal order')}. {ending}")
    say_plain(f"All {chances} dice and cards are those that the seed gives.")
    print("\nThese must be the ones that were posted in the channel:")
    rows = [("Commitment", found.seed.commitment), ("Checksum", found.checksum)]
    rows[1:1] = [("Contribution", repr(part)) for part in found.seed.contributions]
    print(columns(rows))
    return OK
