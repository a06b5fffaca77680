"""Offers that depend on what the box holds. It is looked at only when they are taken."""

import json
from typing import TYPE_CHECKING, Any

from referee.engine.table import Seat, Table
from referee.live.offers.model import Play, Refer, move, play

if TYPE_CHECKING:
    from referee.cards.box.box import Box

SUBJECT = "known\t"


def known_or(seat: Seat, name: str, plain: str, then: str = "") -> Refer:
    """`plain` is the move, with no player, for when the box lacks the card."""
    return Refer(SUBJECT + json.dumps(["card", seat.id, name, plain, then]))


def if_any_known(kind: str, known: Play, otherwise: Play) -> Refer:
    return Refer(SUBJECT + json.dumps(["kind", kind, known, otherwise]))


def about(box: "Box | None", table: Table[Any], subject: str) -> Play:
    if box:
        box.refresh()
    sort, *details = json.loads(subject.removeprefix(SUBJECT))
    if sort == "card":
        return _with_its_details(box, table, *details)
    kind, known, otherwise = details
    moves, then = known if box and any(card.kind == kind for card in box.cards.values()) else otherwise
    return play(*moves, then=then)


def _with_its_details(box: "Box | None", table: Table[Any], seat: int, name: str, words: str, then: str) -> Play:
    if box and (card := box.called(name, box.deck.kinds_by_verb[words.split()[0]])):
        words = box.deck.move_of(card, table)
    return play(move(table.seat(seat), words), then=then)
