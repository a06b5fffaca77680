"""An offer that plays a card with the details that the box has for it, if it has the card."""

from typing import TYPE_CHECKING, Any

from referee.engine.table import Seat, Table
from referee.live.offers import Play, Refer, Show, move, play

if TYPE_CHECKING:
    from referee.cards.box import Box

SUBJECT = "known\t"


def known_or(seat: Seat, name: str, plain: str, then: str = "") -> Refer:
    """`plain` is the move, with no player, for when the box lacks the card."""
    return Refer(SUBJECT + "\t".join([str(seat.id), name, plain, then]))


def about(box: "Box | None", table: Table[Any], subject: str) -> Play:
    from referee.cards.card import key_of  # not needed at the start

    seat, name, words, then = subject.removeprefix(SUBJECT).split("\t")
    if box:
        box.refresh()
        card = box.cards.get(key_of(name))
        if card and card.kind in box.deck.kinds_by_verb[words.split()[0]]:
            words = box.deck.move_of(card, table)
    return play(move(table.seat(int(seat)), words), then=then)


def has_cards_to_show(show: Show, box: "Box | None") -> bool:
    """The page `known-cards` is the card line, but only once the box holds a card that is wanted."""
    return show.page != "known-cards" or bool(box and any(card.kind in show.kinds for card in box.cards.values()))
