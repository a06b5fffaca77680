"""What the view of every game holds. Each game adds its own picture of the table."""

from collections.abc import Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from referee.engine import reports
from referee.engine.table import Seat, Table
from referee.live.phrases import Phrase, joined, phrase

B = TypeVar("B")


class View(NamedTuple, Generic[B]):
    """A table as a front end draws it, with every sentence made."""

    title: str
    round: int
    heading: Phrase  # whose turn it is, or what else is going on
    rules: Sequence[str]  # the ids of those that bear on this moment
    body: B
    awaited: Sequence[Seat] = ()  # those who have something to settle before play should go on

    @property
    def waiting(self) -> Phrase:
        return phrase("waiting for ", joined(self.awaited, ", ")) if self.awaited else ()


class Figure(NamedTuple):
    """One of a player's main numbers."""

    label: str
    value: int
    offer: str = ""  # the offers `OFFER-up` and `OFFER-down` change it
    note: str = ""


class OwnView(NamedTuple, Generic[B]):
    """What one player has before them, on a screen of their own."""

    need: str  # what the table is waiting for them to do; empty if nothing
    first: Sequence[str]  # the ids of up to four offers that this moment is about; with none, the featured ones
    also: Sequence[str]  # and of a few that are wanted less often
    figures: Sequence[Figure]
    body: B
    due: str = ""  # the offer that meets the need, if that is not the first


def plain_own_view(table: Table[Any], player: Seat) -> OwnView[None]:
    """For a game with none of its own."""
    figures = [Figure(c.label, c.value, c.label.lower()) for c in reports.counts(table) if c.owner == player.name]
    return OwnView(your_turn(table, player), (), (), figures, None)


def your_turn(table: Table[Any], player: Seat) -> str:
    return "Your turn" if player is table.current and not table.over else ""


class SeatLabel(NamedTuple):
    id: int
    number: int
    name: str


def seat_labels(table: Table[Any]) -> list[SeatLabel]:
    return [SeatLabel(seat.id, seat.number, seat.name) for seat in table.players]


def whose_turn(table: Table[Any]) -> Phrase:
    return phrase("game over") if table.over else phrase(table.current, "'s turn")
