"""Every entry by round, to look back at, strike or amend."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import groupby
from typing import Any

from textual.app import ComposeResult

from referee import views
from referee.errors import Invalid
from referee.history import SEATED, Entry
from referee.language.names import fold
from referee.ruling import table_after
from referee.verdicts import Answer
from screens.frame.amend_form import AmendForm
from screens.frame.chooser import Chooser
from screens.frame.desk import Desk
from screens.frame.ink import BAD, MUTED, Ink, clip, flow, ink, row
from screens.frame.keys import Act
from screens.frame.pane import Pane, retitle
from screens.frame.play import PlayScreen
from screens.frame.table import SEAT_KEYS
from screens.frame.text_field import Field
from screens.frame.verdict import mark, rule_links, ruling_lines


class HistoryScreen(PlayScreen[Any]):
    DEFAULT_CSS = "HistoryScreen #then { height: 6; }"
    brief = True

    def __init__(self, at: PlayScreen[Any]) -> None:
        super().__init__(at.desk)
        self._filter = Field("a player's name, or any words")
        self._filter.reveal(False)
        self._list = Chooser[int](self._line, classes="fill boxed")
        self._list.empty = "No entry has those words."
        self._then = Pane(id="then", classes="boxed")
        self._listed: object = None

    def body(self) -> ComposeResult:
        yield from (self._filter, self._list, self._then)

    def heading(self) -> Ink:
        return "history"

    def _entry(self, number: int) -> Entry:
        return self.desk.entries[number - 1]

    def _line(self, number: int, width: int) -> Ink:
        entry = self._entry(number)
        return row(ink(f"{number:>4} ", MUTED), mark(entry), entry.text)

    def _relist(self) -> None:
        entries, wanted = self.desk.entries, fold(self._filter.value.strip())
        if self._listed == (listing := (wanted, len(entries), entries[-1])):
            return
        numbers = [n for n, e in enumerate(entries, 1) if not wanted or wanted in fold(f"{e.move} {e.text}")]
        rows: list[int | str] = []
        for number, members in groupby(numbers, lambda n: entries[n - 1].round):
            rows += [f"Round {number}", *members]
        same_filter = isinstance(self._listed, tuple) and self._listed[0] == wanted
        self._list.fill(rows, None if same_filter else len(rows))
        self._listed = listing

    def draw_body(self) -> None:
        self._relist()
        retitle(self._list, "History", "! marks a ruling of the table")
        if not (number := self._list.chosen):
            retitle(self._then, "")
            self._then.show("")
            return
        entry, width = self._entry(number), self.width - 4
        owners = groupby(views.counts(table_after(entry))[:-1], lambda count: count.owner)
        numbers = [
            row(ink(owner, "bold"), " ", ink(told, MUTED))
            for owner, counts in owners
            if (told := ", ".join(f"{count.label}: {count.value}" for count in counts if count.value))
        ]
        retitle(self._then, f"{number}: {clip(entry.move, width // 2).plain}", rule_links(entry.rules))
        self._then.show(ruling_lines(mark(entry), entry.text, (), width, 3) + flow(numbers, width))

    def acts(self) -> Iterator[Act]:
        if self.focused is not self._filter:
            yield from super().acts()
            return
        self._relist()
        yield from self._list.acts()
        yield Act("enter", "keep the filter", partial(self.set_focus, None))
        yield Act("escape", "clear it", partial(self._filter_by, ""))

    def own_acts(self) -> Iterator[Act]:
        self._relist()
        yield from self._list.acts()
        if number := self._list.chosen:
            entry = self._entry(number)
            if number >= SEATED:
                yield Act("enter", "see the table", partial(self._look_back, number), help="see the table as it was")
            if number > SEATED:
                yield Act("s", "strike", partial(self._strike, number), help="remove it, after seeing what changes")
            yield Act("a", "amend", partial(self._amend, number), help="correct it, seeing what would change")
            yield Act("A", "retype", partial(self._retype, number), 0, help="replace it with any typed move")
            yield Act("r", "rule", partial(self.open_rules, entry.rules), row=int(bool(entry.rules)))
        yield Act("f", "find", self._find_text, help="show only entries with some words")
        for key, seat in zip(SEAT_KEYS, self.table.players, strict=False):
            name = "" if self._filter.value == seat.name else seat.name
            shown = f"1-{min(9, len(self.table.players))}"
            yield Act(key, "by player" if key == "1" else "", partial(self._filter_by, name), shown=shown)
        if self._filter.value:
            yield Act("escape", "show all", partial(self._filter_by, ""), row=2)

    def _retype(self, number: int) -> None:
        self.bar.open(f"amend {number} {self._entry(number).move}")

    def _amend(self, number: int) -> None:
        with suppress(Invalid):
            if (form := AmendForm(self, number)).rows:
                self.referee.open(form)
                return
        self._retype(number)

    def _look_back(self, number: int) -> None:
        self.referee.open(self.referee.table_screen(Desk(self.desk.game, past=number)))

    def _find_text(self) -> None:
        self._filter.reveal(True)
        self.set_focus(self._filter)

    def _filter_by(self, text: str) -> None:
        self.set_focus(None)
        self._filter.set(text)
        self._filter.reveal(bool(text))

    def _play_typed(self) -> None:
        super()._play_typed()
        if not self.bar.failed:
            self.bar.close()

    def _strike(self, number: int) -> None:
        line, check = f"strike {number}", self.desk.game.check
        if (answer := check(line)).ok:
            self.ask(f"Without it: {_changes(answer)}", [Act("enter", "strike it", partial(self.play, line))])
            return
        later = answer.result.get("conflict", number)
        warning = ink(f"Entry {later} can't stand without it: “{self._entry(later).headline}” ", BAD)
        anyway = Act("!", "strike it anyway", partial(self.play, f"force {line}"))
        self.ask(row(warning, f"If you go on: {_changes(check(f'force {line}'))}"), [anyway])


def _changes(answer: Answer) -> str:
    result = answer.result
    told = [*result.get("changes", ())] or ["nothing on the table changes"]
    told += [f"entry {n} is dropped" for n in result.get("dropped", ())]
    told += [f"entry {n} stays as the table's ruling" for n in result.get("overruled", ())]
    return f"{'; '.join(told)}."
