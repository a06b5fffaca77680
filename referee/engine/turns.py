"""Passing play round the table."""

from typing import Any

from referee.answer import Proposal
from referee.common.errors import Invalid
from referee.engine.call import Call
from referee.engine.table import S, Seat, Table

BEGINS = "begins"  # follows `round N`, in a game that has `Engine.opener_of`


def require_present(seat: Seat) -> None:
    if seat.away:
        raise Invalid(f"{seat} is away. Bring them back first.")


def start_turn(call: Call[Any, S], seat: S) -> None:
    call.hooks.end_turn(call)
    call.table.turn = seat.id
    call.hooks.start_turn(call)


def pass_turn(call: Call[Any, S], to: S | None = None) -> list[S]:
    """Move play on one seat, or as far as `to`, and return those who were skipped on the way."""
    table: Table[S] = call.table
    to = to or table.after(table.current)
    was_over, skipped = table.over, []
    for seat in table.clockwise(table.current):
        if seat.id == table.starter:
            table.round += 1
        if seat.plays or seat is to:
            start_turn(call, seat)
            if seat is to or table.over != was_over:
                break
            skipped.append(seat)
    return skipped


def round_at(table: Table[S], seat: S) -> int:
    """The round in which this seat's next turn falls."""
    order = [other.id for other in table.clockwise(table.current)]
    return table.round + (table.starter in order[: order.index(seat.id) + 1])


def their_turn(table: Table[S], seat: S) -> Proposal | None:
    """The cure for a table that forgot to end its turns."""
    order = [other for other in table.clockwise(table.current) if other.plays]
    return Proposal(f"it is {seat}'s turn", ["next"] * (order.index(seat) + 1)) if seat in order else None
