"""A game: lines go in, answers come out, and what stands is recorded."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from referee import limits, rewriting, views
from referee.errors import Invalid
from referee.faults import report_fault
from referee.history import Entry, History, Record, change
from referee.language import arguments as arg
from referee.language.reader import Head, bind
from referee.language.verbs import Verbs, Who
from referee.language.words import printable, without_comment
from referee.prose import count
from referee.ruling import head_of, rule, table_after
from referee.table import Table
from referee.verdicts import Answer

history_verbs = Verbs()
_ENTRY = arg.Number("number", label="the entry's number")


@dataclass(frozen=True)
class _Outcome:
    answer: Answer
    record: Record | None = None
    blind: Answer | None = None
    table: Table[Any] | None = None


class Game:
    """One game, from its `game` line on. `seed` fixes the dice that the referee rolls."""

    problem = ""  # why it is not saved, for a game that should be
    notice = ""  # what the players should know on opening it

    def __init__(self, *, seed: int | None = None) -> None:
        self.history = History()
        self._chance = Random(seed)
        self._table: Table[Any] | None = None

    @property
    def entries(self) -> Sequence[Entry]:
        return self.history.entries

    @property
    def table(self) -> Table[Any] | None:
        """The table as it stands, for reading only."""
        if self._table is None and self.entries:
            self._table = table_after(self.entries[-1])
        return self._table

    def state(self) -> dict[str, Any] | None:
        """The table with its worked-out values, as `referee run --json` prints it."""
        return views.state(self.table, len(self.entries)) if self.table else None

    def transcript(self) -> str:
        """The moves as recorded, one a line. Playing them gives the same table."""
        return "".join(f"{entry.move}\n" for entry in self.entries)

    def play(self, line: str) -> Answer:
        """Rule on one move, and record it if it stands. It never raises for bad input."""
        return self._commit(self._guarded(line, lambda: self._judge(line, check=False)))

    def check(self, line: str) -> Answer:
        """What `play` would say. Nothing is recorded, and no roll of the referee's is shown."""
        return self._guarded(line, lambda: self._judge(line, check=True)).answer

    def play_all(self, lines: Sequence[str], label: str = "") -> Answer:
        """Several moves that stand or fall together, and that one undo takes back."""
        return self._commit(self._guarded(lines[-1], lambda: self._judge_all(lines, label)))

    def check_all(self, lines: Sequence[str]) -> Answer:
        return self._guarded(lines[-1], lambda: self._judge_all(lines, "")).answer

    def starts_another(self, line: str) -> bool:
        try:
            return bool(self.entries) and head_of(line, self.table).verb == "game"
        except Invalid:
            return False

    def load(self, records: Iterable[Record]) -> None:
        for record in records:
            self.history.apply(record)
        self._table = None

    def summary(self) -> dict[str, Any]:
        """What a list of saved games shows. Every record ends with it."""
        table = self.table
        assert table
        return {
            "time": time.time(),
            "ruleset": table.ruleset,
            "players": [seat.name for seat in table.players],
            "round": table.round,
            "over": table.over,
            "entries": len(self.entries),
        }

    def save(self) -> None:
        """Write whatever is pending. This game lives in memory; see `SavedGame`."""

    def close(self) -> None:
        """Let go of the game's file, if it has one."""

    def _keep(self, record: Record) -> None:
        """Called with each record, before its answer is returned."""

    def _commit(self, outcome: _Outcome) -> Answer:
        if outcome.record:
            self.history.apply(outcome.record)
            self._table = outcome.table
            self._keep(outcome.record | {"summary": self.summary()})
        return outcome.answer

    def _guarded(self, line: str, judge: Callable[[], _Outcome]) -> _Outcome:
        try:
            return judge()
        except Invalid as error:
            text = str(error)
        except Exception as error:
            text = f"The referee tripped over that move, and the table is as it was. {report_fault(error, line)}"
        return _Outcome(Answer(printable(without_comment(line)[: limits.MOVE_LENGTH]), "invalid", printable(text)))

    def _judge(self, line: str, check: bool) -> _Outcome:
        head = head_of(line, self.table)
        if head.verb in history_verbs:
            bound = bind(history_verbs[head.verb], head, arg.Scope(self.table))
            outcome = bound.form.function(self, head, **bound.arguments)
            assert isinstance(outcome, _Outcome)
        else:
            ruling = rule(head, self.entries[-1] if self.entries else None, self._chance)
            record = ruling.entry and change(ruling.entry.headline, len(self.entries), [ruling.entry])
            outcome = _Outcome(ruling.answer, record, ruling.blind, ruling.table)
        if not (check or head.check):
            return outcome
        answer = outcome.blind or outcome.answer
        return _Outcome(replace(answer, move=f"check {answer.move}") if head.check else answer)

    def _judge_all(self, lines: Sequence[str], label: str) -> _Outcome:
        added: list[Entry] = []
        table, last = self.table, self.entries[-1] if self.entries else None
        for line in lines:
            ruling = rule(head_of(line, table), last, self._chance)
            if not ruling.entry:
                return _Outcome(replace(ruling.answer, cure=None))
            added.append(last := ruling.entry)
            table = ruling.table
        told = [entry for entry in added[:-1] if entry.verb != "next"] + added[-1:]
        rules = list(dict.fromkeys(rule for entry in told for rule in entry.rules))
        text = " ".join(entry.text for entry in told)
        if label and self.table and table:
            text = f"{label}. {'; '.join(views.differences(self.table, table))}."
        answer = Answer(added[-1].move, "ok", text, rules, added[-1].result)
        label = f"{label} ({count(len(added), 'change')})." if label else " ".join(entry.headline for entry in told)
        return _Outcome(answer, change(label, len(self.entries), added), table=table)

    @history_verbs.add("undo", "Take back the last change.", who=Who.NOBODY)
    def _undo(self, head: Head) -> _Outcome:
        if not self.history.done:
            raise Invalid("There is nothing to undo.")
        return _Outcome(Answer("undo", "ok", f"Took back: {self.history.done[-1].label}"), {"op": "undo"})

    @history_verbs.add("redo", "Put back what was last undone.", who=Who.NOBODY)
    def _redo(self, head: Head) -> _Outcome:
        if not self.history.undone:
            raise Invalid("There is nothing to redo.")
        return _Outcome(Answer("redo", "ok", f"Put back: {self.history.undone[-1].label}"), {"op": "redo"})

    @history_verbs.add("strike", "Remove an entry, and rule again on all after it.", _ENTRY, who=Who.NOBODY)
    def _strike(self, head: Head, number: int) -> _Outcome:
        return _rewritten(number, rewriting.strike(self.entries, number, head.force))

    @history_verbs.add(
        "amend", "Replace an entry, and rule again on all after it.", _ENTRY, arg.Text("move"), who=Who.NOBODY
    )
    def _amend(self, head: Head, number: int, move: str) -> _Outcome:
        return _rewritten(number, rewriting.amend(self.entries, number, move, head.force, self._chance))


def _rewritten(number: int, rewrite: rewriting.Rewrite) -> _Outcome:
    answer = rewrite.answer
    return _Outcome(answer, change(answer.move, number - 1, rewrite.entries) if answer.ok else None, rewrite.blind)
