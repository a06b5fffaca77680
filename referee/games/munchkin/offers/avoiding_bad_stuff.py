"""What every question about a thing that waits has: its opening, and the ways to get out of it."""

from collections.abc import Iterator

from referee.games.munchkin.offers.escape_cards import escape_cards
from referee.games.munchkin.rules.fight.pending import settling
from referee.games.munchkin.rules.fight.rerolls import discards_to_fly, may_retry
from referee.games.munchkin.state import Munchkin, MunchkinTable, Pending
from referee.live.offers.model import Offer, Roll, move, play
from referee.live.phrases import Phrase, phrase

_OPENINGS = {"caught": "Bad Stuff for ", "escaped": "The price of running for ", "killed": "A reward for "}


def what_it_is(table: MunchkinTable, pending: Pending) -> Phrase:
    return phrase(_OPENINGS[pending.cause], table.seat(pending.seat), f", from {pending.monster}")


def ways_out(table: MunchkinTable, player: Munchkin, pending: Pending) -> Iterator[Offer]:
    spared = settling(pending, "spared")
    if pending in table.passed_over:
        yield Offer("saved", "dismiss it", play(move(player, spared)))
        return
    if pending.cause == "caught":
        yield from escape_cards(table, player, spared)
    if roll := table.last_roll(player):
        as_it_fell = f"{roll.die} {roll.needs}"
        if discards := discards_to_fly(table, player):
            fly = play(move(player, f"flight {discards}"))
            yield Offer("flight", f"Wizard's Flight: discard {discards} to escape", fly, basis=as_it_fell)
        if may_retry(table, player):
            again = Roll(phrase(player, " discards a card, and rolls again."), move(player, "retry"))
            yield Offer("retry", "Halfling's second try", again, basis=as_it_fell)
        yield Offer("reroll", "reroll", reroll(player), basis=as_it_fell)
    yield Offer("saved", "skip it" if pending.cause == "killed" else "spared", play(move(player, spared)))


def reroll(player: Munchkin) -> Roll:
    return Roll(phrase("A card has ", player, " roll again."), move(player, "reroll"), modifiers=True)
