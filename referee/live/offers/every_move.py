"""Every verb of a game as an offer, for the moves that are too rare to be offered by the game itself."""

from collections.abc import Iterator, Sequence
from typing import Any

from referee.engine.one_move import verbs_at
from referee.engine.table import Table
from referee.language.names import fold
from referee.language.verbs import Who
from referee.live.offers.model import Action, Fill, Offer, move, play


def every_move(table: Table[Any], seat: int) -> Iterator[Offer]:
    """Unlike a game's own offers, these are there whether or not they make sense now."""
    for verb, signatures in verbs_at(table).items():
        for index, signature in enumerate(signatures if verb != "players" else ()):
            action: Action = Fill(verb, seat if signature.who is Who.PLAYER else None, signature=index)
            if signature.who is Who.NOBODY and all(a.input == "flag" and not a.optional for a in signature.args):
                action = play(move(table.seat(seat), signature.usage))
            yield Offer(f"{verb}:{index}", verb, action, signature.help)


def matching(offers: Sequence[Offer], typed: str) -> list[Offer]:
    """The verb itself first, then those that begin so, then those whose help has the words."""
    wanted = fold(typed.strip())
    found = [offer for offer in offers if wanted in fold(f"{offer.label} {offer.help}")]
    return sorted(found, key=lambda offer: (offer.label != wanted, not offer.label.startswith(wanted)))
