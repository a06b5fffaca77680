"""Working out what some lines would do to a history. Nothing here changes it, so it can run on any thread."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import Any, cast

from referee.answer import Answer
from referee.common import limits
from referee.common.errors import Cancelled, Invalid
from referee.common.faults import report_fault
from referee.common.progress import Progress, unwatched
from referee.common.prose import bounded, count
from referee.engine import reports
from referee.engine.card_verb import CARD
from referee.engine.entry import Entry
from referee.engine.history import History, Record, change
from referee.engine.history_edits import Edit, rewrite
from referee.engine.one_move import REWRITING, head_of, rule
from referee.engine.table import Table
from referee.language import arguments as arg
from referee.language.reader import Head, bind
from referee.language.verbs import Verbs, Who
from referee.language.words import printable, without_comment

InFull = Callable[[Head, Table[Any], Progress], Head]
history_verbs = Verbs()
_ENTRY = arg.Number("number", label="the entry's number")
_MOVE = arg.Text("move")
# Ruling on an entry again takes a fixed time, and more for a larger table. Both are in characters of state.
_ENTRY_COST = 1_500
_QUICK_WORK = 60_000


@dataclass(frozen=True)
class Outcome:
    answer: Answer
    record: Record | None = None  # what to add to the history, if anything
    unrolled: Answer | None = None  # the answer as it stood before the referee rolled, if it did
    table: Table[Any] | None = None  # the table after it, if that is at hand

    @property
    def preview(self) -> Answer:
        """All that may be shown while nothing is recorded."""
        return self.unrolled or self.answer


@dataclass(frozen=True)
class Judge:
    history: History
    table: Table[Any] | None  # as the last entry left it
    chance: Random
    progress: Progress = unwatched
    in_full: InFull | None = None  # with none, there is no box
    stamp: float = 0  # for the entries that it makes

    def outcome(self, lines: Sequence[str], label: str = "") -> Outcome:
        """Several lines, or one with a `label`, stand or fall together, and one undo takes them back.
        Bad input never raises."""
        try:
            return self._batch(lines, label) if label or len(lines) > 1 else self._single(lines[0])
        except Invalid as error:
            text = str(error)
        except Cancelled:
            raise
        except Exception as error:
            text = f"The referee tripped over that move, and the table is as it was. {report_fault(error, lines[-1])}"
        move = printable(without_comment(lines[-1])[: limits.MOVE_LENGTH])
        return Outcome(Answer(move, "invalid", bounded(printable(text))))

    def is_slow(self, lines: Sequence[str]) -> bool:
        """Whether they have so much of the history ruled on again that a player would notice the wait."""
        try:
            head = head_of(lines[0], self.table)  # several edits are given in the order of their entries
            if not (head.verb in REWRITING and head.words and _ENTRY.claims(head.words[0])):
                return False
            number = _ENTRY.read(head.words[0], arg.Scope(None))[0]
        except Invalid:
            return False
        return sum(_ENTRY_COST + len(entry.state) for entry in self.history.entries[number:]) > _QUICK_WORK

    @property
    def _last(self) -> Entry | None:
        return self.history.entries[-1] if self.history.entries else None

    def _read(self, line: str, table: Table[Any] | None) -> Head:
        head = head_of(line, table)
        if head.verb == CARD and self.in_full and table and table.seats:
            return self.in_full(head, table, self.progress)
        return head

    def _change(self, label: str, keep: int, entries: list[Entry]) -> Record:
        return change(label, keep, [entry._replace(stamp=entry.stamp or self.stamp) for entry in entries])

    def _single(self, line: str) -> Outcome:
        head = self._read(line, self.table)
        if not head.check:
            return self._rule(head)
        answer = replace(self, chance=Random())._rule(head).preview  # the game's own dice are not used up
        return Outcome(replace(answer, move=f"check {answer.move}"))

    def _rule(self, head: Head) -> Outcome:
        if head.verb in REWRITING:
            return self._rewritten([head])
        if head.verb in history_verbs:
            bound = bind(history_verbs[head.verb], head, arg.Scope(self.table))
            outcome = bound.signature.function(self, head, **bound.arguments)
            assert isinstance(outcome, Outcome)
            return outcome
        ruling = rule(head, self._last, self.chance)
        record = (
            self._change(ruling.entry.headline, len(self.history.entries), [ruling.entry]) if ruling.entry else None
        )
        return Outcome(ruling.answer, record, ruling.unrolled, ruling.table)

    def _batch(self, lines: Sequence[str], label: str) -> Outcome:
        if head_of(lines[0], self.table).verb in REWRITING:
            heads = [head_of(line, self.table) for line in lines]
            if all(head.verb in REWRITING for head in heads):
                return self._rewritten(heads)
        added: list[Entry] = []
        table, last, unrolled = self.table, self._last, None
        for line in lines:
            ruling = rule(self._read(line, table), last, self.chance)
            unrolled = unrolled or ruling.unrolled
            if not ruling.entry:
                cure = ruling.answer.cure if not added else None  # it would come before the whole batch
                return Outcome(replace(ruling.answer, cure=cure), unrolled=unrolled)
            table, last = ruling.table, ruling.entry
            added.append(last)
        told = [entry for entry in added[:-1] if entry.verb != "next"] + added[-1:]
        rules = list(dict.fromkeys(rule for entry in told for rule in entry.rules))
        if label and self.table and table:
            text = f"{label}. {reports.spell_differences(reports.differences(self.table, table))}."
            label = f"{label} ({count(len(added), 'change')})."
        else:
            text = " ".join(entry.text for entry in told)
            label = " ".join(entry.headline for entry in told)
        cautions = list(dict.fromkeys(rule for entry in added for rule in entry.result.get("cautions", ())))
        result = added[-1].result | ({"cautions": cautions} if cautions else {})
        answer = Answer(added[-1].move, "ok", bounded(text), rules, result, follow_up=ruling.answer.follow_up)
        return Outcome(answer, self._change(label, len(self.history.entries), added), unrolled, table)

    def _rewritten(self, heads: Sequence[Head]) -> Outcome:
        edits = []
        for head in heads:
            bound = bind(history_verbs[head.verb], head, arg.Scope(self.table))
            edits.append(bound.signature.function(self, head, **bound.arguments))
        forced = any(head.force for head in heads)
        done = rewrite(self.history.entries, cast(list[Edit], edits), forced, self.chance, self.progress)
        record = self._change(done.label, done.keep, list(done.entries)) if done.answer.ok else None
        return Outcome(done.answer, record, done.unrolled)

    @history_verbs.add("undo", "Take back the last change.", who=Who.NOBODY)
    def _undo(self, head: Head) -> Outcome:
        if not self.history.done:
            raise Invalid("There is nothing to undo.")
        return Outcome(Answer("undo", "ok", bounded(f"Took back: {self.history.done[-1].label}")), {"op": "undo"})

    @history_verbs.add("redo", "Put back what was last undone.", who=Who.NOBODY)
    def _redo(self, head: Head) -> Outcome:
        if not self.history.undone:
            raise Invalid("There is nothing to redo.")
        return Outcome(Answer("redo", "ok", bounded(f"Put back: {self.history.undone[-1].label}")), {"op": "redo"})

    @history_verbs.add("strike", "Remove an entry, and rule again on all after it.", _ENTRY, who=Who.NOBODY)
    def _strike(self, head: Head, number: int) -> Edit:
        return Edit("strike", number)

    @history_verbs.add("amend", "Replace an entry, and rule again on all after it.", _ENTRY, _MOVE, who=Who.NOBODY)
    def _amend(self, head: Head, number: int, move: str) -> Edit:
        return Edit("amend", number, partial(self._read, move))

    @history_verbs.add(
        "insert", "Put a forgotten move before an entry, and rule again on all after it.", _ENTRY, _MOVE, who=Who.NOBODY
    )
    def _insert(self, head: Head, number: int, move: str) -> Edit:
        return Edit("insert", number, partial(self._read, move))
