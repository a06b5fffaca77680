"""Passing play round the table."""

from typing import Any

from referee.call import Call
from referee.errors import Invalid
from referee.table import S, Seat, Table
from referee.verdicts import Cure


def require_present(seat: Seat) -> None:
    if seat.away:
        raise Invalid(f"{seat} is away. Bring them back first.")


def start_turn(call: Call[Any, S], seat: S) -> None:
    call.engine.end_turn(call)
    call.table.turn = seat.id
    call.engine.start_turn(call)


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


def their_turn(table: Table[S], seat: S) -> Cure | None:
    """The cure for a table that forgot to end its turns."""
    order = [other for other in table.clockwise(table.current) if other.plays]
    return Cure(f"it is {seat}'s turn", ["next"] * (order.index(seat) + 1)) if seat in order else None
