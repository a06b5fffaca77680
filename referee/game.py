"""A game: lines go in, answers come out, and what stands is recorded."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

from referee.answer import Answer
from referee.engine import reports
from referee.engine.entry import Entry
from referee.engine.history import History, Record
from referee.engine.judge import Judge, Outcome
from referee.engine.one_move import table_after
from referee.engine.table import Table


class Game:
    """One game in memory, from its `game` line on. `seed` fixes the dice that the referee rolls.

    `play`, `check`, `state` and `transcript` are the public API. The rest is for the live game."""

    def __init__(self, *, seed: int | None = None) -> None:
        self.history = History()
        self._chance = Random(seed)
        self._table: Table[Any] | None = None

    def play(self, line: str) -> Answer:
        """Rule on one move, and record it if it stands. It never raises for bad input."""
        outcome = self.judge().outcome([line])
        self.commit(outcome)
        return outcome.answer

    def check(self, line: str) -> Answer:
        """What `play` would say. Nothing is recorded, and no roll of the referee's is shown or used up."""
        return self.judge(trial=True).outcome([line]).preview

    def state(self) -> dict[str, Any] | None:
        """The table with its worked-out values, as `referee run --json` prints it."""
        return reports.state(self.table, len(self.entries)) if self.table else None

    def transcript(self) -> str:
        """The moves as recorded, one a line. Playing them gives the same table."""
        return "".join(f"{entry.move}\n" for entry in self.entries)

    @property
    def entries(self) -> Sequence[Entry]:
        return self.history.entries

    @property
    def table(self) -> Table[Any] | None:
        """The table as it stands, for reading only."""
        if self._table is None and self.entries:
            self._table = table_after(self.entries[-1])
        return self._table

    def judge(self, *, trial: bool = False) -> Judge:
        """A `trial` rolls dice of its own, so that a seeded game goes on as if it had never been asked."""
        return Judge(self.history, self.table, Random() if trial else self._chance)

    def commit(self, outcome: Outcome) -> None:
        if outcome.record:
            self.history.apply(outcome.record)
            self._table = outcome.table

    def load(self, records: Iterable[Record]) -> None:
        self._table = None
        for record in records:
            self.history.apply(record)
