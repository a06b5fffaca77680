"""Catching up: all the table's numbers and choices at once, and the moves that make them so."""

from typing import Any

from referee.answer import Answer
from referee.engine import reports
from referee.engine.plugin import Count, Selector, engine_of
from referee.engine.table import Seat, Table
from referee.engine.turns import BEGINS
from referee.language.words import quoted

LABEL = "Catch up"
Cell = Count | Selector


def name_of(cell: Cell) -> str:
    """What a cell is known by, while another client's moves change the grid."""
    return cell.move if isinstance(cell, Count) else f"{cell.owner}\t{cell.label}"


class CatchUp:
    """Only what was typed over becomes a move, so what another client changes meanwhile is left alone."""

    def __init__(self, table: Table[Any]) -> None:
        self._typed: dict[str, int] = {}  # by the cell's name
        self._chosen: dict[str, str] = {}
        self.follow(table)

    def follow(self, table: Table[Any]) -> None:
        self.table = table
        turns = {seat.name: f"turn {quoted(seat.name)}" for seat in table.present}
        turn = Selector(reports.THE_TABLE, "turn", table.current.name, turns)
        self.rows: dict[str, list[Cell]] = {}  # by owner; the table's own is last
        cells: list[Cell] = [*reports.counts(table), *engine_of(table.ruleset).choices(table), turn]
        for cell in cells:
            self.rows.setdefault(cell.owner, []).append(cell)
        self.rows[reports.THE_TABLE] = self.rows.pop(reports.THE_TABLE)

    @property
    def cells(self) -> list[Cell]:
        return [cell for row in self.rows.values() for cell in row]

    def value(self, count: Count) -> int:
        return self._typed.get(count.move, self._untyped(count))

    def choice(self, selector: Selector) -> str:
        chosen = self._chosen.get(name_of(selector), "")
        return chosen if chosen in selector.moves else self._unchosen(selector)

    def is_changed(self, cell: Cell) -> bool:
        if isinstance(cell, Count):
            return self.value(cell) != self._untyped(cell)
        return self.choice(cell) != self._unchosen(cell)

    def _opener(self) -> Seat | None:
        """Who begins the later round that was typed, in a game where that follows from it."""
        number = self._typed.get(reports.ROUND, 0)
        return engine_of(self.table.ruleset).opener_of(self.table, number) if number > self.table.round else None

    def _unchosen(self, selector: Selector) -> str:
        """What it comes to by itself, as the leader and the turn follow the round."""
        opener = self._opener() if selector.owner == reports.THE_TABLE else None
        return opener.name if opener and opener.name in selector.moves else selector.value

    def _untyped(self, count: Count) -> int:
        """What it comes to by itself, as a strength follows its Level."""
        parts = [other for other in self.rows[count.owner] if isinstance(other, Count) and other.move == count.includes]
        return count.value + sum(self.value(part) - part.value for part in parts)

    def set(self, count: Count, value: int | None) -> None:
        """None puts the table's own value back."""
        if value is None:
            self._typed.pop(count.move, None)
        else:
            self._typed[count.move] = value if count.signed else max(value, 0)

    def choose(self, selector: Selector, value: str) -> None:
        self._chosen[name_of(selector)] = value

    def step(self, selector: Selector, step: int) -> None:
        values = list(dict.fromkeys([*selector.moves, selector.value]))
        self.choose(selector, values[(values.index(self.choice(selector)) + step) % len(values)])

    def moves(self) -> list[str]:
        """A count that reaches 0 may be a death, after which the hero's other cells are gone. So those come last."""
        changed = [cell for cell in self.cells if self.is_changed(cell)]
        changed.sort(key=lambda cell: isinstance(cell, Count) and not self.value(cell))
        return [move for cell in changed for move in self._moves_for(cell)]

    def _moves_for(self, cell: Cell) -> list[str]:
        if isinstance(cell, Selector):
            return [cell.moves[self.choice(cell)]]
        moves = cell.set_to(self.value(cell))
        return [f"{moves[0]} {BEGINS}"] if cell.move == reports.ROUND and self._opener() else moves

    def culprit(self, refusal: Answer) -> Cell | None:
        """The count whose move didn't stand."""
        refused, counts = refusal.move.replace('"', ""), (cell for cell in self.cells if isinstance(cell, Count))
        return next((count for count in counts if refused.startswith(count.move.replace('"', "") + " ")), None)
