"""What every question about a thing that waits has: its opening, and the ways to get out of it."""

from collections.abc import Iterator

from referee.games.munchkin.offers.abilities import second_chances, ways_to_escape
from referee.games.munchkin.rules.fight.pending import settling
from referee.games.munchkin.state import Munchkin, MunchkinTable, Pending
from referee.live.offers.model import Offer, Roll, move, play
from referee.live.phrases import Phrase, phrase

_OPENINGS = {
    "met": "Before the fight, for ",
    "caught": "Bad Stuff for ",
    "escaped": "The price of running for ",
    "killed": "A reward for ",
}


def what_it_is(table: MunchkinTable, pending: Pending) -> Phrase:
    return phrase(_OPENINGS[pending.cause], table.seat(pending.seat), f", from {pending.monster}")


def ways_out(table: MunchkinTable, player: Munchkin, pending: Pending) -> Iterator[Offer]:
    spared = settling(pending, "spared")
    if pending in table.passed_over:
        yield Offer("saved", "dismiss it", play(move(player, spared)))
        return
    if pending.cause == "caught":
        yield from ways_to_escape(table, player)
    if pending.cause in ("caught", "escaped") and (roll := table.last_roll(player)):
        yield from second_chances(table, player)
        yield Offer("reroll", "reroll", reroll(player), basis=f"{roll.die} {roll.needs}")
    yield Offer("saved", "skip it" if pending.cause in ("killed", "met") else "spared", play(move(player, spared)))


def reroll(player: Munchkin) -> Roll:
    return Roll(phrase("A card has ", player, " roll again."), move(player, "reroll"), modifiers=True)
