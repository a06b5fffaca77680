"""Coming and going, which is the same in every game."""

from collections.abc import Iterator
from typing import Any

from referee.common import limits
from referee.engine.table import Seat, Table
from referee.live.offers.model import Ask, Fill, Offer, for_seat, move, once_per_table, play
from referee.live.phrases import muted, phrase


@once_per_table
def coming_and_going(table: Table[Any]) -> Offer:
    answers = [
        for_seat(seat, Ask(phrase(seat, ":"), tuple(_for(table, seat))), phrase(muted("(away)" if seat.away else "")))
        for seat in table.players
    ]
    if len(table.players) < limits.PLAYERS:
        answers.append(Offer("name:join", "join: someone new", Fill("join")))
    question = Ask(phrase("Who steps away, comes back, leaves or is renamed?"), tuple(answers))
    return Offer("players", "players", question, "someone joins, steps away, leaves, or is renamed", featured=False)


def _for(table: Table[Any], seat: Seat) -> Iterator[Offer]:
    others_play_on = any(other is not seat for other in table.present)
    if seat.away:
        yield Offer("name:back", "back at the table", play(move(seat, "back")))
    elif others_play_on:
        yield Offer("name:away", "away for a while", play(move(seat, "away")))
    if others_play_on:
        yield Offer("name:leave", "leaves for good", play(move(seat, "leave")))
    yield Offer("name:rename", "rename…", Fill("rename", seat.id))
